//! `opencode message`: what becomes of a user's message. It may be a slash command, and may change the agent or model.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::UserConfig;
use super::commands::{self, commands};
use super::models::{AvailableModel, choose};
use super::tools::prompt_listing;
use crate::agents::{self, Agent};
use crate::catalog::{Catalog, Kind};
use crate::diagnostic::{Code, Diagnostic, Refusal};
use crate::prompts::{self, BUILT_IN_AGENTS, Typed, run_quoted};
use crate::skills;
use crate::tools::Host;
use crate::workspace::Workspace;
use crate::workspace::settings::AgentSettings;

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

pub fn message(workspace: &Workspace, request: &Request) -> Response {
    let mut response = Response::default();
    let mut wanted = match Invocation::parse(&request.text)
        .map(|invocation| run_command(workspace, request, &invocation, &mut response))
    {
        Some(Err(refusal)) => {
            return Response {
                report: Some(refusal.message),
                ..Response::default()
            };
        }
        Some(Ok(models)) => models,
        None => Vec::new(),
    };
    let settings = request
        .settings
        .clone()
        .unwrap_or_else(|| workspace.settings().agents());
    if settings.use_models {
        if let Some(name) = response.agent.as_ref().or(request.agent.as_ref()) {
            wanted.extend(
                Catalog::<Agent>::load_for(workspace, name)
                    .get(name)
                    .into_iter()
                    .flat_map(|(_, agent)| agent.models.clone()),
            );
        }
        response.model = choose(
            &wanted,
            &settings.model_aliases,
            &request.models,
            &request.current_provider,
        )
        .cloned();
    }
    response
}

struct Invocation<'a> {
    name: String,
    args: String,
    /// The files that OpenCode 2's `run --file` pastes after the text.
    attached: &'a str,
}

impl<'a> Invocation<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (typed, attached) = text.split_at(text.find("\n\n<file name=\"").unwrap_or(text.len()));
        let typed = run_quoted(typed).map_or_else(
            || typed.to_owned(),
            |(word, length)| word + &typed[length..],
        );
        let (name, args) = first_word(typed.strip_prefix('/')?);
        Some(Self {
            name: name.to_owned(),
            args: args.to_owned(),
            attached,
        })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// Returns the models that the command asks for. Text that is none of our commands is left alone.
fn run_command(
    workspace: &Workspace,
    request: &Request,
    invocation: &Invocation,
    response: &mut Response,
) -> Result<Vec<String>, Refusal> {
    let skills = skills::load(workspace);
    let known = commands(
        &Catalog::load(workspace),
        &skills,
        &request.taken.clone().with_files(workspace),
    );
    let Some(command) = known.iter().find(|command| command.name == invocation.name) else {
        return Ok(Vec::new());
    };
    let mut models = Vec::new();
    match (
        command.kind,
        command.target.as_deref(),
        first_word(&invocation.args),
    ) {
        (Some(Kind::Skill), Some(name), _) => {
            let (entry, skill) = skills.find(name)?;
            response.text = Some(skills::text(entry, skill, Some(&invocation.args))?);
        }
        (_, Some(name), _) => {
            models = run_prompt(workspace, request, name, &invocation.args, response)?
        }
        _ if command.name == commands::INSPECT => response.inspect = true,
        (.., ("", _)) => response.report = Some(prompt_listing(workspace)),
        (.., (name, args)) => models = run_prompt(workspace, request, name, args, response)?,
    }
    response
        .text
        .iter_mut()
        .for_each(|text| text.push_str(invocation.attached));
    Ok(models)
}

fn run_prompt(
    workspace: &Workspace,
    request: &Request,
    name: &str,
    args: &str,
    response: &mut Response,
) -> Result<Vec<String>, Refusal> {
    let asked = prompts::Request {
        name: name.to_owned(),
        args: Some(Typed::Text(args.to_owned())),
        file: request.files.first().cloned(),
    };
    let mut resolved = prompts::resolve(workspace, &asked)?;
    if !resolved.missing.is_empty() {
        response.notices.push(format!(
            "/{name} was sent with no value for {}.",
            resolved.missing.join(", ")
        ));
    }
    let is_about_links = |found: &&Diagnostic| {
        matches!(
            found.code,
            Code::LinkBroken | Code::LinkLimit | Code::OutsideProject
        )
    };
    response.notices.extend(
        resolved
            .diagnostics
            .iter()
            .filter(is_about_links)
            .take(3)
            .map(Diagnostic::notice),
    );
    if let Some(wanted) = resolved
        .agent
        .as_deref()
        .filter(|agent| !BUILT_IN_AGENTS.contains(agent))
    {
        match Catalog::<Agent>::load_for(workspace, wanted).get(wanted) {
            Some((entry, _)) if request.native_agents.contains(&entry.name) => {
                response.agent = Some(entry.name.clone())
            }
            Some((entry, agent)) => {
                let access = agent.access(request.host, &request.taken.mcp_servers);
                resolved.text = format!("{}\n\n{}", agents::loaded_text(entry, agent, &access)?, resolved.text);
                response.loaded_agent = Some(entry.name.clone());
            }
            None if BUILT_IN_AGENTS.contains(&wanted.to_lowercase().as_str()) => {}
            None => response.notices.push(format!(
                "/{name} asks for the agent `{wanted}`, which is not loaded, so it runs under the current one."
            )),
        }
    }
    response.text = Some(resolved.text);
    Ok(resolved.models)
}
