//! Hooks that cannot start, or that a Copilot client drops or feeds differently.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use super::Project;
use crate::diagnostic::{Code, Diagnostic, Position};
use crate::document::json::Locator;
use crate::document::read;
use crate::hooks::{Event, Hook, has_word};
use crate::workspace::settings::{ArgsForm, ToolNames};
use crate::workspace::{Scope, Workspace};

pub fn check(project: &Project, found: &mut Vec<Diagnostic>) {
    let mut files = BTreeSet::new();
    for (entry, hook) in project
        .hooks
        .entries
        .iter()
        .filter_map(|entry| Some((entry, entry.item.as_ref()?)))
    {
        let flag = |(code, message): (Code, String)| {
            Diagnostic::new(code, &entry.path, message).at(hook.position)
        };
        found.extend(
            cannot_start(project.workspace, hook)
                .or_else(|| single_runtime(project.workspace, hook))
                .map(flag),
        );
        // The user's settings.json is the one file in which Copilot CLI allows comments.
        if hook.agent.is_none()
            && (entry.scope == Scope::Project || !entry.path.ends_with("/settings.json"))
        {
            files.insert(&entry.path);
        }
    }
    found.extend(
        files
            .into_iter()
            .filter_map(|path| dropped_by_copilot(project.workspace, path)),
    );
}

/// Only what is inside the project can be judged the same on every machine.
fn cannot_start(workspace: &Workspace, hook: &Hook) -> Option<(Code, String)> {
    let is_judged = |path: &Path| path.starts_with(&workspace.root) || workspace.reads_user_files();
    let effect = if hook.event == Event::PreToolUse {
        ", so each call that it guards is denied"
    } else {
        ""
    };
    let cwd = Path::new(&hook.cwd);
    if is_judged(cwd) && !cwd.is_dir() {
        return Some((
            Code::HookCwdMissing,
            format!("its `cwd`, {}, does not exist{effect}", workspace.show(cwd)),
        ));
    }
    let script = hook
        .missing_script(&workspace.env.home)
        .filter(|script| is_judged(&script.file))?;
    Some((
        Code::HookScriptMissing,
        format!("`{}` does not exist{effect}", script.word),
    ))
}

fn single_runtime(workspace: &Workspace, hook: &Hook) -> Option<(Code, String)> {
    let source = hook
        .event
        .is_about_tool()
        .then(|| hook.source_text(workspace))?;
    let reads = |words: &[&str]| words.iter().any(|word| has_word(&source, word));
    let (camel, snake) = (
        reads(&["toolName", "toolArgs"]),
        reads(&["tool_name", "tool_input"]),
    );
    let message = if hook.dialect.tool_args == ArgsForm::String
        && !reads(&["typeof", "isinstance", "type"])
    {
        "the script takes `toolArgs` only as a JSON string, and current Copilot CLI sends an object"
    } else if hook.dialect.tool_names == ToolNames::Vscode && !camel {
        "the script knows only VS Code's tool names, which Copilot CLI never sends"
    } else if snake && !camel && !hook.pascal {
        "the script reads `tool_name` or `tool_input`, which Copilot CLI does not send under a camelCase event"
    } else if camel && !snake && hook.pascal {
        "the script reads `toolName` or `toolArgs`, which neither Copilot CLI nor VS Code sends under a PascalCase event"
    } else {
        return None;
    };
    Some((Code::HookSingleRuntime, message.to_owned()))
}

fn dropped_by_copilot(workspace: &Workspace, path: &str) -> Option<Diagnostic> {
    let text = read(&workspace.locate(path)).ok()?;
    let (cause, position) = match serde_json::from_str::<Value>(&text.content) {
        _ if text.bom.is_some() => ("it starts with a byte order mark", Position::default()),
        Err(error) => (
            "it has a comment or a trailing comma",
            Position {
                line: error.line().max(1),
                column: error.column().max(1),
            },
        ),
        Ok(json) if json.get("version").is_some_and(|version| *version != 1) => (
            "its `version` is not the number 1",
            Locator::new(&text.content).position(&["version"]),
        ),
        Ok(_) => return None,
    };
    Some(
        Diagnostic::new(
            Code::HookJsonNotStrict,
            path,
            format!("{cause}, so Copilot CLI drops the whole file"),
        )
        .at(position),
    )
}
