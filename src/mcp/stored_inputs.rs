//! The values that `jumpseat mcp set-input` keeps.
//!
//! Each belongs to one project or to the user's own servers, since any file can name any input.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::disk::{lock_state, read_state, write_state};
use crate::sources::Source;
use crate::sys::paths::with_slashes;
use crate::workspace::worktree::shared_root;
use crate::workspace::{Env, Scope, Workspace};

const FORMAT_VERSION: u64 = 1;

/// One input of one project, or of the user's own servers.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredInput {
    /// The root of the main checkout. `None` for the user's own servers and plugins'.
    pub project: Option<String>,
    pub id: String,
}

#[derive(Serialize, Deserialize)]
struct Store {
    version: u64,
    inputs: Vec<Item>,
    /// Kept, so that a rewrite loses nothing that a later release added.
    #[serde(flatten)]
    other: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
struct Item {
    #[serde(flatten)]
    input: StoredInput,
    value: String,
    #[serde(flatten)]
    other: Map<String, Value>,
}

/// Whose values the servers of `source` get. A plugin that a project brings is that project's.
pub(super) fn scope_of_inputs(source: &Source) -> Scope {
    let is_projects = source
        .root
        .plugin
        .as_ref()
        .is_some_and(|plugin| plugin.is_projects);
    if is_projects || source.root.scope == Scope::Project {
        Scope::Project
    } else {
        Scope::User
    }
}

impl StoredInput {
    /// The one that a server from a file of `scope` gets.
    pub fn of(workspace: &Workspace, scope: Scope, id: &str) -> Self {
        Self {
            project: (scope == Scope::Project).then(|| with_slashes(&shared_root(&workspace.root))),
            id: id.to_owned(),
        }
    }

    pub fn is_set(&self, env: &Env) -> Result<bool> {
        Ok(self.value(env)?.is_some())
    }

    pub(super) fn value(&self, env: &Env) -> Result<Option<String>> {
        let mut items = load(env)?.inputs.into_iter();
        let found = items.find(|item| item.input == *self);
        Ok(found.map(|item| item.value))
    }

    /// `None` removes the value. Returns whether the store changed.
    pub fn set(&self, env: &Env, value: Option<String>) -> Result<bool> {
        let cannot_write = || format!("cannot write {}", with_slashes(&file(env)));
        let _lock = lock_state(&env.inputs_folder()).with_context(cannot_write)?;
        let mut store = load(env)?;
        let earlier = store.inputs.iter().find(|item| item.input == *self);
        if earlier.map(|item| &item.value) == value.as_ref() {
            return Ok(false);
        }
        store.inputs.retain(|item| item.input != *self);
        store.inputs.extend(value.map(|value| Item {
            input: self.clone(),
            value,
            other: Map::new(),
        }));
        let json = serde_json::to_string_pretty(&store)? + "\n";
        write_state(&file(env), json.as_bytes()).with_context(cannot_write)?;
        Ok(true)
    }
}

fn file(env: &Env) -> PathBuf {
    env.inputs_folder().join("inputs.json")
}

/// No error repeats the parser's words, which may quote a value.
fn load(env: &Env) -> Result<Store> {
    let shown = with_slashes(&file(env));
    let bytes = match read_state(&file(env)) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Ok(Store {
                version: FORMAT_VERSION,
                inputs: Vec::new(),
                other: Map::new(),
            });
        }
        Err(error) => bail!("cannot read {shown}: {error}"),
    };
    let json: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    if json["version"].as_u64().unwrap_or(0) > FORMAT_VERSION {
        bail!("{shown} was written by a newer jumpseat; upgrade jumpseat");
    }
    serde_json::from_value(json).map_err(|_| anyhow!("{shown} is damaged; repair or delete it"))
}
