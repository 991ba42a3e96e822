//! The variables that Claude fills in the body of a command, skill or agent.

use super::{SKILL_FILE, Source};
use crate::sys::paths::with_slashes;
use crate::text::{Replacement, splice};
use crate::workspace::Workspace;

pub const OPENING: &str = "${CLAUDE_";

/// The place and value of each in `text`, which is a part of `source`.
pub fn find(workspace: &Workspace, source: &Source, text: &str) -> Vec<Replacement> {
    if !text.contains(OPENING) {
        return Vec::new();
    }
    let mut values = vec![("CLAUDE_PROJECT_DIR", with_slashes(&workspace.root))];
    if source.path.file_name() == SKILL_FILE {
        values.push(("CLAUDE_SKILL_DIR", with_slashes(source.path.folder())));
    }
    if let Some(plugin) = &source.root.plugin {
        values.extend(plugin.variables());
    }
    let mut found = Vec::new();
    for (start, _) in text.match_indices(OPENING) {
        for (name, value) in &values {
            let written = format!("${{{name}}}");
            if text[start..].starts_with(&written) {
                found.push(Replacement {
                    bytes: start..start + written.len(),
                    text: value.clone(),
                });
            }
        }
    }
    found
}

pub fn fill(workspace: &Workspace, source: &Source, text: &str) -> String {
    splice(text, find(workspace, source, text))
}
