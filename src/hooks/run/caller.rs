//! An event, who fires it, and how.

use crate::hooks::{Event, Fields};
use crate::tools::{Host, McpServers};

/// One event, as it happened.
pub struct Input<'a> {
    pub event: Event,
    /// What the event always has and this lacks is filled in.
    pub fields: Fields,
    pub caller: &'a Caller,
}

/// The session that an event comes from.
#[derive(Clone, Debug, Default)]
pub struct Caller {
    /// `None` when a person runs the hooks by hand.
    pub host: Option<Host>,
    /// The agents whose own hooks run.
    pub active_agents: Vec<String>,
    pub mcp_servers: McpServers,
    /// How many times stop hooks have continued this turn.
    pub continuations: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Run,
    /// Also records what each hook was given.
    Trace,
    /// Records what each hook would be given, and starts none.
    DryRun,
}
