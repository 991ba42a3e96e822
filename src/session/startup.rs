//! `sessionStart`: at a session's first message, at the first message after a hook is approved and, for Claude's hooks, at each compaction.

use anyhow::Result;

use super::hooks::{fire, fire_these, runnable};
use super::state::{Session, Startup, start_hook_id};
use crate::hooks::{ActiveHook, Event, Fields};
use crate::project::Project;
use crate::text::{Tag, paragraphs};

const CONTEXT_TAG: Tag = Tag("session_start_context");

/// Whether a compaction fires `sessionStart` again.
pub fn restarts_at_compaction(session: &Session) -> bool {
    !session.is_subagent() && has_claudes_hooks(session)
}

fn has_claudes_hooks(session: &Session) -> bool {
    let mut hooks = session.hooks();
    hooks.any(|active| active.hook.follows_compaction())
}

/// Reads no file unless a hook could have left one.
pub fn stored(session: &Session) -> Startup {
    match session.folder() {
        Some(folder) if has_claudes_hooks(session) => Startup::read(folder),
        _ => Startup::default(),
    }
}

/// Runs each `sessionStart` hook once in a run of OpenCode. Its context waits for the next message
/// that gets through.
pub fn start(
    project: &Project,
    session: &mut Session,
    is_resumed: bool,
    prompt: &str,
) -> Result<()> {
    let is_first = !session.has_started();
    let earlier = session.record().filter(|_| !is_first);
    let mut started_hooks = earlier
        .map(|record| record.started_hooks.clone())
        .unwrap_or_default();
    let is_due = |active: &ActiveHook| !started_hooks.contains(&start_hook_id(active));
    let due = runnable(project, session, Event::SessionStart, is_due);
    if due.is_empty() && !is_first {
        return Ok(());
    }
    let source = if is_resumed { "resume" } else { "new" };
    let fields = Fields::of([("source", source.into()), ("initialPrompt", prompt.into())]);
    let started = fire_these(project, session, Event::SessionStart, fields, &due)?;
    started_hooks.extend(due.iter().map(start_hook_id));
    session.set_started(true);
    session.update(|record| record.started_hooks = started_hooks);
    update(session, |startup| {
        if is_first {
            startup.env.clear();
        }
        startup.env.extend(started.env);
    });
    let waiting = session.memory.session.start_context.take();
    session.memory.session.start_context =
        paragraphs([waiting.as_deref(), started.context.as_deref()]);
    Ok(())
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
