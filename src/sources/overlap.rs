//! Files that are found through more than one root.

use std::collections::HashSet;

use super::{Family, Found, Source};
use crate::sys::paths::real_path;
use crate::workspace::{Scope, Workspace};

/// A file counts under the first path that reaches it. A project can reach one of the user's files
/// by a link or a setting, so such paths go last: as a project's file, its hooks would run the
/// project's scripts in place of the user's.
pub fn users_paths_first(all: Vec<Found>, workspace: &Workspace) -> Vec<Found> {
    let mut users_files = HashSet::new();
    for found in &all {
        if let Found::Source(source) = found
            && is_users_own(source, workspace)
        {
            users_files.insert(source.resolved.real().to_owned());
        }
    }
    if users_files.is_empty() {
        return all;
    }
    let is_borrowed = |found: &Found| match found {
        Found::Source(source) => {
            source.root.scope == Scope::Project && users_files.contains(source.resolved.real())
        }
        Found::LeftOut { .. } | Found::Refused { .. } => false,
    };
    let (borrowed, mut ordered): (Vec<Found>, Vec<Found>) = all.into_iter().partition(is_borrowed);
    ordered.extend(borrowed);
    ordered
}

/// A project's file stays the project's when a link or a variable of the user's leads to it.
fn is_users_own(source: &Source, workspace: &Workspace) -> bool {
    let (root, real) = (&source.root, source.resolved.real());
    if root.scope == Scope::Project {
        return false;
    }
    if !real.starts_with(&workspace.root) {
        return true;
    }
    // The project may be the home folder, and so hold the user's folders.
    root.family != Family::Added
        && real_path(&root.folder).is_ok_and(|folder| real.starts_with(folder))
}

/// A setting can add a folder that has been met already. If it was met as a subfolder, its files
/// were refused there and load after all.
pub fn once_each(all: Vec<Found>) -> Vec<Found> {
    let mut loadable = HashSet::new();
    for found in &all {
        if let Found::Source(source) = found {
            loadable.insert(source.path.clone());
        }
    }
    let mut seen = HashSet::new();
    let mut kept = Vec::with_capacity(all.len());
    for found in all {
        let path = match &found {
            Found::Source(source) | Found::LeftOut { source, .. } => &source.path,
            Found::Refused { diagnostic, .. } if loadable.contains(&diagnostic.path) => continue,
            Found::Refused { diagnostic, .. } => &diagnostic.path,
        };
        if seen.insert(path.clone()) {
            kept.push(found);
        }
    }
    kept
}
