//! What a native agent may use: the denies that hide the rest, and the rules for each call.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::tools::{Ability, Grant, Host, TOOLS, mcp_prefix};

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
    /// What the model is told.
    pub refusal: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ToolRule {
    /// A tool's name, or a prefix and `*`.
    pub pattern: String,
    pub allow: bool,
}

impl Limits {
    pub fn allows_tool(&self, tool: &str) -> bool {
        let Some(rules) = &self.tools else {
            return true;
        };
        ToolRule::verdict(rules, tool) == Some(true)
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
        match self.pattern.strip_suffix('*') {
            Some(prefix) => tool.starts_with(prefix),
            None => tool == self.pattern,
        }
    }
}

pub fn tool_rules(grant: &Grant, servers: &[String], host: Host) -> Vec<ToolRule> {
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
    rules.push(match host {
        // It only tells the model that a tool does not exist.
        Host::Opencode1 => ToolRule::new("invalid", true),
        // The way to MCP tools. The calls made inside it are checked one by one.
        Host::Opencode2 => ToolRule::new(
            "execute",
            !grant.servers.is_empty() || !grant.mcp_tools.is_empty(),
        ),
    });
    rules
}

pub fn tool_denies(grant: &Grant, servers: &[String], host: Host) -> Vec<Deny> {
    let mut actions = Vec::new();
    for tool in TOOLS.iter() {
        if grant.abilities.contains(&tool.ability) {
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
