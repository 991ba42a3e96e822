//! `enforcePromptTools`: how long a prompt's `tools` apply.

use crate::opencode::Limits;
use crate::session::state::Session;

pub fn add(session: &mut Session, limits: Limits) {
    session.member.has_queued_limits = session.memory.session.is_in_turn;
    session.member.turn_limits.push(limits);
}

/// A message that arrives during a turn joins it, and must not lift its limits.
pub fn lift_for_message(session: &mut Session) {
    if !session.memory.session.is_in_turn {
        session.member.turn_limits.clear();
    }
}

pub fn lift_at_turn_end(session: &mut Session) {
    if !std::mem::take(&mut session.member.has_queued_limits) {
        session.member.turn_limits.clear();
    }
}
