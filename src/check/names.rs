//! Names that two files share, names of agents that do not exist, and agents that nothing names.

use std::collections::{HashMap, HashSet};

use super::Inventory;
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

pub fn check(inventory: &Inventory, diagnostics: &mut Vec<Diagnostic>) {
    let projects = &inventory.projects;
    let mut agents = AgentNames {
        projects,
        known: Vec::from_iter(projects.iter().flat_map(|own| own.agents().names())),
        suggestions: HashMap::new(),
        named: HashSet::new(),
    };
    for project in projects {
        check_aliases(project.prompts(), diagnostics);
        check_aliases(project.skills(), diagnostics);
        check_aliases(project.agents(), diagnostics);
        check_skill_commands(project, diagnostics);
        check_named_agents(project, &mut agents, diagnostics);
    }
    for (entry, agent) in projects.iter().flat_map(|own| own.agents().active()) {
        if !agent.user_invocable && !agent.model_invocable && !agents.named.contains(&entry.path) {
            let message =
                "nobody can start this agent: it is hidden from both the user and the model";
            let file = &agent.file;
            diagnostics.push(file.diagnostic_at(
                Key::UserInvocable,
                Code::AgentUnreachable,
                message,
            ));
        }
    }
}

fn check_named_agents<'a>(
    project: &'a Project,
    agents: &mut AgentNames<'a>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    for (_, skill) in project.skills().loaded() {
        // In Claude's skills it may be one of Claude's own agents.
        if let Some(name) = &skill.agent {
            agents.find(name);
        }
    }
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
            let message = format!("`{alias}` is also the name of {owner}, which is used instead");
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
    /// A sub-project or plugin may name the agent of another.
    projects: &'a [&'a Project],
    known: Vec<&'a str>,
    suggestions: HashMap<&'a str, Option<&'a str>>,
    /// The files of the agents that have been named.
    named: HashSet<&'a FilePath>,
}

impl<'a> AgentNames<'a> {
    /// `name` stands under `key` in `file`.
    fn check(&mut self, file: &MarkdownFile, key: Key, name: &'a str, capped: &mut Capped) {
        if self.find(name) || capped.is_full() {
            return;
        }
        let message = format!("no agent is named `{name}`");
        let diagnostic = file.diagnostic_at_item(key, name, Code::AgentUnknown, message);
        capped.push(diagnostic.suggest(self.suggestion(name)));
    }

    /// Returns whether it exists. An agent that is skipped has a diagnostic of its own.
    fn find(&mut self, name: &str) -> bool {
        let mut built_in = BUILT_IN_AGENTS.iter().chain(&BUILT_IN_SUBAGENTS);
        let mut exists = built_in.any(|known| known.eq_ignore_ascii_case(name));
        for agents in self.projects.iter().map(|own| own.agents()) {
            let found = agents.get(name).map(|(entry, _)| entry);
            if let Some(entry) = found.or(agents.entry_named(name)) {
                self.named.insert(&entry.path);
                exists = true;
            }
        }
        exists
    }

    fn suggestion(&mut self, name: &'a str) -> Option<&'a str> {
        if !self.suggestions.contains_key(name) && self.suggestions.len() < SUGGESTION_LIMIT {
            let suggestion = nearest(name, self.known.iter().copied());
            self.suggestions.insert(name, suggestion);
        }
        *self.suggestions.get(name)?
    }
}
