//! The repository's files. Only its own `.gitignore` files count, so that every machine sees the
//! same list.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::disk::{Resolved, ScopedFs};
use crate::workspace::Workspace;

const FILE_LIMIT: usize = 200_000;
const IGNORE_FILE: &str = ".gitignore";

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
            self.ignores.extend(gitignore(&self.fs, folder.real()));
        }
        for child in children {
            let subfolder = child.resolved.filter(Resolved::is_folder);
            let full = folder.real().join(&child.name);
            if child.name == ".git" || self.is_ignored(&full, subfolder.as_ref()) {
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

    /// The nearest `.gitignore` that speaks of it decides.
    fn is_ignored(&self, full: &Path, as_folder: Option<&Resolved>) -> bool {
        for rules in self.ignores.iter().rev() {
            let ruling = rules.matched(full, as_folder.is_some());
            if !ruling.is_none() {
                return ruling.is_ignore();
            }
        }
        false
    }
}

fn gitignore(fs: &ScopedFs, folder: &Path) -> Option<Gitignore> {
    let text = fs.read(&folder.join(IGNORE_FILE)).ok()?;
    let mut builder = GitignoreBuilder::new(folder);
    for line in text.into_lf().lines() {
        // Git passes over a bad line too.
        let _ = builder.add_line(None, line);
    }
    builder.build().ok()
}
