//! Replacing a file in one step.

use std::io::Write;
use std::path::Path;

/// A reader sees the old content or the new, never a part.
pub fn write_atomically(file: &Path, content: &str) -> std::io::Result<()> {
    let folder = file.parent().unwrap_or(Path::new("."));
    let mut temporary = tempfile::Builder::new()
        .permissions(crate::sys::files::ordinary_permissions())
        .tempfile_in(folder)?;
    temporary.write_all(content.as_bytes())?;
    temporary.as_file().sync_all()?;
    temporary.persist(file)?;
    Ok(())
}
