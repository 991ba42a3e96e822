//! The tools that the model is given: their descriptions and parameters.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::listing::{Row, agent_rows, listing, prompt_rows, skill_rows};
use super::native::{Mode, NativeAgent};
use crate::project::Project;
use crate::sysprompt::Effects;
use crate::tools::Host;

const SKILL: &str =
    "Load a Copilot skill's instructions. When a task fits one of these, load it before you start.";
const AGENT: &str =
    "Take on the role of a Copilot agent in this conversation, until another is loaded.";
const PROMPT: &str =
    "Fill in one of the team's reusable Copilot prompts and return its text, for you to follow.";
const INSPECT: &str = "Report which Copilot instructions, prompts, skills, agents and hooks are \
    loaded, which were skipped and why.";

const MEMORY: &str = "Keep notes in files that outlast your context. /memories/session/ is for this \
    conversation and is shared with its subagents, /memories/repo/ is for this project, and the rest \
    of /memories/ is the user's, for every project. Nothing is loaded for you: view /memories/ first.";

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
    #[serde(rename = "memory")]
    Memory,
}

impl ToolName {
    /// The name that the model calls it by.
    pub fn id(self) -> String {
        json!(self).as_str().unwrap_or_default().to_owned()
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ToolOffer {
    pub name: ToolName,
    pub description: String,
    /// A JSON Schema.
    pub parameters: Value,
}

fn parameters(tool: ToolName) -> Value {
    let text = |description: &str| json!({"type": "string", "description": description});
    let name = text("Leave out to list them all");
    let properties = match tool {
        ToolName::Skill | ToolName::Agent => json!({"name": name}),
        ToolName::Prompt => {
            json!({"name": name, "args": text("NAME=value pairs, and any other text")})
        }
        ToolName::Inspect => json!({}),
        ToolName::Memory => json!({
            "command": {
                "type": "string",
                "enum": ["view", "create", "str_replace", "insert", "delete", "rename"],
            },
            "path": text("A file or folder, such as /memories/session/plan.md"),
            "file_text": text("For create: the text of a file that does not exist yet"),
            "old_str": text("For str_replace: text that is in the file exactly once"),
            "new_str": text("For str_replace"),
            "insert_line": {"type": "integer", "description": "For insert: the line to insert after, or 0"},
            "insert_text": text("For insert"),
            "view_range": {
                "type": "array",
                "items": {"type": "integer"},
                "description": "For view: the first and last line, from 1",
            },
            "old_path": text("For rename"),
            "new_path": text("For rename"),
        }),
    };
    json!({"type": "object", "properties": properties})
}

/// Registered only where an agent lists it, and hidden from all others.
pub fn memory_offer() -> ToolOffer {
    ToolOffer::new(ToolName::Memory, MEMORY.to_owned())
}

impl ToolOffer {
    fn new(name: ToolName, description: String) -> Self {
        Self {
            name,
            description,
            parameters: parameters(name),
        }
    }

    fn with_rows(name: ToolName, introduction: &str, rows: &[Row], budget: usize) -> Self {
        let listed = listing(rows, budget);
        Self::new(name, format!("{introduction}\n{listed}"))
    }
}

/// `effects` are those of the system-prompt rules.
pub fn offers(
    project: &Project,
    natives: &[NativeAgent],
    host: Host,
    effects: &Effects,
) -> Vec<ToolOffer> {
    let budget = effects.budgets_in(&project.workspace).catalog;
    let native_subagents: Vec<&str> = natives
        .iter()
        .filter(|native| native.mode != Mode::Primary)
        .map(|native| native.name.as_str())
        .collect();
    let listed_by = (!effects.hides("skill", host)).then_some(host);
    let skills = skill_rows(project.skills(), listed_by);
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
