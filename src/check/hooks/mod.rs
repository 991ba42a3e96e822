//! Hooks that cannot start, or that a Copilot client drops or feeds differently.

mod input;
mod matchers;
mod scripts;

use std::collections::{BTreeSet, HashMap};

use super::clients::Sources;
use super::links::is_in_absent_submodule;
use crate::diagnostic::{Client, Code, Diagnostic};
use crate::hooks::{Hook, Hooks, Subject};
use crate::path::FilePath;
use crate::workspace::{Scope, Workspace};

pub fn check(
    workspace: &Workspace,
    hooks: &Hooks,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    check_repeats(hooks, diagnostics);
    let mut tried_matchers = BTreeSet::new();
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
                .or_else(|| input::mismatch(workspace, sources, path, hook)),
        );
        found.extend(scripts::not_executable(workspace, path, hook));
        found.extend(needs_powershell(path, hook));
        found.extend(unknown_names(path, hook));
        found.extend(scripts::unknown_decision(workspace, path, hook));
        if let Some(matcher) = hook
            .matcher
            .as_ref()
            .filter(|_| hook.event.row().subject == Subject::Tool)
            && tried_matchers.insert((path, matcher.to_string()))
        {
            found.extend(matchers::dead_part(
                path,
                matcher,
                hook.profile().anchors_matchers,
            ));
        }
        diagnostics.extend(
            found
                .into_iter()
                .map(|diagnostic| diagnostic.at(hook.origin.span)),
        );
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
                Diagnostic::new(Code::HookRepeated, &entry.path, message)
                    .at(hook.origin.span)
                    .only_in(&[Client::CopilotCli]),
            );
        }
    }
}

/// Only what is inside the project can be judged the same on every machine.
fn cannot_start(workspace: &Workspace, path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    let (file, diagnostic) = hook.missing_file(workspace, path)?;
    let is_judged = file.starts_with(&workspace.root) && !is_in_absent_submodule(workspace, &file);
    (is_judged || workspace.reads_user_files()).then_some(diagnostic)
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
                   it expects; jumpseat sends it Copilot's";
    let is_in_doubt =
        hook.is_guard() && hook.origin.detection.has_unknown_names && hook.written_for.is_copilot();
    is_in_doubt.then(|| Diagnostic::new(Code::HookNamesUnknown, path, message))
}
