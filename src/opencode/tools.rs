//! The tools that the model is given, and their answers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::native::{Mode, NativeAgent, described};
use crate::agents::{self, Agent};
use crate::catalog::Catalog;
use crate::diagnostic::Refusal;
use crate::prompts::{self, Prompt, Typed};
use crate::skills::{self, Skill};
use crate::text::{one_line, summary};
use crate::tools::Host;
use crate::workspace::Workspace;

const DESCRIBED_LIMIT: usize = 16 << 10;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub enum ToolName {
    #[default]
    #[serde(rename = "copilot_skill")]
    Skill,
    #[serde(rename = "copilot_agent")]
    Agent,
    #[serde(rename = "copilot_prompt")]
    Prompt,
    /// Answered by `inspect`.
    #[serde(rename = "copilot_inspect")]
    Inspect,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ToolOffer {
    pub name: ToolName,
    pub description: String,
    /// A JSON Schema.
    pub parameters: Value,
}

/// A name, with its description unless the model has that from elsewhere.
type Row = (String, Option<String>);

fn skill_rows(skills: &Catalog<Skill>) -> Vec<Row> {
    let offered = skills.active().filter(|(_, skill)| skill.model_invocable);
    offered
        .map(|(entry, skill)| {
            (
                entry.name.clone(),
                skill.description.as_deref().map(|text| summary(text, 1024)),
            )
        })
        .collect()
}

fn agent_rows(agents: &Catalog<Agent>, natives: &[NativeAgent]) -> Vec<Row> {
    let is_subagent = |name: &str| {
        natives
            .iter()
            .any(|native| native.name == name && native.mode != Mode::Primary)
    };
    let row = |name: &String, agent: &Agent| {
        let mark = if agent.user_invocable {
            ""
        } else {
            " [subagent only]"
        };
        (
            name.clone(),
            (!is_subagent(name))
                .then(|| described(&agent.description, agent.argument_hint.as_deref()) + mark),
        )
    };
    agents
        .active()
        .filter(|(_, agent)| agent.model_invocable)
        .map(|(entry, agent)| row(&entry.name, agent))
        .collect()
}

fn prompt_rows(prompts: &Catalog<Prompt>) -> Vec<Row> {
    let description = |prompt: &Prompt| {
        prompt
            .description
            .as_deref()
            .map(|text| described(text, prompt.argument_hint.as_deref()))
    };
    prompts
        .active()
        .map(|(entry, prompt)| (entry.name.clone(), description(prompt)))
        .collect()
}

/// Described rows up to `limit` bytes, then the other names.
fn listing(rows: &[Row], mut limit: usize) -> String {
    let (mut lines, mut names) = (Vec::new(), Vec::new());
    for (name, description) in rows {
        let line = description
            .as_ref()
            .map(|description| format!("- {}: {description}", one_line(name)));
        match line.and_then(|line| Some((limit.checked_sub(line.len() + 1)?, line))) {
            Some((left, line)) => {
                limit = left;
                lines.push(line);
            }
            None => names.push(one_line(name)),
        }
    }
    if !names.is_empty() {
        lines.push(format!(
            "{}: {}",
            if lines.is_empty() { "Names" } else { "Also" },
            names.join(", ")
        ));
    }
    if lines.is_empty() {
        "There are none.".to_owned()
    } else {
        lines.join("\n")
    }
}

pub fn prompt_listing(workspace: &Workspace) -> String {
    format!(
        "Copilot prompts:\n{}",
        listing(&prompt_rows(&Catalog::load(workspace)), usize::MAX)
    )
}

pub fn offers(
    prompts: &Catalog<Prompt>,
    skills: &Catalog<Skill>,
    agents: &Catalog<Agent>,
    natives: &[NativeAgent],
) -> Vec<ToolOffer> {
    let name = json!({"type": "string", "description": "Leave out to list them all"});
    let args = json!({"type": "string", "description": "NAME=value pairs, and any other text"});
    let offer = |name, description: String, properties: Value| ToolOffer {
        name,
        description,
        parameters: json!({"type": "object", "properties": properties}),
    };
    let listed = |tool, introduction: &str, rows: Vec<Row>| {
        (!rows.is_empty()).then(|| {
            offer(
                tool,
                format!("{introduction}\n{}", listing(&rows, DESCRIBED_LIMIT)),
                json!({"name": name}),
            )
        })
    };
    let prompt_introduction = "Fill in one of the team's reusable Copilot prompts and return its text, for you to follow.";
    [
        listed(ToolName::Skill, "Load a Copilot skill's instructions. When a task fits one of these, load it before you start.", skill_rows(skills)),
        listed(ToolName::Agent, "Take on the role of a Copilot agent in this conversation, until another is loaded.", agent_rows(agents, natives)),
        Some(offer(ToolName::Prompt, format!("{prompt_introduction}\n{}", listing(&prompt_rows(prompts), DESCRIBED_LIMIT)), json!({"name": name, "args": args}))),
        Some(offer(ToolName::Inspect, "Report which Copilot instructions, prompts, skills, agents and hooks are loaded, which were skipped and why.".to_owned(), json!({}))),
    ]
    .into_iter()
    .flatten()
    .collect()
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[schemars(rename = "ToolRequest")]
pub struct Request {
    pub tool: ToolName,
    /// Without it, the answer lists them all.
    pub name: Option<String>,
    pub args: Option<Typed>,
    pub host: Host,
    pub mcp_servers: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ToolResponse")]
pub struct Response {
    pub text: String,
    /// The agent that is active from now on.
    pub loaded_agent: Option<String>,
}

pub fn answer(workspace: &Workspace, request: Request) -> Result<Response, Refusal> {
    let user_only = |name: &str| Refusal {
        code: "user-only",
        message: format!("`{name}` sets `disable-model-invocation`, so only the user can start it"),
    };
    let mut loaded_agent = None;
    let text = match (
        request.tool,
        request.name.filter(|name| !name.trim().is_empty()),
    ) {
        (ToolName::Inspect, _) => {
            return Err(Refusal::bad_request(
                "run `jumpseat inspect --format text` for this tool",
            ));
        }
        (ToolName::Prompt, None) => prompt_listing(workspace),
        (ToolName::Skill, None) => listing(&skill_rows(&skills::load(workspace)), usize::MAX),
        (ToolName::Agent, None) => listing(&agent_rows(&Catalog::load(workspace), &[]), usize::MAX),
        (ToolName::Prompt, Some(name)) => {
            prompts::resolve(
                workspace,
                &prompts::Request {
                    name,
                    args: request.args,
                    file: None,
                },
            )?
            .text
        }
        (ToolName::Skill, Some(name)) => {
            let catalog = Catalog::<Skill>::load_for(workspace, &name);
            let (entry, skill) = Some(catalog.find(&name)?)
                .filter(|(_, skill)| skill.model_invocable)
                .ok_or_else(|| user_only(&name))?;
            skills::text(entry, skill, None)?
        }
        (ToolName::Agent, Some(name)) => {
            let catalog = Catalog::<Agent>::load_for(workspace, &name);
            let (entry, agent) = Some(catalog.find(&name)?)
                .filter(|(_, agent)| agent.model_invocable)
                .ok_or_else(|| user_only(&name))?;
            loaded_agent = Some(entry.name.clone());
            agents::loaded_text(
                entry,
                agent,
                &agent.access(request.host, &request.mcp_servers),
            )?
        }
    };
    Ok(Response { text, loaded_agent })
}
