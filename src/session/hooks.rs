//! Running a session's hooks for an event.

use anyhow::Result;

use super::opencode1::confirmations;
use super::state::Session;
use super::{approvals, run_log};
use crate::hooks::{ActiveHook, Caller, Dispatcher, Event, Fields, Input, Mode, Response, Subject};
use crate::project::Project;
use crate::transcript::{self, Origin, Transcript};
use crate::workspace::Workspace;

/// Runs the hooks that listen to `event`, logs them, and passes on their notices. `preToolUse`
/// also applies the permission rules.
pub fn fire(
    project: &Project,
    session: &mut Session,
    event: Event,
    fields: Fields,
) -> Result<Response> {
    let hooks = runnable(project, session, event, |_| true);
    fire_these(project, session, event, fields, &hooks)
}

/// The listeners that `is_wanted` picks, once their files have been compared with the approved ones.
/// A hook that is not as approved is blocked: a guard then refuses its calls, and any other is left out.
pub fn runnable(
    project: &Project,
    session: &mut Session,
    event: Event,
    is_wanted: impl Fn(&ActiveHook) -> bool,
) -> Vec<ActiveHook> {
    let agents = active_agents(session, event);
    let verified = |session: &Session| {
        let is_due = |active: &ActiveHook| active.runs_for(event, &agents) && is_wanted(active);
        let active = session.active();
        active.map_or_else(Vec::new, |active| {
            active.verified_hooks(&project.workspace, is_due)
        })
    };
    let mut hooks = verified(session);
    if hooks.iter().any(|active| active.hook.blocked.is_some()) {
        // The version on disk may be approved too, as after a switch of branches.
        approvals::review_and_report(project, session);
        hooks = verified(session);
    }
    block_untrusted_code(&project.workspace, session, &mut hooks);
    hooks.retain(|active| active.hook.blocked.is_none() || active.hook.is_guard());
    hooks
}

/// The loader's check is not enough. A session may have a hook's last good version, which was loaded in
/// another project, and this project's files may have changed since.
fn block_untrusted_code(workspace: &Workspace, session: &mut Session, hooks: &mut [ActiveHook]) {
    for active in hooks.iter_mut().filter(|own| own.hook.blocked.is_none()) {
        if !session
            .active()
            .is_some_and(|all| all.runs_in_every_project(active))
        {
            continue;
        }
        let file = workspace.path_shown_as(&active.path);
        if let Some(warning) = active.hook.block_if_untrusted(workspace, &file) {
            session.notify_once(warning.notice());
        }
    }
}

/// `hooks` are from `runnable`.
pub fn fire_these(
    project: &Project,
    session: &mut Session,
    event: Event,
    mut fields: Fields,
    hooks: &[ActiveHook],
) -> Result<Response> {
    let is_for_rules = event == Event::PreToolUse;
    let rules = Vec::from_iter(session.permission_rules().filter(|_| is_for_rules).cloned());
    if hooks.is_empty() && rules.is_empty() {
        return Ok(Response::default());
    }
    (session.frontend.announce_hooks)();
    add_session_ids(session, event, &mut fields);
    if event.has_transcript() {
        add_transcript(project, session, &mut fields);
    }
    let caller = &Caller {
        host: Some(session.host),
        active_agents: active_agents(session, event),
        mcp_servers: session.memory.directory.known_servers(),
        continuations: session.memory.session.continuations,
    };
    // The arguments can hold a whole file, so they are copied only if an answer may apply.
    let may_be_answered = confirmations::has_questions(session);
    let args = fields
        .tool_args
        .as_ref()
        .filter(|_| may_be_answered)
        .cloned();
    let firing = run_log::Firing::of(event, &fields);
    let dispatcher = Dispatcher::new(&project.workspace, hooks, &rules, Mode::Run);
    let mut response = dispatcher.fire(Input {
        event,
        fields,
        caller,
    })?;
    session.notify_each_once(response.notices.drain(..));
    if !response.runs.is_empty() {
        approvals::note_outputs(project, session, hooks);
    }
    if let (Some(tool), Some(args)) = (&firing.tool, &args) {
        confirmations::mark_if_answered(session, tool, args, &mut response);
    }
    run_log::append(project, session, &firing, &response);
    Ok(response)
}

/// The hooks that listen to `event` under the session's agents.
pub fn listeners(session: &Session, event: Event) -> Vec<&ActiveHook> {
    let active_agents = active_agents(session, event);
    let hooks = session.hooks();
    hooks
        .filter(|hook| hook.runs_for(event, &active_agents))
        .collect()
}

pub fn listens(session: &Session, event: Event) -> bool {
    !listeners(session, event).is_empty()
}

/// Also counts the hooks of agents that are not active, such as a subagent before it starts.
pub fn any_agent_listens(session: &Session, event: Event) -> bool {
    session.hooks().any(|active| active.hook.listens_to(event))
}

pub fn stop_event(session: &Session) -> Event {
    if session.is_subagent() {
        Event::SubagentStop
    } else {
        Event::AgentStop
    }
}

/// A subagent inherits only the hooks on tool calls. The others are about their agent's own turn.
fn active_agents(session: &Session, event: Event) -> Vec<String> {
    if event.row().subject == Subject::Tool {
        session.guarding_agents()
    } else {
        session.own_agents()
    }
}

fn add_session_ids(session: &Session, event: Event, fields: &mut Fields) {
    fields.session_id = Some(session.facts.id.clone());
    let Some(parent) = &session.facts.parent_id else {
        return;
    };
    let name = session
        .agent
        .copilot
        .as_ref()
        .or(session.agent.name.as_ref());
    let mut others = vec![
        ("agentId", Some(&session.facts.id)),
        ("agentType", name),
        ("parentAgentId", Some(parent)),
    ];
    if event.row().subject == Subject::Subagent {
        // These belong to the parent's session, as in Copilot.
        fields.session_id = Some(parent.clone());
        fields.agent_name = name.cloned();
        let memo = session.agent.latest.as_ref();
        let display_name = memo.map(|memo| &memo.display_name);
        others.push(("agentDisplayName", display_name.or(name)));
        others.push(("agentDescription", memo.map(|memo| &memo.description)));
    }
    for (key, value) in others {
        if let Some(value) = value {
            fields.other.insert(key.to_owned(), value.as_str().into());
        }
    }
}

/// Without a transcript the hooks still run, and lack the field.
fn add_transcript(project: &Project, session: &mut Session, fields: &mut Fields) {
    let written = match &session.facts.transcript {
        None => return,
        Some(Transcript::Failure(cause)) => Err(format!("could not be fetched ({cause})")),
        Some(Transcript::Conversations(conversations)) => {
            let origin = Origin {
                workspace: &project.workspace,
                host: Some(session.host),
                mcp_servers: &session.memory.directory.known_servers(),
                root_id: &session.facts.root_id,
                session_id: &session.facts.id,
            };
            transcript::write(&origin, conversations)
                .map_err(|error| format!("could not be written ({error})"))
        }
    };
    match written {
        Ok(file) => fields.set_transcript(&file),
        Err(what) => session.notify_once(format!(
            "Hooks ran without `transcriptPath`, because the session's transcript {what}."
        )),
    }
}
