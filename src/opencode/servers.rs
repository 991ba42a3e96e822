//! MCP servers as each OpenCode version takes them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::UserConfig;
use crate::catalog::{Entry, Status};
use crate::mcp::{Connection, Launch, Server, Servers, Transport};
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
        oauth: Option<Oauth>,
    },
}

#[derive(Serialize)]
enum Oauth {
    #[serde(rename = "clientId")]
    Opencode1(String),
    #[serde(rename = "client_id")]
    Opencode2(String),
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
                client_id,
            } => HostConnection::Remote {
                url: url.clone(),
                headers: headers.clone(),
                oauth: client_id.clone().map(match host {
                    Host::Opencode1 => Oauth::Opencode1,
                    Host::Opencode2 => Oauth::Opencode2,
                }),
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
            }
        }
        entries.push(entry);
    }
    entries
}
