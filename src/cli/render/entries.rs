//! Lists of instructions, prompts, skills, agents and hooks.

use std::path::Path;

use super::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW};
use crate::agents::Agent;
use crate::catalog::{Entry, Status};
use crate::hooks::Hook;
use crate::instructions::Instruction;
use crate::prompts::Prompt;
use crate::skills::Skill;
use crate::text::summary;
use crate::workspace::settings::{ArgsForm, ToolNames};

const NAME_COLUMN_LIMIT: usize = 32;

pub trait Listed {
    const TITLE: &str;
    /// How far up from its file the place is that entries are grouped by.
    const GROUP_LEVEL: usize = 1;

    /// Beside its name, cut to fit.
    fn gist(&self) -> String;

    /// Below its name, in full.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}

impl Page {
    pub fn entries<T: Listed>(&mut self, entries: &[Entry<T>]) {
        self.gap();
        self.line(
            0,
            &[(BOLD, T::TITLE), (DIM, &format!(": {}", tally(entries)))],
        );
        let column = entries
            .iter()
            .map(|entry| entry.name.chars().count())
            .filter(|width| *width <= NAME_COLUMN_LIMIT)
            .max()
            .unwrap_or(0);
        let group = |entry: &Entry<T>| {
            Path::new(&entry.path)
                .ancestors()
                .nth(T::GROUP_LEVEL)
                .map(|place| place.to_string_lossy().into_owned())
        };
        for neighbours in entries.chunk_by(|a, b| group(a) == group(b)) {
            self.paragraph(
                2,
                DIM,
                &format!(
                    "{} ({})",
                    group(&neighbours[0]).unwrap_or_default(),
                    neighbours[0].scope.name()
                ),
            );
            neighbours
                .iter()
                .for_each(|entry| self.entry(entry, column));
        }
    }

    fn entry<T: Listed>(&mut self, entry: &Entry<T>, column: usize) {
        let (style, mark) = match entry.status {
            Status::Active => (GREEN, "✓ "),
            Status::Shadowed => (DIM, "- "),
            Status::Untrusted => (YELLOW, "! "),
            Status::Skipped => (RED, "✗ "),
        };
        let name = format!("{:<column$}  ", summary(&entry.name, self.width - 8));
        let room = self.width.saturating_sub(4 + name.chars().count());
        let gist = entry
            .item
            .as_ref()
            .filter(|_| room > 10)
            .map(|item| summary(&item.gist(), room))
            .unwrap_or_default();
        self.line(
            2,
            &[
                (style, mark),
                (PLAIN, &name),
                (if gist.is_empty() { PLAIN } else { DIM }, &gist),
            ],
        );
        entry
            .item
            .iter()
            .flat_map(Listed::notes)
            .for_each(|note| self.paragraph(6, DIM, &note));
        match (&entry.reason, entry.status) {
            (Some(reason), Status::Active | Status::Shadowed) => self.paragraph(6, YELLOW, reason),
            (Some(reason), status) => {
                self.paragraph(6, style, &format!("{}: {reason}", status.name()))
            }
            (None, _) => {}
        }
    }
}

/// "3 active, 1 skipped".
pub fn tally<T>(entries: &[Entry<T>]) -> String {
    let count = |status: Status| {
        (
            entries
                .iter()
                .filter(|entry| entry.status == status)
                .count(),
            status.name(),
        )
    };
    let counts = [
        Status::Active,
        Status::Shadowed,
        Status::Untrusted,
        Status::Skipped,
    ]
    .map(count);
    let parts: Vec<String> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, status)| format!("{count} {status}"))
        .collect();
    if parts.is_empty() {
        "none".to_owned()
    } else {
        parts.join(", ")
    }
}

fn invocation_mark(user: bool, model: bool, model_only: &str) -> &str {
    match (user, model) {
        (true, true) => "",
        (true, false) => "[user only] ",
        (false, true) => model_only,
        (false, false) => "[nobody can start it] ",
    }
}

fn hint_note(hint: Option<&String>) -> Option<String> {
    hint.map(|hint| format!("takes: {}", summary(hint, 140)))
}

impl Listed for Instruction {
    const TITLE: &str = "Instructions";

    fn gist(&self) -> String {
        if self.always {
            "always on".to_owned()
        } else {
            self.apply_to.join(", ")
        }
    }
}

impl Listed for Prompt {
    const TITLE: &str = "Prompts";

    fn gist(&self) -> String {
        self.description.clone().unwrap_or_default()
    }

    fn notes(&self) -> Vec<String> {
        hint_note(self.argument_hint.as_ref()).into_iter().collect()
    }
}

impl Listed for Skill {
    const TITLE: &str = "Skills";
    const GROUP_LEVEL: usize = 2;

    fn gist(&self) -> String {
        format!(
            "{}{}",
            invocation_mark(self.user_invocable, self.model_invocable, "[model only] "),
            self.description.as_deref().unwrap_or_default()
        )
    }
}

impl Listed for Agent {
    const TITLE: &str = "Agents";

    fn gist(&self) -> String {
        format!(
            "{}{}",
            invocation_mark(
                self.user_invocable,
                self.model_invocable,
                "[subagent only] "
            ),
            self.description
        )
    }

    fn notes(&self) -> Vec<String> {
        let tools = self.access.opencode_tools.as_ref().map(|tools| {
            // jumpseat's own tools come with `skill`, and would double the length of every line.
            let names: Vec<&str> = tools
                .iter()
                .map(String::as_str)
                .filter(|name| !name.starts_with("copilot_"))
                .collect();
            format!(
                "tools: {}",
                if names.is_empty() {
                    "none".to_owned()
                } else {
                    names.join(", ")
                }
            )
        });
        let unmatched = (!self.access.unmatched_tools.is_empty()).then(|| {
            format!(
                "grant nothing: {}",
                summary(&self.access.unmatched_tools.join(", "), 200)
            )
        });
        [hint_note(self.argument_hint.as_ref()), tools, unmatched]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Listed for Hook {
    const TITLE: &str = "Hooks";
    const GROUP_LEVEL: usize = 0;

    fn gist(&self) -> String {
        self.command_line()
    }

    fn notes(&self) -> Vec<String> {
        let args = if self.dialect.tool_args == ArgsForm::String {
            "string"
        } else {
            "object"
        };
        let names = if self.dialect.tool_names == ToolNames::Vscode {
            "vscode"
        } else {
            "copilot"
        };
        let parts = [
            self.agent.as_ref().map(|agent| format!("agent: {agent}")),
            self.matcher
                .as_ref()
                .map(|matcher| format!("matcher: {matcher}")),
            self.event
                .is_about_tool()
                .then(|| format!("toolArgs: {args}, toolNames: {names}")),
        ];
        let note = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        Some(note)
            .filter(|note| !note.is_empty())
            .into_iter()
            .collect()
    }
}
