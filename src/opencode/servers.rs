//! MCP servers as each OpenCode version takes them.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::UserConfig;
use crate::catalog::{Entry, Status};
use crate::mcp::{Connection, Launch, Server, Servers, SignIn, Transport};
use crate::project::Project;
use crate::sys::paths::with_slashes;
use crate::tools::{Host, mcp_prefix};

/// An entry of OpenCode's `mcp`, without the key that turns it on or off. It holds secrets.
#[derive(Serialize)]
pub struct Config {
    #[serde(flatten)]
    connection: HostConnection,
    #[serde(skip_serializing_if = "Option::is_none")]
    timeout: Option<Timeout>,
    /// On OpenCode 2 its tools would otherwise be reachable only inside a script, for every agent.
    #[serde(skip_serializing_if = "Option::is_none")]
    codemode: Option<bool>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum HostConnection {
    Local {
        command: Vec<String>,
        cwd: String,
        environment: BTreeMap<String, String>,
    },
    Remote {
        url: String,
        headers: BTreeMap<String, String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        oauth: Option<Value>,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
enum Timeout {
    Opencode1(u64),
    Opencode2 { execution: u64 },
}

impl Config {
    pub fn of(launch: &Launch, host: Host) -> Self {
        let connection = match &launch.connection {
            Connection::Local {
                command,
                cwd,
                environment,
            } => HostConnection::Local {
                command: command.clone(),
                cwd: with_slashes(cwd),
                environment: environment.clone(),
            },
            Connection::Remote {
                url,
                headers,
                sign_in,
            } => HostConnection::Remote {
                url: url.clone(),
                headers: headers.clone(),
                oauth: oauth(sign_in, host),
            },
        };
        let timeout = launch.timeout_ms.map(|execution| match host {
            Host::Opencode1 => Timeout::Opencode1(execution),
            Host::Opencode2 => Timeout::Opencode2 { execution },
        });
        let codemode = (host == Host::Opencode2).then_some(false);
        Self {
            connection,
            timeout,
            codemode,
        }
    }
}

fn oauth(sign_in: &SignIn, host: Host) -> Option<Value> {
    let (client_id, callback_port) = match host {
        Host::Opencode1 => ("clientId", "callbackPort"),
        Host::Opencode2 => ("client_id", "callback_port"),
    };
    let mut keys = Map::new();
    keys.insert(client_id.to_owned(), json!(sign_in.client_id));
    keys.insert("scope".to_owned(), json!(sign_in.scope));
    keys.insert(callback_port.to_owned(), json!(sign_in.callback_port));
    keys.retain(|_, value| !value.is_null());
    (!keys.is_empty()).then(|| keys.into())
}

/// The servers, with what `host` makes of each.
pub fn entries<'a>(servers: &'a Servers, user: &UserConfig, host: Host) -> Vec<Entry<&'a Server>> {
    let mut entries = Vec::new();
    for loaded in &servers.entries {
        let mut entry = loaded.showing(loaded.item.as_ref());
        if let Some(server) = &loaded.item {
            let is_users = |name: &String| mcp_prefix(name) == mcp_prefix(&loaded.name);
            if user.own_mcp_servers.iter().any(is_users) {
                entry.set_aside(
                    Status::Shadowed,
                    "your OpenCode config has a server of this name",
                );
            } else if loaded.status == Status::Active
                && server.transport == Transport::Sse
                && host == Host::Opencode2
            {
                let reason = "OpenCode 2 lacks the old SSE transport; use the server's streamable HTTP address, with `\"type\": \"http\"`";
                entry.set_aside(Status::Skipped, reason);
            } else if server.lacks_variable
                && let Some(reason) = &mut entry.reason
            {
                *reason += &format!(", then {}", host.restart());
            }
        }
        entries.push(entry);
    }
    entries
}

/// As `entries`, but a server whose program is missing here is skipped.
pub fn startable<'a>(
    project: &'a Project,
    user: &UserConfig,
    host: Host,
) -> Vec<Entry<&'a Server>> {
    let mut entries = entries(project.servers(), user, host);
    for entry in &mut entries {
        let server = entry.active();
        if let Some(fault) = server.and_then(|server| server.program_fault(&project.workspace)) {
            entry.set_aside(Status::Skipped, fault);
        }
    }
    entries
}

/// Why a server is skipped, unless it is turned off or another of its name starts in its place.
pub fn why_missed<'a>(entry: &'a Entry<&Server>, all: &[Entry<&Server>]) -> Option<&'a str> {
    let server = entry.item.filter(|server| !server.is_off)?;
    let is_stand_in =
        |other: &Entry<&Server>| other.name == entry.name && other.status == Status::Active;
    let is_missed = server.offer.agent.is_some() || !all.iter().any(is_stand_in);
    entry
        .reason
        .as_deref()
        .filter(|_| entry.status == Status::Skipped && is_missed)
}
