//! A command that OpenCode 1 runs as a subagent, such as `/review`. If its start is refused, the
//! user gets a bare server error, so it is judged at the message.

use crate::session::policy::agent_limits::{subagent_to_start, tool_refusal};
use crate::session::protocol::RosterEntry;
use crate::session::state::Session;
use crate::tools::TASK;

/// Whether the command is to run in this session instead, as one for the picked agent can. An error
/// says why it cannot run at all.
pub fn runs_inline(session: &Session, roster: &[RosterEntry], agent: &str) -> Result<bool, String> {
    let refusal =
        tool_refusal(session, TASK.opencode.v1).or(subagent_to_start(session, roster, agent).err());
    if session.facts.agent.as_deref() == Some(agent) {
        // After a handoff, the picked agent is not the one that has the work.
        return Ok(refusal.is_some() || session.member.handoff.is_some());
    }
    match refusal {
        Some(refusal) => Err(format!(
            "This command runs as a subagent, and was not started. {refusal}"
        )),
        None => Ok(false),
    }
}
