//! `sessionStart`: at a session's first message and, for Claude's hooks, at each compaction.

use anyhow::Result;

use super::hooks::fire;
use super::state::{Session, Startup};
use crate::hooks::{Event, Fields, Response};
use crate::project::Project;
use crate::text::Tag;

const CONTEXT_TAG: Tag = Tag("session_start_context");

/// Whether a compaction fires `sessionStart` again.
pub fn restarts_at_compaction(session: &Session) -> bool {
    !session.is_subagent() && has_claudes_hooks(session)
}

fn has_claudes_hooks(session: &Session) -> bool {
    let mut hooks = session.hooks().iter();
    hooks.any(|active| active.hook.follows_compaction())
}

/// Reads no file unless a hook could have left one.
pub fn stored(session: &Session) -> Startup {
    match session.folder() {
        Some(folder) if has_claudes_hooks(session) => Startup::read(folder),
        _ => Startup::default(),
    }
}

pub fn keep_env(session: &mut Session, started: &Response) {
    update(session, |startup| startup.env.clone_from(&started.env));
}

/// A summary takes the place of the messages, so the new context goes into the system prompt.
pub fn restart(project: &Project, session: &mut Session) -> Result<()> {
    let restarted = fire(
        project,
        session,
        Event::SessionStart,
        Fields::of([("source", "compact".into())]),
    )?;
    update(session, |startup| {
        startup.env.extend(restarted.env);
        startup.context_after_compaction =
            restarted.context.map(|text| CONTEXT_TAG.wrap(&[], &text));
    });
    Ok(())
}

fn update(session: &mut Session, change: impl FnOnce(&mut Startup)) {
    let mut startup = stored(session);
    change(&mut startup);
    if let Some(folder) = session.folder()
        && startup != stored(session)
        && let Err(error) = startup.write(folder)
    {
        session.notify_once(format!(
            "The variables and context of SessionStart hooks are lost, because the session's \
             folder cannot be written ({error})."
        ));
    }
}
