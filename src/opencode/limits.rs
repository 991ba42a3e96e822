//! What a native agent may use: the denies that hide the rest, and the rules for each call.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use crate::tools::{Ability, Grant, Host, MEMORY, TOOLS, mcp_prefix, resource_tools};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Deny {
    pub action: String,
    pub resource: String,
}

/// Checked before each call, since a user's global `allow` can override `denies`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Limits {
    /// The last rule that matches a tool decides, and with none it is refused. `null` allows every tool.
    pub tools: Option<Vec<ToolRule>>,
    /// `null` allows every subagent.
    pub subagents: Option<Vec<String>>,
    /// The MCP servers whose resources it may read, where `tools` allow that at all.
    #[serde(default, rename = "resourcesOf", skip_serializing_if = "Vec::is_empty")]
    pub resources_of: Vec<String>,
    /// Whether the agent's file names the memory tool.
    #[serde(
        default,
        rename = "hasMemory",
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub has_memory: bool,
    /// What the model is told.
    pub refusal: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ToolRule {
    /// A tool's name, in which `*` is any text and `?` any character.
    pub pattern: String,
    pub allow: bool,
}

impl Limits {
    /// Without a grant, every tool is allowed.
    pub fn of(grant: Option<&Grant>, servers: &[String], host: Host, refusal: String) -> Self {
        Self {
            tools: grant.map(|grant| tool_rules(grant, servers, host)),
            subagents: None,
            resources_of: grant
                .iter()
                .flat_map(|grant| grant.servers.clone())
                .collect(),
            has_memory: false,
            refusal,
        }
    }

    /// A call that names no server asks all of them.
    pub fn allows_resources_of(&self, server: Option<&str>) -> bool {
        self.tools.is_none()
            || self
                .resources_of
                .iter()
                .any(|own| Some(own.as_str()) == server)
    }

    pub fn allows_tool(&self, tool: &str) -> bool {
        let Some(rules) = &self.tools else {
            return true;
        };
        ToolRule::verdict(rules, tool) == Some(true)
    }

    /// What these limits allow and `earlier` do not.
    pub fn added_to(&self, earlier: &Self) -> Vec<String> {
        let rules = self.tools.iter().chain(&earlier.tools).flatten();
        let mut added = Vec::from_iter(rules.map(|rule| rule.pattern.clone()));
        added.push("every other tool".to_owned());
        added.retain(|tool| self.allows_tool(tool) && !earlier.allows_tool(tool));
        if self.has_memory && !earlier.has_memory {
            added.push(MEMORY.to_owned());
        }
        match &self.subagents {
            None if earlier.subagents.is_some() => added.push("every subagent".to_owned()),
            all => {
                let new = all
                    .iter()
                    .flatten()
                    .filter(|name| !earlier.allows_subagent(name));
                added.extend(new.map(|name| format!("the subagent {name}")));
            }
        }
        added.sort();
        added.dedup();
        added
    }

    pub fn allows_subagent(&self, name: &str) -> bool {
        let Some(allowed) = &self.subagents else {
            return true;
        };
        allowed.iter().any(|allowed| allowed == name)
    }
}

impl ToolRule {
    pub fn new(pattern: impl Into<String>, allow: bool) -> Self {
        Self {
            pattern: pattern.into(),
            allow,
        }
    }

    /// What the last of `rules` that matches says.
    pub fn verdict(rules: &[Self], tool: &str) -> Option<bool> {
        Some(rules.iter().rfind(|rule| rule.matches(tool))?.allow)
    }

    fn matches(&self, tool: &str) -> bool {
        if self.pattern.contains(['*', '?']) {
            WildMatch::new(&self.pattern).matches(tool)
        } else {
            tool == self.pattern
        }
    }
}

fn tool_rules(grant: &Grant, servers: &[String], host: Host) -> Vec<ToolRule> {
    let mut rules = Vec::new();
    if grant.has_other_tools {
        rules.push(ToolRule::new("*", true));
    }
    // Longer prefixes come later, so that granting `git` does not grant `git_hub`, and no server
    // grants `apply_patch`.
    let mut servers: Vec<&String> = servers.iter().collect();
    servers.sort_by_key(|server| server.len());
    for server in servers {
        rules.push(ToolRule::new(
            mcp_prefix(server) + "*",
            grant.servers.contains(server),
        ));
    }
    rules.extend(grant.mcp_tools.iter().map(|tool| ToolRule::new(tool, true)));
    rules.extend(
        grant
            .refused_mcp_tools
            .iter()
            .map(|tool| ToolRule::new(tool, false)),
    );
    for tool in TOOLS.iter() {
        let name = tool.opencode.on(host);
        if !name.is_empty() {
            rules.push(ToolRule::new(name, grant.abilities.contains(&tool.ability)));
        }
    }
    if grant.has_memory {
        rules.push(ToolRule::new(MEMORY, true));
    }
    for tool in resource_tools(host) {
        rules.push(ToolRule::new(*tool, !grant.servers.is_empty()));
    }
    // Code mode, the way to MCP tools. The calls made inside it are checked one by one.
    rules.push(ToolRule::new(
        "execute",
        !grant.servers.is_empty() || !grant.mcp_tools.is_empty(),
    ));
    if host == Host::Opencode1 {
        // It only tells the model that a tool does not exist.
        rules.push(ToolRule::new("invalid", true));
    }
    rules
}

pub fn tool_denies(grant: &Grant, servers: &[String], host: Host) -> Vec<Deny> {
    let mut actions = Vec::new();
    for tool in TOOLS.iter() {
        // There, this permission also covers a server's resources.
        let is_shared =
            host == Host::Opencode1 && tool.ability == Ability::Read && !grant.servers.is_empty();
        if grant.abilities.contains(&tool.ability) || is_shared {
            continue;
        }
        let name = tool.opencode.on(host);
        if tool.ability == Ability::Edit {
            // One permission covers every way to change a file.
            actions.push("edit".to_owned());
        } else if !name.is_empty() {
            actions.push(name.to_owned());
        }
    }
    let granted = grant.opencode_tools(host);
    for server in servers {
        let prefix = mcp_prefix(server);
        if !granted.iter().any(|tool| tool.starts_with(&prefix)) {
            actions.push(prefix + "*");
        }
    }
    actions.dedup();
    let deny = |action| Deny {
        action,
        resource: "*".to_owned(),
    };
    actions.into_iter().map(deny).collect()
}

/// The granted tools that OpenCode 1 keeps from an agent unless one of its rules names them.
pub fn tools_to_name(grant: Option<&Grant>, host: Host) -> Vec<&'static str> {
    let mut names = Vec::new();
    for tool in TOOLS {
        let is_granted = grant.is_none_or(|grant| grant.abilities.contains(&tool.ability));
        if host == Host::Opencode1
            && is_granted
            && matches!(tool.ability, Ability::Ask | Ability::Todo)
        {
            names.push(tool.opencode.v1);
        }
    }
    names
}
