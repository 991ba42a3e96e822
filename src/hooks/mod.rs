//! Copilot's hooks: loading them, and running an event's.

mod answer;
mod chain;
mod config;
mod dialect;
mod event;
mod guard;
mod hook;
mod load;
mod matcher;
mod notify;
mod payload;
mod request;
mod script;

use anyhow::{Context, Result};

use chain::Chain;
pub use dialect::has_word;
pub use event::Event;
pub use hook::{Hook, PinnedHook};
pub use load::{Hooks, load};
pub use payload::camel_case_fields;
pub use request::{Decision, Request, Response, Run};
pub use script::quote;

use crate::sys::process::Runner;
use crate::tools::Call;
use crate::workspace::Workspace;

/// Runs those of `hooks` that listen to `event` and, for an agent's hooks, whose agent is active.
pub fn run(
    workspace: &Workspace,
    event: Event,
    hooks: &[PinnedHook],
    request: &Request,
) -> Result<Response> {
    let is_active = |agent: &String| {
        [&request.agent, &request.loaded_agent]
            .into_iter()
            .flatten()
            .any(|active| active == agent)
    };
    let listens = |pinned: &&PinnedHook| {
        pinned.hook.events().any(|own| own == event)
            && pinned.hook.agent.as_ref().is_none_or(is_active)
    };
    let hooks: Vec<&PinnedHook> = hooks.iter().filter(listens).collect();

    let mut fields = request.fields.clone();
    fields.complete(event, request.continuations);
    let tool = fields
        .tool_name
        .take()
        .zip(fields.tool_args.take())
        .filter(|_| event.is_about_tool());
    let call = tool.as_ref().map(|(name, args)| {
        Call::new(
            name,
            args.clone(),
            request.host,
            &request.mcp_servers,
            workspace,
        )
    });

    let runner = (!request.dry_run)
        .then(Runner::new)
        .transpose()
        .context("cannot watch for signals")?;
    let mut chain = Chain::new(workspace, event, fields, runner);
    match call {
        Some(call) if event == Event::PreToolUse => guard::judge(&mut chain, &hooks, call, request),
        Some(call) => notify::notify(
            &mut chain,
            &hooks,
            &call.views().into_iter().map(Some).collect::<Vec<_>>(),
            request,
        ),
        None => notify::notify(&mut chain, &hooks, &[None], request),
    }
    Ok(chain.finish())
}
