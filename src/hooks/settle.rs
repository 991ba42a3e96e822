//! Settling for a hook that has been read whether and how it runs.

use std::path::Path;

use super::dialect::Dialect;
use super::{Hook, Subject};
use crate::catalog::{Entry, Status};
use crate::diagnostic::{Code, Diagnostic};
use crate::path::normalize;
use crate::sources::Source;
use crate::workspace::{Scope, Workspace};

/// An error says why it cannot run.
pub fn settle(
    workspace: &Workspace,
    source: &Source,
    mut hook: Hook,
) -> Result<Entry<Hook>, Diagnostic> {
    let scope = source.root.scope;
    add_variables(workspace, source.path.folder(), &mut hook);
    if scope != Scope::Project {
        find_users_scripts(workspace, source, &mut hook)?;
    }
    let settings = workspace.settings().for_hooks(&source.path, scope);
    let is_untrusted = scope == Scope::Project && !workspace.consent().is_given();
    let reads_scripts = !is_untrusted || workspace.reads_untrusted_scripts();
    if reads_scripts && hook.event.row().subject == Subject::Tool {
        hook.dialect = Dialect::of(&hook.source_text(workspace)).overridden(settings);
    }
    let mut entry = Entry::new(source, hook);
    if settings.enabled == Some(false) {
        entry.set_aside(Status::Skipped, "turned off in jumpseat.json");
    } else if is_untrusted {
        let reason = "the project is not trusted; run `jumpseat trust`";
        entry.set_aside(Status::Untrusted, reason);
    }
    Ok(entry)
}

/// `folder` holds the hook's file. The hook's own `env` wins.
fn add_variables(workspace: &Workspace, folder: &Path, hook: &mut Hook) {
    let is_hooks_folder = |above: &&Path| {
        let name = above.file_name().unwrap_or_default();
        name.eq_ignore_ascii_case("hooks") && !workspace.root.starts_with(above)
    };
    let hooks_folder = folder.ancestors().find(is_hooks_folder).unwrap_or(folder);
    let variables = [
        ("COPILOT_PROJECT_DIR", workspace.root.as_path()),
        ("CLAUDE_PROJECT_DIR", workspace.root.as_path()),
        ("COPILOT_HOOK_DIR", hooks_folder),
    ];
    for (name, value) in variables {
        let value = value.to_string_lossy().into_owned();
        hook.env.entry(name.to_owned()).or_insert(value);
    }
}

/// A user's hook runs in every project, so its `./check.sh` must not become a stranger's script of
/// that name.
fn find_users_scripts(
    workspace: &Workspace,
    source: &Source,
    hook: &mut Hook,
) -> Result<(), Diagnostic> {
    for script in hook.scripts(&workspace.env.home) {
        if script.word.starts_with(['/', '~', '$']) {
            continue;
        }
        let beside = normalize(&source.path.folder().join(&script.word));
        if beside.is_file() {
            hook.action.relocate(&script.word, &beside);
            continue;
        }
        let is_a_strangers =
            script.file.starts_with(&workspace.root) && !workspace.consent().is_given();
        if is_a_strangers || !script.file.is_file() {
            let message = format!(
                "`{}` is neither beside the hook file nor in a trusted project, so the hook is \
                 skipped",
                script.word
            );
            return Err(
                Diagnostic::new(Code::HookScriptMissing, &source.path, message)
                    .at(hook.span)
                    .help("put the script beside the hook file, or give its full path"),
            );
        }
    }
    Ok(())
}
