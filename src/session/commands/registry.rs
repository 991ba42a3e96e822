//! The list of slash commands. A name goes to the first that claims it: jumpseat's reserved commands,
//! the user's OpenCode commands, jumpseat's other commands, prompts, and then skills.

use std::collections::HashSet;

use super::invocation::Invocation;
use crate::catalog::{Item, command_name};
use crate::opencode::UserConfig;
use crate::opencode::listing::described;
use crate::opencode::names::fits_command;
use crate::project::Project;
use crate::session::opencode1::confirmations::ALLOW;
use crate::session::protocol::Command;
use crate::tools::Host;

pub const RELOAD: &str = "copilot-reload";
pub const TRUST: &str = "copilot-trust";
pub const HANDOFF: &str = "copilot-handoff";

#[derive(Clone, Debug)]
pub enum SlashCommand {
    Reload,
    Trust,
    /// Only on OpenCode 1, which has no dialog for a question.
    Allow,
    Handoff,
    Inspect,
    Context,
    /// Runs the prompt that the first argument names, or else lists the prompts.
    AnyPrompt,
    Prompt(String),
    Skill(String),
}

/// A command of jumpseat's own: its name, its description and what it runs.
type OwnCommand = (&'static str, &'static str, SlashCommand);

/// These commands override any other of the same name.
#[rustfmt::skip]
const RESERVED: [OwnCommand; 4] = [
    (RELOAD, "Approve the hooks, servers and agent limits that are on disk now", SlashCommand::Reload),
    (TRUST, "Trust this project, and approve its hooks and servers", SlashCommand::Trust),
    (ALLOW, "Let the calls that wait for your confirmation run, once", SlashCommand::Allow),
    (HANDOFF, "Hand the work to the next agent ([number|label] [text])", SlashCommand::Handoff),
];
#[rustfmt::skip]
const OTHERS: [OwnCommand; 3] = [
    ("copilot-inspect", "Show what jumpseat loaded from Copilot's files", SlashCommand::Inspect),
    ("copilot-context", "Show what fills this session's requests to the model", SlashCommand::Context),
    ("copilot-prompt", "List Copilot prompts, or run one ([name] [args])", SlashCommand::AnyPrompt),
];

struct Entry {
    name: String,
    description: String,
    command: SlashCommand,
}

/// A prompt or skill that the user can run.
struct Runnable<'a> {
    name: String,
    alias: Option<&'a str>,
    qualified_name: Option<String>,
    description: &'a str,
    argument_hint: Option<&'a str>,
    command: SlashCommand,
}

impl SlashCommand {
    /// `None` for a name that is none of our commands. `taken` has the names that the host knows of.
    pub fn find(project: &Project, taken: &UserConfig, invocation: &Invocation) -> Option<Self> {
        Self::reserved(invocation).or_else(|| {
            let user = taken.clone().with_files(&project.workspace);
            let mut all = entries(project, &user).into_iter().chain(unlisted(project));
            all.find(|entry| entry.name == invocation.name)
                .map(|entry| entry.command)
        })
    }

    /// This lookup reads no file, so it can come before the session's trust is decided.
    pub fn reserved(invocation: &Invocation) -> Option<Self> {
        let mut all = RESERVED.into_iter();
        all.find(|(name, ..)| *name == invocation.name)
            .map(|(.., command)| command)
    }
}

pub fn for_opencode(project: &Project, user: &UserConfig, host: Host) -> Vec<Command> {
    let mut commands = Vec::new();
    for Entry {
        name,
        description,
        command,
    } in entries(project, user)
    {
        let target = match command {
            SlashCommand::Prompt(name) | SlashCommand::Skill(name) => Some(name),
            SlashCommand::Allow if host != Host::Opencode1 => continue,
            _ => None,
        };
        if fits_command(&name, host) {
            commands.push(Command {
                name,
                description,
                target,
            });
        }
    }
    commands
}

fn entries(project: &Project, user: &UserConfig) -> Vec<Entry> {
    let runnables = runnables(project);
    let mut entries = Vec::from(OTHERS.map(Entry::of_own));
    entries.extend(runnables.iter().map(Runnable::entry));
    entries.extend(runnables.iter().filter_map(Runnable::alias_entry));

    let mut taken: HashSet<String> = user.commands.iter().cloned().collect();
    taken.extend(RESERVED.map(|(name, ..)| name.to_owned()));
    entries.retain(|entry| !entry.name.is_empty() && taken.insert(entry.name.clone()));
    entries.extend(RESERVED.map(Entry::of_own));
    entries
}

/// Claude's longer names work when they are typed. In the picker they would double its length.
fn unlisted(project: &Project) -> Vec<Entry> {
    let mut entries = Vec::new();
    for runnable in runnables(project) {
        if let Some(name) = &runnable.qualified_name {
            entries.push(Entry {
                name: command_name(name),
                ..runnable.entry()
            });
        }
    }
    entries
}

impl Entry {
    fn of_own((name, description, command): OwnCommand) -> Self {
        Self {
            name: name.to_owned(),
            description: description.to_owned(),
            command,
        }
    }
}

impl Runnable<'_> {
    fn entry(&self) -> Entry {
        Entry {
            name: command_name(&self.name),
            description: described(self.description, self.argument_hint),
            command: self.command.clone(),
        }
    }

    fn alias_entry(&self) -> Option<Entry> {
        let name = command_name(self.alias?);
        if name.eq_ignore_ascii_case(&self.name) {
            return None;
        }
        Some(Entry {
            name,
            description: format!("Same as /{}", command_name(&self.name)),
            command: self.command.clone(),
        })
    }
}

fn runnables(project: &Project) -> Vec<Runnable<'_>> {
    let (prompts, skills) = (project.prompts(), project.skills());
    let mut runnables = Vec::new();
    for (entry, prompt) in prompts.active() {
        // Copilot's skill keeps its name from Claude's command.
        let skill = skills.get(&entry.name).filter(|(own, skill)| {
            let is_claudes_too = skill.file.source.format.is_foreign();
            skill.user_invocable && (!is_claudes_too || own.scope <= entry.scope)
        });
        let qualified_name = prompt.qualified_name();
        let mut name = entry.name.clone();
        if prompt.file.source.format.is_foreign() && skill.is_some() {
            let Some(longer) = &qualified_name else {
                continue;
            };
            name.clone_from(longer);
        }
        runnables.push(Runnable {
            name,
            qualified_name,
            alias: prompt.alias.as_deref(),
            description: prompt.description.as_deref().unwrap_or("Copilot prompt"),
            argument_hint: prompt.argument_hint.as_deref(),
            command: SlashCommand::Prompt(entry.name.clone()),
        });
    }
    for (entry, skill) in skills.active() {
        if skill.user_invocable {
            runnables.push(Runnable {
                name: entry.name.clone(),
                qualified_name: skill.qualified_name(),
                alias: skill.alias.as_deref(),
                description: skill.description.as_deref().unwrap_or("Copilot skill"),
                argument_hint: skill.argument_hint.as_deref(),
                command: SlashCommand::Skill(entry.name.clone()),
            });
        }
    }
    runnables
}
