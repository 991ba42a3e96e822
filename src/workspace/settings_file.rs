//! One `jumpseat.json`: its keys, and reading it so that a bad key costs only that key.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::budgets::BudgetOverrides;
use super::ignore_list::IgnoreList;
use super::read_json;
use crate::diagnostic::{Capped, Client, Code, Diagnostic, Severity};
use crate::disk::{ScopedFs, Text};
use crate::document::json::{Locator, as_list, strings_under};
use crate::document::typed::{Mismatch, typed_by_key};
use crate::path::FilePath;
use crate::text::nearest;

/// How many places of the word `ignore` are tried in a broken file. A merge conflict repeats it.
const IGNORE_KEY_LIMIT: usize = 8;

/// jumpseat's settings. Every key is optional.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct SettingsFile {
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// Limits on the text that is sent, in bytes.
    pub(super) budgets: BudgetOverrides,
    /// How many links deep a prompt's linked files are inlined. 0 inlines none. Default: 5.
    pub(super) reference_depth: Option<usize>,
    /// Whether a prompt's `tools` limit its turn. Default: false.
    pub(super) enforce_prompt_tools: Option<bool>,
    /// Whether a write is deferred once, when the model has not had its path's instructions. Default: false.
    pub(super) rules_before_write: Option<bool>,
    /// Whether Copilot agents become OpenCode agents. Default: true.
    pub(super) native_agents: Option<bool>,
    /// Whether an agent's or prompt's `model` picks the model. Default: false.
    pub(super) use_models: Option<bool>,
    /// Copilot model names, each with the `provider/id` to use for it.
    pub(super) model_aliases: BTreeMap<String, String>,
    /// By the path of the file that holds the hooks, as `jumpseat hook list` shows it.
    pub(super) hooks: BTreeMap<String, HookSettings>,
    /// Whether you are asked before the model writes to a file that guards depend on. Default: true.
    pub(super) protect_hooks: Option<bool>,
    /// Whether a session's hook runs are kept for `jumpseat log`. Default: true.
    pub(super) log: Option<bool>,
    /// Files to leave out, as patterns of a `.gitignore` for the paths that `jumpseat inspect` shows.
    pub(super) ignore: Vec<String>,
    #[serde(skip)]
    pub(super) is_broken: bool,
    /// Patterns that are not approved, or are guessed from a broken file. They keep Markdown files from
    /// the model at once, and must not turn off the hooks or rules of a JSON file.
    #[serde(skip)]
    pub(super) markdown_ignore: Vec<String>,
    /// Whether what is in `~/.claude` loads. Only in your own settings. Default: false.
    pub(super) claude_home: bool,
    /// The values of `${input:ID}` in MCP servers. Only in your own settings.
    pub(super) mcp_inputs: BTreeMap<String, String>,
    pub(super) check: CheckSettings,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct CheckSettings {
    /// Codes that `jumpseat check` leaves out.
    pub ignore: Vec<String>,
    /// Patterns of a `.gitignore`, each with the codes to leave out in those files.
    pub ignore_paths: BTreeMap<String, Vec<String>>,
    /// The clients that the team uses. Findings that concern only others are left out.
    pub clients: Vec<Client>,
    /// Codes, each with the severity to report it at.
    pub severity: BTreeMap<String, Severity>,
}

/// The keys of one file that affect hooks, servers and agents' limits, and so need approval.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GuardSettings {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    hooks: BTreeMap<String, HookSettings>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ignore: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    claude_home: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protect_hooks: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    native_agents: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    enforce_prompt_tools: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct HookSettings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enabled: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool_args: Option<ArgsForm>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool_names: Option<ToolNames>,
}

/// How a hook is given `toolArgs`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ArgsForm {
    #[default]
    Object,
    String,
}

/// Whose names a hook is given in `tool_name`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ToolNames {
    #[default]
    #[serde(alias = "cli", alias = "claude")]
    Copilot,
    Vscode,
}

impl SettingsFile {
    pub(super) fn read(fs: &ScopedFs, path: &FilePath, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let json = match read_json(fs, path, diagnostics) {
            Ok(Some(json)) => json,
            Ok(None) => return Self::default(),
            Err(diagnostic) => {
                diagnostics
                    .push(diagnostic.help("correct it; until then a session keeps its last good settings for hooks and `ignore`"));
                return Self::of_broken_file(fs, path);
            }
        };
        json.report_repeated_keys(path, diagnostics);
        let keys = match json.value {
            Value::Object(keys) => keys,
            Value::Null => return Self::default(),
            _ => {
                let message = "the settings must be a JSON object";
                diagnostics.push(Diagnostic::new(Code::SettingsInvalid, path, message));
                return Self::of_broken_file(fs, path);
            }
        };
        let ignored = patterns_in(keys.get("ignore"));
        let (mut settings, mismatches) = typed_by_key::<Self>(keys);
        settings.ignore = ignored;
        let locator = Locator::new(&json.text);
        report_mismatches(mismatches, path, &locator, diagnostics);
        settings.report_unknown_codes(path, &locator, diagnostics);
        let mut capped = Capped::new(diagnostics);
        for pattern in settings
            .ignore
            .iter()
            .chain(settings.check.ignore_paths.keys())
        {
            if let Some(mistake) = IgnoreList::mistake_in(pattern) {
                let invalid = Diagnostic::new(Code::SettingsInvalid, path, mistake);
                capped.push(invalid.at(locator.span(&["ignore"])));
            }
        }
        settings
    }

    /// A syntax error must not send the model the files that `ignore` keeps from it.
    fn of_broken_file(fs: &ScopedFs, path: &FilePath) -> Self {
        let text = fs.read(path.full()).map(Text::into_lf).unwrap_or_default();
        let text = text.replace('\'', "\"");
        let mut settings = Self {
            is_broken: true,
            ..Self::default()
        };
        // `check` has an `ignore` too, whose codes match no file.
        for (start, _) in text.match_indices("ignore").take(IGNORE_KEY_LIMIT) {
            for (pattern, _) in strings_under(&text[start..], "ignore") {
                // An exception may stand in a comment.
                if !pattern.starts_with('!') {
                    settings.markdown_ignore.push(pattern.to_owned());
                }
            }
        }
        settings
    }

    pub(super) fn guard_settings(&self) -> GuardSettings {
        GuardSettings {
            hooks: self.hooks.clone(),
            ignore: self.ignore.clone(),
            claude_home: self.claude_home,
            protect_hooks: self.protect_hooks,
            log: self.log,
            native_agents: self.native_agents,
            enforce_prompt_tools: self.enforce_prompt_tools,
        }
    }

    pub(super) fn replace_guard_settings(&mut self, approved: GuardSettings) {
        if self.ignore != approved.ignore {
            self.markdown_ignore.append(&mut self.ignore);
        }
        self.hooks = approved.hooks;
        self.ignore = approved.ignore;
        self.claude_home = approved.claude_home;
        self.protect_hooks = approved.protect_hooks;
        self.log = approved.log;
        self.native_agents = approved.native_agents;
        self.enforce_prompt_tools = approved.enforce_prompt_tools;
    }

    fn report_unknown_codes(
        &self,
        path: &FilePath,
        locator: &Locator,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let mut capped = Capped::new(diagnostics);
        let mut lists = vec![(vec!["check", "ignore"], &self.check.ignore)];
        for (pattern, codes) in &self.check.ignore_paths {
            lists.push((vec!["check", "ignorePaths", pattern], codes));
        }
        let mut report = |keys: &[&str], name: &str| {
            if Code::named(name).is_none() && !capped.is_full() {
                let message = format!("`{name}` is not a code of `jumpseat check`");
                let unknown = Diagnostic::new(Code::SettingsInvalid, path, message);
                let unknown = unknown.at(locator.span(keys));
                capped.push(unknown.suggest(nearest(name, Code::names())));
            }
        };
        for (keys, codes) in lists {
            for (index, name) in codes.iter().enumerate() {
                report(&[keys.as_slice(), &[&index.to_string()]].concat(), name);
            }
        }
        for name in self.check.severity.keys() {
            report(&["check", "severity", name], name);
        }
    }

    pub(super) fn for_hooks(&self, path: &FilePath) -> HookSettings {
        for (key, settings) in &self.hooks {
            if key == path.shown() || key.trim_start_matches("./") == path.shown() {
                return *settings;
            }
        }
        HookSettings::default()
    }
}

/// The patterns of an `ignore`, even if it is one string, or has an item that is not a string.
fn patterns_in(ignore: Option<&Value>) -> Vec<String> {
    let items = ignore.map(as_list).unwrap_or_default();
    items
        .iter()
        .filter_map(Value::as_str)
        .map(str::to_owned)
        .collect()
}

fn report_mismatches(
    mismatches: Vec<Mismatch>,
    path: &FilePath,
    locator: &Locator,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut capped = Capped::new(diagnostics);
    for mismatch in mismatches {
        if capped.is_full() {
            return;
        }
        let span = locator.span(&mismatch.path);
        capped.push(Diagnostic::new(Code::SettingsInvalid, path, mismatch.message).at(span));
    }
}
