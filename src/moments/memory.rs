//! What is remembered from one moment to the next. Only this file knows that the plugin keeps it.
//!
//! A response names the keys that changed, so moments that overlap keep each other's changes as
//! long as they change different keys. A binary can be upgraded while OpenCode runs, so every key
//! is optional.

use std::collections::BTreeMap;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::protocol::Memories;
use crate::diagnostic::Refusal;
use crate::inspect::HookRun;
use crate::opencode::setup::Pinned;

const REMEMBERED_RUNS: usize = 10;

pub struct Memory {
    pub directory: DirectoryMemory,
    pub root: RootMemory,
    pub session: SessionMemory,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DirectoryMemory {
    /// The hooks and settings from the start.
    pub pinned: Option<Pinned>,
    /// Whether the project's files could not be read for `pinned`.
    pub is_user_only: bool,
    pub mcp_servers: Vec<String>,
    /// Whether any agent has ever been registered.
    pub has_agents: bool,
    /// OpenCode's own copies of skills, which the model may not have.
    pub withheld_skills: Vec<String>,
    /// The fingerprint of the registration that the plugin holds.
    pub registration: String,
    /// The errors in system-prompt rules that have been logged.
    pub reported: Vec<String>,
}

/// Each note has a key of its own, since a message can arrive while a hook runs.
#[derive(Default, Serialize, Deserialize)]
pub struct RootMemory(BTreeMap<String, Note>);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Note {
    /// Under the token of a hook's question.
    Asked,
    /// Under the token of a question that the user has answered.
    Confirmed,
    /// Under a key that sorts by time.
    Ran(HookRun),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SessionMemory {
    /// The agent that it last had, by OpenCode's name.
    pub agent: Option<String>,
    /// The Copilot agent that was loaded on top of that.
    pub loaded_agent: Option<String>,
    pub has_started: bool,
    /// From `sessionStart`, until a message gets through.
    pub start_context: Option<String>,
    /// How many times stop hooks have continued this turn.
    pub continuations: usize,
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
            "what the plugin handed back is not from this binary: {error}; restart OpenCode"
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

impl RootMemory {
    pub fn ask(&mut self, token: &str) {
        self.0.insert(token.to_owned(), Note::Asked);
    }

    pub fn user_answered(&mut self) {
        for note in self.0.values_mut() {
            if matches!(note, Note::Asked) {
                *note = Note::Confirmed;
            }
        }
    }

    pub fn confirmed(&self) -> Vec<String> {
        let mut tokens = Vec::new();
        for (token, note) in &self.0 {
            if matches!(note, Note::Confirmed) {
                tokens.push(token.clone());
            }
        }
        tokens
    }

    pub fn spend(&mut self, token: &str) {
        self.0.remove(token);
    }

    pub fn add_run(&mut self, run: HookRun) {
        let mut keys = Vec::new();
        for (key, note) in &self.0 {
            if matches!(note, Note::Ran(_)) {
                keys.push(key.clone());
            }
        }
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        let nanos = now.unwrap_or_default().as_nanos();
        let key = format!("run {nanos} {:02}", keys.len());
        for oldest in keys.iter().rev().skip(REMEMBERED_RUNS - 1) {
            self.0.remove(oldest);
        }
        self.0.insert(key, Note::Ran(run));
    }

    /// The oldest first.
    pub fn runs(&self) -> Vec<HookRun> {
        let mut runs = Vec::new();
        for note in self.0.values() {
            if let Note::Ran(run) = note {
                runs.push(run.clone());
            }
        }
        runs
    }
}

impl SessionMemory {
    /// Picking another agent ends the one that the model loaded.
    pub fn use_agent(&mut self, agent: &str) {
        if self.agent.as_deref().is_some_and(|last| last != agent) {
            self.loaded_agent = None;
        }
        self.agent = Some(agent.to_owned());
    }
}
