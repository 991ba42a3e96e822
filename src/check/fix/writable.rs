//! Which files a fix may write.

use std::path::Path;

use crate::path::FilePath;
use crate::sys::files::is_replaceable;
use crate::workspace::Workspace;

/// `None` for a file outside the project, and for one that cannot be written back as it was.
pub fn stored_text(workspace: &Workspace, path: &FilePath) -> Option<String> {
    let fs = workspace.project_fs();
    let resolved = fs.resolve(path.full()).ok()?;
    let metadata = resolved.real().metadata().ok()?;
    let is_writable =
        !metadata.permissions().readonly() && is_replaceable(resolved.real(), &metadata);
    if !is_writable || !is_in_project(workspace, resolved.real()) {
        return None;
    }
    fs.read_resolved(&resolved).ok()?.as_stored()
}

pub fn is_in_project(workspace: &Workspace, real: &Path) -> bool {
    real.starts_with(&workspace.root) && !real.starts_with(workspace.root.join(".git"))
}
