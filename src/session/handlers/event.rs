//! `opencode event`: what OpenCode reports without waiting for an answer.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::hooks::{Event, Fields};
use crate::project::Project;
use crate::session::approvals;
use crate::session::commands::offer_handoffs;
use crate::session::hooks::fire;
use crate::session::policy::{moves, turn_limits};
use crate::session::request_sizes::{self, Measured};
use crate::session::server_notices::{ServerFailure, report_failures, report_long_names};
use crate::session::state::Session;
use crate::tools::{Ability, Tool};
use crate::transcript;

/// An event that the host does not wait for.
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum SessionEvent {
    Error {
        name: String,
        message: String,
    },
    /// The model has stopped, for whatever reason, and no stop hook continues it.
    TurnEnd {
        request: Option<Measured>,
    },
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
    /// OpenCode 1 shows the plugin a tool's name only after `model-request` has answered.
    ToolsHidden {
        tools: Vec<String>,
    },
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EndReason {
    Complete,
    UserExit,
}

/// Only a move has an output: a warning, since the user is then outside any session.
pub fn event(
    project: &Project,
    session: &mut Session,
    input: SessionEvent,
) -> Result<Option<String>> {
    match input {
        SessionEvent::Error { name, message } => {
            let fields = Fields::of([("error", json!({"name": name, "message": message}))]);
            fire(project, session, Event::ErrorOccurred, fields)?;
        }
        SessionEvent::PermissionAsked { action, resources } => {
            let is_shell = Tool::has_ability(&action, Ability::Shell);
            let verb = if is_shell { "Run command" } else { &action };
            let message = format!("{verb}: {}", resources.join(", "));
            let fields = notification("permission_prompt", "Permission needed", message);
            fire(project, session, Event::Notification, fields)?;
        }
        SessionEvent::QuestionAsked { question } => {
            let fields = notification("elicitation_dialog", "Information requested", question);
            fire(project, session, Event::Notification, fields)?;
        }
        SessionEvent::ServersFailed { failures } => report_failures(project, session, failures),
        SessionEvent::ToolsHidden { tools } => report_long_names(session, &tools),
        SessionEvent::TurnEnd { request } => {
            if let Some(measured) = request {
                request_sizes::save(session, measured);
            }
            if std::mem::take(&mut session.memory.session.is_in_turn) {
                offer_handoffs(project, session);
                turn_limits::lift_at_turn_end(session);
                session.member.passed_on = Default::default();
            }
            if !session.is_subagent() {
                approvals::review_and_report(project, session);
            }
            transcript::remove_old(&project.workspace.env);
        }
        SessionEvent::Moved { directory } => return Ok(moves::warning(project, &directory)),
        SessionEvent::End { reason } => {
            if session.has_started() && !session.is_subagent() {
                session.set_started(false);
                fire(
                    project,
                    session,
                    Event::SessionEnd,
                    Fields::of([("reason", json!(reason))]),
                )?;
            }
        }
    }
    Ok(None)
}

fn notification(kind: &str, title: &str, message: String) -> Fields {
    Fields::of([
        ("notification_type", kind.into()),
        ("title", title.into()),
        ("message", message.into()),
    ])
}
