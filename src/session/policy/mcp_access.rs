//! Keeping a session to the MCP tools that its own record offers.

use serde_json::Value;

use super::agent_limits;
use crate::approval::Active;
use crate::mcp::Offer;
use crate::opencode::ToolRule;
use crate::session::state::Session;
use crate::tools::{LONGEST_TOOL_NAME, TOOLS, mcp_name, mcp_prefix, mcp_tool_id, resource_tools};

/// The offers that this session has of a server that the plugin was told of. It has none if another
/// session has started a version that this one has not approved.
fn offers_of<'a>(session: &'a Session, name: &str) -> Vec<&'a Offer> {
    let known = session.memory.directory.servers.get(name);
    let running = known.and_then(|known| known.version.as_ref());
    let servers = session.active().into_iter().flat_map(Active::servers);
    let offers = servers
        .filter(|server| server.name == name && running.is_none_or(|own| *own == server.version()))
        .map(|server| &server.offer);
    offers
        .filter(|offer| is_for_agent(session, offer))
        .collect()
}

/// The servers that run in this directory, and are not for this session.
pub fn withheld_servers(session: &Session) -> Vec<&String> {
    let names = session.memory.directory.servers.keys();
    names
        .filter(|name| offers_of(session, name).is_empty())
        .collect()
}

/// The last rule that matches a tool decides. There are none when every tool is allowed.
pub fn tool_rules(session: &Session) -> Vec<ToolRule> {
    let directory = &session.memory.directory;
    let mut names: Vec<&String> = directory
        .mcp_servers
        .iter()
        .chain(directory.servers.keys())
        .collect();
    names.sort_by_key(|name| (name.len(), *name));
    names.dedup();
    let mut rules = Vec::new();
    for name in names {
        let whole = mcp_prefix(name) + "*";
        if !directory.servers.contains_key(name) {
            rules.push(ToolRule::new(whole, true));
            continue;
        }
        let Some(&offer) = offers_of(session, name).first() else {
            rules.push(ToolRule::new(whole, false));
            continue;
        };
        rules.push(ToolRule::new(whole, offer.tools.is_none()));
        for tool in offer.tools.iter().flatten() {
            rules.push(ToolRule::new(mcp_tool_id(name, tool), true));
        }
        for written in &offer.exclude_tools {
            // As in an agent, it may be `server/tool` or hold a `*`.
            let tool = written.strip_prefix(&format!("{name}/")).unwrap_or(written);
            let pieces: Vec<String> = tool.split('*').map(mcp_name).collect();
            for pattern in [pieces.join("*"), pieces.join("*").to_lowercase()] {
                rules.push(ToolRule::new(mcp_prefix(name) + &pattern, false));
            }
        }
    }
    if rules.iter().all(|rule| rule.allow) {
        return Vec::new();
    }
    for tool in TOOLS {
        let name = tool.opencode.on(session.host);
        if ToolRule::verdict(&rules, name) == Some(false) {
            rules.push(ToolRule::new(name, true));
        }
    }
    rules
}

/// Hides each tool of our servers whose name would make a provider refuse the whole request.
pub fn long_name_rules(session: &Session) -> Vec<ToolRule> {
    let mut rules = Vec::new();
    for name in session.memory.directory.servers.keys() {
        let prefix = mcp_prefix(name);
        let too_many = (LONGEST_TOOL_NAME + 1).saturating_sub(prefix.len());
        rules.push(ToolRule::new(prefix + &"?".repeat(too_many) + "*", false));
    }
    rules
}

/// Refuses a call for a server or a tool that the session does not get.
pub fn refusal(session: &Session, tool: &str, args: Option<&Value>) -> Option<String> {
    let is_for_resources = resource_tools(session.host).contains(&tool);
    let server = args
        .and_then(|args| args["server"].as_str())
        .filter(|_| is_for_resources);
    if is_for_resources && let Some(refusal) = agent_limits::resource_refusal(session, server) {
        return Some(refusal);
    }
    let asks_withheld = withheld_servers(session)
        .iter()
        .any(|name| Some(name.as_str()) == server);
    if asks_withheld || ToolRule::verdict(&tool_rules(session), tool) == Some(false) {
        return Some(format!(
            "`{tool}` is not allowed. Its MCP server does not offer this to the current agent, or has changed and is not approved for this session."
        ));
    }
    None
}

/// Takes a server's instructions out of OpenCode's list, where both versions have
/// `  <server name="NAME">`, its lines, and `  </server>`.
pub fn unlist(text: &mut String, withheld: &[&String]) {
    const END: &str = "\n  </server>\n";
    for name in withheld {
        if let Some(start) = text.find(&format!("  <server name=\"{name}\">\n"))
            && let Some(length) = text[start..].find(END)
        {
            text.replace_range(start..start + length + END.len(), "");
        }
    }
}

/// Whether a server's offer is for every agent, or for the session's.
pub fn is_for_agent(session: &Session, offer: &Offer) -> bool {
    offer.agent.is_none() || offer.agent == session.agent.copilot
}
