//! Finding the scripts that a user's hook names by a relative path.

use crate::command::{CommandFiles, NamedFile};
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
    let is_missing = |script: &&NamedFile| {
        script.is_relative() && !script.path.is_file() && !hook.tests_for_missing_script(script)
    };
    match scripts.find(is_missing) {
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
