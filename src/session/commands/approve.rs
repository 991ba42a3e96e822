//! `/copilot-trust` and `/copilot-reload`, which approve what is on disk. Only a user can type them:
//! no tool leads here.

use anyhow::Result;

use super::inspect::{Audience, described};
use super::invocation::Invocation;
use super::registry::SlashCommand;
use crate::approval;
use crate::project::Project;
use crate::session::approvals;
use crate::session::state::Session;
use crate::sys::paths::with_slashes;
use crate::text::{counted, summary};
use crate::workspace::trust::{self, Trust};

const LISTED_HOOKS: usize = 40;

pub enum Report {
    Failed(String),
    Done { opening: String },
}

/// `None` if `text` is neither command.
pub fn run_if_typed(project: &mut Project, session: &mut Session, text: &str) -> Option<Report> {
    let invocation = Invocation::parse(text)?;
    let command = SlashCommand::reserved(&invocation)?;
    if !matches!(command, SlashCommand::Reload | SlashCommand::Trust) {
        return None;
    }
    let name = invocation.name;
    Some(match approve(project, session, &command) {
        Ok(opening) => Report::Done { opening },
        Err(error) => Report::Failed(format!("/{name} did nothing: {error:#}.")),
    })
}

/// Returns the start of the report.
fn approve(project: &mut Project, session: &mut Session, command: &SlashCommand) -> Result<String> {
    let (env, root) = (
        project.workspace.env.clone(),
        project.workspace.root.clone(),
    );
    anyhow::ensure!(
        project.workspace.reads_project_files(),
        "the project cannot be read"
    );
    let trust = trust::of(&env, &root);
    // Only `/copilot-trust` takes back a no.
    let is_trusted = trust != Trust::Declined || matches!(command, SlashCommand::Trust);
    if is_trusted && !trust.is_given() {
        trust::grant(&env, &root)?;
    }
    project.set_trust(is_trusted);
    approval::approve_all(project, session.active())?;
    session.forget_agents();
    approvals::review(project, session);
    let root = with_slashes(&root);
    Ok(if is_trusted {
        format!("{root} is trusted, and what is on disk is approved.")
    } else {
        format!("Your own files are approved. {root} stays declined until you type /copilot-trust.")
    })
}

impl Report {
    /// The report ends with the hooks and MCP servers that will run.
    pub fn text(&self, session: &Session, audience: Audience) -> String {
        let opening = match self {
            Self::Failed(why) => return why.clone(),
            Self::Done { opening } => opening,
        };
        let hooks = Vec::from_iter(session.hooks());
        let mut lines = vec![opening.clone()];
        if hooks.is_empty() {
            lines.push("No hook is active.".to_owned());
        } else {
            lines.push(format!("{} active:", counted(hooks.len(), "hook")));
        }
        for hook in hooks.iter().take(LISTED_HOOKS) {
            lines.push(format!("- {}", described(hook, audience)));
        }
        if hooks.len() > LISTED_HOOKS {
            lines.push("`/copilot-inspect hooks` lists the rest.".to_owned());
        }
        for part in session
            .active()
            .into_iter()
            .flat_map(|active| &active.parts)
        {
            for server in part.servers() {
                let line = format!("MCP server: {} ({})", server.name, part.path);
                lines.push(summary(&line, 300));
            }
        }
        lines.join("\n")
    }
}
