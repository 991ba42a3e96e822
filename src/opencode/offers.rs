//! The tools that the model is given: their descriptions and parameters.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::listing::{Row, agent_rows, listing, prompt_rows, skill_rows};
use super::native::{Mode, NativeAgent};
use crate::project::Project;
use crate::tools::Host;

const SKILL: &str =
    "Load a Copilot skill's instructions. When a task fits one of these, load it before you start.";
const AGENT: &str =
    "Take on the role of a Copilot agent in this conversation, until another is loaded.";
const PROMPT: &str =
    "Fill in one of the team's reusable Copilot prompts and return its text, for you to follow.";
const INSPECT: &str = "Report which Copilot instructions, prompts, skills, agents and hooks are \
    loaded, which were skipped and why.";

const NAME: Parameter = Parameter::String {
    description: "Leave out to list them all",
};
const ARGS: Parameter = Parameter::String {
    description: "NAME=value pairs, and any other text",
};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum ToolName {
    #[serde(rename = "copilot_skill")]
    Skill,
    #[serde(rename = "copilot_agent")]
    Agent,
    #[serde(rename = "copilot_prompt")]
    Prompt,
    #[serde(rename = "copilot_inspect")]
    Inspect,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ToolOffer {
    pub name: ToolName,
    pub description: String,
    /// A JSON Schema.
    #[schemars(with = "serde_json::Value")]
    pub parameters: Parameters,
}

/// Written as `{"type": "object", "properties": {…}}`. Every parameter is optional.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename = "object")]
pub struct Parameters {
    properties: Properties,
}

#[derive(Debug, Serialize)]
struct Properties {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Parameter>,
    #[serde(skip_serializing_if = "Option::is_none")]
    args: Option<Parameter>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Parameter {
    String { description: &'static str },
}

impl Parameters {
    fn of(tool: ToolName) -> Self {
        let (name, args) = match tool {
            ToolName::Skill | ToolName::Agent => (Some(NAME), None),
            ToolName::Prompt => (Some(NAME), Some(ARGS)),
            ToolName::Inspect => (None, None),
        };
        Self {
            properties: Properties { name, args },
        }
    }
}

impl ToolOffer {
    fn new(name: ToolName, description: String) -> Self {
        Self {
            name,
            description,
            parameters: Parameters::of(name),
        }
    }

    fn with_rows(name: ToolName, introduction: &str, rows: &[Row], budget: usize) -> Self {
        let listed = listing(rows, budget);
        Self::new(name, format!("{introduction}\n{listed}"))
    }
}

/// `budget` is for the described rows of each list.
pub fn offers(
    project: &Project,
    natives: &[NativeAgent],
    host: Host,
    budget: usize,
) -> Vec<ToolOffer> {
    let native_subagents: Vec<&str> = natives
        .iter()
        .filter(|native| native.mode != Mode::Primary)
        .map(|native| native.name.as_str())
        .collect();
    let skills = skill_rows(project.skills(), host);
    let agents = agent_rows(project.agents(), &native_subagents);
    let prompts = prompt_rows(
        project
            .prompts()
            .active()
            .filter(|(_, prompt)| prompt.model_invocable),
    );

    let mut offers = Vec::new();
    if !skills.is_empty() {
        offers.push(ToolOffer::with_rows(
            ToolName::Skill,
            SKILL,
            &skills,
            budget,
        ));
    }
    if !agents.is_empty() {
        offers.push(ToolOffer::with_rows(
            ToolName::Agent,
            AGENT,
            &agents,
            budget,
        ));
    }
    offers.push(ToolOffer::with_rows(
        ToolName::Prompt,
        PROMPT,
        &prompts,
        budget,
    ));
    offers.push(ToolOffer::new(ToolName::Inspect, INSPECT.to_owned()));
    offers
}
