//! A session's log of hook runs: one line of JSON for each.

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Store;
use crate::disk::read_state;
use crate::hooks::{Decision, Event};
use crate::sys::files::open_private_to_append;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "LogEntry")]
pub struct Entry {
    /// When the hook started, in UTC.
    pub time: String,
    /// The top-level session, or one of its subagents.
    pub session: String,
    pub event: Event,
    /// By OpenCode's name for it.
    pub tool: Option<String>,
    /// The file that holds the hook.
    pub path: String,
    pub command: String,
    pub decision: Decision,
    pub reason: Option<String>,
    /// `null` when it did not start, or was ended.
    pub exit_code: Option<i32>,
    pub timed_out: bool,
    pub duration_ms: u64,
}

#[derive(Default)]
pub struct Log {
    pub entries: Vec<Entry>,
    /// The numbers of the lines that are no entry.
    pub damaged_lines: Vec<usize>,
}

/// In one write, so that the entries of calls made at once are not mixed.
pub fn append(store: &Store, entries: &[Entry]) -> io::Result<()> {
    let mut lines = Vec::new();
    for entry in entries {
        serde_json::to_writer(&mut lines, entry)?;
        lines.push(b'\n');
    }
    open_private_to_append(&store.log_file())?.write_all(&lines)
}

/// A session in which no hook has run has an empty log.
pub fn read(store: &Store) -> io::Result<Log> {
    let bytes = match read_state(&store.log_file()) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Log::default()),
        other => other?,
    };
    let mut log = Log::default();
    for (index, line) in String::from_utf8_lossy(&bytes).lines().enumerate() {
        match serde_json::from_str(line) {
            Ok(entry) => log.entries.push(entry),
            Err(_) => log.damaged_lines.push(index + 1),
        }
    }
    Ok(log)
}
