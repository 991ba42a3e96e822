//! Git's linked worktrees, recognised without running git.

use std::path::{Path, PathBuf};

use crate::disk::ScopedFs;
use crate::sys::paths::{is_on_another_machine, real_path};

/// For a folder in a linked worktree, the same folder in the main checkout. `real` has its links
/// resolved.
pub fn in_main_checkout(real: &Path) -> Option<PathBuf> {
    for folder in real.ancestors() {
        if let Some(mut main) = main_checkout(folder) {
            main.extend(real.strip_prefix(folder).ok()?);
            return Some(main);
        }
    }
    None
}

/// The root under which a project's data is stored, so that its worktrees share that data.
pub fn shared_root(root: &Path) -> PathBuf {
    in_main_checkout(root).unwrap_or_else(|| root.to_owned())
}

/// A worktree's `.git` holds `gitdir: /main/.git/worktrees/NAME`. Anyone can write that, so it
/// counts only if the file `gitdir` in that folder names the worktree's `.git` in turn.
fn main_checkout(worktree: &Path) -> Option<PathBuf> {
    let link = line_of(&worktree.join(".git"))?;
    let entry = worktree.join(link.strip_prefix("gitdir: ")?);
    if is_on_another_machine(&entry, worktree) {
        return None;
    }
    let entry = real_path(entry).ok()?;
    let entries = entry.parent()?;
    // Git checks out no path with `.git` in it, so a repository's content cannot pose as an entry.
    if !entries.ends_with(".git/worktrees") {
        return None;
    }
    let link_back = entry.join(line_of(&entry.join("gitdir"))?);
    // Only the folder is resolved: a `.git` that is a symlink to a real worktree's gains nothing.
    if real_path(link_back.parent()?).ok()? != worktree {
        return None;
    }
    Some(entries.parent()?.parent()?.to_owned())
}

fn line_of(file: &Path) -> Option<String> {
    if !file.is_file() {
        return None;
    }
    let text = ScopedFs::unconfined().read(file).ok()?.into_lf();
    Some(text.trim_end_matches('\n').to_owned())
}
