//! `/copilot-handoff`: offering an agent's handoffs after its answer, and following one.

use super::expansion::{Expansion, Message};
use super::handoff_list::Offered;
use super::registry::HANDOFF;
use crate::diagnostic::Refusal;
use crate::project::Project;
use crate::session::state::Session;

/// OpenCode's nearest agent to each of Copilot's own.
const BUILT_IN: [(&str, &str); 4] = [
    ("agent", "build"),
    ("edit", "build"),
    ("plan", "plan"),
    ("ask", "plan"),
];
/// The message for a handoff that has no prompt, when the user adds no text.
const GO_ON: &str = "Take over from here.";

/// The handoff that the user has chosen, before its prompt is run as a slash command.
pub struct Chosen {
    pub expansion: Expansion,
    /// The handoff's prompt, and then the user's text.
    pub prompt: String,
}

/// At the end of a turn.
pub fn offer_handoffs(project: &Project, session: &mut Session) {
    if !session.is_subagent()
        && let Ok(offered) = offered(project, session)
    {
        session.notify(offered.listing());
    }
}

/// The handoffs of the agent that gave the last answer, or else of the one that is picked now.
pub fn offered<'a>(project: &'a Project, session: &Session) -> Result<Offered<'a>, Refusal> {
    let before = session.stored_member();
    let last = before
        .agent
        .as_ref()
        .and_then(|name| session.record()?.agents.get(name));
    let names = [
        before.loaded_agent.as_ref(),
        last.map(|last| &last.agent),
        session.agent.copilot.as_ref(),
    ];
    let mut names = names.into_iter().flatten();
    names
        .find_map(|name| Offered::by(project.agents(), name))
        .ok_or_else(|| Refusal::bad_request("The current agent has no `handoffs`."))
}

pub fn choose(
    project: &Project,
    session: &Session,
    message: Message,
    typed: &str,
) -> Result<Chosen, Refusal> {
    let (handoff, text) = offered(project, session)?.choose(typed)?;
    let wanted = &handoff.agent;
    let mut expansion = Expansion {
        is_handoff: true,
        models: Vec::from_iter(handoff.model.clone()),
        ..Expansion::default()
    };
    if !expansion.switch_or_load_agent(project, session, message, wanted, &format!("/{HANDOFF}"))? {
        let built_in = BUILT_IN
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        let Some((_, nearest)) = built_in else {
            let names = project.agents().names();
            return Err(Refusal::unknown_name(
                "agent",
                wanted,
                names,
                "correct the handoff",
            ));
        };
        expansion.agent = Some((*nearest).to_owned());
    }
    if expansion.loaded_agent.is_some() {
        expansion.notices.push(format!(
            "`{wanted}` is not one of OpenCode's agents, so it is loaded under the current one, \
             whose limits hold in place of its own."
        ));
    }
    let prompt = handoff.prompt.as_deref().unwrap_or_default().trim();
    let prompt = format!("{prompt}\n\n{text}").trim().to_owned();
    Ok(Chosen { expansion, prompt })
}

impl Chosen {
    /// `expanded` is what the prompt comes to as a slash command.
    pub fn with_expanded_prompt(self, expanded: Expansion) -> Expansion {
        let Self {
            mut expansion,
            prompt,
        } = self;
        let plain = if prompt.is_empty() { GO_ON } else { &prompt };
        expansion.add_text(expanded.text.as_deref().unwrap_or(plain));
        if expanded.agent.is_some() {
            expansion.agent = expanded.agent;
            expansion.copilot_agent = expanded.copilot_agent;
        }
        expansion.loaded_agent = expanded.loaded_agent.or(expansion.loaded_agent);
        expansion.notices.extend(expanded.notices);
        expansion.models.extend(expanded.models);
        expansion.turn_limits = expanded.turn_limits;
        expansion
    }
}
