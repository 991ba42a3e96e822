//! What a slash command turns a message into.

use crate::diagnostic::Refusal;
use crate::opencode::names::agent_name;
use crate::opencode::{Limits, UserConfig};
use crate::project::Project;
use crate::session::policy::agent_limits;
use crate::session::protocol::RosterEntry;
use crate::session::state::Session;

/// The code of a refusal that keeps the message from being sent.
pub const AGENT_NOT_LOADED: &str = "not-loaded";

/// A message that may be a slash command.
#[derive(Clone, Copy)]
pub struct Message<'a> {
    pub text: &'a str,
    /// The paths of its attachments.
    pub files: &'a [String],
    /// The Copilot agent that it goes to.
    pub agent: Option<&'a str>,
    pub roster: &'a [RosterEntry],
    pub taken: &'a UserConfig,
}

#[derive(Default)]
pub struct Expansion {
    /// Replaces the message's text.
    pub text: Option<String>,
    /// The agent to switch to, by OpenCode's name.
    pub agent: Option<String>,
    /// The same agent by Copilot's name, if it is one of Copilot's.
    pub copilot_agent: Option<String>,
    /// An agent that `text` loads, because OpenCode does not have it.
    pub loaded_agent: Option<String>,
    /// A handoff's prompt, which is not sent, and is for the user to finish.
    pub draft: Option<String>,
    /// The models that the command asks for, the preferred one first.
    pub models: Vec<String>,
    /// The limits from the prompt's `tools`.
    pub turn_limits: Option<Limits>,
    pub notices: Vec<String>,
}

impl Expansion {
    pub fn add_text(&mut self, more: &str) {
        self.text = Some(match self.text.take() {
            Some(text) => format!("{text}\n\n{more}"),
            None => more.to_owned(),
        });
    }

    /// Switches to an agent, or loads its text if OpenCode does not have it. Returns false if no file
    /// has that name. `command` is what an error says was not run.
    pub fn switch_or_load_agent(
        &mut self,
        project: &Project,
        session: &Session,
        message: Message,
        name: &str,
        command: &str,
    ) -> Result<bool, Refusal> {
        let agents = project.agents();
        let Some((entry, agent)) = agents.get(name) else {
            // The current agent may allow what this one was meant to forbid.
            let Some(entry) = agents.kept_from_loading(name).or(agents.entry_named(name)) else {
                return Ok(false);
            };
            let cause = entry.reason.as_deref().unwrap_or_default();
            return Err(Refusal {
                code: AGENT_NOT_LOADED,
                message: format!(
                    "{command} was not run, because its agent {} is not loaded: {cause}; run \
                     `jumpseat check` for the fix",
                    entry.path
                ),
            });
        };
        let native = agent_name(&entry.name, session.host);
        if message.roster.iter().any(|known| known.name == native) {
            self.agent = Some(native);
            self.copilot_agent = Some(entry.name.clone());
        } else {
            let servers = message.taken.clone().with_project(project).mcp_servers;
            self.add_text(&agent_limits::loaded_text(session, agent, &servers));
            self.loaded_agent = Some(entry.name.clone());
        }
        Ok(true)
    }
}
