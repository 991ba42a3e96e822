//! `/copilot-reload` and `/copilot-trust`. Only a user can give them: no tool leads here.

use super::Context;
use super::changes::{Occasion, Review, listed};
use super::own::Reader;
use crate::hooks::PinnedHook;
use crate::opencode::commands::{Command, Target};
use crate::opencode::invocation::Invocation;
use crate::record::Change;
use crate::sys::paths::with_slashes;
use crate::text::{counted, summary};
use crate::workspace::trust;

const LISTED_HOOKS: usize = 40;

#[derive(Clone, Copy)]
pub enum Control {
    Reload,
    Trust,
}

impl Control {
    const ALL: [Self; 2] = [Self::Reload, Self::Trust];

    fn name(self) -> &'static str {
        match self {
            Self::Reload => "copilot-reload",
            Self::Trust => "copilot-trust",
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Reload => "Use the hooks, settings and agent limits that are on disk now",
            Self::Trust => "Trust this project, so that its hooks run",
        }
    }

    pub fn typed_in(text: &str) -> Option<Self> {
        let invocation = Invocation::parse(text)?;
        let mut all = Self::ALL.into_iter();
        all.find(|control| control.name() == invocation.name)
    }

    /// Their names are always theirs.
    pub fn add_to(commands: &mut Vec<Command>) {
        for control in Self::ALL {
            commands.retain(|command| command.name != control.name());
            commands.push(Command {
                name: control.name().to_owned(),
                description: control.description().to_owned(),
                target: Target::Session,
            });
        }
    }

    /// Returns what the user is told.
    pub fn run(self, context: &mut Context) -> Report {
        if !context.project.workspace.reads_project_files() {
            let name = self.name();
            return Report::Failed(format!(
                "/{name} did nothing, since the project cannot be read."
            ));
        }
        match self {
            Self::Reload => reload(context),
            Self::Trust => grant_trust(context),
        }
    }
}

fn reload(context: &mut Context) -> Report {
    let review = context.review(Occasion::Reload);
    context.update(|record| record.agents.clear());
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

fn grant_trust(context: &mut Context) -> Report {
    let workspace = &context.project.workspace;
    let root = with_slashes(&workspace.root);
    if !trust::is_trusted(&workspace.env, &workspace.root)
        && let Err(error) = trust::grant(&workspace.env, &workspace.root)
    {
        return Report::Failed(format!("{root} is still not trusted: {error:#}."));
    }
    let review = context.review(Occasion::Trust);
    let mut opening = format!("{root} is trusted.");
    if review.applied.contains(&Change::OF_SETTINGS) {
        opening.push_str(" The settings in jumpseat.json apply.");
    }
    Report::Done { opening, review }
}

pub enum Report {
    Failed(String),
    Done { opening: String, review: Review },
}

impl Report {
    pub fn text(&self, context: &Context, reader: Reader) -> String {
        match self {
            Self::Failed(why) => why.clone(),
            Self::Done { opening, review } => listing(context, opening, review, reader),
        }
    }
}

fn listing(context: &Context, opening: &str, review: &Review, reader: Reader) -> String {
    let hooks = context.hooks_in_force();
    let mut lines = vec![opening.to_owned()];
    if hooks.is_empty() {
        lines.push("No hook is in force.".to_owned());
    } else {
        lines.push(format!("{} in force:", counted(hooks.len(), "hook")));
    }
    for hook in hooks.iter().take(LISTED_HOOKS) {
        lines.push(format!("- {}", described(hook, reader)));
    }
    if hooks.len() > LISTED_HOOKS {
        lines.push("/copilot-inspect lists the rest.".to_owned());
    }
    for server in context
        .record()
        .iter()
        .flat_map(|record| &record.in_force.servers)
        .take(LISTED_HOOKS)
    {
        lines.push(summary(
            &format!("MCP server: {} ({})", server.name, server.path),
            300,
        ));
    }
    lines.extend(review.held_back_notice());
    lines.extend(context.restart_notice(review));
    lines.join("\n")
}

/// `preToolUse: ./guard.sh (.github/hooks/guard.json)`
pub fn described(pinned: &PinnedHook, reader: Reader) -> String {
    let event = pinned.hook.event.camel();
    if reader == Reader::Model {
        return format!("{event} ({})", summary(&pinned.path, 200));
    }
    let command = summary(&pinned.hook.masked_command(), 200);
    format!("{event}: {command} ({})", summary(&pinned.path, 200))
}
