//! `opencode model-request`: `preCompact`, the system prompt, path-specific instructions and the
//! tools to hide.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::hooks::fields;
use super::steps::{Step, numbered};
use super::{Context, Moment, server_access, skills};
use crate::hooks::Event;
use crate::opencode::ToolRule;
use crate::{instructions, sysprompt};

#[derive(Deserialize, JsonSchema)]
pub struct ModelRequest {
    /// OpenCode 1 does not say, and there it is told from the system prompt.
    kind: Option<RequestKind>,
    prompt: Option<SystemPrompt>,
    #[serde(default)]
    steps: Vec<Step>,
    /// The tools that the request offers.
    #[serde(default)]
    tools: Vec<String>,
    /// When a compaction is about to start.
    compaction: Option<Trigger>,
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
enum Trigger {
    Auto,
    Manual,
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Prepared {
    /// Replaces that of `prompt`.
    system: Option<Vec<String>>,
    /// Whether `prompt` is the conversation's, and not that of a title or a summary.
    is_chat: bool,
    deliveries: Vec<Delivery>,
    hidden_tools: Vec<String>,
    /// The same for a host that does not say which tools it has. The last rule that matches decides.
    tool_rules: Vec<ToolRule>,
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

impl Moment for ModelRequest {
    type Output = Prepared;

    fn answer(self, context: &mut Context) -> Result<Prepared> {
        // Before any file is read, so that none can cost the hook.
        if let Some(trigger) = self.compaction {
            let trigger = serde_json::to_value(trigger)?;
            context.fire(Event::PreCompact, fields([("trigger", trigger)]))?;
        }
        let has_steps = !self.steps.is_empty();
        let mut prepared = match self.prompt {
            Some(prompt) => transform(context, prompt, self.kind),
            None => Prepared::default(),
        };
        // A turn can also begin without a message, as when a background command ends.
        let may_call_tools = match self.kind {
            Some(kind) => matches!(kind, RequestKind::Chat),
            None => prepared.is_chat || has_steps,
        };
        if may_call_tools {
            context.begin_turn();
        }
        prepared.deliveries = deliveries(context, self.steps);
        prepared.tool_rules = context.server_rules();
        for tool in self.tools {
            let is_withheld = ToolRule::verdict(&prepared.tool_rules, &tool) == Some(false);
            if is_withheld || context.agent.tool_refusal(&tool).is_some() {
                prepared.hidden_tools.push(tool);
            }
        }
        Ok(prepared)
    }
}

fn transform(
    context: &mut Context,
    mut prompt: SystemPrompt,
    kind: Option<RequestKind>,
) -> Prepared {
    for text in &mut prompt.system {
        server_access::unlist(text, &context.withheld_servers());
    }
    let directory = &mut context.memory.directory;
    for text in &mut prompt.system {
        skills::unlist(text, &directory.withheld_skills, context.host);
    }
    let request = sysprompt::Request {
        model: prompt.model,
        system: prompt.system,
        agent: context.agent.copilot.clone(),
        kind: kind.map(|kind| match kind {
            RequestKind::Chat | RequestKind::Generate => sysprompt::Kind::Chat,
            RequestKind::Title => sysprompt::Kind::Title,
            RequestKind::Compaction => sysprompt::Kind::Compaction,
        }),
        host: Some(context.host),
        rules_only: false,
        reported: directory.reported.clone(),
    };
    let response = sysprompt::transform(&context.project, &request);
    directory.reported = response.reported;
    context.notices.extend(response.notices);
    let errors = response.errors.into_iter();
    Prepared {
        system: Some(response.system),
        is_chat: request.is_chat(),
        errors: errors.filter_map(|error| error.stderr).collect(),
        ..Prepared::default()
    }
}

fn deliveries(context: &mut Context, steps: Vec<Step>) -> Vec<Delivery> {
    if steps.is_empty() {
        return Vec::new();
    }
    let request = instructions::Request {
        steps: Some(numbered(steps)),
        ..instructions::Request::default()
    };
    let project = &context.project;
    let touched = instructions::Touched::by(&project.workspace, &request);
    let response = instructions::lookup(
        &project.workspace,
        project.instructions(),
        &request,
        &touched,
    );
    context.notices.extend(response.notices);
    let mut deliveries = Vec::new();
    for delivery in response.deliveries.unwrap_or_default() {
        if let Some(step) = delivery.id.as_u64() {
            let text = delivery.text;
            deliveries.push(Delivery { step, text });
        }
    }
    deliveries
}
