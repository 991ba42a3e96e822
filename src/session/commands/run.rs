//! Running the slash command that a message may be.

use super::expansion::{AGENT_NOT_LOADED, Expansion, Message};
use super::inspect::Wanted;
use super::invocation::{Invocation, first_word};
use super::registry::SlashCommand;
use super::{handoff, prompt};
use crate::diagnostic::Refusal;
use crate::inspect::View;
use crate::opencode::listing::prompt_listing;
use crate::project::Project;
use crate::prompts::Typed;
use crate::session::state::Session;

pub enum Outcome {
    /// The message goes to the model, with these changes.
    Send(Box<Expansion>),
    /// The user is to get this report.
    Show(Wanted),
    /// The user is to get this text, and the model has nothing to do.
    Report(String),
    /// The message must not be sent, for this reason.
    Blocked(String),
}

/// Text that is none of our commands is sent as it is.
pub fn run(project: &Project, session: &Session, message: Message) -> Outcome {
    match try_run(project, session, message, false) {
        Ok(outcome) => outcome,
        Err(refusal) if refusal.code == AGENT_NOT_LOADED => Outcome::Blocked(refusal.message),
        Err(refusal) => Outcome::Report(refusal.message),
    }
}

/// `is_handed_off` is for the prompt of a handoff, which may be a slash command in turn.
fn try_run(
    project: &Project,
    session: &Session,
    message: Message,
    is_handed_off: bool,
) -> Result<Outcome, Refusal> {
    let unchanged = Outcome::Send(Box::default());
    let Some(invocation) = Invocation::parse(message.text) else {
        return Ok(unchanged);
    };
    let Some(command) = SlashCommand::find(project, message.taken, &invocation) else {
        return Ok(unchanged);
    };
    let args = invocation.args.as_str();
    let typed = |args: &str| Typed::Text(args.to_owned());
    let mut expansion = match command {
        // Only the user's own typing runs these, and never a handoff's prompt.
        SlashCommand::Reload | SlashCommand::Trust | SlashCommand::Allow => return Ok(unchanged),
        SlashCommand::Inspect => {
            let wanted = View::typed(args).map_or(Wanted::InspectUsage, Wanted::Inspect);
            return Ok(Outcome::Show(wanted));
        }
        SlashCommand::Context => return Ok(Outcome::Show(Wanted::Context)),
        SlashCommand::Handoff if is_handed_off => {
            return Err(Refusal::bad_request(
                "A handoff's prompt cannot be another handoff.",
            ));
        }
        SlashCommand::Handoff if args.is_empty() => {
            return Ok(Outcome::Report(
                handoff::offered(project, session)?.listing(),
            ));
        }
        SlashCommand::Handoff => hand_off(project, session, message, args)?,
        SlashCommand::AnyPrompt if args.is_empty() => {
            return Ok(Outcome::Report(prompt_listing(project.prompts())));
        }
        SlashCommand::AnyPrompt => {
            let (name, args) = first_word(args);
            prompt::expand(project, session, message, name, &typed(args))?
        }
        SlashCommand::Prompt(name) => {
            prompt::expand(project, session, message, &name, &typed(args))?
        }
        SlashCommand::Skill(name) => {
            prompt::expand_skill(project, session, message, &name, &typed(args))?
        }
    };
    if let Some(text) = &mut expansion.text {
        text.push_str(invocation.attached);
    }
    Ok(Outcome::Send(Box::new(expansion)))
}

fn hand_off(
    project: &Project,
    session: &Session,
    message: Message,
    typed: &str,
) -> Result<Expansion, Refusal> {
    let chosen = handoff::choose(project, session, message, typed)?;
    let prompt = Message {
        text: &chosen.prompt,
        agent: chosen.expansion.copilot_agent.as_deref(),
        ..message
    };
    let expanded = match try_run(project, session, prompt, true)? {
        Outcome::Send(expanded) => *expanded,
        _ => Expansion::default(),
    };
    Ok(chosen.with_expanded_prompt(expanded))
}
