//! `check --since`: leaving out the findings that a revision has too.

use std::collections::HashMap;

use anyhow::Result;

use super::{Report, Selection, check};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::git::Snapshot;
use crate::project::Project;
use crate::workspace::Workspace;

/// What a finding keeps when lines move.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity {
    path: String,
    code: Code,
    severity: Severity,
    message: String,
    /// The text of its line.
    line: String,
}

pub fn check_since(project: &Project, selection: &Selection, revision: &str) -> Result<Report> {
    let workspace = &project.workspace;
    let mut report = check(project, selection)?;
    let snapshot = Snapshot::of(&workspace.root, revision)?;
    let base = Project::new(workspace.in_copy(&snapshot.root));
    let everything = Selection {
        paths: Vec::new(),
        ..selection.clone()
    };
    let mut old = identities(&base.workspace, &check(&base, &everything)?.diagnostics);
    for identity in &mut old {
        if let Some(new_path) = snapshot.renames.get(&identity.path) {
            identity.path.clone_from(new_path);
        }
    }
    report
        .diagnostics
        .retain(|found| !snapshot.ignores(found.path.shown()));
    let is_old = pair_up(old, identities(workspace, &report.diagnostics));
    report.earlier = Some(is_old.iter().filter(|is_old| **is_old).count());
    let mut is_old = is_old.into_iter();
    report.diagnostics.retain(|_| is_old.next() == Some(false));
    Ok(report)
}

/// For each of `new`, whether one of `old` stands for it. Those on unchanged lines pair up first,
/// so that of two findings with one message the right one is new.
fn pair_up(old: Vec<Identity>, mut new: Vec<Identity>) -> Vec<bool> {
    let mut unpaired: HashMap<Identity, usize> = HashMap::new();
    for identity in old {
        *unpaired.entry(identity).or_default() += 1;
    }
    let mut is_old = Vec::from_iter(new.iter().map(|own| take(&mut unpaired, own)));
    let mut on_any_line: HashMap<Identity, usize> = HashMap::new();
    for (mut identity, count) in unpaired {
        identity.line.clear();
        *on_any_line.entry(identity).or_default() += count;
    }
    for (identity, is_old) in new.iter_mut().zip(&mut is_old) {
        identity.line.clear();
        *is_old = *is_old || take(&mut on_any_line, identity);
    }
    is_old
}

fn take(counts: &mut HashMap<Identity, usize>, identity: &Identity) -> bool {
    let count = counts.get_mut(identity).filter(|count| **count > 0);
    count.map(|count| *count -= 1).is_some()
}

/// `diagnostics` are in order of their files.
fn identities(workspace: &Workspace, diagnostics: &[Diagnostic]) -> Vec<Identity> {
    let mut identities = Vec::new();
    for of_file in diagnostics.chunk_by(|a, b| a.path == b.path) {
        let text = workspace.project_fs().read(of_file[0].path.full());
        let text = text.map(|text| text.into_lf()).unwrap_or_default();
        let lines = Vec::from_iter(text.lines());
        for found in of_file {
            let mut path = found.path.shown();
            let mut line = lines.get(found.span.line - 1).map_or("", |own| own.trim());
            if found.code == Code::NotLoaded {
                // It stands for several files, and is at the first of them.
                (path, line) = ("", "");
            }
            identities.push(Identity {
                path: path.to_owned(),
                code: found.code,
                severity: found.severity,
                message: found.lasting_message(),
                line: line.to_owned(),
            });
        }
    }
    identities
}
