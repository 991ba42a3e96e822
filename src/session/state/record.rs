//! The format of `record.json`: a session's guards, for as long as the session lives.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::approved::{Approved, Part};
use crate::opencode::Limits;

pub const FORMAT_VERSION: u64 = 1;

/// One record covers a top-level session and its subagents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub version: u64,
    /// Grows with each change, so that the later of two copies can be told.
    pub revision: u64,
    pub session: String,
    /// The root of the project that it started in.
    pub origin: PathBuf,
    /// The root of the project that it is in.
    pub project: PathBuf,
    #[serde(rename = "inForce")]
    pub approved: Approved,
    /// Whether the project's files could not be read for `approved`.
    pub is_user_only: bool,
    /// What has changed on disk during a turn, and waits for `/copilot-reload`.
    #[serde(rename = "heldBack")]
    pub pending: BTreeSet<Part>,
    /// The sessions whose turn has not been seen to end, each with the run of OpenCode that it
    /// began in.
    pub busy: BTreeMap<String, String>,
    /// The agents that have been used, as they were first seen, by OpenCode's name. The others are
    /// in `agents.json`, since every call reads the record.
    pub agents: BTreeMap<String, AgentLimits>,
    /// A fingerprint of the agents' names when `agents.json` was last brought up to date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agents_seen: Option<String>,
    /// Whether the record is new, and no message has come yet.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_new: bool,
    /// The top-level session and its subagents, by id.
    pub members: BTreeMap<String, Member>,
    /// What the user has been asked on OpenCode 1, by a fingerprint of the asker and the call.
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
    /// The limits from the `tools` of this turn's prompts.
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
    pub fn new(session: &str, project: PathBuf, approved: Approved) -> Self {
        Self {
            version: FORMAT_VERSION,
            revision: 0,
            session: session.to_owned(),
            origin: project.clone(),
            project,
            approved,
            is_user_only: false,
            pending: BTreeSet::new(),
            busy: BTreeMap::new(),
            agents: BTreeMap::new(),
            agents_seen: None,
            is_new: true,
            members: BTreeMap::new(),
            questions: BTreeMap::new(),
        }
    }

    /// Whether the session or a subagent has the agent that OpenCode calls `name`.
    pub fn uses_agent(&self, name: &str) -> bool {
        self.members.values().any(|member| {
            let redirected = member.handoff.as_ref().map(|redirect| redirect.to.as_str());
            member.agent.as_deref() == Some(name) || redirected == Some(name)
        })
    }
}

impl Member {
    /// Picking another agent ends the one that the model loaded.
    pub fn set_agent(&mut self, agent: &str) {
        if self.agent.as_deref().is_some_and(|last| last != agent) {
            self.loaded_agent = None;
        }
        self.agent = Some(agent.to_owned());
    }

    /// Takes each field that differs between `before` and `after`, and keeps the others. A guard or a
    /// limit that another call has added meanwhile is never taken away.
    pub fn apply_changes(&mut self, before: &Self, after: &Self) {
        fn apply<T: Clone + PartialEq>(current: &mut T, before: &T, after: &T) {
            if before != after {
                current.clone_from(after);
            }
        }
        // Without `..`, so that a new field does not compile until it is listed.
        let Self {
            agent,
            loaded_agent,
            started_in,
            handoff,
            turn_limits,
            has_queued_limits,
        } = self;
        apply(agent, &before.agent, &after.agent);
        if after.loaded_agent.is_some() || *loaded_agent == before.loaded_agent {
            apply(loaded_agent, &before.loaded_agent, &after.loaded_agent);
        }
        apply(started_in, &before.started_in, &after.started_in);
        apply(handoff, &before.handoff, &after.handoff);
        turn_limits.retain(|limits| {
            after.turn_limits.contains(limits) || !before.turn_limits.contains(limits)
        });
        for limits in &after.turn_limits {
            if !before.turn_limits.contains(limits) {
                turn_limits.push(limits.clone());
            }
        }
        apply(
            has_queued_limits,
            &before.has_queued_limits,
            &after.has_queued_limits,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_loaded(agent: Option<&str>) -> Member {
        Member {
            loaded_agent: agent.map(str::to_owned),
            ..Member::default()
        }
    }

    #[test]
    fn a_call_unloads_only_the_agent_that_it_saw() {
        for (current, expected) in [
            ("seen", None),
            ("loaded meanwhile", Some("loaded meanwhile")),
        ] {
            let mut member = with_loaded(Some(current));
            member.apply_changes(&with_loaded(Some("seen")), &with_loaded(None));
            assert_eq!(member, with_loaded(expected));
        }
    }
}
