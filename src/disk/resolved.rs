//! Reading what a `ScopedFs` has let through.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{DiskError, Text};
use crate::text::sha256_hex;

const FILE_LIMIT: u64 = 4 << 20;
const HASHED_LIMIT: u64 = 64 << 20;

/// A file or folder that a `ScopedFs` has let through, with its links resolved.
#[derive(Clone, Debug)]
pub struct Resolved {
    pub(super) real: PathBuf,
    pub(super) is_folder: bool,
}

/// An entry of a folder.
pub struct Child {
    pub name: OsString,
    /// `None` for a symlink, which has to go through the `ScopedFs` itself.
    pub resolved: Option<Resolved>,
}

impl Resolved {
    /// For a text that is on no disk, and that a `ScopedFs` has among its drafts.
    pub fn of_draft(path: &Path) -> Self {
        Self {
            real: path.to_owned(),
            is_folder: false,
        }
    }

    pub fn real(&self) -> &Path {
        &self.real
    }

    pub fn is_folder(&self) -> bool {
        self.is_folder
    }

    pub fn read(&self) -> Result<Text, DiskError> {
        self.read_up_to(FILE_LIMIT)
    }

    /// A file of more than `limit` bytes is `TooLarge`, and is not opened.
    pub fn read_up_to(&self, limit: u64) -> Result<Text, DiskError> {
        let metadata = fs::metadata(&self.real)?;
        if !metadata.is_file() {
            return Err(DiskError::NotRegular);
        }
        let length = metadata.len();
        if length > limit.min(FILE_LIMIT) {
            return Err(DiskError::TooLarge);
        }
        let mut bytes = vec![0; length as usize];
        File::open(&self.real)?.read_exact(&mut bytes)?;
        Ok(Text::decode(&bytes))
    }

    /// The SHA-256 of its bytes. A file of over 64 MiB is known by its size and time instead.
    pub fn digest(&self) -> Result<String, DiskError> {
        let metadata = fs::metadata(&self.real)?;
        if !metadata.is_file() {
            return Err(DiskError::NotRegular);
        }
        if metadata.len() > HASHED_LIMIT {
            return Ok(sha256_hex(format!(
                "{} {:?}",
                metadata.len(),
                metadata.modified()?
            )));
        }
        Ok(sha256_hex(fs::read(&self.real)?))
    }

    /// The entries of a folder, in order of name.
    pub fn list(&self) -> Result<Vec<Child>, DiskError> {
        let mut children = self.list_some(usize::MAX)?;
        children.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    /// At most `limit` entries of a folder, in no order.
    pub fn list_some(&self, limit: usize) -> Result<Vec<Child>, DiskError> {
        let mut children = Vec::new();
        let entries = WalkDir::new(&self.real).min_depth(1).max_depth(1);
        for entry in entries.into_iter().take(limit) {
            let entry = entry.map_err(|error| DiskError::Io(error.into()))?;
            let mut child = Child {
                name: entry.file_name().to_owned(),
                resolved: None,
            };
            if !entry.file_type().is_symlink() {
                child.resolved = Some(Self {
                    is_folder: entry.file_type().is_dir(),
                    real: entry.into_path(),
                });
            }
            children.push(child);
        }
        Ok(children)
    }
}
