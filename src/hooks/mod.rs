//! Copilot's hooks: loading them, and running an event's.

mod action;
mod answer;
mod chain;
mod clues;
mod config;
mod dialect;

mod dispatch;
mod event;
mod fields;
mod guard;
mod hook;
mod launch;
mod load;
mod matcher;
mod notify;
mod payload;
mod request;
mod response;
mod script;
mod settle;
mod shell;
mod standing;
mod wire;

use anyhow::Result;

pub use answer::{Answer, Verdict};
pub use clues::has_word;
pub use dispatch::{Caller, Dispatcher, Input, Mode, could_match_tool};
pub use event::{Event, Power, Spelling, Subject};
pub use fields::{Fields, ToolResult};
pub use hook::{Hook, PinnedHook};
pub use load::add_agents_hooks;
pub use payload::camel_case_fields;
pub use request::Request;
pub use response::{Decision, Response, Run};
pub use shell::quote;
pub use standing::Hooks;

use crate::workspace::Workspace;

/// Answers a `hook run` request. To run several events in one process, share a `Dispatcher`.
pub fn run(
    workspace: &Workspace,
    event: Event,
    hooks: &[PinnedHook],
    request: &Request,
) -> Result<Response> {
    let caller = &request.caller();
    let mut fields = request.fields.clone();
    let mut notices = Vec::new();
    let has_listener = hooks
        .iter()
        .any(|hook| hook.runs_for(event, &caller.active_agents));
    // A host's session is real, and a sample would pass for its transcript.
    let wants_sample = request.host.is_none() && event.has_transcript() && has_listener;
    if wants_sample && let Err(error) = fields.complete_transcript(workspace) {
        notices.push(format!(
            "Hooks ran without `transcriptPath`, because a sample could not be written ({error})."
        ));
    }
    let input = Input {
        event,
        fields,
        caller,
    };
    let mut response = Dispatcher::new(workspace, hooks, request.mode()).fire(input)?;
    response.notices.append(&mut notices);
    Ok(response)
}
