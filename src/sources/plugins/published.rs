//! The plugins that a repository publishes, by their manifests and in its marketplaces.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Plugin;
use super::manifest::MANIFESTS;
use super::marketplace::{MARKETPLACE_FILES, MarketplaceFile};
use crate::diagnostic::{Capped, Code, Diagnostic};
use crate::document::json::Locator;
use crate::document::typed::typed;
use crate::path::{FilePath, normalize};
use crate::workspace::{Workspace, read_json};

#[derive(Default)]
pub struct Published {
    pub folders: BTreeSet<PathBuf>,
    /// The manifests and marketplace files.
    pub files: Vec<FilePath>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Published {
    /// `paths` are the repository's files.
    pub fn among(workspace: &Workspace, paths: &[String]) -> Self {
        let mut published = Self::default();
        for path in paths.iter().filter(|path| path.ends_with(".json")) {
            let file = || workspace.path(workspace.root.join(path));
            if let Some(folder) = folder_above(workspace, path, &MANIFESTS) {
                published.folders.insert(folder);
                published.files.push(file());
            } else if let Some(folder) = folder_above(workspace, path, &MARKETPLACE_FILES) {
                if let Err(diagnostic) = published.add_offered(workspace, &file(), &folder) {
                    published
                        .diagnostics
                        .push(diagnostic.help("correct the file"));
                }
                published.files.push(file());
            }
        }
        published
    }

    fn add_offered(
        &mut self,
        workspace: &Workspace,
        file: &FilePath,
        marketplace: &Path,
    ) -> Result<(), Diagnostic> {
        let Some(json) = read_json(&workspace.project_fs(), file, &mut self.diagnostics)? else {
            return Ok(());
        };
        // Other programs have a marketplace.json too.
        if json.value.get("plugins").is_none() {
            return Ok(());
        }
        let listing: MarketplaceFile = typed(&json.value)
            .map_err(|mismatch| Diagnostic::new(Code::SettingsInvalid, file, mismatch.message))?;
        let locator = Locator::new(&json.text);
        let mut capped = Capped::new(&mut self.diagnostics);
        for (index, offered) in listing.plugins.iter().enumerate() {
            let Some(folder) = listing.folder_of(offered, marketplace) else {
                continue;
            };
            if folder.starts_with(&workspace.root) && folder.is_dir() {
                self.folders.insert(folder);
            } else if !capped.is_full() {
                let name = &offered.name;
                let message = format!(
                    "the `source` of the plugin `{name}` is not a folder in this repository"
                );
                let missing = Diagnostic::new(Code::PluginMissing, file, message)
                    .at(locator.span(&["plugins", &index.to_string(), "source"]));
                capped.push(
                    missing.help("correct the path; it is relative to the marketplace's folder"),
                );
            }
        }
        Ok(())
    }
}

/// The folder below which `path` is one of `places`. Many programs have a `plugin.json`, so a bare
/// name counts only at the root.
fn folder_above(workspace: &Workspace, path: &str, places: &[&str]) -> Option<PathBuf> {
    for place in places {
        if let Some(folder) = path.strip_suffix(place)
            && (folder.is_empty() || (folder.ends_with('/') && place.contains('/')))
        {
            return Some(normalize(&workspace.root.join(folder)));
        }
    }
    None
}

impl Plugin {
    pub fn published_at(workspace: &Workspace, folder: &Path) -> Self {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        // The root has another name in each checkout.
        let is_root = folder == workspace.root;
        Self {
            name: if is_root { "plugin" } else { &name }.to_owned(),
            folder: folder.to_owned(),
            data_folder: workspace.env.copilot_home.join("plugin-data"),
            is_projects: true,
        }
    }
}
