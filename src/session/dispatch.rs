//! Answering one request of the plugin: open the session, call the handler, save, respond.

use std::mem::ManuallyDrop;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;

pub use super::handlers::Handler;
use super::protocol::{Memories, PromptOffer, Registration, Request, ServerChange, Sidebar};
use super::state::{Frontend, Session};
use super::subscriptions::{self, Subscriptions};
use super::{approvals, failures, sidebar};
use crate::approval::Question;
use crate::project::Project;
use crate::workspace::Workspace;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Response")]
pub struct Response<Output> {
    // First, since the plugin knows a whole answer by it.
    pub output: Output,
    /// What the user should be told, once in a session.
    pub notices: Vec<String>,
    /// What the user should be told, even if they have been told the same before.
    pub news: Vec<String>,
    /// Whether the session's turn is open, so that its end has to be carried.
    pub is_busy: bool,
    /// The keys of `memory` that have changed. `null` removes one.
    pub remember: Memories,
    /// When it has changed.
    pub registration: Option<Registration>,
    /// For the plugin to apply.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub servers: Vec<ServerChange>,
    /// When they are not those of `needsId`.
    pub needs: Option<Subscriptions>,
    /// What waits for the user's approval, if this request has compared the files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<Question>,
    /// For the TUIs that show the session.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prompt_offer: Option<PromptOffer>,
    /// For the same TUIs, when it has changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sidebar: Option<Sidebar>,
}

pub fn answer<H: Handler>(
    workspace: Workspace,
    request: Request<H>,
    frontend: Frontend,
) -> Result<Response<H::Output>> {
    let workspace = workspace.with_purpose(request.input.purpose());
    // The process ends with its answer, which need not wait for a large project to be freed.
    let mut project = ManuallyDrop::new(Project::new(workspace));
    let facts = request.session.unwrap_or_default();
    let mut session = Session::open(&mut project, request.host, facts, &request.memory, frontend)?;
    approvals::follow_session(&mut project, &mut session);

    let output = request.input.handle(&mut project, &mut session)?;

    if let Some(warning) = &session.memory.directory.host_warning {
        session.notify_once(format!("{warning}. Run `opencode upgrade`."));
    }
    failures::store_servers(&mut session);
    let sidebar = sidebar::if_changed(&mut session);
    session.commit()?;
    let texts = |once: bool| {
        let notices = session
            .notices()
            .iter()
            .filter(|notice| notice.once == once);
        notices.map(|notice| notice.text.clone()).collect()
    };
    Ok(Response {
        output,
        notices: texts(true),
        news: texts(false),
        is_busy: session.memory.session.is_in_turn,
        needs: subscriptions::if_changed(&session),
        remember: session.memory.changes_from(&request.memory)?,
        registration: session.new_registration,
        servers: session.server_changes,
        question: session.question,
        prompt_offer: session.prompt_offer,
        sidebar,
    })
}

#[cfg(test)]
pub use schema::Protocol;

/// The types from which `plugin/src/protocol.ts` is generated.
#[cfg(test)]
#[expect(dead_code, reason = "only their schema is used")]
mod schema {
    use super::*;
    use crate::session::handlers::*;
    use crate::session::protocol::VERSION;
    use serde_json::Value;

    #[derive(JsonSchema)]
    pub struct Protocol {
        #[schemars(extend("const" = VERSION))]
        version: u64,
        request: Request<Value>,
        response: Response<Value>,
        handlers: Handlers,
    }

    /// By the subcommand of `jumpseat opencode`.
    #[derive(JsonSchema)]
    #[serde(rename_all = "kebab-case")]
    struct Handlers {
        start: Exchange<Start>,
        user_message: Exchange<UserMessage>,
        model_request: Exchange<ModelRequest>,
        before_tool: Exchange<BeforeTool>,
        after_tool: Exchange<AfterTool>,
        stop: Exchange<Stop>,
        event: Exchange<SessionEvent>,
        own_tool: Exchange<OwnTool>,
        own_command: Exchange<OwnCommand>,
        answer: Exchange<Answer>,
    }

    #[derive(JsonSchema)]
    #[schemars(inline)]
    struct Exchange<H: Handler> {
        input: H,
        output: H::Output,
    }
}
