//! The repository's files. Only its own `.gitignore` files count, so that every machine sees the same list.

use std::fs::{self, DirEntry};
use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::document::read;

const FILE_LIMIT: usize = 200_000;

pub struct Files {
    /// Relative to the root.
    pub paths: Vec<String>,
}

impl Files {
    pub fn of(root: &Path) -> Self {
        let mut files = Self { paths: Vec::new() };
        files.add_folder(root, "", &mut Vec::new());
        files
    }

    pub fn is_complete(&self) -> bool {
        self.paths.len() < FILE_LIMIT
    }

    /// The crate's own walker would read a `.gitignore` that is a link to a device without end.
    fn add_folder(&mut self, folder: &Path, prefix: &str, ignores: &mut Vec<Gitignore>) {
        let entries: Vec<DirEntry> = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .collect();
        let outer = ignores.len();
        ignores.extend(
            entries
                .iter()
                .find(|entry| entry.file_name() == ".gitignore")
                .and_then(|entry| gitignore(folder, &entry.path())),
        );
        for entry in entries.iter().filter(|entry| entry.file_name() != ".git") {
            let (path, is_folder) = (
                entry.path(),
                entry.file_type().is_ok_and(|kind| kind.is_dir()),
            );
            let ruling = ignores
                .iter()
                .rev()
                .map(|rules| rules.matched(&path, is_folder))
                .find(|ruling| !ruling.is_none());
            if !self.is_complete() || ruling.is_some_and(|ruling| ruling.is_ignore()) {
                continue;
            }
            let relative = format!("{prefix}{}", entry.file_name().display());
            if is_folder {
                self.add_folder(&path, &(relative + "/"), ignores);
            } else {
                self.paths.push(relative);
            }
        }
        ignores.truncate(outer);
    }
}

fn gitignore(folder: &Path, file: &Path) -> Option<Gitignore> {
    let mut builder = GitignoreBuilder::new(folder);
    for line in read(file).ok()?.content.lines() {
        // Git passes over a bad line too.
        let _ = builder.add_line(None, line);
    }
    builder.build().ok()
}
