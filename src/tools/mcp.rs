//! The names that each client gives a tool of an MCP server.

use std::collections::BTreeMap;

use super::{Host, TOOLS};

/// Providers refuse a longer one, and Copilot CLI cuts it there.
pub const LONGEST_TOOL_NAME: usize = 64;
const VSCODES_LONGEST_SERVER: usize = 13;

/// The MCP servers that a session has.
#[derive(Clone, Debug, Default)]
pub struct McpServers {
    pub names: Vec<String>,
    /// The plugin of each server that comes from one.
    pub plugins: BTreeMap<String, String>,
}

#[derive(Clone)]
pub struct McpNames {
    /// `server-tool`.
    pub copilot: String,
    /// `mcp__server__tool`.
    pub claude: String,
    /// `mcp__plugin_PLUGIN_server__tool`, for a plugin's server.
    pub claude_plugin: Option<String>,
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
    pub fn of(name: &str, servers: &McpServers, host: Option<Host>) -> Option<Self> {
        let hosts = host.map_or(vec![Host::Opencode1, Host::Opencode2], |host| vec![host]);
        for tool in TOOLS {
            if hosts.iter().any(|&host| tool.opencode.on(host) == name) {
                return None;
            }
        }
        // Of the servers `git` and `git_hub`, the longer owns `git_hub_search`.
        let owners = servers
            .names
            .iter()
            .filter(|server| name.starts_with(&mcp_prefix(server)));
        let server = owners.max_by_key(|server| server.len())?;
        let tool = name.strip_prefix(&mcp_prefix(server))?;

        let dashed = dashed(server);
        let copilot = format!("{dashed}-{tool}");
        let short = vscodes_short_name(server);
        let in_plugin = servers.claudes_plugin_prefix(server);
        let mut names = Self {
            claude_plugin: in_plugin.as_ref().map(|prefix| format!("{prefix}__{tool}")),
            copilot: copilot[..copilot.floor_char_boundary(LONGEST_TOOL_NAME)].to_owned(),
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
        };
        names.other.extend(names.claude_plugin.clone());
        names.other.extend(in_plugin);
        Some(names)
    }
}

impl McpServers {
    fn claudes_plugin_prefix(&self, server: &str) -> Option<String> {
        let plugin = mcp_name(self.plugins.get(server)?);
        Some(format!("mcp__plugin_{plugin}_{}", mcp_name(server)))
    }

    /// The server and the tool that a person means by any client's name for an MCP tool. Only
    /// `server/tool` and `mcp__server__tool` can name a server that is not known.
    pub fn split<'a>(&'a self, name: &'a str) -> Option<(&'a str, &'a str)> {
        let mut longest_first: Vec<&String> = self.names.iter().collect();
        longest_first.sort_by_key(|server| std::cmp::Reverse(server.len()));
        for server in longest_first {
            let mut prefixes = vec![
                mcp_prefix(server),
                format!("{}-", dashed(server)),
                format!("mcp_{}_", vscodes_short_name(server)),
                format!("mcp__{}__", mcp_name(server)),
            ];
            prefixes.extend(self.claudes_plugin_prefix(server).map(|start| start + "__"));
            if let Some(tool) = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)) {
                return Some((server, tool));
            }
        }
        let parts = match name.strip_prefix("mcp__") {
            Some(rest) => rest.split_once("__"),
            None => name.split_once('/'),
        };
        parts.filter(|(server, tool)| !server.is_empty() && !tool.is_empty())
    }
}

fn dashed(server: &str) -> String {
    server.replace(|c: char| !is_plain(c) && c != '_', "-")
}

fn vscodes_short_name(server: &str) -> String {
    let mut short = mcp_name(server).to_lowercase();
    short.truncate(VSCODES_LONGEST_SERVER);
    short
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
