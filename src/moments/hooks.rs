//! Running the pinned hooks of an event for a session.

use anyhow::Result;
use serde_json::Value;

use super::Context;
use crate::hooks::{
    Caller, Decision, Dispatcher, Event, Fields, Input, Mode, PinnedHook, Response, Subject,
};
use crate::inspect::HookRun;

impl Context<'_> {
    pub(super) fn pinned_hooks(&self) -> &[PinnedHook] {
        match &self.memory.directory.pinned {
            Some(pinned) => &pinned.hooks,
            None => &[],
        }
    }

    /// The pinned hooks that listen to `event` under the session's agents.
    pub(super) fn listeners(&self, event: Event) -> Vec<&PinnedHook> {
        let active = [&self.agent.copilot, &self.memory.session.loaded_agent];
        let mut listeners = Vec::new();
        for pinned in self.pinned_hooks() {
            let is_active = pinned.hook.agent.is_none() || active.contains(&&pinned.hook.agent);
            if is_active && pinned.hook.listens_to(event) {
                listeners.push(pinned);
            }
        }
        listeners
    }

    pub(super) fn listens(&self, event: Event) -> bool {
        !self.listeners(event).is_empty()
    }

    /// For a moment with one event.
    pub(super) fn fire(&mut self, event: Event, fields: Fields) -> Result<Response> {
        let hooks = self.pinned_hooks().to_vec();
        let mut dispatcher = Dispatcher::new(&self.project.workspace, &hooks, Mode::Run);
        self.fire_with(&mut dispatcher, event, fields)
    }

    pub(super) fn fire_with(
        &mut self,
        dispatcher: &mut Dispatcher,
        event: Event,
        mut fields: Fields,
    ) -> Result<Response> {
        self.identify_session(event, &mut fields);
        let agents = [&self.agent.copilot, &self.memory.session.loaded_agent];
        let caller = Caller {
            host: Some(self.host),
            active_agents: agents.into_iter().flatten().cloned().collect(),
            mcp_servers: self.memory.directory.mcp_servers.clone(),
            confirmed: self.memory.root.confirmed(),
            continuations: self.memory.session.continuations,
        };
        let mut response = dispatcher.fire(Input {
            event,
            fields,
            caller: &caller,
        })?;
        self.notices.append(&mut response.notices);
        self.remember(event, &response);
        Ok(response)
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
            let memo = self.agent.memo();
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

    fn remember(&mut self, event: Event, response: &Response) {
        let root = &mut self.memory.root;
        for token in &response.asks {
            root.ask(token);
        }
        for token in &response.spent {
            root.spend(token);
        }
        for run in &response.runs {
            let decision = if run.decided {
                response.decision.name()
            } else {
                "ran"
            };
            root.add_run(HookRun {
                event: event.camel().to_owned(),
                command: run.command.clone(),
                exit_code: run.exit_code,
                decision: decision.to_owned(),
            });
        }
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
