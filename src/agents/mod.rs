//! Agent files: what they allow, and the text that makes the model act as one.

mod claude;
mod load;
mod render;

use schemars::JsonSchema;
use serde::Serialize;

#[cfg(test)]
pub use render::Shown;
pub use render::{loaded_text, show, system_text};

use crate::catalog::MarkdownFile;
use crate::tools::{Grant, Host, Meaning, meaning};

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Agent {
    pub alias: Option<String>,
    pub description: String,
    pub argument_hint: Option<String>,
    /// As written. `null` is every tool.
    pub tools: Option<Vec<String>>,
    /// Taken away from those. `permissionMode: plan` adds to them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub disallowed_tools: Vec<String>,
    /// The subagents it may start. `null` is all.
    pub agents: Option<Vec<String>>,
    pub models: Vec<String>,
    /// Whether the user can pick it.
    pub user_invocable: bool,
    /// Whether the model can start it.
    pub model_invocable: bool,
    #[serde(skip)]
    pub handoffs: Vec<Handoff>,
    /// With Claude's variables filled.
    #[serde(skip)]
    body: String,
    #[serde(skip)]
    pub file: MarkdownFile,
}

/// What an agent's `tools` come to in OpenCode.
#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Access {
    /// `null` is every tool.
    pub opencode_tools: Option<Vec<String>>,
    /// The names in `tools` that grant nothing.
    pub unmatched_tools: Vec<String>,
    #[serde(skip)]
    is_narrowed: bool,
}

#[derive(Debug)]
pub struct Handoff {
    pub label: Option<String>,
    pub agent: String,
    pub prompt: Option<String>,
    pub model: Option<String>,
    /// Whether the prompt is sent as it stands. Otherwise it is a draft for the user to finish.
    pub send: bool,
}

impl Handoff {
    pub fn label(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.agent)
    }
}

impl Access {
    /// For an agent that is loaded under another, whose limits still hold.
    pub fn narrow(&mut self, host: Host, allows: impl Fn(&str) -> bool) {
        let own = self
            .opencode_tools
            .clone()
            .unwrap_or_else(|| Grant::everything(&[]).opencode_tools(host));
        let (allowed, refused): (Vec<String>, Vec<String>) =
            own.into_iter().partition(|tool| allows(tool));
        if !refused.is_empty() {
            self.opencode_tools = Some(allowed);
            self.is_narrowed = true;
        }
    }
}

impl Agent {
    /// `None` when it may use every tool.
    pub fn grant(&self, mcp_servers: &[String]) -> Option<Grant> {
        let granted = self
            .tools
            .as_ref()
            .and_then(|tools| Grant::of(tools, mcp_servers));
        if self.disallowed_tools.is_empty() {
            return granted;
        }
        let mut grant = granted.unwrap_or_else(|| Grant::everything(mcp_servers));
        for name in &self.disallowed_tools {
            grant.take_away(name, mcp_servers);
        }
        Some(grant)
    }

    /// Only `tools` that name the memory tool give it. `*` does not.
    pub fn has_memory(&self, mcp_servers: &[String]) -> bool {
        let is_memory = |name: &String| meaning(name, mcp_servers) == Meaning::Memory;
        let takes_it_away =
            |name: &String| is_memory(name) || name.trim_end_matches("/*") == "vscode";
        self.tools.iter().flatten().any(is_memory)
            && !self.disallowed_tools.iter().any(takes_it_away)
    }

    pub fn is_of_untrusted_project(&self) -> bool {
        self.file.source.root.fs.is_confined()
    }

    /// Whether listing `other` in `agents` lets it start that agent. An untrusted project cannot lift
    /// the `disable-model-invocation` of the user's.
    pub fn may_coordinate(&self, other: &Self) -> bool {
        other.model_invocable || other.is_of_untrusted_project() || !self.is_of_untrusted_project()
    }

    /// Its file's name, without the folder or plugin that its own name may begin with.
    pub fn bare_name(&self) -> Option<&str> {
        let file = self.file.path().full().file_name()?.to_str()?;
        let suffixes = [".agent.md", ".chatmode.md", ".md"];
        suffixes.iter().find_map(|suffix| file.strip_suffix(suffix))
    }

    pub fn has_limits(&self) -> bool {
        self.tools.is_some() || self.agents.is_some() || !self.disallowed_tools.is_empty()
    }

    pub fn access(&self, host: Host, mcp_servers: &[String]) -> Access {
        match self.grant(mcp_servers) {
            Some(grant) => Access {
                opencode_tools: Some(grant.opencode_tools(host)),
                unmatched_tools: grant.unmatched,
                is_narrowed: false,
            },
            None => Access::default(),
        }
    }
}
