//! `opencode message`: what becomes of a user's message. It may be a slash command, and may change
//! the agent or model.

mod handoff;
mod prompt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::commands::{Target, commands};
use super::invocation::{Invocation, first_word};
use super::listing::prompt_listing;
use super::models::{AvailableModel, choose};
use super::names::agent_name;
use super::{Limits, UserConfig, handoffs};
use crate::agents;
use crate::diagnostic::Refusal;
use crate::project::Project;
use crate::skills;
use crate::tools::Host;

use crate::workspace::settings::AgentSettings;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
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
    /// The Copilot agents whose handoffs are meant, the likeliest first.
    #[serde(skip)]
    pub hands_off_from: Vec<String>,
    #[serde(skip)]
    pub enforces_prompt_tools: bool,
    /// Those that hold in the session.
    #[serde(skip)]
    pub limits: Vec<Limits>,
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
    #[serde(skip)]
    pub is_handoff: bool,
    /// The report says why a command was not run, and no turn is to follow.
    #[serde(skip)]
    pub is_refused: bool,
    /// From the prompt's `tools`.
    #[serde(skip)]
    pub turn_limits: Option<Limits>,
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
                is_refused: refusal.code == "not-loaded",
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
    if invocation.name == handoffs::COMMAND {
        outcome = handoff::run(project, request, &invocation.args)?;
        return Ok(outcome.with_attached(invocation.attached));
    }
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
                outcome = prompt::run(project, request, name, args)?;
            }
        }
        Target::Prompt(name) => outcome = prompt::run(project, request, name, &invocation.args)?,
        Target::Skill(name) => {
            let (_, skill) = skills.find(name)?;
            outcome.response.text = Some(skills::text(skill, Some(&invocation.args)));
        }
    }
    Ok(outcome.with_attached(invocation.attached))
}

impl Outcome {
    fn with_attached(mut self, attached: &str) -> Self {
        if let Some(text) = &mut self.response.text {
            text.push_str(attached);
        }
        self
    }

    fn add_text(&mut self, more: &str) {
        self.response.text = Some(match self.response.text.take() {
            Some(text) => format!("{text}\n\n{more}"),
            None => more.to_owned(),
        });
    }

    /// Switches to an agent, or loads its text if OpenCode does not have it. Returns false if no file
    /// has that name. `command` is what an error says was not run.
    fn take_agent(
        &mut self,
        project: &Project,
        request: &Request,
        name: &str,
        command: &str,
    ) -> Result<bool, Refusal> {
        let agents = project.agents();
        let Some((entry, agent)) = agents.get(name) else {
            // The current agent may allow what this one was meant to forbid.
            let Some(entry) = agents.kept_from_loading(name).or(agents.entry_named(name)) else {
                return Ok(false);
            };
            let cause = entry.reason.as_deref().unwrap_or_default();
            return Err(Refusal {
                code: "not-loaded",
                message: format!(
                    "{command} was not run, because its agent {} is not loaded: {cause}; run `jumpseat check` for the fix",
                    entry.path
                ),
            });
        };
        let native = agent_name(&entry.name, request.host);
        if request.native_agents.contains(&native) {
            self.response.agent = Some(native);
            self.agent = Some(entry.name.clone());
        } else {
            let mut access = agent.access(
                request.host,
                &request.taken.clone().with_project(project).mcp_servers,
            );
            access.narrow(request.host, |tool| {
                request.limits.iter().all(|limits| limits.allows_tool(tool))
            });
            self.add_text(&agents::loaded_text(agent, &access));
            self.response.loaded_agent = Some(entry.name.clone());
        }
        Ok(true)
    }
}
