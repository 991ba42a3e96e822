//! A prompt as a slash command.

use super::expansion::{Expansion, Message};
use crate::catalog::Key;
use crate::diagnostic::{Code, Diagnostic, Refusal};
use crate::opencode::Limits;
use crate::project::Project;
use crate::prompts::{self, BUILT_IN_AGENTS, Resolved, Typed};
use crate::session::state::Session;
use crate::sysprompt;
use crate::tools::Grant;

const LINK_CODES: [Code; 6] = [
    Code::LinkBroken,
    Code::LinkLimit,
    Code::LinkSecret,
    Code::OutsideProject,
    Code::FileUnreadable,
    Code::FileEncoding,
];
const LINK_NOTICE_LIMIT: usize = 3;

pub fn expand(
    project: &Project,
    session: &Session,
    message: Message,
    name: &str,
    args: &str,
) -> Result<Expansion, Refusal> {
    let (_, prompt) = project.prompts().find(name)?;
    let mut expansion = Expansion::default();
    let mut in_system_prompt = sysprompt::always_sent(project);
    if let Some(wanted) = prompt.agent.as_deref()
        && wanted != "agent"
    {
        let is_known = expansion.switch_or_load_agent(
            project,
            session,
            message,
            wanted,
            &format!("/{name}"),
        )?;
        // `Plan` is Copilot's built-in agent, unless a file has that name.
        if !is_known && !BUILT_IN_AGENTS.contains(&wanted.to_lowercase().as_str()) {
            expansion.notices.push(format!(
                "/{name} asks for the agent `{wanted}`, which is not loaded, so it runs under the \
                 current one."
            ));
        }
    }
    if let Some(name) = expansion.copilot_agent.as_deref().or(message.agent)
        && let Some((_, agent)) = project.agents().get(name)
    {
        in_system_prompt.insert(agent.file.source.resolved.real().to_owned());
    }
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

    let asked = prompts::Request {
        name: name.to_owned(),
        args: Some(Typed::Text(args.to_owned())),
        file: message.files.first().cloned(),
    };
    let resolved = prompts::resolve(
        &project.workspace,
        project.prompts(),
        &asked,
        &in_system_prompt,
    )?;
    expansion
        .notices
        .splice(0..0, prompt_notices(name, &resolved));
    expansion.add_text(&resolved.text);
    expansion.models = resolved.models;
    Ok(expansion)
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
