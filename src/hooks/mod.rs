//! Copilot's hooks: loading them, and running an event's.

mod action;
mod answer;
mod chain;
mod clients;
mod config;
mod dialect;
mod dispatch;
mod event;
mod evidence;
mod fields;
mod guard;
mod hook;
mod launch;
mod load;
mod long_text;
mod matcher;
mod notify;
mod outcome;
mod payload;
pub mod powershell;
mod request;
mod response;
mod script;
mod settle;
mod shell;
mod standing;
mod twins;
mod users_scripts;
mod wire;

use anyhow::Result;

pub use answer::{Answer, Verdict};
pub use clients::Client;
pub use dispatch::{Caller, Dispatcher, Input, Mode, could_match_tool};
pub use event::{Event, Power, Spelling, Subject, is_unsupported_event};
pub use fields::{Fields, ToolResult};
pub use guard::TURN_OFF_ADVICE;
pub use hook::{Hook, PinnedHook};
pub use load::add_agents_hooks;
pub use matcher::Matcher;
pub use payload::camel_case_fields;
pub use request::Request;
pub use response::{Decision, Response, Run};
pub use shell::{quote, quote_path};
pub use standing::Hooks;
pub use twins::shadow as shadow_twins;

use crate::workspace::Workspace;

/// Answers a `hook run` request. To run several events in one process, share a `Dispatcher`.
pub fn run(
    workspace: &Workspace,
    event: Event,
    hooks: &[PinnedHook],
    request: &Request,
) -> Result<Response> {
    Dispatcher::new(workspace, hooks, request.mode()).answer(event, request, Client::Opencode, None)
}
