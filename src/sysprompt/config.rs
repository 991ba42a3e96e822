//! Finding `system-prompts.json`, and reading it so that one broken rule leaves the others working.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Model;
use super::disk::{self, Reach};
use super::report::Failure;
use super::rule::{ConfigFile, Rule, Slot};
use crate::diagnostic::{Code, Diagnostic, Position};
use crate::document::json::typed_by_key;
use crate::workspace::Workspace;

pub const FILE_NAME: &str = "system-prompts.json";
pub const RULE_LIMIT: usize = 1000;
/// Of the config and its prompt files together.
const TEXT_LIMIT: usize = 16 << 20;

pub struct Config {
    pub file: PathBuf,
    pub text: String,
    pub root: ConfigFile<Value>,
    /// The listed rules in order, then the default.
    pub rules: Vec<ValidRule>,
    pub failures: Vec<Failure>,
    pub reach: Reach,
    bytes_read: Cell<usize>,
}

pub struct ValidRule {
    pub slot: Slot,
    pub rule: Rule,
}

impl Config {
    /// The first config that exists: the one that the environment names, the project's, the user's.
    pub fn find(workspace: &Workspace, diagnostics: &mut Vec<Diagnostic>) -> Option<Self> {
        let env = &workspace.env;
        if workspace.reads_user_files()
            && let Some(named) = &env.system_prompt_config
        {
            let file = workspace.start.join(named);
            if disk::exists(&file) {
                return Some(Self::read(workspace, file, Reach::Anywhere));
            }
            diagnostics.push(Diagnostic::new(
                Code::ConfigMissing,
                &workspace.show(&file),
                "OPENCODE_SYSTEM_PROMPT_CONFIG names a file that does not exist",
            ));
        }
        for folder in [&workspace.start, &workspace.root] {
            let file = folder.join(".opencode").join(FILE_NAME);
            if *folder != env.home && disk::exists(&file) {
                return Some(Self::read(workspace, file, Reach::Project));
            }
        }
        if !workspace.reads_user_files() {
            return None;
        }
        for folder in [&env.opencode_config, &env.home.join(".opencode")] {
            let file = folder.join(FILE_NAME);
            if disk::exists(&file) {
                return Some(Self::read(workspace, file, Reach::Anywhere));
            }
        }
        None
    }

    pub fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(Path::new("/"))
    }

    /// Every listed rule that matches. When none does, the default, whatever its own `match` says.
    pub fn rules_for(&self, model: &Model) -> Vec<&ValidRule> {
        let mut chosen = Vec::new();
        for valid in &self.rules {
            let applies = match valid.slot {
                Slot::Listed(_) => valid.rule.matches(model),
                Slot::Default => chosen.is_empty(),
            };
            if applies {
                chosen.push(valid);
            }
        }
        chosen
    }

    pub fn prompt_of(&self, workspace: &Workspace, valid: &ValidRule) -> Result<String, Failure> {
        let Some(written) = &valid.rule.prompt_file else {
            return Ok(valid.rule.prompt.clone().unwrap_or_default());
        };
        let file = match written.strip_prefix("~/") {
            Some(rest) => workspace.env.home.join(rest),
            None => self.folder().join(written),
        };
        let code = match valid.slot {
            Slot::Listed(_) => Code::PromptfileError,
            Slot::Default => Code::DefaultPromptfileError,
        };
        self.read_text(workspace, &file, written)
            .map_err(|message| {
                Failure::new(code, message)
                    .in_rule(valid.slot)
                    .under(&["promptFile"])
            })
    }

    fn read(workspace: &Workspace, file: PathBuf, reach: Reach) -> Self {
        let mut config = Self {
            file,
            text: String::new(),
            root: ConfigFile::default(),
            rules: Vec::new(),
            failures: Vec::new(),
            reach,
            bytes_read: Cell::new(0),
        };
        match config.read_text(workspace, &config.file, FILE_NAME) {
            Ok(text) => {
                config.text = text;
                config.parse_root();
                config.parse_rules();
            }
            Err(message) => config
                .failures
                .push(Failure::new(Code::ConfigUnreadable, message)),
        }
        config
    }

    fn read_text(&self, workspace: &Workspace, file: &Path, name: &str) -> Result<String, String> {
        let bytes_read = self.bytes_read.get();
        if bytes_read > TEXT_LIMIT {
            return Err(format!(
                "{name}: earlier prompt files are already past the limit of 16 MiB"
            ));
        }
        let text = disk::read(workspace, self.reach, file, name)?;
        self.bytes_read.set(bytes_read + text.len());
        Ok(text)
    }

    fn parse_root(&mut self) {
        let keys = match serde_json::from_str(&self.text) {
            Ok(Value::Object(keys)) => keys,
            Ok(_) => {
                let message = "the config must be a JSON object".to_owned();
                self.failures
                    .push(Failure::new(Code::ConfigMalformed, message));
                return;
            }
            Err(error) => {
                let position = Position {
                    line: error.line().max(1),
                    column: error.column().max(1),
                };
                let failure = Failure::new(Code::ConfigMalformed, error.to_string());
                self.failures.push(failure.at(position));
                return;
            }
        };
        let (root, mismatches) = typed_by_key(keys);
        self.root = root;
        for mismatch in mismatches {
            let failure = Failure::new(Code::ConfigMalformed, mismatch.message);
            self.failures.push(failure.under(&mismatch.path));
        }
        self.failures.extend(self.repeated_keys());
    }

    fn parse_rules(&mut self) {
        if self.root.rules.len() > RULE_LIMIT {
            self.root.rules.truncate(RULE_LIMIT);
            let slot = Slot::Listed(RULE_LIMIT);
            let message = format!("{slot} and those after it are past the limit of 1,000 rules");
            self.failures
                .push(Failure::new(Code::RuleInvalid, message).in_rule(slot));
        }
        for (slot, value) in self.root.written_rules() {
            match Rule::parse(value) {
                Ok(rule) => self.rules.push(ValidRule { slot, rule }),
                Err(mismatch) => {
                    let code = match slot {
                        Slot::Listed(_) => Code::RuleInvalid,
                        Slot::Default => Code::DefaultInvalid,
                    };
                    let failure = Failure::new(code, format!("{slot}: {}", mismatch.message));
                    self.failures
                        .push(failure.in_rule(slot).under(&mismatch.path));
                }
            }
        }
    }
}
