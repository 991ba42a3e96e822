//! What a moment works with, and what it adds to the response besides its output.

use super::agent::ActiveAgent;
use super::memory::Memory;
use super::protocol::{Memories, SessionFacts};
use super::start::Registration;
use crate::diagnostic::Refusal;
use crate::inspect::Report;
use crate::project::Project;
use crate::tools::Host;

/// Makes the text of `jumpseat inspect`.
pub type RenderReport = fn(&Report) -> String;

pub struct Context<'a> {
    pub(super) project: &'a Project,
    pub(super) host: Host,
    pub(super) session: SessionFacts,
    pub(super) agent: ActiveAgent,
    pub(super) memory: Memory,
    pub(super) notices: Vec<String>,
    pub(super) registration: Option<Registration>,
    pub(super) render_report: RenderReport,
}

impl<'a> Context<'a> {
    pub(super) fn open(
        project: &'a Project,
        host: Host,
        session: SessionFacts,
        memories: &Memories,
        render_report: RenderReport,
    ) -> Result<Self, Refusal> {
        let mut memory = Memory::read(memories)?;
        if let Some(agent) = &session.agent {
            memory.session.use_agent(agent);
        }
        Ok(Self {
            project,
            host,
            agent: ActiveAgent::of(&session)?,
            session,
            memory,
            notices: Vec::new(),
            registration: None,
            render_report,
        })
    }

    pub(super) fn is_subagent(&self) -> bool {
        self.session.parent_id.is_some()
    }
}
