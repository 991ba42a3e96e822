//! The user's `opencode.json` files, and the parts that jumpseat reads, in both versions' spellings.

use std::path::PathBuf;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::{Workspace, read_json};
use crate::diagnostic::Code;
use crate::document::json::JsonFile;

const CONFIG_NAMES: [&str; 2] = ["opencode.json", "opencode.jsonc"];
pub const NPM_PACKAGE: &str = "opencode-jumpseat";

type Table = Map<String, Value>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ConfigFile {
    #[serde(deserialize_with = "or_empty")]
    agent: Table,
    #[serde(deserialize_with = "or_empty")]
    agents: Table,
    #[serde(deserialize_with = "or_empty")]
    mode: Table,
    #[serde(deserialize_with = "or_empty")]
    command: Table,
    #[serde(deserialize_with = "or_empty")]
    commands: Table,
    /// OpenCode 1 has the servers here, and OpenCode 2 under `servers`.
    #[serde(deserialize_with = "or_empty")]
    mcp: Table,
    #[serde(deserialize_with = "or_empty")]
    plugin: Vec<PluginEntry>,
    #[serde(deserialize_with = "or_empty")]
    plugins: Vec<PluginEntry>,
    #[serde(deserialize_with = "or_empty")]
    permission: Table,
    #[serde(deserialize_with = "or_empty")]
    permissions: Vec<Value>,
}

/// A rule for OpenCode's `read` tool. The last one that matches a path decides.
pub struct ReadRule {
    pub pattern: String,
    pub denies: bool,
}

pub struct ConfiguredAgent {
    pub name: String,
    /// It only adjusts an agent of that name, as `{"model": "a/b"}` does.
    pub is_overlay: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum PluginEntry {
    /// `"name@1"`
    Spec(String),
    /// `["name@1", {…}]`
    WithOptions(Vec<Value>),
    /// `{"package": "name@1"}`
    Package {
        package: String,
    },
    Other(IgnoredAny),
}

/// A key of the wrong type is OpenCode's to report, and must not cost the other keys.
fn or_empty<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Ok(T::deserialize(Value::deserialize(deserializer)?).unwrap_or_default())
}

impl ConfigFile {
    pub fn of(json: Value) -> Self {
        serde_json::from_value(json).unwrap_or_default()
    }

    pub fn agents(&self) -> Vec<ConfiguredAgent> {
        let mut agents = Vec::new();
        for (name, entry) in self.agent.iter().chain(&self.agents).chain(&self.mode) {
            let has_prompt = ["prompt", "system"]
                .iter()
                .any(|key| entry[key].as_str().is_some_and(|text| !text.is_empty()));
            let is_disabled = entry["disable"] == true || entry["disabled"] == true;
            agents.push(ConfiguredAgent {
                name: name.clone(),
                is_overlay: !has_prompt && !is_disabled,
            });
        }
        agents
    }

    pub fn command_names(&self) -> Vec<String> {
        keys(&[&self.command, &self.commands])
    }

    pub fn mcp_server_names(&self) -> Vec<String> {
        match self.mcp.get("servers") {
            Some(Value::Object(servers)) => keys(&[servers]),
            Some(_) => Vec::new(),
            None => keys(&[&self.mcp]),
        }
    }

    pub fn read_rules(&self) -> Vec<ReadRule> {
        let rule = |pattern: &str, effect: &Value| ReadRule {
            pattern: pattern.to_owned(),
            denies: effect == "deny",
        };
        let mut rules = Vec::new();
        match self.permission.get("read") {
            Some(Value::Object(patterns)) => {
                rules.extend(
                    patterns
                        .iter()
                        .map(|(pattern, effect)| rule(pattern, effect)),
                );
            }
            Some(effect) => rules.push(rule("*", effect)),
            None => {}
        }
        for entry in self
            .permissions
            .iter()
            .filter(|own| own["action"] == "read")
        {
            let pattern = entry["resource"].as_str().unwrap_or("*");
            rules.push(rule(pattern, &entry["effect"]));
        }
        rules
    }

    /// Whether it has `"plugin": ["opencode-jumpseat"]`, with or without a version.
    pub fn lists_our_package(&self) -> bool {
        let mut specs = self.plugin_specs();
        specs.any(|spec| spec.split('@').next() == Some(NPM_PACKAGE))
    }

    pub fn plugin_specs(&self) -> impl Iterator<Item = &str> {
        let entries = self.plugin.iter().chain(&self.plugins);
        entries.filter_map(PluginEntry::spec)
    }
}

impl PluginEntry {
    fn spec(&self) -> Option<&str> {
        match self {
            Self::Spec(spec) | Self::Package { package: spec } => Some(spec),
            Self::WithOptions(items) => items.first()?.as_str(),
            Self::Other(_) => None,
        }
    }
}

fn keys(tables: &[&Table]) -> Vec<String> {
    let keys = tables.iter().flat_map(|table| table.keys());
    keys.cloned().collect()
}

/// Each config with its place. A file that does not parse is OpenCode's to report.
pub fn load(workspace: &Workspace) -> Vec<(ConfigFile, PathBuf)> {
    // OpenCode follows these files wherever they lead, and no text is taken from them.
    let fs = workspace.user_fs();
    let mut configs = Vec::new();
    for file in files(workspace) {
        if let Ok(Some(json)) = read_json(&fs, &workspace.path(&file), &mut Vec::new()) {
            configs.push((ConfigFile::of(json.value), file));
        }
    }
    if let Some(text) = &workspace.env.opencode_inline_config {
        let place = workspace.path("OPENCODE_CONFIG_CONTENT");
        if let Ok(json) = JsonFile::parse(text.clone(), &place, Code::SettingsInvalid) {
            configs.push((ConfigFile::of(json.value), place.full().to_owned()));
        }
    }
    configs
}

/// Those that exist, of the folders that hold OpenCode's config, agents, commands and plugins.
pub fn folders(workspace: &Workspace) -> Vec<PathBuf> {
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

fn files(workspace: &Workspace) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for folder in folders(workspace) {
        files.extend(CONFIG_NAMES.map(|name| folder.join(name)));
    }
    for folder in workspace.project_folders() {
        files.extend(CONFIG_NAMES.map(|name| folder.join(name)));
    }
    files.push(workspace.env.opencode_config.join("config.json"));
    files.extend(workspace.env.opencode_extra_file.clone());
    files
}
