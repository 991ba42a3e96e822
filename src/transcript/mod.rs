//! The file that a hook's `transcriptPath` names: a session so far, as Copilot CLI's `events.jsonl`.

mod events;
mod messages;
mod store;

use std::io;
use std::path::PathBuf;

pub use messages::{Conversation, Transcript};
pub use store::remove_old;

use crate::tools::{Host, McpServers};
use crate::workspace::Workspace;

/// What it takes to show paths and tool calls as Copilot would.
pub struct Origin<'a> {
    pub workspace: &'a Workspace,
    pub host: Option<Host>,
    pub mcp_servers: &'a McpServers,
    /// The top-level session.
    pub root_id: &'a str,
    /// The session whose hooks are to run, which may be a subagent's.
    pub session_id: &'a str,
}

/// Replaces the session's file, and returns its path. A subagent has its own, with its parent's
/// events too: several may run hooks at once, and none must replace the file of another.
pub fn write(origin: &Origin, conversations: &[Conversation]) -> io::Result<PathBuf> {
    let lines = events::lines(origin, conversations);
    store::write(&origin.workspace.env, origin.session_id, &lines)
}

/// For a hook that is run by hand. `id` must be that of no real session.
pub fn write_sample(workspace: &Workspace, id: &str) -> io::Result<PathBuf> {
    let origin = Origin {
        workspace,
        host: None,
        mcp_servers: &McpServers::default(),
        root_id: id,
        session_id: id,
    };
    write(&origin, &[Conversation::sample(id)])
}
