//! The record of a session: the guards that it holds, for as long as the session lives.
//!
//! It is stored data. `docs/sessions.md` describes the format, and a later release must open every
//! earlier one.

pub mod history;
mod in_force;
mod keeper;
pub mod log;
mod relocate;
mod startup;
mod store;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use in_force::{Change, How, InForce, Part};
pub use keeper::Keeper;
pub use startup::Startup;
pub use store::Store;

use crate::opencode::Limits;

const FORMAT_VERSION: u64 = 1;

/// Of one top-level session and its subagents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    version: u64,
    /// Grows with each change, so that the later of two copies can be told.
    revision: u64,
    pub session: String,
    /// The root of the project that it started in.
    pub origin: PathBuf,
    /// The root of the project that it is in.
    pub project: PathBuf,
    pub in_force: InForce,
    /// Whether the project's files could not be read for `in_force`.
    pub is_user_only: bool,
    /// What has changed on disk during a turn, and waits for `/copilot-reload`.
    pub held_back: BTreeSet<Part>,
    /// The sessions whose turn has not been seen to end, each with the run of OpenCode that it
    /// began in.
    pub busy: BTreeMap<String, String>,
    /// Each agent as it was first seen, by OpenCode's name for it.
    pub agents: BTreeMap<String, AgentLimits>,
    /// The top-level session and its subagents, by id.
    pub members: BTreeMap<String, Member>,
    /// What hooks have asked on OpenCode 1, by the token of the call.
    pub questions: BTreeMap<String, Question>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentLimits {
    /// Its Copilot name.
    pub agent: String,
    pub limits: Limits,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    /// The agent that it last had, by OpenCode's name.
    pub agent: Option<String>,
    /// The Copilot agent that was loaded on top of that.
    pub loaded_agent: Option<String>,
    /// The run of OpenCode in which `sessionStart` last fired, until `sessionEnd` does.
    pub started_in: Option<String>,
    /// A handoff that OpenCode 1 does not know of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handoff: Option<Redirect>,
    /// From the `tools` of the prompts of its turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turn_limits: Vec<Limits>,
    /// Whether such a prompt came during another turn, whose end may come before its own begins.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_queued_limits: bool,
}

/// While messages come for the agent `from`, they go to `to`. Both are OpenCode's names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Redirect {
    pub from: String,
    pub to: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    Asked,
    Answered,
}

impl Record {
    pub fn new(session: &str, project: PathBuf, in_force: InForce) -> Self {
        Self {
            version: FORMAT_VERSION,
            revision: 0,
            session: session.to_owned(),
            origin: project.clone(),
            project,
            in_force,
            is_user_only: false,
            held_back: BTreeSet::new(),
            busy: BTreeMap::new(),
            agents: BTreeMap::new(),
            members: BTreeMap::new(),
            questions: BTreeMap::new(),
        }
    }

    pub fn user_answered(&mut self) {
        for question in self.questions.values_mut() {
            *question = Question::Answered;
        }
    }

    /// A message answers what was asked since the last one, and ends the answers before it.
    pub fn user_wrote(&mut self) {
        self.questions
            .retain(|_, question| *question == Question::Asked);
        self.user_answered();
    }

    pub fn answered_tokens(&self) -> Vec<String> {
        let mut tokens = Vec::new();
        for (token, question) in &self.questions {
            if *question == Question::Answered {
                tokens.push(token.clone());
            }
        }
        tokens
    }

    /// Uses up the answers to `tokens`. Returns false if another call has used one of them.
    pub fn spend(&mut self, tokens: &[String]) -> bool {
        let is_answered = |token| self.questions.get(token) == Some(&Question::Answered);
        if !tokens.iter().all(is_answered) {
            return false;
        }
        self.questions.retain(|token, _| !tokens.contains(token));
        true
    }
}

impl Member {
    /// Picking another agent ends the one that the model loaded.
    pub fn use_agent(&mut self, agent: &str) {
        if self.agent.as_deref().is_some_and(|last| last != agent) {
            self.loaded_agent = None;
        }
        self.agent = Some(agent.to_owned());
    }
}
