//! Which settings files a workspace has: ours, Copilot's and the editor's, each loaded on first use.

use std::path::Path;

use super::copilot_settings::{CopilotSettings, PROJECT_FILES, SettingsOfFile};
use super::settings::{GuardFiles, OnDisk, PROJECT_FILE, Settings, SettingsFile, USER_FILE};
use super::{EditorSettings, Scope, Workspace};
use crate::diagnostic::{Code, Diagnostic};
use crate::disk::ScopedFs;

impl Workspace {
    pub fn settings(&self) -> &Settings {
        self.settings.get_or_init(|| self.load_settings())
    }

    pub fn copilot_settings(&self) -> &CopilotSettings {
        self.copilot_settings
            .get_or_init(|| self.load_copilot_settings())
    }

    /// The user's, and a trusted project's. Trust is looked up only if a project has such a file.
    pub fn heeded_copilot_settings(&self) -> impl Iterator<Item = &SettingsOfFile> {
        let files = self.copilot_settings().files.iter();
        files.filter(|file| file.scope != Scope::Project || self.consent().is_given())
    }

    /// The file is read once.
    pub fn editor_settings(&self) -> Option<&EditorSettings> {
        let read = || {
            let (fs, mut about_name) = (self.project_fs(), Vec::new());
            let path =
                self.find_config(&fs, &self.root, ".vscode/settings.json", &mut about_name)?;
            let text = fs.read(path.full());
            Some(EditorSettings {
                path,
                text,
                about_name,
            })
        };
        self.editor_settings.get_or_init(read).as_ref()
    }

    /// The same place, with approved settings that need not be those on disk. `None` if it has those.
    pub fn with_guard_settings(&self, approved: GuardFiles) -> Option<Self> {
        let loaded = self.settings.get();
        if loaded.is_some_and(|settings| settings.guard_settings() == approved) {
            return None;
        }
        Some(Self {
            guard_settings: Some(approved),
            ..self.afresh()
        })
    }

    fn load_settings(&self) -> Settings {
        let mut user = SettingsFile::default();
        let mut project = None;
        let (mut on_disk, mut diagnostics) = (Vec::new(), Vec::new());
        if let Some(policy) = &self.policy {
            user = SettingsFile::read(&self.open_fs, policy, &mut diagnostics);
        } else if self.reads_user_files() {
            let (fs, folder) = (self.user_fs(), &self.env.opencode_config);
            if let Some(path) = self.find_config(&fs, folder, USER_FILE, &mut diagnostics) {
                user = SettingsFile::read(&fs, &path, &mut diagnostics);
                on_disk.push(OnDisk::of(path, Scope::User, &user));
            }
        }
        // `check` runs nothing, so it can heed a project that is not trusted.
        if self.is_checked() || self.consent().is_given() {
            let fs = self.project_fs();
            for folder in self.project_folders() {
                let mut about_it = Vec::new();
                let Some(path) = self.find_config(&fs, folder, PROJECT_FILE, &mut about_it) else {
                    continue;
                };
                let file = SettingsFile::read(&fs, &path, &mut about_it);
                if file.claude_home || !file.mcp_inputs.is_empty() {
                    let message = "`claudeHome` and `mcpInputs` work only in your own settings";
                    let misplaced = Diagnostic::new(Code::SettingsInvalid, &path, message);
                    about_it.push(misplaced.help("move them to ~/.config/opencode/jumpseat.json"));
                }
                on_disk.push(OnDisk::of(path, Scope::Project, &file));
                // Only the nearest file applies.
                if project.is_none() {
                    project = Some(file);
                    diagnostics.append(&mut about_it);
                }
            }
        }
        let mut project = project.unwrap_or_default();
        if let Some(approved) = self.guard_settings.clone() {
            user.replace_guard_settings(approved.user);
            project.replace_guard_settings(approved.project);
        }
        Settings::new(user, project, on_disk, diagnostics)
    }

    fn load_copilot_settings(&self) -> CopilotSettings {
        let mut settings = CopilotSettings::default();
        let mut add = |fs: &ScopedFs, folder: &Path, name: &str, scope: Scope| {
            if let Some(path) = self.find_config(fs, folder, name, &mut Vec::new())
                && !self.settings().leaves_out(&path, scope)
            {
                settings.add(fs, path, scope);
            }
        };
        if self.reads_project_files() {
            let fs = self.project_fs();
            for name in PROJECT_FILES {
                add(&fs, &self.root, name, Scope::Project);
            }
        }
        if self.reads_user_files() {
            let (fs, home) = (self.user_fs(), &self.env.copilot_home);
            add(&fs, home, "settings.json", Scope::User);
        }
        settings
    }
}
