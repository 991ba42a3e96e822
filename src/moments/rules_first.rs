//! `rulesBeforeWrite`: a write is turned back when the model has not had its path's instructions.
//!
//! Nothing is stored. The call stays in the transcript with its error, and counts as a step from
//! then on, until a compaction takes both it and the instructions away.

use serde_json::Value;

use super::Context;
use super::protect::changes_files;
use super::steps::Step;
use crate::text::fingerprint;
use crate::tools::touched_files;

/// How the error starts.
const TURNED_BACK: &str = "Not written yet";
const ADVICE: &str =
    "you had not seen the instructions for this file. Read them, then write it again.";

pub fn was_turned_back(error: &str) -> bool {
    error.contains(TURNED_BACK)
}

/// How the error that holds these instructions starts. They may have changed on disk since.
pub fn opening_for(instructions: &str) -> String {
    format!("{TURNED_BACK} ({})", &fingerprint(instructions)[..6])
}

impl Context {
    pub(super) fn wants_rules_first(&self) -> bool {
        self.record()
            .is_some_and(|record| record.in_force.settings.rules_before_write)
    }

    /// What the model is told in place of the call's result. `steps` are those that it has seen.
    pub(super) fn turn_back(
        &mut self,
        tool: &str,
        args: &Value,
        mut steps: Vec<Step>,
    ) -> Option<String> {
        if !self.wants_rules_first() || !changes_files(tool) {
            return None;
        }
        steps.push(Step::touching(touched_files(tool, args)));
        let last = steps.len() - 1;
        let delivery = self
            .deliveries(steps)
            .pop()
            .filter(|delivery| delivery.id == last)?;
        Some(format!(
            "{}: {ADVICE}\n\n{}",
            opening_for(&delivery.text),
            delivery.text
        ))
    }
}
