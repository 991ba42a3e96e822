//! What came of an event's hooks. `hook run` prints it.

use std::collections::BTreeMap;
use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::diagnostic::Diagnostic;
use crate::hooks::Event;
use crate::permissions::Rule;
use crate::text::summary;
use crate::tools::Host;

/// Of each reason in a question to the user, in characters.
const REASON_LIMIT: usize = 400;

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
    /// Why the user is asked, by each hook and rule that asks.
    #[serde(skip)]
    pub questions: Vec<String>,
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

impl Response {
    /// Adds reasons to ask the user, and keeps those that it has.
    pub fn ask(&mut self, reasons: Vec<String>, event: Event, host: Option<Host>) {
        for reason in reasons {
            if !self.questions.contains(&reason) {
                self.questions.push(reason);
            }
        }
        let shortened = self
            .questions
            .iter()
            .map(|reason| summary(reason, REASON_LIMIT));
        let mut message = Vec::from_iter(shortened).join("; ");
        // OpenCode 1 has no dialog, so the model has to ask.
        if host == Some(Host::Opencode1) {
            message = format!(
                "A {} hook needs the user's confirmation: {message}\n\
                 The call did not run. Ask the user whether to go ahead, and wait for the answer. \
                 Only if they agree, repeat the call with exactly the same arguments.",
                event.camel()
            );
        }
        self.decision = Decision::Ask;
        self.reason = Some(self.questions.join("; "));
        self.message = Some(message);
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
    /// `command` without its secrets, for the log.
    #[serde(skip)]
    pub masked_command: String,
    /// Its own decision and reason, whether or not those came to count.
    #[serde(skip)]
    pub objection: Option<(Decision, String)>,
    /// In a dry run, and in `hook test`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin: Option<String>,
}
