//! What vetting knows of the file that a fix would change.

use super::edits::Draft;
use super::writable::stored_text;
use crate::document::Document;
use crate::path::FilePath;
use crate::workspace::Workspace;

/// A file that has findings with fixes.
pub struct Subject {
    pub path: FilePath,
    pub document: Document,
    /// Whether its header could be read without a repair.
    pub is_clean: bool,
    pub draft: Draft,
}

impl Subject {
    pub fn read(workspace: &Workspace, path: &FilePath) -> Option<Self> {
        let stored = stored_text(workspace, path)?;
        let text = workspace.project_fs().read(path.full()).ok()?.into_lf();
        let mut repairs = Vec::new();
        let document = Document::parse(text, path, &mut repairs).ok()?;
        Some(Self {
            path: path.clone(),
            document,
            is_clean: repairs.is_empty(),
            draft: Draft::of(stored),
        })
    }

    /// Whether its header has hooks or MCP servers, however their key is spelt.
    pub fn runs_commands(&self) -> bool {
        self.document
            .header
            .keys()
            .any(|key| key.to_lowercase().starts_with("hook") || is_for_servers(key))
    }
}

pub fn is_for_servers(key: &str) -> bool {
    key.to_lowercase().starts_with("mcp")
}
