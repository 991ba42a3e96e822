//! Every look at the disk that a hook's scripts and working folder take.

use std::fs;
use std::path::Path;

use crate::document::read;
use crate::sys::files::is_executable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnDisk {
    Missing,
    Folder,
    /// A regular file without its execute bit.
    PlainFile,
    Other,
}

pub fn look_at(path: &Path) -> OnDisk {
    match fs::metadata(path) {
        Err(_) => OnDisk::Missing,
        Ok(metadata) if metadata.is_dir() => OnDisk::Folder,
        Ok(metadata) if metadata.is_file() && !is_executable(&metadata) => OnDisk::PlainFile,
        Ok(_) => OnDisk::Other,
    }
}

/// `None` when it cannot be read. Running the hook reports that.
pub fn read_script(path: &Path) -> Option<String> {
    read(path).ok().map(|text| text.content)
}
