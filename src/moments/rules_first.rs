//! `rulesBeforeWrite`: a write is turned back when the model has not had its path's instructions.
//!
//! Nothing is stored. The call stays in the transcript with its error, and counts as a step from
//! then on, until a compaction takes both it and the instructions away.

use serde_json::Value;

use super::Context;
use super::protect::changes_files;
use super::steps::Step;
use crate::instructions;

/// How the error starts.
const TURNED_BACK: &str = "Not written yet:";
const ADVICE: &str =
    "you had not seen the instructions for this file. Read them, then write it again.";

pub fn was_turned_back(error: &str) -> bool {
    error.contains(TURNED_BACK)
}

impl Context {
    pub(super) fn wants_rules_first(&self) -> bool {
        self.record()
            .is_some_and(|record| record.in_force.settings.rules_before_write)
    }

    /// What the model is told in place of the call's result. `earlier` are the steps that it has seen.
    pub(super) fn turn_back(
        &mut self,
        tool: &str,
        args: &Value,
        earlier: Vec<Step>,
    ) -> Option<String> {
        if !self.wants_rules_first() || !changes_files(tool) {
            return None;
        }
        let mut steps = super::steps::numbered(earlier);
        steps.push(instructions::Step {
            tool: tool.to_owned(),
            args: args.clone(),
            ..Default::default()
        });
        let delivery = self
            .deliveries(steps)
            .pop()
            .filter(|delivery| delivery.id.is_null())?;
        Some(format!("{TURNED_BACK} {ADVICE}\n\n{}", delivery.text))
    }
}
