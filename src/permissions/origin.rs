//! Where a rule is written, which changes what it covers.

use std::path::{Path, PathBuf};

use crate::workspace::Workspace;

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Deny,
    Ask,
    /// In Copilot's managed settings.
    Managed,
    /// A hook's `if`.
    Condition,
}

pub struct Origin<'a> {
    pub workspace: &'a Workspace,
    pub usage: Usage,
    /// Where a relative path starts, besides the start directory.
    pub project: PathBuf,
    /// Where a path with one leading `/` starts.
    pub slash_anchor: PathBuf,
}

impl<'a> Origin<'a> {
    /// `path` is the file that holds the rule, as it is shown.
    pub fn of(workspace: &'a Workspace, path: &str, usage: Usage) -> Self {
        let file = workspace.path_shown_as(path);
        let mut above = file.full().ancestors();
        let claude_folder = above.find(|folder| folder.ends_with(".claude"));
        let project_folder = claude_folder
            .and_then(Path::parent)
            .filter(|folder| folder.starts_with(&workspace.root));
        let is_users = claude_folder == Some(&workspace.env.home.join(".claude"));
        let anchor = project_folder.or(claude_folder.filter(|_| is_users));
        Self {
            workspace,
            usage,
            project: project_folder.unwrap_or(&workspace.root).to_owned(),
            slash_anchor: anchor.unwrap_or(&workspace.root).to_owned(),
        }
    }
}
