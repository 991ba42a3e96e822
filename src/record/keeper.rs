//! Reading and changing a record, so that no fault of the disk costs a session its guards.
//!
//! The plugin holds a spare copy. It stands in for a record that is missing, damaged, newer or
//! behind, and without one the guards are read from the project's files again.

use serde::Deserialize;
use serde_json::Value;

use super::store::Fault;
use super::{Record, Store};
use crate::text::summary;
use crate::workspace::Workspace;

pub struct Keeper {
    pub store: Store,
    record: Record,
    /// Whether the disk has `record`.
    is_stored: bool,
    /// The record's path, as the user is shown it.
    shown: String,
    /// What the user should be told.
    pub notices: Vec<String>,
}

impl Keeper {
    /// `afresh` makes the record of a session that has none.
    pub fn open(
        workspace: &Workspace,
        session: &str,
        spare: Option<&Value>,
        afresh: impl FnOnce() -> Record,
    ) -> Self {
        let store = Store::of(&workspace.env, session);
        let shown = summary(workspace.path(store.record_file()).shown(), 300);
        let spare = spare.and_then(|spare| Record::deserialize(spare).ok());
        let mut loss = None;
        let (record, is_stored) = match (store.read(), spare) {
            (Ok(stored), Some(spare)) if stored.revision < spare.revision => (spare, false),
            (Ok(stored), _) => (stored, true),
            (Err(Fault::Missing), None) => {
                Store::remove_unused(&workspace.env);
                (afresh(), false)
            }
            (Err(fault), Some(spare)) => {
                loss = Some(format!("{fault}. Its guards still hold"));
                (spare, false)
            }
            (Err(fault), None) => {
                loss = Some(format!(
                    "{fault}. Its guards were read from the files again"
                ));
                (afresh(), false)
            }
        };
        let mut keeper = Self {
            store,
            record,
            is_stored,
            shown,
            notices: Vec::new(),
        };
        if !keeper.is_stored {
            keeper.update(|_| {});
        }
        // If it could not be written, `update` has said so.
        if let Some(loss) = loss
            && keeper.is_stored
        {
            let shown = &keeper.shown;
            let notice = format!("This session's record, {shown}, {loss}, and it is written anew.");
            keeper.notices.push(notice);
        }
        keeper
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Changes the record as it is now, which other calls may have changed since it was read.
    pub fn update<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> T {
        let lock = self.store.lock();
        let mut is_newer = false;
        match self.store.read() {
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
            Ok(_lock) => self.store.write(&self.record).map_err(Fault::Unwritable),
            Err(error) => Err(Fault::Unwritable(error)),
        };
        match written {
            Ok(()) => self.is_stored = true,
            Err(fault) => self.notices.push(self.unsaved_notice(&fault)),
        }
        result
    }

    /// For the plugin to hold. While the disk has them, it lacks the agents that are not in use,
    /// since it travels with every call.
    pub fn spare(&self) -> Record {
        let mut spare = self.record.clone();
        if self.is_stored {
            let members = &self.record.members;
            spare.agents.retain(|name, _| {
                let mut members = members.values();
                members.any(|member| member.agent.as_ref() == Some(name))
            });
        }
        spare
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
