//! The parts of `opencode.json` that jumpseat reads, in both versions' spellings.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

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
