//! The roots of a workspace: the folders below which layouts are looked for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::editor_locations::{editor_locations, subfolders};
use super::layout::LAYOUTS;
use super::naming::is_hidden;
use super::plugins::{self, Plugin};
use super::{Family, Kind};
use crate::diagnostic::{Code, Diagnostic};
use crate::disk::ScopedFs;
use crate::path::normalize;
use crate::sys::paths::policy_folder;
use crate::workspace::{Scope, Subtree, Workspace};

const EDITOR_FOLDERS: [&str; 2] = ["Code/User", "Code - Insiders/User"];

#[derive(Debug)]
pub struct Root {
    pub family: Family,
    /// It need not exist.
    pub folder: PathBuf,
    pub scope: Scope,
    /// Its files, and the files that they link to, are read through this.
    pub fs: ScopedFs,
    pub plugin: Option<Arc<Plugin>>,
}

impl Root {
    fn new(family: Family, folder: impl Into<PathBuf>, scope: Scope, fs: ScopedFs) -> Self {
        Self {
            family,
            folder: folder.into(),
            scope,
            fs,
            plugin: None,
        }
    }

    /// The folder of the project, or of the sub-project, whose files it holds.
    pub fn project_folder(&self) -> Option<&Path> {
        let is_one = matches!(self.family, Family::ProjectFolder | Family::BesideGithub);
        is_one.then_some(&self.folder)
    }

    /// Where a layout's `path` is, below `folder`.
    pub(super) fn relative(&self, path: &str) -> String {
        if self.family == Family::ProjectFolder {
            format!(".github/{path}")
        } else {
            path.to_owned()
        }
    }
}

/// In order of precedence.
pub fn roots(workspace: &Workspace, kind: Kind, diagnostics: &mut Vec<Diagnostic>) -> Vec<Root> {
    if let Some(subtree) = &workspace.subtree {
        return roots_of_subtree(workspace, subtree, kind, diagnostics);
    }
    let mut roots = Vec::new();
    if workspace.reads_user_files() && kind == Kind::Hook {
        for folder in &workspace.env.policy_dirs {
            if !folder.is_dir() && policy_folder().as_ref() != Some(folder) {
                let message = "JUMPSEAT_POLICY_DIR names no folder, so no policy hook runs from it";
                diagnostics.push(
                    Diagnostic::new(Code::FileUnreadable, &workspace.path(folder), message)
                        .help("correct or unset the variable"),
                );
            }
            roots.push(Root::new(
                Family::Policy,
                folder,
                Scope::Policy,
                workspace.user_fs(),
            ));
        }
    }
    if workspace.reads_project_files() {
        roots.extend(roots_in(workspace, &workspace.project_folders()));
        for folder in editor_locations(workspace, kind, diagnostics) {
            roots.push(Root::new(
                Family::Added,
                folder,
                Scope::Project,
                workspace.project_fs(),
            ));
        }
        roots.extend(skill_directories(workspace, kind, Scope::Project));
    }
    if workspace.reads_user_files() {
        roots.extend(user_roots(workspace, kind));
        roots.extend(skill_directories(workspace, kind, Scope::User));
        roots.extend(editor_roots(workspace));
        roots.push(Root::new(
            Family::ClaudeHome,
            &workspace.env.home,
            Scope::User,
            workspace.user_fs(),
        ));
    }
    // Copilot reads skills in Claude's folder as its own.
    if kind.shadows_by_name() && kind != Kind::Skill {
        // Copilot's file keeps a name from Claude's, in whichever scope each is.
        roots.sort_by_key(|root| matches!(root.family, Family::BesideGithub | Family::ClaudeHome));
    }
    if kind != Kind::Instruction {
        for plugin in plugins::find(workspace, diagnostics).on {
            roots.extend(plugin_roots(
                workspace,
                plugin,
                Scope::Plugin,
                kind,
                diagnostics,
            ));
        }
    }
    roots
}

/// The instructions of all sub-projects are in the project's `Tree`.
fn roots_of_subtree(
    workspace: &Workspace,
    subtree: &Subtree,
    kind: Kind,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Root> {
    match subtree {
        _ if kind == Kind::Instruction => Vec::new(),
        Subtree::SubProject(folder) => roots_in(workspace, &[folder]),
        Subtree::Plugin(folder) => {
            let plugin = Plugin::published_at(workspace, folder);
            plugin_roots(workspace, plugin, Scope::Project, kind, diagnostics)
        }
    }
}

/// Of the project and its sub-projects.
pub fn roots_in(workspace: &Workspace, folders: &[impl AsRef<Path>]) -> Vec<Root> {
    let mut roots = Vec::new();
    for family in [Family::ProjectFolder, Family::BesideGithub] {
        for folder in folders {
            roots.push(Root::new(
                family,
                folder.as_ref(),
                Scope::Project,
                workspace.project_fs(),
            ));
        }
    }
    roots
}

/// The folders above `files` that may have instructions of their own, and that are not loaded from
/// the start. `files` are relative to the root. No folder is listed, so a large tree costs nothing.
pub fn nested_folders<'a>(
    workspace: &Workspace,
    files: impl IntoIterator<Item = &'a String>,
) -> Vec<PathBuf> {
    let mut candidates = BTreeSet::new();
    for file in files {
        for (end, _) in file.match_indices('/') {
            let folder = &file[..end];
            if is_hidden(folder.rsplit('/').next().unwrap_or(folder).as_ref()) {
                break;
            }
            candidates.insert(folder);
        }
    }
    let mut marks = BTreeSet::from([".github"]);
    for layout in LAYOUTS {
        if layout.kind == Kind::Instruction && layout.families.contains(&Family::BesideGithub) {
            marks.extend(layout.path.split('/').next());
        }
    }
    let mut folders = Vec::new();
    for candidate in candidates {
        let folder = workspace.root.join(candidate);
        let has_mark = || {
            marks
                .iter()
                .any(|mark| folder.join(mark).symlink_metadata().is_ok())
        };
        if !workspace.start.starts_with(&folder) && has_mark() {
            folders.push(folder);
        }
    }
    folders
}

/// The folders that are not loaded from the start, and have servers or shared skills of their own.
pub fn marked_folders(workspace: &Workspace, files: &[String]) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for file in files {
        for mark in ["/.mcp.json", "/.vscode/mcp.json", "/.agents/skills/"] {
            if let Some((folder, _)) = file.split_once(mark)
                && !workspace.start.starts_with(workspace.root.join(folder))
            {
                folders.push(workspace.root.join(folder));
            }
        }
    }
    folders
}

fn user_roots(workspace: &Workspace, kind: Kind) -> Vec<Root> {
    let home = &workspace.env.copilot_home;
    let mut roots = vec![Root::new(
        Family::CopilotHome,
        home,
        Scope::User,
        workspace.user_fs(),
    )];
    if kind == Kind::Instruction {
        for named in &workspace.env.instruction_dirs {
            let folder = normalize(&workspace.start.join(named));
            let fs = workspace.fs_for(&folder);
            roots.push(Root::new(Family::Added, folder, Scope::User, fs));
        }
    }
    roots
}

/// What `skillDirectories` adds in the Copilot settings of `scope`.
fn skill_directories(workspace: &Workspace, kind: Kind, scope: Scope) -> Vec<Root> {
    let mut roots = Vec::new();
    if kind != Kind::Skill {
        return roots;
    }
    for file in workspace.heeded_copilot_settings() {
        for named in file
            .keys
            .skill_directories
            .iter()
            .filter(|_| file.scope == scope)
        {
            let folder = normalize(&workspace.root.join(workspace.env.with_home(named)));
            let fs = workspace.fs_for(&folder);
            roots.push(Root::new(Family::Added, folder, scope, fs));
        }
    }
    roots
}

fn plugin_roots(
    workspace: &Workspace,
    plugin: Plugin,
    scope: Scope,
    kind: Kind,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Root> {
    let plugin = Arc::new(plugin);
    let fs = match scope {
        Scope::Project => workspace.project_fs(),
        _ => workspace.user_fs(),
    };
    let mut roots = Vec::new();
    for place in plugin.places(workspace, kind, diagnostics) {
        roots.push(Root {
            plugin: Some(Arc::clone(&plugin)),
            ..Root::new(Family::PluginPart, place, scope, fs.clone())
        });
    }
    roots
}

fn editor_roots(workspace: &Workspace) -> Vec<Root> {
    let root =
        |family, folder: PathBuf| Root::new(family, folder, Scope::Vscode, workspace.user_fs());
    let mut roots = Vec::new();
    for name in EDITOR_FOLDERS {
        let folder = workspace.env.editor_config.join(name);
        // Most users have neither folder, and one look rules out all that it could hold.
        if !folder.is_dir() {
            continue;
        }
        let profiles = subfolders(&workspace.user_fs(), &folder.join("profiles"), "*");
        roots.push(root(Family::Editor, folder));
        for profile in profiles.unwrap_or_default() {
            roots.push(root(Family::EditorProfile, profile));
        }
    }
    roots
}
