//! What an agent's limits refuse. Each refusal is worded for the model.

use crate::agents::{self, Agent};
use crate::opencode::Limits;
use crate::opencode::native::Mode;
use crate::session::protocol::RosterEntry;
use crate::session::state::Session;
use crate::tools::{GENERAL, GENERAL_PURPOSE};

pub fn tool_refusal(session: &Session, tool: &str) -> Option<String> {
    let violated = session.limits().find(|limits| !limits.allows_tool(tool))?;
    Some(format!("`{tool}` is not allowed. {}", violated.refusal))
}

/// For a call that asks `server` for its resources.
pub fn resource_refusal(session: &Session, server: Option<&str>) -> Option<String> {
    let violated = session
        .limits()
        .find(|limits| !limits.allows_resources_of(server))?;
    Some(format!(
        "`server` must be one of: {}. {}",
        violated.resources_of.join(", "),
        violated.refusal
    ))
}

/// OpenCode's name for the subagent that the model has called, or else a refusal.
pub fn subagent_to_start(
    session: &Session,
    roster: &[RosterEntry],
    called: &str,
) -> Result<String, String> {
    let entry = RosterEntry::find(roster, called);
    let name = match entry {
        Some(entry) => &entry.name,
        None if called == GENERAL_PURPOSE => GENERAL,
        None => called,
    };
    if entry.is_some_and(|entry| entry.mode == Mode::Primary) {
        return Err(format!("Only the user can start the agent `{name}`."));
    }
    if entry.is_some_and(|entry| entry.needs_coordinator)
        && !agent_has(session, |limits| limits.subagents.is_some())
    {
        return Err(format!(
            "Only the user, or an agent that lists it in `agents`, can start the agent `{name}`."
        ));
    }
    match session
        .limits()
        .find(|limits| !limits.allows_subagent(name))
    {
        Some(violated) => Err(format!(
            "The subagent `{name}` is not allowed. {}",
            violated.refusal
        )),
        None => Ok(name.to_owned()),
    }
}

/// For what only an agent's own file can give: it must have been there at first, and still be.
pub fn agent_has(session: &Session, is_given: impl Fn(&Limits) -> bool) -> bool {
    session.agent_limits().next().is_some() && session.agent_limits().all(is_given)
}

/// The text of an agent that is loaded on top of the session's. It lists only the tools that both allow.
pub fn loaded_text(session: &Session, agent: &Agent, mcp_servers: &[String]) -> String {
    let mut access = agent.access(session.host, mcp_servers);
    access.narrow(session.host, |tool| {
        session.limits().all(|limits| limits.allows_tool(tool))
    });
    agents::loaded_text(agent, &access)
}
