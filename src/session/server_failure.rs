//! Why an MCP server failed, in the user's terms. The hosts give only their runtimes' words.

use crate::mcp::{Connection, Launch, Server};
use crate::text::summary;
use crate::workspace::Workspace;

const CAUSE_LIMIT: usize = 400;
const UNREACHABLE: [&str; 5] = [
    "Unable to connect",
    "ECONNREFUSED",
    "ENOTFOUND",
    "getaddrinfo",
    "typo in the url",
];
/// All that OpenCode 1 says of a process that has ended.
const CLOSED: &str = "Connection closed";
/// OpenCode 2 goes on with the exit code and stderr.
const EXITED: &str = "MCP server process exited";
const STATUS_PREFIXES: [&str; 2] = ["(HTTP ", "status code ("];

/// The end of a sentence, with no secret in it.
pub fn cause_of(workspace: &Workspace, server: Option<&Server>, error: Option<&str>) -> String {
    // Without the server's values, nothing tells which of the host's words are secret.
    let launch = server.and_then(|server| server.launch.as_ref());
    let (Some(server), Some(launch), Some(error)) = (server, launch, error) else {
        return "OpenCode's log may say why".to_owned();
    };
    match &launch.connection {
        Connection::Local { .. } => {
            let shown = server.shown_program(workspace).unwrap_or_default();
            if let Some((_, how)) = error.split_once(EXITED) {
                return format!("{shown} exited {}", quoted(launch, how));
            } else if error.ends_with(CLOSED) {
                return format!("{shown} exited; run it in a terminal to see why");
            }
        }
        Connection::Remote { .. } => {
            let address = match server.target.as_str() {
                "" => "its address",
                origin => origin,
            };
            match http_status(error) {
                Some(status @ (401 | 403)) => {
                    return format!(
                        "{address} refused access (HTTP {status}); check the token or key"
                    );
                }
                Some(status @ (404 | 405)) => {
                    return format!(
                        "{address} has no MCP server at that path (HTTP {status}); check the `url`"
                    );
                }
                None if UNREACHABLE.iter().any(|phrase| error.contains(phrase)) => {
                    return format!("nothing answers at {address}");
                }
                _ => {}
            }
        }
    }
    quoted(launch, error)
}

fn http_status(error: &str) -> Option<u16> {
    let (_, after) = STATUS_PREFIXES
        .iter()
        .find_map(|prefix| error.split_once(prefix))?;
    after.split_once(')')?.0.parse().ok()
}

fn quoted(launch: &Launch, words: &str) -> String {
    let said = summary(&launch.without_secrets(words.trim()), CAUSE_LIMIT);
    said.trim_end_matches('.').to_owned()
}
