//! The format of `record.json`: a session's guards, for as long as the session lives.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::inheritance::Inheritance;
use crate::approval::Active;
use crate::hooks::ActiveHook;
use crate::opencode::Limits;
use crate::text::fingerprint;

pub const FORMAT_VERSION: u64 = 2;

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
    pub active: Active,
    /// The `sessionStart` hooks that have run since the session last started.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub started_hooks: Vec<String>,
    /// The agents that have been used, as they were first seen, by OpenCode's name. The others are
    /// in `agents.json`, since every call reads the record.
    pub agents: BTreeMap<String, AgentLimits>,
    /// Those of `agents` whose files now allow more.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub widened: BTreeMap<String, Widening>,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Widening {
    pub latest: AgentLimits,
    /// The tools and subagents that it would gain.
    pub added: Vec<String>,
    pub is_declined: bool,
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
    /// What held at this turn's latest call of the subagent tool. By the time the subagent starts, a
    /// message for another agent may have come.
    #[serde(default, skip_serializing_if = "Inheritance::is_empty")]
    pub passed_on: Inheritance,
    /// For a subagent: what held in its parent each time it was started or resumed.
    #[serde(default, skip_serializing_if = "Inheritance::is_empty")]
    pub inherited: Inheritance,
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
    pub fn new(session: &str, project: PathBuf, active: Active) -> Self {
        Self {
            version: FORMAT_VERSION,
            revision: 0,
            session: session.to_owned(),
            origin: project.clone(),
            project,
            active,
            started_hooks: Vec::new(),
            widened: BTreeMap::new(),
            agents: BTreeMap::new(),
            agents_seen: None,
            is_new: true,
            members: BTreeMap::new(),
            questions: BTreeMap::new(),
        }
    }

    /// The agents that have been used, and that `latest` would allow more.
    pub fn widened_by(&self, latest: &[(String, AgentLimits)]) -> BTreeMap<String, Widening> {
        let mut widened = BTreeMap::new();
        for (name, latest) in latest {
            let first = self.agents.get(name);
            let added = first.map_or_else(Vec::new, |first| latest.limits.added_to(&first.limits));
            if !added.is_empty() {
                let earlier = self.widened.get(name);
                let is_declined = earlier.is_some_and(|own| own.is_declined && own.added == added);
                let latest = latest.clone();
                widened.insert(
                    name.clone(),
                    Widening {
                        latest,
                        added,
                        is_declined,
                    },
                );
            }
        }
        widened
    }

    /// What a subagent of `parent` takes over. A command can start one with no call of the subagent
    /// tool, so the parent's entry counts as well as what it has passed on.
    pub fn inheritance_from(&self, parent: &str) -> Inheritance {
        let Some(member) = self.members.get(parent) else {
            return Inheritance::default();
        };
        let mut inheritance = member.passed_on.clone();
        inheritance.add(Inheritance {
            limits: member.turn_limits.clone(),
            agents: Vec::from_iter(member.loaded_agent.clone()),
        });
        let own = member.agent.as_ref().and_then(|name| self.agents.get(name));
        inheritance.add(match own {
            Some(own) => Inheritance {
                limits: vec![own.limits.clone()],
                agents: vec![own.agent.clone()],
            },
            None => member.inherited.clone(),
        });
        inheritance
    }

    /// Whether the session or a subagent has the agent that OpenCode calls `name`.
    pub fn uses_agent(&self, name: &str) -> bool {
        self.members.values().any(|member| {
            let redirected = member.handoff.as_ref().map(|redirect| redirect.to.as_str());
            member.agent.as_deref() == Some(name) || redirected == Some(name)
        })
    }
}

/// An entry of `started_hooks`. An edit to the hook's script does not make it run again.
pub fn start_hook_id(active: &ActiveHook) -> String {
    fingerprint((&active.path, active.hook.action.to_string()))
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
            passed_on,
            inherited,
        } = self;
        apply(passed_on, &before.passed_on, &after.passed_on);
        inherited.add(after.inherited.clone());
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
