//! Withdrawing each fix that could do harm, so that a finding has one only if `--fix` applies it.

use std::collections::HashSet;
use std::path::Path;

use super::edits::Draft;
use crate::catalog::{Catalog, Entry, Item};
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Position, Severity};
use crate::document::Document;
use crate::document::links::links;
use crate::path::{FilePath, follow_links};
use crate::project::Project;
use crate::sources::{Kind, SKILL_FILE, claimed_kind};
use crate::workspace::Workspace;

/// `diagnostics` are in order of their files. `linked` are the files that others link to.
pub fn vet(project: &Project, linked: &HashSet<FilePath>, diagnostics: &mut [Diagnostic]) {
    let mut destinations = HashSet::new();
    for of_file in diagnostics.chunk_by_mut(|a, b| a.path == b.path) {
        if of_file.iter().all(|diagnostic| diagnostic.fix.is_none()) {
            continue;
        }
        let path = of_file[0].path.clone();
        let stored =
            stored_text(&project.workspace, &path).filter(|_| !has_limits_in_doubt(of_file));
        let draft = stored.clone().map(Draft::of);
        for diagnostic in of_file {
            let (Some(fix), Some(stored), Some(draft)) = (diagnostic.fix.take(), &stored, &draft)
            else {
                continue;
            };
            let is_safe = match &*fix {
                Fix::Edits(edits) => {
                    draft.fits(edits) && !starts_something(diagnostic, edits, stored)
                }
                Fix::Rename(to) => {
                    !linked.contains(&path)
                        && can_move(project, &path, to, stored)
                        && destinations.insert(to.shown().to_lowercase())
                }
            };
            diagnostic.fix = is_safe.then_some(fix);
        }
    }
}

/// `None` for a file outside the project, and for one that cannot be written back as it was.
pub fn stored_text(workspace: &Workspace, path: &FilePath) -> Option<String> {
    let door = workspace.project_door();
    let resolved = door.resolve(path.full()).ok()?;
    let is_writable = !resolved.real().metadata().ok()?.permissions().readonly();
    if !is_writable || !is_in_project(workspace, resolved.real()) {
        return None;
    }
    door.read_resolved(&resolved).ok()?.as_stored()
}

fn is_in_project(workspace: &Workspace, real: &Path) -> bool {
    real.starts_with(&workspace.root) && !real.starts_with(workspace.root.join(".git"))
}

/// Such a file is skipped. With the rest of it mended, it might load without what it was meant to have.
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

/// Whether a hook or an MCP server might run that does not now.
fn starts_something(diagnostic: &Diagnostic, edits: &[Edit], stored: &str) -> bool {
    let lets_it_load = diagnostic.severity == Severity::Error;
    (lets_it_load && may_run_commands(stored))
        || edits.iter().any(|edit| edit.text.starts_with("mcp"))
}

pub fn may_run_commands(stored: &str) -> bool {
    let header = stored
        .split("\n---")
        .take(2)
        .collect::<Vec<_>>()
        .join("\n")
        .to_lowercase();
    header.lines().any(|line| {
        let key = line
            .split(':')
            .next()
            .unwrap_or(line)
            .trim_matches([' ', '"', '\'', '-', '{']);
        line.contains(':')
            && (key.starts_with("hook")
                || key.starts_with("mcp")
                || key == "bash"
                || key == "command")
    })
}

fn can_move(project: &Project, from: &FilePath, to: &FilePath, stored: &str) -> bool {
    let workspace = &project.workspace;
    let is_free = to.full().symlink_metadata().is_err()
        && to
            .full()
            .ancestors()
            .skip(1)
            .all(|above| above.is_dir() || above.symlink_metadata().is_err());
    if !is_free || from.full().is_symlink() || !is_in_project(workspace, &follow_links(to.full())) {
        return false;
    }
    let Ok(document) = Document::parse(
        stored.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
        from,
        &mut Vec::new(),
    ) else {
        return false;
    };
    let is_as_deep = from.full().components().count() == to.full().components().count();
    if !is_as_deep && !links(document.body(), Position::default()).is_empty() {
        return false;
    }
    // It must load where it goes, and take no other file's name.
    let is_described = document.header.text("description").is_some();
    let mut names = Vec::from_iter(document.header.text("name"));
    if to.file_name() == SKILL_FILE {
        names.extend(
            to.folder()
                .file_name()
                .map(|name| name.to_string_lossy().into_owned()),
        );
        return is_described && has_free_names(project.skills(), &names, from);
    }
    names.extend(to.file_name().split('.').next().map(str::to_owned));
    let is_agent =
        claimed_kind(to.file_name()) == Some(Kind::Agent) || to.shown().contains("agents/");
    if is_agent {
        return is_described
            && !may_run_commands(stored)
            && has_free_names(project.agents(), &names, from);
    }
    let is_prompt =
        claimed_kind(to.file_name()) == Some(Kind::Prompt) || to.shown().contains("commands/");
    !is_prompt || has_free_names(project.prompts(), &names, from)
}

fn has_free_names<T: Item>(catalog: &Catalog<T>, names: &[String], own: &FilePath) -> bool {
    let is_named = |entry: &Entry<T>, item: &T| {
        names
            .iter()
            .any(|name| *name == entry.name || Some(name.as_str()) == item.alias())
    };
    !catalog
        .loaded()
        .any(|(entry, item)| entry.path != *own && is_named(entry, item))
}
