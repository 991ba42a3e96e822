//! What came of an event's hooks. `hook run` prints it.

use std::collections::BTreeMap;
use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::decision::Decision;
use crate::diagnostic::Diagnostic;
use crate::permissions::Rule;
use crate::text::summary;

/// A decision without its reasons, as JSON has it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Decision")]
pub enum DecisionKind {
    #[default]
    Allow,
    Ask,
    Deny,
    Block,
}

impl DecisionKind {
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
    pub decision: DecisionKind,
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
    /// The variables that hooks set in `CLAUDE_ENV_FILE`, for later shell calls.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub env: BTreeMap<String, String>,
    pub runs: Vec<Run>,
    /// The permission rules that match the call.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<MatchedRule>,
    /// What the user should be told.
    pub notices: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// For an event that judges a tool call, `decision` with who objects and why.
    #[serde(skip)]
    pub call_decision: Decision,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct MatchedRule {
    #[serde(flatten)]
    pub rule: Rule,
    /// Whether the decision is this rule's.
    pub decided: bool,
}

impl MatchedRule {
    pub fn reason(&self) -> String {
        let Rule { path, list, rule } = &self.rule;
        format!(
            "the rule `{}` under `{}` in {path}",
            summary(rule, 200),
            list.name()
        )
    }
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
    /// Whether it was left to run in the background.
    #[serde(default, rename = "async", skip_serializing_if = "Not::not")]
    pub is_async: bool,
    /// Whether it was not started, because it is not approved.
    #[serde(skip)]
    pub is_blocked: bool,
    /// `command` without its secrets, for the log.
    #[serde(skip)]
    pub masked_command: String,
    /// Its own decision and reason, whether or not those came to count.
    #[serde(skip)]
    pub objection: Option<(DecisionKind, String)>,
    /// In a dry run, and in `hook test`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin: Option<String>,
}
