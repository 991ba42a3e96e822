//! A session's folder in the user's state folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fmt, io};

use serde::Deserialize;
use serde_json::Value;

use super::migrate;
use super::record::{FORMAT_VERSION, Record};
use crate::disk::{ScopedFs, folder_name, lock_state, read_state, write_state};
use crate::sys::files::open_private_to_append;
use crate::workspace::Env;

const RECORD_FILE: &str = "record.json";
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct SessionFolder {
    path: PathBuf,
}

/// Why a record is not on disk as it should be.
#[derive(Debug)]
pub enum Fault {
    Damaged(String),
    Newer,
    Missing,
    Unwritable(io::Error),
}

impl SessionFolder {
    pub fn of(env: &Env, session: &str) -> Self {
        let name = folder_name(session);
        Self {
            path: sessions_folder(env).join(name),
        }
    }

    /// The folders of every session.
    pub fn all(env: &Env) -> Vec<Self> {
        let folder = sessions_folder(env);
        let listed = ScopedFs::unconfined()
            .resolve(&folder)
            .and_then(|folder| folder.list());
        let mut folders = Vec::new();
        for child in listed.unwrap_or_default() {
            folders.push(Self {
                path: folder.join(child.name),
            });
        }
        folders
    }

    pub fn startup_file(&self) -> PathBuf {
        self.path.join("startup.json")
    }

    pub fn activity_file(&self) -> PathBuf {
        self.path.join("activity.json")
    }

    pub fn last_request_file(&self) -> PathBuf {
        self.path.join("last-request.json")
    }

    pub fn memories_folder(&self) -> PathBuf {
        self.path.join("memories")
    }

    pub fn record_file(&self) -> PathBuf {
        self.path.join(RECORD_FILE)
    }

    pub fn log_file(&self) -> PathBuf {
        self.path.join("log.jsonl")
    }

    /// The log's earlier part, once it has grown past its limit.
    pub fn older_log_file(&self) -> PathBuf {
        self.path.join("log.1.jsonl")
    }

    pub fn agents_file(&self) -> PathBuf {
        self.path.join("agents.json")
    }

    /// Keeps the folder from being removed as unused. A failure only brings that nearer.
    pub(super) fn mark_used(&self) {
        let record = self.record_file();
        if record.is_file() {
            let _ = open_private_to_append(&record)
                .and_then(|file| file.set_modified(SystemTime::now()));
        }
    }

    fn last_written(&self) -> Option<SystemTime> {
        let modified = |path: &Path| path.metadata().and_then(|found| found.modified()).ok();
        modified(&self.record_file()).or_else(|| modified(&self.path))
    }

    pub fn read(&self) -> Result<Record, Fault> {
        let bytes = read_state(&self.record_file()).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Fault::Missing,
            _ => Fault::Damaged(error.to_string()),
        })?;
        let json = serde_json::from_slice(&bytes);
        parse_record(&json.map_err(|error| Fault::Damaged(error.to_string()))?)
    }

    pub(super) fn lock(&self) -> io::Result<File> {
        lock_state(&self.path)
    }

    pub(super) fn write(&self, record: &Record) -> io::Result<()> {
        write_state(&self.record_file(), &serde_json::to_vec(record)?)
    }

    /// What cannot be removed now is tried again with the next new session.
    pub fn remove_unused(env: &Env) {
        for folder in Self::all(env) {
            let unused_for = folder.last_written().and_then(|time| time.elapsed().ok());
            if unused_for.is_some_and(|time| time > KEPT_FOR) {
                let _ = fs::remove_dir_all(&folder.path);
            }
        }
    }
}

/// Opens a record of this version or an earlier one.
pub fn parse_record(json: &Value) -> Result<Record, Fault> {
    let damaged = |cause: &str| Fault::Damaged(cause.to_owned());
    let parsed = match json["version"].as_u64() {
        Some(FORMAT_VERSION) => Record::deserialize(json),
        Some(1) => {
            let migrated = migrate::from_version_1(json.clone());
            serde_json::from_value(migrated.ok_or_else(|| damaged("a part of it is missing"))?)
        }
        Some(version) if version > FORMAT_VERSION => return Err(Fault::Newer),
        _ => return Err(damaged("it has no version")),
    };
    parsed.map_err(|error| damaged(&error.to_string()))
}

fn sessions_folder(env: &Env) -> PathBuf {
    env.state.join("sessions")
}

/// Ends a sentence about the record.
impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged(cause) => write!(formatter, "is damaged ({cause})"),
            Self::Newer => write!(formatter, "was written by a newer jumpseat"),
            Self::Missing => write!(formatter, "is missing"),
            Self::Unwritable(error) => write!(formatter, "cannot be written ({error})"),
        }
    }
}
