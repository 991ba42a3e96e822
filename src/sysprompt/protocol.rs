//! The request and response of `sysprompt transform`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::effects::Effects;
use super::markers::{BOUNDARY_MARKER, FALLBACK_MARKER};
use super::model::Model;
use super::rule::Mode;
use crate::diagnostic::{Code, Diagnostic};
use crate::path::FilePath;
use crate::size::Item;
use crate::tools::Host;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[schemars(rename = "SyspromptRequest")]
pub struct Request {
    pub model: Model,
    pub system: Vec<String>,
    /// The active agent. A Copilot agent's body is added.
    pub agent: Option<String>,
    /// More names of it, for `match.agent`.
    #[serde(skip)]
    pub agent_names: Vec<String>,
    /// Default: `chat`. For OpenCode 1, which does not say, it is told from `system`.
    pub kind: Option<Kind>,
    pub host: Option<Host>,
    pub rules_only: bool,
    /// From the last response.
    pub reported: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Chat,
    Title,
    Compaction,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
#[schemars(rename = "SyspromptResponse")]
pub struct Response {
    pub system: Vec<String>,
    /// The config that was found.
    pub config: Option<FilePath>,
    pub applied: Vec<Applied>,
    /// The `hideTools` of the rules that match.
    #[serde(default, rename = "hideTools", skip_serializing_if = "Vec::is_empty")]
    pub hide_tools: Vec<String>,
    #[serde(skip)]
    pub effects: Effects,
    /// The sizes of the parts of `system`.
    #[serde(skip)]
    pub parts: Vec<Item>,
    /// The always-on instruction files that `system` holds.
    #[serde(skip)]
    pub always_on: Vec<FilePath>,
    pub errors: Vec<RuleError>,
    /// Hand this back, so that an error is logged and printed once.
    pub reported: Vec<String>,
    /// What the user should be told.
    pub notices: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Applied {
    /// `null` for `default`.
    pub rule_index: Option<usize>,
    pub mode: Mode,
    /// What it did, in words.
    pub effect: &'static str,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RuleError {
    #[schemars(with = "String")]
    pub code: Code,
    pub path: String,
    pub rule_index: Option<usize>,
    pub message: String,
    /// The line for stderr. `null` when the error has been reported before.
    pub stderr: Option<String>,
}

impl Request {
    pub fn is_chat(&self) -> bool {
        if let Some(kind) = self.kind {
            return kind == Kind::Chat;
        }
        if self.host != Some(Host::Opencode1) {
            return true;
        }
        // OpenCode 1's title and compaction prompts have neither marker.
        self.system.iter().any(|text| {
            text.contains(BOUNDARY_MARKER.trim_start())
                || text.contains(FALLBACK_MARKER.trim_start())
        })
    }
}
