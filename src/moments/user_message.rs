//! `opencode user-message`: a refresh, then a slash command, then the hooks of a message.
//!
//! The hooks come last, so a call that fails while it reads files can be made again without
//! running one twice.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::agent::{ActiveAgent, RosterEntry, main_entry};
use super::hooks::{fields, joined};
use super::own::{Seen, report_of};
use super::start::{self, Agents};
use super::{Context, Moment};
use crate::hooks::{Decision, Dispatcher, Event, Fields, Mode};
use crate::opencode::{AvailableModel, UserConfig, message};
use crate::tools::Host;
use crate::workspace::Purpose;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct UserMessage {
    text: String,
    /// The paths of its attachments.
    files: Vec<String>,
    /// Whether the session had messages before the plugin saw it.
    is_resumed: bool,
    /// When the registration `wantsModels`.
    models: Vec<AvailableModel>,
    /// Of the session's model.
    provider: Option<String>,
    /// Names that the host knows of, besides those in its files.
    taken: UserConfig,
    roster: Vec<RosterEntry>,
    /// The agents of the last registration that the host did not accept.
    declined: Vec<String>,
    seen: Seen,
    /// Why the same call has just failed. Only the user's own files are then read.
    failure: Option<String>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Outgoing {
    /// Replaces the message's text.
    text: String,
    /// For the model, and not shown as the user's words.
    context: Option<String>,
    /// Why the message must not be sent.
    blocked: Option<String>,
    /// The agent to switch to.
    agent: Option<String>,
    model: Option<AvailableModel>,
}

impl Moment for UserMessage {
    type Output = Outgoing;

    fn purpose(&self) -> Purpose {
        start::purpose_after(self.failure.as_deref())
    }

    fn answer(mut self, context: &mut Context) -> Result<Outgoing> {
        if !context.is_subagent()
            && let Some(agents) = start::refresh(context, &self.taken, self.failure.as_deref())
        {
            self.take_on(context, agents);
        }
        let is_resumed = self.is_resumed;
        let mut outgoing = self.interpret(context);

        let is_first = !context.memory.session.has_started;
        context.memory.session.has_started = true;
        context.memory.session.continuations = 0;
        if context.is_subagent() {
            let started = context.fire(Event::SubagentStart, Fields::default())?;
            outgoing.context = started.context;
            return Ok(outgoing);
        }
        let hooks = context.pinned_hooks().to_vec();
        let mut dispatcher = Dispatcher::new(&context.project.workspace, &hooks, Mode::Run);
        if is_first {
            let source = if is_resumed { "resume" } else { "new" };
            let fields = fields([
                ("source", source.into()),
                ("initialPrompt", outgoing.text.as_str().into()),
            ]);
            let started = context.fire_with(&mut dispatcher, Event::SessionStart, fields)?;
            context.memory.session.start_context = started.context;
        }
        submit(context, &mut dispatcher, outgoing)
    }
}

impl UserMessage {
    /// Goes by the agents as the host will have them once it has applied this response.
    fn take_on(&mut self, context: &mut Context, agents: Agents) {
        // OpenCode 1 takes agents only at its start.
        if context.host == Host::Opencode2 {
            self.roster = agents.roster;
            self.roster
                .retain(|entry| !self.declined.contains(&entry.name));
        }
        let name = context.agent.name.as_ref();
        if let Some(entry) = self.roster.iter().find(|entry| Some(&entry.name) == name) {
            context.agent.copilot = Some(entry.agent.clone());
            context.agent.latest = agents.memo;
        }
    }

    /// Resolves a slash command, and picks the agent and the model.
    fn interpret(self, context: &mut Context) -> Outgoing {
        let pinned = context.memory.directory.pinned.as_ref();
        let request = message::Request {
            host: context.host,
            // A subagent's prompt is the model's text, not a command.
            text: if context.is_subagent() {
                String::new()
            } else {
                self.text.clone()
            },
            files: self.files,
            agent: context.agent.copilot.clone(),
            native_agents: self.roster.iter().map(|entry| entry.name.clone()).collect(),
            taken: self.taken,
            settings: pinned.map(|pinned| pinned.settings.clone()),
            models: self.models,
            current_provider: self.provider.unwrap_or_default(),
        };
        let mut response = message::message(context.project, &request);
        context.notices.append(&mut response.notices);
        if let Some(name) = &response.agent {
            switch_agent(context, &self.roster, name);
        }
        if let Some(loaded) = response.loaded_agent.take() {
            context.memory.session.loaded_agent = Some(loaded);
        }
        let text = match report_of(context, &response, self.seen) {
            Some(report) => format!(
                "This report is for the user. Repeat its last part briefly, and do nothing \
                 else.\n\n```\n{report}\n```"
            ),
            None => response.text.unwrap_or(self.text),
        };
        Outgoing {
            text,
            agent: response.agent,
            model: response.model,
            ..Outgoing::default()
        }
    }
}

fn switch_agent(context: &mut Context, roster: &[RosterEntry], name: &str) {
    if context.agent.name.as_deref() == Some(name) {
        return;
    }
    context.memory.session.use_agent(name);
    context.agent = ActiveAgent {
        name: Some(name.to_owned()),
        copilot: main_entry(roster, name).map(|entry| entry.agent.clone()),
        ..ActiveAgent::default()
    };
}

fn submit(
    context: &mut Context,
    dispatcher: &mut Dispatcher,
    outgoing: Outgoing,
) -> Result<Outgoing> {
    let fields = Fields {
        prompt: Some(outgoing.text.clone()),
        ..Fields::default()
    };
    let submitted = context.fire_with(dispatcher, Event::UserPromptSubmitted, fields)?;
    if submitted.decision == Decision::Block {
        return Ok(Outgoing {
            blocked: submitted.message,
            ..Outgoing::default()
        });
    }
    context.memory.root.user_answered();
    let from_start = context.memory.session.start_context.take();
    Ok(Outgoing {
        text: submitted.prompt.unwrap_or(outgoing.text),
        context: joined([from_start.as_deref(), submitted.context.as_deref()]),
        ..outgoing
    })
}
