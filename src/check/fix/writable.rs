//! Which files a fix may write.

use std::path::Path;

use crate::path::FilePath;
use crate::workspace::Workspace;

/// `None` for a file outside the project, and for one that cannot be written back as it was.
pub fn stored_text(workspace: &Workspace, path: &FilePath) -> Option<String> {
    let fs = workspace.project_fs();
    let resolved = fs.resolve(path.full()).ok()?;
    let is_writable = !resolved.real().metadata().ok()?.permissions().readonly();
    if !is_writable || !is_in_project(workspace, resolved.real()) {
        return None;
    }
    fs.read_resolved(&resolved).ok()?.as_stored()
}

pub fn is_in_project(workspace: &Workspace, real: &Path) -> bool {
    real.starts_with(&workspace.root) && !real.starts_with(workspace.root.join(".git"))
}
