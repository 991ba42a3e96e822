//! Windows has no modes. A file takes its folder's access rules, which are private in a user's profile.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

pub fn is_executable(_metadata: &Metadata) -> bool {
    true
}

pub fn is_program(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    ["exe", "com", "cmd", "bat"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Access rules are not read.
pub fn is_tamper_proof(_metadata: &Metadata) -> bool {
    true
}

pub fn ordinary_temporary(folder: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder)
}

#[allow(
    clippy::disallowed_methods,
    reason = "a file that is open only to append cannot be locked"
)]
pub fn open_to_append(file: &Path) -> io::Result<File> {
    if file.is_symlink() {
        return Err(io::Error::other("it is a link"));
    }
    File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(file)
}

pub fn open_private_to_append(file: &Path) -> io::Result<File> {
    open_to_append(file)
}

pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}
