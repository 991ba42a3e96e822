//! What a moment works with, and what it adds to the response besides its output.

use std::rc::Rc;

use anyhow::Result;

use super::agent::ActiveAgent;
use super::memory::Memory;
use super::protocol::{Memories, SessionFacts};
use super::servers::ServerChange;
use super::start::Registration;
use crate::inspect::Report;
use crate::project::Project;
use crate::record::{InForce, Keeper, Member, Record};
use crate::tools::Host;
use crate::workspace::{Consent, Workspace};

/// What the command line does for a moment.
#[derive(Clone, Copy)]
pub struct Frontend {
    /// Makes the text of `jumpseat inspect`.
    pub render_report: fn(&Report) -> String,
    /// Tells the plugin that the files have been read, and that hooks now take their own time.
    pub announce_hooks: fn(),
}

pub struct Context {
    /// As the session's trust lets it be read.
    pub(super) project: Rc<Project>,
    pub(super) host: Host,
    pub(super) session: SessionFacts,
    /// `None` outside any session.
    pub(super) keeper: Option<Keeper>,
    /// This session's entry in the record, which is saved when the moment ends.
    pub(super) member: Member,
    /// That entry as it was read.
    pub(super) stored_member: Member,
    pub(super) agent: ActiveAgent,
    pub(super) memory: Memory,
    pub(super) notices: Vec<String>,
    pub(super) news: Vec<String>,
    pub(super) registration: Option<Registration>,
    pub(super) server_changes: Vec<ServerChange>,
    pub(super) plugin_revision: u32,
    pub(super) frontend: Frontend,
}

impl Context {
    pub(super) fn open(
        workspace: Workspace,
        host: Host,
        session: SessionFacts,
        memories: &Memories,
        frontend: Frontend,
    ) -> Result<Self> {
        let memory = Memory::read(memories)?;
        let project = Project::new(workspace);
        let keeper = open_record(&project, &session.root_id, &memory);
        let record = keeper.as_ref().map(Keeper::record);
        let stored_member = record.and_then(|record| record.members.get(&session.id));
        let stored_member = stored_member.cloned().unwrap_or_default();
        let mut member = stored_member.clone();
        if let Some(agent) = &session.agent {
            member.use_agent(agent);
        }
        let mut context = Self {
            project: Rc::new(project),
            host,
            agent: ActiveAgent {
                of_turn: member.turn_limits.clone(),
                ..ActiveAgent::of(&session, record)?
            },
            session,
            keeper,
            member,
            stored_member,
            memory,
            notices: Vec::new(),
            news: Vec::new(),
            registration: None,
            server_changes: Vec::new(),
            plugin_revision: 0,
            frontend,
        };
        context.follow_session();
        Ok(context)
    }

    /// Saves what the moment has changed.
    pub(super) fn close(&mut self) -> Result<()> {
        let Some(keeper) = &mut self.keeper else {
            return Ok(());
        };
        if self.member != self.stored_member {
            let (id, member) = (self.session.id.clone(), self.member.clone());
            keeper.update(|record| record.members.insert(id, member));
        }
        self.memory.root.spare = Some(serde_json::to_value(keeper.spare())?);
        self.notices.append(&mut keeper.notices);
        Ok(())
    }

    pub(super) fn record(&self) -> Option<&Record> {
        self.keeper.as_ref().map(Keeper::record)
    }

    /// Outside any session nothing happens, and the result is the default.
    pub(super) fn update<T: Default>(&mut self, change: impl FnOnce(&mut Record) -> T) -> T {
        match &mut self.keeper {
            Some(keeper) => keeper.update(change),
            None => T::default(),
        }
    }

    /// From here on, the project is read as one that is or is not `trusted`.
    pub(super) fn go_by_trust(&mut self, trusted: bool) {
        let consent = if trusted {
            Consent::Trusted
        } else {
            Consent::Withheld
        };
        if self.project.workspace.settled_consent() != Some(consent) {
            let workspace = self.project.workspace.with_consent(consent);
            self.project = Rc::new(Project::new(workspace));
        }
    }

    pub(super) fn is_subagent(&self) -> bool {
        self.session.parent_id.is_some()
    }

    pub(super) fn is_in_turn(&self) -> bool {
        self.record()
            .is_some_and(|record| record.busy.get(&self.session.id) == Some(&self.session.run_id))
    }

    /// Whether `sessionStart` has fired since OpenCode was started, and `sessionEnd` has not.
    pub(super) fn has_started(&self) -> bool {
        self.member.started_in.as_ref() == Some(&self.session.run_id)
    }
}

fn open_record(project: &Project, root_id: &str, memory: &Memory) -> Option<Keeper> {
    if root_id.is_empty() {
        return None;
    }
    let workspace = &project.workspace;
    let afresh = || {
        let mut record = Record::new(root_id, workspace.root.clone(), InForce::read(project));
        record.is_user_only = !workspace.reads_project_files();
        record
    };
    let spare = memory.root.spare.as_ref();
    Some(Keeper::open(workspace, root_id, spare, afresh))
}
