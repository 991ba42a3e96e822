//! What a session's `SessionStart` hooks leave for later. It is a file of its own, because it may
//! hold secrets and the record travels with every call.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::folder::SessionFolder;
use crate::disk::{read_state, write_state};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Startup {
    /// From `CLAUDE_ENV_FILE`, for each shell call.
    pub env: BTreeMap<String, String>,
    /// From the hooks that ran at the latest compaction, for each model request.
    pub context_after_compaction: Option<String>,
}

impl Startup {
    /// A session whose hooks have left nothing has no file.
    pub fn read(folder: &SessionFolder) -> Self {
        let bytes = read_state(&folder.startup_file()).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn write(&self, folder: &SessionFolder) -> io::Result<()> {
        write_state(&folder.startup_file(), &serde_json::to_vec(self)?)
    }
}
