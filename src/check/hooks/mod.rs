//! Hooks that cannot start, or that a Copilot client drops or feeds differently.

mod matchers;
mod scripts;
mod strict;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use crate::diagnostic::{Code, Diagnostic};
use crate::hooks::{Hook, Hooks, Power, Spelling, Subject};
use crate::path::FilePath;
use crate::tools::TOOLS;
use crate::workspace::settings::ToolNames;
use crate::workspace::{Scope, Workspace};

pub fn check(workspace: &Workspace, hooks: &Hooks, diagnostics: &mut Vec<Diagnostic>) {
    check_repeats(hooks, diagnostics);
    let mut tried_matchers = BTreeSet::new();
    let mut strict_files = BTreeSet::new();
    for (entry, hook) in hooks.loaded() {
        let path = &entry.path;
        let mut found = Vec::new();
        found.extend(
            scripts::editor_variable(path, hook)
                .or_else(|| {
                    scripts::personal_path(workspace, path, hook)
                        .filter(|_| entry.scope == Scope::Project)
                })
                .or_else(|| cannot_start(workspace, path, hook))
                .or_else(|| scripts::crlf(workspace, path, hook))
                .or_else(|| single_runtime(path, hook)),
        );
        found.extend(scripts::unknown_decision(workspace, path, hook));
        if let Some(matcher) = hook
            .matcher
            .as_ref()
            .filter(|_| hook.event.row().subject == Subject::Tool)
            && tried_matchers.insert((path, matcher.to_string()))
        {
            found.extend(matchers::dead_part(path, matcher));
        }
        diagnostics.extend(found.into_iter().map(|diagnostic| diagnostic.at(hook.span)));
        // The user's settings.json is the one file in which Copilot CLI allows comments.
        let is_user_settings =
            entry.scope != Scope::Project && entry.path.file_name() == "settings.json";
        if hook.agent.is_none() && !is_user_settings && entry.scope != Scope::Plugin {
            strict_files.insert(&entry.path);
        }
    }
    for path in strict_files {
        diagnostics.extend(strict::dropped_by_copilot(workspace, path));
    }
}

/// A copy in Claude's settings is there for Claude.
fn check_repeats(hooks: &Hooks, diagnostics: &mut Vec<Diagnostic>) {
    let mut firsts = HashMap::new();
    for (entry, hook) in hooks
        .loaded()
        .filter(|(entry, _)| !entry.path.folder().ends_with(".claude"))
    {
        let matcher = hook
            .matcher
            .as_ref()
            .map(|matcher| matcher.to_string().to_lowercase());
        let identity = (
            entry.scope,
            hook.event.camel(),
            &hook.agent,
            hook.command_and_env(),
            &hook.cwd,
            matcher,
        );
        if *firsts.entry(identity).or_insert(hook.spelling) != hook.spelling {
            let message = format!(
                "this command is listed under both `{}` and `{}`, so Copilot CLI runs it twice",
                hook.event.camel(),
                hook.event.pascal()
            );
            diagnostics
                .push(Diagnostic::new(Code::HookRepeated, &entry.path, message).at(hook.span));
        }
    }
}

/// Only what is inside the project can be judged the same on every machine.
fn cannot_start(workspace: &Workspace, path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    let is_judged = |file: &Path| file.starts_with(&workspace.root) || workspace.reads_user_files();
    let effect = match hook.event.row().power {
        Power::Deny { .. } => ", so each call that it guards is denied",
        Power::Observe | Power::Block { .. } | Power::Continue => "",
    };
    let cwd = Path::new(&hook.cwd);
    if is_judged(cwd) && !hook.has_cwd() {
        let message = format!("its `cwd`, {}, does not exist{effect}", workspace.path(cwd));
        return Some(Diagnostic::new(Code::HookCwdMissing, path, message));
    }
    let script = hook.missing_script(&workspace.env.home)?;
    if !is_judged(&script.file) {
        return None;
    }
    let message = format!("`{}` does not exist{effect}", script.word);
    Some(Diagnostic::new(Code::HookScriptMissing, path, message))
}

fn single_runtime(path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    if hook.event.row().subject != Subject::Tool {
        return None;
    }
    let reads_camel = hook.evidence.reads_any(&["toolName", "toolArgs"]);
    let reads_snake = hook.evidence.reads_any(&["tool_name", "tool_input"]);
    let named = &hook.dialect.likeliest.named_tools;
    let knows_only_vscode = named.iter().all(|name| {
        !TOOLS
            .iter()
            .any(|tool| tool.copilot == name || tool.pascal == name)
            || name == "apply_patch"
    });
    let message = if hook.evidence.takes_only_a_string {
        "the script takes `toolArgs` only as a JSON string, and current Copilot CLI sends an object"
    } else if hook.dialect.likeliest.tool_names == ToolNames::Vscode
        && knows_only_vscode
        && !reads_camel
    {
        "the script knows only VS Code's tool names, which Copilot CLI never sends"
    } else if reads_snake && !reads_camel && hook.spelling == Spelling::Camel {
        "the script reads `tool_name` or `tool_input`, which Copilot CLI does not send under a camelCase event"
    } else if reads_camel && !reads_snake && hook.spelling == Spelling::Pascal {
        "the script reads `toolName` or `toolArgs`, which neither Copilot CLI nor VS Code sends under a PascalCase event"
    } else {
        return None;
    };
    Some(Diagnostic::new(Code::HookSingleRuntime, path, message))
}
