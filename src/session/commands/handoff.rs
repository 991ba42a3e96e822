//! `/copilot-handoff`: offering an agent's handoffs after its answer, and following one.

use super::expansion::{Expansion, Message};
use super::handoff_list::Offered;
use super::invocation::Invocation;
use super::registry::HANDOFF;
use super::registry::SlashCommand;
use crate::diagnostic::Refusal;
use crate::project::Project;
use crate::session::protocol::PromptOffer;
use crate::session::state::Session;
use crate::text::{escape_controls, summary};

/// OpenCode's nearest agent to each of Copilot's own.
const BUILT_IN: [(&str, &str); 4] = [
    ("agent", "build"),
    ("edit", "build"),
    ("plan", "plan"),
    ("ask", "plan"),
];
/// The message for a handoff that has `send: true` and no prompt, when the user adds no text.
const GO_ON: &str = "Take over from here.";
/// In place of a draft, where a command cannot help being a message.
const WAIT: &str = "The user has switched to you, and is still writing the task. Say in one line that \
    you are ready, and do nothing else.";
/// In a notice.
const DRAFT_LIMIT: usize = 2000;

/// The handoff that the user has chosen, before its prompt is run as a slash command.
pub struct Chosen {
    pub expansion: Expansion,
    /// The handoff's prompt, and then the user's text.
    pub prompt: String,
    is_draft: bool,
}

/// At the end of a turn. A TUI offers an agent's handoffs once.
pub fn offer_handoffs(project: &Project, session: &mut Session) {
    if session.is_subagent() {
        return;
    }
    let Ok(offered) = offered(project, session) else {
        return;
    };
    if session.facts.is_in_tui {
        let earlier = &mut session.memory.session.offered_handoffs;
        if !earlier.insert(offered.from.to_owned()) {
            return;
        }
        session.prompt_offer = Some(offered.pick_list());
    }
    session.notify(offered.listing());
}

/// Opens the pick list if `text` is the bare command and a TUI shows the session. Returns whether it did.
pub fn offer_pick_list(project: &Project, session: &mut Session, text: &str) -> bool {
    let is_bare =
        Invocation::parse(text).is_some_and(|typed| typed.name == HANDOFF && typed.args.is_empty());
    if is_bare && session.facts.is_in_tui {
        session.prompt_offer = offered(project, session)
            .ok()
            .map(|offered| offered.pick_list());
    }
    session.prompt_offer.is_some()
}

/// Hands the user the draft of a handoff that has switched the agent. Returns the notice for that.
pub fn offer_draft(session: &mut Session, expansion: &Expansion, draft: &str) -> String {
    session.memory.session.draft_models = expansion.models.clone();
    let agent = expansion.agent.as_ref().or(expansion.loaded_agent.as_ref());
    let agent = summary(agent.map_or("", String::as_str), 60);
    if draft.is_empty() {
        return format!("`{agent}` waits for your message.");
    }
    if session.facts.is_in_tui {
        let lines: Vec<String> = draft.lines().map(escape_controls).collect();
        // The user's words follow the draft's.
        let text = lines.join("\n") + " ";
        session.prompt_offer = Some(PromptOffer::Draft { text });
    }
    format!(
        "`{agent}` waits for your message. Finish this draft and send it: {}",
        summary(draft, DRAFT_LIMIT)
    )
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
             whose limits apply instead of its own."
        ));
    }
    let prompt = handoff.prompt.as_deref().unwrap_or_default().trim();
    let prompt = format!("{prompt}\n\n{text}").trim().to_owned();
    let is_draft = !handoff.send && text.is_empty();
    Ok(Chosen {
        expansion,
        prompt,
        is_draft,
    })
}

impl Chosen {
    /// `expanded` is what the prompt comes to as a slash command.
    pub fn with_expanded_prompt(self, expanded: Expansion) -> Expansion {
        let Self {
            mut expansion,
            prompt,
            is_draft,
        } = self;
        if is_draft {
            expansion.draft = Some(as_draft(&prompt).to_owned());
            expansion.add_text(WAIT);
            return expansion;
        }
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

/// A file's text must not be one Enter away from approving something, or from the TUI's shell.
fn as_draft(prompt: &str) -> &str {
    let is_reserved = Invocation::parse(prompt)
        .is_some_and(|invocation| SlashCommand::reserved(&invocation).is_some());
    if is_reserved || prompt.starts_with('!') {
        return prompt.trim_start_matches(|c: char| !c.is_alphanumeric());
    }
    prompt
}
