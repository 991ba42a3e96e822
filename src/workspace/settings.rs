//! `jumpseat.json`: the user's, overridden by the project's where that is trusted.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Scope, Workspace};
use crate::diagnostic::{Code, Diagnostic, capped};
use crate::document::json::{JsonFile, Locator, typed_by_key};

/// jumpseat's settings. Every key is optional.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct SettingsFile {
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// Limits on the instruction text that is sent, in bytes.
    budgets: BudgetOverrides,
    /// Whether Copilot agents become OpenCode agents. Default: true.
    native_agents: Option<bool>,
    /// Whether an agent's or prompt's `model` picks the model. Default: false.
    use_models: Option<bool>,
    /// Copilot model names, each with the `provider/id` to use for it.
    model_aliases: BTreeMap<String, String>,
    /// By the path of the file that holds the hooks, as `jumpseat hook list` shows it.
    hooks: BTreeMap<String, HookSettings>,
    check: CheckSettings,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BudgetOverrides {
    /// Always-on instructions beside copilot-instructions.md. Default: 65536.
    always: Option<usize>,
    /// Path-specific instructions appended to one tool result or message. Default: 65536.
    delivery: Option<usize>,
    /// The index of the other instruction files. Default: 16384.
    index: Option<usize>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct CheckSettings {
    /// Codes that `jumpseat check` leaves out.
    ignore: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct HookSettings {
    pub enabled: Option<bool>,
    pub tool_args: Option<ArgsForm>,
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

#[derive(Clone, Copy, Debug)]
pub struct Budgets {
    pub always: usize,
    pub delivery: usize,
    pub index: usize,
}

/// The settings that the plugin pins at start, with the hooks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AgentSettings {
    pub native_agents: bool,
    pub use_models: bool,
    pub model_aliases: BTreeMap<String, String>,
}

pub struct Settings {
    user: SettingsFile,
    project: SettingsFile,
    pub diagnostics: Vec<Diagnostic>,
}

pub const PROJECT_FILE: &str = ".opencode/jumpseat.json";
pub const FILE_NAME: &str = "jumpseat.json";

impl Settings {
    pub(super) fn load(workspace: &Workspace) -> Self {
        let mut diagnostics = Vec::new();
        let user = workspace
            .reads_user_files()
            .then(|| workspace.env.opencode_config.join(FILE_NAME));
        let project = workspace
            .project_folders()
            .map(|folder| folder.join(PROJECT_FILE))
            .find(|file| file.exists());
        let counts = |file: &Path| {
            workspace.is_trusted() || (workspace.is_checking && workspace.may_follow(file))
        };
        let [user, project] = [user, project.filter(|file| counts(file))].map(|file| {
            file.map(|file| read(&file, &workspace.show(&file), &mut diagnostics))
                .unwrap_or_default()
        });
        Self {
            user,
            project,
            diagnostics,
        }
    }

    fn pick<T>(&self, field: impl Fn(&SettingsFile) -> Option<T>) -> Option<T> {
        field(&self.project).or_else(|| field(&self.user))
    }

    pub fn budgets(&self) -> Budgets {
        Budgets {
            always: self.pick(|file| file.budgets.always).unwrap_or(64 << 10),
            delivery: self.pick(|file| file.budgets.delivery).unwrap_or(64 << 10),
            index: self.pick(|file| file.budgets.index).unwrap_or(16 << 10),
        }
    }

    pub fn agents(&self) -> AgentSettings {
        AgentSettings {
            native_agents: self.pick(|file| file.native_agents).unwrap_or(true),
            use_models: self.pick(|file| file.use_models).unwrap_or(false),
            model_aliases: self
                .user
                .model_aliases
                .clone()
                .into_iter()
                .chain(self.project.model_aliases.clone())
                .collect(),
        }
    }

    /// The project's settings never touch a hook from another scope.
    pub fn for_hooks(&self, path: &str, scope: Scope) -> HookSettings {
        let lookup = |file: &SettingsFile| {
            let entry = file
                .hooks
                .iter()
                .find(|(key, _)| key.trim_start_matches("./") == path);
            entry.map(|(_, settings)| *settings).unwrap_or_default()
        };
        let user = lookup(&self.user);
        let project = if scope == Scope::Project {
            lookup(&self.project)
        } else {
            HookSettings::default()
        };
        HookSettings {
            enabled: project.enabled.or(user.enabled),
            tool_args: project.tool_args.or(user.tool_args),
            tool_names: project.tool_names.or(user.tool_names),
        }
    }

    pub fn ignores(&self, code: Code) -> bool {
        self.project
            .check
            .ignore
            .iter()
            .chain(&self.user.check.ignore)
            .any(|name| name == code.name())
    }
}

fn read(file: &Path, shown: &str, found: &mut Vec<Diagnostic>) -> SettingsFile {
    let json = JsonFile::read(file, shown, Code::SettingsInvalid).unwrap_or_else(|problem| {
        found.push(problem);
        None
    });
    let Some(JsonFile { value, text }) = json.filter(|json| !json.value.is_null()) else {
        return SettingsFile::default();
    };
    let locator = Locator::new(&text);
    let Value::Object(keys) = value else {
        found.push(Diagnostic::new(
            Code::SettingsInvalid,
            shown,
            "the settings must be a JSON object",
        ));
        return SettingsFile::default();
    };
    let (settings, mismatches) = typed_by_key::<SettingsFile>(keys);
    found.extend(capped(mismatches.into_iter().map(|mismatch| {
        Diagnostic::new(Code::SettingsInvalid, shown, mismatch.message)
            .at(locator.position(&mismatch.path))
    })));
    let unknown_codes = settings
        .check
        .ignore
        .iter()
        .enumerate()
        .filter(|(_, name)| Code::named(name).is_none());
    found.extend(capped(unknown_codes.map(|(index, name)| {
        let unknown = Diagnostic::new(
            Code::SettingsInvalid,
            shown,
            format!("`{name}` is not a code of `jumpseat check`"),
        );
        let position = locator.position(&["check", "ignore", &index.to_string()]);
        unknown
            .at(position)
            .suggest(crate::text::nearest(name, Code::names()))
    })));
    settings
}
