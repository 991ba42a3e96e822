//! Finding `system-prompts.json`, and reading it so that one broken rule leaves the others working.

use std::cell::Cell;
use std::io;

use serde_json::Value;

use super::failure::Failure;
use super::rule::{ConfigFile, Rule, Slot, Target};
use crate::diagnostic::{Code, Diagnostic, Position};
use crate::disk::{DiskError, ScopedFs};
use crate::document::typed::typed_by_key;
use crate::path::FilePath;
use crate::workspace::Workspace;

const FILE_NAME: &str = "system-prompts.json";
const IN_DOT_FOLDER: &str = ".opencode/system-prompts.json";
pub const RULE_LIMIT: usize = 1000;
/// Of the config and its prompt files together.
const TEXT_LIMIT: usize = 16 << 20;

pub struct Config {
    pub path: FilePath,
    pub text: String,
    pub root: ConfigFile<Value>,
    /// The listed rules in order, then the default.
    pub rules: Vec<ValidRule>,
    pub failures: Vec<Failure>,
    /// For the config, its prompt files and its log.
    pub fs: ScopedFs,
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
            let path = workspace.path(workspace.start.join(named));
            // A broken link counts, so that it is reported and not passed over.
            if path.full().symlink_metadata().is_ok() {
                return Some(Self::read(path, workspace.user_fs(), diagnostics));
            }
            let message = "OPENCODE_SYSTEM_PROMPT_CONFIG names a file that does not exist";
            diagnostics.push(Diagnostic::new(Code::ConfigMissing, &path, message));
        }
        let mut places = Vec::new();
        for folder in [&workspace.start, &workspace.root] {
            if workspace.reads_project_files() && *folder != env.home {
                places.push((folder, IN_DOT_FOLDER, workspace.project_fs()));
            }
        }
        places.dedup_by_key(|(folder, ..)| *folder);
        if workspace.reads_user_files() {
            places.push((&env.opencode_config, FILE_NAME, workspace.user_fs()));
            places.push((&env.home, IN_DOT_FOLDER, workspace.user_fs()));
        }
        for (folder, relative, fs) in places {
            if let Some(path) = workspace.find_config(&fs, folder, relative, diagnostics) {
                return Some(Self::read(path, fs, diagnostics));
            }
        }
        None
    }

    /// Every listed rule that matches. When none does, the default, whatever its own `match` says.
    pub fn rules_for(&self, target: &Target) -> Vec<&ValidRule> {
        let mut chosen = Vec::new();
        for valid in &self.rules {
            let applies = match valid.slot {
                Slot::Listed(_) => valid.rule.matches(target),
                Slot::Default => chosen.is_empty(),
            };
            if applies {
                chosen.push(valid);
            }
        }
        chosen
    }

    /// As a report names it: `.opencode/system-prompts.json, rule 0`.
    pub fn name_of(&self, valid: &ValidRule) -> String {
        format!("{}, {}", self.path, valid.slot)
    }

    pub fn prompt_of(
        &self,
        workspace: &Workspace,
        valid: &ValidRule,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<String, Failure> {
        let Some(written) = &valid.rule.prompt_file else {
            return Ok(valid.rule.prompt.clone().unwrap_or_default());
        };
        let file = match written.strip_prefix("~/") {
            Some(rest) => workspace.env.home.join(rest),
            None => self.path.folder().join(written),
        };
        let code = match valid.slot {
            Slot::Listed(_) => Code::PromptfileError,
            Slot::Default => Code::DefaultPromptfileError,
        };
        self.read_text(&workspace.path(file), written, diagnostics)
            .map_err(|message| {
                Failure::new(code, message)
                    .in_rule(valid.slot)
                    .under(&["promptFile"])
            })
    }

    fn read(path: FilePath, fs: ScopedFs, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut config = Self {
            path,
            text: String::new(),
            root: ConfigFile::default(),
            rules: Vec::new(),
            failures: Vec::new(),
            fs,
            bytes_read: Cell::new(0),
        };
        match config.read_text(&config.path, FILE_NAME, diagnostics) {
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

    /// An error calls the file `name`.
    fn read_text(
        &self,
        path: &FilePath,
        name: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<String, String> {
        let bytes_read = self.bytes_read.get();
        if bytes_read > TEXT_LIMIT {
            return Err(format!(
                "{name}: earlier prompt files are already past the limit of 16 MiB"
            ));
        }
        let text = self
            .fs
            .read(path.full())
            .map_err(|error| in_nodes_words(&error, path, name))?;
        diagnostics.extend(text.encoding_diagnostic(path));
        let text = text.into_lf();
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

/// For log readers that were written for opencode-sysprompt-override.
fn in_nodes_words(error: &DiskError, path: &FilePath, name: &str) -> String {
    match error {
        _ if error.is_missing() => format!("ENOENT: {name}"),
        DiskError::Outside => {
            format!("EACCES: {name} is outside the project, which is not trusted")
        }
        DiskError::Io(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            format!("EACCES: {name}")
        }
        DiskError::NotRegular if path.full().is_dir() => format!("EISDIR: {name}"),
        _ => format!("{name}: {error}"),
    }
}
