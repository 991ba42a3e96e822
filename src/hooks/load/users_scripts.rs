//! A user's hook runs in every project, and must not run an untrusted one's code: neither that project's
//! `./check.sh`, nor a config file that an installed tool would load.

use crate::command::CommandFiles;
use crate::diagnostic::{Code, Diagnostic};
use crate::hooks::Hook;
use crate::path::normalize;
use crate::sources::Source;
use crate::text::summary;
use crate::workspace::Workspace;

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
    let cwd = hook.folder_at_run_time(workspace);
    let named = workspace.files_at_run_time(&hook.action.like_bash(), &cwd, &hook.env);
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
    // A linter looks for its config beside the file that it is given.
    let tool = named.tools.iter().find(|tool| {
        tool.runs_in_project || tool.project_path.is_some() || tool.has_unknown_argument
    });
    let tool = tool.filter(|_| workspace.is_unsafe_for_tools())?;
    Some(format!(
        "{}, which could load code from this project, and the project is not trusted",
        tool.usage()
    ))
}
