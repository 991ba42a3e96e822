//! Reading and changing a record, so that no fault of the disk costs a session its guards.
//!
//! The plugin keeps a backup. It stands in for a record that is missing, damaged, newer or behind.
//! Without one, the session has the guards that a new one would.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use serde_json::Value;

use super::activity::Activity;
use super::folder::{Fault, SessionFolder, parse_record};
use super::record::{AgentLimits, Record};
use crate::approval::{Trigger, review};
use crate::disk::{read_state, write_state};
use crate::project::Project;
use crate::text::{fingerprint, summary};

/// The content of `agents.json`: each agent as it was first seen, by OpenCode's name.
type SeenAgents = BTreeMap<String, AgentLimits>;

pub struct SessionStore {
    pub folder: SessionFolder,
    pub activity: Activity,
    record: Record,
    /// Whether the disk has `record`.
    is_stored: bool,
    /// Whether a wait for the lock has timed out. A call waits only once.
    is_locked_out: bool,
    /// The record's path, as the user is shown it.
    shown: String,
    notices: Vec<String>,
}

impl SessionStore {
    pub fn open(project: &mut Project, session: &str, backup: Option<&Value>) -> Self {
        let workspace = &project.workspace;
        let folder = SessionFolder::of(&workspace.env, session);
        let shown = summary(workspace.path(folder.record_file()).shown(), 300);
        let backup = backup.and_then(|backup| parse_record(backup).ok());
        let afresh = |project: &mut Project| {
            let active = review(project, Trigger::NewSession).active;
            Record::new(session, project.workspace.root.clone(), active)
        };
        let mut loss = None;
        let (record, is_stored) = match (folder.read(), backup) {
            (Ok(stored), Some(backup)) if stored.revision < backup.revision => (backup, false),
            (Ok(stored), _) => (stored, true),
            (Err(Fault::Missing), None) => {
                SessionFolder::remove_unused(&workspace.env);
                (afresh(project), false)
            }
            (Err(fault), Some(backup)) => {
                loss = Some(format!("{fault}. Its guards still apply"));
                (backup, false)
            }
            (Err(fault), None) => {
                loss = Some(format!(
                    "{fault}. Its guards were read from the files again"
                ));
                (afresh(project), false)
            }
        };
        let mut store = Self {
            activity: Activity::read(&folder),
            folder,
            record,
            is_stored,
            is_locked_out: false,
            shown,
            notices: Vec::new(),
        };
        if !store.is_stored {
            store.update(|_| {});
        }
        // If it could not be written, `update` has said so.
        if let Some(loss) = loss
            && store.is_stored
        {
            let shown = &store.shown;
            let notice = format!("This session's record, {shown}, {loss}, and it is rewritten.");
            store.notices.push(notice);
        }
        store
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Changes the record as it is now, which other calls may have changed since it was read.
    pub fn update<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> T {
        let lock = self.lock();
        let mut is_newer = false;
        match self.folder.read() {
            Ok(stored) if stored.revision >= self.record.revision => {
                self.record = stored;
                self.is_stored = true;
            }
            Err(Fault::Newer) => is_newer = true,
            Ok(_) | Err(_) => self.is_stored = false,
        }
        let before = self.record.clone();
        let result = change(&mut self.record);
        if self.record != before {
            self.record.revision += 1;
            self.is_stored = false;
        }
        if self.is_stored {
            return result;
        }
        let written = match lock {
            _ if is_newer => Err(Fault::Newer),
            Ok(_lock) => self.folder.write(&self.record).map_err(Fault::Unwritable),
            Err(error) => Err(Fault::Unwritable(error)),
        };
        match written {
            Ok(()) => self.is_stored = true,
            Err(fault) => self.notices.push(self.unsaved_notice(&fault)),
        }
        result
    }

    /// A failure to write is not reported, since the record's would say the same.
    pub fn update_activity(&mut self, change: impl Fn(&mut Activity)) {
        let before = self.activity.clone();
        change(&mut self.activity);
        if self.activity != before
            && let Ok(_lock) = self.lock()
        {
            // Other calls may have changed it since it was read.
            self.activity = Activity::read(&self.folder);
            change(&mut self.activity);
            let _ = self.activity.write(&self.folder);
        }
    }

    /// When the lock's holder is stuck, the call goes on without it. A change that stayed only in the
    /// backup could lose against another call's.
    fn lock(&mut self) -> io::Result<Option<File>> {
        if self.is_locked_out {
            return Ok(None);
        }
        match self.folder.lock() {
            Err(error) if error.kind() == ErrorKind::TimedOut => {
                self.is_locked_out = true;
                self.notices.push(format!(
                    "This session's record, {}, is written without its lock: {error}.",
                    self.shown
                ));
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    /// Stores the limits of each agent that is new to the session.
    pub fn remember_agents(&mut self, agents: &[(String, AgentLimits)]) {
        let names = Some(fingerprint(Vec::from_iter(
            agents.iter().map(|(name, _)| name),
        )));
        let file = self.folder.agents_file();
        if agents.is_empty() || (self.record.agents_seen == names && file.exists()) {
            return;
        }
        self.update(|record| {
            let earlier = record
                .agents_seen
                .as_ref()
                .and_then(|_| read_seen_agents(&file));
            let mut seen = SeenAgents::from_iter(agents.iter().cloned());
            seen.extend(earlier.unwrap_or_default());
            seen.append(&mut record.agents);
            let json = serde_json::to_vec(&seen).unwrap_or_default();
            // When the disk is full, every agent stays in the record, which has a backup.
            if write_state(&file, &json).is_ok() {
                seen.retain(|name, _| record.uses_agent(name));
            }
            record.agents = seen;
            record.agents_seen = names;
        });
    }

    /// Copies an agent's first limits into the record, and returns them.
    pub fn load_first_limits(&mut self, name: &str) -> Option<AgentLimits> {
        if !self.record.agents.contains_key(name) {
            let first = self.seen_agents().remove(name)?;
            self.update(|record| {
                record.agents.entry(name.to_owned()).or_insert(first);
            });
        }
        self.record.agents.get(name).cloned()
    }

    pub fn forget_agents(&mut self) {
        self.update(|record| {
            record.agents.clear();
            record.widened.clear();
            record.agents_seen = None;
        });
    }

    fn seen_agents(&mut self) -> SeenAgents {
        if self.record.agents_seen.is_none() {
            return SeenAgents::new();
        }
        read_seen_agents(&self.folder.agents_file()).unwrap_or_else(|| {
            self.notices.push(format!(
                "The file agents.json beside {} cannot be read, so an agent that this session has \
                 not used yet gets the limits that are on disk now.",
                self.shown
            ));
            // The next message writes the file anew.
            self.update(|record| record.agents_seen = None);
            SeenAgents::new()
        })
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    fn unsaved_notice(&self, fault: &Fault) -> String {
        let next_step = match fault {
            Fault::Newer => "Upgrade jumpseat",
            _ => "Check that folder's permissions and free space",
        };
        format!(
            "This session's record, {}, {fault}. Guards apply, but are read from the files again \
             when OpenCode next loads the plugin. {next_step}.",
            self.shown
        )
    }
}

fn read_seen_agents(file: &Path) -> Option<SeenAgents> {
    serde_json::from_slice(&read_state(file).ok()?).ok()
}
