//! The request of `hook run`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Caller, Mode};
use crate::hooks::Fields;
use crate::tools::{Host, McpServers, Tool, mcp_tool_id};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[schemars(rename = "HookRequest")]
pub struct Request {
    /// The active agent.
    pub agent: Option<String>,
    /// An agent that the model has loaded on top of that.
    pub loaded_agent: Option<String>,
    pub host: Option<Host>,
    pub mcp_servers: Vec<String>,
    /// The plugin of each server that comes from one.
    #[serde(skip)]
    pub mcp_plugins: BTreeMap<String, String>,
    /// How many times stop hooks have continued this turn.
    pub continuations: usize,
    pub dry_run: bool,
    #[serde(flatten)]
    pub fields: Fields,
}

impl Request {
    pub fn caller(&self) -> Caller {
        Caller {
            host: self.host,
            active_agents: self
                .agent
                .iter()
                .chain(&self.loaded_agent)
                .cloned()
                .collect(),
            mcp_servers: self.servers(),
            continuations: self.continuations,
        }
    }

    fn servers(&self) -> McpServers {
        McpServers {
            names: self.mcp_servers.clone(),
            plugins: self.mcp_plugins.clone(),
        }
    }

    /// Gives an MCP tool OpenCode's name, whichever client's it has. Returns whether the tool is one.
    pub fn respell_mcp_tool(&mut self) -> bool {
        let servers = self.servers();
        let name = self.fields.tool_name.clone().unwrap_or_default();
        let Some((server, tool)) = servers
            .split(&name)
            .filter(|_| Tool::named(&name).is_none())
        else {
            return false;
        };
        self.fields.tool_name = Some(mcp_tool_id(server, tool));
        self.mcp_servers.push(server.to_owned());
        true
    }

    pub fn mode(&self) -> Mode {
        if self.dry_run {
            Mode::DryRun
        } else {
            Mode::Run
        }
    }
}
