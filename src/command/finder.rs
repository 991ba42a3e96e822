//! From a word to the file, module or program of that name, within a limit on lookups.

use std::collections::{HashMap, HashSet};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use wildmatch::WildMatch;

use super::Place;
use super::expand::UNKNOWN;
use super::mentions::{has_language, imported_modules, literal_part, path_words};
use crate::path::normalize;

const LISTING_LIMIT: usize = 2000;
const IMPORTED_NAME_LIMIT: usize = 12;
const LOOKUP_LIMIT: usize = 5000;
/// What a module's name leaves out.
#[rustfmt::skip]
const MODULE_ENDINGS: [&str; 15] = [
    ".py", ".js", ".mjs", ".cjs", ".ts", ".json", ".rb", ".pm", ".sh", ".jq", "/__main__.py",
    "/__init__.py", "/index.js", "/index.mjs", "/index.ts",
];
/// Where a launcher looks for a program before `PATH`.
const LOCAL_PROGRAMS: [&str; 2] = ["node_modules/.bin", ".venv/bin"];

pub struct Finder<'a> {
    pub place: &'a Place<'a>,
    /// Most words of a script name nothing, and a folder's listing tells that without a system call
    /// for each. `None` for a folder that is too large to list.
    listings: HashMap<PathBuf, Option<HashSet<OsString>>>,
    lookups: usize,
}

impl<'a> Finder<'a> {
    pub fn new(place: &'a Place<'a>) -> Self {
        Self {
            place,
            listings: HashMap::new(),
            lookups: 0,
        }
    }

    pub fn is_past_its_limit(&self) -> bool {
        self.lookups > LOOKUP_LIMIT
    }

    /// What an expanded word names, in the first of `folders` that has it. An unknown part of the
    /// file's name matches any text. After an unknown folder, the rest is also tried from the root.
    pub fn matches(&mut self, path: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
        let mut folders = folders.to_vec();
        let name_start = path.rfind('/').map_or(0, |slash| slash + 1);
        let (mut parent, name) = path.split_at(name_start);
        if let Some((_, after)) = parent.rsplit_once([UNKNOWN, '*']) {
            parent = after.split_once('/').map_or("", |(_, rest)| rest);
            folders.push(self.place.root.to_owned());
        }
        for folder in folders {
            let found = self.matches_in(&folder.join(parent), name);
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    fn matches_in(&mut self, folder: &Path, name: &str) -> Vec<PathBuf> {
        if !self.may_look_up() {
            return Vec::new();
        }
        if !name.contains([UNKNOWN, '*']) {
            let path = normalize(&folder.join(name));
            return Vec::from_iter(path.exists().then_some(path));
        }
        let pattern = WildMatch::new(&name.replace(UNKNOWN, "*"));
        let skips_dotfiles = name.starts_with('*');
        let mut children = self.children(&normalize(folder));
        children.retain(|child| {
            let name = child.file_name().unwrap_or_default();
            let name = name.to_string_lossy();
            pattern.matches(&name) && !(skips_dotfiles && name.starts_with('.'))
        });
        children
    }

    /// All that a word in a script may name. Its variables are not known, so each folder is tried.
    pub fn guesses(&mut self, word: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
        let relative = literal_part(word);
        if relative.is_empty() || relative == "." {
            return Vec::new();
        }
        let home = self.place.home;
        let mut paths = Vec::new();
        if word.starts_with('/') {
            paths.extend(self.below(home.ancestors().last().unwrap_or(home), relative));
        }
        if word.starts_with(['/', '~', '$']) {
            paths.extend(self.below(home, relative));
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
            files.extend(self.guesses(&format!("{path}{ending}"), folders));
        }
        files
    }

    /// The files of the modules that a line of code imports.
    pub fn imported_by(&mut self, line: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for module in imported_modules(line) {
            files.extend(self.module(module, folders));
            if has_language(module) {
                files.extend(self.guesses(module, folders));
            }
            // `from lib import shell` may import lib/shell.py.
            if let Some((_, names)) = line.split_once(" import ") {
                for name in path_words(names).take(IMPORTED_NAME_LIMIT) {
                    files.extend(self.module(&format!("{module}.{name}"), folders));
                }
            }
        }
        files
    }

    pub fn on_path(&mut self, program: &str) -> Option<PathBuf> {
        if !self.may_look_up() {
            return None;
        }
        let own = self.place.variables.get("PATH").map(OsString::from);
        which::which_in(program, own.or_else(|| env::var_os("PATH")), "/").ok()
    }

    /// A program of the project's packages, or one that `npx` has fetched.
    pub fn packaged(&mut self, program: &str, folders: &[PathBuf]) -> Option<PathBuf> {
        let mut folders = folders.to_vec();
        folders.push(self.place.root.to_owned());
        folders.extend(self.children(&self.place.home.join(".npm/_npx")));
        for local in LOCAL_PROGRAMS {
            if let Some(file) = self.matches(&format!("{local}/{program}"), &folders).pop() {
                return Some(file);
            }
        }
        None
    }

    /// In order of name.
    pub fn children(&mut self, folder: &Path) -> Vec<PathBuf> {
        let names = self.listing(folder).into_iter().flatten();
        let mut children: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
        self.lookups += children.len() / 10;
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
            let resolved = self.place.fs.resolve(folder);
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
