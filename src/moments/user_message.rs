//! `opencode user-message`: what has changed on disk, then a slash command, then the hooks of a
//! message.
//!
//! The hooks come last, so a call that fails while it reads files can be made again without
//! running one twice.

use std::collections::HashSet;

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::agent::{ActiveAgent, RosterEntry, main_entry};
use super::changes::Occasion;
use super::controls::Control;
use super::hooks::{fields, joined};
use super::own::{Reader, Seen, report_of};
use super::start::{self, FoundAgent};
use super::tool_texts::ToolTexts;
use super::{Context, Moment, startup};
use crate::hooks::{Decision, Dispatcher, Event, Fields, Mode};
use crate::opencode::invocation::Invocation;
use crate::opencode::{AvailableModel, UserConfig, message};
use crate::record::{Member, Record};
use crate::sysprompt;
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
    models: Option<Vec<AvailableModel>>,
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
    /// Whether it comes from a client whose agent picker the plugin can move.
    has_picker: bool,
    /// The agent that OpenCode 1 is about to run `text` under, as the subtask of one of its commands.
    subtask: Option<String>,
    /// From a host that takes the descriptions of tools before it says which model a request is for.
    model: Option<sysprompt::Model>,
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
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
    /// `useModels` has just been turned on. No hook has run, and the message is to come again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    lacks_models: bool,
    /// The client's picker is to show `agent`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    moves_picker: bool,
    /// The subtask is to be an ordinary message.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    runs_inline: bool,
    /// For the request's `model`.
    #[serde(default, skip_serializing_if = "ToolTexts::is_empty")]
    tool_texts: ToolTexts,
}

impl Outgoing {
    fn blocked(reason: Option<String>) -> Self {
        Self {
            blocked: reason,
            ..Self::default()
        }
    }
}

impl Moment for UserMessage {
    type Output = Outgoing;

    fn purpose(&self) -> Purpose {
        start::purpose_after(self.failure.as_deref())
    }

    fn answer(mut self, context: &mut Context) -> Result<Outgoing> {
        context.memory.session.continuations = 0;
        if context.is_subagent() {
            return self.start_subagent(context);
        }
        let report = self
            .catch_up(context)
            .or_else(|| context.go_back(&self.text));
        let uses_models = context
            .record()
            .is_some_and(|record| record.in_force.settings.agents.use_models);
        if uses_models && self.models.is_none() && report.is_none() {
            return Ok(Outgoing {
                text: self.text,
                lacks_models: true,
                ..Outgoing::default()
            });
        }
        let source = if self.is_resumed { "resume" } else { "new" };
        let before = context.stored_member.clone();
        let is_command = Invocation::parse(&self.text).is_some();
        let taken = self.taken.clone();
        let redirected = match context.redirected(&self.roster) {
            Ok(redirected) => redirected,
            Err(reason) => return Ok(Outgoing::blocked(Some(reason))),
        };
        if let Some(name) = &redirected {
            switch_agent(context, &self.roster, name);
            context
                .member
                .loaded_agent
                .clone_from(&context.stored_member.loaded_agent);
        }
        context.lift_limits_for_message();
        let mut outgoing = match report {
            Some(report) => Outgoing {
                text: relayed(&report),
                ..Outgoing::default()
            },
            None => self.interpret(context),
        };
        outgoing.agent = outgoing.agent.or(redirected);
        if outgoing.blocked.is_none() {
            outgoing = run_hooks(context, source, outgoing)?;
        }
        if outgoing.blocked.is_some() {
            // The command did not run, so it must not end the loaded agent and its guards.
            let started_in = context.member.started_in.take();
            context.member = Member {
                started_in,
                ..before
            };
            return Ok(outgoing);
        }
        // A command such as /copilot-inspect is no answer to a hook's question.
        if !is_command {
            context.update(Record::user_wrote);
        }
        context.update_servers(&taken);
        context.begin_turn();
        Ok(outgoing)
    }
}

impl UserMessage {
    fn start_subagent(self, context: &mut Context) -> Result<Outgoing> {
        context.begin_turn();
        context.update_servers(&self.taken);
        let mut outgoing = self.interpret(context);
        outgoing.context = context
            .fire(Event::SubagentStart, Fields::default())?
            .context;
        Ok(outgoing)
    }

    /// Brings the session up to date with the disk. Returns the answer to `/copilot-reload` or
    /// `/copilot-trust`, if that is the message.
    fn catch_up(&mut self, context: &mut Context) -> Option<String> {
        start::note_failure(context, self.failure.as_deref());
        let report = Control::typed_in(&self.text).map(|control| control.run(context));
        context.news.extend(
            report
                .as_ref()
                .map(|report| report.text(context, Reader::User)),
        );
        let report = report.map(|report| report.text(context, Reader::Model));
        if report.is_none() && self.failure.is_none() {
            let review = context.review(Occasion::Message);
            context.tell_of(&review);
        }
        if let Some(agents) = start::refresh(context, &self.taken) {
            self.take_on(context, agents);
            context.notices.extend(context.agent.changed_limits());
        }
        report
    }

    /// Goes by the agents as the host will have them once it has applied this response.
    fn take_on(&mut self, context: &mut Context, mut agents: Vec<FoundAgent>) {
        // OpenCode 1 takes agents only at its start.
        if context.host == Host::Opencode2 {
            self.roster = agents.iter().map(|found| found.entry.clone()).collect();
            self.roster
                .retain(|entry| !self.declined.contains(&entry.name));
        }
        let accepted: HashSet<&String> = self.roster.iter().map(|entry| &entry.name).collect();
        agents.retain(|found| accepted.contains(&found.entry.name));
        context.update(|record| {
            for FoundAgent { entry, memo } in &agents {
                if !record.agents.contains_key(&entry.name) {
                    record
                        .agents
                        .insert(entry.name.clone(), memo.clone().into());
                }
            }
        });
        let Some(name) = context.agent.name.clone() else {
            return;
        };
        if let Some(first) = context
            .record()
            .and_then(|record| record.agents.get(&name))
            .cloned()
        {
            context.agent.copilot = Some(first.agent);
            context.agent.first = Some(first.limits);
        }
        if accepted.contains(&name) {
            let found = agents.into_iter().find(|found| found.entry.name == name);
            context.agent.latest = found.map(|found| found.memo);
        }
    }

    /// Resolves a slash command, and picks the agent and the model.
    fn interpret(self, context: &mut Context) -> Outgoing {
        if let Some(agent) = &self.subtask {
            return match context.settle_subtask(&self.roster, agent) {
                Ok(runs_inline) => Outgoing {
                    text: self.text,
                    runs_inline,
                    ..Outgoing::default()
                },
                Err(refusal) => Outgoing::blocked(Some(refusal)),
            };
        }
        let record = context.record();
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
            settings: record.map(|record| record.in_force.settings.agents.clone()),
            models: self.models.unwrap_or_default(),
            current_provider: self.provider.unwrap_or_default(),
            hands_off_from: context.agents_with_the_word(),
            enforces_prompt_tools: record
                .is_some_and(|record| record.in_force.settings.enforce_prompt_tools),
            limits: context.agent.limits().cloned().collect(),
        };
        let mut response = message::message(&context.project, &request);
        context.notices.append(&mut response.notices);
        if response.is_refused {
            return Outgoing::blocked(response.report);
        }
        let mut moves_picker = false;
        if let Some(name) = &response.agent {
            switch_agent(context, &self.roster, name);
            if response.is_handoff {
                moves_picker = context.stay_with(name, &self.roster, self.has_picker);
            } else {
                context.tell_of_passing_limits(name);
            }
        }
        if let Some(limits) = response.turn_limits.take() {
            context.limit_turn(limits);
        }
        let chosen = response.model.as_ref().map(|model| sysprompt::Model {
            provider_id: model.provider_id.clone(),
            id: model.id.clone(),
            api: None,
        });
        let budgets = self.model.and_then(|own| {
            sysprompt::budgets_for(&context.project.workspace, &chosen.unwrap_or(own))
        });
        if let Some(loaded) = response.loaded_agent.take() {
            context.member.loaded_agent = Some(loaded);
        }
        let text = match report_of(context, &response, self.seen, Reader::Model) {
            Some(report) => relayed(&report),
            None => response.text.unwrap_or(self.text),
        };
        Outgoing {
            text,
            agent: response.agent,
            model: response.model,
            moves_picker,
            tool_texts: context.tool_texts(budgets),
            ..Outgoing::default()
        }
    }
}

fn switch_agent(context: &mut Context, roster: &[RosterEntry], name: &str) {
    if context.agent.name.as_deref() == Some(name) {
        return;
    }
    context.member.use_agent(name);
    context.agent = ActiveAgent {
        name: Some(name.to_owned()),
        copilot: main_entry(roster, name).map(|entry| entry.agent.clone()),
        first: context
            .record()
            .and_then(|record| Some(record.agents.get(name)?.limits.clone())),
        latest: None,
        of_turn: std::mem::take(&mut context.agent.of_turn),
    };
}

/// A report, where the host can show it only as a message to the model.
fn relayed(report: &str) -> String {
    format!(
        "This report is for the user. Repeat its last part briefly, and do nothing \
         else.\n\n```\n{report}\n```"
    )
}

/// `source` is for `sessionStart`.
fn run_hooks(context: &mut Context, source: &str, outgoing: Outgoing) -> Result<Outgoing> {
    let (project, hooks) = (context.project.clone(), context.hooks_in_force().to_vec());
    let dispatcher = &mut Dispatcher::new(&project.workspace, &hooks, &[], Mode::Run);
    if !context.has_started() {
        context.member.started_in = Some(context.session.run_id.clone());
        let fields = fields([
            ("source", source.into()),
            ("initialPrompt", outgoing.text.as_str().into()),
        ]);
        let started = context.fire_with(dispatcher, Event::SessionStart, fields)?;
        startup::keep_env(context, &started);
        context.memory.session.start_context = started.context;
    }
    let fields = Fields {
        prompt: Some(outgoing.text.clone()),
        ..Fields::default()
    };
    let submitted = context.fire_with(dispatcher, Event::UserPromptSubmitted, fields)?;
    if submitted.decision == Decision::Block {
        return Ok(Outgoing::blocked(submitted.message));
    }

    let from_start = context.memory.session.start_context.take();
    Ok(Outgoing {
        text: submitted.prompt.unwrap_or(outgoing.text),
        context: joined([from_start.as_deref(), submitted.context.as_deref()]),
        ..outgoing
    })
}
