//! Lists of instructions, prompts, skills, agents and hooks.

use std::path::Path;

use serde::Serialize;

use super::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW};

use crate::catalog::{Entry, Status};
use crate::hooks::{Hook, Subject};
use crate::inspect::AgentOnHost;
use crate::instructions::Instruction;
use crate::mcp::Server;
use crate::prompts::Prompt;
use crate::skills::Skill;
use crate::sys::paths::with_slashes;
use crate::text::summary;

const NAME_COLUMN_LIMIT: usize = 32;

pub trait Listed {
    const TITLE: &str;
    /// Of the list in JSON.
    const KEY: &str;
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
        let counts = format!(": {}", tally(entries));
        self.line(0, &[(BOLD, T::TITLE), (DIM, &counts)]);
        let column = entries
            .iter()
            .map(|entry| entry.name.chars().count())
            .filter(|width| *width <= NAME_COLUMN_LIMIT)
            .max()
            .unwrap_or(0);
        for group in entries.chunk_by(|a, b| place(a) == place(b)) {
            let heading = format!("{} ({})", place(&group[0]), group[0].scope.name());
            self.paragraph(2, DIM, &heading);
            for entry in group {
                self.entry(entry, column);
            }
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
        let gist = match &entry.item {
            Some(item) if room > 10 => summary(&item.gist(), room),
            _ => String::new(),
        };
        let gist_style = if gist.is_empty() { PLAIN } else { DIM };
        self.line(2, &[(style, mark), (PLAIN, &name), (gist_style, &gist)]);
        if let Some(item) = &entry.item {
            for note in item.notes() {
                self.paragraph(6, DIM, &note);
            }
        }
        let Some(reason) = &entry.reason else {
            return;
        };
        match entry.status {
            Status::Active | Status::Shadowed => self.paragraph(6, YELLOW, reason),
            Status::Untrusted | Status::Skipped => {
                self.paragraph(6, style, &format!("{}: {reason}", entry.status.name()));
            }
        }
    }
}

/// The folder or file that an entry is listed under.
fn place<T: Listed>(entry: &Entry<T>) -> String {
    match Path::new(entry.path.shown())
        .ancestors()
        .nth(T::GROUP_LEVEL)
    {
        Some(place) => with_slashes(place),
        None => String::new(),
    }
}

/// "3 active, 1 skipped".
pub fn tally<T>(entries: &[Entry<T>]) -> String {
    let mut parts = Vec::new();
    for status in [
        Status::Active,
        Status::Shadowed,
        Status::Untrusted,
        Status::Skipped,
    ] {
        let count = entries
            .iter()
            .filter(|entry| entry.status == status)
            .count();
        if count > 0 {
            parts.push(format!("{count} {}", status.name()));
        }
    }
    list_or_none(&parts)
}

fn list_or_none(items: &[String]) -> String {
    if items.is_empty() {
        "none".to_owned()
    } else {
        items.join(", ")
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

fn hint_notes(hint: Option<&str>) -> Vec<String> {
    match hint {
        Some(hint) => vec![format!("takes: {}", summary(hint, 140))],
        None => Vec::new(),
    }
}

impl Listed for &Instruction {
    const TITLE: &'static str = "Instructions";
    const KEY: &'static str = "instructions";

    fn gist(&self) -> String {
        if self.always {
            "always on".to_owned()
        } else if let Some(folder) = &self.only_in {
            format!("in {folder} {}", self.apply_to.join(", "))
        } else {
            self.apply_to.join(", ")
        }
    }
}

impl Listed for &Prompt {
    const TITLE: &'static str = "Prompts";
    const KEY: &'static str = "prompts";

    fn gist(&self) -> String {
        self.description.clone().unwrap_or_default()
    }

    fn notes(&self) -> Vec<String> {
        hint_notes(self.argument_hint.as_deref())
    }
}

impl Listed for &Skill {
    const TITLE: &'static str = "Skills";
    const KEY: &'static str = "skills";
    const GROUP_LEVEL: usize = 2;

    fn gist(&self) -> String {
        let mark = invocation_mark(self.user_invocable, self.model_invocable, "[model only] ");
        format!("{mark}{}", self.description.as_deref().unwrap_or_default())
    }
}

impl Listed for AgentOnHost<'_> {
    const TITLE: &'static str = "Agents";
    const KEY: &'static str = "agents";

    fn gist(&self) -> String {
        let agent = self.agent;
        let mark = invocation_mark(
            agent.user_invocable,
            agent.model_invocable,
            "[subagent only] ",
        );
        format!("{mark}{}", agent.description)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = hint_notes(self.agent.argument_hint.as_deref());
        if let Some(tools) = &self.access.opencode_tools {
            // jumpseat's own tools come with `skill`, and would double the length of every line.
            let names: Vec<String> = tools
                .iter()
                .filter(|name| !name.starts_with("copilot_"))
                .cloned()
                .collect();
            notes.push(format!("tools: {}", list_or_none(&names)));
        }
        if !self.access.unmatched_tools.is_empty() {
            let names = summary(&self.access.unmatched_tools.join(", "), 200);
            notes.push(format!("grant nothing: {names}"));
        }
        notes
    }
}

impl Listed for &Hook {
    const TITLE: &'static str = "Hooks";
    const KEY: &'static str = "hooks";
    const GROUP_LEVEL: usize = 0;

    fn gist(&self) -> String {
        self.action.to_string()
    }

    fn notes(&self) -> Vec<String> {
        let mut parts = Vec::new();
        if let Some(agent) = &self.agent {
            parts.push(format!("agent: {agent}"));
        }
        if let Some(matcher) = &self.matcher {
            parts.push(format!("matcher: {matcher}"));
        }
        if let Some(except) = &self.except {
            parts.push(format!("except {except}, where a duplicate runs"));
        }
        if let Some(rule) = &self.condition {
            parts.push(format!("if: {rule}"));
        }
        if self.is_async {
            parts.push("async".to_owned());
        }
        if !self.written_for.is_copilot() {
            parts.push("read as Claude reads it".to_owned());
        }
        Vec::from_iter((!parts.is_empty()).then(|| parts.join(", ")))
    }
}

/// For `hook list`, which also says what input a hook gets, and why.
#[derive(Serialize)]
#[serde(transparent)]
pub struct HookWithInput<'a>(pub &'a Hook);

impl Listed for HookWithInput<'_> {
    const TITLE: &'static str = <&Hook>::TITLE;
    const KEY: &'static str = <&Hook>::KEY;
    const GROUP_LEVEL: usize = <&Hook>::GROUP_LEVEL;

    fn gist(&self) -> String {
        self.0.gist()
    }

    fn notes(&self) -> Vec<String> {
        let hook = self.0;
        let mut notes = hook.notes();
        if hook.written_for.is_copilot() && hook.event.row().subject == Subject::Tool {
            notes.push(hook.format.to_string());
        }
        for line in &hook.origin.detection.lines {
            notes.push(format!("detected: {line}"));
        }
        notes
    }
}

impl Listed for &Server {
    const TITLE: &'static str = "MCP servers";
    const KEY: &'static str = "mcpServers";
    const GROUP_LEVEL: usize = 0;

    fn gist(&self) -> String {
        format!("{} {}", self.transport.name(), self.target)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(agent) = &self.offer.agent {
            notes.push(format!("only for the agent {agent}"));
        }
        if let Some(tools) = &self.offer.tools {
            notes.push(format!("tools: {}", list_or_none(tools)));
        }
        notes
    }
}
