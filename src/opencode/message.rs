//! `opencode message`: what becomes of a user's message. It may be a slash command, and may change
//! the agent or model.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::UserConfig;
use super::commands::{Target, commands};
use super::invocation::{Invocation, first_word};
use super::listing::prompt_listing;
use super::models::{AvailableModel, choose};
use super::names::agent_name;
use crate::agents;
use crate::diagnostic::{Code, Diagnostic, Refusal};
use crate::project::Project;
use crate::prompts::{self, BUILT_IN_AGENTS, Resolved, Typed};
use crate::skills;
use crate::tools::Host;

use crate::workspace::settings::AgentSettings;

const LINK_CODES: [Code; 5] = [
    Code::LinkBroken,
    Code::LinkLimit,
    Code::OutsideProject,
    Code::FileUnreadable,
    Code::FileEncoding,
];
const LINK_NOTICE_LIMIT: usize = 3;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[schemars(rename = "MessageRequest")]
pub struct Request {
    pub host: Host,
    pub text: String,
    /// The paths of its attachments.
    pub files: Vec<String>,
    /// The Copilot agent that it is sent to.
    pub agent: Option<String>,
    /// The Copilot agents that the host has registered.
    pub native_agents: Vec<String>,
    pub taken: UserConfig,
    /// The pinned ones.
    pub settings: Option<AgentSettings>,
    pub models: Vec<AvailableModel>,
    pub current_provider: String,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "MessageResponse")]
pub struct Response {
    /// Replaces the message's text.
    pub text: Option<String>,
    /// For the user to read; the model has nothing to do.
    pub report: Option<String>,
    /// The report is that of `inspect`.
    pub inspect: bool,
    /// The native agent to switch to.
    pub agent: Option<String>,
    /// An agent that `text` loads, since it is not a native one.
    pub loaded_agent: Option<String>,
    pub model: Option<AvailableModel>,
    /// What the user should be told.
    pub notices: Vec<String>,
}

/// What a slash command comes to, before a model is chosen.
#[derive(Default)]
struct Outcome {
    response: Response,
    /// The models that its prompt asks for.
    models: Vec<String>,
    /// The agent of `response`, by its Copilot name.
    agent: Option<String>,
}

pub fn message(project: &Project, request: &Request) -> Response {
    let Outcome {
        mut response,
        mut models,
        agent,
    } = match run_command(project, request) {
        Ok(outcome) => outcome,
        Err(refusal) => {
            return Response {
                report: Some(refusal.message),
                ..Response::default()
            };
        }
    };
    let settings = match &request.settings {
        Some(pinned) => pinned.clone(),
        None => project.workspace.settings().agents(),
    };
    if !settings.use_models {
        return response;
    }
    if let Some(name) = agent.as_ref().or(request.agent.as_ref())
        && let Some((_, agent)) = project.agents().get(name)
    {
        models.extend_from_slice(&agent.models);
    }
    response.model = choose(
        &models,
        &settings.model_aliases,
        &request.models,
        &request.current_provider,
    )
    .cloned();
    response
}

/// Text that is none of our commands is left alone.
fn run_command(project: &Project, request: &Request) -> Result<Outcome, Refusal> {
    let mut outcome = Outcome::default();
    let Some(invocation) = Invocation::parse(&request.text) else {
        return Ok(outcome);
    };
    let (prompts, skills) = (project.prompts(), project.skills());
    let user = request.taken.clone().with_files(&project.workspace);
    let known = commands(prompts, skills, &user);
    let Some(command) = known.iter().find(|command| command.name == invocation.name) else {
        return Ok(outcome);
    };
    match &command.target {
        Target::Inspect => outcome.response.inspect = true,
        Target::Session => {}
        Target::AnyPrompt => {
            let (name, args) = first_word(&invocation.args);
            if name.is_empty() {
                outcome.response.report = Some(prompt_listing(prompts));
            } else {
                outcome = run_prompt(project, request, name, args)?;
            }
        }
        Target::Prompt(name) => outcome = run_prompt(project, request, name, &invocation.args)?,
        Target::Skill(name) => {
            let (_, skill) = skills.find(name)?;
            outcome.response.text = Some(skills::text(skill, Some(&invocation.args)));
        }
    }
    if let Some(text) = &mut outcome.response.text {
        text.push_str(invocation.attached);
    }
    Ok(outcome)
}

fn run_prompt(
    project: &Project,
    request: &Request,
    name: &str,
    args: &str,
) -> Result<Outcome, Refusal> {
    let asked = prompts::Request {
        name: name.to_owned(),
        args: Some(Typed::Text(args.to_owned())),
        file: request.files.first().cloned(),
    };
    let resolved = prompts::resolve(&project.workspace, project.prompts(), &asked)?;
    let mut response = Response {
        notices: prompt_notices(name, &resolved),
        ..Response::default()
    };
    let mut text = resolved.text;
    let mut agent_to_use = None;
    if let Some(wanted) = resolved.agent.as_deref()
        && !BUILT_IN_AGENTS.contains(&wanted)
    {
        let native_name = |name: &str| agent_name(name, request.host);
        let found = project.agents().get(wanted);
        if found.is_none()
            && let Some(entry) = project.agents().kept_from_loading(wanted)
        {
            // The current agent may allow what this one was meant to forbid.
            let cause = entry.reason.as_deref().unwrap_or_default();
            return Err(Refusal {
                code: "not-loaded",
                message: format!(
                    "/{name} was not run, because its agent {} is not loaded: {cause}; run \
                     `jumpseat check` for the fix",
                    entry.path
                ),
            });
        }
        match found {
            Some((entry, _)) if request.native_agents.contains(&native_name(&entry.name)) => {
                response.agent = Some(native_name(&entry.name));
                agent_to_use = Some(entry.name.clone());
            }
            Some((entry, agent)) => {
                let access = agent.access(
                    request.host,
                    &request.taken.clone().with_project(project).mcp_servers,
                );
                let role = agents::loaded_text(agent, &access);
                text = format!("{role}\n\n{text}");
                response.loaded_agent = Some(entry.name.clone());
            }
            // `Plan` is Copilot's built-in agent, unless a file has that name.
            None if BUILT_IN_AGENTS.contains(&wanted.to_lowercase().as_str()) => {}
            None => response.notices.push(format!(
                "/{name} asks for the agent `{wanted}`, which is not loaded, so it runs under \
                 the current one."
            )),
        }
    }
    response.text = Some(text);
    Ok(Outcome {
        response,
        models: resolved.models,
        agent: agent_to_use,
    })
}

/// What the prompt was sent without: values, and linked files.
fn prompt_notices(name: &str, resolved: &Resolved) -> Vec<String> {
    let mut notices = Vec::new();
    if !resolved.missing.is_empty() {
        let missing = resolved.missing.join(", ");
        notices.push(format!("/{name} was sent with no value for {missing}."));
    }
    let about_links = resolved
        .diagnostics
        .iter()
        .filter(|diagnostic| LINK_CODES.contains(&diagnostic.code));
    notices.extend(about_links.take(LINK_NOTICE_LIMIT).map(Diagnostic::notice));
    notices
}
