//! A session's log of hook runs: one line of JSON for each.

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::folder::SessionFolder;
use crate::disk::{last_byte_of_state, read_state};
use crate::hooks::{DecisionKind, Event};
use crate::sys::files::{open_private_to_append, replace_file};

/// A log past this size replaces the older log, so the two stay below twice that.
const SIZE_LIMIT: u64 = 4 << 20;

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
    /// The command, address or path of a call that was not simply allowed, cut short and with its secrets masked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// The file that holds the hook.
    pub path: String,
    /// With its secrets masked. For a permission rule, the rule.
    pub command: String,
    /// `allow` for every hook that did not object, even one that failed.
    pub decision: DecisionKind,
    /// Why it objected, or else how it failed.
    pub reason: Option<String>,
    /// `null` when it did not start, or was ended.
    pub exit_code: Option<i32>,
    pub timed_out: bool,
    pub duration_ms: u64,
    /// Whether it was left to run in the background.
    #[serde(default, rename = "async", skip_serializing_if = "std::ops::Not::not")]
    pub is_async: bool,
    /// Only in stored logs of the first release, which could run a hook again in another form.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub other_form: Option<String>,
}

/// A hook's objection, or else whether it ran to a good end.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "LogOutcome")]
pub enum Outcome {
    Allow,
    Ask,
    Deny,
    Block,
    Failed,
    TimedOut,
}

impl Entry {
    pub fn outcome(&self) -> Outcome {
        match self.decision {
            DecisionKind::Allow | DecisionKind::Ask if self.timed_out => Outcome::TimedOut,
            DecisionKind::Ask => Outcome::Ask,
            DecisionKind::Deny => Outcome::Deny,
            DecisionKind::Block => Outcome::Block,
            DecisionKind::Allow if self.reason.is_some() && self.other_form.is_none() => {
                Outcome::Failed
            }
            DecisionKind::Allow => Outcome::Allow,
        }
    }

    pub fn is_denial(&self) -> bool {
        matches!(self.decision, DecisionKind::Deny | DecisionKind::Block)
    }
}

#[derive(Default)]
pub struct Log {
    pub entries: Vec<Entry>,
    /// The numbers of the lines that are no entry.
    pub damaged_lines: Vec<usize>,
}

/// In one write, so that the entries of calls made at once are not mixed.
pub fn append(folder: &SessionFolder, entries: &[Entry]) -> io::Result<()> {
    let path = folder.log_file();
    let is_full = || path.metadata().is_ok_and(|found| found.len() > SIZE_LIMIT);
    if is_full() {
        let _lock = folder.lock()?;
        // Another call may have just done this.
        if is_full() {
            replace_file(&path, &folder.older_log_file())?;
        }
    }
    let mut file = open_private_to_append(&path)?;
    let mut lines = Vec::new();
    // A write that was cut short must not take the next entry with it.
    if last_byte_of_state(&path).is_ok_and(|byte| byte != b'\n') {
        lines.push(b'\n');
    }
    for entry in entries {
        serde_json::to_writer(&mut lines, entry)?;
        lines.push(b'\n');
    }
    file.write_all(&lines)
}

/// A session in which no hook has run has an empty log.
pub fn read(folder: &SessionFolder) -> io::Result<Log> {
    let bytes = match read_state(&folder.log_file()) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Log::default()),
        other => other?,
    };
    let mut log = Log::default();
    let older = read_state(&folder.older_log_file()).unwrap_or_default();
    for line in String::from_utf8_lossy(&older).lines() {
        log.entries.extend(serde_json::from_str(line).ok());
    }
    for (index, line) in String::from_utf8_lossy(&bytes).lines().enumerate() {
        // Two calls at once can both end a torn line.
        if line.is_empty() {
            continue;
        }
        match serde_json::from_str(line) {
            Ok(entry) => log.entries.push(entry),
            Err(_) => log.damaged_lines.push(index + 1),
        }
    }
    Ok(log)
}
