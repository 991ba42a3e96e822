//! File modes, and ways to open a file that the standard library lacks.

use std::fs::{DirBuilder, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::Path;

use rustix::fs::{Mode, OFlags};
use tempfile::NamedTempFile;

const READABLE_BY_ALL: u32 = 0o644;
const PRIVATE_FOLDER: u32 = 0o700;

pub fn is_executable(metadata: &Metadata) -> bool {
    metadata.permissions().mode() & 0o111 != 0
}

/// Whether the system starts it by its name alone.
pub fn is_program(file: &Path) -> bool {
    file.metadata().is_ok_and(|found| is_executable(&found))
}

pub const TAMPER_PROOF_ADVICE: &str = "make root its owner, with the mode 644";

/// Whether only root, or else only this user, can change the file.
pub fn is_tamper_proof(file: &Path) -> bool {
    let Ok(metadata) = file.metadata() else {
        return false;
    };
    let is_owners_alone = metadata.mode() & 0o022 == 0;
    is_owners_alone && [0, rustix::process::geteuid().as_raw()].contains(&metadata.uid())
}

/// Whether a new file can take its place, with the same owner and no hard link cut off.
pub fn is_replaceable(_file: &Path, metadata: &Metadata) -> bool {
    let user = rustix::process::geteuid();
    metadata.nlink() == 1 && (user.is_root() || user.as_raw() == metadata.uid())
}

pub fn copy_owner(from: &Metadata, to: &File) -> io::Result<()> {
    std::os::unix::fs::fchown(to, Some(from.uid()), Some(from.gid()))
}

pub fn replace_file(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::rename(from, to)
}

/// Something to lock that stands for `folder`, and leaves no file in it.
#[allow(clippy::disallowed_methods, reason = "nothing is read")]
pub fn lock_file_for(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

pub fn make_executable(file: &Path) -> io::Result<()> {
    std::fs::set_permissions(file, Permissions::from_mode(0o755))
}

pub fn make_symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// For a new file that holds nothing private. The umask applies.
pub fn ordinary_temporary(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .permissions(Permissions::from_mode(READABLE_BY_ALL))
        .tempfile_in(folder)
}

/// Opens or creates a file to append to. A symlink is an error, and a FIFO does not block.
pub fn open_to_append(file: &Path) -> io::Result<File> {
    append_with(file, Mode::RUSR | Mode::WUSR | Mode::RGRP | Mode::ROTH)
}

/// The same, for a file that only its owner may read.
pub fn open_private_to_append(file: &Path) -> io::Result<File> {
    append_with(file, Mode::RUSR | Mode::WUSR)
}

/// With the folders above it. Only their owner may enter those that are new.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new()
        .recursive(true)
        .mode(PRIVATE_FOLDER)
        .create(folder)
}

/// The folder's owner may only list and enter it. New folders above it are private.
pub fn create_read_only_folder(folder: &Path) -> io::Result<()> {
    create_private_folder(folder)?;
    std::fs::set_permissions(folder, std::fs::Permissions::from_mode(0o500))
}

fn append_with(file: &Path, mode: Mode) -> io::Result<File> {
    let flags = OFlags::WRONLY
        | OFlags::APPEND
        | OFlags::CREATE
        | OFlags::NOFOLLOW
        | OFlags::NONBLOCK
        | OFlags::CLOEXEC;

    Ok(File::from(rustix::fs::open(file, flags, mode)?))
}
