//! Reading a directory's commands, agents and tools for OpenCode, at its start and for each message.

use super::commands::registry;
use super::opencode1;
use super::protocol::{AgentMemo, RegisteredAgent, Registration, RosterEntry};
use super::state::Session;
use crate::opencode::native::{NativeAgent, coordinator_denies};
use crate::opencode::setup::Setup;
use crate::opencode::{ToolName, UserConfig};
use crate::project::Project;
use crate::text::{fingerprint, summary};
use crate::tools::file_tools;
use crate::workspace::Scope;

/// Puts the registration in the response if it has changed, and returns its agents. While the
/// project cannot be read, an earlier registration stays, and the result is `None`.
pub fn refresh(
    project: &Project,
    session: &mut Session,
    taken: &UserConfig,
) -> Option<Vec<RegisteredAgent>> {
    let workspace = &project.workspace;
    let earlier = session.memory.directory.settings.clone();
    if earlier.is_some() && !workspace.reads_project_files() {
        return None;
    }
    let settings = match session.active() {
        Some(active) => active.settings.agents.clone(),
        None => earlier.unwrap_or_else(|| workspace.settings().agents()),
    };
    let user = taken.clone().with_project(project);
    let setup = Setup::of(project, session.host, &user, &settings);
    session.notify_each_once(setup.notices);
    opencode1::report_late_project(session);
    let registration = Registration {
        commands: registry::for_opencode(project, &user, session.host),
        denies_for_others: coordinator_denies(&setup.agents, session.host),
        agents: registered(setup.agents),
        tools: setup.tools,
        watch: setup.watch,
        file_tools: file_tools(),
        wants_models: settings.use_models,
    };

    let directory = &mut session.memory.directory;
    directory.settings = Some(settings);
    directory.is_user_only = !workspace.reads_project_files();
    directory.has_memory_tool = registration
        .tools
        .iter()
        .any(|tool| tool.name == ToolName::Memory);
    directory.withheld_skills = setup.withheld_skills;
    directory.mcp_servers = user.mcp_servers;
    directory.mcp_plugins.extend(project.servers().plugins());
    // A server whose removal is pending still runs, and guards must still know its tools' names.
    for name in directory.servers.keys() {
        if !directory.mcp_servers.contains(name) {
            directory.mcp_servers.push(name.clone());
        }
    }
    let print = fingerprint(&registration);
    if directory.registration == print {
        return Some(registration.agents);
    }
    directory.registration = print;
    let agents = registration.agents.clone();
    session.new_registration = Some(registration);
    Some(agents)
}

/// `failure` is why the same call has just failed.
pub fn report_failure(session: &mut Session, failure: &str) {
    let mut parts = session
        .active()
        .into_iter()
        .flat_map(|active| &active.parts);
    let effect = if parts.any(|part| part.scope == Scope::Project) {
        "The hooks that you have approved apply"
    } else {
        "Your own hooks apply, and the project's do not"
    };
    session.notify_once(format!(
        "This project's Copilot files could not be read: {}. {effect}. Run `jumpseat check`.",
        summary(failure, 400)
    ));
}

fn registered(natives: Vec<NativeAgent>) -> Vec<RegisteredAgent> {
    let mut agents = Vec::new();
    for native in natives {
        agents.push(RegisteredAgent {
            memo: AgentMemo {
                agent: native.agent.clone(),
                display_name: native.display_name.clone(),
                description: native.description.clone(),
                limits: native.limits,
            },
            entry: RosterEntry {
                name: native.name,
                agent: native.agent,
                mode: native.mode,
                hidden: native.hidden,
                needs_coordinator: native.needs_coordinator,
            },
            display_name: native.display_name,
            description: native.description,
            denies: native.denies,
            tools_to_name: native.tools_to_name,
        });
    }
    agents
}
