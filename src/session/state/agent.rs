//! The agent that a session runs under.

use super::memory::recall;
use super::record::AgentLimits;
use crate::diagnostic::Refusal;
use crate::opencode::Limits;
use crate::session::protocol::{AgentMemo, SessionFacts};

#[derive(Default, serde::Serialize)]
pub struct ActiveAgent {
    /// OpenCode's name for the agent.
    pub name: Option<String>,
    /// Copilot's name for it. `None` for an agent of OpenCode's or of the user's OpenCode config.
    pub copilot: Option<String>,
    /// The limits as the session first saw them.
    pub first: Option<Limits>,
    /// The agent as it is on disk.
    pub latest: Option<AgentMemo>,
}

impl From<AgentMemo> for AgentLimits {
    fn from(AgentMemo { agent, limits, .. }: AgentMemo) -> Self {
        Self { agent, limits }
    }
}

impl ActiveAgent {
    /// The plugin's memo stands in when nothing is `stored`.
    pub fn of(facts: &SessionFacts, stored: Option<AgentLimits>) -> Result<Self, Refusal> {
        let first = match (stored, &facts.first_memo) {
            (None, Some(memo)) => Some(recall::<AgentMemo>(memo)?.into()),
            (stored, _) => stored,
        };
        let latest: Option<AgentMemo> = facts.latest_memo.as_ref().map(recall).transpose()?;
        let copilot = match &first {
            Some(first) => Some(first.agent.clone()),
            None => latest.as_ref().map(|memo| memo.agent.clone()),
        };
        Ok(Self {
            name: facts.agent.clone(),
            copilot,
            first: first.map(|first| first.limits),
            latest,
        })
    }
}
