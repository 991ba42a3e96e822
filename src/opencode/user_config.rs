//! What the user has set up in OpenCode itself, which Copilot's files must not replace.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::disk::{ScopedFs, paths_below};
use crate::project::Project;
use crate::workspace::Workspace;
use crate::workspace::opencode_config::{self, ConfigFile};

const AGENT_FOLDERS: [&str; 4] = ["agent", "agents", "mode", "modes"];
const COMMAND_FOLDERS: [&str; 2] = ["command", "commands"];
const PLUGIN_FOLDERS: [&str; 2] = ["plugin", "plugins"];
const MARKDOWN_DEPTH: usize = 4;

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
    /// host to ask.
    pub fn with_files(mut self, workspace: &Workspace) -> Self {
        for (config, place) in opencode_config::load(workspace) {
            self.add_config(&config, &place);
        }
        for folder in opencode_config::folders(workspace) {
            self.add_folder(&workspace.user_fs(), &folder);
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
