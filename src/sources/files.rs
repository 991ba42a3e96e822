//! The repository's files, and those that git ignores.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::disk::{Resolved, ScopedFs};
use crate::workspace::Workspace;

const FILE_LIMIT: usize = 200_000;
const IGNORE_FILE: &str = ".gitignore";

/// Only the repository's own `.gitignore` files count, so that every machine sees the same list.
pub struct Files {
    /// Relative to the root.
    pub paths: Vec<String>,
}

impl Files {
    pub fn of(workspace: &Workspace) -> Self {
        let mut walk = Walk {
            fs: workspace.project_fs(),
            files: Self { paths: Vec::new() },
            ignores: Vec::new(),
        };
        if let Ok(root) = walk.fs.resolve(&workspace.root) {
            walk.add_folder(&root, "");
        }
        walk.files
    }

    pub fn past_limit(&self, workspace: &Workspace) -> Option<Diagnostic> {
        let last = self.paths.last().filter(|_| !self.is_complete())?;
        let message = "reports scan at most 200,000 files, and this is the last one scanned. Sub-projects and \
                       misplaced files after it are not listed or checked, though a session loads them";
        let path = workspace.path(workspace.root.join(last));
        let diagnostic = Diagnostic::new(Code::LimitExceeded, &path, message);
        let help = "add generated folders to .gitignore, or run the command in a sub-project";
        Some(diagnostic.with_severity(Severity::Note).help(help))
    }

    pub fn is_complete(&self) -> bool {
        self.paths.len() < FILE_LIMIT
    }
}

/// The `ignore` crate's own walker would read a `.gitignore` that is a link to a device without end.
struct Walk {
    fs: ScopedFs,
    files: Files,
    /// Those of the folders from the root down to the current one.
    ignores: Vec<Gitignore>,
}

impl Walk {
    /// `prefix` is the folder's path from the root, such as `src/`. Links are not followed.
    fn add_folder(&mut self, folder: &Resolved, prefix: &str) {
        let children = folder.list().unwrap_or_default();
        let outer_ignores = self.ignores.len();
        if children.iter().any(|child| child.name == IGNORE_FILE) {
            self.ignores
                .extend(gitignore(&self.fs, folder.real(), IGNORE_FILE));
        }
        for child in children {
            let subfolder = child.resolved.filter(Resolved::is_folder);
            let full = folder.real().join(&child.name);
            if child.name == ".git" || is_ignored(&self.ignores, &full, subfolder.is_some()) {
                continue;
            }
            if !self.files.is_complete() {
                break;
            }
            let relative = format!("{prefix}{}", child.name.display());
            match subfolder {
                Some(subfolder) => self.add_folder(&subfolder, &(relative + "/")),
                None => self.files.paths.push(relative),
            }
        }
        self.ignores.truncate(outer_ignores);
    }
}

/// Whether git ignores a file of the project on this machine, so the user's own lists count too.
pub fn is_git_ignored(workspace: &Workspace, real: &Path) -> bool {
    let Ok(relative) = real.strip_prefix(&workspace.root) else {
        return false;
    };
    let fs = workspace.project_fs();
    let mut path = workspace.root.clone();
    let mut ignores = Vec::new();
    if workspace.reads_user_files() {
        ignores.push(GitignoreBuilder::new(&path).build_global().0);
        ignores.extend(gitignore(&fs, &path, ".git/info/exclude"));
    }
    for name in relative {
        ignores.extend(gitignore(&fs, &path, IGNORE_FILE));
        path.push(name);
        if name == ".git" || is_ignored(&ignores, &path, path != real) {
            return true;
        }
    }
    false
}

/// The last of `ignores` that speaks of it decides.
fn is_ignored(ignores: &[Gitignore], full: &Path, is_folder: bool) -> bool {
    for rules in ignores.iter().rev() {
        let ruling = rules.matched(full, is_folder);
        if !ruling.is_none() {
            return ruling.is_ignore();
        }
    }
    false
}

fn gitignore(fs: &ScopedFs, folder: &Path, name: &str) -> Option<Gitignore> {
    let text = fs.read(&folder.join(name)).ok()?;
    let mut builder = GitignoreBuilder::new(folder);
    for line in text.into_lf().lines() {
        // Git passes over a bad line too.
        let _ = builder.add_line(None, line);
    }
    builder.build().ok()
}
