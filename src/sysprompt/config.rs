//! `system-prompts.json`: its types, and reading it so that one broken rule leaves the others working.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use wildmatch::WildMatch;

use super::Model;
use super::report::Failure;
use crate::diagnostic::{Code, Diagnostic, Position};
use crate::document::json::{Mismatch, typed, typed_by_key};
use crate::document::{ReadError, read};
use crate::text::typo_of;
use crate::workspace::Workspace;

pub const FILE_NAME: &str = "system-prompts.json";
const RULE_LIMIT: usize = 1000;
/// Of the config and its prompt files together.
const TEXT_LIMIT: usize = 16 << 20;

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
    default: Option<R>,
    /// Every rule that matches applies, in order.
    rules: Vec<R>,
    /// For `preserveDynamic` on OpenCode 1: the text at which the base prompt ends.
    pub dynamic_boundary_marker: String,
    /// Used when `dynamicBoundaryMarker` is not found.
    pub dynamic_fallback_marker: String,
}

impl<R> Default for ConfigFile<R> {
    fn default() -> Self {
        let [dynamic_boundary_marker, dynamic_fallback_marker] =
            super::DYNAMIC_MARKERS.map(str::to_owned);
        Self {
            _schema: None,
            lenient: false,
            default: None,
            rules: Vec::new(),
            dynamic_boundary_marker,
            dynamic_fallback_marker,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("oneOf" = [{"required": ["prompt"]}, {"required": ["promptFile"]}]))]
pub struct Rule {
    /// All its fields must hold. Without it the rule matches every model.
    r#match: Option<ModelMatch>,
    pub mode: Mode,
    /// Where `append` puts the prompt. Default: end.
    pub position: Option<Side>,
    pub prompt: Option<String>,
    /// Absolute, or relative to this file's folder.
    pub prompt_file: Option<String>,
    /// With `replace`: swaps only the base prompt, and keeps the environment, AGENTS.md and skills.
    #[serde(default)]
    pub preserve_dynamic: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ModelMatch {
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
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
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

impl Rule {
    pub fn matches(&self, model: &Model) -> bool {
        let holds = |exact: &Option<String>, glob: &Option<String>, id: &str| {
            exact.as_ref().is_none_or(|exact| exact == id)
                && glob
                    .as_ref()
                    .is_none_or(|glob| WildMatch::new(glob).matches(id))
        };
        self.r#match.as_ref().is_none_or(|m| {
            holds(&m.provider, &m.provider_glob, &model.provider_id)
                && holds(&m.model, &m.model_glob, &model.id)
        })
    }

    fn parse(value: &Value) -> Result<Self, Mismatch> {
        // A struct would also be read from a list, field by field.
        typed::<Map<String, Value>>(value)?;
        if !value["match"].is_object() && !value["match"].is_null() {
            return Err(Mismatch {
                path: vec!["match".to_owned()],
                message: "`match` must be an object".to_owned(),
            });
        }
        let rule: Self = typed(value)?;
        match rule.prompt.is_some() == rule.prompt_file.is_some() {
            true => Err(Mismatch {
                path: Vec::new(),
                message: "it needs exactly one of `prompt` and `promptFile`".to_owned(),
            }),
            false => Ok(rule),
        }
    }
}

pub struct Config {
    pub file: PathBuf,
    pub text: String,
    pub root: ConfigFile<Value>,
    /// The valid ones, each with its index. `None` is `default`.
    pub rules: Vec<(Option<usize>, Rule)>,
    pub failures: Vec<Failure>,
    /// Whether its paths must stay in the project.
    is_confined: bool,
    bytes_read: Cell<usize>,
}

impl Config {
    /// The first config that exists.
    pub fn find(workspace: &Workspace, found: &mut Vec<Diagnostic>) -> Option<Self> {
        let env = &workspace.env;
        let exists = |file: &PathBuf| file.symlink_metadata().is_ok();
        let named = env
            .system_prompt_config
            .as_ref()
            .filter(|_| workspace.reads_user_files())
            .map(|file| workspace.start.join(file));
        match named {
            Some(file) if exists(&file) => return Some(Self::read(workspace, file, false)),
            Some(file) => found.push(Diagnostic::new(
                Code::ConfigMissing,
                &workspace.show(&file),
                "OPENCODE_SYSTEM_PROMPT_CONFIG names a file that does not exist",
            )),
            None => {}
        }
        let in_project = [&workspace.start, &workspace.root]
            .into_iter()
            .filter(|folder| **folder != env.home);
        let of_user = [
            env.opencode_config.join(FILE_NAME),
            env.home.join(".opencode").join(FILE_NAME),
        ];
        match in_project
            .map(|folder| folder.join(".opencode").join(FILE_NAME))
            .find(exists)
        {
            Some(file) => Some(Self::read(workspace, file, true)),
            None => of_user
                .into_iter()
                .filter(|_| workspace.reads_user_files())
                .find(exists)
                .map(|file| Self::read(workspace, file, false)),
        }
    }

    fn read(workspace: &Workspace, file: PathBuf, is_confined: bool) -> Self {
        let mut config = Self {
            file,
            text: String::new(),
            root: ConfigFile::default(),
            rules: Vec::new(),
            failures: Vec::new(),
            is_confined,
            bytes_read: Cell::new(0),
        };
        match config.read_text(workspace, &config.file, FILE_NAME) {
            Ok(text) => config.parse(text),
            Err(message) => {
                config
                    .failures
                    .push(Failure::new(Code::ConfigUnreadable, None, message, &[]))
            }
        }
        config
    }

    fn parse(&mut self, text: String) {
        self.text = text;
        let keys: Map<String, Value> = match serde_json::from_str::<Value>(&self.text) {
            Ok(Value::Object(keys)) => keys,
            Ok(_) => {
                return self.failures.push(Failure::new(
                    Code::ConfigMalformed,
                    None,
                    "the config must be a JSON object".to_owned(),
                    &[],
                ));
            }
            Err(error) => {
                let position = Some(Position {
                    line: error.line().max(1),
                    column: error.column().max(1),
                });
                return self.failures.push(Failure {
                    position,
                    ..Failure::new(Code::ConfigMalformed, None, error.to_string(), &[])
                });
            }
        };
        let (root, mismatches) = typed_by_key(keys);
        self.root = root;
        self.failures
            .extend(mismatches.into_iter().map(|Mismatch { path, message }| {
                Failure::new(Code::ConfigMalformed, None, message, &path)
            }));
        if self.root.rules.len() > RULE_LIMIT {
            self.root.rules.truncate(RULE_LIMIT);
            let message =
                format!("rule {RULE_LIMIT} and those after it are past the limit of 1,000 rules");
            let index = Some(RULE_LIMIT);
            self.failures.push(Failure::new(
                Code::RuleInvalid,
                index,
                message,
                &rule_path(index),
            ));
        }
        let parsed: Vec<_> = self
            .written_rules()
            .map(|(index, value)| (index, Rule::parse(value)))
            .collect();
        for (index, rule) in parsed {
            match rule {
                Ok(rule) => self.rules.push((index, rule)),
                Err(Mismatch { path, message }) => {
                    let (code, name) = index
                        .map_or((Code::DefaultInvalid, "default".to_owned()), |index| {
                            (Code::RuleInvalid, format!("rule {index}"))
                        });
                    self.failures.push(Failure::new(
                        code,
                        index,
                        format!("{name}: {message}"),
                        &[rule_path(index), path].concat(),
                    ));
                }
            }
        }
    }

    pub fn prompt_of(
        &self,
        workspace: &Workspace,
        index: Option<usize>,
        rule: &Rule,
    ) -> Result<String, Failure> {
        let Some(written) = &rule.prompt_file else {
            return Ok(rule.prompt.clone().unwrap_or_default());
        };
        let file = written.strip_prefix("~/").map_or_else(
            || self.folder().join(written),
            |rest| workspace.env.home.join(rest),
        );
        self.read_text(workspace, &file, written)
            .map_err(|message| {
                let code = if index.is_some() {
                    Code::PromptfileError
                } else {
                    Code::DefaultPromptfileError
                };
                Failure::new(
                    code,
                    index,
                    message,
                    &[rule_path(index), vec!["promptFile".to_owned()]].concat(),
                )
            })
    }

    /// Unknown keys are allowed, so a slip in a known one goes unnoticed. Gives the path of each, and the key meant.
    pub fn misspelt_keys(&self) -> Vec<(Vec<String>, &'static str)> {
        const ROOT: [&str; 5] = [
            "lenient",
            "default",
            "rules",
            "dynamicBoundaryMarker",
            "dynamicFallbackMarker",
        ];
        const RULE: [&str; 6] = [
            "match",
            "mode",
            "position",
            "prompt",
            "promptFile",
            "preserveDynamic",
        ];
        let whole: Value = serde_json::from_str(&self.text).unwrap_or_default();
        let rules = self
            .written_rules()
            .map(|(index, rule)| (rule_path(index), rule, &RULE[..]));
        let slips = |(at, object, known): (Vec<String>, &Value, &[&'static str])| {
            let unknown = object
                .as_object()
                .into_iter()
                .flat_map(Map::keys)
                .filter(|key| !known.contains(&key.as_str()));
            unknown
                .filter_map(|key| {
                    Some((
                        [&at[..], std::slice::from_ref(key)].concat(),
                        typo_of(key, known.iter().copied())?,
                    ))
                })
                .collect::<Vec<_>>()
        };
        [(Vec::new(), &whole, &ROOT[..])]
            .into_iter()
            .chain(rules)
            .flat_map(slips)
            .collect()
    }

    fn written_rules(&self) -> impl Iterator<Item = (Option<usize>, &Value)> {
        self.root
            .rules
            .iter()
            .enumerate()
            .map(|(index, rule)| (Some(index), rule))
            .chain(self.root.default.iter().map(|rule| (None, rule)))
    }

    pub fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(Path::new("/"))
    }

    pub fn may_follow(&self, workspace: &Workspace, path: &Path) -> bool {
        !self.is_confined || workspace.may_follow(path)
    }

    /// An error is worded as Node words it, for log readers written for opencode-sysprompt-override.
    fn read_text(
        &self,
        workspace: &Workspace,
        file: &Path,
        written: &str,
    ) -> Result<String, String> {
        if !self.may_follow(workspace, file) {
            return Err(format!(
                "EACCES: {written} is outside the project, which is not trusted"
            ));
        }
        if self.bytes_read.get() > TEXT_LIMIT {
            return Err(format!(
                "{written}: earlier prompt files are already past the limit of 16 MiB"
            ));
        }
        let count = |text: &String| self.bytes_read.update(|bytes| bytes + text.len());
        read(file)
            .map(|text| text.content)
            .inspect(count)
            .map_err(|error| match error {
                _ if error.is_missing() => format!("ENOENT: {written}"),
                ReadError::Io(error) if error.kind() == std::io::ErrorKind::PermissionDenied => {
                    format!("EACCES: {written}")
                }
                ReadError::NotRegular if file.is_dir() => format!("EISDIR: {written}"),
                error => format!("{written}: {error}"),
            })
    }
}

/// The keys that lead to a rule.
fn rule_path(index: Option<usize>) -> Vec<String> {
    index.map_or_else(
        || vec!["default".to_owned()],
        |index| vec!["rules".to_owned(), index.to_string()],
    )
}
