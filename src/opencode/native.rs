//! Copilot agents as OpenCode's own agents, and the limits that they run under.

use schemars::JsonSchema;
use serde::Serialize;

use super::UserConfig;
use crate::agents::Agent;
use crate::catalog::{Catalog, Entry};
use crate::text::summary;
use crate::tools::{Ability, Grant, Host, TASK, TOOLS, mcp_prefix};

const BUILT_IN_SUBAGENTS: [&str; 2] = ["general", "explore"];
const BUILT_IN_PRIMARY: [&str; 5] = ["build", "plan", "compaction", "title", "summary"];
/// Every subagent's description goes into every request.
const DESCRIPTION_LIMIT: usize = 240;

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NativeAgent {
    /// Its name in OpenCode.
    pub name: String,
    /// The Copilot agent. It differs from `name` in the hidden entry that lets `--agent` take a display name.
    pub agent: String,
    pub description: String,
    pub mode: Mode,
    pub hidden: bool,
    /// Permission rules that hide what it may not use. There are no allows, which would beat the user's own rules.
    pub denies: Vec<Deny>,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Primary,
    Subagent,
    All,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Deny {
    pub action: String,
    pub resource: String,
}

/// Checked before each call, since a user's global `allow` can override `denies`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Limits {
    /// The last rule that matches a tool decides, and with none it is refused. `null` allows every tool.
    pub tools: Option<Vec<ToolRule>>,
    /// `null` allows every subagent.
    pub subagents: Option<Vec<String>>,
    /// What the model is told.
    pub refusal: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ToolRule {
    /// A tool's name, or a prefix and `*`.
    pub pattern: String,
    pub allow: bool,
}

/// Who already has this name in OpenCode.
pub fn clash(name: &str, user: &UserConfig) -> Option<&'static str> {
    let is_it = |taken: &str| taken.eq_ignore_ascii_case(name);
    let built_in = BUILT_IN_PRIMARY
        .into_iter()
        .chain(BUILT_IN_SUBAGENTS)
        .any(is_it)
        .then_some("OpenCode's built-in agent");
    built_in.or(user
        .agents
        .iter()
        .any(|taken| is_it(taken))
        .then_some("your own OpenCode agent"))
}

fn mode(agent: &Agent) -> Option<Mode> {
    match (agent.user_invocable, agent.model_invocable) {
        (true, true) => Some(Mode::All),
        (true, false) => Some(Mode::Primary),
        (false, true) => Some(Mode::Subagent),
        (false, false) => None,
    }
}

pub fn native_agents(catalog: &Catalog<Agent>, user: &UserConfig, host: Host) -> Vec<NativeAgent> {
    let eligible: Vec<(&Entry<Agent>, &Agent, Mode)> = catalog
        .active()
        .filter(|(entry, _)| clash(&entry.name, user).is_none())
        .filter_map(|(entry, agent)| Some((entry, agent, mode(agent)?)))
        .collect();
    let startable = eligible
        .iter()
        .filter(|(.., mode)| *mode != Mode::Primary)
        .map(|(entry, ..)| entry.name.as_str());
    let startable: Vec<&str> = startable
        .chain(BUILT_IN_SUBAGENTS)
        .chain(user.agents.iter().map(String::as_str))
        .collect();
    let (mut natives, mut aliases) = (Vec::new(), Vec::<NativeAgent>::new());
    for &(entry, agent, mode) in &eligible {
        let grant = agent.grant(&user.mcp_servers);
        let resolve = |name: &String| match catalog.get(name) {
            Some((entry, _)) => entry.name.clone(),
            None => startable
                .iter()
                .find(|known| known.eq_ignore_ascii_case(name))
                .map_or(name.as_str(), |known| known)
                .to_owned(),
        };
        let subagents: Option<Vec<String>> = agent
            .agents
            .as_ref()
            .map(|names| names.iter().map(resolve).collect());
        let mut denies = grant
            .as_ref()
            .map(|grant| tool_denies(grant, &user.mcp_servers, host))
            .unwrap_or_default();
        denies.extend(subagent_denies(subagents.as_deref(), &startable, host));
        let refusal = format!(
            "The agent `{}` is limited by `tools` and `agents` in {}. Work within them, or ask the user to switch agents.",
            entry.name, entry.path
        );
        let native = NativeAgent {
            name: entry.name.clone(),
            agent: entry.name.clone(),
            description: described(&agent.description, agent.argument_hint.as_deref()),
            mode,
            hidden: false,
            denies,
            limits: Limits {
                tools: grant.map(|grant| tool_rules(&grant, &user.mcp_servers, host)),
                subagents,
                refusal,
            },
        };
        let is_free = |alias: &&String| {
            clash(alias, user).is_none()
                && !eligible.iter().any(|(other, ..)| other.name == **alias)
                && !aliases.iter().any(|other| other.name == **alias)
        };
        if let Some(alias) = agent.alias.as_ref().filter(is_free) {
            aliases.push(NativeAgent {
                name: alias.clone(),
                mode: Mode::Primary,
                hidden: true,
                ..native.clone()
            });
        }
        natives.push(native);
    }
    natives.extend(aliases);
    natives
}

/// A description for a picker, with the hint for its arguments.
pub fn described(description: &str, hint: Option<&str>) -> String {
    let hint = hint
        .map(|hint| format!(" ({})", summary(hint, 80)))
        .unwrap_or_default();
    summary(description, DESCRIPTION_LIMIT) + &hint
}

fn tool_rules(grant: &Grant, servers: &[String], host: Host) -> Vec<ToolRule> {
    // Longer prefixes come later, so that granting `git` does not grant `git_hub`, and no server grants `apply_patch`.
    let mut servers: Vec<&String> = servers.iter().collect();
    servers.sort_by_key(|server| server.len());
    let whole = servers
        .into_iter()
        .map(|server| (mcp_prefix(server) + "*", grant.servers.contains(server)));
    let single = grant.mcp_tools.iter().map(|tool| (tool.clone(), true));
    let built_in = TOOLS.iter().map(|tool| {
        (
            tool.opencode.on(host).to_owned(),
            grant.abilities.contains(&tool.ability),
        )
    });
    let plumbing = match host {
        // It only tells the model that a tool does not exist.
        Host::Opencode1 => ("invalid".to_owned(), true),
        // The way to MCP tools. The calls made inside it are checked one by one.
        Host::Opencode2 => (
            "execute".to_owned(),
            !grant.servers.is_empty() || !grant.mcp_tools.is_empty(),
        ),
    };
    whole
        .chain(single)
        .chain(built_in)
        .chain([plumbing])
        .filter(|(pattern, _)| !pattern.is_empty())
        .map(|(pattern, allow)| ToolRule { pattern, allow })
        .collect()
}

fn tool_denies(grant: &Grant, servers: &[String], host: Host) -> Vec<Deny> {
    let granted = grant.opencode_tools(host);
    let withheld = TOOLS
        .iter()
        .filter(|tool| !grant.abilities.contains(&tool.ability));
    // One permission covers every way to change a file.
    let built_in = withheld.map(|tool| {
        if tool.ability == Ability::Edit {
            "edit"
        } else {
            tool.opencode.on(host)
        }
        .to_owned()
    });
    let unused_servers = servers
        .iter()
        .map(|server| mcp_prefix(server))
        .filter(|prefix| !granted.iter().any(|tool| tool.starts_with(prefix)));
    let actions = built_in
        .chain(unused_servers.map(|prefix| prefix + "*"))
        .filter(|action| !action.is_empty());
    let mut denies: Vec<Deny> = actions
        .map(|action| Deny {
            action,
            resource: "*".to_owned(),
        })
        .collect();
    denies.dedup();
    denies
}

fn subagent_denies(allowed: Option<&[String]>, startable: &[&str], host: Host) -> Vec<Deny> {
    let deny = |resource: &str| Deny {
        action: TASK.opencode.on(host).to_owned(),
        resource: resource.to_owned(),
    };
    match allowed {
        None => Vec::new(),
        Some([]) => vec![deny("*")],
        Some(allowed) => startable
            .iter()
            .filter(|name| !allowed.iter().any(|allowed| allowed == *name))
            .map(|name| deny(name))
            .collect(),
    }
}
