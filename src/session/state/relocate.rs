//! Taking a session's guards along to another project, such as a worktree.

use std::path::Path;

use super::approved::{Approved, Part};
use super::record::Record;
use crate::hooks::ActiveHook;
use crate::sys::paths::with_slashes;
use crate::workspace::Workspace;

impl Record {
    /// A file's hooks run in the new project if it has the same hooks and scripts. The others stay
    /// as they are, and run where they ran. `disk` is what the new project has.
    pub fn move_to(&mut self, workspace: &Workspace, disk: &Approved) {
        // The model may have given the trust that it finds there.
        self.approved.trusted &= disk.trusted;
        self.pending.clear();
        for change in self.approved.changes(disk) {
            if let Part::Hooks(file) = &change.part
                && self.has_same_hooks(file, workspace, disk)
            {
                self.approved.apply(&change.part, disk);
            } else {
                self.pending.insert(change.part);
            }
        }
        self.project = workspace.root.clone();
    }

    fn has_same_hooks(&self, file: &str, workspace: &Workspace, disk: &Approved) -> bool {
        let (active, found) = (self.approved.hooks_of(file), disk.hooks_of(file));
        if active.len() != found.len() {
            return false;
        }
        for (active, found) in active.into_iter().zip(found) {
            if !rebased(active, &self.project, &workspace.root).is_same_as(found) {
                return false;
            }
            // A folder that has been renamed or removed has no scripts left to compare.
            if active.hook.has_cwd()
                && active.hook.source_text(workspace) != found.hook.source_text(workspace)
            {
                return false;
            }
        }
        true
    }
}

/// The hook as it would be read in the project at `to`.
fn rebased(active: &ActiveHook, from: &Path, to: &Path) -> ActiveHook {
    let mut active = active.clone();
    let hook = &mut active.hook;
    for text in hook.env.values_mut().chain([&mut hook.cwd]) {
        if let Ok(below) = Path::new(text).strip_prefix(from) {
            let mut path = to.to_owned();
            path.extend(below);
            *text = with_slashes(&path);
        }
    }
    active
}
