//! `sessionStart`: at a session's first message and, for Claude's hooks, at each compaction.

use anyhow::Result;

use super::Context;
use super::hooks::fields;
use crate::hooks::{Event, Response};
use crate::record::Startup;
use crate::text::Tag;

const CONTEXT_TAG: Tag = Tag("session_start_context");

/// Whether a compaction fires `sessionStart` again.
pub fn restarts_at_compaction(context: &Context) -> bool {
    !context.is_subagent() && has_claudes_hooks(context)
}

fn has_claudes_hooks(context: &Context) -> bool {
    let mut hooks = context.hooks_in_force().iter();
    hooks.any(|pinned| pinned.hook.follows_compaction())
}

/// Reads no file unless a hook could have left one.
pub fn stored(context: &Context) -> Startup {
    match &context.keeper {
        Some(keeper) if has_claudes_hooks(context) => Startup::read(&keeper.store),
        _ => Startup::default(),
    }
}

pub fn keep_env(context: &mut Context, started: &Response) {
    update(context, |startup| startup.env.clone_from(&started.env));
}

/// A summary takes the place of the messages, so the new context goes into the system prompt.
pub fn restart(context: &mut Context) -> Result<()> {
    let restarted = context.fire(Event::SessionStart, fields([("source", "compact".into())]))?;
    update(context, |startup| {
        startup.env.extend(restarted.env);
        startup.context_after_compaction =
            restarted.context.map(|text| CONTEXT_TAG.wrap(&[], &text));
    });
    Ok(())
}

fn update(context: &mut Context, change: impl FnOnce(&mut Startup)) {
    let mut startup = stored(context);
    change(&mut startup);
    if let Some(keeper) = &context.keeper
        && startup != stored(context)
        && let Err(error) = startup.write(&keeper.store)
    {
        context.notices.push(format!(
            "The variables and context of SessionStart hooks are lost, because the session's \
             folder cannot be written ({error})."
        ));
    }
}
