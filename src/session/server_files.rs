//! The files that the user's MCP servers wrote while they ran outside an untrusted project.

use std::path::{Path, PathBuf};

use super::state::Session;
use crate::disk::{Resolved, move_without_replacing};
use crate::sys::paths::with_slashes;
use crate::text::some_quoted;
use crate::workspace::Workspace;

/// Each path is relative to both the outside folder and the project.
#[derive(Default)]
struct Outcome {
    moved: Vec<PathBuf>,
    left: Vec<PathBuf>,
}

/// Once the project is trusted, the servers restart in it, and look for their files there.
pub fn move_into_trusted_project(workspace: &Workspace, session: &mut Session) {
    if !workspace.consent().is_given() {
        return;
    }
    let Ok(outside) = workspace.user_fs().resolve(&workspace.outside_folder()) else {
        return;
    };
    let mut outcome = Outcome::default();
    move_children(&outside, Path::new(""), &workspace.root, &mut outcome);
    let start = "Before you trusted this project, your MCP servers wrote files outside it.";
    if !outcome.moved.is_empty() {
        let moved = listed(&outcome.moved);
        session.notify_once(format!("{start} These are now in the project: {moved}."));
    }
    if !outcome.left.is_empty() {
        session.notify_once(format!(
            "{start} These could not be moved into the project: {}. Move or delete them yourself, in {}.",
            listed(&outcome.left),
            workspace.path(outside.real()).shown()
        ));
    }
}

/// Merges `folder` into the project's folder `relative`. No file of the project is replaced.
fn move_children(folder: &Resolved, relative: &Path, root: &Path, outcome: &mut Outcome) {
    for child in folder.list().unwrap_or_default() {
        let relative = relative.join(&child.name);
        let target = root.join(&relative);
        // A symlink is not entered, since it may lead out of the project.
        let has_folder = target.symlink_metadata().is_ok_and(|found| found.is_dir());
        if let Some(inner) = child.resolved.filter(|own| own.is_folder() && has_folder) {
            move_children(&inner, &relative, root, outcome);
        } else if move_without_replacing(&folder.real().join(&child.name), &target).is_ok() {
            outcome.moved.push(relative);
        } else {
            outcome.left.push(relative);
        }
    }
}

fn listed(paths: &[PathBuf]) -> String {
    some_quoted(&Vec::from_iter(paths.iter().map(|path| with_slashes(path))))
}
