//! A session's folder in the user's state folder.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fmt, io, thread};

use serde::Deserialize;

use super::record::{FORMAT_VERSION, Record};
use crate::disk::{ScopedFs, folder_name, read_state, write_state};
use crate::sys::files::{create_private_folder, open_private_to_append};
use crate::workspace::Env;

const RECORD_FILE: &str = "record.json";
/// A call holds the lock for a millisecond, so one that holds it this long is stuck.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);
const LOCK_POLL: Duration = Duration::from_millis(1);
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

#[derive(Deserialize)]
struct Versioned {
    version: u64,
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

    /// Each turn writes the record.
    fn last_written(&self) -> Option<SystemTime> {
        let modified = |path: &Path| path.metadata().and_then(|found| found.modified()).ok();
        modified(&self.record_file()).or_else(|| modified(&self.path))
    }

    pub fn read(&self) -> Result<Record, Fault> {
        let bytes = read_state(&self.record_file()).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Fault::Missing,
            _ => Fault::Damaged(error.to_string()),
        })?;
        let error = match serde_json::from_slice::<Record>(&bytes) {
            Ok(record) if record.version == FORMAT_VERSION => return Ok(record),
            Ok(record) => format!("there is no version {}", record.version),
            Err(error) => error.to_string(),
        };
        // A later version may have any shape.
        match serde_json::from_slice(&bytes) {
            Ok(Versioned { version }) if version > FORMAT_VERSION => Err(Fault::Newer),
            _ => Err(Fault::Damaged(error)),
        }
    }

    /// The lock lasts until the file is dropped. It is a separate file,
    /// because each save replaces the record's file.
    pub(super) fn lock(&self) -> io::Result<File> {
        create_private_folder(&self.path)?;
        let lock = open_private_to_append(&self.path.join("lock"))?;
        let started = Instant::now();
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(lock),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if started.elapsed() < LOCK_TIMEOUT => {
                    thread::sleep(LOCK_POLL)
                }
                Err(TryLockError::WouldBlock) => {
                    let message = format!(
                        "another process has kept it locked for {} s",
                        LOCK_TIMEOUT.as_secs()
                    );
                    return Err(io::Error::new(io::ErrorKind::TimedOut, message));
                }
            }
        }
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
