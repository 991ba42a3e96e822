//! Following a handoff.

use super::{Outcome, Request, run_command};
use crate::diagnostic::Refusal;
use crate::opencode::handoffs::{COMMAND, Offered};
use crate::project::Project;

/// OpenCode's nearest agent to each of Copilot's own.
const BUILT_IN: [(&str, &str); 4] = [
    ("agent", "build"),
    ("edit", "build"),
    ("plan", "plan"),
    ("ask", "plan"),
];
/// For a handoff with no prompt, and no text of the user's.
const GO_ON: &str = "Take over from here.";

pub fn run(project: &Project, request: &Request, typed: &str) -> Result<Outcome, Refusal> {
    let Some(offered) = Offered::by(project.agents(), &request.hands_off_from) else {
        return Err(Refusal::bad_request("The current agent has no `handoffs`."));
    };
    let mut outcome = Outcome::default();
    if typed.is_empty() {
        outcome.response.report = Some(offered.listing());
        return Ok(outcome);
    }
    let (handoff, text) = offered.choose(typed)?;
    let wanted = &handoff.agent;
    if !outcome.take_agent(project, request, wanted, &format!("/{COMMAND}"))? {
        let Some((_, nearest)) = BUILT_IN
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
        else {
            return Err(Refusal::unknown_name(
                "agent",
                wanted,
                project.agents().names(),
                "correct the handoff",
            ));
        };
        outcome.response.agent = Some((*nearest).to_owned());
    }
    if outcome.response.loaded_agent.is_some() {
        outcome.response.notices.push(format!("`{wanted}` is not one of OpenCode's agents, so it is loaded under the current one, whose limits hold in place of its own."));
    }

    let message = format!(
        "{}\n\n{text}",
        handoff.prompt.as_deref().unwrap_or_default().trim()
    );
    let message = message.trim();
    // Its prompt may be a slash command. That of a handoff would never end.
    let inner = Request {
        text: message.to_owned(),
        agent: outcome.agent.clone(),
        hands_off_from: Vec::new(),
        ..request.clone()
    };
    outcome.absorb(
        run_command(project, &inner)?,
        if message.is_empty() { GO_ON } else { message },
    );
    outcome.models.splice(0..0, handoff.model.clone());
    outcome.response.is_handoff = true;
    Ok(outcome)
}

impl Outcome {
    /// Adds what `message` comes to as a command, or else the message itself.
    fn absorb(&mut self, mut command: Self, message: &str) {
        self.add_text(command.response.text.as_deref().unwrap_or(message));
        if command.response.agent.is_some() {
            self.response.agent = command.response.agent;
            self.agent = command.agent;
        }
        self.response.loaded_agent = command
            .response
            .loaded_agent
            .or(self.response.loaded_agent.take());
        self.response.notices.append(&mut command.response.notices);
        self.response.turn_limits = command.response.turn_limits;
        self.models = command.models;
    }
}
