//! Names that two files share, and names of agents that do not exist.

use std::collections::HashMap;

use crate::catalog::{Catalog, Key, MarkdownFile, MarkdownItem};
use crate::diagnostic::{Capped, Code, Diagnostic, Severity};
use crate::path::FilePath;
use crate::project::Project;
use crate::prompts::BUILT_IN_AGENTS;
use crate::text::nearest;

/// The subagents that Copilot's clients come with.
const BUILT_IN_SUBAGENTS: [&str; 6] = [
    "explore",
    "task",
    "general-purpose",
    "code-review",
    "research",
    "security-review",
];
/// How many unknown names get a "did you mean". Each is compared with every agent's name.
const SUGGESTION_LIMIT: usize = 100;

pub fn check(project: &Project, diagnostics: &mut Vec<Diagnostic>) {
    check_aliases(project.prompts(), diagnostics);
    check_aliases(project.skills(), diagnostics);
    check_aliases(project.agents(), diagnostics);
    check_skill_commands(project, diagnostics);

    let mut agents = AgentNames {
        project,
        known: project.agents().names(),
        suggestions: HashMap::new(),
    };
    for (_, prompt) in project.prompts().loaded() {
        let key = match prompt.file.value(Key::Agent) {
            Some(_) => Key::Agent,
            None => Key::Mode,
        };
        if let Some(name) = &prompt.agent {
            agents.check(&prompt.file, key, name, &mut Capped::new(diagnostics));
        }
    }
    for (_, agent) in project.agents().loaded() {
        let mut capped = Capped::new(diagnostics);
        for handoff in &agent.handoffs {
            agents.check(&agent.file, Key::Handoffs, &handoff.agent, &mut capped);
        }
        for name in agent.agents.iter().flatten() {
            agents.check(&agent.file, Key::Agents, name, &mut capped);
        }
    }
}

fn check_aliases<T: MarkdownItem>(catalog: &Catalog<T>, diagnostics: &mut Vec<Diagnostic>) {
    let mut owners: HashMap<&str, &FilePath> = HashMap::new();
    for (entry, _) in catalog.active() {
        owners.insert(&entry.name, &entry.path);
    }
    for (entry, item) in catalog.active() {
        let Some(alias) = item.alias() else {
            continue;
        };
        let owner = *owners.entry(alias).or_insert(&entry.path);
        if *owner != entry.path {
            let message =
                format!("`{alias}` is also the name of {owner}, which it reaches instead");
            diagnostics.push(
                item.file()
                    .diagnostic_at(Key::Name, Code::NameClash, message),
            );
        }
    }
}

/// A note, since the model can still load the skill.
fn check_skill_commands(project: &Project, diagnostics: &mut Vec<Diagnostic>) {
    for (entry, skill) in project.skills().active() {
        if let Some((prompt, item)) = project.prompts().get(&entry.name)
            && !item.file.source.format.is_foreign()
            && prompt.name == entry.name
            && skill.user_invocable
        {
            let message = format!(
                "/{} runs the prompt {}, not this skill",
                entry.name, prompt.path
            );
            diagnostics.push(
                skill
                    .file
                    .diagnostic_at(Key::Name, Code::NameClash, message)
                    .with_severity(Severity::Note),
            );
        }
    }
}

struct AgentNames<'a> {
    project: &'a Project,
    known: Vec<&'a str>,
    suggestions: HashMap<&'a str, Option<&'a str>>,
}

impl<'a> AgentNames<'a> {
    /// `name` stands under `key` in `file`.
    fn check(&mut self, file: &MarkdownFile, key: Key, name: &'a str, capped: &mut Capped) {
        if capped.is_full() || self.exists(name) {
            return;
        }
        let message = format!("no agent is named `{name}`");
        let diagnostic = file.diagnostic_at_item(key, name, Code::AgentUnknown, message);
        capped.push(diagnostic.suggest(self.suggestion(name)));
    }

    /// An agent that is skipped has a diagnostic of its own.
    fn exists(&self, name: &str) -> bool {
        let agents = self.project.agents();
        let mut built_in = BUILT_IN_AGENTS.iter().chain(&BUILT_IN_SUBAGENTS);
        built_in.any(|known| known.eq_ignore_ascii_case(name))
            || agents.get(name).is_some()
            || agents.entry_named(name).is_some()
    }

    fn suggestion(&mut self, name: &'a str) -> Option<&'a str> {
        if !self.suggestions.contains_key(name) && self.suggestions.len() < SUGGESTION_LIMIT {
            let suggestion = nearest(name, self.known.iter().copied());
            self.suggestions.insert(name, suggestion);
        }
        *self.suggestions.get(name)?
    }
}
