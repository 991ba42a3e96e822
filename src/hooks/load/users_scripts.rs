//! A user's hook runs in every project, so its `./check.sh` must not become an untrusted project's
//! script of that name.

use crate::command::CommandFiles;
use crate::diagnostic::{Code, Diagnostic};
use crate::hooks::Hook;
use crate::path::normalize;
use crate::sources::Source;
use crate::text::summary;
use crate::workspace::Workspace;

/// Points the hook at the scripts beside its file. An error says why it is skipped.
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
        Some(missing) => Err(skipped(source, hook, &missing.word)),
        None => refuse_untrusted(workspace, source, hook),
    }
}

pub fn refuse_untrusted(
    workspace: &Workspace,
    source: &Source,
    hook: &Hook,
) -> Result<(), Diagnostic> {
    if workspace.consent().is_given() {
        return Ok(());
    }
    let plugin = source.root.plugin.as_ref();
    for file in hook.files(workspace).files {
        let is_plugins = plugin.is_some_and(|plugin| file.path.starts_with(&plugin.folder));
        let is_untrusted =
            workspace.is_of_untrusted_project(&file.path, &file.word, source.path.full());
        if !file.is_code() || is_plugins || !is_untrusted {
            continue;
        }
        if file.is_script() {
            return Err(skipped(source, hook, &file.word));
        }
        let message = format!(
            "the hook could run {} of this project, which is not trusted, so it is skipped",
            summary(workspace.path(file.path).shown(), 100)
        );
        let diagnostic = Diagnostic::new(Code::HookScriptMissing, &source.path, message);
        return Err(diagnostic
            .at(hook.origin.span)
            .help("run `jumpseat trust`, or give the hook a `cwd` of its own"));
    }
    Ok(())
}

fn skipped(source: &Source, hook: &Hook, word: &str) -> Diagnostic {
    let message = format!(
        "`{}` is neither beside the hook file nor in a trusted project, so the hook is skipped",
        summary(word, 100)
    );
    Diagnostic::new(Code::HookScriptMissing, &source.path, message)
        .at(hook.origin.span)
        .help("put the script beside the hook file, give its full path, or trust the project")
}
