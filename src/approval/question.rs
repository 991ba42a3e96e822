//! The one question: what would now run, with a diff.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use similar::TextDiff;

use super::change::Change;
use super::disk::Disk;
use super::part::{Files, Part, differing_files};
use super::review::Review;
use super::store::Store;
use crate::command::Secrets;
use crate::sys::paths::with_slashes;
use crate::text::{escape_controls, fingerprint, summary};
use crate::workspace::{Scope, Workspace};

/// Of one file's diff in a dialog. Commands are never cut.
const DIALOG_LINES: usize = 200;
const DIALOG_WIDTH: usize = 400;
/// Of one file. Comparing larger texts takes long, and nobody reads the result.
const DIFF_LIMIT: usize = 64 << 10;

/// What the user is asked to approve.
#[derive(Serialize, JsonSchema)]
pub struct Question {
    /// For `answer`. It changes with the files.
    pub id: String,
    pub title: String,
    /// Plain lines. In a diff, each starts with `+`, `-` or a space.
    pub text: String,
}

impl Question {
    /// `more` has a line for each change that only a session knows of. `None` if nothing waits.
    pub fn of(workspace: &Workspace, review: &Review, more: &[String]) -> Option<Self> {
        if review.pending.is_empty() && more.is_empty() {
            return None;
        }
        let mut lines = Vec::new();
        let mut title = "Approve this change to what runs?";
        if review.asks_for_trust {
            title = "Trust this project?";
            let root = with_slashes(&workspace.root);
            lines.push(format!("{root} wants to run these on your machine."));
            if workspace.env.home.starts_with(&workspace.root) {
                lines.push("Approving also trusts every project in your home folder.".to_owned());
            }
        }
        lines.extend_from_slice(more);
        let Shown { entries, diffs } = review.show(workspace, &review.pending);
        lines.extend(entries);
        for diff in diffs {
            lines.extend(diff.iter().take(DIALOG_LINES).map(|line| cut(line)));
            if diff.len() > DIALOG_LINES {
                let rest = diff.len() - DIALOG_LINES;
                lines.push(format!(
                    "... and {rest} more lines. `jumpseat trust --diff` shows all."
                ));
            }
        }
        let shown = Vec::from_iter(lines.iter().map(|line| plain(line)));
        let changes = Vec::from_iter(review.pending.iter().map(Change::id));
        Some(Self {
            id: fingerprint((changes, more, review.asks_for_trust)),
            title: title.to_owned(),
            text: shown.join("\n"),
        })
    }
}

struct Shown {
    /// The lines of the entries that the changes add or remove.
    entries: Vec<String>,
    /// The lines of each file's diff.
    diffs: Vec<Vec<String>>,
}

impl Review {
    /// The entries that each change adds or removes, and then the diffs of their files.
    pub fn lines_for(&self, workspace: &Workspace, changes: &[Change]) -> Vec<String> {
        let Shown { entries, diffs } = self.show(workspace, changes);
        let lines = entries.iter().chain(diffs.iter().flatten());
        lines.map(|line| plain(line)).collect()
    }

    fn show(&self, workspace: &Workspace, changes: &[Change]) -> Shown {
        let mut lines = Vec::new();
        let mut files: BTreeMap<String, [Option<String>; 2]> = BTreeMap::new();
        for change in changes {
            let mut old = change
                .old
                .as_ref()
                .map(|old| old.moved_to(&change.part().root));
            // Until the project is trusted, the old version runs nothing.
            old.take_if(|_| self.asks_for_trust && change.new.is_some());
            let [before, after] = [&old, &change.new].map(|part| {
                let entries = self.proposal.entries_of(workspace, part.as_ref());
                Vec::from_iter(entries.into_iter().map(|entry| entry.text))
            });
            let (kind, path) = change.key();
            lines.push(format!("{path} ({kind})"));
            for entry in before.iter().filter(|entry| !after.contains(entry)) {
                lines.extend(entry.lines().map(|line| format!("- {line}")));
            }
            for entry in &after {
                let sign = if before.contains(entry) { ' ' } else { '+' };
                lines.extend(entry.lines().map(|line| format!("{sign} {line}")));
            }
            let [before, after] =
                [&old, &change.new].map(|part| part.as_ref().map_or_else(Files::new, Part::files));
            for file in differing_files(&before, &after)
                .into_iter()
                .filter(|_| change.new.is_some())
            {
                let digests = [&before, &after].map(|side| side.get(&file).cloned());
                files.entry(file).or_insert(digests);
            }
        }
        let stored = Store::of(workspace).texts();
        let mut diffs = Vec::new();
        for (file, digests) in files {
            diffs.push(self.diff_of(workspace.path(file).shown(), digests, &stored));
        }
        Shown {
            entries: lines,
            diffs,
        }
    }

    fn diff_of(
        &self,
        file: &str,
        [old, new]: [Option<String>; 2],
        stored: &[(String, String)],
    ) -> Vec<String> {
        let Some(new) = new else {
            return vec![format!("{file} is gone, or is no longer used")];
        };
        let verb = if old.is_some() { "changed" } else { "new" };
        let old_text = match &old {
            Some(old) => stored
                .iter()
                .find(|(digest, _)| digest == old)
                .map(|(_, text)| text.as_str()),
            None => Some(""),
        };
        let new_text = self
            .proposal
            .texts
            .get(&new)
            .filter(|text| text.len() <= DIFF_LIMIT);
        let (Some(old_text), Some(new_text)) = (old_text, new_text) else {
            return vec![format!("{file} ({verb}; no diff is available)")];
        };
        let mut lines = vec![format!("{file} ({verb})")];
        let diff = TextDiff::from_lines(old_text, &**new_text);
        let real_text = self.proposal.server_texts.get(&new);
        let real_lines = real_text.map(|text| Vec::from_iter(text.lines()));
        for (index, group) in diff.grouped_ops(2).iter().enumerate() {
            if index > 0 {
                lines.push("  ...".to_owned());
            }
            for line in group.iter().flat_map(|step| diff.iter_changes(step)) {
                let text = match (&real_lines, line.new_index()) {
                    (None, _) => line.value().trim_end_matches('\n'),
                    (Some(real), Some(index)) => real.get(index).unwrap_or(&""),
                    (Some(_), None) => "(an earlier line)",
                };
                lines.push(format!("{} {text}", line.tag()));
            }
        }
        lines
    }
}

impl Disk {
    /// The entries of the project's parts, and the files that they depend on.
    pub fn listing(&self, workspace: &Workspace) -> Vec<String> {
        let mut lines = Vec::new();
        for part in self
            .parts
            .iter()
            .filter(|part| part.scope == Scope::Project)
        {
            lines.push(format!("{} ({})", part.path, part.key().0));
            for entry in self.entries_of(workspace, Some(part)) {
                // This list may end up in a CI log.
                lines.push(format!(
                    "  {}",
                    summary(&Secrets::in_line(&entry.text).mask(&entry.text), 200)
                ));
            }
            for file in part.files().into_keys() {
                lines.push(format!("  with {}", workspace.path(file)));
            }
        }
        lines.iter().map(|line| escape_controls(line)).collect()
    }
}

fn plain(line: &str) -> String {
    escape_controls(&line.replace('\t', "    "))
}

fn cut(line: &str) -> String {
    let mut shown = line.to_owned();
    if shown.len() > DIALOG_WIDTH {
        shown.truncate(shown.floor_char_boundary(DIALOG_WIDTH));
        shown.push_str("... (cut)");
    }
    shown
}
