//! The sessions that are on disk, for a person who looks back at them.

use std::cmp::Reverse;
use std::path::Path;
use std::time::SystemTime;

use percent_encoding::percent_decode_str;

use super::folder::{Fault, SessionFolder};
use super::log;
use super::record::Record;
use crate::diagnostic::Refusal;
use crate::workspace::{Env, Workspace};

/// A top-level session. Its log can be read even when its record cannot.
pub struct StoredSession {
    pub id: String,
    pub last_used: SystemTime,
    pub folder: SessionFolder,
    record: Result<Record, Fault>,
}

impl StoredSession {
    /// Of every project, the latest first.
    pub fn all(env: &Env) -> Vec<Self> {
        let mut sessions = Vec::new();
        for folder in SessionFolder::all(env) {
            sessions.extend(Self::read(folder));
        }
        sessions.sort_by_key(|session| Reverse(session.last_used));
        sessions
    }

    /// The session with that id, or the one that has such a subagent.
    pub fn find<'a>(sessions: &'a [Self], id: &str) -> Result<&'a Self, Refusal> {
        let found = sessions
            .iter()
            .find(|session| session.id == id)
            .or_else(|| sessions.iter().find(|session| session.has_subagent(id)));
        found.ok_or_else(|| {
            let known = sessions.iter().map(|session| session.id.as_str());
            let next_step = "`jumpseat log --list` shows this project's";
            Refusal::unknown_name("session", id, known, next_step)
        })
    }

    /// `None` for what has neither a record nor a log.
    fn read(folder: SessionFolder) -> Option<Self> {
        let (record_file, log_file) = (folder.record_file(), folder.log_file());
        let last_used = modified(&record_file).max(modified(&log_file))?;
        let folder_name = record_file.parent()?.file_name()?.to_str()?;
        Some(Self {
            id: percent_decode_str(folder_name).decode_utf8_lossy().into(),
            last_used,
            record: folder.read(),
            folder,
        })
    }

    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref().ok()
    }

    /// A session that has moved is also of the project that it started in.
    pub fn is_of(&self, project: &Path) -> bool {
        self.record()
            .is_some_and(|record| record.project == project || record.origin == project)
    }

    fn has_subagent(&self, id: &str) -> bool {
        let is_member = |record: &Record| record.members.contains_key(id);
        if self.record().is_some_and(is_member) {
            return true;
        }
        let log = log::read(&self.folder).unwrap_or_default();
        log.entries.iter().any(|entry| entry.session == id)
    }

    /// `None` when the record can be read.
    pub fn record_notice(&self, workspace: &Workspace) -> Option<String> {
        let fault = self.record.as_ref().err()?;
        let next_step = match fault {
            Fault::Newer => "Upgrade jumpseat",
            _ => "The session's next message rewrites it",
        };
        let file = workspace.path(self.folder.record_file());
        Some(format!(
            "The record {file} {fault}, so its project is not known. {next_step}."
        ))
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|found| found.modified()).ok()
}
