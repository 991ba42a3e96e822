//! `opencode model-request`: `preCompact`, the system prompt, path-specific instructions and the
//! tools to hide.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::hooks::fields;
use super::steps::Step;
use super::tool_texts::ToolTexts;
use super::{Context, Moment, server_access, skills, startup};
use crate::hooks::Event;
use crate::opencode::ToolRule;
use crate::opencode::setup::outdated_plugin;
use crate::sysprompt;
use crate::tools::Tool;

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
    /// The same for a host that does not say which tools it has. A tool is hidden if, in any list, the last rule that matches it says so.
    tool_rules: Vec<Vec<ToolRule>>,
    tool_texts: ToolTexts,
    /// The `hideTools` of the model's rules.
    #[serde(skip)]
    hidden_by_rules: Vec<String>,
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
            if startup::restarts_at_compaction(context) {
                startup::restart(context)?;
            }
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
        prepared.tool_rules = tool_rules(context, &prepared.hidden_by_rules);
        if !self.tools.is_empty() {
            prepared.tool_texts = context.tool_texts(context.memory.session.budgets);
        }
        for tool in self.tools {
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
    let mut response = sysprompt::transform(&context.project, &request);
    directory.reported = response.reported;
    if request.is_chat()
        && startup::restarts_at_compaction(context)
        && let Some(text) = startup::stored(context).context_after_compaction
        && let Some(last) = response.system.last_mut()
    {
        *last += &format!("\n\n{text}");
    }
    context.notices.extend(response.notices);
    if request.is_chat() {
        context.memory.session.budgets = response.budgets;
    }
    if context.plugin_revision == 0
        && (response.budgets.is_some() || !response.hide_tools.is_empty())
    {
        context.notices.push(outdated_plugin(
            "A rule's `hideTools` and `budgets`",
            context.host,
        ));
    }
    let mut hidden_by_rules = response.hide_tools.clone();
    // So that one rule serves both hosts, and `bash` hides OpenCode 2's `shell`.
    for tool in response
        .hide_tools
        .iter()
        .filter_map(|name| Tool::named(name))
    {
        hidden_by_rules.push(tool.opencode.on(context.host).to_owned());
    }
    let errors = response.errors.into_iter();
    Prepared {
        system: Some(response.system),
        is_chat: request.is_chat(),
        hidden_by_rules,
        errors: errors.filter_map(|error| error.stderr).collect(),
        ..Prepared::default()
    }
}

fn deliveries(context: &mut Context, steps: Vec<Step>) -> Vec<Delivery> {
    if steps.is_empty() {
        return Vec::new();
    }

    let mut deliveries = Vec::new();
    for delivery in context.deliveries(steps) {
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
fn tool_rules(context: &Context, hidden: &[String]) -> Vec<Vec<ToolRule>> {
    let mut lists = vec![context.server_rules()];
    lists.push(
        hidden
            .iter()
            .map(|pattern| ToolRule::new(pattern, false))
            .collect(),
    );
    for rules in context
        .agent
        .limits()
        .filter_map(|limits| limits.tools.as_deref())
    {
        lists.push([&[ToolRule::new("*", false)], rules].concat());
    }
    lists.retain(|rules| !rules.is_empty());
    lists.dedup();
    lists
}
