//! `opencode user-message`: first what has changed on disk, then a slash command, then the hooks.
//!
//! The hooks come last, so a call that fails while it reads files can be made again without
//! running one twice.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::approval::sub_projects;
use crate::hooks::{DecisionKind, Event, Fields};
use crate::opencode::{AvailableModel, UserConfig, choose_model};
use crate::project::Project;
use crate::session::commands::inspect::{Audience, Seen};
use crate::session::commands::registry::SlashCommand;
use crate::session::commands::{self, Expansion, Invocation, Message, Outcome, approve};
use crate::session::hooks::fire;
use crate::session::opencode1::confirmations::{self, Reply};
use crate::session::opencode1::{self, redirects, subtask};
use crate::session::policy::turn_limits;
use crate::session::protocol::{PromptOffer, RegisteredAgent, RosterEntry};
use crate::session::state::Session;
use crate::session::tool_texts::ToolTexts;
use crate::session::{approvals, registration, servers, startup};
use crate::sysprompt::{self, Effects, Target};
use crate::text::paragraphs;
use crate::tools::Host;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct UserMessage {
    text: String,
    /// The paths of its attachments.
    files: Vec<String>,
    /// Whether the session had messages before the plugin saw it.
    is_resumed: bool,
    /// The user's models, when the registration `wantsModels`.
    models: Option<Vec<AvailableModel>>,
    /// The provider of the session's model.
    provider: Option<String>,
    /// Names that the host knows of, besides those in its files.
    taken: UserConfig,
    roster: Vec<RosterEntry>,
    /// The agents of the last registration that the host did not accept.
    declined: Vec<String>,
    seen: Seen,
    /// Why the same call has just failed. Only the user's own files are then read.
    pub failure: Option<String>,
    /// Whether the plugin can put a `question` in a dialog before the message goes on.
    can_ask: bool,
    /// Whether it comes from a client whose agent picker the plugin can move.
    has_picker: bool,
    /// The agent that OpenCode 1 is about to run `text` under, as the subtask of one of its commands.
    subtask: Option<String>,
    /// The session's model, from a host that takes the descriptions of tools before it says which model a request is for.
    model: Option<sysprompt::Model>,
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Outgoing {
    /// Replaces the message's text.
    text: String,
    /// Text for the model, which is not shown as the user's words.
    context: Option<String>,
    /// Why the message must not be sent.
    blocked: Option<String>,
    /// The agent to switch to, even if the message is `blocked`.
    agent: Option<String>,
    model: Option<AvailableModel>,
    /// `useModels` has just been turned on. No hook has run, and the message is to come again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    lacks_models: bool,
    /// The response has a `question`. No hook has run, and the message is to come again after the dialog.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    awaits_answer: bool,
    /// The client's picker is to show `agent`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    moves_picker: bool,
    /// The subtask is to be an ordinary message.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    runs_inline: bool,
    /// For the request's `model`.
    #[serde(flatten)]
    tool_texts: ToolTexts,
}

pub fn user_message(
    project: &mut Project,
    session: &mut Session,
    mut input: UserMessage,
) -> Result<Outgoing> {
    session.memory.session.continuations = 0;
    if session.is_subagent() {
        return start_subagent(project, session, &input);
    }
    let report = catch_up(project, session, &mut input);
    if input.can_ask && session.question.is_some() {
        // The answer may outdate them, and the others come again with the message.
        session.drop_repeatable_notices();
        return Ok(Outgoing {
            awaits_answer: true,
            ..Outgoing::of(input.text)
        });
    }
    report_first_message(project, session, input.is_resumed);
    let report = report.or_else(|| redirects::go_back(session, &input.text));
    let uses_models = session.has_setting(|settings| settings.agents.use_models);
    if uses_models && input.models.is_none() && report.is_none() {
        return Ok(Outgoing {
            lacks_models: true,
            ..Outgoing::of(input.text)
        });
    }
    let reply = reply_to_questions(project, &input);
    if reply != Reply::Yes {
        confirmations::note_reply(session, reply);
    }
    let redirected = match redirects::follow(session, &input.roster) {
        Ok(redirected) => redirected,
        Err(reason) => return Ok(Outgoing::blocked(reason)),
    };
    turn_limits::lift_for_message(session);
    let mut outgoing = match report {
        Some(report) => Outgoing::of(relayed(&report)),
        None if reply == Reply::Yes => allow(session, &input.text),
        None => interpret(project, session, &mut input),
    };
    if outgoing.is_draft() {
        return Ok(outgoing);
    }
    outgoing.agent = outgoing.agent.or(redirected);
    if outgoing.blocked.is_none() {
        outgoing = run_hooks(project, session, input.is_resumed, outgoing)?;
    }
    if outgoing.blocked.is_some() {
        // The command did not run, so it must not end the loaded agent and its guards.
        session.discard_draft();
        return Ok(outgoing);
    }
    // A yes counts only once the hooks have let its message through.
    if reply == Reply::Yes {
        confirmations::note_reply(session, reply);
    }
    servers::sync(project, session, &input.taken);
    session.memory.session.is_in_turn = true;
    Ok(outgoing)
}

fn reply_to_questions(project: &Project, input: &UserMessage) -> Reply {
    let typed = Invocation::parse(&input.text);
    match typed.and_then(|typed| SlashCommand::find(project, &input.taken, &typed)) {
        Some(SlashCommand::Allow) => Reply::Yes,
        Some(
            SlashCommand::Inspect
            | SlashCommand::Context
            | SlashCommand::Reload
            | SlashCommand::Trust,
        ) => Reply::NotYet,
        _ => Reply::No,
    }
}

/// `/copilot-allow`.
fn allow(session: &Session, text: &str) -> Outgoing {
    let added = Invocation::parse(text)
        .map(|typed| typed.args)
        .unwrap_or_default();
    match confirmations::allow_message(session, &added) {
        Ok(text) => Outgoing::of(text),
        Err(reason) => Outgoing::blocked(reason),
    }
}

/// A subagent's prompt is the model's text, and never a slash command.
fn start_subagent(
    project: &Project,
    session: &mut Session,
    input: &UserMessage,
) -> Result<Outgoing> {
    session.memory.session.is_in_turn = true;
    session.inherit();
    servers::sync(project, session, &input.taken);
    let mut outgoing = judge_subtask(session, input)
        .unwrap_or_else(|| apply_expansion(project, session, input, Expansion::default()));
    outgoing.context = fire(project, session, Event::SubagentStart, Fields::default())?.context;
    Ok(outgoing)
}

/// Brings the session up to date with the disk. Returns the answer to `/copilot-reload` or
/// `/copilot-trust`, if that is the message.
fn catch_up(
    project: &mut Project,
    session: &mut Session,
    input: &mut UserMessage,
) -> Option<String> {
    if let Some(failure) = &input.failure {
        registration::report_failure(session, failure);
    }
    let report = approve::run_if_typed(project, session, &input.text);
    if let Some(report) = &report {
        session.notify(report.text(session, Audience::User));
    }
    let review = input
        .failure
        .is_none()
        .then(|| approvals::review(project, session));
    session.notify_each_once(opencode1::restart_notice(session));
    if let Some(agents) = registration::refresh(project, session, &input.taken) {
        sync_agents(session, input, agents);
    }
    if let Some(review) = &review {
        // By now the question also knows of widened agents.
        approvals::ask(project, session, review);
        if !input.can_ask {
            approvals::report_waiting(session, review);
        }
    }
    report.map(|report| report.text(session, Audience::Model))
}

fn report_first_message(project: &Project, session: &mut Session, is_resumed: bool) {
    session.mark_used();
    if !session.has_started() && project.workspace.reads_project_files() {
        session.notify_each_once(sub_projects::notice(project));
    }
    if session.record().is_some_and(|record| record.is_new) {
        session.update(|record| record.is_new = false);
        if is_resumed {
            let notice = "This resumed session has no record, so it has the guards that a new session would.";
            session.notify_once(notice.to_owned());
        }
    }
}

/// Takes the agents as the host will have them once it has applied this response.
fn sync_agents(session: &mut Session, input: &mut UserMessage, mut agents: Vec<RegisteredAgent>) {
    // OpenCode 1 takes agents only at its start.
    if session.host == Host::Opencode2 {
        input.roster = agents.iter().map(|agent| agent.entry.clone()).collect();
        input
            .roster
            .retain(|entry| !input.declined.contains(&entry.name));
    }
    let is_accepted = |name: &String| input.roster.iter().any(|entry| entry.name == *name);
    agents.retain(|agent| is_accepted(&agent.entry.name));
    if let Some(name) = session.agent.name.as_ref().filter(|name| is_accepted(name)) {
        let found = agents.iter().find(|agent| agent.entry.name == *name);
        session.agent.latest = found.map(|agent| agent.memo.clone());
    }
    let limits = agents
        .into_iter()
        .map(|agent| (agent.entry.name, agent.memo.into()));
    session.remember_agents(limits.collect());
}

/// Runs the message as a slash command, if it is one.
fn interpret(project: &Project, session: &mut Session, input: &mut UserMessage) -> Outgoing {
    if let Some(outgoing) = judge_subtask(session, input) {
        return outgoing;
    }
    let seen = std::mem::take(&mut input.seen);
    let message = Message {
        text: &input.text,
        files: &input.files,
        agent: session.agent.copilot.as_deref(),
        roster: &input.roster,
        taken: &input.taken,
    };
    let report = match commands::run(project, session, message) {
        Outcome::Send(expansion) => return apply_expansion(project, session, input, *expansion),
        Outcome::Blocked(reason) => return Outgoing::blocked(reason),
        Outcome::Report(report) => {
            if commands::offer_pick_list(project, session, &input.text) {
                return Outgoing::blocked(report);
            }
            report
        }
        Outcome::Show(wanted) if session.facts.is_in_tui => {
            session.prompt_offer = Some(PromptOffer::Report {
                title: wanted.title().to_owned(),
                text: wanted.text(project, session, seen, Audience::User),
            });
            return Outgoing::blocked(
                "That report needs no model, so nothing was sent.".to_owned(),
            );
        }
        Outcome::Show(wanted) => wanted.text(project, session, seen, Audience::Model),
    };
    let expansion = Expansion {
        text: Some(relayed(&report)),
        ..Expansion::default()
    };
    apply_expansion(project, session, input, expansion)
}

/// `None` unless OpenCode 1 is about to run the message as a subagent.
fn judge_subtask(session: &Session, input: &UserMessage) -> Option<Outgoing> {
    Some(
        match subtask::runs_inline(session, &input.roster, input.subtask.as_ref()?) {
            Ok(runs_inline) => Outgoing {
                runs_inline,
                ..Outgoing::of(input.text.clone())
            },
            Err(refusal) => Outgoing::blocked(refusal),
        },
    )
}

/// Gives the session the agent and limits that a command asks for, and picks the model.
fn apply_expansion(
    project: &Project,
    session: &mut Session,
    input: &UserMessage,
    mut expansion: Expansion,
) -> Outgoing {
    expansion
        .models
        .append(&mut session.memory.session.draft_models);
    let model = wanted_model(project, session, input, &expansion);
    let draft = expansion.draft.as_ref();
    let draft_notice = draft.map(|draft| commands::offer_draft(session, &expansion, draft));
    session.notify_each_once(expansion.notices);
    let mut moves_picker = false;
    if let Some(name) = &expansion.agent {
        session.switch_agent(&input.roster, name);
        moves_picker = redirects::stay_with(session, name, &input.roster, input.has_picker);
    }
    if let Some(notice) = draft_notice {
        // OpenCode 1's TUI gets by without a message. Its other clients would report a failure.
        if session.host == Host::Opencode1 && session.facts.is_in_tui && expansion.agent.is_some() {
            return Outgoing {
                agent: expansion.agent,
                moves_picker,
                ..Outgoing::blocked(notice)
            };
        }
        session.notify(notice);
    }
    if let Some(limits) = expansion.turn_limits {
        turn_limits::add(session, limits);
    }
    if expansion.loaded_agent.is_some() {
        session.member.loaded_agent = expansion.loaded_agent;
    }
    let tool_texts = tool_texts(project, session, input, model.as_ref());
    Outgoing {
        agent: expansion.agent,
        model,
        moves_picker,
        tool_texts,
        ..Outgoing::of(expansion.text.unwrap_or_else(|| input.text.clone()))
    }
}

/// `chosen` is the model that replaces the session's, if any.
fn tool_texts(
    project: &Project,
    session: &Session,
    input: &UserMessage,
    chosen: Option<&AvailableModel>,
) -> ToolTexts {
    let Some(own) = &input.model else {
        return ToolTexts::default();
    };
    let chosen = chosen.map(|model| sysprompt::Model {
        provider_id: model.provider_id.clone(),
        id: model.id.clone(),
        api: None,
    });
    let agent = session.agent.copilot.as_deref();
    let target = Target {
        model: chosen.as_ref().unwrap_or(own),
        agent_names: &sysprompt::agent_names(project, agent, &session.agent_names()),
    };
    ToolTexts::of(project, session, &Effects::of(&project.workspace, &target))
}

/// With `useModels`, the first available model that the command or its agent asks for.
fn wanted_model(
    project: &Project,
    session: &Session,
    input: &UserMessage,
    expansion: &Expansion,
) -> Option<AvailableModel> {
    let settings = &session.active()?.settings.agents;
    let available = input.models.as_ref().filter(|_| settings.use_models)?;
    let mut wanted = expansion.models.clone();
    if let Some(name) = expansion
        .copilot_agent
        .as_ref()
        .or(session.agent.copilot.as_ref())
        && let Some((_, agent)) = project.agents().get(name)
    {
        wanted.extend_from_slice(&agent.models);
    }
    let provider = input.provider.as_deref().unwrap_or_default();
    choose_model(&wanted, &settings.model_aliases, available, provider).cloned()
}

/// The `sessionStart` hooks that have yet to run, and then `userPromptSubmitted`.
fn run_hooks(
    project: &Project,
    session: &mut Session,
    is_resumed: bool,
    outgoing: Outgoing,
) -> Result<Outgoing> {
    startup::start(project, session, is_resumed, &outgoing.text)?;
    let fields = Fields {
        prompt: Some(outgoing.text.clone()),
        ..Fields::default()
    };
    let submitted = fire(project, session, Event::UserPromptSubmitted, fields)?;
    if submitted.decision == DecisionKind::Block {
        return Ok(Outgoing::blocked(submitted.message.unwrap_or_default()));
    }
    let from_start = session.memory.session.start_context.take();
    Ok(Outgoing {
        text: submitted.prompt.unwrap_or(outgoing.text),
        context: paragraphs([from_start.as_deref(), submitted.context.as_deref()]),
        ..outgoing
    })
}

/// Wraps a report for a host that can show it only as a message to the model.
fn relayed(report: &str) -> String {
    format!(
        "This report is for the user. Repeat it for them, and do nothing \
         else.\n\n```\n{report}\n```"
    )
}

impl Outgoing {
    fn of(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    /// Whether a handoff has switched the agent, and waits for the user's words.
    fn is_draft(&self) -> bool {
        self.blocked.is_some() && self.agent.is_some()
    }

    fn blocked(reason: String) -> Self {
        Self {
            blocked: Some(reason),
            ..Self::default()
        }
    }
}
