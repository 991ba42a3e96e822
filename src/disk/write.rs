//! Replacing a file in one step.

use std::io::Write;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::sys::files::{copy_owner, ordinary_temporary, replace_file};

/// A reader sees the old content or the new, never a part.
pub fn write_atomically(file: &Path, content: &str) -> std::io::Result<()> {
    let temporary = ordinary_temporary(folder_of(file))?;
    put_in_place(filled(temporary, content)?, file)
}

/// The same for a file that holds `old`, and keeps its mode and owner. Returns false, and changes
/// nothing, if it holds something else by now.
pub fn rewrite(file: &Path, old: &str, new: &str) -> std::io::Result<bool> {
    let Ok(metadata) = file.metadata() else {
        return Ok(false);
    };
    let temporary = filled(NamedTempFile::new_in(folder_of(file))?, new)?;
    copy_owner(&metadata, temporary.as_file())?;
    temporary
        .as_file()
        .set_permissions(metadata.permissions())?;
    // This comes after the slow steps, so that an editor has the least time to save in between.
    let is_unchanged = std::fs::read(file).is_ok_and(|bytes| bytes == old.as_bytes());
    if is_unchanged {
        // Not `replace_file`, since an editor could save while that waits.
        move_temporary(temporary, |written| std::fs::rename(written, file))?;
    }
    Ok(is_unchanged)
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

fn filled(mut temporary: NamedTempFile, content: &str) -> std::io::Result<NamedTempFile> {
    temporary.write_all(content.as_bytes())?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

pub(super) fn put_in_place(temporary: NamedTempFile, file: &Path) -> std::io::Result<()> {
    move_temporary(temporary, |written| replace_file(written, file))
}

/// Not `persist`, which on Windows cannot replace a file that another process is reading.
fn move_temporary(
    temporary: NamedTempFile,
    rename: impl FnOnce(&Path) -> std::io::Result<()>,
) -> std::io::Result<()> {
    let (_, written) = temporary.keep()?;
    rename(&written).inspect_err(|_| drop(std::fs::remove_file(&written)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_that_was_saved_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.md");
        std::fs::write(&file, "edited").unwrap();
        assert!(!rewrite(&file, "old", "fixed").unwrap());
        assert_eq!(std::fs::read(&file).unwrap(), b"edited");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
