//! Hooks that cannot start, or that a Copilot client drops or feeds differently.

mod matchers;
mod scripts;
mod strict;

use std::collections::{BTreeSet, HashMap};

use crate::diagnostic::{Code, Diagnostic};
use crate::hooks::{Hook, Hooks, Spelling, Subject};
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
        found.extend(needs_powershell(path, hook));
        found.extend(unknown_names(path, hook));
        found.extend(scripts::unknown_decision(workspace, path, hook));
        if let Some(matcher) = hook
            .matcher
            .as_ref()
            .filter(|_| hook.event.row().subject == Subject::Tool)
            && (matcher.is_list() || hook.profile().anchors_matchers)
            && tried_matchers.insert((path, matcher.to_string()))
        {
            found.extend(matchers::dead_part(path, matcher));
        }
        diagnostics.extend(
            found
                .into_iter()
                .map(|diagnostic| diagnostic.at(hook.origin.span)),
        );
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
            diagnostics.push(
                Diagnostic::new(Code::HookRepeated, &entry.path, message).at(hook.origin.span),
            );
        }
    }
}

/// Only what is inside the project can be judged the same on every machine.
fn cannot_start(workspace: &Workspace, path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    let (file, diagnostic) = hook.missing_file(workspace, path)?;
    (file.starts_with(&workspace.root) || workspace.reads_user_files()).then_some(diagnostic)
}

fn needs_powershell(path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    let message = "`shell` asks for PowerShell, which Linux and macOS often lack, and Copilot CLI \
                   runs the command in bash there";
    let diagnostic = Diagnostic::new(Code::HookNoUnixCommand, path, message);
    let help = "write the command for bash, and give Copilot a `powershell` command beside it";
    hook.origin
        .asks_for_powershell
        .then(|| diagnostic.help(help))
}

fn unknown_names(path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    let message = "the guard reads the tool's name, and its code does not show which client's names \
                   it knows; it gets Copilot's";
    let is_in_doubt =
        hook.is_guard() && hook.origin.detection.has_unknown_names && hook.written_for.is_copilot();
    is_in_doubt.then(|| Diagnostic::new(Code::HookNamesUnknown, path, message))
}

fn single_runtime(path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    if hook.event.row().subject != Subject::Tool {
        return None;
    }
    let reads_camel = hook.format.names_any(&["toolName", "toolArgs"]);
    let reads_snake = hook.format.names_any(&["tool_name", "tool_input"]);
    let named = &hook.format.named_tools;
    let knows_only_vscode = named.iter().all(|name| {
        !TOOLS
            .iter()
            .any(|tool| tool.copilot == name || tool.pascal == name)
            || name == "apply_patch"
    });
    let message = if hook.origin.detection.takes_only_a_string {
        "the script takes `toolArgs` only as a JSON string, and current Copilot CLI sends an object"
    } else if hook.format.tool_names == ToolNames::Vscode && knows_only_vscode && !reads_camel {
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
