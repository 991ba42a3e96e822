//! The active settings: the user's, overridden by the project's where that is trusted.

use std::collections::BTreeMap;
use std::ops::Not;
use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ignore_list::IgnoreList;
pub use super::settings_file::{ArgsForm, GuardSettings, HookSettings, SettingsFile, ToolNames};
use super::{Budgets, Scope};
use crate::diagnostic::{Client, Diagnostic};
use crate::path::FilePath;

pub const USER_FILE: &str = "jumpseat.json";
pub const PROJECT_FILE: &str = ".opencode/jumpseat.json";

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
    #[serde(default, skip_serializing_if = "Not::not")]
    pub enforce_prompt_tools: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub rules_before_write: bool,
}

/// The approved settings of the user's file, and of the project's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GuardFiles {
    pub user: GuardSettings,
    pub project: GuardSettings,
}

/// One `jumpseat.json` as it is on disk, whatever is approved.
pub struct OnDisk {
    pub path: FilePath,
    pub scope: Scope,
    /// `None` if it does not parse.
    pub settings: Option<GuardSettings>,
}

impl OnDisk {
    pub(super) fn of(path: FilePath, scope: Scope, file: &SettingsFile) -> Self {
        let settings = (!file.is_broken).then(|| file.guard_settings());
        Self {
            path,
            scope,
            settings,
        }
    }
}

pub struct Settings {
    user: SettingsFile,
    project: SettingsFile,
    /// The user's and the project's.
    ignore_lists: OnceLock<[IgnoreList; 2]>,
    /// The same for Markdown files alone.
    markdown_lists: OnceLock<[IgnoreList; 2]>,
    /// The user's file, and then the project's from the start folder up.
    pub on_disk: Vec<OnDisk>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Settings {
    pub(super) fn new(
        user: SettingsFile,
        project: SettingsFile,
        on_disk: Vec<OnDisk>,
        diagnostics: Vec<Diagnostic>,
    ) -> Self {
        Self {
            user,
            project,
            ignore_lists: OnceLock::new(),
            markdown_lists: OnceLock::new(),
            on_disk,
            diagnostics,
        }
    }

    pub fn budgets(&self) -> Budgets {
        Budgets::DEFAULT
            .with(self.user.budgets)
            .with(self.project.budgets)
    }

    /// `None` unless a file sets it.
    pub fn reference_depth(&self) -> Option<usize> {
        self.project.reference_depth.or(self.user.reference_depth)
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
        // These cover the user's own files as well, so the user has the last word.
        let (project, user) = (&self.project, &self.user);
        SessionSettings {
            agents: self.agents(),
            protect_hooks: user.protect_hooks.or(project.protect_hooks).unwrap_or(true),
            log: user.log.or(project.log).unwrap_or(true),
            enforce_prompt_tools: user
                .enforce_prompt_tools
                .or(project.enforce_prompt_tools)
                .unwrap_or(false),
            rules_before_write: user
                .rules_before_write
                .or(project.rules_before_write)
                .unwrap_or(false),
        }
    }

    pub(super) fn guard_settings(&self) -> GuardFiles {
        GuardFiles {
            user: self.user.guard_settings(),
            project: self.project.guard_settings(),
        }
    }

    /// Whether `ignore` leaves the file out. The project's list never touches another scope.
    pub fn leaves_out(&self, path: &FilePath, scope: Scope) -> bool {
        let files = [&self.user, &self.project];
        let is_empty =
            |file: &&SettingsFile| file.ignore.is_empty() && file.markdown_ignore.is_empty();
        if scope == Scope::Policy || files.iter().all(is_empty) {
            return false;
        }
        let holds = |[users, projects]: &[IgnoreList; 2]| {
            users.holds(path) || (scope == Scope::Project && projects.holds(path))
        };
        let written = || files.map(|file| IgnoreList::of(&file.ignore));
        let for_markdown = || files.map(|file| IgnoreList::of(&file.markdown_ignore));
        let is_markdown = path.file_name().to_lowercase().ends_with(".md");
        holds(self.ignore_lists.get_or_init(written))
            || (is_markdown && holds(self.markdown_lists.get_or_init(for_markdown)))
    }

    pub fn reads_claude_home(&self) -> bool {
        self.user.claude_home
    }

    pub fn mcp_input(&self, id: &str) -> Option<&String> {
        self.user.mcp_inputs.get(id)
    }

    /// The project's settings never touch a hook from another scope.
    pub fn for_hooks(&self, path: &FilePath, scope: Scope) -> HookSettings {
        if scope == Scope::Policy {
            return HookSettings::default();
        }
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

    /// Empty unless a file names them.
    pub fn checked_clients(&self) -> &[Client] {
        let lists = [&self.user.check.clients, &self.project.check.clients];
        let first = lists.into_iter().find(|clients| !clients.is_empty());
        first.map_or(&[], Vec::as_slice)
    }

    /// Applies `check.ignore`, `check.ignorePaths` and `check.severity`. A shared policy stands in
    /// for the user's file, so its severities come last, and a project cannot ignore a code
    /// that the policy gives a severity.
    pub fn apply_to_findings(&self, diagnostics: &mut Vec<Diagnostic>) {
        for (file, is_projects) in [(&self.project, true), (&self.user, false)] {
            let lists = |codes: &[String], found: &Diagnostic| {
                let is_rated = self.user.check.severity.contains_key(found.code.name());
                codes.iter().any(|name| name == found.code.name()) && !(is_projects && is_rated)
            };
            diagnostics.retain(|found| !lists(&file.check.ignore, found));
            for (pattern, codes) in &file.check.ignore_paths {
                let paths = IgnoreList::of(std::slice::from_ref(pattern));
                diagnostics.retain(|found| !(lists(codes, found) && paths.holds(&found.path)));
            }
            for found in diagnostics.iter_mut() {
                if let Some(&severity) = file.check.severity.get(found.code.name()) {
                    found.severity = severity;
                }
            }
        }
    }
}
