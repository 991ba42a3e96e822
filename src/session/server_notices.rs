//! Notices about MCP servers that give no tools, or not all. Servers with one cause share a line.

use schemars::JsonSchema;
use serde::Deserialize;

use super::policy::mcp_access::{self, is_for_agent};
use super::server_failure::cause_of;
use super::state::Session;
use crate::catalog::Entry;
use crate::mcp::Server;
use crate::opencode::ToolRule;
use crate::opencode::servers::why_missed;
use crate::project::Project;
use crate::text::{some_of, summary};
use crate::tools::LONGEST_TOOL_NAME;
use crate::workspace::Workspace;

const NOTICE_LIMIT: usize = 600;

/// A server that was started, and has no tools to offer.
#[derive(Deserialize, JsonSchema)]
pub struct ServerFailure {
    name: String,
    /// In the host's words, or `pending`, or `stopped` for one that had connected.
    status: String,
    /// It may hold secrets, and must not be logged.
    error: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Trouble {
    Skipped,
    GuessedValue,
    Silent,
    SignIn,
    Failed,
    Stopped,
}

/// The servers that have one trouble, for one cause.
struct Group {
    trouble: Trouble,
    cause: String,
    names: Vec<String>,
}

#[derive(Default)]
struct Groups(Vec<Group>);

impl Groups {
    fn add(&mut self, name: &str, trouble: Trouble, cause: String) {
        let name = name.to_owned();
        let mut groups = self.0.iter_mut();
        match groups.find(|group| group.trouble == trouble && group.cause == cause) {
            Some(group) if group.names.contains(&name) => {}
            Some(group) => group.names.push(name),
            None => self.0.push(Group {
                trouble,
                cause,
                names: vec![name],
            }),
        }
    }
}

impl Group {
    fn notice(&self) -> String {
        let subject = if self.names.len() == 1 {
            "server"
        } else {
            "servers"
        };
        let (names, what) = (listed(&self.names), self.what_happened());
        summary(&format!("The MCP {subject} {names} {what}."), NOTICE_LIMIT)
    }

    fn what_happened(&self) -> String {
        let cause = &self.cause;
        let by_number = |one, several| if self.names.len() == 1 { one } else { several };
        match self.trouble {
            Trouble::Skipped => format!("{} not start: {cause}", by_number("does", "do")),
            Trouble::GuessedValue => format!("{} {cause}", by_number("gets", "get")),
            Trouble::Silent => format!(
                "{} not answered in 5 s. Tools that come later are added then",
                by_number("has", "have")
            ),
            Trouble::SignIn => format!(
                "{} you to sign in. Run `opencode mcp auth {}`",
                by_number("needs", "need"),
                by_number(&self.names[0], "NAME")
            ),
            Trouble::Failed => format!("failed: {cause}"),
            Trouble::Stopped => format!("{} stopped: {cause}", by_number("has", "have")),
        }
    }
}

fn listed(names: &[String]) -> String {
    let quoted: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
    some_of(&Vec::from_iter(quoted.iter().map(String::as_str)))
}

/// What is known from the files, before any server starts.
pub fn report_entries(session: &mut Session, entries: &[Entry<&Server>]) {
    let mut groups = Groups::default();
    for entry in entries {
        let Some(server) = entry.item else {
            continue;
        };
        if !is_for_agent(session, &server.offer) {
            continue;
        }
        if let Some(reason) = why_missed(entry, entries) {
            groups.add(&entry.name, Trouble::Skipped, reason.to_owned());
        }
        let Some(launch) = entry.active().and_then(|server| server.launch.as_ref()) else {
            continue;
        };
        if !launch.empty_variables.is_empty() {
            let cause = format!(
                "no value for {}. To give one, set it where OpenCode starts, then {}",
                listed(&launch.empty_variables),
                session.host.restart()
            );
            groups.add(&entry.name, Trouble::GuessedValue, cause);
        }
        if let Some(name) = launch.unknown_folders.first() {
            let cause = format!(
                "the whole project for `${{workspaceFolder:{name}}}`, since no folder has that name"
            );
            groups.add(&entry.name, Trouble::GuessedValue, cause);
        }
    }
    let skipped = groups
        .0
        .iter()
        .filter(|own| own.trouble == Trouble::Skipped);
    session.memory.directory.skipped_servers = skipped.flat_map(|own| own.names.clone()).collect();
    session.notify_each_once(groups.0.iter().map(Group::notice));
}

/// The outside folder is read-only, except for root and on Windows. Once the project is trusted, a
/// server no longer finds what it wrote there.
pub fn report_files_left_outside(workspace: &Workspace, session: &mut Session) {
    if !workspace.consent().is_given() {
        return;
    }
    let outside = workspace.outside_folder();
    let children = workspace
        .user_fs()
        .resolve(&outside)
        .and_then(|folder| folder.list_some(1));
    if children.is_ok_and(|files| !files.is_empty()) {
        session.notify_once(format!(
            "Before you trusted this project, your MCP servers wrote files in {}. Move them into the \
             project, where the servers now run, or delete them.",
            workspace.path(outside).shown()
        ));
    }
}

pub fn report_failures(project: &Project, session: &mut Session, failures: Vec<ServerFailure>) {
    let mut groups = Groups::default();
    for ServerFailure {
        name,
        status,
        error,
    } in failures
    {
        let mut servers = project.servers().active();
        let server = servers.find_map(|(entry, server)| (entry.name == name).then_some(server));
        let cause = || cause_of(&project.workspace, server, error.as_deref());
        match status.as_str() {
            "pending" => groups.add(&name, Trouble::Silent, String::new()),
            "needs_auth" => groups.add(&name, Trouble::SignIn, String::new()),
            "stopped" => {
                let advice = format!(
                    "{}. To get the tools back, {}",
                    cause(),
                    session.host.restart()
                );
                groups.add(&name, Trouble::Stopped, advice);
            }
            _ => groups.add(&name, Trouble::Failed, cause()),
        }
    }
    for group in groups.0 {
        session.notify(group.notice());
        // A silent server may yet answer.
        for name in group
            .names
            .iter()
            .filter(|_| group.trouble != Trouble::Silent)
        {
            let failed = &mut session.memory.directory.failed_servers;
            failed.insert(name.clone());
        }
    }
}

/// Names those of `tools` that the session would have but for the length of their names.
pub fn report_long_names(session: &mut Session, tools: &[String]) {
    let too_long = mcp_access::long_name_rules(session);
    let offered = mcp_access::tool_rules(session);
    let mut lost = tools.to_vec();
    lost.retain(|tool| {
        ToolRule::verdict(&too_long, tool) == Some(false)
            && ToolRule::verdict(&offered, tool) != Some(false)
    });
    lost.sort();
    let Some(first) = lost.first() else {
        return;
    };
    let subject = match lost.len() - 1 {
        0 => format!("The MCP tool `{first}` is"),
        more => format!("The MCP tools `{first}` and {more} more are"),
    };
    let notice = format!(
        "{subject} left out: providers refuse a name of over {LONGEST_TOOL_NAME} characters. Give the server a shorter name."
    );
    session.notify_once(summary(&notice, NOTICE_LIMIT));
}
