//! The variables that Claude fills in the body of a command, skill or agent.

use std::ops::Range;

use super::{SKILL_FILE, Source};
use crate::sys::paths::with_slashes;
use crate::workspace::Workspace;

pub const OPENING: &str = "${CLAUDE_";

/// The place and value of each in `text`, which is a part of `source`.
pub fn find(workspace: &Workspace, source: &Source, text: &str) -> Vec<(Range<usize>, String)> {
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
                found.push((start..start + written.len(), value.clone()));
            }
        }
    }
    found
}

pub fn fill(workspace: &Workspace, source: &Source, text: &str) -> String {
    let mut filled = String::new();
    let mut done = 0;
    for (bytes, value) in find(workspace, source, text) {
        filled += &text[done..bytes.start];
        filled += &value;
        done = bytes.end;
    }
    filled + &text[done..]
}
