//! What the plugin remembers for the binary, until it is unloaded. What has to last longer is in
//! the session's record.
//!
//! A response names the keys that changed, so calls that overlap keep each other's changes as
//! long as they change different keys. A binary can be upgraded while OpenCode runs, so every key
//! is optional.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::diagnostic::Refusal;
use crate::session::protocol::Memories;
use crate::size::Item;
use crate::tools::McpServers;
use crate::workspace::Budgets;
use crate::workspace::settings::AgentSettings;

pub struct Memory {
    pub directory: DirectoryMemory,
    pub root: RootMemory,
    pub session: SessionMemory,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DirectoryMemory {
    /// The settings of the latest registration. A change on disk reaches them only through a session.
    pub settings: Option<AgentSettings>,
    /// Whether the project's files could not be read for that registration.
    pub is_user_only: bool,
    pub mcp_servers: Vec<String>,
    /// Why this OpenCode is too old, which each session is told.
    pub host_warning: Option<String>,
    /// The plugin of each server that comes from one.
    pub mcp_plugins: BTreeMap<String, String>,
    /// The servers from Copilot's files that the plugin has.
    pub servers: BTreeMap<String, KnownServer>,
    /// Those of them that have failed.
    pub failed_servers: BTreeSet<String>,
    /// The servers that are set up, and cannot be handed to the plugin.
    pub skipped_servers: Vec<String>,
    /// The fingerprint of the latest base prompt, with its model and agent.
    pub base_prompt: String,
    /// OpenCode's own copies of skills, which the model may not have.
    pub withheld_skills: Vec<String>,
    /// Whether the tool `memory` is ours. Otherwise it may be another plugin's.
    pub has_memory_tool: bool,
    /// The fingerprint of the registration that the plugin holds.
    pub registration: String,
    /// The errors in system-prompt rules that have been logged.
    pub reported: Vec<String>,
}

/// What the plugin has been told of a server.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KnownServer {
    pub fingerprint: String,
    /// The approved version that it runs.
    #[serde(default)]
    pub version: Option<String>,
    pub is_started: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RootMemory {
    /// A copy of the record. One that does not parse is passed over.
    #[serde(rename = "spare")]
    pub backup: Option<Value>,
    /// The fingerprint of the sidebar that the plugin holds.
    pub sidebar: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SessionMemory {
    /// The context from `sessionStart`, until a message gets through.
    pub start_context: Option<String>,
    /// Whether the model is at work. A prompt's limits last that long.
    pub is_in_turn: bool,
    /// The hooks' data files that a running call may edit. A change to one is not taken for a hook's own.
    pub data_in_use: BTreeSet<String>,
    /// How many times stop hooks have continued this turn.
    pub continuations: usize,
    /// The budgets that system-prompt rules set for the model, which OpenCode 1 does not name each time.
    pub budgets: Option<Budgets>,
    /// The agents whose handoffs a TUI has offered.
    pub offered_handoffs: BTreeSet<String>,
    /// The models that a handoff asks for, until its draft is sent.
    pub draft_models: Vec<String>,
    pub request_parts: RequestParts,
}

/// What the binary has seen of the latest request. The plugin adds the rest when the turn ends.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RequestParts {
    pub model: String,
    pub system: Vec<Item>,
    /// The path-specific instructions, which are inside the conversation.
    pub deliveries: Vec<Item>,
}

impl DirectoryMemory {
    pub fn known_servers(&self) -> McpServers {
        McpServers {
            names: self.mcp_servers.clone(),
            plugins: self.mcp_plugins.clone(),
        }
    }
}

impl Memory {
    pub fn read(given: &Memories) -> Result<Self, Refusal> {
        Ok(Self {
            directory: recall(&given.directory.clone().into())?,
            root: recall(&given.root.clone().into())?,
            session: recall(&given.session.clone().into())?,
        })
    }

    /// Compared with what was read, since a key that holds its default has not changed.
    pub fn changes_from(&self, given: &Memories) -> Result<Memories> {
        let before = Self::read(given)?;
        Ok(Memories {
            directory: changes(&before.directory, &self.directory)?,
            root: changes(&before.root, &self.root)?,
            session: changes(&before.session, &self.session)?,
        })
    }
}

/// Reads a value that the plugin has handed back.
pub fn recall<T: DeserializeOwned>(value: &Value) -> Result<T, Refusal> {
    T::deserialize(value).map_err(|error| {
        Refusal::bad_request(format!(
            "what the plugin handed back is not from this binary: {error}"
        ))
    })
}

fn changes<T: Serialize>(before: &T, after: &T) -> Result<Map<String, Value>> {
    let mut before: Map<String, Value> = serde_json::from_value(serde_json::to_value(before)?)?;
    let after: Map<String, Value> = serde_json::from_value(serde_json::to_value(after)?)?;
    let mut changes = Map::new();
    for (key, value) in after {
        if before.remove(&key).as_ref() != Some(&value) {
            changes.insert(key, value);
        }
    }
    for (removed, _) in before {
        changes.insert(removed, Value::Null);
    }
    Ok(changes)
}
