//! What the user has set up in OpenCode itself, which Copilot's files must not replace.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use walkdir::WalkDir;

use crate::diagnostic::Code;
use crate::document::json::JsonFile;
use crate::workspace::Workspace;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct UserConfig {
    pub agents: Vec<String>,
    pub commands: Vec<String>,
    pub mcp_servers: Vec<String>,
    /// Entries of `plugin`, and files in plugin folders, each with the place that holds it.
    #[serde(skip)]
    pub plugins: Vec<(String, PathBuf)>,
}

impl UserConfig {
    /// Adds what is on disk. OpenCode 2 shows a plugin none of it in time, and by hand there is no host to ask.
    /// A file that does not parse is OpenCode's to report.
    pub fn with_files(mut self, workspace: &Workspace) -> Self {
        let env = &workspace.env;
        let in_project = workspace
            .project_folders()
            .map(|folder| folder.join(".opencode"));
        let folders: Vec<PathBuf> = [env.opencode_config.clone(), env.home.join(".opencode")]
            .into_iter()
            .chain(env.opencode_extra_dir.clone())
            .chain(in_project)
            .filter(|folder| folder.is_dir())
            .collect();
        let holders = folders
            .iter()
            .map(PathBuf::as_path)
            .chain(workspace.project_folders());
        let files = holders
            .flat_map(|folder| ["opencode.json", "opencode.jsonc"].map(|name| folder.join(name)));
        for file in files
            .chain([env.opencode_config.join("config.json")])
            .chain(env.opencode_extra_file.clone())
        {
            if let Ok(Some(json)) = JsonFile::read(&file, "", Code::SettingsInvalid) {
                self.add_json(&json.value, &file);
            }
        }
        if let Some(Ok(json)) = env
            .opencode_inline_config
            .clone()
            .map(|text| JsonFile::parse(text, "", Code::SettingsInvalid))
        {
            self.add_json(&json.value, Path::new("OPENCODE_CONFIG_CONTENT"));
        }
        for folder in &folders {
            let markdown = |names: &[&str]| {
                files_in(folder, names, 4)
                    .filter_map(|(name, _)| name.strip_suffix(".md").map(str::to_owned))
                    .collect::<Vec<_>>()
            };
            self.agents
                .extend(markdown(&["agent", "agents", "mode", "modes"]));
            self.commands.extend(markdown(&["command", "commands"]));
            self.plugins
                .extend(files_in(folder, &["plugin", "plugins"], 1));
        }
        self.mcp_servers.sort();
        self.mcp_servers.dedup();
        self
    }

    /// Both versions' spellings.
    fn add_json(&mut self, config: &Value, file: &Path) {
        let keys = |value: &Value| {
            value
                .as_object()
                .into_iter()
                .flat_map(|map| map.keys().cloned())
                .collect::<Vec<_>>()
        };
        self.agents.extend(
            ["agent", "agents", "mode"]
                .iter()
                .flat_map(|key| keys(&config[key])),
        );
        self.commands.extend(
            ["command", "commands"]
                .iter()
                .flat_map(|key| keys(&config[key])),
        );
        self.mcp_servers
            .extend(keys(config["mcp"].get("servers").unwrap_or(&config["mcp"])));
        let listed = ["plugin", "plugins"]
            .iter()
            .filter_map(|key| config[key].as_array())
            .flatten();
        let specs = listed.filter_map(|entry| {
            entry
                .as_str()
                .or(entry[0].as_str())
                .or(entry["package"].as_str())
        });
        self.plugins
            .extend(specs.map(|spec| (spec.to_owned(), file.to_owned())));
    }
}

/// What is in the named subfolders, each with its path below that subfolder.
fn files_in(
    folder: &Path,
    names: &[&str],
    depth: usize,
) -> impl Iterator<Item = (String, PathBuf)> {
    names
        .iter()
        .map(|name| folder.join(name))
        .flat_map(move |base| {
            let entries = WalkDir::new(&base)
                .min_depth(1)
                .max_depth(depth)
                .follow_links(true)
                .into_iter()
                .flatten();
            entries.filter_map(move |entry| {
                Some((
                    entry
                        .path()
                        .strip_prefix(&base)
                        .ok()?
                        .to_string_lossy()
                        .into_owned(),
                    entry.path().to_owned(),
                ))
            })
        })
}
