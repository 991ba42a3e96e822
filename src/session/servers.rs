//! When an MCP server starts.
//!
//! OpenCode runs a directory's servers for all its sessions. So a server starts or changes only as
//! some session's record has it.

use std::collections::BTreeMap;

use super::policy::mcp_access::is_for_agent;
use super::protocol::ServerChange;
use super::server_notices::report_skipped;
use super::state::history::StoredSession;
use super::state::{KnownServer, Session};
use crate::catalog::{Entry, Status};
use crate::mcp::{ApprovedServer, Server};
use crate::opencode::UserConfig;
use crate::opencode::names::agent_name;
use crate::opencode::servers::{self, Config};
use crate::project::Project;
use crate::text::fingerprint;
use crate::tools::{TOOLS, mcp_prefix};

/// Brings the host's servers in line with the disk, as far as the session has approved it.
pub fn sync(project: &Project, session: &mut Session, taken: &UserConfig) {
    let has_none =
        project.servers().entries.is_empty() && session.memory.directory.servers.is_empty();
    if has_none || !project.workspace.reads_project_files() {
        return;
    }
    let user = taken.clone().with_project(project);
    let entries = servers::entries(project.servers(), &user, session.host);
    report_skipped(session, &entries);
    let mut by_name: BTreeMap<&str, Vec<&Entry<&Server>>> = BTreeMap::new();
    for entry in entries
        .iter()
        .filter(|entry| entry.status == Status::Active)
    {
        by_name.entry(&entry.name).or_default().push(entry);
    }
    let lists = approved_lists(project, session);
    for name in session.memory.directory.servers.clone().into_keys() {
        let is_approved = lists.iter().flatten().any(|approved| approved.name == name);
        if !is_approved && !by_name.contains_key(name.as_str()) {
            session.memory.directory.servers.remove(&name);
            session.server_changes.push(ServerChange {
                name,
                config: None,
                starts: false,
                denied_action: None,
                owners: Vec::new(),
            });
        }
    }
    for (name, mut sharers) in by_name {
        sharers.retain(|entry| {
            let found = entry.item.map(|server| ApprovedServer::of(entry, server));
            found.is_some_and(|found| lists.iter().all(|approved| approved.contains(&found)))
        });
        let sharers: Vec<&Server> = sharers.iter().filter_map(|entry| entry.item).collect();
        offer_server(project, session, name, &sharers, &user.mcp_servers);
    }
}

/// The approved servers of each session that has a say. Outside any session, that is each one whose
/// model may have changed a file and then had the plugin loaded afresh.
fn approved_lists(project: &Project, session: &Session) -> Vec<Vec<ApprovedServer>> {
    if let Some(record) = session.record() {
        return vec![record.approved.servers.clone()];
    }
    let workspace = &project.workspace;
    let mut lists = Vec::new();
    for stored in StoredSession::all(&workspace.env) {
        if let Some(record) = stored.record().filter(|_| stored.is_of(&workspace.root))
            && !(record.busy.is_empty() && record.pending.is_empty())
        {
            lists.push(record.approved.servers.clone());
        }
    }
    lists
}

/// `sharers` are one server, or the equal servers of several agents.
fn offer_server(
    project: &Project,
    session: &mut Session,
    name: &str,
    sharers: &[&Server],
    all_names: &[String],
) {
    let Some(launch) = sharers.first().and_then(|server| server.launch.as_ref()) else {
        return;
    };
    let config = Config::of(launch, session.host);
    let agents: Vec<&String> = sharers
        .iter()
        .flat_map(|server| &server.offer.agent)
        .collect();
    let owners = names_in_opencode(project, session, &agents);
    let earlier = session.memory.directory.servers.get(name);
    let is_wanted = sharers
        .iter()
        .any(|server| is_for_agent(session, &server.offer));
    let known = KnownServer {
        fingerprint: fingerprint((&config, &owners)),
        is_started: is_wanted || earlier.is_some_and(|earlier| earlier.is_started),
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
