//! `opencode own-tool`: the model calls one of jumpseat's tools. Without a name, a tool lists
//! what it can load.

use std::collections::HashSet;

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::diagnostic::Refusal;
use crate::inspect::View;
use crate::opencode::listing::{UNLIMITED, agent_rows, listing, prompt_listing, skill_rows};
use crate::opencode::{ToolName, UserConfig};
use crate::project::Project;
use crate::prompts::{Typed, Values};
use crate::session::commands::inspect::{Audience, Seen, Wanted};
use crate::session::commands::{Message, prompt};
use crate::session::memory_tool;
use crate::session::policy::agent_limits;
use crate::session::state::Session;
use crate::skills;

#[derive(Deserialize, JsonSchema)]
pub struct OwnTool {
    tool: ToolName,
    /// The arguments as the model gave them.
    args: Option<Value>,
    #[serde(default)]
    seen: Seen,
}

#[derive(Default, Deserialize)]
struct ToolArgs {
    name: Option<String>,
    args: Option<Typed>,
}

#[derive(Serialize, JsonSchema)]
pub struct ToolAnswer {
    text: String,
}

pub fn own_tool(project: &Project, session: &mut Session, input: OwnTool) -> Result<ToolAnswer> {
    let given = match input
        .args
        .clone()
        .filter(|_| input.tool != ToolName::Inspect)
    {
        Some(args) => ToolArgs::deserialize(args).map_err(|error| {
            Refusal::bad_request(format!("the tool's arguments are invalid: {error}"))
        })?,
        None => ToolArgs::default(),
    };
    let name = given.name.filter(|name| !name.trim().is_empty());
    let text = match (input.tool, name) {
        (ToolName::Inspect, _) => {
            Wanted::Inspect(View::All).text(project, session, input.seen, Audience::Model)
        }
        (ToolName::Memory, _) => memory_tool::run(project, session, input.args)?,
        (ToolName::Prompt, None) => prompt_listing(project.prompts()),
        (ToolName::Prompt, Some(name)) => load_prompt(project, session, &name, given.args)?,
        (ToolName::Skill, None) => {
            listing(&skill_rows(project.skills(), Some(session.host)), UNLIMITED)
        }
        (ToolName::Skill, Some(name)) => load_skill(project, session, &name)?,
        (ToolName::Agent, None) => listing(&agent_rows(project.agents(), &[]), UNLIMITED),
        (ToolName::Agent, Some(name)) => load_agent(project, session, &name)?,
    };
    Ok(ToolAnswer { text })
}

/// The model cannot switch agents, so the prompt's agent is loaded as by `copilot_agent`.
fn load_prompt(
    project: &Project,
    session: &mut Session,
    name: &str,
    args: Option<Typed>,
) -> Result<String, Refusal> {
    let (_, found) = project.prompts().find(name)?;
    if !found.model_invocable {
        return Err(user_only(name));
    }
    let mut taken = UserConfig::default();
    taken
        .mcp_servers
        .clone_from(&session.memory.directory.mcp_servers);
    let message = Message {
        text: "",
        files: &[],
        agent: session.agent.copilot.as_deref(),
        roster: &[],
        taken: &taken,
    };
    let expansion = prompt::expand(project, session, message, name, &args.unwrap_or_default())?;
    if let Some(agent) = expansion.loaded_agent {
        if !project.agents().find(&agent)?.1.model_invocable {
            return Err(user_only(&agent));
        }
        session.member.loaded_agent = Some(agent);
    }
    session.member.turn_limits.extend(expansion.turn_limits);
    session.notify_each_once(expansion.notices);
    Ok(expansion.text.unwrap_or_default())
}

fn load_skill(project: &Project, session: &mut Session, name: &str) -> Result<String, Refusal> {
    let (_, skill) = project.skills().find(name)?;
    if !skill.model_invocable {
        return Err(user_only(name));
    }
    let values = Values {
        typed: None,
        attachment: None,
        in_system_prompt: &HashSet::new(),
    };
    let body = skills::text(&project.workspace, skill, values);
    session.notify_each_once(prompt::notices(name, &body));
    Ok(body.text)
}

/// The agent's hooks run from now on, on top of those of the session's agent.
fn load_agent(project: &Project, session: &mut Session, name: &str) -> Result<String, Refusal> {
    let (entry, agent) = project.agents().find(name)?;
    if !agent.model_invocable {
        return Err(user_only(name));
    }
    session.member.loaded_agent = Some(entry.name.clone());
    Ok(agent_limits::loaded_text(
        session,
        agent,
        &session.memory.directory.mcp_servers,
    ))
}

fn user_only(name: &str) -> Refusal {
    Refusal {
        code: "user-only",
        message: format!("`{name}` sets `disable-model-invocation`, so only the user can start it"),
    }
}
