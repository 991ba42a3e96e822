//! Where a hook runs, and the variables that it gets.

use std::path::Path;

use crate::command::search::is_word_part;
use crate::hooks::Hook;
use crate::hooks::hook::SET_VARIABLES;
use crate::path::normalize;
use crate::sources::Source;
use crate::sources::plugins::Plugin;
use crate::sys::paths::with_slashes;
use crate::workspace::Workspace;

type Variable = (&'static str, String);

/// Makes `cwd` absolute, and fills the variables into it and into `env`.
pub fn place(workspace: &Workspace, source: &Source, hook: &mut Hook) {
    if let Some(plugin) = &source.root.plugin {
        return in_plugin(workspace, source, plugin, hook);
    }
    let in_folder = |folder: &Path| {
        let mut placed = hook.clone();
        fill(
            &mut placed,
            &project_variables(workspace, source, folder),
            folder,
        );
        placed
    };
    let at_root = in_folder(&workspace.root);
    // A sub-project's hook runs there, as when VS Code opens that folder, unless its paths were
    // written from the root.
    let sub_project = source.root.project_folder();
    let moved = sub_project
        .filter(|folder| *folder != workspace.root)
        .map(in_folder);
    *hook = match moved {
        Some(moved) if moved.has_cwd() && finds_its_files(workspace, &moved, &at_root) => moved,
        _ => at_root,
    };
}

/// Without a `cwd`, Copilot runs a plugin's hook in the plugin's folder, and Claude in the project.
pub fn in_plugin(workspace: &Workspace, source: &Source, plugin: &Plugin, hook: &mut Hook) {
    let mut variables = Vec::from(project_variables(workspace, source, &workspace.root));
    for (name, value) in plugin.variables() {
        hook.action.fill_variable(name, &value);
        variables.push((name, value));
    }
    let has_own_cwd = !hook.cwd.is_empty();
    let mut in_own_folder = hook.clone();
    fill(&mut in_own_folder, &variables, &plugin.folder);
    fill(hook, &variables, &workspace.root);
    let runs_in_project = if has_own_cwd {
        hook.has_cwd() || !in_own_folder.has_cwd()
    } else {
        // A script that is named from the plugin's folder was written for Copilot.
        let named = in_own_folder.files(workspace);
        let mut scripts = named.scripts();
        hook.profile().runs_plugin_hooks_in_project
            && !scripts.any(|script| script.is_relative() && script.path.is_file())
    };
    if !runs_in_project {
        *hook = in_own_folder;
    }
}

/// `project` is the folder of the project or sub-project.
pub fn project_variables(workspace: &Workspace, source: &Source, project: &Path) -> [Variable; 3] {
    let is_hooks_folder = |above: &&Path| {
        let name = above.file_name().unwrap_or_default();
        name.eq_ignore_ascii_case("hooks") && !workspace.root.starts_with(above)
    };
    let folder = source.path.folder();
    let hooks_folder = folder.ancestors().find(is_hooks_folder).unwrap_or(folder);
    let [copilots, claudes, own] = SET_VARIABLES;
    [(copilots, project), (claudes, project), (own, hooks_folder)]
        .map(|(name, value)| (name, with_slashes(value)))
}

/// A relative `cwd` starts at `base`. The hook's own `env` wins over `variables`.
fn fill(hook: &mut Hook, variables: &[Variable], base: &Path) {
    for (name, value) in variables {
        for text in hook.env.values_mut().chain([&mut hook.cwd]) {
            *text = with_variable(text, name, value);
        }
    }
    for (name, value) in variables {
        hook.env.entry((*name).to_owned()).or_insert(value.clone());
    }
    hook.cwd = with_slashes(&normalize(&base.join(&hook.cwd)));
}

/// Replaces `${NAME}` and `$NAME`.
fn with_variable(text: &str, name: &str, value: &str) -> String {
    let bare = format!("${name}");
    let text = text.replace(&format!("${{{name}}}"), value);
    let mut pieces = text.split(&bare);
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_longer_name = piece.starts_with(is_word_part);
        filled += if is_longer_name { &bare } else { value };
        filled += piece;
    }
    filled
}

fn finds_its_files(workspace: &Workspace, moved: &Hook, at_root: &Hook) -> bool {
    let here = moved.files(workspace);
    if let Some(script) = here.scripts().next() {
        return script.path.exists();
    }
    let mut from_root = at_root.files(workspace).files.into_iter();
    from_root.all(|file| here.files.iter().any(|own| own.word == file.word))
}
