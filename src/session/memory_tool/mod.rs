//! The tool `memory`, with VS Code's commands and arguments. `place` maps the model's paths to the
//! disk. An error is a sentence for the model.

mod place;

use std::fs;

use serde::Deserialize;
use serde_json::Value;

use super::policy::agent_limits::agent_has;
use super::state::Session;
use crate::diagnostic::Refusal;
use crate::disk::{lock_state, move_without_replacing};
use crate::opencode::ToolRule;
use crate::project::Project;
use crate::text::counted;
use crate::tools::MEMORY;
use place::{Place, Scopes};

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
enum Command {
    View {
        path: String,
        view_range: Option<Vec<i64>>,
    },
    Create {
        path: String,
        file_text: String,
    },
    StrReplace {
        path: String,
        old_str: String,
        new_str: String,
    },
    Insert {
        path: String,
        insert_line: usize,
        insert_text: Option<String>,
        new_str: Option<String>,
    },
    Delete {
        path: String,
    },
    Rename {
        old_path: Option<String>,
        path: Option<String>,
        new_path: String,
    },
}

fn is_granted(session: &Session) -> bool {
    agent_has(session, |limits| limits.has_memory)
}

/// Hides the tool from an agent that does not list it.
pub fn tool_rules(session: &Session) -> Vec<ToolRule> {
    let is_hidden = session.memory.directory.has_memory_tool && !is_granted(session);
    Vec::from_iter(is_hidden.then(|| ToolRule::new(MEMORY, false)))
}

pub fn run(project: &Project, session: &Session, args: Option<Value>) -> Result<String, Refusal> {
    let Some(folder) = session.folder().filter(|_| is_granted(session)) else {
        return Err(Refusal::bad_request(
            "`memory` is only for an agent that lists `vscode/memory` in its `tools`",
        ));
    };
    let command = Command::deserialize(args.unwrap_or_default()).map_err(|error| {
        Refusal::bad_request(format!("the tool's arguments are invalid: {error}"))
    })?;
    let agent = session
        .agent
        .copilot
        .as_ref()
        .and_then(|name| project.agents().get(name));
    let has_users_notes = agent.is_some_and(|(_, agent)| !agent.is_of_untrusted_project());
    let scopes = Scopes::of(&project.workspace, folder, has_users_notes);
    // Subagents and other sessions edit the same files.
    let _lock = lock_state(&scopes.home).map_err(|error| {
        Refusal::bad_request(format!("the memory folder cannot be used: {error}"))
    })?;
    apply(&scopes, command).map_err(Refusal::bad_request)
}

fn apply(scopes: &Scopes, command: Command) -> Result<String, String> {
    match command {
        Command::View { path, view_range } => view(scopes, &path, &view_range.unwrap_or_default()),
        Command::Create { path, file_text } => {
            let place = scopes.place(&path)?;
            place.require_room(1)?;
            place.write(&file_text)
        }
        Command::StrReplace {
            path,
            old_str,
            new_str,
        } => replace(&scopes.place(&path)?, &old_str, &new_str),
        Command::Insert {
            path,
            insert_line,
            insert_text,
            new_str,
        } => {
            let text = insert_text.or(new_str).ok_or("`insert_text` is missing")?;
            insert(&scopes.place(&path)?, insert_line, &text)
        }
        Command::Delete { path } => delete(&scopes.place(&path)?),
        Command::Rename {
            old_path,
            path,
            new_path,
        } => {
            let old_path = old_path.or(path).ok_or("`old_path` is missing")?;
            rename(&scopes.place(&old_path)?, &scopes.place(&new_path)?)
        }
    }
}

fn view(scopes: &Scopes, path: &str, range: &[i64]) -> Result<String, String> {
    let folders = scopes.below(path)?;
    let place = &folders[0];
    if place.is_folder() {
        let mut lines = Vec::new();
        for folder in &folders {
            for entry in folder.entries() {
                lines.extend(
                    entry
                        .size
                        .map(|size| format!("{} ({size} bytes)", entry.shown)),
                );
            }
        }
        lines.sort();
        if lines.is_empty() {
            return Ok(format!("There are no files in {path}."));
        }
        return Ok(lines.join("\n"));
    }
    let (first, last) = match *range {
        [] => (1, i64::MAX),
        [first, -1] => (first, i64::MAX),
        [first, last] if first <= last => (first, last),
        _ => return Err("`view_range` is the first and the last line, such as [1, 20]".to_owned()),
    };
    let text = place.read()?;
    let mut shown = format!(
        "{}, of {}:",
        place.shown,
        counted(text.lines().count(), "line")
    );
    for (number, line) in (1..).zip(text.lines()) {
        if (first..=last).contains(&number) {
            shown += &format!("\n{number}\t{line}");
        }
    }
    Ok(shown)
}

fn replace(place: &Place, old: &str, new: &str) -> Result<String, String> {
    let text = place.read()?;
    match text.matches(old).count() {
        1 => place.write(&text.replacen(old, new, 1)),
        count => Err(format!(
            "`old_str` must be in {} exactly once, and is there {count} times",
            place.shown
        )),
    }
}

fn insert(place: &Place, after: usize, added: &str) -> Result<String, String> {
    let text = place.read()?;
    let mut lines: Vec<&str> = text.lines().collect();
    if after > lines.len() {
        return Err(format!("`insert_line` must be from 0 to {}", lines.len()));
    }
    lines.insert(after, added.strip_suffix('\n').unwrap_or(added));
    place.write(&(lines.join("\n") + "\n"))
}

fn delete(place: &Place) -> Result<String, String> {
    place.require_movable()?;
    let removed = if place.is_folder() {
        fs::remove_dir_all(&place.path)
    } else {
        fs::remove_file(&place.path)
    };
    removed.map_err(|error| place.failure(&error))?;
    Ok(format!("Deleted {}.", place.shown))
}

fn rename(from: &Place, to: &Place) -> Result<String, String> {
    from.require_movable()?;
    if to.path.starts_with(&from.path) {
        return Err(format!("{} cannot be moved into itself", from.shown));
    }
    let is_same_scope = from.scope == to.scope;
    to.require_room(if is_same_scope {
        0
    } else {
        1 + from.entries().len()
    })?;
    to.create_parents()?;
    move_without_replacing(&from.path, &to.path).map_err(|error| to.failure(&error))?;
    Ok(format!("Renamed {} to {}.", from.shown, to.shown))
}
