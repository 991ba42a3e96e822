//! `opencode stop` and `opencode event`: the end of a turn, an error, and the end of a session.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::hooks::{fields, objection};
use super::server_notices::ServerFailure;
use super::{Context, Moment};
use crate::hooks::{Decision, Event, Fields};
use crate::tools::{Ability, Tool};
use crate::transcript;
use crate::workspace::Purpose;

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
    /// To go after a subagent's answer.
    context: Option<String>,
}

/// An event that the host does not wait for.
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum SessionEvent {
    Error {
        name: String,
        message: String,
    },
    /// The model has stopped, for whatever reason, and no stop hook continues it.
    TurnEnd,
    /// The session has left for another folder. It comes outside any session.
    Moved {
        directory: String,
    },
    End {
        reason: EndReason,
    },
    /// OpenCode waits for the user to allow `action` on `resources`.
    PermissionAsked {
        action: String,
        resources: Vec<String>,
    },
    /// OpenCode waits for the user to answer the model.
    QuestionAsked {
        question: String,
    },
    ServersFailed {
        failures: Vec<ServerFailure>,
    },
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EndReason {
    Complete,
    UserExit,
}

impl Context {
    pub(super) fn stop_event(&self) -> Event {
        if self.is_subagent() {
            Event::SubagentStop
        } else {
            Event::AgentStop
        }
    }
}

impl Moment for Stop {
    type Output = Stopped;

    fn answer(self, context: &mut Context) -> Result<Stopped> {
        if let Some(transcript) = &mut context.session.transcript {
            transcript.complete_answer(&context.session.id, &self.response);
        }
        let fields = Fields {
            response: Some(self.response),
            ..Fields::default()
        };
        let response = context.fire(context.stop_event(), fields)?;
        let continuation = objection(&response, Decision::Block);
        if continuation.is_some() {
            context.memory.session.continuations += 1;
        }
        Ok(Stopped {
            continuation,
            result: response.result,
            context: response.context,
        })
    }
}

impl Moment for SessionEvent {
    /// What the user is told of a move.
    type Output = Option<String>;

    fn purpose(&self) -> Purpose {
        Purpose::SetUp
    }

    fn answer(self, context: &mut Context) -> Result<Option<String>> {
        match self {
            Self::Error { name, message } => {
                let error = json!({"name": name, "message": message});
                context.fire(Event::ErrorOccurred, fields([("error", error)]))?;
            }
            Self::PermissionAsked { action, resources } => {
                let verb =
                    if Tool::named(&action).is_some_and(|tool| tool.ability == Ability::Shell) {
                        "Run command"
                    } else {
                        &action
                    };
                notify(
                    context,
                    "permission_prompt",
                    "Permission needed",
                    format!("{verb}: {}", resources.join(", ")),
                )?;
            }
            Self::QuestionAsked { question } => notify(
                context,
                "elicitation_dialog",
                "Information requested",
                question,
            )?,
            Self::ServersFailed { failures } => context.tell_of_failures(failures),
            Self::TurnEnd => {
                if context.is_in_turn() {
                    context.offer_handoffs();
                    context.lift_limits_at_end();
                }
                context.end_turn();
                transcript::remove_old(&context.project.workspace.env);
            }
            Self::Moved { directory } => return Ok(context.move_warning(&directory)),
            Self::End { reason } => {
                if context.has_started() && !context.is_subagent() {
                    context.member.started_in = None;
                    context.fire(Event::SessionEnd, fields([("reason", json!(reason))]))?;
                }
            }
        }
        Ok(None)
    }
}

fn notify(context: &mut Context, kind: &str, title: &str, message: String) -> Result<()> {
    let fields = fields([
        ("notification_type", kind.into()),
        ("title", title.into()),
        ("message", message.into()),
    ]);
    context.fire(Event::Notification, fields)?;
    Ok(())
}
