//! Settling for a hook that has been read whether and how it runs.

use std::path::Path;

use super::{Hook, Subject, evidence, users_scripts};
use crate::catalog::{Entry, Status};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::path::normalize;
use crate::sources::Source;
use crate::sources::plugins::Plugin;
use crate::sys::paths::with_slashes;
use crate::sys::programs;
use crate::workspace::{Scope, Workspace};

/// An error says why it cannot run.
pub fn settle(
    workspace: &Workspace,
    source: &Source,
    mut hook: Hook,
) -> Result<Entry<Hook>, Diagnostic> {
    let scope = source.root.scope;
    if !workspace.is_checked() {
        require_its_shell(source, &hook)?;
    }
    if let Some(folder) = source
        .root
        .project_folder()
        .filter(|folder| *folder != workspace.root)
    {
        move_to_sub_project(workspace, folder, source.path.folder(), &mut hook);
    }
    add_variables(workspace, source.path.folder(), &mut hook);
    if let Some(plugin) = &source.root.plugin {
        move_to_plugin(workspace, plugin, &mut hook);
    } else if scope != Scope::Project {
        users_scripts::find(workspace, &source.path, &mut hook)?;
    }
    let settings = workspace.settings().for_hooks(&source.path, scope);
    let is_untrusted = scope == Scope::Project && !workspace.consent().is_given();
    let reads_scripts = !is_untrusted || workspace.reads_untrusted_scripts();
    if reads_scripts && hook.event.row().subject == Subject::Tool {
        (hook.dialect, hook.evidence) = evidence::examine(workspace, &hook, settings);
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

fn require_its_shell(source: &Source, hook: &Hook) -> Result<(), Diagnostic> {
    if !hook.action.runs_in_bash() || programs::bash().is_some() {
        return Ok(());
    }
    let message = format!(
        "a `{}` hook needs bash, and Git for Windows is not installed, so it is off",
        hook.event.camel()
    );
    let diagnostic = Diagnostic::new(Code::HookNoUnixCommand, &source.path, message).at(hook.span);
    Err(diagnostic
        .with_severity(Severity::Error)
        .help("install Git for Windows, or add a `powershell` command"))
}

/// A sub-project's hook runs there, as when VS Code opens that folder, unless its paths were
/// written from the root.
fn move_to_sub_project(workspace: &Workspace, folder: &Path, hooks_folder: &Path, hook: &mut Hook) {
    let mut moved = hook.clone();
    rebase_cwd(workspace, folder, &mut moved);
    for name in ["COPILOT_PROJECT_DIR", "CLAUDE_PROJECT_DIR"] {
        let value = with_slashes(folder);
        moved.env.entry(name.to_owned()).or_insert(value);
    }
    add_variables(workspace, hooks_folder, &mut moved);
    let scripts = moved.scripts(&workspace.env.home);
    let is_only_at_root = |word: &String| {
        Path::new(&hook.cwd).join(word).exists() && !Path::new(&moved.cwd).join(word).exists()
    };
    let finds_its_files = match scripts.first() {
        Some(script) => script.file.exists(),
        None => !hook
            .action
            .simple_commands()
            .iter()
            .flatten()
            .any(is_only_at_root),
    };
    if moved.has_cwd() && finds_its_files {
        *hook = moved;
    }
}

fn move_to_plugin(workspace: &Workspace, plugin: &Plugin, hook: &mut Hook) {
    rebase_cwd(workspace, &plugin.folder, hook);
    for (name, value) in plugin.variables() {
        hook.action.fill_variable(name, &value);
        hook.env.entry(name.to_owned()).or_insert(value);
    }
}

/// Makes a `cwd` that started at the root start at `folder`.
fn rebase_cwd(workspace: &Workspace, folder: &Path, hook: &mut Hook) {
    if let Ok(below) = Path::new(&hook.cwd).strip_prefix(&workspace.root) {
        hook.cwd = with_slashes(&normalize(&folder.join(below)));
    }
}

pub const SET_VARIABLES: [&str; 3] = [
    "COPILOT_PROJECT_DIR",
    "CLAUDE_PROJECT_DIR",
    "COPILOT_HOOK_DIR",
];

/// `folder` holds the hook's file. The hook's own `env` wins.
pub fn add_variables(workspace: &Workspace, folder: &Path, hook: &mut Hook) {
    let is_hooks_folder = |above: &&Path| {
        let name = above.file_name().unwrap_or_default();
        name.eq_ignore_ascii_case("hooks") && !workspace.root.starts_with(above)
    };
    let hooks_folder = folder.ancestors().find(is_hooks_folder).unwrap_or(folder);
    let root = workspace.root.as_path();
    for (name, value) in SET_VARIABLES.into_iter().zip([root, root, hooks_folder]) {
        let value = with_slashes(value);
        hook.env.entry(name.to_owned()).or_insert(value);
    }
}
