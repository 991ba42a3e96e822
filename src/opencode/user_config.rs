//! What the user has set up in OpenCode itself, which Copilot's files must not replace.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::config_file::ConfigFile;
use crate::diagnostic::Code;
use crate::disk::ScopedFs;
use crate::document::json::JsonFile;
use crate::project::Project;
use crate::workspace::{Workspace, read_json};

const CONFIG_NAMES: [&str; 2] = ["opencode.json", "opencode.jsonc"];
const AGENT_FOLDERS: [&str; 4] = ["agent", "agents", "mode", "modes"];
const COMMAND_FOLDERS: [&str; 2] = ["command", "commands"];
const PLUGIN_FOLDERS: [&str; 2] = ["plugin", "plugins"];
const MARKDOWN_DEPTH: usize = 4;
/// Of one folder, at all depths. A project can link its `agents` to a huge tree.
const ENTRY_LIMIT: usize = 10_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct UserConfig {
    /// Those with a prompt of their own, and those that are turned off.
    pub agents: Vec<String>,
    /// The other agents in the config. Each adjusts the Copilot agent of its name, if there is one.
    pub overlays: Vec<String>,
    pub commands: Vec<String>,
    pub mcp_servers: Vec<String>,
    /// Those of `mcp_servers` that are not from Copilot's files.
    #[serde(skip)]
    pub own_mcp_servers: Vec<String>,
    #[serde(skip)]
    pub plugins: Vec<ListedPlugin>,
    /// Where `agents` come from, as far as files show it.
    #[serde(skip)]
    pub claims: Vec<Claim>,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub name: String,
    pub place: PathBuf,
}

/// An entry of `plugin` in a config file, or a file in a plugin folder.
#[derive(Clone, Debug)]
pub struct ListedPlugin {
    /// The entry, or the file's name.
    pub spec: String,
    /// The config file, or the plugin's own file.
    pub place: PathBuf,
}

impl UserConfig {
    /// Adds what is on disk. OpenCode 2 shows a plugin none of it in time, and by hand there is no
    /// host to ask. A file that does not parse is OpenCode's to report.
    pub fn with_files(mut self, workspace: &Workspace) -> Self {
        // OpenCode follows these files wherever they lead, and only names are taken from them.
        let fs = workspace.user_fs();
        let folders = config_folders(workspace);
        for file in config_files(workspace, &folders) {
            if let Ok(Some(json)) = read_json(&fs, &workspace.path(&file), &mut Vec::new()) {
                self.add_config(&ConfigFile::of(json.value), &file);
            }
        }
        if let Some(text) = &workspace.env.opencode_inline_config {
            let place = workspace.path("OPENCODE_CONFIG_CONTENT");
            if let Ok(json) = JsonFile::parse(text.clone(), &place, Code::SettingsInvalid) {
                self.add_config(&ConfigFile::of(json.value), place.full());
            }
        }
        for folder in &folders {
            self.add_folder(&fs, folder);
        }
        self.mcp_servers.sort();
        self.mcp_servers.dedup();
        self.own_mcp_servers.clone_from(&self.mcp_servers);
        self
    }

    /// As `with_files`, and with the names of the MCP servers in Copilot's files.
    pub fn with_project(self, project: &Project) -> Self {
        let mut user = self.with_files(&project.workspace);
        let ours = project
            .servers()
            .active()
            .map(|(entry, _)| entry.name.clone());
        user.mcp_servers.extend(ours);
        user.mcp_servers.sort();
        user.mcp_servers.dedup();
        user
    }

    pub fn has_agent(&self, name: &str) -> bool {
        let mut agents = self.agents.iter();
        agents.any(|taken| taken.eq_ignore_ascii_case(name))
    }

    fn add_agent(&mut self, name: String, place: PathBuf) {
        self.agents.push(name.clone());
        self.claims.push(Claim { name, place });
    }

    fn add_config(&mut self, config: &ConfigFile, place: &Path) {
        for agent in config.agents() {
            if agent.is_overlay {
                self.overlays.push(agent.name);
            } else {
                self.add_agent(agent.name, place.to_owned());
            }
        }
        self.commands.extend(config.command_names());
        self.mcp_servers.extend(config.mcp_server_names());
        for spec in config.plugin_specs() {
            self.plugins.push(ListedPlugin {
                spec: spec.to_owned(),
                place: place.to_owned(),
            });
        }
    }

    fn add_folder(&mut self, fs: &ScopedFs, folder: &Path) {
        for name in AGENT_FOLDERS {
            let agents = folder.join(name);
            for agent in markdown_names(fs, &agents) {
                let place = agents.join(format!("{agent}.md"));
                self.add_agent(agent, place);
            }
        }
        for name in COMMAND_FOLDERS {
            self.commands.extend(markdown_names(fs, &folder.join(name)));
        }
        for name in PLUGIN_FOLDERS {
            let plugins = folder.join(name);
            for spec in paths_below(fs, &plugins, 1) {
                let place = plugins.join(&spec);
                self.plugins.push(ListedPlugin { spec, place });
            }
        }
    }
}

/// Those that exist, of the folders that hold OpenCode's config, agents, commands and plugins.
fn config_folders(workspace: &Workspace) -> Vec<PathBuf> {
    let env = &workspace.env;
    let mut folders = vec![env.opencode_config.clone(), env.home.join(".opencode")];
    if let Some(named) = &env.opencode_extra_dir {
        // A relative one counts from where OpenCode starts.
        folders.push(workspace.start.join(named));
    }
    for folder in workspace.project_folders() {
        folders.push(folder.join(".opencode"));
    }
    folders.retain(|folder| folder.is_dir());
    folders
}

fn config_files(workspace: &Workspace, config_folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for folder in config_folders {
        files.extend(CONFIG_NAMES.map(|name| folder.join(name)));
    }
    for folder in workspace.project_folders() {
        files.extend(CONFIG_NAMES.map(|name| folder.join(name)));
    }
    files.push(workspace.env.opencode_config.join("config.json"));
    files.extend(workspace.env.opencode_extra_file.clone());
    files
}

/// `team/review.md` in the folder gives `team/review`.
fn markdown_names(fs: &ScopedFs, folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for path in paths_below(fs, folder, MARKDOWN_DEPTH) {
        if let Some(name) = path.strip_suffix(".md") {
            names.push(name.to_owned());
        }
    }
    names
}

/// What is in a folder, relative to it, down to `depth` levels. Links are followed.
fn paths_below(fs: &ScopedFs, folder: &Path, depth: usize) -> Vec<String> {
    let mut paths = Vec::new();
    let mut pending = vec![String::new()];
    while let Some(prefix) = pending.pop() {
        let listed = fs
            .resolve(&folder.join(&prefix))
            .and_then(|below| below.list());
        for child in listed.unwrap_or_default() {
            if paths.len() == ENTRY_LIMIT {
                return paths;
            }
            let path = format!("{prefix}{}", child.name.display());
            let may_be_folder = child.resolved.is_none_or(|resolved| resolved.is_folder());
            if may_be_folder && path.split('/').count() < depth {
                pending.push(format!("{path}/"));
            }
            paths.push(path);
        }
    }
    paths
}
