//! The plugin's protocol: one subcommand for each moment of a session.
//!
//! Each moment is a file with an input, an output and the steps between them, on top of the same
//! functions as the other subcommands. What they share is in [`Context`].

mod agent;
mod changes;
mod context;
mod controls;
mod ending;
mod handoffs;
mod hooks;
mod memory;
mod model_request;
mod moves;
mod needs;
mod own;
mod protect;
mod protected_files;
mod protocol;
mod rules_first;
mod runs;
mod server_access;
mod server_notices;
mod servers;
mod skills;
mod start;
mod startup;
mod steps;
mod subtask;
mod tool_call;
mod tool_texts;
mod transcript;
mod turn_limits;
mod user_message;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use context::{Context, Frontend};
pub use ending::{SessionEvent, Stop};
pub use model_request::ModelRequest;
pub use own::{OwnCommand, OwnTool};
#[cfg(test)]
pub use protocol::Protocol;
pub use protocol::{Request, Response, check_version};
pub use start::Start;
pub use tool_call::{AfterTool, BeforeTool};
pub use user_message::UserMessage;

use crate::workspace::{Purpose, Workspace};

/// Implemented by the input of each moment.
pub trait Moment: DeserializeOwned + JsonSchema {
    type Output: Serialize + JsonSchema;

    /// Decides whose files are read.
    fn purpose(&self) -> Purpose {
        Purpose::Ordinary
    }

    fn answer(self, context: &mut Context) -> Result<Self::Output>;
}

pub fn answer<M: Moment>(
    workspace: Workspace,
    request: Request<M>,
    frontend: Frontend,
) -> Result<Response<M::Output>> {
    let mut context = Context::open(
        workspace.with_purpose(request.input.purpose()),
        request.host,
        request.session.unwrap_or_default(),
        &request.memory,
        frontend,
    )?;
    context.plugin_revision = request.revision;
    let output = request.input.answer(&mut context)?;
    context.close()?;
    let is_busy = context
        .record()
        .is_some_and(|record| record.busy.contains_key(&context.session.id));
    Ok(Response {
        output,
        needs: needs::if_changed(&context),
        remember: context.memory.changes_from(&request.memory)?,
        registration: context.registration,
        servers: context.server_changes,
        notices: context.notices,
        news: context.news,
        is_busy,
    })
}
