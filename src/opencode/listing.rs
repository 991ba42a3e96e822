//! Prompts, skills and agents as lists of names and descriptions.

use std::collections::HashSet;

use crate::agents::Agent;
use crate::catalog::{Catalog, Entry};
use crate::prompts::Prompt;
use crate::skills::Skill;
use crate::text::{one_line, summary};
use crate::tools::Host;

pub const UNLIMITED: usize = usize::MAX;
/// Every subagent's description goes into every request.
const DESCRIPTION_LIMIT: usize = 240;
const SKILL_DESCRIPTION_LIMIT: usize = 1024;
const HINT_LIMIT: usize = 80;

pub struct Row {
    name: String,
    /// `None` when there is none, or the model has it from elsewhere.
    description: Option<String>,
}

/// A description for a picker, with the hint for its arguments.
pub fn described(description: &str, hint: Option<&str>) -> String {
    let description = summary(description, DESCRIPTION_LIMIT);
    match hint {
        Some(hint) => format!("{description} ({})", summary(hint, HINT_LIMIT)),
        None => description,
    }
}

/// Without those that `listed_by` describes to the model itself.
pub fn skill_rows(skills: &Catalog<Skill>, listed_by: Option<Host>) -> Vec<Row> {
    let mut rows = Vec::new();
    for (entry, skill) in skills.active() {
        if skill.model_invocable && !listed_by.is_some_and(|host| skill.is_offered_by(host)) {
            let description = skill.description.as_deref();
            rows.push(Row {
                name: entry.name.clone(),
                description: description.map(|text| summary(text, SKILL_DESCRIPTION_LIMIT)),
            });
        }
    }
    rows
}

/// OpenCode describes the `native_subagents` to the model itself, so they are only named.
pub fn agent_rows(agents: &Catalog<Agent>, native_subagents: &[&str]) -> Vec<Row> {
    let native_subagents: HashSet<&str> = native_subagents.iter().copied().collect();
    let mut rows = Vec::new();
    for (entry, agent) in agents.active() {
        if !agent.model_invocable {
            continue;
        }
        let description = if native_subagents.contains(entry.name.as_str()) {
            None
        } else {
            Some(agent_description(agent))
        };
        rows.push(Row {
            name: entry.name.clone(),
            description,
        });
    }
    rows
}

fn agent_description(agent: &Agent) -> String {
    let mut description = described(&agent.description, agent.argument_hint.as_deref());
    if !agent.user_invocable {
        description.push_str(" [subagent only]");
    }
    description
}

pub fn prompt_rows<'a>(prompts: impl Iterator<Item = (&'a Entry<Prompt>, &'a Prompt)>) -> Vec<Row> {
    let mut rows = Vec::new();
    for (entry, prompt) in prompts {
        let description = prompt.description.as_deref();
        rows.push(Row {
            name: entry.name.clone(),
            description: description.map(|text| described(text, prompt.argument_hint.as_deref())),
        });
    }
    rows
}

pub fn prompt_listing(prompts: &Catalog<Prompt>) -> String {
    let rows = prompt_rows(prompts.active());
    format!("Copilot prompts:\n{}", listing(&rows, UNLIMITED))
}

/// Described rows up to `room` bytes, then the other names.
pub fn listing(rows: &[Row], mut room: usize) -> String {
    if rows.is_empty() {
        return "There are none.".to_owned();
    }
    let mut lines = Vec::new();
    let mut only_named = Vec::new();
    for row in rows {
        let name = one_line(&row.name);
        let Some(description) = &row.description else {
            only_named.push(name);
            continue;
        };
        let line = format!("- {name}: {description}");
        let size = line.len() + "\n".len();
        if size <= room {
            room -= size;
            lines.push(line);
        } else {
            only_named.push(name);
        }
    }
    if !only_named.is_empty() {
        let label = if lines.is_empty() { "Names" } else { "Also" };
        lines.push(format!("{label}: {}", only_named.join(", ")));
    }
    lines.join("\n")
}
