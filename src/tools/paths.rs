//! Where a path in a tool's arguments leads.

use std::path::{Component, Path, PathBuf};

use super::Host;
use crate::path::{follow_links, normalize};
use crate::sys::paths::{is_on_another_machine, text_with_slashes};
use crate::sys::{SYSTEM, System};
use crate::workspace::{Workspace, resolve_existing_part};

/// The path as the host makes it absolute, and then where its links lead, if elsewhere. A `..` after
/// a link is resolved by the host for some calls and by the system for others, with different results.
pub fn meanings(workspace: &Workspace, host: Option<Host>, written: &str) -> Vec<PathBuf> {
    let expands_home = host != Some(Host::Opencode1);
    let path = match text_with_slashes(written).strip_prefix('~') {
        Some(rest) if expands_home && (rest.is_empty() || rest.starts_with('/')) => {
            workspace.env.home.join(rest.trim_start_matches('/'))
        }
        _ => workspace.start.join(without_bare_drive(written)),
    };
    let mut meanings = vec![normalize(&path)];
    let mut reals = vec![follow_links(&meanings[0]), follow_links(&path)];
    // A drive letter may stand for a folder, as `subst` makes it.
    if SYSTEM == System::Windows && !is_on_another_machine(&path, &workspace.root) {
        reals.extend(resolve_existing_part(&meanings[0]));
    }
    for real in reals {
        if !meanings.contains(&real) {
            meanings.push(real);
        }
    }
    meanings
}

/// A path that enters the project by another name of its root, spelt with the root's real name.
pub(super) fn below_real_root(workspace: &Workspace, path: &Path) -> Option<PathBuf> {
    let root = &workspace.root;
    if path.starts_with(root) || is_on_another_machine(path, root) {
        return None;
    }
    let folders = path.ancestors();
    let alias = folders
        .filter(|folder| follow_links(folder) == *root)
        .last()?;
    Some(normalize(&root.join(path.strip_prefix(alias).ok()?)))
}

/// On Windows, `C:src` is `src` in the current folder.
fn without_bare_drive(written: &str) -> &Path {
    let path = Path::new(written);
    let mut parts = path.components();
    match parts.next() {
        Some(Component::Prefix(_)) if !path.has_root() => parts.as_path(),
        _ => path,
    }
}
