//! Which plugins are on. The folder `installed-plugins` does not tell: it holds those that are off,
//! and lacks those that are read from a marketplace on disk.

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::marketplace::{MARKETPLACE_FILES, MarketplaceFile};
use super::{Off, Plugin, Plugins};
use crate::diagnostic::{Code, Diagnostic};
use crate::disk::folder_name;
use crate::document::typed::typed;
use crate::path::{FilePath, normalize};
use crate::workspace::copilot_settings::SettingsOfFile;
use crate::workspace::{Scope, Workspace, read_json, trust};

/// Copilot CLI's `config.json`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Config {
    installed_plugins: Vec<Value>,
}

#[derive(Deserialize)]
struct Installed {
    name: String,
    /// Empty for one that was installed from its own folder.
    #[serde(default)]
    marketplace: String,
    #[serde(default)]
    enabled: bool,
    cache_path: PathBuf,
}

struct Search<'a> {
    workspace: &'a Workspace,
    heeded: Vec<&'a SettingsOfFile>,
    /// The ids that have been dealt with.
    seen: Vec<String>,
    plugins: Plugins,
    diagnostics: &'a mut Vec<Diagnostic>,
}

pub fn find(workspace: &Workspace, diagnostics: &mut Vec<Diagnostic>) -> Plugins {
    let settings = workspace.copilot_settings();
    diagnostics.extend_from_slice(&settings.diagnostics);
    let mut search = Search {
        workspace,
        heeded: workspace.heeded_copilot_settings().collect(),
        seen: Vec::new(),
        plugins: Plugins::default(),
        diagnostics,
    };
    if workspace.reads_user_files() {
        search.add_installed();
    }
    for file in search.heeded.clone() {
        for id in file.keys.enabled_plugins.keys() {
            search.add_asked_for(id, file);
        }
    }
    if !workspace.consent().is_given() {
        for file in settings
            .files
            .iter()
            .filter(|file| file.scope == Scope::Project)
        {
            for id in file.keys.enabled_plugins.keys() {
                search.leave_off(
                    id,
                    &file.path,
                    "`enabledPlugins` applies once the project is trusted",
                );
            }
        }
    }
    search.plugins
}

impl Search<'_> {
    fn add_installed(&mut self) {
        let path = self
            .workspace
            .path(trust::copilots_file(&self.workspace.env));
        let config: Config = self.read(&path).unwrap_or_default();
        for entry in &config.installed_plugins {
            let installed: Installed = match typed(entry) {
                Ok(installed) => installed,
                Err(mismatch) => {
                    self.report_missing(
                        &path,
                        &format!("a plugin does not load: {}", mismatch.message),
                        "NAME",
                    );
                    continue;
                }
            };
            let Installed {
                name, marketplace, ..
            } = &installed;
            let id = match marketplace.as_str() {
                "" => name.clone(),
                _ => format!("{name}@{marketplace}"),
            };
            self.seen.push(id.clone());
            let (is_on, decider) = self
                .switch(&id)
                .unwrap_or((installed.enabled, path.clone()));
            if !is_on {
                self.leave_off(&id, &decider, "it is turned off");
            } else if installed.cache_path.is_dir() {
                self.turn_on(name, marketplace, installed.cache_path.clone(), false);
            } else {
                self.report_missing(
                    &path,
                    &format!("the files of the plugin `{id}` are gone"),
                    &id,
                );
            }
        }
    }

    fn add_asked_for(&mut self, id: &String, file: &SettingsOfFile) {
        if self.seen.contains(id) {
            return;
        }
        self.seen.push(id.clone());
        if !file.keys.enabled_plugins[id] {
            return self.leave_off(id, &file.path, "it is turned off");
        }
        let (name, marketplace) = id.split_once('@').unwrap_or((id, ""));
        if let Some(folder) = self.folder_in_marketplace(name, marketplace) {
            let mut projects = self.heeded.iter().filter(|own| own.scope == Scope::Project);
            let is_projects = folder.starts_with(&self.workspace.root)
                || projects.any(|own| own.keys.extra_known_marketplaces.contains_key(marketplace));
            self.turn_on(name, marketplace, folder, is_projects);
        } else if self.workspace.reads_user_files() {
            self.report_missing(
                &file.path,
                &format!("the plugin `{id}` is not installed"),
                id,
            );
        }
    }

    /// What the strongest settings file that names the plugin says, and that file.
    fn switch(&self, id: &str) -> Option<(bool, FilePath)> {
        let mut files = self.heeded.iter();
        files.find_map(|file| Some((*file.keys.enabled_plugins.get(id)?, file.path.clone())))
    }

    fn folder_in_marketplace(&mut self, name: &str, marketplace: &str) -> Option<PathBuf> {
        let workspace = self.workspace;
        let mut files = self.heeded.iter();
        let known = files.find_map(|file| file.keys.extra_known_marketplaces.get(marketplace))?;
        let written = workspace.env.with_home(&known.source.path);
        // A relative path starts at the project root, which may be untrusted.
        if known.source.source != "directory"
            || (written.is_relative() && !workspace.consent().is_given())
        {
            return None;
        }
        let folder = normalize(&workspace.root.join(written));
        let file = MARKETPLACE_FILES
            .iter()
            .map(|file| folder.join(file))
            .find(|file| file.exists())?;
        let listing: MarketplaceFile = self.read(&workspace.path(file))?;
        let offered = listing
            .plugins
            .iter()
            .find(|offered| offered.name == name)?;
        listing
            .folder_of(offered, &folder)
            .filter(|folder| folder.is_dir())
    }

    fn read<T: DeserializeOwned>(&mut self, path: &FilePath) -> Option<T> {
        let cause = match read_json(&self.workspace.user_fs(), path, &mut Vec::new()) {
            Ok(None) => return None,
            Ok(Some(json)) if json.value.is_null() => return None,
            Ok(Some(json)) => match typed(&json.value) {
                Ok(value) => return Some(value),
                Err(mismatch) => mismatch.message,
            },
            Err(diagnostic) => diagnostic.message,
        };
        let message = format!("no plugin is loaded from it: {cause}");
        let unreadable = Diagnostic::new(Code::PluginMissing, path, message);
        self.diagnostics.push(unreadable.help("correct the file"));
        None
    }

    fn turn_on(&mut self, name: &str, marketplace: &str, folder: PathBuf, is_projects: bool) {
        let marketplace = if marketplace.is_empty() {
            "_direct"
        } else {
            marketplace
        };
        let data = self.workspace.env.copilot_home.join("plugin-data");
        self.plugins.on.push(Plugin {
            is_projects,
            name: name.to_owned(),
            folder,
            data_folder: data.join(folder_name(marketplace)).join(folder_name(name)),
        });
    }

    fn leave_off(&mut self, id: &str, path: &FilePath, reason: &str) {
        self.plugins.off.push(Off {
            id: id.to_owned(),
            path: path.clone(),
            reason: reason.to_owned(),
        });
    }

    fn report_missing(&mut self, path: &FilePath, message: &str, id: &str) {
        let id = shlex::try_quote(id).unwrap_or_default();
        let missing = Diagnostic::new(Code::PluginMissing, path, message);
        self.diagnostics
            .push(missing.help(format!("run `copilot plugin install {id}`")));
    }
}
