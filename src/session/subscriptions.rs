//! Which calls and events the plugin has to carry to the binary. The others cost no spawn.

use schemars::JsonSchema;
use serde::Serialize;

use super::hooks::{any_agent_listens, listeners, listens, stop_event};
use super::policy::moves::MOVE_TOOL;
use super::policy::{mcp_access, skills};
use super::startup;
use super::state::{ActiveAgent, Session};
use crate::hooks::{ActiveHook, Event, could_match_tool};
use crate::opencode::Limits;
use crate::text::fingerprint;
use crate::tools::{Ability, Host, TASK, TOOLS, Tool, needs_permission};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Needs")]
pub struct Subscriptions {
    id: String,
    /// The subscriptions apply only while the session has this agent. Under another, everything is needed.
    agent: Option<String>,
    before_tool: Tools,
    after_tool: Tools,
    after_failure: Tools,
    stop: bool,
    /// Whether a compaction runs hooks.
    compaction: bool,
    /// Whether the start of a subagent may run hooks.
    subagent_start: bool,
    /// Whether any hook gets a transcript, which should then outlast a compaction.
    transcript: bool,
    error: bool,
    notification: bool,
    end: bool,
    /// Whether a call that touches a file comes with the steps of the last request.
    steps: bool,
}

/// A set of tools, by OpenCode's names.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Tools {
    Only(Vec<&'static str>),
    Except(Vec<&'static str>),
}

/// All that the subscriptions are worked out from.
#[derive(Serialize)]
struct Basis<'a> {
    host: Host,
    agent: &'a ActiveAgent,
    limits: Vec<&'a Limits>,
    guards: Vec<&'a ActiveHook>,
    on_success: Vec<&'a ActiveHook>,
    on_failure: Vec<&'a ActiveHook>,
    judges_permissions: bool,
    has_rules: bool,
    has_shell_env: bool,
    limits_servers: bool,
    notification: bool,
    protects_hooks: bool,
    rules_before_write: bool,
    withholds_skills: bool,
    stop: bool,
    compaction: bool,
    subagent_start: bool,
    transcript: bool,
    error: bool,
    end: bool,
}

/// The session's subscriptions, unless the plugin has them. Trying every matcher on every tool takes time.
pub fn if_changed(session: &Session) -> Option<Subscriptions> {
    // After a switch, the new agent's limits are not at hand until the next call.
    if session.facts.id.is_empty() || session.agent.name != session.facts.agent {
        return None;
    }
    let basis = Basis::of(session);
    if session.facts.needs_id == Some(basis.id()) {
        return None;
    }
    Some(basis.subscriptions())
}

impl<'a> Basis<'a> {
    fn of(session: &'a Session) -> Self {
        Self {
            host: session.host,
            agent: &session.agent,
            limits: session.limits().collect(),
            guards: listeners(session, Event::PreToolUse),
            on_success: listeners(session, Event::PostToolUse),
            on_failure: listeners(session, Event::PostToolUseFailure),
            judges_permissions: listens(session, Event::PermissionRequest),
            has_rules: session.permission_rules().next().is_some(),
            has_shell_env: !startup::stored(session).env.is_empty(),
            limits_servers: !mcp_access::tool_rules(session).is_empty(),
            notification: listens(session, Event::Notification),
            protects_hooks: session.has_setting(|settings| settings.protect_hooks),
            rules_before_write: session.has_setting(|settings| settings.rules_before_write),
            withholds_skills: !session.memory.directory.withheld_skills.is_empty(),
            stop: listens(session, stop_event(session)),
            compaction: listens(session, Event::PreCompact)
                || startup::restarts_at_compaction(session),
            subagent_start: any_agent_listens(session, Event::SubagentStart),
            transcript: Event::all()
                .any(|event| event.has_transcript() && any_agent_listens(session, event)),
            error: listens(session, Event::ErrorOccurred),
            end: session.has_started() && listens(session, Event::SessionEnd),
        }
    }

    fn id(&self) -> String {
        fingerprint(self)
    }

    fn subscriptions(&self) -> Subscriptions {
        let checks_any_tool = !self.guards.is_empty()
            || self.judges_permissions
            || self.has_rules
            || self.limits_servers
            || self.limits.iter().any(|limits| limits.tools.is_some());
        let mut before_tool = self.tools(checks_any_tool, |tool| self.is_checked(tool));
        if self.host == Host::Opencode2
            && let Tools::Only(tools) = &mut before_tool
        {
            tools.push(MOVE_TOOL);
        }
        Subscriptions {
            id: self.id(),
            agent: self.agent.name.clone(),
            before_tool,
            after_tool: self.tools(!self.on_success.is_empty(), |tool| {
                any_matches(&self.on_success, Event::PostToolUse, tool)
            }),
            after_failure: self.tools(!self.on_failure.is_empty(), |tool| {
                any_matches(&self.on_failure, Event::PostToolUseFailure, tool)
            }),
            stop: self.stop,
            compaction: self.compaction,
            subagent_start: self.subagent_start,
            transcript: self.transcript,
            error: self.error,
            notification: self.notification,
            end: self.end,
            steps: self.rules_before_write,
        }
    }

    fn is_checked(&self, tool: &str) -> bool {
        self.has_rules
            || ((self.has_shell_env || self.protects_hooks)
                && Tool::has_ability(tool, Ability::Shell))
            || self.limits.iter().any(|limits| !limits.allows_tool(tool))
            || ((self.protects_hooks || self.rules_before_write)
                && Tool::has_ability(tool, Ability::Edit))
            || (self.judges_permissions && Tool::named(tool).is_some_and(needs_permission))
            || tool == TASK.opencode.on(self.host)
            || (self.withholds_skills && tool == skills::NATIVE_TOOL)
            || any_matches(&self.guards, Event::PreToolUse, tool)
    }

    /// Only the tools in the table can be judged beforehand. `others` stands for all the rest,
    /// such as those of MCP servers.
    fn tools(&self, others: bool, is_needed: impl Fn(&str) -> bool) -> Tools {
        let mut differing = Vec::new();
        for tool in TOOLS {
            let name = tool.opencode.on(self.host);
            if !name.is_empty() && is_needed(name) != others {
                differing.push(name);
            }
        }
        if others {
            Tools::Except(differing)
        } else {
            Tools::Only(differing)
        }
    }
}

fn any_matches(hooks: &[&ActiveHook], event: Event, tool: &str) -> bool {
    could_match_tool(hooks.iter().copied(), event, tool)
}
