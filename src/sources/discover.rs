//! Walking a kind's places, in the same order on every run.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::{Contents, Format, LAYOUTS, Layout, SKILL_FILE, Sharing};
use super::left_out::set_aside;
use super::naming::{Verdict, is_for_retired_files, is_hidden, verdict};
use super::overlap::{once_each, users_paths_first};
use super::root::{Root, roots, roots_in};
use super::{Discovery, Family, Found, Kind, Source, plugins, registry};
use crate::contain::contain;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::disk::{Child, DiskError, Resolved, wrong_case};
use crate::path::FilePath;
use crate::sys::paths::with_slashes;
use crate::workspace::Workspace;

/// Of one kind in one scope.
const ENTRY_LIMIT: usize = 50_000;
const DEPTH_LIMIT: usize = 16;

pub fn discover(workspace: &Workspace, kind: Kind) -> Discovery {
    let mut discovery = Discovery::default();
    if kind == Kind::Hook && workspace.subtree.is_none() && workspace.reads_user_files() {
        discovery.found = registry::policies(workspace);
    }
    let roots = roots(workspace, kind, &mut discovery.diagnostics);
    walk_roots(workspace, kind, roots, discovery)
}

/// What sub-projects have.
pub fn discover_nested(workspace: &Workspace, kind: Kind, folders: &[PathBuf]) -> Discovery {
    let mut roots = roots_in(workspace, folders);
    // An outer folder's come first, as they would if it were the project.
    roots.sort_by(|a, b| a.folder.cmp(&b.folder));
    walk_roots(workspace, kind, roots, Discovery::default())
}

fn walk_roots(
    workspace: &Workspace,
    kind: Kind,
    roots: Vec<Root>,
    mut discovery: Discovery,
) -> Discovery {
    let mut entries_seen = HashMap::new();
    for root in roots {
        let root = Arc::new(root);
        for layout in LAYOUTS {
            if layout.kind != kind || !layout.families.contains(&root.family) {
                continue;
            }
            let mut walk = Walk {
                workspace,
                root: &root,
                layout,
                place: root.folder.clone(),
                discovery: &mut discovery,
                entered: HashSet::new(),
                entries_seen: entries_seen.entry(root.scope).or_default(),
            };
            if let Err(diagnostic) = contain(&workspace.path(&root.folder), || walk.run()) {
                discovery.diagnostics.push(diagnostic);
            }
        }
    }
    discovery.found = once_each(users_paths_first(discovery.found, workspace));
    plugins::qualify_names(kind, &mut discovery.found);
    set_aside(workspace, kind, &mut discovery);
    discovery
}

/// One layout below one root.
struct Walk<'a> {
    workspace: &'a Workspace,
    root: &'a Arc<Root>,
    layout: &'static Layout,
    /// The layout's folder, as it is spelt on disk.
    place: PathBuf,
    discovery: &'a mut Discovery,
    /// Real folders, so that loops and repeated links end.
    entered: HashSet<PathBuf>,
    entries_seen: &'a mut usize,
}

impl Walk<'_> {
    fn run(&mut self) {
        let relative = self.root.relative(self.layout.path);
        let expected = self.root.folder.join(&relative);
        if self.layout.is_folder() {
            self.discovery.folders.push(expected.components().collect());
        }
        for place in self.root.fs.spellings(&self.root.folder, &relative) {
            let path = self.workspace.path(&place);
            // Below the root, `claude.md` is more often a page about Claude.
            let is_markdown_file =
                !self.layout.is_folder() && self.layout.kind == Kind::Instruction;
            let is_in_subfolder =
                self.root.family == Family::BesideGithub && self.root.folder != self.workspace.root;
            if place != expected && is_markdown_file && is_in_subfolder {
                continue;
            }
            if place != expected {
                self.discovery
                    .diagnostics
                    .push(wrong_case(&path, &relative));
            }
            self.place = place;
            match self.root.fs.resolve(path.full()) {
                Ok(resolved) => self.visit_place(path, resolved),
                Err(error) => self.refuse(error.diagnostic(&path)),
            }
        }
    }

    fn visit_place(&mut self, path: FilePath, resolved: Resolved) {
        if let Contents::OneFile(format) = self.layout.contents {
            let file_name = path.file_name();
            let name = file_name
                .rsplit_once('.')
                .map_or(file_name, |(stem, _)| stem);
            self.add(name.to_owned(), path.clone(), format, resolved);
        } else if resolved.is_folder() {
            self.enter(path.full(), &resolved, 0);
        } else if self.layout.sharing == Sharing::Shared {
            self.visit_named_file(path, resolved);
        } else {
            // Git checks a symlink out as such a file where links are turned off.
            let message = "it is a file, where a folder is expected, so nothing in it is loaded";
            let diagnostic = Diagnostic::new(Code::FileUnreadable, &path, message);
            self.refuse(diagnostic.help("make it a folder, or a symlink to one"));
        }
    }

    /// A setting names one file in place of a folder.
    fn visit_named_file(&mut self, path: FilePath, resolved: Resolved) {
        if self.has_skill_folders() && path.file_name() == SKILL_FILE {
            return self.add_skill(path, resolved);
        }
        match verdict(self.layout, path.file_name()) {
            Verdict::Loads { name, format, .. } => self.add(name, path, format, resolved),
            Verdict::NearMiss { code, cause } => self.refuse(Diagnostic::new(code, &path, cause)),
            Verdict::Unrelated => {
                let noun = self.layout.kind.noun();
                let message =
                    format!("it is given as a location, but is not a folder or {noun} file");
                let diagnostic = Diagnostic::new(Code::FileUnreadable, &path, message);
                self.refuse(diagnostic.help("name the folder that holds the files"));
            }
        }
    }

    fn has_skill_folders(&self) -> bool {
        matches!(self.layout.contents, Contents::SkillFolders(_))
    }

    fn enter(&mut self, folder: &Path, resolved: &Resolved, depth: usize) {
        if *self.entries_seen > ENTRY_LIMIT {
            return;
        }
        if !self.entered.insert(resolved.real().to_owned()) {
            let message =
                "a symlink loop, or a second link to the same folder; it is not entered again";
            let note = Diagnostic::new(Code::FileUnreadable, &self.workspace.path(folder), message);
            let note = note.with_severity(Severity::Note).help("remove the link");
            return self.discovery.diagnostics.push(note);
        }
        if depth > DEPTH_LIMIT {
            return self.report_limit(folder, "more than 16 folder levels deep");
        }
        if depth > 0 {
            self.discovery.folders.push(folder.to_owned());
        }
        let mut children = match resolved.list() {
            Ok(children) => children,
            Err(error) => {
                let diagnostic = error.diagnostic(&self.workspace.path(folder));
                return self.discovery.diagnostics.push(diagnostic);
            }
        };
        // What lies beside a SKILL.md belongs to that skill. `skills/` itself is not one.
        let may_be_skill = depth > 0 || self.layout.sharing == Sharing::Shared;
        if self.has_skill_folders()
            && may_be_skill
            && let Some(index) = children.iter().position(|child| child.name == SKILL_FILE)
        {
            let path = self.workspace.path(folder.join(SKILL_FILE));
            return match self.resolve(children.swap_remove(index), path.full()) {
                Ok(resolved) => self.add_skill(path, resolved),
                Err(error) => self.refuse(error.diagnostic(&path)),
            };
        }
        for child in children {
            *self.entries_seen += 1;
            if *self.entries_seen == ENTRY_LIMIT + 1 {
                let message = "more than 50,000 files in one scope; the rest are not read";
                self.report_limit(folder, message);
            }
            if *self.entries_seen > ENTRY_LIMIT {
                return;
            }
            if !is_hidden(&child.name) {
                self.visit_child(folder, child, depth);
            }
        }
    }

    fn resolve(&self, child: Child, full: &Path) -> Result<Resolved, DiskError> {
        match child.resolved {
            Some(resolved) => Ok(resolved),
            None => self.root.fs.resolve(full),
        }
    }

    fn visit_child(&mut self, folder: &Path, child: Child, depth: usize) {
        let full = folder.join(&child.name);
        let resolved = match self.resolve(child, &full) {
            Ok(resolved) if resolved.is_folder() => return self.enter(&full, &resolved, depth + 1),
            other => other,
        };
        let below_place = full.strip_prefix(&self.place).unwrap_or(&full);
        let is_retired = below_place.ancestors().skip(1).any(is_for_retired_files);
        let is_utf8 = below_place.to_str().is_some();
        let verdict = match verdict(self.layout, &with_slashes(below_place)) {
            Verdict::NearMiss { .. } if self.layout.sharing == Sharing::Shared => {
                Verdict::Unrelated
            }
            verdict => verdict,
        };
        // A link without an extension that cannot be followed may be meant as a folder.
        let may_be_folder = resolved.is_err() && full.extension().is_none();
        if matches!(verdict, Verdict::Unrelated) && !may_be_folder {
            return;
        }
        let path = self.workspace.path(full);
        match (resolved, verdict) {
            (Err(error), _) => self.refuse(error.diagnostic(&path)),
            (Ok(_), Verdict::Unrelated) => {}
            (Ok(_), Verdict::NearMiss { code, cause }) => {
                let mut diagnostic = Diagnostic::new(code, &path, cause);
                if is_retired {
                    diagnostic.severity = Severity::Note;
                }
                self.refuse(diagnostic);
            }
            (Ok(_), Verdict::Loads { .. }) if !is_utf8 => {
                let diagnostic =
                    Diagnostic::new(Code::FileUnreadable, &path, "its name is not UTF-8");
                self.refuse(diagnostic.help("rename it"));
            }
            (
                Ok(resolved),
                Verdict::Loads {
                    name,
                    format,
                    proper_suffix,
                },
            ) => {
                if let Some(suffix) = proper_suffix {
                    let file_name = path.file_name();
                    let stem = &file_name[..file_name.len() - suffix.len()];
                    let diagnostic = wrong_case(&path, &format!("{stem}{suffix}"));
                    self.discovery.diagnostics.push(diagnostic);
                }
                self.add(name, path, format, resolved);
            }
        }
    }

    fn add_skill(&mut self, path: FilePath, resolved: Resolved) {
        if let Contents::SkillFolders(format) = self.layout.contents {
            self.add(folder_name(&path), path, format, resolved);
        }
    }

    fn add(&mut self, name: String, path: FilePath, format: Format, resolved: Resolved) {
        self.discovery.found.push(Found::Source(Source {
            name,
            path,
            format,
            root: Arc::clone(self.root),
            resolved,
        }));
    }

    fn refuse(&mut self, diagnostic: Diagnostic) {
        let file_name = diagnostic.path.file_name();
        let name = if file_name == SKILL_FILE {
            folder_name(&diagnostic.path)
        } else if let Verdict::Loads { name, .. } = verdict(self.layout, file_name) {
            name
        } else {
            file_name.split('.').next().unwrap_or_default().to_owned()
        };
        self.discovery.found.push(Found::Refused {
            name,
            scope: self.root.scope,
            diagnostic,
        });
    }

    fn report_limit(&mut self, folder: &Path, message: &str) {
        let path = self.workspace.path(folder);
        let diagnostic = Diagnostic::new(Code::LimitExceeded, &path, message);
        self.discovery.diagnostics.push(diagnostic);
    }
}

fn folder_name(path: &FilePath) -> String {
    let name = path.folder().file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
