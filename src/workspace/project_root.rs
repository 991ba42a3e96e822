//! Which folder is the project.

use std::path::Path;

use super::{Env, trust};
use crate::sys::paths::real_path;

/// The nearest folder with `.git`, else the nearest with `.github` below the home folder, else
/// `start` itself.
pub fn project_root<'a>(start: &'a Path, env: &Env) -> &'a Path {
    let home = real_path(&env.home).unwrap_or_else(|_| env.home.clone());
    let mut folders = start.ancestors();
    if let Some(repository) = folders.find(|folder| folder.join(".git").exists()) {
        // A dotfiles repository would make all of the user's files part of any download below it.
        // So it is the root only if the user has trusted it, which covers the folders below it.
        let is_dotfiles = start.starts_with(&home) && home.starts_with(repository);
        if !is_dotfiles || trust::is_trusted(env, repository) {
            return repository;
        }
    }
    for folder in start.ancestors() {
        if folder == home {
            break;
        }
        if folder.join(".github").is_dir() {
            return folder;
        }
    }
    start
}
