//! `opencode answer`: the user's yes or no to the `question` of an earlier response.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::project::Project;
use crate::session::approvals;
use crate::session::state::Session;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    /// The question's.
    id: String,
    is_approved: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Answered {
    /// For the user to read.
    report: String,
}

/// An answer counts only for the files that its question showed. If they have changed since, the
/// response has the new question.
pub fn answer(project: &mut Project, session: &mut Session, input: Answer) -> Result<Answered> {
    let review = approvals::review(project, session);
    let too_late = match &session.question {
        None => Some(
            "Your answer was not needed: this was already decided elsewhere. `jumpseat trust --deny` turns the project's hooks off.",
        ),
        Some(open) if open.id != input.id => {
            Some("Your answer was not applied, because the files have changed since.")
        }
        Some(_) => None,
    };
    if let Some(report) = too_late {
        let report = report.to_owned();
        return Ok(Answered { report });
    }
    approvals::answer(project, session, &review, input.is_approved)?;
    let report = match (review.asks_for_trust, input.is_approved) {
        (true, true) => "This project is trusted. The hooks and MCP servers that you saw now run.",
        (true, false) => {
            "This project's hooks and MCP servers stay off. /copilot-trust turns them on."
        }
        (false, true) => "The change is approved, and applies now.",
        (false, false) if has_blocked_guard(project, session) => {
            "A guard's files differ from the approved version, so the calls that it would check are refused. \
             Restore the files, or type /copilot-trust to approve the change."
        }
        (false, false) => "The approved version stays active. /copilot-trust approves the change.",
    };
    let report = report.to_owned();
    Ok(Answered { report })
}

fn has_blocked_guard(project: &Project, session: &Session) -> bool {
    let Some(active) = session.active() else {
        return false;
    };
    let guards = active.verified_hooks(&project.workspace, |own| own.hook.is_guard());
    guards.iter().any(|own| own.hook.blocked.is_some())
}
