//! A command that OpenCode 1 runs as a subagent, such as `/review`. If its start is refused, the
//! user gets a bare server error.

use super::Context;
use super::agent::RosterEntry;
use crate::tools::TASK;

impl Context {
    /// Returns whether it is to run in this session instead, as one for the picked agent can. An
    /// error says why it cannot run at all.
    pub(super) fn settle_subtask(
        &self,
        roster: &[RosterEntry],
        agent: &str,
    ) -> Result<bool, String> {
        let refusal = self
            .agent
            .tool_refusal(TASK.opencode.v1)
            .or(self.agent.subagent_to_start(roster, agent).err());
        if self.session.agent.as_deref() == Some(agent) {
            // After a handoff, the picked agent is not the one that has the work.
            return Ok(refusal.is_some() || self.member.handoff.is_some());
        }
        match refusal {
            Some(refusal) => Err(format!(
                "This command runs as a subagent, and was not started. {refusal}"
            )),
            None => Ok(false),
        }
    }
}
