//! The session that a handler works with.

use anyhow::Result;

use super::activity::Activity;
use super::agent::ActiveAgent;
use super::folder::SessionFolder;
use super::inheritance::Inheritance;
use super::last_request::LastRequest;
use super::memory::Memory;
use super::record::{AgentLimits, Member, Record};
use super::store::SessionStore;
use crate::approval::{Active, Question};
use crate::hooks::ActiveHook;
use crate::inspect::{Report, View};
use crate::opencode::Limits;
use crate::permissions::Rule;
use crate::project::Project;
use crate::session::protocol::{
    Memories, PromptOffer, Registration, RosterEntry, ServerChange, SessionFacts,
};
use crate::tools::Host;
use crate::workspace::settings::SessionSettings;

/// What the command line does for a handler.
#[derive(Clone, Copy)]
pub struct Frontend {
    /// Makes the text of `jumpseat inspect`.
    pub render_report: fn(&Report, View) -> String,
    /// Makes the text of `jumpseat context`.
    pub render_context: fn(&LastRequest) -> String,
    /// Tells the plugin that the files have been read, and that hooks now take their own time.
    pub announce_hooks: fn(),
}

/// A message for the user.
pub struct Notice {
    pub text: String,
    /// Whether the plugin leaves it out if it has shown the same text in this session.
    pub once: bool,
}

pub struct Session {
    pub host: Host,
    /// What the plugin says about the session.
    pub facts: SessionFacts,
    pub agent: ActiveAgent,
    /// A draft of this session's entry in the record. `commit` saves what has changed in it.
    pub member: Member,
    pub memory: Memory,
    /// For the response.
    pub new_registration: Option<Registration>,
    /// For the response.
    pub server_changes: Vec<ServerChange>,
    /// For the response.
    pub question: Option<Question>,
    /// For the response.
    pub prompt_offer: Option<PromptOffer>,
    pub frontend: Frontend,
    /// `None` for a request that comes outside any session.
    store: Option<SessionStore>,
    stored_member: Member,
    notices: Vec<Notice>,
}

impl Session {
    pub fn open(
        project: &mut Project,
        host: Host,
        facts: SessionFacts,
        memories: &Memories,
        frontend: Frontend,
    ) -> Result<Self> {
        let memory = Memory::read(memories)?;
        let backup = memory.root.backup.as_ref();
        let mut store = None;
        if !facts.root_id.is_empty() {
            store = Some(SessionStore::open(project, &facts.root_id, backup));
        }
        let stored = store
            .as_ref()
            .and_then(|store| store.record().members.get(&facts.id));
        let stored_member = stored.cloned().unwrap_or_default();
        let mut member = stored_member.clone();
        let mut first_limits = None;
        if let Some(name) = &facts.agent {
            member.set_agent(name);
            if let Some(store) = &mut store {
                // OpenCode's own agents have no memo and no limits, so `agents.json` is read for
                // them only at a switch.
                if member.agent != stored_member.agent || facts.first_memo.is_some() {
                    store.load_first_limits(name);
                }
                first_limits = store.record().agents.get(name).cloned();
            }
        }
        let mut session = Self {
            host,
            agent: ActiveAgent::of(&facts, first_limits)?,
            facts,
            member,
            memory,
            new_registration: None,
            server_changes: Vec::new(),
            question: None,
            prompt_offer: None,
            frontend,
            store,
            stored_member,
            notices: Vec::new(),
        };
        // A subagent's first message may not have reached the binary.
        if session.stored_member.agent.is_none() {
            session.inherit();
        }
        Ok(session)
    }

    /// Saves the draft's changes onto the entry as it is now, which other calls may have changed.
    pub fn commit(&mut self) -> Result<()> {
        let Some(store) = &mut self.store else {
            return Ok(());
        };
        if self.member != self.stored_member {
            store.update(|record| {
                let current = record.members.entry(self.facts.id.clone()).or_default();
                current.apply_changes(&self.stored_member, &self.member);
            });
        }
        self.memory.root.backup = Some(serde_json::to_value(store.record())?);
        for text in store.take_notices() {
            self.notify_once(text);
        }
        Ok(())
    }

    /// Drops the draft's changes, for a message that is not sent.
    pub fn discard_draft(&mut self) {
        self.member = self.stored_member.clone();
    }

    /// This session's entry as it was before the request.
    pub fn stored_member(&self) -> &Member {
        &self.stored_member
    }

    pub fn record(&self) -> Option<&Record> {
        self.store.as_ref().map(SessionStore::record)
    }

    pub fn folder(&self) -> Option<&SessionFolder> {
        self.store.as_ref().map(|store| &store.folder)
    }

    /// Changes the record at once, under its lock. Outside any session the result is the default.
    pub fn update<T: Default>(&mut self, change: impl FnOnce(&mut Record) -> T) -> T {
        match &mut self.store {
            Some(store) => store.update(change),
            None => T::default(),
        }
    }

    pub fn activity(&self) -> Option<&Activity> {
        self.store.as_ref().map(|store| &store.activity)
    }

    /// Changes the activity at once. Outside any session it does nothing.
    pub fn update_activity(&mut self, change: impl Fn(&mut Activity)) {
        if let Some(store) = &mut self.store {
            store.update_activity(change);
        }
    }

    pub fn active(&self) -> Option<&Active> {
        self.record().map(|record| &record.active)
    }

    pub fn hooks(&self) -> impl Iterator<Item = &ActiveHook> {
        self.active().into_iter().flat_map(Active::hooks)
    }

    pub fn permission_rules(&self) -> impl Iterator<Item = &Rule> {
        self.active().into_iter().flat_map(Active::rules)
    }

    /// Whether a setting is on for this session.
    pub fn has_setting(&self, is_on: impl FnOnce(&SessionSettings) -> bool) -> bool {
        self.active().is_some_and(|active| is_on(&active.settings))
    }

    /// The agent's first and latest limits both apply, so an edit can only take away.
    pub fn agent_limits(&self) -> impl Iterator<Item = &Limits> {
        let latest = self.agent.latest.iter().map(|memo| &memo.limits);
        self.agent.first.iter().chain(latest)
    }

    /// The agent's limits or the inherited ones, and then a prompt's.
    pub fn limits(&self) -> impl Iterator<Item = &Limits> {
        let inherited = self.inherited().into_iter().flat_map(|all| &all.limits);
        self.agent_limits()
            .chain(inherited)
            .chain(&self.member.turn_limits)
    }

    /// The Copilot agents whose hooks run here: the picked one, and the one that the model loaded.
    pub fn own_agents(&self) -> Vec<String> {
        let agents = [&self.agent.copilot, &self.member.loaded_agent];
        agents.into_iter().flatten().cloned().collect()
    }

    /// `own_agents`, and OpenCode's name for the picked one.
    pub fn agent_names(&self) -> Vec<String> {
        let mut names = self.own_agents();
        names.extend(self.agent.name.clone());
        names
    }

    /// `own_agents`, and the inherited ones.
    pub fn guarding_agents(&self) -> Vec<String> {
        let mut agents = self.own_agents();
        agents.extend(
            self.inherited()
                .into_iter()
                .flat_map(|all| all.agents.clone()),
        );
        agents
    }

    /// A Copilot agent has its own limits and guards instead.
    fn inherited(&self) -> Option<&Inheritance> {
        self.agent
            .copilot
            .is_none()
            .then_some(&self.member.inherited)
    }

    /// For a subagent that is started or resumed.
    pub fn inherit(&mut self) {
        if let (Some(record), Some(parent)) = (self.record(), &self.facts.parent_id)
            && self.agent.copilot.is_none()
        {
            let inheritance = record.inheritance_from(parent);
            self.member.inherited.add(inheritance);
        }
    }

    /// For a session that is about to start a subagent.
    pub fn pass_on(&mut self) {
        self.member.passed_on = Inheritance {
            limits: self.limits().cloned().collect(),
            agents: self.guarding_agents(),
        };
    }

    /// Stores the limits of each agent that the session has not seen before, by OpenCode's name, and
    /// notes the agents that have been widened.
    pub fn remember_agents(&mut self, agents: Vec<(String, AgentLimits)>) {
        let Some(store) = &mut self.store else {
            return;
        };
        let has_current_agent = agents
            .iter()
            .any(|(name, _)| Some(name) == self.agent.name.as_ref());
        store.remember_agents(&agents);
        if let Some(name) = self.agent.name.as_ref().filter(|_| has_current_agent)
            && let Some(first) = store.load_first_limits(name)
        {
            self.agent.copilot = Some(first.agent);
            self.agent.first = Some(first.limits);
        }
        let widened = store.record().widened_by(&agents);
        if widened != store.record().widened {
            store.update(|record| record.widened = widened);
        }
    }

    /// After this, each agent's limits are those on disk.
    pub fn forget_agents(&mut self) {
        if let Some(store) = &mut self.store {
            store.forget_agents();
        }
    }

    pub fn switch_agent(&mut self, roster: &[RosterEntry], name: &str) {
        if self.agent.name.as_deref() == Some(name) {
            return;
        }
        self.member.set_agent(name);
        let first = self
            .store
            .as_mut()
            .and_then(|store| store.load_first_limits(name));
        self.agent = ActiveAgent {
            name: Some(name.to_owned()),
            copilot: RosterEntry::find(roster, name).map(|entry| entry.agent.clone()),
            first: first.map(|first| first.limits),
            latest: None,
        };
    }

    pub fn is_subagent(&self) -> bool {
        self.facts.parent_id.is_some()
    }

    pub fn mark_used(&self) {
        if let Some(folder) = self.folder() {
            folder.mark_used();
        }
    }

    /// Whether `sessionStart` has fired since OpenCode was started, and `sessionEnd` has not.
    pub fn has_started(&self) -> bool {
        self.member.started_in.as_ref() == Some(&self.facts.run_id)
    }

    /// The change is saved at once, because the hooks have run even if the draft is discarded.
    pub fn set_started(&mut self, has_started: bool) {
        let run = has_started.then(|| self.facts.run_id.clone());
        self.member.started_in.clone_from(&run);
        self.stored_member.started_in.clone_from(&run);
        let id = self.facts.id.clone();
        self.update(|record| record.members.entry(id).or_default().started_in = run);
    }

    pub fn notify(&mut self, text: String) {
        self.notices.push(Notice { text, once: false });
    }

    pub fn notify_once(&mut self, text: String) {
        self.notices.push(Notice { text, once: true });
    }

    pub fn notify_each_once(&mut self, texts: impl IntoIterator<Item = String>) {
        for text in texts {
            self.notify_once(text);
        }
    }

    /// Drops the notices that are shown once, which the same request would give again.
    pub fn drop_repeatable_notices(&mut self) {
        self.notices.retain(|notice| !notice.once);
    }

    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }
}
