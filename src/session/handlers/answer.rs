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
    report: Option<String>,
}

/// An answer counts only for the files that its question showed. If they have changed since, the
/// response has the new question.
pub fn answer(project: &mut Project, session: &mut Session, input: Answer) -> Result<Answered> {
    let review = approvals::review(project, session);
    if session
        .question
        .as_ref()
        .is_none_or(|open| open.id != input.id)
    {
        return Ok(Answered { report: None });
    }
    approvals::answer(project, session, &review, input.is_approved)?;
    let report = match (review.asks_for_trust, input.is_approved) {
        (true, true) => "This project is trusted. Its hooks and MCP servers run.",
        (true, false) => {
            "This project's hooks and MCP servers stay off. /copilot-trust turns them on."
        }
        (false, true) => "The change is approved, and applies now.",
        (false, false) => {
            "The approved version stays active. A guard whose files have changed refuses its calls \
             until you restore them, or type /copilot-trust."
        }
    };
    let report = Some(report.to_owned());
    Ok(Answered { report })
}
