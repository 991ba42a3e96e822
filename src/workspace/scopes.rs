//! The folders that hold Copilot's files, in order of precedence.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Workspace, normalize};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::json::{JsonFile, Locator, typed};
use crate::document::read;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Project,
    User,
    Vscode,
}

impl Scope {
    pub fn name(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::User => "user",
            Self::Vscode => "vscode",
        }
    }
}

impl Workspace {
    /// The folders of `scope` that are laid out like `.github`. They need not exist.
    pub fn scope_folders(&self, scope: Scope) -> Vec<PathBuf> {
        match scope {
            Scope::Project => self
                .project_folders()
                .map(|folder| folder.join(".github"))
                .collect(),
            _ if !self.reads_user_files() => Vec::new(),
            Scope::User => vec![self.env.copilot_home.clone()],
            Scope::Vscode => ["Code/User", "Code - Insiders/User"]
                .map(|name| self.env.editor_config.join(name))
                .into(),
        }
    }

    /// The folders that `key` of `.vscode/settings.json` adds to the project scope.
    pub fn configured_folders(&self, key: &str) -> Result<Vec<PathBuf>, Diagnostic> {
        const SHOWN: &str = ".vscode/settings.json";
        let file = self.root.join(SHOWN);
        // The editor's settings are not ours to judge, unless they concern this key.
        let text = read(&file)
            .ok()
            .filter(|text| text.content.contains(key) && self.may_follow(&file));
        let Some(text) = text else {
            return Ok(Vec::new());
        };
        let json = JsonFile::parse(text.content, SHOWN, Code::SettingsInvalid)?;
        let Some(value) = json.value.get(key) else {
            return Ok(Vec::new());
        };
        let locations: BTreeMap<String, bool> = typed(value).map_err(|_| {
            Diagnostic::new(
                Code::SettingsInvalid,
                SHOWN,
                format!("`{key}` must map folders to true or false"),
            )
            .at(Locator::new(&json.text).position(&[key]))
            .help(format!("write it as \"{key}\": {{\"docs/ai\": true}}"))
        })?;
        let enabled = locations.into_iter().filter(|(_, enabled)| *enabled);
        Ok(enabled
            .flat_map(|(location, _)| self.expand_location(&location))
            .collect())
    }

    fn expand_location(&self, location: &str) -> Vec<PathBuf> {
        let (base, location) = match location.strip_prefix("~/") {
            Some(_) if !self.reads_user_files() => return Vec::new(),
            Some(rest) => (self.env.home.clone(), rest),
            None if location.starts_with('/') => (PathBuf::from("/"), location),
            None => (
                self.root.clone(),
                location.trim_start_matches("${workspaceFolder}/"),
            ),
        };
        // Files are chosen by suffix, so a glob matters only as far as it names folders.
        let names = location
            .split('/')
            .take_while(|name| *name != "**" && !(name.contains('*') && name.ends_with(".md")));
        let folders = names.fold(vec![base], |folders, name| match name.contains('*') {
            true => folders
                .iter()
                .flat_map(|folder| subfolders(folder, name))
                .collect(),
            false => folders.iter().map(|folder| folder.join(name)).collect(),
        });
        folders.iter().map(|folder| normalize(folder)).collect()
    }
}

/// The subfolders whose names match a wildcard, in order.
pub fn subfolders(folder: &Path, wildcard: &str) -> Vec<PathBuf> {
    let wildcard = wildmatch::WildMatch::new(wildcard);
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named = entries.filter(|entry| wildcard.matches(&entry.file_name().to_string_lossy()));
    let mut found: Vec<PathBuf> = named
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        .map(|entry| entry.path())
        .collect();
    found.sort();
    found
}
