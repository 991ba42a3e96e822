//! `opencode tool`: the answers of the tools that the model is given.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Limits;
use super::listing::{UNLIMITED, agent_rows, listing, prompt_listing, skill_rows};
use crate::agents::{self, Agent};
use crate::catalog::Catalog;
use crate::diagnostic::Refusal;
use crate::project::Project;
use crate::prompts::{self, Typed};
use crate::skills::{self, Skill};
use crate::sysprompt;
use crate::tools::Host;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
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
    /// Those that hold in the session.
    #[serde(skip)]
    pub limits: Vec<Limits>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ToolResponse")]
pub struct Response {
    pub text: String,
    /// The agent that is active from now on.
    pub loaded_agent: Option<String>,
}

impl Response {
    fn of(text: String) -> Self {
        Self {
            text,
            loaded_agent: None,
        }
    }
}

pub fn answer(project: &Project, request: Request) -> Result<Response, Refusal> {
    let name = request.name.clone().filter(|name| !name.trim().is_empty());
    match (request.tool, name) {
        (ToolName::Inspect, _) => Err(Refusal::bad_request(
            "run `jumpseat inspect --format text` for this tool",
        )),
        (ToolName::Prompt, None) => Ok(Response::of(prompt_listing(project.prompts()))),
        (ToolName::Prompt, Some(name)) => {
            if !project.prompts().find(&name)?.1.model_invocable {
                return Err(user_only(&name));
            }
            let asked = prompts::Request {
                name,
                args: request.args,
                file: None,
            };
            let resolved = prompts::resolve(
                &project.workspace,
                project.prompts(),
                &asked,
                &sysprompt::always_sent(project),
            )?;
            Ok(Response::of(resolved.text))
        }
        (ToolName::Skill, None) => {
            let rows = skill_rows(project.skills(), request.host);
            Ok(Response::of(listing(&rows, UNLIMITED)))
        }
        (ToolName::Skill, Some(name)) => load_skill(project.skills(), &name),
        (ToolName::Agent, None) => {
            let rows = agent_rows(project.agents(), &[]);
            Ok(Response::of(listing(&rows, UNLIMITED)))
        }
        (ToolName::Agent, Some(name)) => load_agent(project.agents(), &name, &request),
    }
}

fn load_skill(skills: &Catalog<Skill>, name: &str) -> Result<Response, Refusal> {
    let (_, skill) = skills.find(name)?;
    if !skill.model_invocable {
        return Err(user_only(name));
    }
    Ok(Response::of(skills::text(skill, None)))
}

fn load_agent(agents: &Catalog<Agent>, name: &str, request: &Request) -> Result<Response, Refusal> {
    let (entry, agent) = agents.find(name)?;
    if !agent.model_invocable {
        return Err(user_only(name));
    }
    let mut access = agent.access(request.host, &request.mcp_servers);
    access.narrow(request.host, |tool| {
        request.limits.iter().all(|limits| limits.allows_tool(tool))
    });
    Ok(Response {
        text: agents::loaded_text(agent, &access),
        loaded_agent: Some(entry.name.clone()),
    })
}

fn user_only(name: &str) -> Refusal {
    Refusal {
        code: "user-only",
        message: format!("`{name}` sets `disable-model-invocation`, so only the user can start it"),
    }
}
