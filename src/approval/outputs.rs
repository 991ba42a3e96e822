//! What a hook writes itself, such as its log or counter, is no part of an approval. No script is
//! searched for writes: a data file is an output if it changes while a hook that names it runs.

use std::path::Path;

use anyhow::Result;

use super::active::Active;
use super::part::differing_files;
use super::store::Store;
use crate::command::{Scanner, is_data_file};
use crate::hooks::ActiveHook;
use crate::workspace::Workspace;

impl Active {
    /// The data files of `hooks` that are no longer as approved. Call it just after they have run.
    pub fn written_by(&self, workspace: &Workspace, hooks: &[ActiveHook]) -> Vec<String> {
        let mut scanner = Scanner::without(&self.outputs);
        let mut written = Vec::new();
        for part in &self.parts {
            for own in part
                .hooks()
                .iter()
                .filter(|own| hooks.contains(&own.active))
            {
                let found = part.files_now(&own.active, workspace, &mut scanner);
                let changed = differing_files(own.files.as_ref().unwrap_or(&found), &found);
                written.extend(
                    changed
                        .into_iter()
                        .filter(|file| is_data_file(Path::new(file))),
                );
            }
        }
        written.sort();
        written.dedup();
        written
    }

    /// The hooks' data files whose name, or whose folder's name, stands in a tool call's `text`.
    pub fn data_named_in(&self, text: &str) -> Vec<String> {
        let mut files = Vec::from_iter(self.parts.iter().flat_map(|part| part.files().into_keys()));
        files.retain(|file| {
            let mut names = file.rsplit('/').take(2);
            names.any(|name| text.contains(name)) && is_data_file(Path::new(file))
        });
        files
    }
}

/// Stores `files` as outputs, for all of the project's sessions and worktrees.
pub fn add_outputs(workspace: &Workspace, files: &[String]) -> Result<()> {
    Store::of(workspace).update(&Default::default(), |approvals| {
        for file in files {
            approvals.add_output(&workspace.root, file);
        }
    })
}
