//! Replacing a file in one step.

use std::fs::Permissions;
use std::io::Write;
use std::path::Path;

/// A reader sees the old content or the new, never a part.
pub fn write_atomically(file: &Path, content: &str) -> std::io::Result<()> {
    write_with(file, content, crate::sys::files::ordinary_permissions())
}

/// The same for a file that exists, and keeps its mode.
pub fn rewrite(file: &Path, content: &str) -> std::io::Result<()> {
    write_with(file, content, file.metadata()?.permissions())
}

pub fn move_without_replacing(from: &Path, to: &Path) -> std::io::Result<()> {
    if to.symlink_metadata().is_ok() {
        return Err(std::io::ErrorKind::AlreadyExists.into());
    }
    std::fs::create_dir_all(to.parent().unwrap_or(to))?;
    std::fs::rename(from, to)
}

fn write_with(file: &Path, content: &str, permissions: Permissions) -> std::io::Result<()> {
    let folder = file.parent().unwrap_or(Path::new("."));
    let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
    temporary.as_file().set_permissions(permissions)?;
    temporary.write_all(content.as_bytes())?;
    temporary.as_file().sync_all()?;
    temporary.persist(file)?;
    Ok(())
}
