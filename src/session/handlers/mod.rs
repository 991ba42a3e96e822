//! One file for each subcommand of `jumpseat opencode`. Each has the subcommand's input, its output,
//! and a function of the same name from one to the other.

mod after_tool;
mod answer;
mod before_tool;
mod event;
mod model_request;
mod own_command;
mod own_tool;
mod start;
mod stop;
mod user_message;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use after_tool::AfterTool;
pub use answer::Answer;
pub use before_tool::BeforeTool;
pub use event::SessionEvent;
pub use model_request::ModelRequest;
pub use own_command::OwnCommand;
pub use own_tool::OwnTool;
pub use start::Start;
pub use stop::Stop;
pub use user_message::UserMessage;

use super::state::Session;
use crate::project::Project;
use crate::workspace::Purpose;

/// Ties a subcommand's input to its function.
pub trait Handler: DeserializeOwned + JsonSchema {
    type Output: Serialize + JsonSchema;

    /// The purpose decides whose files are read.
    fn purpose(&self) -> Purpose {
        Purpose::Ordinary
    }

    /// A handler that changes the session's trust replaces `project`.
    fn handle(self, project: &mut Project, session: &mut Session) -> Result<Self::Output>;
}

/// When the same call has just failed, the project's files are left unread.
fn purpose_after(failure: Option<&str>) -> Purpose {
    match failure {
        Some(_) => Purpose::UserOnly,
        None => Purpose::SetUp,
    }
}

impl Handler for Start {
    type Output = ();

    fn purpose(&self) -> Purpose {
        purpose_after(self.failure.as_deref())
    }

    fn handle(self, project: &mut Project, session: &mut Session) -> Result<Self::Output> {
        start::start(project, session, self)
    }
}

impl Handler for UserMessage {
    type Output = user_message::Outgoing;

    fn purpose(&self) -> Purpose {
        purpose_after(self.failure.as_deref())
    }

    fn handle(self, project: &mut Project, session: &mut Session) -> Result<Self::Output> {
        user_message::user_message(project, session, self)
    }
}

impl Handler for ModelRequest {
    type Output = model_request::Prepared;

    fn handle(self, project: &mut Project, session: &mut Session) -> Result<Self::Output> {
        model_request::model_request(project, session, self)
    }
}

impl Handler for BeforeTool {
    type Output = before_tool::Verdict;

    fn handle(self, project: &mut Project, session: &mut Session) -> Result<Self::Output> {
        before_tool::before_tool(project, session, self)
    }
}

impl Handler for AfterTool {
    type Output = after_tool::Amendment;

    fn handle(self, project: &mut Project, session: &mut Session) -> Result<Self::Output> {
        after_tool::after_tool(project, session, self)
    }
}

impl Handler for Stop {
    type Output = stop::Stopped;

    fn handle(self, project: &mut Project, session: &mut Session) -> Result<Self::Output> {
        stop::stop(project, session, self)
    }
}

impl Handler for SessionEvent {
    type Output = Option<String>;

    fn purpose(&self) -> Purpose {
        Purpose::SetUp
    }

    fn handle(self, project: &mut Project, session: &mut Session) -> Result<Self::Output> {
        event::event(project, session, self)
    }
}

impl Handler for OwnTool {
    type Output = own_tool::ToolAnswer;

    fn handle(self, project: &mut Project, session: &mut Session) -> Result<Self::Output> {
        own_tool::own_tool(project, session, self)
    }
}

impl Handler for OwnCommand {
    type Output = own_command::CommandAnswer;

    fn handle(self, project: &mut Project, session: &mut Session) -> Result<Self::Output> {
        own_command::own_command(project, session, self)
    }
}

impl Handler for Answer {
    type Output = answer::Answered;

    fn purpose(&self) -> Purpose {
        Purpose::SetUp
    }

    fn handle(self, project: &mut Project, session: &mut Session) -> Result<Self::Output> {
        answer::answer(project, session, self)
    }
}
