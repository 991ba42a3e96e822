//! What a subagent takes over from the session that starts it, unless it is a Copilot agent.

use serde::{Deserialize, Serialize};

use crate::opencode::Limits;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inheritance {
    pub limits: Vec<Limits>,
    /// The Copilot agents whose hooks on tool calls run.
    pub agents: Vec<String>,
}

impl Inheritance {
    pub fn is_empty(&self) -> bool {
        self.limits.is_empty() && self.agents.is_empty()
    }

    /// Nothing is ever taken out, so resuming a subagent under another agent cannot free it.
    pub fn add(&mut self, other: Self) {
        for limits in other.limits {
            if !self.limits.contains(&limits) {
                self.limits.push(limits);
            }
        }
        for agent in other.agents {
            if !self.agents.contains(&agent) {
                self.agents.push(agent);
            }
        }
    }
}
