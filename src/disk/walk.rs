//! Listing a small folder with those inside it.

use std::path::Path;

use super::ScopedFs;

/// Of one folder, at all depths. A project can link a folder to a huge tree.
const ENTRY_LIMIT: usize = 10_000;

/// What is in a folder, relative to it, down to `depth` levels. Links are followed.
pub fn paths_below(fs: &ScopedFs, folder: &Path, depth: usize) -> Vec<String> {
    let mut paths = Vec::new();
    let mut pending = vec![String::new()];
    while let Some(prefix) = pending.pop() {
        let listed = fs
            .resolve(&folder.join(&prefix))
            .and_then(|below| below.list());
        for child in listed.unwrap_or_default() {
            if paths.len() == ENTRY_LIMIT {
                return paths;
            }
            let path = format!("{prefix}{}", child.name.display());
            let may_be_folder = child.resolved.is_none_or(|resolved| resolved.is_folder());
            if may_be_folder && path.split('/').count() < depth {
                pending.push(format!("{path}/"));
            }
            paths.push(path);
        }
    }
    paths
}
