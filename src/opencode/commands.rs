//! The slash commands: jumpseat's own two, then prompts, then skills.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::UserConfig;
use super::listing::described;
use crate::catalog::{Catalog, command_name};
use crate::prompts::Prompt;
use crate::skills::Skill;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Command {
    pub name: String,
    pub description: String,
    /// The prompt or skill that it runs. jumpseat's own commands have none, and may answer without the model.
    #[schemars(with = "Option<String>")]
    pub target: Target,
}

/// What a command runs. In JSON it is the prompt's or skill's name, or else `null`.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Target {
    Inspect,
    /// One that needs the session's record.
    Session,
    /// The prompt that the first argument names. Without one, the prompts are listed.
    AnyPrompt,
    Prompt(String),
    Skill(String),
}

/// A prompt or skill that the user can run.
struct Runnable<'a> {
    name: &'a str,
    alias: Option<&'a str>,
    description: &'a str,
    argument_hint: Option<&'a str>,
    target: Target,
}

impl Runnable<'_> {
    fn command(&self) -> Command {
        Command {
            name: command_name(self.name),
            description: described(self.description, self.argument_hint),
            target: self.target.clone(),
        }
    }

    fn alias_command(&self) -> Option<Command> {
        let name = command_name(self.alias?);
        if name.eq_ignore_ascii_case(self.name) {
            return None;
        }
        Some(Command {
            name,
            description: format!("Same as /{}", command_name(self.name)),
            target: self.target.clone(),
        })
    }
}

/// A name goes to the first that claims it. The user's own commands have claimed theirs already.
pub fn commands(
    prompts: &Catalog<Prompt>,
    skills: &Catalog<Skill>,
    user: &UserConfig,
) -> Vec<Command> {
    let runnables = runnables(prompts, skills);
    let mut claims = own_commands();
    claims.extend(runnables.iter().map(Runnable::command));
    claims.extend(runnables.iter().filter_map(Runnable::alias_command));

    let mut taken: HashSet<String> = user.commands.iter().cloned().collect();
    let mut commands = Vec::new();
    for command in claims {
        if command.name.is_empty() || taken.contains(&command.name) {
            continue;
        }
        taken.insert(command.name.clone());
        commands.push(command);
    }
    commands
}

fn own_commands() -> Vec<Command> {
    vec![
        Command {
            name: "copilot-inspect".to_owned(),
            description: "Show what jumpseat loaded from Copilot's files".to_owned(),
            target: Target::Inspect,
        },
        Command {
            name: "copilot-prompt".to_owned(),
            description: "List Copilot prompts, or run one ([name] [args])".to_owned(),
            target: Target::AnyPrompt,
        },
    ]
}

fn runnables<'a>(prompts: &'a Catalog<Prompt>, skills: &'a Catalog<Skill>) -> Vec<Runnable<'a>> {
    let mut runnables = Vec::new();
    for (entry, prompt) in prompts.active() {
        // Copilot's skill keeps its name from Claude's command.
        let skill = skills
            .get(&entry.name)
            .filter(|(_, skill)| skill.user_invocable);
        if prompt.file.source.format.is_foreign() && skill.is_some() {
            continue;
        }
        runnables.push(Runnable {
            name: &entry.name,
            alias: prompt.alias.as_deref(),
            description: prompt.description.as_deref().unwrap_or("Copilot prompt"),
            argument_hint: prompt.argument_hint.as_deref(),
            target: Target::Prompt(entry.name.clone()),
        });
    }
    for (entry, skill) in skills.active() {
        if skill.user_invocable {
            runnables.push(Runnable {
                name: &entry.name,
                alias: skill.alias.as_deref(),
                description: skill.description.as_deref().unwrap_or("Copilot skill"),
                argument_hint: skill.argument_hint.as_deref(),
                target: Target::Skill(entry.name.clone()),
            });
        }
    }
    runnables
}
