//! Walking a kind's places, in the same order on every run.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::places::{Kind, Place, Placement, SKILL_FILE};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::document::Document;
use crate::workspace::{Scope, Workspace};

const FILE_LIMIT: usize = 50_000;
const DEPTH_LIMIT: usize = 16;

/// A file that is, or was meant to be, of some kind.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub file: PathBuf,
    /// `file` with its links resolved.
    pub real: PathBuf,
    /// `file` as it is shown.
    pub path: String,
    pub scope: Scope,
    /// Why it cannot be loaded, when that is known without reading it.
    pub obstacle: Option<Diagnostic>,
}

impl Source {
    pub fn open(&self) -> Result<Document, Diagnostic> {
        Document::open(&self.file, &self.real, &self.path)
    }
}

#[derive(Default)]
pub struct Discovery {
    pub sources: Vec<Source>,
    /// The folders where a new file of this kind would appear. Some do not exist.
    pub folders: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn discover(workspace: &Workspace, kind: Kind) -> Discovery {
    let mut walker = Walker {
        workspace,
        kind,
        found: Discovery::default(),
        entered: HashSet::new(),
        counts: HashMap::new(),
    };
    for place in kind.places(workspace, &mut walker.found.diagnostics) {
        walker.visit(&place);
    }
    // A folder that a setting adds may be one that was first met as a subfolder, where its files did not count.
    let mut found = walker.found;
    let loadable: HashSet<OsString> = found
        .sources
        .iter()
        .filter(|source| source.obstacle.is_none())
        .map(|source| source.file.clone().into())
        .collect();
    let mut seen = HashSet::new();
    found.sources.retain(|source| {
        (source.obstacle.is_none() || !loadable.contains(source.file.as_os_str()))
            && seen.insert(source.path.clone())
    });
    found
}

struct Walker<'a> {
    workspace: &'a Workspace,
    kind: Kind,
    found: Discovery,
    /// Real folders of the current place, so that loops and repeated links end.
    entered: HashSet<PathBuf>,
    counts: HashMap<&'static str, usize>,
}

impl Walker<'_> {
    fn visit(&mut self, place: &Place) {
        self.entered.clear();
        if !place.is_file {
            self.found.folders.push(place.path.clone());
        }
        if fs::symlink_metadata(&place.path).is_err() {
            return;
        }
        match self.resolve(place, &place.path) {
            Ok(real) if place.is_file || !real.is_dir() => self.add_file(place, &place.path, real),
            Ok(real) => self.walk(place, &place.path, real, 0),
            Err(obstacle) => self.add_obstacle(place, &place.path, obstacle),
        }
    }

    /// Follows links itself, since each must be checked before it is entered.
    fn walk(&mut self, place: &Place, folder: &Path, real_folder: PathBuf, depth: usize) {
        if !self.entered.insert(real_folder.clone()) {
            let message =
                "a symlink loop, or a second link to the same folder; it is not entered again";
            let repeated =
                Diagnostic::new(Code::FileUnreadable, &self.workspace.show(folder), message);
            return self.found.diagnostics.push(Diagnostic {
                severity: Severity::Note,
                ..repeated.help("remove the link")
            });
        }
        if depth > DEPTH_LIMIT {
            return self.report(
                Code::LimitExceeded,
                folder,
                "more than 16 folder levels deep",
            );
        }
        if depth > 0 {
            self.found.folders.push(folder.to_owned());
        }
        // What lies beside a SKILL.md belongs to that skill.
        if self.kind == Kind::Skill && (depth > 0 || !place.is_dedicated) {
            let file = folder.join(SKILL_FILE);
            if let Ok(metadata) = fs::symlink_metadata(&file) {
                return self.add_entry(
                    place,
                    file,
                    real_folder.join(SKILL_FILE),
                    metadata.is_symlink(),
                    false,
                    depth,
                );
            }
        }
        for entry in WalkDir::new(&real_folder)
            .min_depth(1)
            .max_depth(1)
            .sort_by_file_name()
        {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    return self.report(
                        Code::FileUnreadable,
                        folder,
                        &format!("the folder cannot be read: {error}"),
                    );
                }
            };
            if !self.count(place, folder) {
                return;
            }
            if !is_ignored(entry.file_name()) {
                let (path, kind) = (folder.join(entry.file_name()), entry.file_type());
                self.add_entry(
                    place,
                    path,
                    entry.path().to_owned(),
                    kind.is_symlink(),
                    kind.is_dir(),
                    depth,
                );
            }
        }
    }

    fn add_entry(
        &mut self,
        place: &Place,
        path: PathBuf,
        real: PathBuf,
        is_link: bool,
        is_folder: bool,
        depth: usize,
    ) {
        match if is_link {
            self.resolve(place, &path)
        } else {
            Ok(real)
        } {
            Ok(real) if is_folder || (is_link && real.is_dir()) => {
                self.walk(place, &path, real, depth + 1)
            }
            Ok(real) => self.add_file(place, &path, real),
            Err(_)
                if path.extension().is_some()
                    && matches!(self.kind.placement(place, &path), Placement::Unrelated) => {}
            Err(obstacle) => self.add_obstacle(place, &path, obstacle),
        }
    }

    /// Whether the scope is still within its limit.
    fn count(&mut self, place: &Place, folder: &Path) -> bool {
        let count = self.counts.entry(place.scope.name()).or_default();
        *count += 1;
        let count = *count;
        if count == FILE_LIMIT + 1 {
            self.report(
                Code::LimitExceeded,
                folder,
                "more than 50,000 files in one scope; the rest are not read",
            );
        }
        count <= FILE_LIMIT
    }

    fn resolve(&self, place: &Place, path: &Path) -> Result<PathBuf, Diagnostic> {
        let problem =
            |code, message: String| Diagnostic::new(code, &self.workspace.show(path), message);
        let real = fs::canonicalize(path).map_err(|error| {
            problem(
                Code::FileUnreadable,
                format!("a broken or looping symlink: {error}"),
            )
        })?;
        if place.scope == Scope::Project && !self.workspace.may_reach(&real) {
            return Err(problem(
                Code::OutsideProject,
                "it leads out of the project, and is followed only when that is trusted".to_owned(),
            ));
        }
        Ok(real)
    }

    fn add_file(&mut self, place: &Place, file: &Path, real: PathBuf) {
        let problem =
            |code, message: &str| Diagnostic::new(code, &self.workspace.show(file), message);
        match self.kind.placement(place, file) {
            Placement::Unrelated => {}
            Placement::Misplaced(code, message, help) => {
                self.add_obstacle(place, file, problem(code, message).help(help))
            }
            Placement::Named(_)
                if file
                    .strip_prefix(&place.path)
                    .is_ok_and(|inside| inside.to_str().is_none()) =>
            {
                self.add_obstacle(
                    place,
                    file,
                    problem(Code::FileUnreadable, "its name is not UTF-8").help("rename it"),
                );
            }
            Placement::Named(name) => {
                let path = self.workspace.show(file);
                self.found.sources.push(Source {
                    name,
                    file: file.to_owned(),
                    real,
                    path,
                    scope: place.scope,
                    obstacle: None,
                });
            }
        }
    }

    fn add_obstacle(&mut self, place: &Place, file: &Path, obstacle: Diagnostic) {
        let name = match self.kind.placement(place, file) {
            Placement::Named(name) => name,
            _ => file
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .split('.')
                .next()
                .unwrap_or_default()
                .to_owned(),
        };
        let (file, path) = (file.to_owned(), obstacle.path.clone());
        self.found.sources.push(Source {
            name,
            real: file.clone(),
            file,
            path,
            scope: place.scope,
            obstacle: Some(obstacle),
        });
    }

    fn report(&mut self, code: Code, folder: &Path, message: &str) {
        self.found
            .diagnostics
            .push(Diagnostic::new(code, &self.workspace.show(folder), message));
    }
}

/// Copilot skips hidden files and folders too; they are editors' leftovers, or switched off on purpose.
fn is_ignored(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules"
}
