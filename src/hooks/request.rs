//! The request and response of `hook run`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::PinnedHook;
use crate::diagnostic::Diagnostic;
use crate::tools::Host;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[schemars(rename = "HookRequest")]
pub struct Request {
    /// The active agent.
    pub agent: Option<String>,
    /// An agent that the model has loaded on top of that.
    pub loaded_agent: Option<String>,
    pub host: Option<Host>,
    /// From `opencode setup`. When given, no hook file is read.
    pub hooks: Option<Vec<PinnedHook>>,
    pub mcp_servers: Vec<String>,
    /// The `asks` of earlier responses that the user has answered.
    pub confirmed: Vec<String>,
    /// How many times stop hooks have continued this turn.
    pub continuations: usize,
    pub dry_run: bool,
    #[serde(flatten)]
    pub fields: Fields,
}

/// An event's fields, as Copilot names them. Their snake_case spellings are accepted too.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Fields {
    pub session_id: Option<String>,
    pub prompt: Option<String>,
    /// Copilot's name or OpenCode's.
    pub tool_name: Option<String>,
    pub tool_args: Option<Value>,
    pub tool_result: Option<ToolResult>,
    pub agent_name: Option<String>,
    /// A subagent's answer.
    pub response: Option<String>,
    /// All other fields reach the hook as they are.
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ToolResult {
    #[serde(alias = "result_type")]
    pub result_type: String,
    #[serde(alias = "text_result_for_llm")]
    pub text_result_for_llm: String,
}

impl Default for ToolResult {
    fn default() -> Self {
        Self {
            result_type: "success".to_owned(),
            text_result_for_llm: String::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    #[default]
    Allow,
    Ask,
    Deny,
    Block,
}

impl Decision {
    pub fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Ask => "ask",
            Self::Deny => "deny",
            Self::Block => "block",
        }
    }
}

#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "HookResponse")]
pub struct Response {
    pub decision: Decision,
    pub reason: Option<String>,
    /// The decision and its reason, worded for the model or, for a prompt or permission dialog, the user.
    pub message: Option<String>,
    pub context: Option<String>,
    /// When a hook changed them, in the caller's vocabulary.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Value>,
    /// When a hook rewrote the prompt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    /// When a hook replaced or blocked a tool's result or a subagent's answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
    /// A token for each hook that asks about this call. Hand them back in `confirmed` once the user has answered.
    pub asks: Vec<String>,
    /// The tokens of `confirmed` that this call used up.
    pub spent: Vec<String>,
    pub runs: Vec<Run>,
    /// What the user should be told.
    pub notices: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub path: String,
    pub command: String,
    /// `null` when it did not start, was killed, or this is a dry run.
    pub exit_code: Option<i32>,
    pub timed_out: bool,
    pub duration_ms: u64,
    /// The first 64 KiB.
    pub stdout: String,
    /// The first 64 KiB.
    pub stderr: String,
    /// Whether the decision is this hook's.
    pub decided: bool,
    /// In a dry run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin: Option<String>,
}
