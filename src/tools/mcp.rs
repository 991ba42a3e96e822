//! The names that each client gives a tool of an MCP server.

use super::{Host, TOOLS};

const COPILOTS_LONGEST_NAME: usize = 64;
const VSCODES_LONGEST_SERVER: usize = 13;

#[derive(Clone)]
pub struct McpNames {
    /// `server-tool`.
    pub copilot: String,
    /// `mcp__server__tool`.
    pub claude: String,
    /// `mcp_server_tool`.
    pub vscode: String,
    /// `server/tool`, as in a permission request.
    pub with_slash: String,
    /// Further names that a matcher may use.
    pub other: Vec<String>,
}

impl McpNames {
    /// `None` unless `name` is OpenCode's for a tool of one of `servers`. The tool `search` of the
    /// server `web` is such a one, although Copilot has a `web_search` of its own.
    pub fn of(name: &str, servers: &[String], host: Option<Host>) -> Option<Self> {
        let hosts = host.map_or(vec![Host::Opencode1, Host::Opencode2], |host| vec![host]);
        for tool in TOOLS {
            if hosts.iter().any(|&host| tool.opencode.on(host) == name) {
                return None;
            }
        }
        // Of the servers `git` and `git_hub`, the longer owns `git_hub_search`.
        let owners = servers
            .iter()
            .filter(|server| name.starts_with(&mcp_prefix(server)));
        let server = owners.max_by_key(|server| server.len())?;
        let tool = name.strip_prefix(&mcp_prefix(server))?;

        let dashed = server.replace(|c: char| !is_plain(c) && c != '_', "-");
        let copilot = format!("{dashed}-{tool}");
        let mut short = mcp_name(server).to_lowercase();
        short.truncate(VSCODES_LONGEST_SERVER);
        Some(Self {
            copilot: copilot[..copilot.floor_char_boundary(COPILOTS_LONGEST_NAME)].to_owned(),
            claude: format!("mcp__{}__{tool}", mcp_name(server)),
            vscode: format!("mcp_{short}_{tool}"),
            with_slash: format!("{server}/{tool}"),
            other: vec![
                format!("{server}-{tool}"),
                format!("{server}/{tool}"),
                format!("mcp__{server}__{tool}"),
                format!("mcp_{server}_{tool}"),
                format!("mcp__{server}"),
                // OpenCode has made `_` of any dot in the tool's name, where Copilot makes `-`.
                format!("{dashed}-{}", tool.replace('_', "-")),
            ],
        })
    }
}

/// How OpenCode starts the names of a server's tools.
pub fn mcp_prefix(server: &str) -> String {
    format!("{}_", mcp_name(server))
}

/// OpenCode's name for a server's tool.
pub fn mcp_tool_id(server: &str, tool: &str) -> String {
    mcp_prefix(server) + &mcp_name(tool)
}

pub fn mcp_name(name: &str) -> String {
    name.replace(|c| !is_plain(c), "_")
}

fn is_plain(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '-'
}
