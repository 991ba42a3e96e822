//! What OpenCode is given for a directory: commands, agents, tools and MCP servers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::opencode::native::Mode;
use crate::opencode::servers::Config;
use crate::opencode::{Deny, Limits, ToolOffer};
use crate::tools::FileTool;

/// What applies to a whole directory.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Registration {
    pub commands: Vec<Command>,
    pub agents: Vec<RegisteredAgent>,
    /// Permission rules for every agent that is not among `agents`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub denies_for_others: Vec<Deny>,
    pub tools: Vec<ToolOffer>,
    /// Folders whose change calls for another `start`.
    pub watch: Vec<String>,
    /// The calls that make a step of a model request.
    pub file_tools: Vec<FileTool>,
    /// Whether a message is to come with the user's models.
    pub wants_models: bool,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct RegisteredAgent {
    pub entry: RosterEntry,
    /// For a host that can show a name other than the entry's.
    #[serde(rename = "displayName")]
    pub display_name: String,
    pub description: String,
    /// Permission rules that hide what it may not use.
    pub denies: Vec<Deny>,
    /// Granted tools that the host withholds unless the agent has a rule for them. The user's own rule is the one to give it.
    #[serde(default, rename = "toolsToName", skip_serializing_if = "Vec::is_empty")]
    pub tools_to_name: Vec<&'static str>,
    /// Handed back while this is the session's agent.
    #[schemars(with = "Value")]
    pub memo: AgentMemo,
}

/// What the plugin is to do with one server. The others stay as they are.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ServerChange {
    pub name: String,
    /// As the host takes it. It holds secrets, and must not be logged. `null` removes the server.
    #[schemars(with = "Option<Value>")]
    pub config: Option<Config>,
    /// An agent's server is only made known, until that agent is used.
    pub starts: bool,
    /// For an agent's server: the permission to deny to every agent but `owners`.
    pub denied_action: Option<String>,
    pub owners: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Command {
    pub name: String,
    pub description: String,
    /// The prompt or skill that it runs. jumpseat's own commands have none, and may answer without the model.
    pub target: Option<String>,
}

/// An agent that OpenCode has accepted.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct RosterEntry {
    /// Its name in OpenCode.
    pub name: String,
    /// The Copilot agent.
    pub agent: String,
    pub mode: Mode,
    /// Whether this is only a second name, for `--agent`.
    pub hidden: bool,
    /// Whether only an agent that lists it in `agents` may start it as a subagent.
    #[serde(
        default,
        rename = "needsCoordinator",
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub needs_coordinator: bool,
}

/// What a session needs to know about its own agent. The plugin keeps one for each agent.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AgentMemo {
    pub agent: String,
    pub display_name: String,
    pub description: String,
    pub limits: Limits,
}

impl RosterEntry {
    /// The visible entry of an agent, by OpenCode's name, Copilot's name or a display name.
    pub fn find<'a>(roster: &'a [Self], name: &str) -> Option<&'a Self> {
        let named = roster.iter().find(|entry| entry.name == name);
        let agent = named.map_or(name, |entry| &entry.agent);
        roster
            .iter()
            .find(|entry| entry.agent == agent && !entry.hidden)
    }
}
