//! One hook, with all that running it takes. Nothing here is read from its file again, which is what lets the
//! plugin pin it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Event;
use super::dialect::Dialect;
use crate::diagnostic::Position;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Hook {
    pub event: Event,
    /// Whether its event key is PascalCase.
    pub pascal: bool,
    /// The agent that must be active for it to run.
    pub agent: Option<String>,
    pub matcher: Option<String>,
    /// Run by `bash -c`; or with `args`, the program itself.
    pub command: String,
    pub args: Option<Vec<String>>,
    pub cwd: String,
    /// Added to the environment.
    pub env: BTreeMap<String, String>,
    pub timeout_sec: f64,
    #[serde(flatten)]
    pub dialect: Dialect,
    /// Where its command is written. Not pinned, so that reformatting a file changes nothing.
    #[serde(skip)]
    pub position: Position,
}

/// A hook that is to run, with the file that it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PinnedHook {
    pub path: String,
    #[serde(flatten)]
    pub hook: Hook,
}

impl Hook {
    pub fn command_line(&self) -> String {
        match &self.args {
            Some(args) => [&self.command]
                .into_iter()
                .chain(args)
                .map(|word| super::script::quote(word))
                .collect::<Vec<_>>()
                .join(" "),
            None => self.command.clone(),
        }
    }

    /// As in Copilot, an agent's own stop hook also fires when it ends as a subagent.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        [
            Some(self.event),
            (self.event == Event::AgentStop && self.agent.is_some()).then_some(Event::SubagentStop),
        ]
        .into_iter()
        .flatten()
    }
}
