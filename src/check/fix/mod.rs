//! `check --fix` and `check --diff`. Edits are tried in memory until none is left, since one can
//! hide or overlap another. Only then is anything written.

mod edits;
mod mentions;
mod moves;
mod subject;
mod vet;
mod writable;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use similar::TextDiff;

pub(super) use vet::vet;

use super::{Report, Selection, check, secrecy};
use crate::diagnostic::Fix;
use crate::disk::{Drafts, move_without_replacing, rewrite};
use crate::path::{FilePath, follow_links};
use crate::project::Project;
use crate::sys::files::lock_file_for;
use crate::text::{escape_controls, is_hidden_character};
use crate::workspace::Workspace;
use edits::Draft;
use writable::stored_text;

/// A file's findings of one sort are capped, so a long one takes several rounds.
const ROUND_LIMIT: usize = 25;
/// In lines, before and after a change.
const DIFF_CONTEXT: usize = 3;

#[derive(Default)]
pub struct Plan {
    /// By the file's real path.
    changes: BTreeMap<FilePath, Change>,
}

struct Change {
    old: String,
    new: String,
    moves_to: Option<FilePath>,
    /// How many findings it fixes.
    count: usize,
}

/// What writing a plan came to.
#[derive(Default)]
struct Written {
    fixed: usize,
    /// A file that has moved, or that someone has saved meanwhile, may have new findings.
    may_have_more: bool,
}

/// Fixes the files, and reports what is left.
pub fn fix(workspace: &Workspace, mut selection: Selection) -> Result<Report> {
    // A second run waits for the first. Where there are no locks, each write still compares first.
    let _lock = lock_file_for(&workspace.root).and_then(|file| file.lock().map(|()| file));
    let mut fixed = 0;
    for _ in 0..ROUND_LIMIT {
        let written = Plan::of(workspace, &selection)?.write(workspace, &mut selection.paths)?;
        fixed += written.fixed;
        if !written.may_have_more {
            break;
        }
    }
    let project = Project::new(workspace.with_drafts(&Drafts::new()));
    Ok(Report {
        fixed: Some(fixed),
        ..check(&project, &selection)?
    })
}

impl Plan {
    pub fn of(workspace: &Workspace, selection: &Selection) -> Result<Self> {
        let mut plan = Self::default();
        for _ in 0..ROUND_LIMIT {
            let drafts = plan
                .changes
                .iter()
                .map(|(path, change)| (path.full().to_owned(), change.new.clone()));
            let project = Project::new(workspace.with_drafts(&drafts.collect()));
            let before = plan.count();
            plan.add(&project.workspace, &check(&project, selection)?);
            if plan.count() == before {
                break;
            }
        }
        Ok(plan)
    }

    /// How many findings it fixes.
    pub fn count(&self) -> usize {
        self.changes.values().map(|change| change.count).sum()
    }

    fn add(&mut self, workspace: &Workspace, report: &Report) {
        let mut drafts: BTreeMap<FilePath, Draft> = BTreeMap::new();
        for diagnostic in &report.diagnostics {
            let Some(fix) = &diagnostic.fix else { continue };
            let path = workspace.path(follow_links(diagnostic.path.full()));
            let Some(stored) = stored_text(workspace, &path) else {
                continue;
            };
            let change = self.changes.entry(path.clone()).or_insert_with(|| Change {
                old: stored.clone(),
                new: stored.clone(),
                moves_to: None,
                count: 0,
            });
            let is_taken = match &**fix {
                Fix::Edits(edits) => drafts
                    .entry(path)
                    .or_insert_with(|| Draft::of(stored))
                    .take(edits),
                Fix::Rename(to) => change.moves_to.replace(to.clone()).is_none(),
            };
            change.count += usize::from(is_taken);
        }
        for (path, draft) in drafts {
            self.changes
                .entry(path)
                .and_modify(|change| change.new = draft.finish());
        }
    }

    /// `only` follows a file that moves.
    fn write(&self, workspace: &Workspace, only: &mut [String]) -> Result<Written> {
        let mut written = Written::default();
        for (path, change) in &self.changes {
            let is_as_planned = if change.new == change.old {
                stored_text(workspace, path).as_ref() == Some(&change.old)
            } else {
                rewrite(path.full(), &change.old, &change.new).with_context(|| {
                    format!("cannot write {path}; it is unchanged, and `--fix` can be run again")
                })?
            };
            written.may_have_more |= !is_as_planned || change.moves_to.is_some();
            if !is_as_planned {
                continue;
            }
            written.fixed += change.count;
            let Some(to) = &change.moves_to else { continue };
            move_without_replacing(path.full(), to.full())
                .with_context(|| format!("cannot move {path} to {to}; move it by hand"))?;
            for given in only
                .iter_mut()
                .filter(|given| follow_links(&workspace.absolute(given)) == path.full())
            {
                *given = to.full().to_string_lossy().into_owned();
            }
        }
        Ok(written)
    }

    /// As `git apply` takes it.
    pub fn diff(&self) -> String {
        let mut diff = String::new();
        for (path, change) in &self.changes {
            let to = change.moves_to.as_ref().unwrap_or(path);
            if !change.may_be_shown(path) {
                diff += &format!(
                    "# The fix for {} is not shown, since its lines may hold a secret or a hidden character.\n",
                    escape_controls(path.shown())
                );
                continue;
            }
            let [old_name, new_name] = [in_diff("a/", path), in_diff("b/", to)];
            diff += &format!("diff --git {old_name} {new_name}\n");
            if to != path {
                diff += &format!(
                    "rename from {}\nrename to {}\n",
                    in_diff("", path),
                    in_diff("", to)
                );
            }
            diff += &TextDiff::from_lines(&change.old, &change.new)
                .unified_diff()
                .context_radius(DIFF_CONTEXT)
                .header(&old_name, &new_name)
                .to_string();
        }
        diff
    }
}

impl Change {
    fn may_be_shown(&self, path: &FilePath) -> bool {
        let diff = TextDiff::from_lines(&self.old, &self.new);
        let lines = Vec::from_iter(self.old.split_inclusive('\n'));
        let steps = diff.grouped_ops(DIFF_CONTEXT).concat();
        let mut shown = steps.iter().flat_map(|step| step.old_range());
        !shown.any(|index| secrecy::is_withheld(path, &lines, index))
    }
}

/// Git reads a name in quotes as a C string.
fn in_diff(prefix: &str, path: &FilePath) -> String {
    let name = format!("{prefix}{path}");
    if name.contains(is_hidden_character) {
        let bytes = name.bytes().map(|byte| format!("\\{byte:03o}"));
        format!("\"{}\"", String::from_iter(bytes))
    } else if name.contains([' ', '"', '\\']) {
        serde_json::Value::from(name).to_string()
    } else {
        name
    }
}
