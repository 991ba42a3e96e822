//! Staying with the agent that a handoff or a prompt leads to. OpenCode 1 has no agent for a
//! session: each message names the one that the client has picked.

use crate::opencode::native::Mode;
use crate::session::protocol::RosterEntry;
use crate::session::state::{Redirect, Session};
use crate::text::summary;
use crate::tools::Host;

/// Ends a redirect, for a client whose picker cannot: it still shows the old agent.
const BACK: &str = "/copilot-handoff back";

/// Returns whether the client is to move its picker to `agent`. If it cannot, the messages that
/// follow are redirected.
pub fn stay_with(
    session: &mut Session,
    agent: &str,
    roster: &[RosterEntry],
    has_picker: bool,
) -> bool {
    session.member.handoff = None;
    let picked = session.facts.agent.clone().filter(|picked| picked != agent);
    let Some(picked) = picked.filter(|_| session.host == Host::Opencode1) else {
        return false;
    };
    let can_be_picked =
        RosterEntry::find(roster, agent).is_none_or(|entry| entry.mode != Mode::Subagent);
    // At a session's first message the TUI sets its picker itself, and would move it too far.
    if has_picker && can_be_picked && session.stored_member().agent.is_some() {
        return true;
    }
    session.notify(format!(
        "Messages now go to `{}`, even while `{}` is picked. Pick another agent, or type {BACK}.",
        summary(agent, 60),
        summary(&picked, 60)
    ));
    session.member.handoff = Some(Redirect {
        from: picked,
        to: agent.to_owned(),
    });
    false
}

/// Switches to the agent that a message goes to in place of the picked one, and returns its name.
/// An error says that the agent is gone.
pub fn follow(session: &mut Session, roster: &[RosterEntry]) -> Result<Option<String>, String> {
    let is_picked = |redirect: &Redirect| Some(&redirect.from) == session.facts.agent.as_ref();
    let Some(redirect) = session.member.handoff.take().filter(is_picked) else {
        return Ok(None);
    };
    let was_copilots = session
        .record()
        .is_some_and(|record| record.agents.contains_key(&redirect.to));
    if was_copilots && RosterEntry::find(roster, &redirect.to).is_none() {
        return Err(format!(
            "The agent `{}` is gone, so this was not sent. The next message goes to `{}`.",
            summary(&redirect.to, 60),
            summary(&redirect.from, 60)
        ));
    }
    session.switch_agent(roster, &redirect.to);
    // The user has picked no other agent, so the one that the model loaded stays.
    session.member.loaded_agent = session.stored_member().loaded_agent.clone();
    session.member.handoff = Some(redirect.clone());
    Ok(Some(redirect.to))
}

/// Ends a redirect if `text` asks for that, and returns the answer.
pub fn go_back(session: &mut Session, text: &str) -> Option<String> {
    let words = text.trim().trim_matches('"').split_whitespace();
    if !words.eq(BACK.split(' ')) {
        return None;
    }
    let redirect = session.member.handoff.take()?;
    Some(format!(
        "Messages go to `{}` again.",
        summary(&redirect.from, 60)
    ))
}
