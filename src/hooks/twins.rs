//! A hook that is listed once for each client runs once.

use std::collections::HashMap;

use super::settle::SET_VARIABLES;
use super::shell::is_interpreter;
use super::{Hook, Hooks, Power, Spelling, Subject};
use crate::catalog::{Entry, Status};
use crate::tools::Tool;
use crate::workspace::{Scope, Workspace};

/// Shadows each hook that one for another client does all the work of.
pub fn shadow(workspace: &Workspace, hooks: &mut Hooks) {
    let mut earlier: HashMap<(&str, Vec<String>), Vec<usize>> = HashMap::new();
    for index in 0..hooks.entries.len() {
        let Some(hook) = hooks.entries[index].active() else {
            continue;
        };
        let alike = earlier
            .entry((hook.event.camel(), identity(workspace, hook)))
            .or_default();
        for &other in alike.iter() {
            for (kept, twin) in [(other, index), (index, other)] {
                if stands_for(&hooks.entries[kept], &hooks.entries[twin]) {
                    let reason = format!(
                        "{} lists the same hook, which runs once",
                        hooks.entries[kept].path
                    );
                    hooks.entries[twin].set_aside(Status::Shadowed, reason);
                }
            }
        }
        alike.push(index);
    }
}

/// What it runs, however the path of its script is written.
fn identity(workspace: &Workspace, hook: &Hook) -> Vec<String> {
    let commands = hook.action.simple_commands();
    let scripts = hook.scripts(&workspace.env.home);
    let mut words = match (commands.as_slice(), scripts.as_slice()) {
        ([command], [script]) if !hook.action.command().contains(['=', ';', '&']) => {
            let args = command.iter().skip_while(|word| is_interpreter(word));
            let mut words: Vec<String> =
                args.filter(|word| **word != script.word).cloned().collect();
            words.push(script.file.to_string_lossy().into_owned());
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

/// The two run the same thing on one event.
fn stands_for(kept: &Entry<Hook>, twin: &Entry<Hook>) -> bool {
    let (Some(hook), Some(other)) = (kept.active(), twin.active()) else {
        return false;
    };
    let is_claudes = |entry: &Entry<Hook>| entry.path.folder().ends_with(".claude");
    let is_for_another_client =
        hook.spelling != other.spelling || is_claudes(kept) != is_claudes(twin);
    // Exit code 2 blocks a prompt, a result or a stop only under a PascalCase key.
    let loses_exit_code = (hook.spelling, other.spelling) == (Spelling::Camel, Spelling::Pascal)
        && matches!(
            hook.event.row().power,
            Power::Block { .. } | Power::Continue
        );
    let is_as_firm = kept.scope == twin.scope && kept.scope != Scope::Policy;
    let has_as_long = hook.timeout_sec >= other.timeout_sec;
    is_for_another_client
        && is_as_firm
        && has_as_long
        && !loses_exit_code
        && matches_all_of(hook, other)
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
        && others.to_string().split('|').all(|name| {
            let names = Tool::named(name.trim())
                .map(|tool| tool.names().map(str::to_owned).collect::<Vec<_>>());
            names.is_some_and(|names| matches!(matcher.matches(&names), Ok(true)))
        })
}
