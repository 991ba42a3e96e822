//! Withdrawing each fix that could do harm, so that a finding has one only if `--fix` applies it.

use std::collections::HashSet;
use std::path::Path;

use super::DIFF_CONTEXT;
use super::edits::Draft;
use super::moves::Moves;
use crate::catalog::Key;
use crate::check::Inventory;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Severity};
use crate::document::Document;
use crate::path::FilePath;
use crate::project::Project;
use crate::workspace::Workspace;

/// A file that has findings with fixes.
pub struct Subject {
    pub path: FilePath,
    pub document: Document,
    /// Whether its header could be read without a repair.
    pub is_clean: bool,
    draft: Draft,
}

/// `diagnostics` are in order of their files. `linked` are the files that others link to.
pub(in crate::check) fn vet(
    project: &Project,
    inventory: &Inventory,
    linked: &HashSet<FilePath>,
    diagnostics: &mut [Diagnostic],
) {
    let mut moves = Moves::new(project, inventory);
    for of_file in diagnostics.chunk_by_mut(|a, b| a.path == b.path) {
        if of_file.iter().all(|diagnostic| diagnostic.fix.is_none()) {
            continue;
        }
        let subject = Subject::read(&project.workspace, &of_file[0].path)
            .filter(|_| !has_limits_in_doubt(of_file));
        let new_keys: Vec<String> = of_file
            .iter()
            .filter_map(|found| new_key(found.fix.as_deref()?))
            .map(str::to_owned)
            .collect();
        for diagnostic in of_file {
            let (Some(fix), Some(subject)) = (diagnostic.fix.take(), &subject) else {
                continue;
            };
            let is_safe = match &*fix {
                Fix::Edits(edits) => {
                    let lets_it_load = diagnostic.severity == Severity::Error;
                    let would_start_commands = (lets_it_load && subject.runs_commands())
                        || new_key(&fix).is_some_and(is_for_servers);
                    let rivals = new_keys
                        .iter()
                        .filter(|key| Some(key.as_str()) == new_key(&fix))
                        .count();
                    subject.draft.fits(edits)
                        && !would_start_commands
                        && rivals < 2
                        && !subject.is_near_servers(edits)
                }
                Fix::Rename(to) => !linked.contains(&subject.path) && moves.admit(subject, to),
            };
            diagnostic.fix = is_safe.then_some(fix);
        }
    }
}

impl Subject {
    fn read(workspace: &Workspace, path: &FilePath) -> Option<Self> {
        let stored = stored_text(workspace, path)?;
        let text = workspace.project_fs().read(path.full()).ok()?.into_lf();
        let mut repairs = Vec::new();
        let document = Document::parse(text, path, &mut repairs).ok()?;
        Some(Self {
            path: path.clone(),
            document,
            is_clean: repairs.is_empty(),
            draft: Draft::of(stored),
        })
    }

    /// Whether its header has hooks or MCP servers, however their key is spelt.
    pub fn runs_commands(&self) -> bool {
        self.document
            .header
            .keys()
            .any(|key| key.to_lowercase().starts_with("hook") || is_for_servers(key))
    }

    /// A diff shows the lines around an edit, and a server's may hold a secret.
    fn is_near_servers(&self, edits: &[Edit]) -> bool {
        let header = &self.document.header;
        for key in header.keys().filter(|key| is_for_servers(key)) {
            let first = header.span(key).line;
            let later_keys = header
                .keys()
                .map(|other| header.span(other).line)
                .filter(|line| *line > first);
            let end = later_keys.min().unwrap_or(self.document.body_start().line);
            if edits.iter().any(|edit| {
                edit.span.end_line + DIFF_CONTEXT >= first && edit.span.line < end + DIFF_CONTEXT
            }) {
                return true;
            }
        }
        false
    }
}

fn is_for_servers(key: &str) -> bool {
    key.to_lowercase().starts_with("mcp")
}

/// The key that a fix gives to a header.
fn new_key(fix: &Fix) -> Option<&str> {
    let Fix::Edits(edits) = fix else { return None };
    let renaming = edits
        .iter()
        .find(|edit| edit.span.column == 1 && Key::is_known(&edit.text))?;
    Some(&renaming.text)
}

/// `None` for a file outside the project, and for one that cannot be written back as it was.
pub fn stored_text(workspace: &Workspace, path: &FilePath) -> Option<String> {
    let fs = workspace.project_fs();
    let resolved = fs.resolve(path.full()).ok()?;
    let is_writable = !resolved.real().metadata().ok()?.permissions().readonly();
    if !is_writable || !is_in_project(workspace, resolved.real()) {
        return None;
    }
    fs.read_resolved(&resolved).ok()?.as_stored()
}

pub fn is_in_project(workspace: &Workspace, real: &Path) -> bool {
    real.starts_with(&workspace.root) && !real.starts_with(workspace.root.join(".git"))
}

/// Such a file is skipped. With the rest of it fixed, it might load without what it was meant to have.
fn has_limits_in_doubt(of_file: &[Diagnostic]) -> bool {
    let codes = [
        Code::ToolsUnreadable,
        Code::ApplyToUnreadable,
        Code::HeaderInvalid,
    ];
    of_file
        .iter()
        .any(|found| found.fix.is_none() && codes.contains(&found.code))
}
