//! The agent that a session runs under, and what its limits refuse.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::memory::recall;
use super::protocol::SessionFacts;
use crate::diagnostic::Refusal;
use crate::opencode::Limits;
use crate::opencode::native::Mode;
use crate::record::{AgentLimits, Record};
use crate::text::summary;
use crate::tools::{GENERAL, GENERAL_PURPOSE};

/// An agent that OpenCode has accepted.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct RosterEntry {
    /// Its name in OpenCode.
    pub name: String,
    /// The Copilot agent.
    pub agent: String,
    pub mode: Mode,
    /// Whether this is only a second name, for `--agent`.
    pub hidden: bool,
}

/// What a session needs to know about its own agent. The plugin keeps one for each agent.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Memo {
    pub agent: String,
    pub display_name: String,
    pub description: String,
    pub limits: Limits,
}

impl From<Memo> for AgentLimits {
    fn from(Memo { agent, limits, .. }: Memo) -> Self {
        Self { agent, limits }
    }
}

#[derive(Default, Serialize)]
pub struct ActiveAgent {
    /// By OpenCode's name for it.
    pub name: Option<String>,
    /// Its Copilot name, unless it is one of OpenCode's or the user's own.
    pub copilot: Option<String>,
    pub first: Option<Limits>,
    pub latest: Option<Memo>,
    /// Those that a prompt has set.
    pub of_turn: Vec<Limits>,
}

/// The entry that stands for the agent of this name, be it OpenCode's, Copilot's or a display name.
pub fn main_entry<'a>(roster: &'a [RosterEntry], name: &str) -> Option<&'a RosterEntry> {
    let named = roster.iter().find(|entry| entry.name == name);
    let agent = named.map_or(name, |entry| &entry.agent);
    roster
        .iter()
        .find(|entry| entry.agent == agent && !entry.hidden)
}

impl ActiveAgent {
    pub fn of(session: &SessionFacts, record: Option<&Record>) -> Result<Self, Refusal> {
        let name = session.agent.as_ref();
        let mut first = record.and_then(|record| record.agents.get(name?).cloned());
        if first.is_none()
            && let Some(memo) = &session.first_memo
        {
            first = Some(recall::<Memo>(memo)?.into());
        }
        let latest: Option<Memo> = session.latest_memo.as_ref().map(recall).transpose()?;
        let copilot = match &first {
            Some(first) => Some(first.agent.clone()),
            None => latest.as_ref().map(|memo| memo.agent.clone()),
        };
        Ok(Self {
            name: name.cloned(),
            copilot,
            first: first.map(|first| first.limits),
            latest,
            of_turn: Vec::new(),
        })
    }

    /// Both those that the session began with and those on disk hold, so an edit can only take
    /// away.
    pub fn limits(&self) -> impl Iterator<Item = &Limits> {
        let latest = self.latest.iter().map(|memo| &memo.limits);
        self.first.iter().chain(latest).chain(&self.of_turn)
    }

    /// What the user is told when the limits on disk are not those that the session holds.
    pub fn changed_limits(&self) -> Option<String> {
        let (first, latest) = (self.first.as_ref()?, self.latest.as_ref()?);
        if *first == latest.limits {
            return None;
        }
        Some(format!(
            "The limits of the agent `{}` have changed. What is narrower applies, and what is \
             wider waits for /copilot-reload.",
            summary(&latest.agent, 200)
        ))
    }

    pub fn has_tool_limits(&self) -> bool {
        self.limits().any(|limits| limits.tools.is_some())
    }

    /// What the model is told, when the agent may not use `tool`.
    pub fn tool_refusal(&self, tool: &str) -> Option<String> {
        let violated = self.limits().find(|limits| !limits.allows_tool(tool))?;
        Some(format!("`{tool}` is not allowed. {}", violated.refusal))
    }

    /// The same for a call that asks `server` for its resources.
    pub fn resource_refusal(&self, server: Option<&str>) -> Option<String> {
        let violated = self
            .limits()
            .find(|limits| !limits.allows_resources_of(server))?;
        Some(format!(
            "`server` must be one of: {}. {}",
            violated.resources_of.join(", "),
            violated.refusal
        ))
    }

    /// OpenCode's name for the subagent that the model has called, or what the model is told.
    pub fn subagent_to_start(
        &self,
        roster: &[RosterEntry],
        called: &str,
    ) -> Result<String, String> {
        let entry = main_entry(roster, called);
        let name = match entry {
            Some(entry) => &entry.name,
            None if called == GENERAL_PURPOSE => GENERAL,
            None => called,
        };
        if entry.is_some_and(|entry| entry.mode == Mode::Primary) {
            return Err(format!("Only the user can start the agent `{name}`."));
        }
        match self.limits().find(|limits| !limits.allows_subagent(name)) {
            Some(violated) => Err(format!(
                "The subagent `{name}` is not allowed. {}",
                violated.refusal
            )),
            None => Ok(name.to_owned()),
        }
    }
}
