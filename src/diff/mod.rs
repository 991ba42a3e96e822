//! `diff`: what the work tree lets run or allows, and a revision did not. It compares as approval
//! does, and runs nothing of either side.

mod agents;
mod difference;
mod other_clients;
mod side;

use std::collections::BTreeSet;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;

use crate::approval::{Change, Content, Part, differing_files};
use crate::git::Snapshot;
use crate::sys::paths::with_slashes;
use crate::workspace::Workspace;
use difference::differences;
pub use difference::{ChangeType, Difference, Kind};
use side::Side;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "DiffResponse")]
pub struct Report {
    pub revision: String,
    /// Whether any of `changes` runs something new.
    pub runs: bool,
    pub changes: Vec<Difference>,
    /// What the config adds to every request, as `cost` counts it.
    pub tokens: Tokens,
    /// What could not be compared.
    pub notices: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Tokens {
    pub before: usize,
    pub after: usize,
}

pub fn compare(workspace: Workspace, revision: &str) -> Result<Report> {
    let snapshot = Snapshot::of(&workspace.root, revision)?;
    let root = with_slashes(&workspace.root);
    let mut old = Side::read(workspace.in_copy(&snapshot.root), &root);
    let new = Side::read(workspace.afresh(), &root);
    old.follow_renames(&snapshot.renames);

    let mut changes = BTreeSet::new();
    for change in Change::between(&old.disk.parts, &new.disk.parts) {
        let before = old.disk.entries_of(&workspace, change.old.as_ref());
        let after = new.disk.entries_of(&workspace, change.new.as_ref());
        let part = change.part();
        changes.extend(differences(kind_of(part), &part.path, before, after));
    }
    changes.extend(other_clients::differences(
        &old.other_clients_items,
        &new.other_clients_items,
    ));
    let (before, after) = (old.files(), new.files());
    for file in differing_files(&before, &after) {
        let change = match (before.contains_key(&file), after.contains_key(&file)) {
            (false, _) => ChangeType::Added,
            (_, false) => ChangeType::Removed,
            _ => ChangeType::Changed,
        };
        let path = workspace.path(file);
        changes.insert(Difference::new(
            Kind::Script,
            path.shown(),
            change,
            String::new(),
        ));
    }
    changes.extend(agents::differences(&old, &new));

    let mut changes = Vec::from_iter(changes);
    changes.retain(|change| !snapshot.ignores(&change.path));
    for change in &mut changes {
        for text in change.earlier.iter_mut().chain([&mut change.text]) {
            *text = text.replace(&format!("{root}/"), "");
        }
    }
    let mut notices = Vec::from_iter(new.notice_of_broken_files());
    for path in &snapshot.changed_submodules {
        notices.push(format!(
            "The submodule {path} has changed, and its files are not compared."
        ));
    }
    Ok(Report {
        revision: revision.to_owned(),
        runs: changes.iter().any(|change| change.runs),
        changes,
        tokens: Tokens {
            before: old.tokens,
            after: new.tokens,
        },
        notices,
    })
}

fn kind_of(part: &Part) -> Kind {
    match part.content {
        Content::Settings(_) => Kind::Setting,
        Content::Plugins(_) => Kind::Plugin,
        Content::Hooks(_) => Kind::Hook,
        Content::Rules(_) => Kind::Rule,
        Content::Servers(_) => Kind::Server,
    }
}
