//! What the names in an agent's `tools` grant in OpenCode.

use std::collections::BTreeSet;

use super::table::{GRANTS, NO_COUNTERPART, SETS};
use super::{Ability, Host, TOOLS, mcp_name, mcp_prefix};

#[derive(Debug, PartialEq)]
pub enum Meaning {
    Everything,
    BuiltIn(&'static [Ability]),
    /// One of the user's MCP servers, whole or one tool of it.
    Mcp {
        server: String,
        tool: Option<String>,
    },
    /// A Copilot tool that OpenCode has nothing like.
    NoCounterpart,
    Unknown,
}

pub fn meaning(name: &str, mcp_servers: &[String]) -> Meaning {
    let name = name.trim_start_matches('#');
    let claude_style = name
        .strip_prefix("mcp__")
        .map(|rest| rest.split_once("__").unwrap_or((rest, "*")));
    let (owner, member) = claude_style
        .or_else(|| name.rsplit_once('/'))
        .unwrap_or((name, "*"));
    let own_meaning = match member {
        _ if owner == "*" && member == "*" => Meaning::Everything,
        "*" if owner == name || is_set(owner) => built_in(owner),
        _ if is_set(owner) => built_in(member),
        _ => Meaning::Unknown,
    };
    if matches!(own_meaning, Meaning::Everything | Meaning::BuiltIn(_)) {
        return own_meaning;
    }
    // VS Code's registry names servers `publisher/server`.
    let is_owner = |server: &&String| {
        [owner, owner.rsplit('/').next().unwrap_or(owner)]
            .iter()
            .any(|owner| mcp_name(owner).eq_ignore_ascii_case(&mcp_name(server)))
    };
    match mcp_servers.iter().find(is_owner) {
        Some(server) => Meaning::Mcp {
            server: server.clone(),
            tool: (member != "*").then(|| mcp_name(member)),
        },
        None => own_meaning,
    }
}

fn is_set(name: &str) -> bool {
    SETS.iter().any(|set| set.eq_ignore_ascii_case(name))
}

fn built_in(name: &str) -> Meaning {
    let is_it = |known: &str| known.eq_ignore_ascii_case(name);
    let granted = GRANTS
        .iter()
        .find(|(_, names)| names.iter().copied().any(is_it))
        .map(|(abilities, _)| *abilities);
    let one_tool = || {
        TOOLS
            .iter()
            .find(|tool| tool.names().any(is_it))
            .map(|tool| std::slice::from_ref(&tool.ability))
    };
    match granted.or_else(one_tool) {
        Some(abilities) => Meaning::BuiltIn(abilities),
        None if NO_COUNTERPART.iter().copied().any(is_it) => Meaning::NoCounterpart,
        None => Meaning::Unknown,
    }
}

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    let granting = GRANTS
        .iter()
        .flat_map(|(_, names)| *names)
        .chain(NO_COUNTERPART)
        .copied();
    granting.chain(TOOLS.iter().flat_map(|tool| tool.names()))
}

/// What a limited agent may use.
#[derive(Debug, Default)]
pub struct Grant {
    pub abilities: BTreeSet<Ability>,
    /// Servers granted whole.
    pub servers: BTreeSet<String>,
    /// Single MCP tools, by their OpenCode names.
    pub mcp_tools: BTreeSet<String>,
    /// The names that grant nothing.
    pub unmatched: Vec<String>,
}

impl Grant {
    /// `None` when the names grant everything.
    pub fn of(names: &[String], mcp_servers: &[String]) -> Option<Self> {
        let mut grant = Self::default();
        for name in names {
            match meaning(name, mcp_servers) {
                Meaning::Everything => return None,
                Meaning::BuiltIn(abilities) => grant.abilities.extend(abilities),
                Meaning::Mcp {
                    server,
                    tool: Some(tool),
                } => drop(grant.mcp_tools.insert(mcp_prefix(&server) + &tool)),
                Meaning::Mcp { server, tool: None } => drop(grant.servers.insert(server)),
                Meaning::NoCounterpart | Meaning::Unknown => grant.unmatched.push(name.clone()),
            }
        }
        Some(grant)
    }

    /// The OpenCode tools that it ends up with. A whole server is `server_*`.
    pub fn opencode_tools(&self, host: Host) -> Vec<String> {
        let built_in = TOOLS
            .iter()
            .filter(|tool| self.abilities.contains(&tool.ability))
            .map(|tool| tool.opencode.on(host));
        let built_in = built_in.filter(|name| !name.is_empty()).map(str::to_owned);
        built_in
            .chain(self.servers.iter().map(|server| mcp_prefix(server) + "*"))
            .chain(self.mcp_tools.iter().cloned())
            .collect()
    }
}
