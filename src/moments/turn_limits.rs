//! `enforcePromptTools`: how long a prompt's `tools` hold.

use super::Context;
use crate::opencode::Limits;

impl Context {
    pub(super) fn limit_turn(&mut self, limits: Limits) {
        self.member.has_queued_limits = self.is_in_turn();
        self.member.turn_limits.push(limits.clone());
        self.agent.of_turn.push(limits);
    }

    /// A message that arrives during a turn joins it, and must not lift its limits.
    pub(super) fn lift_limits_for_message(&mut self) {
        if !self.is_in_turn() {
            self.lift_limits();
        }
    }

    pub(super) fn lift_limits_at_end(&mut self) {
        if !std::mem::take(&mut self.member.has_queued_limits) {
            self.lift_limits();
        }
    }

    fn lift_limits(&mut self) {
        self.member.turn_limits.clear();
        self.agent.of_turn.clear();
    }
}
