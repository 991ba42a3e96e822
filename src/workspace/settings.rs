//! The settings in force: the user's, overridden by the project's where that is trusted.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use super::settings_file::{ArgsForm, HookSettings, SettingsFile, ToolNames};
use super::{Purpose, Scope, Workspace};
use crate::diagnostic::{Code, Diagnostic};
use crate::path::FilePath;

pub const USER_FILE: &str = "jumpseat.json";
pub const PROJECT_FILE: &str = ".opencode/jumpseat.json";

#[derive(Clone, Copy, Debug)]
pub struct Budgets {
    pub always: usize,
    pub delivery: usize,
    pub index: usize,
}

/// The settings about agents and their models.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AgentSettings {
    pub native_agents: bool,
    pub use_models: bool,
    pub model_aliases: BTreeMap<String, String>,
}

/// The settings that a session holds, with its hooks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SessionSettings {
    #[serde(flatten)]
    pub agents: AgentSettings,
    pub protect_hooks: bool,
    pub log: bool,
    pub hooks: HookOverrides,
}

/// The `hooks` of each `jumpseat.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HookOverrides {
    user: BTreeMap<String, HookSettings>,
    project: BTreeMap<String, HookSettings>,
}

#[derive(Default)]
pub struct Settings {
    user: SettingsFile,
    project: SettingsFile,
    pub diagnostics: Vec<Diagnostic>,
}

impl Settings {
    pub(super) fn load(workspace: &Workspace) -> Self {
        let mut settings = Self::default();
        let diagnostics = &mut settings.diagnostics;
        if workspace.reads_user_files() {
            let (door, folder) = (workspace.user_door(), &workspace.env.opencode_config);
            if let Some(path) = workspace.find_config(&door, folder, USER_FILE, diagnostics) {
                settings.user = SettingsFile::read(&door, &path, diagnostics);
            }
        }
        // `check` runs nothing, so it can heed a project that is not trusted.
        let is_check = matches!(
            workspace.purpose,
            Purpose::CheckProject | Purpose::CheckWithUser
        );
        if is_check || workspace.consent().is_given() {
            let door = workspace.project_door();
            for folder in workspace.project_folders() {
                if let Some(path) = workspace.find_config(&door, folder, PROJECT_FILE, diagnostics)
                {
                    settings.project = SettingsFile::read(&door, &path, diagnostics);
                    break;
                }
            }
        }
        settings
    }

    pub fn budgets(&self) -> Budgets {
        let (project, user) = (&self.project.budgets, &self.user.budgets);
        Budgets {
            always: project.always.or(user.always).unwrap_or(64 << 10),
            delivery: project.delivery.or(user.delivery).unwrap_or(64 << 10),
            index: project.index.or(user.index).unwrap_or(16 << 10),
        }
    }

    pub fn agents(&self) -> AgentSettings {
        let (project, user) = (&self.project, &self.user);
        let mut model_aliases = user.model_aliases.clone();
        model_aliases.extend(project.model_aliases.clone());
        AgentSettings {
            native_agents: project.native_agents.or(user.native_agents).unwrap_or(true),
            use_models: project.use_models.or(user.use_models).unwrap_or(false),
            model_aliases,
        }
    }

    pub fn for_session(&self) -> SessionSettings {
        // These two cover the user's own hooks as well, so the user has the last word.
        let (project, user) = (&self.project, &self.user);
        SessionSettings {
            agents: self.agents(),
            protect_hooks: user.protect_hooks.or(project.protect_hooks).unwrap_or(true),
            log: user.log.or(project.log).unwrap_or(true),
            hooks: HookOverrides {
                user: user.hooks.clone(),
                project: project.hooks.clone(),
            },
        }
    }

    pub(super) fn replace_hooks(&mut self, overrides: HookOverrides) {
        self.user.hooks = overrides.user;
        self.project.hooks = overrides.project;
    }

    /// The project's settings never touch a hook from another scope.
    pub fn for_hooks(&self, path: &FilePath, scope: Scope) -> HookSettings {
        let user = self.user.for_hooks(path);
        if scope != Scope::Project {
            return user;
        }
        let project = self.project.for_hooks(path);
        HookSettings {
            enabled: project.enabled.or(user.enabled),
            tool_args: project.tool_args.or(user.tool_args),
            tool_names: project.tool_names.or(user.tool_names),
        }
    }

    pub fn ignores(&self, code: Code) -> bool {
        let lists_it =
            |file: &SettingsFile| file.check.ignore.iter().any(|name| name == code.name());
        lists_it(&self.project) || lists_it(&self.user)
    }
}
