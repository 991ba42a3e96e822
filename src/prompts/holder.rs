//! Where a link leads.

use std::path::{Path, PathBuf};

use crate::catalog::MarkdownFile;
use crate::path::{FilePath, normalize};
use crate::workspace::Workspace;

/// A file that holds links.
pub struct Holder<'a> {
    pub(super) path: &'a FilePath,
    pub(super) real: &'a Path,
}

impl<'a> Holder<'a> {
    pub fn of(file: &'a MarkdownFile) -> Self {
        Self {
            path: file.path(),
            real: file.source.resolved.real(),
        }
    }

    /// The file that a link names, if that exists.
    pub fn target(&self, workspace: &Workspace, link: &str) -> Option<PathBuf> {
        let mut candidates = Vec::new();
        // As on GitHub, a leading `/` can mean the project root.
        let without_variable = link.strip_prefix("${workspaceFolder}").unwrap_or(link);
        if let Some(from_root) = without_variable.strip_prefix('/') {
            candidates.push(normalize(&workspace.root.join(from_root)));
        }
        candidates.push(beside(self.path.full(), link));
        // A file that is a symlink has links that were written for where it really is.
        if self.real != self.path.full() {
            candidates.push(beside(self.real, link));
        }
        candidates.into_iter().find(|file| file.exists())
    }

    /// Where a link that leads nowhere points.
    pub fn missing_target(&self, link: &str) -> PathBuf {
        beside(self.path.full(), link)
    }
}

fn beside(file: &Path, link: &str) -> PathBuf {
    normalize(&file.parent().unwrap_or(file).join(link))
}
