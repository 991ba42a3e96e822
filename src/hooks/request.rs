//! The request of `hook run`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Caller, Fields, Mode, PinnedHook};
use crate::tools::Host;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[schemars(rename = "HookRequest")]
pub struct Request {
    /// The active agent.
    pub agent: Option<String>,
    /// An agent that the model has loaded on top of that.
    pub loaded_agent: Option<String>,
    pub host: Option<Host>,
    /// From `opencode setup`. When given, no hook file is read.
    pub hooks: Option<Vec<PinnedHook>>,
    pub mcp_servers: Vec<String>,
    /// The `asks` of earlier responses that the user has answered.
    pub confirmed: Vec<String>,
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
            mcp_servers: self.mcp_servers.clone(),
            confirmed: self.confirmed.clone(),
            continuations: self.continuations,
        }
    }

    pub fn mode(&self) -> Mode {
        if self.dry_run {
            Mode::DryRun
        } else {
            Mode::Run
        }
    }
}
