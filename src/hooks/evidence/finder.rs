//! From a word to the file, module or program of that name.

use std::collections::{HashMap, HashSet};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::words::literal_part;
use crate::disk::Door;
use crate::hooks::Hook;
use crate::path::normalize;
use crate::workspace::Workspace;

const LISTING_LIMIT: usize = 2000;
const LOOKUP_LIMIT: usize = 5000;
/// What a module's name leaves out.
#[rustfmt::skip]
const MODULE_ENDINGS: [&str; 15] = [
    ".py", ".js", ".mjs", ".cjs", ".ts", ".json", ".rb", ".pm", ".sh", ".jq", "/__main__.py",
    "/__init__.py", "/index.js", "/index.mjs", "/index.ts",
];
/// Where a package runner looks for a program before `PATH`.
pub const LOCAL_PROGRAMS: [&str; 2] = ["node_modules/.bin", ".venv/bin"];

pub struct Finder<'a> {
    door: Door,
    home: &'a Path,
    search_path: OsString,
    /// Most words name nothing, and a folder's listing tells that without a system call for each.
    /// `None` for a folder that is too large to list.
    listings: HashMap<PathBuf, Option<HashSet<OsString>>>,
    lookups: usize,
}

impl<'a> Finder<'a> {
    pub fn new(workspace: &'a Workspace, hook: &Hook) -> Self {
        let search_path = match hook.env.get("PATH") {
            Some(own) => own.into(),
            None => env::var_os("PATH").unwrap_or_default(),
        };
        Self {
            door: workspace.user_door(),
            home: &workspace.env.home,
            search_path,
            listings: HashMap::new(),
            lookups: 0,
        }
    }

    pub fn is_past_its_limit(&self) -> bool {
        self.lookups > LOOKUP_LIMIT
    }

    /// All that `word` may name. What stands for a variable is not known, so each folder is tried.
    pub fn paths(&mut self, word: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
        let relative = literal_part(word);
        if relative.is_empty() || relative == "." {
            return Vec::new();
        }
        let mut paths = Vec::new();
        if word.starts_with('/') {
            paths.extend(self.below(self.home.ancestors().last().unwrap_or(self.home), relative));
        }
        if word.starts_with(['/', '~', '$']) {
            paths.extend(self.below(self.home, relative));
        }
        for folder in folders {
            paths.extend(self.below(folder, relative));
        }
        paths
    }

    /// The files of `./lib`, `guards.shell` or `Team::Guard`.
    pub fn module(&mut self, name: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
        let path = if name.contains('/') {
            name.to_owned()
        } else {
            name.trim_start_matches('.')
                .replace("::", "/")
                .replace('.', "/")
        };
        let mut files = Vec::new();
        for ending in MODULE_ENDINGS {
            files.extend(self.paths(&format!("{path}{ending}"), folders));
        }
        files
    }

    pub fn on_path(&mut self, program: &str) -> Option<PathBuf> {
        if !self.may_look_up() {
            return None;
        }
        which::which_in(program, Some(&self.search_path), "/").ok()
    }

    /// A program of the project's packages, or one that `npx` has fetched.
    pub fn packaged(&mut self, program: &str, folders: &[PathBuf]) -> Option<PathBuf> {
        let mut folders = folders.to_vec();
        folders.extend(self.children(&self.home.join(".npm/_npx")));
        for local in LOCAL_PROGRAMS {
            if let Some(file) = self.paths(&format!("{local}/{program}"), &folders).first() {
                return Some(file.clone());
            }
        }
        None
    }

    /// In order of name.
    pub fn children(&mut self, folder: &Path) -> Vec<PathBuf> {
        let names = self.listing(folder).into_iter().flatten();
        let mut children: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
        children.sort();
        children
    }

    fn below(&mut self, folder: &Path, relative: &str) -> Option<PathBuf> {
        let first = relative.split('/').next().unwrap_or(relative);
        let is_ruled_out =
            |names: &HashSet<OsString>| !names.contains(Path::new(first).as_os_str());
        if first != ".." && self.listing(folder).is_some_and(is_ruled_out) {
            return None;
        }
        let path = normalize(&folder.join(relative));
        (self.may_look_up() && path.exists()).then_some(path)
    }

    fn listing(&mut self, folder: &Path) -> Option<&HashSet<OsString>> {
        if !self.listings.contains_key(folder) {
            let resolved = self.door.resolve(folder);
            let listed = resolved.and_then(|folder| folder.list_some(LISTING_LIMIT));
            let children = listed.unwrap_or_default();
            let is_whole = children.len() < LISTING_LIMIT;
            let names = is_whole.then(|| children.into_iter().map(|child| child.name).collect());
            self.listings.insert(folder.to_owned(), names);
        }
        self.listings[folder].as_ref()
    }

    fn may_look_up(&mut self) -> bool {
        self.lookups += 1;
        !self.is_past_its_limit()
    }
}
