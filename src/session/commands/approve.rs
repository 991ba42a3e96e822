//! `/copilot-reload` and `/copilot-trust`. Only a user can type them: no tool leads here.

use super::inspect::{Audience, described};
use super::invocation::Invocation;
use super::registry::SlashCommand;
use crate::project::Project;
use crate::session::changes::{self, Review, Trigger, listed};
use crate::session::opencode1;
use crate::session::state::{Change, Session};
use crate::sys::paths::with_slashes;
use crate::text::{counted, summary};
use crate::workspace::trust;

const LISTED_HOOKS: usize = 40;

pub enum Report {
    Failed(String),
    Done { opening: String, review: Review },
}

/// `None` if `text` is neither command.
pub fn run_if_typed(project: &mut Project, session: &mut Session, text: &str) -> Option<Report> {
    let invocation = Invocation::parse(text)?;
    let run = match SlashCommand::reserved(&invocation)? {
        SlashCommand::Reload => reload,
        SlashCommand::Trust => grant_trust,
        _ => return None,
    };
    if !project.workspace.reads_project_files() {
        let name = invocation.name;
        return Some(Report::Failed(format!(
            "/{name} did nothing, since the project cannot be read."
        )));
    }
    Some(run(project, session))
}

fn reload(project: &mut Project, session: &mut Session) -> Report {
    let review = changes::review(project, session, Trigger::Reload);
    session.forget_agents();
    let opening = if review.applied.is_empty() {
        "Reloaded the hooks, settings and agents' limits.".to_owned()
    } else {
        format!(
            "Reloaded the hooks, settings and agents' limits: {}.",
            listed(&review.applied)
        )
    };
    Report::Done { opening, review }
}

fn grant_trust(project: &mut Project, session: &mut Session) -> Report {
    let workspace = &project.workspace;
    let root = with_slashes(&workspace.root);
    if !trust::is_trusted(&workspace.env, &workspace.root)
        && let Err(error) = trust::grant(&workspace.env, &workspace.root)
    {
        return Report::Failed(format!("{root} is still not trusted: {error:#}."));
    }
    let review = changes::review(project, session, Trigger::Trust);
    let mut opening = format!("{root} is trusted.");
    if review.applied.contains(&Change::OF_SETTINGS) {
        opening.push_str(" The settings in jumpseat.json apply.");
    }
    Report::Done { opening, review }
}

impl Report {
    /// The report ends with the hooks and MCP servers that will run.
    pub fn text(&self, session: &Session, audience: Audience) -> String {
        let (opening, review) = match self {
            Self::Failed(why) => return why.clone(),
            Self::Done { opening, review } => (opening, review),
        };
        let hooks = session.hooks();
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
            lines.push("/copilot-inspect lists the rest.".to_owned());
        }
        let servers = session
            .approved()
            .into_iter()
            .flat_map(|approved| &approved.servers);
        for server in servers.take(LISTED_HOOKS) {
            lines.push(summary(
                &format!("MCP server: {} ({})", server.name, server.path),
                300,
            ));
        }
        lines.extend(review.pending_notice());
        if !review.applied.is_empty() {
            lines.extend(opencode1::restart_notice(session));
        }
        lines.join("\n")
    }
}
