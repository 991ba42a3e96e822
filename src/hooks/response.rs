//! What came of an event's hooks. `hook run` prints it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::diagnostic::Diagnostic;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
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
    /// How it failed, unless that was its way to object.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// The form, when it is a further one in which the hook was asked. A failure there is no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_form: Option<String>,
    /// In a dry run, and in `hook test`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin: Option<String>,
}
