//! What the names in an agent's `tools` grant in OpenCode.

use std::collections::BTreeSet;

use super::table::{GRANTS, MEMORY, NO_COUNTERPART, SETS};
use super::{Ability, Host, TOOLS, mcp_name, mcp_prefix};
use crate::text::typo_of;

#[derive(Debug, PartialEq)]
pub enum Meaning {
    Everything,
    BuiltIn(&'static [Ability]),
    /// VS Code's memory tool, which no set and no `*` includes.
    Memory,
    /// One of the user's MCP servers, whole or one tool of it.
    Mcp {
        server: String,
        tool: Option<String>,
    },
    /// Claude's `mcp__*`.
    EveryServer,
    /// A Copilot tool that OpenCode has nothing like.
    NoCounterpart,
    Unknown,
}

/// A name in an agent's `tools`, in its two parts. A member of `*` is all that the owner has.
struct Qualified<'a> {
    /// A set, an MCP server, or a tool that is named alone.
    owner: &'a str,
    member: &'a str,
}

impl<'a> Qualified<'a> {
    /// Reads `edit`, `search/codebase`, `github/*` or Claude's `mcp__github__get_issue`.
    fn parse(name: &'a str) -> Self {
        let (owner, member) = match name.strip_prefix("mcp__") {
            Some(rest) => rest.split_once("__").unwrap_or((rest, "*")),
            None => name.rsplit_once('/').unwrap_or((name, "*")),
        };
        Self { owner, member }
    }
}

pub fn meaning(name: &str, mcp_servers: &[String]) -> Meaning {
    let name = name.trim_start_matches('#');
    let Qualified { owner, member } = Qualified::parse(name);
    if name == "mcp__*" {
        return Meaning::EveryServer;
    }
    if owner == "*" && member == "*" {
        return Meaning::Everything;
    }
    let as_built_in = if owner == name {
        built_in(name)
    } else if !is_set(owner) {
        Meaning::Unknown
    } else if member == "*" {
        built_in(owner)
    } else {
        built_in(member)
    };
    if matches!(as_built_in, Meaning::BuiltIn(_)) {
        return as_built_in;
    }
    let Some(server) = mcp_servers
        .iter()
        .find(|server| names_server(owner, server))
    else {
        return as_built_in;
    };
    let tool = match member {
        "*" => None,
        tool => match tool.strip_suffix('*') {
            Some(start) => Some(mcp_name(start) + "*"),
            None => Some(mcp_name(tool)),
        },
    };
    Meaning::Mcp {
        server: server.clone(),
        tool,
    }
}

/// VS Code's registry names servers `publisher/server`, so the last part is enough.
fn names_server(owner: &str, server: &str) -> bool {
    let server = mcp_name(server);
    let last_part = owner.rsplit('/').next().unwrap_or(owner);
    mcp_name(owner).eq_ignore_ascii_case(&server)
        || mcp_name(last_part).eq_ignore_ascii_case(&server)
}

/// The server that a name in `tools` is for, if it is none of `mcp_servers`. Copilot's sets, the
/// tools of editor extensions and names that stand alone are no servers, but for `github`.
pub fn unknown_server<'a>(name: &'a str, mcp_servers: &[String]) -> Option<&'a str> {
    let name = name.trim_start_matches('#');
    let Qualified { owner, .. } = Qualified::parse(name);
    let server = owner.rsplit('/').next()?;
    let is_plain = |character: char| character.is_alphanumeric() || "-_./@ ".contains(character);
    // An extension's id is `publisher.name`.
    let is_extension = server == owner && owner.contains('.') && !owner.ends_with(".mcp");
    let is_server = (owner != name || name == "github")
        && !server.is_empty()
        && owner.chars().all(is_plain)
        && !is_extension
        && !is_set(owner)
        && typo_of(owner, SETS.iter().copied()).is_none()
        && meaning(name, mcp_servers) == Meaning::Unknown;
    is_server.then_some(server)
}

fn is_set(name: &str) -> bool {
    is_among(name, SETS)
}

fn is_among(name: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn built_in(name: &str) -> Meaning {
    for synonyms in GRANTS {
        if is_among(name, synonyms.names) {
            return Meaning::BuiltIn(synonyms.abilities);
        }
    }
    for tool in TOOLS {
        if tool.names().any(|known| known.eq_ignore_ascii_case(name)) {
            return Meaning::BuiltIn(std::slice::from_ref(&tool.ability));
        }
    }
    if name.eq_ignore_ascii_case(MEMORY) {
        return Meaning::Memory;
    }
    if is_among(name, NO_COUNTERPART) {
        return Meaning::NoCounterpart;
    }
    Meaning::Unknown
}

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    let granting = GRANTS.iter().flat_map(|synonyms| synonyms.names);
    let of_tools = TOOLS.iter().flat_map(|tool| tool.names());
    granting
        .chain(NO_COUNTERPART)
        .copied()
        .chain(of_tools)
        .chain([MEMORY])
}

/// What a limited agent may use.
#[derive(Debug, Default)]
pub struct Grant {
    pub abilities: BTreeSet<Ability>,
    /// Servers granted whole.
    pub servers: BTreeSet<String>,
    /// Single MCP tools, by their OpenCode names.
    pub mcp_tools: BTreeSet<String>,
    /// Single MCP tools that are taken away from a whole server.
    pub refused_mcp_tools: BTreeSet<String>,
    /// Whether tools that no name stands for, such as another plugin's, are granted too.
    pub has_other_tools: bool,
    pub has_memory: bool,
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
                Meaning::Memory => grant.has_memory = true,
                Meaning::Mcp { server, tool } => {
                    match tool {
                        Some(tool) => grant.mcp_tools.insert(mcp_prefix(&server) + &tool),
                        None => grant.servers.insert(server),
                    };
                }
                Meaning::EveryServer => grant.servers.extend(mcp_servers.iter().cloned()),
                Meaning::NoCounterpart | Meaning::Unknown => grant.unmatched.push(name.clone()),
            }
        }
        Some(grant)
    }

    pub fn everything(mcp_servers: &[String]) -> Self {
        Self {
            abilities: TOOLS.iter().map(|tool| tool.ability).collect(),
            servers: mcp_servers.iter().cloned().collect(),
            has_other_tools: true,
            ..Self::default()
        }
    }

    /// A part of a tool cannot be taken away, so `Bash(rm:*)` takes the whole shell.
    pub fn take_away(&mut self, name: &str, mcp_servers: &[String]) {
        let whole = name.split('(').next().unwrap_or(name).trim();
        match meaning(whole, mcp_servers) {
            Meaning::Everything => *self = Self::default(),
            // Skills come with a grant of reading, and do not go with it.
            Meaning::BuiltIn([Ability::Read, Ability::Skills]) => {
                self.abilities.retain(|own| *own != Ability::Read)
            }
            Meaning::BuiltIn(abilities) => self.abilities.retain(|own| !abilities.contains(own)),
            Meaning::Memory => self.has_memory = false,
            Meaning::EveryServer => {
                self.servers.clear();
                self.mcp_tools.clear();
            }
            Meaning::Mcp { server, tool: None } => {
                self.servers.remove(&server);
                self.mcp_tools
                    .retain(|tool| !tool.starts_with(&mcp_prefix(&server)));
            }
            Meaning::Mcp {
                server,
                tool: Some(tool),
            } => {
                let tool = mcp_prefix(&server) + &tool;
                self.mcp_tools.remove(&tool);
                self.refused_mcp_tools.insert(tool);
            }
            Meaning::NoCounterpart | Meaning::Unknown => {}
        }
    }

    /// The OpenCode tools that it ends up with. A whole server is `server_*`.
    pub fn opencode_tools(&self, host: Host) -> Vec<String> {
        let mut names = Vec::new();
        for tool in TOOLS {
            let name = tool.opencode.on(host);
            if self.abilities.contains(&tool.ability) && !name.is_empty() {
                names.push(name.to_owned());
            }
        }
        if self.has_memory {
            names.push(MEMORY.to_owned());
        }
        for server in &self.servers {
            names.push(mcp_prefix(server) + "*");
        }
        names.extend(self.mcp_tools.iter().cloned());
        names
    }
}
