//! What Copilot CLI's own settings say about plugins, MCP servers and skills.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::{Scope, Workspace, read_json};
use crate::diagnostic::{Code, Diagnostic};
use crate::disk::Door;
use crate::document::json::Locator;
use crate::document::typed::typed_by_key;
use crate::path::FilePath;

/// The strongest first.
const PROJECT_FILES: [&str; 4] = [
    ".github/copilot/settings.local.json",
    ".github/copilot/settings.json",
    ".claude/settings.local.json",
    ".claude/settings.json",
];

#[derive(Default)]
pub struct CopilotSettings {
    /// The project's and then the user's, the strongest first. An untrusted project's are among them.
    pub files: Vec<SettingsOfFile>,
    pub diagnostics: Vec<Diagnostic>,
}

pub struct SettingsOfFile {
    pub path: FilePath,
    pub scope: Scope,
    pub keys: Keys,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Keys {
    /// By `NAME@MARKETPLACE`.
    pub enabled_plugins: BTreeMap<String, bool>,
    pub extra_known_marketplaces: BTreeMap<String, Marketplace>,
    pub disabled_mcp_servers: Vec<String>,
    pub disabled_skills: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Marketplace {
    pub source: MarketplaceSource,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MarketplaceSource {
    /// `directory`, `git` or `github`.
    pub source: String,
    pub path: String,
}

impl CopilotSettings {
    pub(super) fn load(workspace: &Workspace) -> Self {
        let mut settings = Self::default();
        if workspace.reads_project_files() {
            let door = workspace.project_door();
            for name in PROJECT_FILES {
                settings.add(workspace, &door, &workspace.root, name, Scope::Project);
            }
        }
        if workspace.reads_user_files() {
            let (door, home) = (workspace.user_door(), &workspace.env.copilot_home);
            settings.add(workspace, &door, home, "settings.json", Scope::User);
        }
        settings
    }

    /// A file that cannot be read is reported by the loader of its hooks.
    fn add(&mut self, workspace: &Workspace, door: &Door, folder: &Path, name: &str, scope: Scope) {
        let Some(path) = workspace.find_config(door, folder, name, &mut Vec::new()) else {
            return;
        };
        let Ok(Some(json)) = read_json(door, &path, &mut Vec::new()) else {
            return;
        };
        let Value::Object(written) = json.value else {
            return;
        };
        let (keys, mismatches) = typed_by_key(written);
        for mismatch in mismatches {
            let span = Locator::new(&json.text).span(&mismatch.path);
            let invalid = Diagnostic::new(Code::SettingsInvalid, &path, mismatch.message);
            self.diagnostics.push(
                invalid
                    .at(span)
                    .help("correct it; until then the key is ignored"),
            );
        }
        self.files.push(SettingsOfFile { path, scope, keys });
    }

    /// The files that count.
    pub fn heeded<'a>(
        &'a self,
        workspace: &Workspace,
    ) -> impl Iterator<Item = &'a SettingsOfFile> + use<'a> {
        let is_trusted = workspace.consent().is_given();
        let files = self.files.iter();
        files.filter(move |file| is_trusted || file.scope != Scope::Project)
    }
}
