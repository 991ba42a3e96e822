//! `opencode start`: OpenCode opens a directory, or a watched folder has changed.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::opencode::UserConfig;
use crate::opencode::versions::too_old;
use crate::project::Project;
use crate::session::state::Session;
use crate::session::{approvals, registration, servers};

#[derive(Deserialize, JsonSchema)]
pub struct Start {
    /// Names that the host knows of, besides those in its files.
    #[serde(default)]
    taken: UserConfig,
    /// Why the same call has just failed. Only the user's own files are then read.
    pub failure: Option<String>,
    /// OpenCode's, where it says.
    version: Option<String>,
}

pub fn start(project: &mut Project, session: &mut Session, input: Start) -> Result<()> {
    if let Some(failure) = &input.failure {
        registration::report_failure(session, failure);
    }
    if input.version.is_some() {
        session.memory.directory.host_warning = input.version.as_deref().and_then(too_old);
    }
    let review = approvals::review(project, session);
    // A later start is for a change on disk, which reaches a server only through a session.
    let is_first = session.memory.directory.registration.is_empty();
    registration::refresh(project, session, &input.taken);
    if is_first {
        servers::sync_at_opening(project, session, &input.taken, &review);
    }
    Ok(())
}
