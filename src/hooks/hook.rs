//! One hook, with all that running it takes. Nothing here is read from its file again, which is
//! what lets a session hold it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::dialect::Dialect;
use super::event::{Event, Spelling};
use super::evidence::Evidence;
use super::matcher::Matcher;
use super::settle::SET_VARIABLES;
use super::wire::WireHook;
use crate::diagnostic::Span;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "WireHook", into = "WireHook")]
pub struct Hook {
    pub event: Event,
    pub spelling: Spelling,
    /// The agent that must be active for it to run.
    pub agent: Option<String>,
    /// `None` matches everything.
    pub matcher: Option<Matcher>,
    pub action: Action,
    pub cwd: String,
    /// Added to the environment.
    pub env: BTreeMap<String, String>,
    pub timeout_sec: f64,
    pub dialect: Dialect,
    pub evidence: Evidence,
    /// Where its command is written. Not pinned, so that reformatting a file changes nothing.
    pub span: Span,
}

/// A hook that is to run, with the file that it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PinnedHook {
    pub path: String,
    #[serde(flatten)]
    pub hook: Hook,
}

impl PinnedHook {
    /// Whether the two are written alike. The form of the input comes from scripts, which a session
    /// does not hold.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let mut other = other.clone();
        other.hook.dialect = self.hook.dialect.clone();
        *self == other
    }

    /// Whether it runs on `event`, while these agents are active.
    pub fn runs_for(&self, event: Event, active_agents: &[String]) -> bool {
        let agent = self.hook.agent.as_ref();
        agent.is_none_or(|agent| active_agents.contains(agent)) && self.hook.listens_to(event)
    }
}

impl Hook {
    /// The events that fire it.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let mut events = vec![self.event];
        if self.agent.is_some() {
            events.extend(self.event.row().for_agents_also);
        }
        events.into_iter()
    }

    /// The command, and a line for each value of its own `env`, which may name what it runs.
    pub fn command_and_env(&self) -> String {
        let mut text = self.action.like_bash();
        for (name, value) in &self.env {
            if !SET_VARIABLES.contains(&name.as_str()) {
                text += &format!("\n{name}={value}");
            }
        }
        text
    }

    pub fn listens_to(&self, event: Event) -> bool {
        self.events().any(|own| own == event)
    }
}
