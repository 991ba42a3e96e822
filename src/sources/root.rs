//! The roots of a workspace: the folders below which layouts are looked for.

use std::path::{Path, PathBuf};

use super::Kind;
use super::editor_locations::{editor_locations, subfolders};
use crate::diagnostic::Diagnostic;
use crate::disk::Door;
use crate::path::normalize;
use crate::workspace::{Scope, Workspace};

const EDITOR_FOLDERS: [&str; 2] = ["Code/User", "Code - Insiders/User"];

#[derive(Debug)]
pub struct Root {
    pub family: Family,
    /// It need not exist.
    pub folder: PathBuf,
    pub scope: Scope,
    /// Its files, and the files that they link to, are read through this.
    pub door: Door,
}

/// Roots that are laid out alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    /// Each folder from the start directory up to the project root. Its layouts are in `.github`.
    ProjectFolder,
    ProjectRoot,
    /// `~/.copilot`.
    CopilotHome,
    /// VS Code's `User` folder.
    Editor,
    EditorProfile,
    /// What a setting or a variable adds for one kind. It may be a single file.
    Added,
}

impl Root {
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
    let mut roots = Vec::new();
    if workspace.reads_project_files() {
        roots.extend(project_roots(workspace, kind, diagnostics));
    }
    if workspace.reads_user_files() {
        roots.extend(user_roots(workspace, kind));
        roots.extend(editor_roots(workspace));
    }
    roots
}

fn project_roots(
    workspace: &Workspace,
    kind: Kind,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Root> {
    let root = |family, folder: &Path| Root {
        family,
        folder: folder.to_owned(),
        scope: Scope::Project,
        door: workspace.project_door(),
    };
    let mut roots = Vec::new();
    for folder in workspace.project_folders() {
        roots.push(root(Family::ProjectFolder, folder));
    }
    roots.push(root(Family::ProjectRoot, &workspace.root));
    for folder in editor_locations(workspace, kind, diagnostics) {
        roots.push(root(Family::Added, &folder));
    }
    roots
}

fn user_roots(workspace: &Workspace, kind: Kind) -> Vec<Root> {
    let mut roots = vec![Root {
        family: Family::CopilotHome,
        folder: workspace.env.copilot_home.clone(),
        scope: Scope::User,
        door: workspace.user_door(),
    }];
    if kind == Kind::Instruction {
        for named in &workspace.env.instruction_dirs {
            let folder = normalize(&workspace.start.join(named));
            roots.push(Root {
                family: Family::Added,
                scope: Scope::User,
                door: workspace.door_for(&folder),
                folder,
            });
        }
    }
    roots
}

fn editor_roots(workspace: &Workspace) -> Vec<Root> {
    let root = |family, folder| Root {
        family,
        folder,
        scope: Scope::Vscode,
        door: workspace.user_door(),
    };
    let mut roots = Vec::new();
    for name in EDITOR_FOLDERS {
        let folder = workspace.env.editor_config.join(name);
        // Most users have neither folder, and one look rules out all that it could hold.
        if !folder.is_dir() {
            continue;
        }
        let profiles = subfolders(&workspace.user_door(), &folder.join("profiles"), "*");
        roots.push(root(Family::Editor, folder));
        for profile in profiles.unwrap_or_default() {
            roots.push(root(Family::EditorProfile, profile));
        }
    }
    roots
}
