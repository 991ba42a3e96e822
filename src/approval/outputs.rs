//! What a hook writes itself, such as its log or counter, is no part of an approval. No script is
//! searched for writes: a data file is an output if it changes while a hook that names it runs.
//!
//! A person may happen to save a rules file at such a moment. So the first time that an approved file
//! changes then, only its new text is approved. It takes a second time to make it an output.

use std::path::Path;

use anyhow::Result;

use super::active::Active;
use super::part::{Content, Files, Part, differing_files};
use super::store::Store;
use crate::command::{Scanner, is_data_file};
use crate::hooks::ActiveHook;
use crate::workspace::Workspace;

/// A data file that has changed while a hook that names it ran.
pub struct Written {
    pub file: String,
    /// `None` if it is gone.
    digest: Option<String>,
    was_approved: bool,
}

impl Active {
    /// The data files of `hooks` that are no longer as approved. Call it just after they have run.
    pub fn written_by(&self, workspace: &Workspace, hooks: &[ActiveHook]) -> Vec<Written> {
        let mut scanner = Scanner::without(&self.outputs);
        let mut written: Vec<Written> = Vec::new();
        for part in &self.parts {
            for own in part
                .hooks()
                .iter()
                .filter(|own| hooks.contains(&own.active))
            {
                let found = part.files_now(&own.active, workspace, &mut scanner);
                let approved = own.files.as_ref().unwrap_or(&found);
                for file in differing_files(approved, &found) {
                    let is_listed = written.iter().any(|other| other.file == file);
                    if !is_listed && is_data_file(Path::new(&file)) {
                        written.push(Written {
                            digest: found.get(&file).cloned(),
                            was_approved: approved.contains_key(&file),
                            file,
                        });
                    }
                }
            }
        }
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

/// Stores what was `written`, for all of the project's sessions and worktrees. Returns the files that
/// are outputs from now on.
pub fn accept_writes(
    workspace: &Workspace,
    active: &Active,
    written: &[Written],
) -> Result<Vec<String>> {
    let mut outputs = Vec::new();
    Store::of(workspace).update(&Default::default(), |approvals| {
        for own in written {
            if !own.was_approved || !approvals.add_written_once(&workspace.root, &own.file) {
                approvals.add_output(&workspace.root, &own.file);
                outputs.push(own.file.clone());
            }
        }
        for part in &active.parts {
            let mut now = with_writes(part, written);
            now.drop_files(&approvals.outputs_in(&part.root));
            if now != *part {
                approvals.add_known(now.version());
            }
        }
    })?;
    Ok(outputs)
}

fn with_writes(part: &Part, written: &[Written]) -> Part {
    let mut part = part.clone();
    if let Content::Hooks(hooks) = &mut part.content {
        for files in hooks.iter_mut().flat_map(|hook| &mut hook.files) {
            replace_digests(files, written);
        }
    }
    part
}

fn replace_digests(files: &mut Files, written: &[Written]) {
    for own in written {
        if files.remove(&own.file).is_some()
            && let Some(digest) = &own.digest
        {
            files.insert(own.file.clone(), digest.clone());
        }
    }
}
