//! Which calls and events the plugin has to carry to the binary. The others cost no spawn.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use super::Context;
use super::agent::ActiveAgent;
use super::moves::MOVE_TOOL;
use super::protect::changes_files;
use super::tool_call::{answers_hooks, is_shell_tool, is_subagent_tool};
use super::{skills, startup};
use crate::hooks::{Event, PinnedHook, could_match_tool};
use crate::text::fingerprint;
use crate::tools::{Host, TOOLS, Tool, needs_permission};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Needs {
    id: String,
    /// They hold only while the session has this agent. Under another, everything is needed.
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

/// All that needs are worked out from.
#[derive(Serialize)]
struct Basis<'a> {
    host: Host,
    agent: &'a ActiveAgent,
    guards: Vec<&'a PinnedHook>,
    on_success: Vec<&'a PinnedHook>,
    on_failure: Vec<&'a PinnedHook>,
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

/// The session's needs, unless the plugin has them. Trying every matcher on every tool takes time.
pub fn if_changed(context: &Context) -> Option<Needs> {
    // After a switch, the new agent's limits are not at hand until the next moment.
    if context.session.id.is_empty() || context.agent.name != context.session.agent {
        return None;
    }
    let basis = Basis::of(context);
    if context.session.needs_id == Some(basis.id()) {
        return None;
    }
    Some(basis.needs())
}

impl<'a> Basis<'a> {
    fn of(context: &'a Context) -> Self {
        Self {
            host: context.host,
            agent: &context.agent,
            guards: context.listeners(Event::PreToolUse),
            on_success: context.listeners(Event::PostToolUse),
            on_failure: context.listeners(Event::PostToolUseFailure),
            judges_permissions: context.listens(Event::PermissionRequest),
            has_rules: !context.rules_in_force().is_empty(),
            has_shell_env: !startup::stored(context).env.is_empty(),
            limits_servers: !context.server_rules().is_empty(),
            notification: context.listens(Event::Notification),
            protects_hooks: context.protects_hooks(),
            rules_before_write: context.wants_rules_first(),
            withholds_skills: !context.memory.directory.withheld_skills.is_empty(),
            stop: context.listens(context.stop_event()),
            compaction: context.listens(Event::PreCompact)
                || startup::restarts_at_compaction(context),
            subagent_start: context.any_agent_listens(Event::SubagentStart),
            transcript: Event::all()
                .any(|event| event.has_transcript() && context.any_agent_listens(event)),
            error: context.listens(Event::ErrorOccurred),
            end: context.has_started() && context.listens(Event::SessionEnd),
        }
    }

    fn id(&self) -> String {
        fingerprint(json!(self).to_string())
    }

    fn needs(&self) -> Needs {
        let checks_any_tool = !self.guards.is_empty()
            || self.judges_permissions
            || self.has_rules
            || self.limits_servers
            || self.agent.has_tool_limits();
        let mut before_tool = self.tools(checks_any_tool, |tool| self.is_checked(tool));
        if self.host == Host::Opencode2
            && let Tools::Only(tools) = &mut before_tool
        {
            tools.push(MOVE_TOOL);
        }
        let may_ask = self.protects_hooks
            || self.judges_permissions
            || self.has_rules
            || !self.guards.is_empty();
        Needs {
            id: self.id(),
            agent: self.agent.name.clone(),
            before_tool,
            after_tool: self.tools(!self.on_success.is_empty(), |tool| {
                let may_confirm = may_ask && answers_hooks(tool, self.host);
                may_confirm || any_matches(&self.on_success, Event::PostToolUse, tool)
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
            || (self.has_shell_env && is_shell_tool(tool))
            || self.agent.tool_refusal(tool).is_some()
            || ((self.protects_hooks || self.rules_before_write) && changes_files(tool))
            || (self.judges_permissions && Tool::named(tool).is_some_and(needs_permission))
            || is_subagent_tool(tool, self.host)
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

fn any_matches(hooks: &[&PinnedHook], event: Event, tool: &str) -> bool {
    could_match_tool(hooks.iter().copied(), event, tool)
}
