//! Running a session's hooks for an event.

use std::time::SystemTime;

use anyhow::Result;
use serde_json::Value;

use super::Context;
use crate::hooks::{
    Caller, Decision, Dispatcher, Event, Fields, Input, Mode, PinnedHook, Response, Subject,
};
use crate::permissions::Rule;
use crate::record::{Question, Record};
use crate::tools::Host;

impl Context {
    pub(super) fn hooks_in_force(&self) -> &[PinnedHook] {
        match self.record() {
            Some(record) => &record.in_force.hooks,
            None => &[],
        }
    }

    pub(super) fn rules_in_force(&self) -> &[Rule] {
        self.record().map_or(&[], |record| &record.in_force.rules)
    }

    fn active_agents(&self) -> Vec<String> {
        let agents = [&self.agent.copilot, &self.member.loaded_agent];
        agents.into_iter().flatten().cloned().collect()
    }

    /// The hooks that listen to `event` under the session's agents.
    pub(super) fn listeners(&self, event: Event) -> Vec<&PinnedHook> {
        let active_agents = self.active_agents();
        let hooks = self.hooks_in_force().iter();
        hooks
            .filter(|hook| hook.runs_for(event, &active_agents))
            .collect()
    }

    pub(super) fn listens(&self, event: Event) -> bool {
        !self.listeners(event).is_empty()
    }

    /// Also counts the hooks of agents that are not active, as a subagent's are before it starts.
    pub(super) fn any_agent_listens(&self, event: Event) -> bool {
        self.hooks_in_force()
            .iter()
            .any(|pinned| pinned.hook.listens_to(event))
    }

    /// For a moment with one event.
    pub(super) fn fire(&mut self, event: Event, fields: Fields) -> Result<Response> {
        let (project, hooks) = (self.project.clone(), self.hooks_in_force().to_vec());
        let mut dispatcher = Dispatcher::new(&project.workspace, &hooks, &[], Mode::Run);
        self.fire_with(&mut dispatcher, event, fields)
    }

    pub(super) fn fire_with(
        &mut self,
        dispatcher: &mut Dispatcher,
        event: Event,
        mut fields: Fields,
    ) -> Result<Response> {
        let has_rules = event == Event::PreToolUse && !self.rules_in_force().is_empty();
        if !self.listens(event) && !has_rules {
            return Ok(Response::default());
        }
        (self.frontend.announce_hooks)();
        self.identify_session(event, &mut fields);
        if event.has_transcript() {
            self.add_transcript(&mut fields);
        }
        loop {
            let started = SystemTime::now();
            let mut response = dispatcher.fire(Input {
                event,
                fields: fields.clone(),
                caller: &self.caller(),
            })?;
            self.notices.append(&mut response.notices);
            self.log_runs(event, fields.tool_name.as_deref(), started, &response);
            // If another call has just used the user's answer, the hooks judge again without it.
            if self.note_questions(&response) {
                return Ok(response);
            }
        }
    }

    fn caller(&self) -> Caller {
        Caller {
            host: Some(self.host),
            active_agents: self.active_agents(),
            mcp_servers: self.memory.directory.known_servers(),
            confirmed: self
                .record()
                .map(Record::answered_tokens)
                .unwrap_or_default(),
            continuations: self.memory.session.continuations,
        }
    }

    fn identify_session(&self, event: Event, fields: &mut Fields) {
        fields.session_id = Some(self.session.id.clone());
        let Some(parent) = &self.session.parent_id else {
            return;
        };
        let name = self.agent.copilot.as_ref().or(self.agent.name.as_ref());
        let mut others = vec![
            ("agentId", Some(&self.session.id)),
            ("agentType", name),
            ("parentAgentId", Some(parent)),
        ];
        if event.row().subject == Subject::Subagent {
            // These belong to the parent's session, as in Copilot.
            fields.session_id = Some(parent.clone());
            fields.agent_name = name.cloned();
            let memo = self.agent.latest.as_ref();
            let display_name = memo.map(|memo| &memo.display_name);
            others.push(("agentDisplayName", display_name.or(name)));
            others.push(("agentDescription", memo.map(|memo| &memo.description)));
        }
        for (key, value) in others {
            if let Some(value) = value {
                fields.other.insert(key.to_owned(), value.as_str().into());
            }
        }
    }

    /// Returns false if an answer that `response` relies on is no longer there to be used.
    fn note_questions(&mut self, response: &Response) -> bool {
        // OpenCode 2 asks in a dialog, where a later message must not pass for a yes.
        let has_none = response.asks.is_empty() && response.spent.is_empty();
        if self.host != Host::Opencode1 || has_none {
            return true;
        }
        self.update(|record| {
            for token in &response.asks {
                record
                    .questions
                    .entry(token.clone())
                    .or_insert(Question::Asked);
            }
            record.spend(&response.spent)
        })
    }
}

/// Fields that reach a hook as they are, under Copilot's names.
pub fn fields<const N: usize>(pairs: [(&str, Value); N]) -> Fields {
    let mut fields = Fields::default();
    for (key, value) in pairs {
        fields.other.insert(key.to_owned(), value);
    }
    fields
}

/// The hooks' reason and context as one text, if their decision is `decision`.
pub fn objection(response: &Response, decision: Decision) -> Option<String> {
    if response.decision != decision {
        return None;
    }
    let text = joined([response.message.as_deref(), response.context.as_deref()]);
    Some(text.unwrap_or_else(|| "A hook objected, and gave no reason.".to_owned()))
}

/// As paragraphs.
pub fn joined(texts: [Option<&str>; 2]) -> Option<String> {
    let mut given: Vec<&str> = texts.into_iter().flatten().collect();
    given.retain(|text| !text.is_empty());
    if given.is_empty() {
        return None;
    }
    Some(given.join("\n\n"))
}
