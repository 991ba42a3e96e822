//! The types of `system-prompts.json`, and which requests a rule matches.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use wildmatch::WildMatch;

use super::Model;
use super::markers::{BOUNDARY_MARKER, FALLBACK_MARKER};
use crate::document::typed::{Mismatch, typed};
use crate::workspace::BudgetOverrides;

/// Rules that append to or replace OpenCode's system prompt, per model.
#[derive(Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[schemars(rename = "SystemPrompts")]
pub struct ConfigFile<R> {
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// Leaves the <SYSTEM POLICY ERROR> block out of requests. Errors are still logged and printed.
    pub lenient: bool,
    /// Applies when no rule matches the model.
    pub default: Option<R>,
    /// Every rule that matches applies, in order.
    pub rules: Vec<R>,
    /// For `preserveDynamic` on OpenCode 1: the text at which the base prompt ends.
    pub dynamic_boundary_marker: String,
    /// Used when `dynamicBoundaryMarker` is not found.
    pub dynamic_fallback_marker: String,
}

impl<R> Default for ConfigFile<R> {
    fn default() -> Self {
        Self {
            _schema: None,
            lenient: false,
            default: None,
            rules: Vec::new(),
            dynamic_boundary_marker: BOUNDARY_MARKER.to_owned(),
            dynamic_fallback_marker: FALLBACK_MARKER.to_owned(),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("not" = {"required": ["prompt", "promptFile"]}))]
#[schemars(extend("dependencies" = {"prompt": ["mode"], "promptFile": ["mode"]}))]
pub struct Rule {
    /// All its fields must hold. Without it the rule matches every model.
    r#match: Option<ModelMatch>,
    /// It goes with `prompt` or `promptFile`. A rule with `hideTools`, `toolDescriptions` or `budgets` can do without all three.
    pub mode: Option<Mode>,
    /// Where `append` puts the prompt. Default: end.
    pub position: Option<Side>,
    pub prompt: Option<String>,
    /// Absolute, or relative to this file's folder.
    pub prompt_file: Option<String>,
    /// With `replace`: swaps only the base prompt, and keeps the environment, AGENTS.md and skills.
    preserve_dynamic: Option<bool>,
    /// OpenCode's names of tools that the model is not offered. Only `*` and `?` are special.
    #[serde(default)]
    pub hide_tools: Vec<String>,
    pub tool_descriptions: Option<ToolDescriptions>,
    /// In place of those in jumpseat.json.
    pub budgets: Option<BudgetOverrides>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelMatch {
    #[serde(rename = "providerID")]
    provider: Option<String>,
    #[serde(rename = "modelID")]
    model: Option<String>,
    /// Only `*` and `?` are special.
    #[serde(rename = "providerIDGlob")]
    provider_glob: Option<String>,
    /// Only `*` and `?` are special, and `*` crosses `/`.
    #[serde(rename = "modelIDGlob")]
    model_glob: Option<String>,
    /// The active agent: one of OpenCode's, or a Copilot agent by its file name or its `name`.
    agent: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "it must be \"short\", or an object of tool names and texts"
)]
pub enum ToolDescriptions {
    /// Cuts each tool's description to its first sentences.
    Short(Short),
    /// Replaces the descriptions of these tools.
    Texts(BTreeMap<String, String>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Short {
    Short,
}

/// What a rule's `match` is held against.
pub struct Target<'a> {
    pub model: &'a Model,
    /// Each name of the active agent.
    pub agent_names: &'a [String],
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Append,
    Replace,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Start,
    End,
}

/// Where a rule stands in the config.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    /// At this index of `rules`.
    Listed(usize),
    Default,
}

impl Slot {
    pub fn index(self) -> Option<usize> {
        match self {
            Self::Listed(index) => Some(index),
            Self::Default => None,
        }
    }

    /// The keys that lead to the rule, such as `["rules", "2"]`.
    pub fn path(self) -> Vec<String> {
        match self {
            Self::Listed(index) => vec!["rules".to_owned(), index.to_string()],
            Self::Default => vec!["default".to_owned()],
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Listed(index) => write!(formatter, "rule {index}"),
            Self::Default => write!(formatter, "default"),
        }
    }
}

impl<R> ConfigFile<R> {
    /// The listed rules in order, then the default.
    pub fn written_rules(&self) -> Vec<(Slot, &R)> {
        let mut rules = Vec::new();
        for (index, rule) in self.rules.iter().enumerate() {
            rules.push((Slot::Listed(index), rule));
        }
        if let Some(rule) = &self.default {
            rules.push((Slot::Default, rule));
        }
        rules
    }
}

impl Rule {
    pub fn parse(value: &Value) -> Result<Self, Mismatch> {
        // serde would also read a struct from a list, field by field.
        typed::<Map<String, Value>>(value)?;
        if !value["match"].is_object() && !value["match"].is_null() {
            return Err(Mismatch {
                path: vec!["match".to_owned()],
                message: "`match` must be an object".to_owned(),
            });
        }
        let rule: Self = typed(value)?;
        if rule
            .budgets
            .is_some_and(|budgets| budgets.references.is_some())
        {
            return Err(Mismatch {
                path: vec!["budgets".to_owned(), "references".to_owned()],
                message: "`budgets.references` works only in jumpseat.json".to_owned(),
            });
        }
        if rule.mode.is_none() {
            let has_prompt = rule.prompt.is_some() || rule.prompt_file.is_some();
            let has_effect = !rule.hide_tools.is_empty()
                || rule.tool_descriptions.is_some()
                || rule.budgets.is_some();
            if has_prompt || !has_effect {
                return Err(Mismatch {
                    path: Vec::new(),
                    message: "missing field `mode`".to_owned(),
                });
            }
        } else if rule.prompt.is_some() == rule.prompt_file.is_some() {
            return Err(Mismatch {
                path: Vec::new(),
                message: "it needs exactly one of `prompt` and `promptFile`".to_owned(),
            });
        }
        Ok(rule)
    }

    pub fn matches(&self, Target { model, agent_names }: &Target) -> bool {
        let Some(wanted) = &self.r#match else {
            return true;
        };
        let is_active = |agent: &str| {
            agent_names
                .iter()
                .any(|name| name.eq_ignore_ascii_case(agent))
        };
        self.agent().is_none_or(is_active)
            && id_matches(
                &model.provider_id,
                wanted.provider.as_deref(),
                wanted.provider_glob.as_deref(),
            )
            && id_matches(
                &model.id,
                wanted.model.as_deref(),
                wanted.model_glob.as_deref(),
            )
    }

    /// The agent that it is for, if any.
    pub fn agent(&self) -> Option<&str> {
        self.r#match.as_ref()?.agent.as_deref()
    }

    pub fn preserve_dynamic(&self) -> bool {
        self.preserve_dynamic == Some(true)
    }

    /// Whether its author has written `"preserveDynamic": false`.
    pub fn drops_on_purpose(&self) -> bool {
        self.preserve_dynamic == Some(false)
    }

    /// Whether nothing is left of what OpenCode has put into the prompt.
    pub fn drops_everything(&self) -> bool {
        self.mode == Some(Mode::Replace) && !self.preserve_dynamic()
    }

    /// What applying it does, in words.
    pub fn effect(&self, mode: Mode) -> &'static str {
        match mode {
            Mode::Append if self.position == Some(Side::Start) => "appended at the start",
            Mode::Append => "appended at the end",
            Mode::Replace if self.preserve_dynamic() => "replaced the base prompt",
            Mode::Replace => "replaced everything",
        }
    }
}

fn id_matches(id: &str, exact: Option<&str>, glob: Option<&str>) -> bool {
    exact.is_none_or(|exact| exact == id)
        && glob.is_none_or(|glob| WildMatch::new(glob).matches(id))
}
