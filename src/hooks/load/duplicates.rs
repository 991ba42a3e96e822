//! A command that is listed once for each client, or under two spellings of its event, runs once.

use std::collections::HashMap;

use crate::catalog::{Entry, Status};
use crate::command::Subcommands;
use crate::hooks::hook::SET_VARIABLES;
use crate::hooks::{Effect, Hook, Hooks, Spelling, Subject};
use crate::tools::Tool;
use crate::workspace::{Scope, Workspace};

/// Shadows each hook whose work another does. If that does only a part, the hook keeps the rest.
pub fn shadow_duplicates(workspace: &Workspace, hooks: &mut Hooks) {
    let mut earlier: HashMap<(&str, Vec<String>), Vec<usize>> = HashMap::new();
    for index in 0..hooks.entries.len() {
        let Some(hook) = hooks.entries[index].active() else {
            continue;
        };
        let alike = earlier
            .entry((hook.event.camel(), identity(workspace, hook)))
            .or_default();
        for &other in alike.iter() {
            merge(&mut hooks.entries, other, index);
        }
        alike.push(index);
    }
}

fn merge(entries: &mut [Entry<Hook>], first: usize, second: usize) {
    let mut orders = vec![(first, second), (second, first)];
    orders.retain(|&(kept, duplicate)| can_replace(&entries[kept], &entries[duplicate]));
    for &(kept, duplicate) in &orders {
        if let (Some(hook), Some(other)) = (entries[kept].active(), entries[duplicate].active())
            && matches_all_of(hook, other)
        {
            let reason = format!(
                "{} lists the same hook, which runs once",
                entries[kept].path
            );
            return entries[duplicate].set_aside(Status::Shadowed, reason);
        }
    }
    if let Some(&(kept, duplicate)) = orders.first() {
        let matcher = entries[kept].active().and_then(|hook| hook.matcher.clone());
        if let Some(other) = &mut entries[duplicate].item {
            other.except = matcher
                .filter(|matcher| matcher.is_list())
                .or(other.except.take());
        }
    }
}

/// What it runs, however the path of its script is written.
fn identity(workspace: &Workspace, hook: &Hook) -> Vec<String> {
    let commands = Subcommands::of(&hook.action.like_bash()).all;
    let named = hook.files(workspace);
    let scripts = Vec::from_iter(named.scripts());
    let mut words = match (commands.as_slice(), scripts.as_slice()) {
        ([command], [script])
            if !command.follows_keyword
                && !hook.action.command().contains(['=', '&', '<', '>']) =>
        {
            // An interpreter's arguments hold the script, and a script's own do not.
            let mut words = command.args.clone();
            if let Some(place) = words.iter().position(|word| *word == script.word) {
                words.remove(place);
            }
            words.push(script.path.to_string_lossy().into_owned());
            words
        }
        _ => vec![hook.action.to_string()],
    };
    words.push(hook.cwd.clone());
    words.extend(hook.agent.clone());
    for (name, value) in &hook.env {
        if !SET_VARIABLES.contains(&name.as_str()) {
            words.push(format!("{name}={value}"));
        }
    }
    words
}

/// Whether a run of `kept` has all the effect of a run of `duplicate`, which has the same command.
fn can_replace(kept: &Entry<Hook>, duplicate: &Entry<Hook>) -> bool {
    let (Some(hook), Some(other)) = (kept.active(), duplicate.active()) else {
        return false;
    };
    let is_in_claudes = |entry: &Entry<Hook>| entry.path.folder().ends_with(".claude");
    let is_for_another_client =
        hook.origin.key != other.origin.key || is_in_claudes(kept) != is_in_claudes(duplicate);
    let event = hook.event;
    // Exit code 2 blocks a prompt, a result or a stop only under a PascalCase key.
    let loses_exit_code = (hook.spelling, other.spelling) == (Spelling::Camel, Spelling::Pascal)
        && matches!(event.row().effect, Effect::Block { .. } | Effect::Continue);
    let takes_plain_text = |hook: &Hook| hook.profile().plain_text_is_context.contains(&event);
    let only_comments = |hook: &Hook| hook.profile().objection_is_context.contains(&event);
    let has_default_timeout =
        |hook: &Hook| hook.timeout_sec == hook.profile().default_timeout(event);
    is_for_another_client
        && kept.scope == duplicate.scope
        && kept.scope != Scope::Policy
        && !loses_exit_code
        && (takes_plain_text(hook) || !takes_plain_text(other))
        && (only_comments(other) || !only_comments(hook))
        && (hook.timeout_sec >= other.timeout_sec
            || (has_default_timeout(hook) && has_default_timeout(other)))
        && (other.is_async || !hook.is_async)
        && (hook.condition.is_none() || hook.condition == other.condition)
        && hook.except.is_none()
}

fn matches_all_of(hook: &Hook, other: &Hook) -> bool {
    let Some(matcher) = &hook.matcher else {
        return true;
    };
    let Some(others) = &other.matcher else {
        return false;
    };
    if matcher == others {
        return true;
    }
    // `Bash` is `bash`. Nothing else is known to be the same.
    let is_about_tools = hook.event.row().subject == Subject::Tool;
    is_about_tools
        && matcher.is_list()
        && others.to_string().split('|').all(|name| {
            let names = Tool::named(name.trim())
                .map(|tool| tool.names().map(str::to_owned).collect::<Vec<_>>());
            names.is_some_and(|names| matches!(matcher.matches(&names), Ok(true)))
        })
}
