//! `opencode model-request`: `preCompact`, the system prompt, path-specific instructions and the
//! tools to hide.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::hooks::{Event, Fields};
use crate::opencode::ToolRule;
use crate::project::Project;
use crate::session::hooks::fire;
use crate::session::policy::{mcp_access, skills};
use crate::session::server_notices::report_long_names;
use crate::session::state::Session;
use crate::session::steps::{self, Step};
use crate::session::tool_texts::ToolTexts;
use crate::session::{base_prompt, memory_tool, startup};
use crate::size::Item;
use crate::sysprompt::{self, Effects};

#[derive(Deserialize, JsonSchema)]
pub struct ModelRequest {
    /// OpenCode 1 does not say, and there it is told from the system prompt.
    kind: Option<RequestKind>,
    prompt: Option<SystemPrompt>,
    /// Absent when the host shows only the system prompt.
    steps: Option<Vec<Step>>,
    /// The tools that the request offers.
    #[serde(default)]
    tools: Vec<String>,
    /// When a compaction is about to start.
    compaction: Option<CompactionCause>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum RequestKind {
    Chat,
    Generate,
    Title,
    Compaction,
}

#[derive(Deserialize, JsonSchema)]
struct SystemPrompt {
    model: sysprompt::Model,
    system: Vec<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Trigger")]
enum CompactionCause {
    Auto,
    Manual,
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Prepared {
    /// Replaces the `system` of `prompt`.
    system: Option<Vec<String>>,
    /// Whether `prompt` is the conversation's, and not that of a title or a summary.
    is_chat: bool,
    deliveries: Vec<Delivery>,
    hidden_tools: Vec<String>,
    /// The same for a host that does not say which tools it has. A tool is hidden if, in any list, the last rule that matches it says so.
    tool_rules: Vec<Vec<ToolRule>>,
    #[serde(flatten)]
    tool_texts: ToolTexts,
    /// Of the system-prompt rules that match.
    #[serde(skip)]
    effects: Effects,
    /// Lines for stderr, about broken system-prompt rules.
    errors: Vec<String>,
}

/// Text to append to a step.
#[derive(Serialize, JsonSchema)]
struct Delivery {
    /// Its place in `steps`.
    step: u64,
    text: String,
}

pub fn model_request(
    project: &Project,
    session: &mut Session,
    input: ModelRequest,
) -> Result<Prepared> {
    // The hook runs before any file is read, so that a bad file cannot keep it from running.
    if let Some(trigger) = input.compaction {
        let trigger = serde_json::to_value(trigger)?;
        fire(
            project,
            session,
            Event::PreCompact,
            Fields::of([("trigger", trigger)]),
        )?;
        if startup::restarts_at_compaction(session) {
            startup::restart(project, session)?;
        }
    }
    let has_steps = input.steps.as_ref().is_some_and(|steps| !steps.is_empty());
    let mut prepared = match input.prompt {
        Some(prompt) => transform(project, session, prompt, input.kind),
        None => Prepared::default(),
    };
    // A turn can also begin without a message, as when a background command ends.
    let may_call_tools = match input.kind {
        Some(kind) => matches!(kind, RequestKind::Chat),
        None => prepared.is_chat || has_steps,
    };
    if may_call_tools {
        session.memory.session.is_in_turn = true;
        // The calls of the model's last answer have ended.
        session.memory.session.data_in_use.clear();
    }
    if let Some(steps) = input.steps {
        prepared.deliveries = deliveries(project, session, steps);
    }
    prepared.tool_rules = tool_rules(session, &prepared.effects);
    if !input.tools.is_empty() {
        prepared.tool_texts = ToolTexts::of(project, session, &prepared.effects);
        report_long_names(session, &input.tools);
    }
    for tool in input.tools {
        if prepared
            .tool_rules
            .iter()
            .any(|rules| ToolRule::verdict(rules, &tool) == Some(false))
        {
            prepared.hidden_tools.push(tool);
        }
    }
    Ok(prepared)
}

fn transform(
    project: &Project,
    session: &mut Session,
    mut prompt: SystemPrompt,
    kind: Option<RequestKind>,
) -> Prepared {
    for text in &mut prompt.system {
        mcp_access::unlist(text, &mcp_access::withheld_servers(session));
    }
    let directory = &session.memory.directory;
    for text in &mut prompt.system {
        skills::unlist(text, &directory.withheld_skills, session.host);
    }
    let request = sysprompt::Request {
        model: prompt.model,
        system: prompt.system,
        agent: session.agent.copilot.clone(),
        agent_names: session.agent_names(),
        kind: kind.map(|kind| match kind {
            RequestKind::Chat | RequestKind::Generate => sysprompt::Kind::Chat,
            RequestKind::Title => sysprompt::Kind::Title,
            RequestKind::Compaction => sysprompt::Kind::Compaction,
        }),
        host: Some(session.host),
        rules_only: false,
        reported: directory.reported.clone(),
    };
    let mut response = sysprompt::transform(project, &request);
    session.memory.directory.reported = response.reported;
    if request.is_chat()
        && startup::restarts_at_compaction(session)
        && let Some(text) = startup::stored(session).context_after_compaction
        && let Some(last) = response.system.last_mut()
    {
        *last += &format!("\n\n{text}");
        response
            .parts
            .push(Item::of_text("the context from start-up hooks", &text));
    }
    session.notify_each_once(response.notices);
    if request.is_chat() {
        base_prompt::save(project, session, &request.model, &request.system);
        let memory = &mut session.memory.session;
        memory.budgets = response.effects.budgets;
        memory.request_parts.model = request.model.to_string();
        memory.request_parts.system = response.parts;
        let always_on = Vec::from_iter(response.always_on.iter().map(ToString::to_string));
        if !session.is_subagent() {
            session.update_activity(|activity| activity.always_on.clone_from(&always_on));
        }
    }
    let errors = response.errors.into_iter();
    Prepared {
        system: Some(response.system),
        is_chat: request.is_chat(),
        effects: response.effects,
        errors: errors.filter_map(|error| error.stderr).collect(),
        ..Prepared::default()
    }
}

fn deliveries(project: &Project, session: &mut Session, steps: Vec<Step>) -> Vec<Delivery> {
    let mut due = Vec::new();
    if !steps.is_empty() {
        due = steps::deliveries(project, session, steps);
    }
    let sizes = due.iter().flat_map(|delivery| delivery.sizes());
    session.memory.session.request_parts.deliveries = sizes.collect();

    let mut deliveries = Vec::new();
    for delivery in due {
        if let Some(step) = delivery.id.as_u64() {
            deliveries.push(Delivery {
                step,
                text: delivery.text,
            });
        }
    }
    deliveries
}

/// A tool is offered if each list allows it.
fn tool_rules(session: &Session, effects: &Effects) -> Vec<Vec<ToolRule>> {
    let hidden = effects.hidden_on(session.host).into_iter();
    let mut lists = vec![
        mcp_access::tool_rules(session),
        memory_tool::tool_rules(session),
        hidden.map(|name| ToolRule::new(name, false)).collect(),
    ];
    for rules in session
        .limits()
        .filter_map(|limits| limits.tools.as_deref())
    {
        lists.push([&[ToolRule::new("*", false)], rules].concat());
    }
    lists.push(mcp_access::long_name_rules(session));
    lists.retain(|rules| !rules.is_empty());
    lists.dedup();
    lists
}
