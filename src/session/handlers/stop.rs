//! `opencode stop`: the model has answered, and stop hooks may continue the turn.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::hooks::{DecisionKind, Fields};
use crate::project::Project;
use crate::session::hooks::{fire, stop_event};
use crate::session::state::Session;
use crate::text::paragraphs;

#[derive(Deserialize, JsonSchema)]
pub struct Stop {
    /// The model's last answer.
    response: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Stopped {
    /// The message that continues the turn.
    continuation: Option<String>,
    /// Replaces a subagent's answer.
    result: Option<String>,
    /// Text to put after a subagent's answer.
    context: Option<String>,
}

pub fn stop(project: &Project, session: &mut Session, input: Stop) -> Result<Stopped> {
    if let Some(transcript) = &mut session.facts.transcript {
        transcript.complete_answer(&session.facts.id, &input.response);
    }
    let fields = Fields {
        response: Some(input.response),
        ..Fields::default()
    };
    let response = fire(project, session, stop_event(session), fields)?;
    let mut continuation = None;
    if response.decision == DecisionKind::Block {
        continuation = paragraphs([response.message.as_deref(), response.context.as_deref()]);
        session.memory.session.continuations += 1;
    }
    Ok(Stopped {
        continuation,
        result: response.result,
        context: response.context,
    })
}
