//! Whether sessions can keep their records, and what failed in the latest one.

use super::Check;
use crate::session::failures;
use crate::session::state::history::StoredSession;
use crate::session::state::{Activity, SessionFolder};
use crate::sys::paths::STATE_VARIABLE;
use crate::workspace::Workspace;

/// `None` when they can. It makes no folder, and leaves no file behind.
pub fn check(workspace: &Workspace) -> Option<Check> {
    // A new session makes what is missing of this path, so the part that exists decides.
    let record = SessionFolder::of(&workspace.env, "new").record_file();
    let mut above = record.ancestors();
    let existing = above.find(|folder| folder.symlink_metadata().is_ok())?;
    let error = tempfile::tempfile_in(existing).err()?;
    let folder = workspace.path(existing);
    let mut fix = format!("make {folder} a folder that you can write to");
    if let Some(variable) = STATE_VARIABLE {
        fix += &format!(", or set {variable} to one");
    }
    Some(Check::error(
        "state",
        format!(
            "{folder} cannot be written ({}), so sessions have no log, and do not keep their \
             guards when OpenCode reloads",
            error.kind()
        ),
        fix,
    ))
}

pub fn check_latest_session(workspace: &Workspace) -> Vec<Check> {
    let sessions = StoredSession::all(&workspace.env);
    let Some(latest) = sessions.iter().find(|own| own.is_of(&workspace.root)) else {
        return Vec::new();
    };
    let mut checks = Vec::new();
    for problem in failures::problems(&Activity::read(&latest.folder)) {
        let fix = problem.next_step.unwrap_or_default();
        checks.push(Check::warning("latest session", problem.cause, fix));
    }
    checks
}
