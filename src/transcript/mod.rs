//! The file that a hook's `transcriptPath` names: a session so far, as Copilot CLI's `events.jsonl`.

mod events;
mod messages;
mod store;

use std::io;
use std::path::PathBuf;

pub use messages::{Conversation, Transcript};
pub use store::remove_old;

use crate::tools::Host;
use crate::workspace::Workspace;

/// What it takes to show paths and tool calls as Copilot would.
pub struct Origin<'a> {
    pub workspace: &'a Workspace,
    pub host: Option<Host>,
    pub mcp_servers: &'a [String],
    /// The top-level session. Its subagents share its file.
    pub root_id: &'a str,
}

/// Replaces the session's file, and returns its path.
pub fn write(origin: &Origin, conversations: &[Conversation]) -> io::Result<PathBuf> {
    let lines = events::lines(origin, conversations);
    store::write(&origin.workspace.env, origin.root_id, &lines)
}

/// For a hook that is run by hand. `id` must be that of no real session.
pub fn write_sample(workspace: &Workspace, id: &str) -> io::Result<PathBuf> {
    let origin = Origin {
        workspace,
        host: None,
        mcp_servers: &[],
        root_id: id,
    };
    write(&origin, &[Conversation::sample(id)])
}
