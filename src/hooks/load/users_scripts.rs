//! A user's hook runs in every project, and must not run an untrusted one's code: neither that project's
//! `./check.sh`, nor a config file that an installed tool would load.

use crate::command::{CommandFiles, Subcommands, Tool, only_starts_tools};
use crate::diagnostic::{Code, Diagnostic};
use crate::hooks::Hook;
use crate::path::normalize;
use crate::sources::Source;
use crate::text::summary;
use crate::workspace::Workspace;

/// This guard is known to take the project's path from its input. Any other guard may scan its
/// working folder, and would then allow every call from outside the project.
const INPUT_ONLY_GUARD: &str = "cc-safety-net";

/// Points the hook at the scripts beside its file. An error says that one is missing.
pub fn find(workspace: &Workspace, source: &Source, hook: &mut Hook) -> Result<(), Diagnostic> {
    let folder = source.path.folder();
    let place = workspace.place(folder, &hook.env);
    for file in CommandFiles::of(&hook.action.like_bash(), &place).files {
        let is_beside = file.path == normalize(&folder.join(&file.word)) && file.path.is_file();
        let is_run = file.is_script() || (file.is_code() && file.word.contains('/'));
        if is_beside && is_run && file.is_relative() {
            hook.action.relocate(&file.word, &file.path);
        }
    }
    let named = hook.files(workspace);
    let mut scripts = named.scripts();
    match scripts.find(|script| script.is_relative() && !script.path.is_file()) {
        Some(missing) => {
            let message = format!(
                "`{}` is neither beside the hook file nor in this project, so the hook is skipped",
                summary(&missing.word, 100)
            );
            let diagnostic = Diagnostic::new(Code::HookScriptMissing, &source.path, message);
            Err(diagnostic
                .at(hook.origin.span)
                .help("put the script beside the hook file, or give its full path"))
        }
        None => Ok(()),
    }
}

/// Blocks the hook if it could run an untrusted project's code, and returns the warning.
pub fn block_if_untrusted(
    workspace: &Workspace,
    source: &Source,
    hook: &mut Hook,
) -> Option<Diagnostic> {
    let cause = untrusted_code(workspace, source, hook)?;
    let help = "run `jumpseat trust`, or give the hook an absolute `cwd` outside the project";
    hook.blocked = Some(format!("{cause}. The user can {help}"));
    let effect = if hook.is_guard() {
        "each call that it guards is refused"
    } else {
        "it is skipped"
    };
    let message = format!("the hook {cause}, so {effect}");
    let diagnostic = Diagnostic::new(Code::HookScriptMissing, &source.path, message);
    Some(diagnostic.at(hook.origin.span).help(help))
}

/// Returns the end of a sentence about the hook.
fn untrusted_code(workspace: &Workspace, source: &Source, hook: &Hook) -> Option<String> {
    if workspace.consent().is_given() {
        return None;
    }
    let plugin = source.root.plugin.as_ref();
    let named = hook.files_at_run_time(workspace, hook.cwd.as_ref());
    for file in &named.files {
        let is_plugins = plugin.is_some_and(|plugin| file.path.starts_with(&plugin.folder));
        let is_untrusted =
            workspace.is_of_untrusted_project(&file.path, &file.word, source.path.full());
        if file.is_code() && !is_plugins && is_untrusted {
            return Some(format!(
                "could run {} of this project, which is not trusted",
                summary(workspace.path(&file.path).shown(), 100)
            ));
        }
    }
    if let Some(cause) = workspace.unnamed_code(&named) {
        return Some(cause);
    }
    let tool = tool_that_stays_in_project(workspace, hook, named)?;
    Some(format!(
        "starts `{}`, which could load code from this project, and the project is not trusted",
        summary(&tool.name, 100)
    ))
}

/// A tool that could load an untrusted project's config, even if the hook starts outside the project.
fn tool_that_stays_in_project(
    workspace: &Workspace,
    hook: &Hook,
    mut named: CommandFiles,
) -> Option<Tool> {
    if !workspace.is_unsafe_for_tools() {
        return None;
    }
    // A linter looks for its config beside the file that it is given.
    if let Some(given) = named.tools.iter().position(|tool| tool.is_given_project) {
        return Some(named.tools.swap_remove(given));
    }
    if hook.origin.moved_tool.is_some() && works_outside_project(workspace, hook, &named) {
        named = hook.files_at_run_time(workspace, &workspace.outside_folder());
    }
    named.tools.into_iter().find(|tool| tool.runs_in_project)
}

/// Whether the hook gives no wrong answer when it starts in another folder.
fn works_outside_project(workspace: &Workspace, hook: &Hook, named: &CommandFiles) -> bool {
    let line = hook.action.like_bash();
    if hook.is_guard() && !(named.tools.len() == 1 && starts_input_only_guard(&line)) {
        return false;
    }
    only_starts_tools(&line, &workspace.place(hook.cwd.as_ref(), &hook.env))
}

fn starts_input_only_guard(line: &str) -> bool {
    for command in Subcommands::of(line).all {
        let program = match command.args.first() {
            Some(script) if command.program == "node" => {
                script.rsplit('/').next().unwrap_or(script)
            }
            _ => &command.program,
        };
        // As in `cc-safety-net@latest` and `cc-safety-net.js`.
        if program.split(['@', '.']).next() == Some(INPUT_ONLY_GUARD) {
            return true;
        }
    }
    false
}
