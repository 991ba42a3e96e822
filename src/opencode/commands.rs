//! The slash commands: jumpseat's own two, then prompts, then skills.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::UserConfig;
use super::native::described;
use crate::catalog::{Catalog, Kind, command_name};
use crate::prompts::Prompt;
use crate::skills::Skill;

pub const INSPECT: &str = "copilot-inspect";
pub const PROMPT: &str = "copilot-prompt";

#[derive(Debug, Serialize, JsonSchema)]
pub struct Command {
    pub name: String,
    pub description: String,
    /// The prompt or skill that it runs. jumpseat's own commands have none, and may answer without the model.
    pub target: Option<String>,
    #[serde(skip)]
    pub kind: Option<Kind>,
}

/// A name goes to the first that claims it. The user's own commands have claimed theirs already.
pub fn commands(
    prompts: &Catalog<Prompt>,
    skills: &Catalog<Skill>,
    user: &UserConfig,
) -> Vec<Command> {
    let own = [
        (INSPECT, "Show what jumpseat loaded from Copilot's files"),
        (PROMPT, "List Copilot prompts, or run one ([name] [args])"),
    ];
    let own = own.map(|(name, description)| Command {
        name: name.to_owned(),
        description: description.to_owned(),
        target: None,
        kind: None,
    });
    let prompts = prompts.active().map(|(entry, prompt)| {
        (
            Kind::Prompt,
            &entry.name,
            &prompt.alias,
            &prompt.description,
            &prompt.argument_hint,
        )
    });
    let skills = skills
        .active()
        .filter(|(_, skill)| skill.user_invocable)
        .map(|(entry, skill)| {
            (
                Kind::Skill,
                &entry.name,
                &skill.alias,
                &skill.description,
                &skill.argument_hint,
            )
        });
    let (mut named, mut aliased) = (Vec::new(), Vec::new());
    for (kind, name, alias, description, hint) in prompts.chain(skills) {
        let description = described(
            description
                .as_deref()
                .unwrap_or(&format!("Copilot {}", kind.noun())),
            hint.as_deref(),
        );
        let command = |typed: &str, description| Command {
            name: command_name(typed),
            description,
            target: Some(name.clone()),
            kind: Some(kind),
        };
        aliased.extend(
            alias
                .as_ref()
                .filter(|alias| !command_name(alias).eq_ignore_ascii_case(name))
                .map(|alias| command(alias, format!("Same as /{}", command_name(name)))),
        );
        named.push(command(name, description));
    }
    let mut taken: HashSet<String> = user
        .commands
        .iter()
        .cloned()
        .chain([String::new()])
        .collect();
    own.into_iter()
        .chain(named)
        .chain(aliased)
        .filter(|command| taken.insert(command.name.clone()))
        .collect()
}
