//! Offering an agent's handoffs after its answer, and staying with the agent that one leads to.

use super::Context;
use super::agent::{RosterEntry, main_entry};
use crate::opencode::handoffs::Offered;
use crate::opencode::native::Mode;
use crate::record::Redirect;
use crate::text::summary;
use crate::tools::Host;

/// Ends a redirect, for a client whose picker cannot: it still shows the old agent.
const BACK: &str = "/copilot-handoff back";

impl Context {
    /// The Copilot agents that gave the last answer, and then the one that is picked now.
    pub(super) fn agents_with_the_word(&self) -> Vec<String> {
        let last = self
            .stored_member
            .agent
            .as_ref()
            .and_then(|name| self.record()?.agents.get(name));
        let names = [
            self.stored_member.loaded_agent.as_ref(),
            last.map(|last| &last.agent),
            self.agent.copilot.as_ref(),
        ];
        names.into_iter().flatten().cloned().collect()
    }

    pub(super) fn offer_handoffs(&mut self) {
        let names = self.agents_with_the_word();
        if self.is_subagent() || names.is_empty() {
            return;
        }
        let offered = Offered::by(self.project.agents(), &names);
        self.news.extend(offered.as_ref().map(Offered::listing));
    }

    /// OpenCode 1 has no agent for a session: each message names one. Returns whether a client is to
    /// move its picker to `agent`. If not, the messages that follow are redirected.
    pub(super) fn stay_with(
        &mut self,
        agent: &str,
        roster: &[RosterEntry],
        has_picker: bool,
    ) -> bool {
        self.member.handoff = None;
        let Some(picked) = self.session.agent.clone().filter(|picked| picked != agent) else {
            return false;
        };
        if self.host != Host::Opencode1 {
            return false;
        }
        let can_be_picked =
            main_entry(roster, agent).is_none_or(|entry| entry.mode != Mode::Subagent);
        // At a session's first message the TUI sets its picker itself, and would move it too far.
        if has_picker && can_be_picked && self.stored_member.agent.is_some() {
            return true;
        }
        self.news.push(format!("Messages now go to `{}`, also while `{}` is picked. Pick another agent, or type {BACK}.", summary(agent, 60), summary(&picked, 60)));
        self.member.handoff = Some(Redirect {
            from: picked,
            to: agent.to_owned(),
        });
        false
    }

    /// On OpenCode 1 a prompt's agent answers that prompt alone.
    pub(super) fn tell_of_passing_limits(&mut self, agent: &str) {
        let next = self
            .member
            .handoff
            .as_ref()
            .map(|redirect| &redirect.to)
            .or(self.session.agent.as_ref());
        if self.host == Host::Opencode1
            && self.agent.copilot.is_some()
            && let Some(next) = next.filter(|next| *next != agent)
        {
            self.notices.push(format!("`{}` and its limits hold for this prompt only. Your next message goes to `{}`, unless you pick another agent.", summary(agent, 60), summary(next, 60)));
        }
    }

    /// The agent that a message goes to in place of the picked one. An error says that it is gone.
    pub(super) fn redirected(&mut self, roster: &[RosterEntry]) -> Result<Option<String>, String> {
        let is_picked = |redirect: &Redirect| Some(&redirect.from) == self.session.agent.as_ref();
        let Some(redirect) = self.member.handoff.take().filter(is_picked) else {
            return Ok(None);
        };
        let was_copilots = self
            .record()
            .is_some_and(|record| record.agents.contains_key(&redirect.to));
        if was_copilots && main_entry(roster, &redirect.to).is_none() {
            return Err(format!(
                "The agent `{}` is gone, so this was not sent. The next message goes to `{}`.",
                summary(&redirect.to, 60),
                summary(&redirect.from, 60)
            ));
        }
        self.member.handoff = Some(redirect.clone());
        Ok(Some(redirect.to))
    }

    /// What the user is told, if `text` ends a redirect.
    pub(super) fn go_back(&mut self, text: &str) -> Option<String> {
        if !text
            .trim()
            .trim_matches('"')
            .split_whitespace()
            .eq(BACK.split(' '))
        {
            return None;
        }
        let redirect = self.member.handoff.take()?;
        Some(format!(
            "Messages go to `{}` again.",
            summary(&redirect.from, 60)
        ))
    }
}
