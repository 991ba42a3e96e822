//! What has applied and what has failed in a session, for the sidebar and for `doctor`. Nothing is
//! decided by it, so a file that is lost or damaged counts as empty.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde::{Deserialize, Serialize};

use super::folder::SessionFolder;
use crate::disk::{read_state, write_state};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Activity {
    /// The always-on instruction files of the latest request.
    pub always_on: Vec<String>,
    /// The path-specific files that have applied, the latest last.
    pub applied: Vec<String>,
    /// By the file of the guard or permission rule.
    pub denials: BTreeMap<String, usize>,
    /// The files of the guards that have crashed or timed out.
    pub failed_guards: BTreeSet<String>,
    /// Their causes are not stored, since a server's output may hold a secret.
    pub failed_servers: BTreeSet<String>,
    /// The files and agents that wait for approval.
    pub waiting: Vec<String>,
}

impl Activity {
    pub fn read(folder: &SessionFolder) -> Self {
        let bytes = read_state(&folder.activity_file()).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub(super) fn write(&self, folder: &SessionFolder) -> io::Result<()> {
        write_state(&folder.activity_file(), &serde_json::to_vec(self)?)
    }
}
