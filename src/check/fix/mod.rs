//! `check --fix` and `check --diff`. Edits are tried in memory until none is left, since one can
//! hide or overlap another. Only then is anything written.

mod edits;
mod moves;
mod subject;
mod vet;
mod writable;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use similar::TextDiff;

pub(super) use vet::vet;

use super::{Report, check};
use crate::diagnostic::Fix;
use crate::disk::{Drafts, move_without_replacing, rewrite};
use crate::path::{FilePath, follow_links};
use crate::project::Project;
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
    /// How many findings it fixes.
    pub count: usize,
}

struct Change {
    old: String,
    new: String,
    moves_to: Option<FilePath>,
}

/// Fixes the files, and reports what is left.
pub fn fix(workspace: &Workspace, only: &[String]) -> Result<Report> {
    let mut only = only.to_vec();
    let mut fixed = 0;
    for _ in 0..ROUND_LIMIT {
        let plan = Plan::of(workspace, &only)?;
        plan.write(workspace, &mut only)?;
        fixed += plan.count;
        // A file that has come to load may have findings of its own.
        if plan
            .changes
            .values()
            .all(|change| change.moves_to.is_none())
        {
            break;
        }
    }
    let report = check(&Project::new(workspace.with_drafts(&Drafts::new())), &only)?;
    Ok(Report {
        fixed: Some(fixed),
        ..report
    })
}

impl Plan {
    pub fn of(workspace: &Workspace, only: &[String]) -> Result<Self> {
        let mut plan = Self::default();
        for _ in 0..ROUND_LIMIT {
            let drafts = plan
                .changes
                .iter()
                .map(|(path, change)| (path.full().to_owned(), change.new.clone()));
            let project = Project::new(workspace.with_drafts(&drafts.collect()));
            let before = plan.count;
            plan.add(&project.workspace, &check(&project, only)?);
            if plan.count == before {
                break;
            }
        }
        Ok(plan)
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
            });
            let is_taken = match &**fix {
                Fix::Edits(edits) => drafts
                    .entry(path)
                    .or_insert_with(|| Draft::of(stored))
                    .take(edits),
                Fix::Rename(to) => change.moves_to.replace(to.clone()).is_none(),
            };
            self.count += usize::from(is_taken);
        }
        for (path, draft) in drafts {
            self.changes
                .entry(path)
                .and_modify(|change| change.new = draft.finish());
        }
    }

    /// `only` follows a file that moves.
    fn write(&self, workspace: &Workspace, only: &mut [String]) -> Result<()> {
        for (path, change) in &self.changes {
            if change.new != change.old {
                rewrite(path.full(), &change.new).with_context(|| {
                    format!("cannot write {path}; it is unchanged, and `--fix` can be run again")
                })?;
            }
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
        Ok(())
    }

    /// As `git apply` takes it.
    pub fn diff(&self) -> String {
        let mut diff = String::new();
        for (path, change) in &self.changes {
            let to = change.moves_to.as_ref().unwrap_or(path);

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

/// Git reads a name in quotes as a C string.
fn in_diff(prefix: &str, path: &FilePath) -> String {
    let name = format!("{prefix}{path}");
    if name.contains([' ', '"', '\\']) || name.contains(char::is_control) {
        serde_json::Value::from(name).to_string()
    } else {
        name
    }
}
