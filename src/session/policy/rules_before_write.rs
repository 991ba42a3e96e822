//! `rulesBeforeWrite`: a write is deferred when the model has not had its path's instructions.
//!
//! Nothing is stored. The call stays in the transcript with its error, and counts as a step from
//! then on, until a compaction takes both it and the instructions away.

use serde_json::Value;

use crate::project::Project;
use crate::session::state::Session;
use crate::session::steps::{Step, deferral_mark, deliveries};
use crate::tools::{Ability, Tool, touched_files};

const ADVICE: &str =
    "you had not seen the instructions for this file. Read them, then write it again.";

/// The instructions that the model gets in place of the call's result. It has seen `steps`.
pub fn defer_write(
    project: &Project,
    session: &mut Session,
    tool: &str,
    args: &Value,
    mut steps: Vec<Step>,
) -> Option<String> {
    if !session.has_setting(|settings| settings.rules_before_write)
        || !Tool::has_ability(tool, Ability::Edit)
    {
        return None;
    }
    steps.push(Step::touching(touched_files(tool, args)));
    let last = steps.len() - 1;
    let delivery = deliveries(project, session, steps)
        .pop()
        .filter(|delivery| delivery.id == last)?;
    Some(format!(
        "{}: {ADVICE}\n\n{}",
        deferral_mark(&delivery.text),
        delivery.text
    ))
}
