//! Notices about an MCP server that gives no tools.

use schemars::JsonSchema;
use serde::Deserialize;

use super::policy::mcp_access::is_for_agent;
use super::state::Session;
use crate::catalog::{Entry, Status};
use crate::mcp::Server;
use crate::project::Project;
use crate::text::summary;

/// A server that was started, and has no tools to offer.
#[derive(Deserialize, JsonSchema)]
pub struct ServerFailure {
    name: String,
    /// In the host's words, or `pending`.
    status: String,
    /// It may hold secrets, and must not be logged.
    error: Option<String>,
}

pub fn report_skipped(session: &mut Session, entries: &[Entry<&Server>]) {
    let runs = |name: &str| {
        entries
            .iter()
            .any(|entry| entry.name == name && entry.status == Status::Active)
    };
    for entry in entries
        .iter()
        .filter(|entry| entry.status == Status::Skipped)
    {
        if let (Some(server), Some(reason)) = (entry.item, &entry.reason)
            && !server.is_off
            && is_for_agent(session, &server.offer)
            && (server.offer.agent.is_some() || !runs(&entry.name))
        {
            let notice = format!(
                "The MCP server `{}` of {} does not start: {reason}.",
                entry.name, entry.path
            );
            session.notify_once(summary(&notice, 600));
        }
    }
}

pub fn report_failures(project: &Project, session: &mut Session, failures: Vec<ServerFailure>) {
    for ServerFailure {
        name,
        status,
        error,
    } in failures
    {
        let mut servers = project.servers().active();
        let launch = servers
            .find_map(|(entry, server)| server.launch.as_ref().filter(|_| entry.name == name));
        let what = match (status.as_str(), launch.zip(error)) {
            ("pending", _) => {
                "has not answered in 5 s. If it does later, its tools are added then".to_owned()
            }
            ("needs_auth", _) => {
                format!("needs you to sign in. Run `opencode mcp auth {name}`")
            }
            (_, Some((launch, error))) => {
                format!("failed: {}", summary(&launch.without_secrets(&error), 400))
            }
            (_, None) => "failed".to_owned(),
        };
        session.notify(summary(&format!("The MCP server `{name}` {what}."), 600));
    }
}
