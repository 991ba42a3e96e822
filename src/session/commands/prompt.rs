//! A prompt or skill as a command.

use std::collections::HashSet;
use std::path::PathBuf;

use super::expansion::{Expansion, Message};
use crate::catalog::Key;
use crate::diagnostic::{Code, Diagnostic, Refusal};
use crate::opencode::Limits;
use crate::project::Project;
use crate::prompts::{self, BUILT_IN_AGENTS, Body, Typed, Values};
use crate::session::state::Session;
use crate::text::{some_of, summary};
use crate::tools::Grant;
use crate::{skills, sysprompt};

const LINK_NOTICE_LIMIT: usize = 3;

pub fn expand(
    project: &Project,
    session: &Session,
    message: Message,
    name: &str,
    typed: &Typed,
) -> Result<Expansion, Refusal> {
    let (_, prompt) = project.prompts().find(name)?;
    let mut expansion = under_agent(project, session, message, name, prompt.agent.as_deref())?;
    if session.has_setting(|settings| settings.enforce_prompt_tools)
        && let Some(tools) = prompt
            .file
            .limiting_list(Key::PromptTools, Code::ToolsUnreadable)?
    {
        let servers = message.taken.clone().with_project(project).mcp_servers;
        let refusal = format!(
            "This turn is limited by `tools` in {}. Work within them.",
            prompt.file.path()
        );
        expansion.turn_limits = Some(Limits::of(
            Grant::of(&tools, &servers).as_ref(),
            &servers,
            session.host,
            refusal,
        ));
    }

    let values = Values {
        typed: Some(typed),
        attachment: message.files.first().map(String::as_str),
        in_system_prompt: &in_system_prompt(project, message, &expansion),
    };
    let body = prompts::text(&project.workspace, prompt, values);
    add_body(&mut expansion, name, &body);
    expansion.models.clone_from(&prompt.models);
    Ok(expansion)
}

pub fn expand_skill(
    project: &Project,
    session: &Session,
    message: Message,
    name: &str,
    typed: &Typed,
) -> Result<Expansion, Refusal> {
    let (_, skill) = project.skills().find(name)?;
    let mut expansion = under_agent(project, session, message, name, skill.agent.as_deref())?;
    let values = Values {
        typed: Some(typed),
        attachment: message.files.first().map(String::as_str),
        in_system_prompt: &in_system_prompt(project, message, &expansion),
    };
    let body = skills::text(&project.workspace, skill, values);
    add_body(&mut expansion, name, &body);
    Ok(expansion)
}

/// An expansion that switches to, or loads, the agent that the command `name` asks for.
fn under_agent(
    project: &Project,
    session: &Session,
    message: Message,
    name: &str,
    wanted: Option<&str>,
) -> Result<Expansion, Refusal> {
    let mut expansion = Expansion::default();
    let Some(wanted) = wanted.filter(|wanted| *wanted != "agent") else {
        return Ok(expansion);
    };
    let command = format!("/{name}");
    let is_known = expansion.switch_or_load_agent(project, session, message, wanted, &command)?;
    // `Plan` is Copilot's built-in agent, unless a file has that name.
    if !is_known && !BUILT_IN_AGENTS.contains(&wanted.to_lowercase().as_str()) {
        expansion.notices.push(format!(
            "/{name} asks for the agent `{wanted}`, which is not loaded, so it runs under the \
             current one."
        ));
    }
    Ok(expansion)
}

fn in_system_prompt(
    project: &Project,
    message: Message,
    expansion: &Expansion,
) -> HashSet<PathBuf> {
    let mut files = sysprompt::always_sent(project);
    if let Some(name) = expansion.copilot_agent.as_deref().or(message.agent)
        && let Some((_, agent)) = project.agents().get(name)
    {
        files.insert(agent.file.source.resolved.real().to_owned());
    }
    files
}

fn add_body(expansion: &mut Expansion, name: &str, body: &Body) {
    expansion.notices.splice(0..0, notices(name, body));
    expansion.add_text(&body.text);
}

/// What the command `name` was sent without: values, commands' output, and linked files.
pub fn notices(name: &str, body: &Body) -> Vec<String> {
    let mut notices = Vec::new();
    if !body.missing.is_empty() {
        let missing = body.missing.join(", ");
        notices.push(format!("/{name} was sent with no value for {missing}."));
    }
    if !body.commands_not_run.is_empty() {
        let commands = Vec::from_iter(body.commands_not_run.iter().map(String::as_str));
        notices.push(format!(
            "/{name} has commands that Claude would run first: {}. jumpseat does not run them, \
             and has told the model to.",
            summary(&some_of(&commands), 200)
        ));
    }
    let about_links = body.diagnostics.iter().take(LINK_NOTICE_LIMIT);
    notices.extend(about_links.map(Diagnostic::notice));
    notices
}
