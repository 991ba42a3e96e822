//! When an MCP server starts.
//!
//! OpenCode runs a directory's servers for all its sessions. So a server starts or changes only as
//! some session's record has it.

use std::collections::BTreeMap;

use super::policy::mcp_access::is_for_agent;
use super::protocol::ServerChange;
use super::server_notices::{report_entries, report_files_left_outside};
use super::state::{KnownServer, Session};
use crate::approval::{Active, Review, ServerVersion};
use crate::catalog::{Entry, Status};
use crate::command::Scanner;
use crate::mcp::Server;
use crate::opencode::UserConfig;
use crate::opencode::names::agent_name;
use crate::opencode::servers::{self, Config};
use crate::project::Project;
use crate::sys::files::create_read_only_folder;
use crate::text::fingerprint;
use crate::tools::{TOOLS, mcp_prefix};

/// Brings the host's servers in line with the disk, as far as the session has approved it.
pub fn sync(project: &Project, session: &mut Session, taken: &UserConfig) {
    let approved = session.active().into_iter().flat_map(Active::servers);
    let approved = Vec::from_iter(approved.cloned());
    sync_with(project, session, taken, &approved, &[]);
}

/// The same before any session. A server that has changed since the last session is made known, and
/// starts only with a session that accepts it: a resumed one may not.
pub fn sync_at_opening(
    project: &Project,
    session: &mut Session,
    taken: &UserConfig,
    review: &Review,
) {
    let approved = Vec::from_iter(review.active.servers().cloned());
    let changed_parts = review.applied.iter().flat_map(|change| &change.new);
    let changed = Vec::from_iter(changed_parts.flat_map(|part| part.servers()).cloned());
    sync_with(project, session, taken, &approved, &changed);
}

fn sync_with(
    project: &Project,
    session: &mut Session,
    taken: &UserConfig,
    approved: &[ServerVersion],
    dormant: &[ServerVersion],
) {
    session.memory.directory.skipped_servers.clear();
    let has_none =
        project.servers().entries.is_empty() && session.memory.directory.servers.is_empty();
    if has_none || !project.workspace.reads_project_files() {
        return;
    }
    report_files_left_outside(&project.workspace, session);
    let user = taken.clone().with_project(project);
    report_entries(session, &servers::startable(project, &user, session.host));
    let entries = servers::entries(project.servers(), &user, session.host);
    let mut by_name: BTreeMap<&str, Vec<&Entry<&Server>>> = BTreeMap::new();
    for entry in entries
        .iter()
        .filter(|entry| entry.status == Status::Active)
    {
        by_name.entry(&entry.name).or_default().push(entry);
    }
    for name in session.memory.directory.servers.clone().into_keys() {
        let is_approved = approved.iter().any(|server| server.name == name);
        if !is_approved && !by_name.contains_key(name.as_str()) {
            session.memory.directory.servers.remove(&name);
            session.memory.directory.failed_servers.remove(&name);
            session.server_changes.push(ServerChange {
                name,
                config: None,
                starts: false,
                denied_action: None,
                owners: Vec::new(),
            });
        }
    }
    let mut scanner = Scanner::default();
    for (name, entries) in by_name {
        let mut sharers = Vec::new();
        for server in entries.iter().filter_map(|entry| entry.item) {
            let on_disk = ServerVersion::of(name, server, &project.workspace, &mut scanner);
            if approved.contains(&on_disk) {
                let may_start = !dormant.contains(&on_disk);
                sharers.push(Sharer {
                    server,
                    on_disk,
                    may_start,
                });
            }
        }
        offer_server(project, session, &sharers, &user.mcp_servers);
    }
}

/// An approved server as it is on disk. Several agents may have equal ones.
struct Sharer<'a> {
    server: &'a Server,
    on_disk: ServerVersion,
    may_start: bool,
}

fn offer_server(
    project: &Project,
    session: &mut Session,
    sharers: &[Sharer],
    all_names: &[String],
) {
    let Some(first) = sharers.first() else {
        return;
    };
    let (name, version) = (first.on_disk.name.as_str(), first.on_disk.version());
    let Some(launch) = &first.server.launch else {
        return;
    };
    if launch.outside_because_of.is_some() {
        // If that fails, the server cannot start, and OpenCode says so.
        let _ = create_read_only_folder(&project.workspace.outside_folder());
    }
    let config = Config::of(launch, session.host);
    let agents: Vec<&String> = sharers
        .iter()
        .flat_map(|sharer| &sharer.server.offer.agent)
        .collect();
    let owners = names_in_opencode(project, session, &agents);
    let earlier = session.memory.directory.servers.get(name);
    let is_running = earlier.is_some_and(|earlier| earlier.is_started);
    // OpenCode would log the command line of a program that it cannot start, secrets included.
    let has_program = first.server.program_fault(&project.workspace).is_none();
    if is_running && !has_program {
        return;
    }
    let is_wanted = sharers
        .iter()
        .any(|sharer| sharer.may_start && is_for_agent(session, &sharer.server.offer));
    let known = KnownServer {
        fingerprint: fingerprint((&config, &owners)),
        version: Some(version),
        is_started: is_running || (is_wanted && has_program),
    };
    if earlier == Some(&known) {
        return;
    }
    // A deny of `git_*` would also take the tools of `git_hub`.
    let prefix = mcp_prefix(name);
    let built_in = TOOLS
        .iter()
        .map(|tool| tool.opencode.on(session.host).to_owned());
    let mut others = all_names
        .iter()
        .filter(|other| *other != name)
        .map(|other| mcp_prefix(other))
        .chain(built_in);
    let can_deny = !owners.is_empty() && !others.any(|other| other.starts_with(&prefix));
    session.memory.directory.failed_servers.remove(name);
    session.server_changes.push(ServerChange {
        name: name.to_owned(),
        config: Some(config),
        starts: known.is_started,
        denied_action: can_deny.then(|| prefix + "*"),
        owners,
    });
    session
        .memory
        .directory
        .servers
        .insert(name.to_owned(), known);
}

fn names_in_opencode(project: &Project, session: &Session, agents: &[&String]) -> Vec<String> {
    let mut names = Vec::new();
    for agent in agents {
        names.push(agent_name(agent, session.host));
        let found = project.agents().get(agent);
        names.extend(found.and_then(|(_, agent)| agent.alias.clone()));
    }
    names
}
