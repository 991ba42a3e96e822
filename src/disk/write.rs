//! Replacing a file in one step.

use std::io::Write;
use std::path::Path;

use tempfile::NamedTempFile;

/// A reader sees the old content or the new, never a part.
pub fn write_atomically(file: &Path, content: &str) -> std::io::Result<()> {
    replace(
        file,
        crate::sys::files::ordinary_temporary(folder_of(file))?,
        content,
    )
}

/// The same for a file that exists, and keeps its mode.
pub fn rewrite(file: &Path, content: &str) -> std::io::Result<()> {
    let temporary = NamedTempFile::new_in(folder_of(file))?;
    temporary
        .as_file()
        .set_permissions(file.metadata()?.permissions())?;
    replace(file, temporary, content)
}

pub fn move_without_replacing(from: &Path, to: &Path) -> std::io::Result<()> {
    if to.symlink_metadata().is_ok() {
        return Err(std::io::ErrorKind::AlreadyExists.into());
    }
    std::fs::create_dir_all(to.parent().unwrap_or(to))?;
    std::fs::rename(from, to)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new("."))
}

fn replace(file: &Path, mut temporary: NamedTempFile, content: &str) -> std::io::Result<()> {
    temporary.write_all(content.as_bytes())?;
    temporary.as_file().sync_all()?;
    put_in_place(temporary, file)
}

/// On Windows, `persist` cannot replace a file that another process is reading, and `rename` can.
pub(super) fn put_in_place(temporary: NamedTempFile, file: &Path) -> std::io::Result<()> {
    let (_, written) = temporary.keep()?;
    std::fs::rename(&written, file).inspect_err(|_| drop(std::fs::remove_file(&written)))
}
