//! The one routine that loads and shadows every kind of file, and what the Markdown kinds share.

mod claim;
mod claude_keys;
mod entry;
mod item;
mod keys;
mod load;
mod markdown;
mod names;
mod restrictions;
mod shadow;

use std::path::PathBuf;
use std::sync::OnceLock;

use claim::Claim;
pub use claude_keys::ignored_claude_keys;
pub use entry::{Entry, Status};
pub use item::{Item, Safeguard};
pub use keys::Key;
pub use markdown::{MarkdownFile, MarkdownItem};
pub use names::command_name;
use names::{NameIndex, loose};

use crate::diagnostic::{Diagnostic, Refusal, Severity};
use crate::path::FilePath;

/// All of one kind, in order of precedence.
pub struct Catalog<T> {
    pub entries: Vec<Entry<T>>,
    pub diagnostics: Vec<Diagnostic>,
    /// Where a new file of this kind would appear.
    pub folders: Vec<PathBuf>,
    /// The `diagnostics` about a project's file that shares a name with a safeguard of the user's.
    pub safeguard_clashes: Vec<Diagnostic>,
    /// Of the files that keep their name although an error keeps them from loading.
    skipped_claims: Vec<Claim>,
    names: OnceLock<NameIndex>,
}

impl<T> Catalog<T> {
    pub fn active(&self) -> impl Iterator<Item = (&Entry<T>, &T)> {
        self.entries
            .iter()
            .filter_map(|entry| Some((entry, entry.active()?)))
    }

    /// Also what is shadowed or waits for trust, since that works elsewhere or later.
    pub fn loaded(&self) -> impl Iterator<Item = (&Entry<T>, &T)> {
        self.entries
            .iter()
            .filter_map(|entry| Some((entry, entry.item.as_ref()?)))
    }

    pub fn diagnostics_of(&self, path: &FilePath) -> Vec<Diagnostic> {
        let own = self.diagnostics.iter();
        own.filter(|diagnostic| diagnostic.path == *path)
            .cloned()
            .collect()
    }
}

impl<T: Item> Catalog<T> {
    /// An active entry by its file name, else by its alias, else by either in any letter case.
    pub fn get(&self, name: &str) -> Option<(&Entry<T>, &T)> {
        let index = self.index().active(name)?;
        if !self.index().is_active_file(name) && self.is_kept_by_skipped_file(name) {
            return None;
        }
        let entry = &self.entries[index];
        Some((entry, entry.active()?))
    }

    fn is_kept_by_skipped_file(&self, name: &str) -> bool {
        let mut claims = self.skipped_claims.iter();
        claims.any(|claim| self.entries[claim.index].name == name)
    }

    /// The entry that `name` is meant for, when an error or a lack of trust keeps it from loading.
    pub fn kept_from_loading(&self, name: &str) -> Option<&Entry<T>> {
        let wanted = loose(name);
        for claim in &self.skipped_claims {
            if self.loose_names(claim).contains(&wanted) {
                return Some(&self.entries[claim.index]);
            }
        }
        let entry = self.entry_named(name)?;
        let diagnostics = self.diagnostics_of(&entry.path);
        let has_error = diagnostics
            .iter()
            .any(|diagnostic| diagnostic.severity == Severity::Error);
        if has_error || entry.status == Status::Untrusted {
            return Some(entry);
        }
        None
    }

    /// The file name and the alias, as they are compared in any letter case.
    fn loose_names(&self, claim: &Claim) -> Vec<String> {
        let mut names = vec![loose(&self.entries[claim.index].name)];
        names.extend(claim.alias.as_deref().map(loose));
        names
    }

    /// Each name of the files that keep theirs although an error keeps them from loading.
    pub fn names_of_skipped_files(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for claim in &self.skipped_claims {
            names.push(self.entries[claim.index].name.as_str());
            names.extend(claim.alias.as_deref());
        }
        names
    }

    /// The first entry with this file name, active or not.
    pub fn entry_named(&self, name: &str) -> Option<&Entry<T>> {
        Some(&self.entries[self.index().any(name)?])
    }

    /// As `get`, with what to tell the person or model that asked.
    pub fn find(&self, name: &str) -> Result<(&Entry<T>, &T), Refusal> {
        if let Some(active) = self.get(name) {
            return Ok(active);
        }
        let noun = T::KIND.noun();
        let Some(entry) = self.entry_named(name) else {
            let next_step = format!("`jumpseat {noun} list` shows them all");
            return Err(Refusal::unknown_name(noun, name, self.names(), &next_step));
        };
        let (path, reason) = (&entry.path, entry.reason.as_deref().unwrap_or_default());
        Err(Refusal {
            code: "not-loaded",
            message: format!(
                "the {noun} {path} is not loaded: {reason}; run `jumpseat check` for the fix"
            ),
        })
    }

    /// The file names and aliases of the active entries.
    pub fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for (entry, item) in self.active() {
            names.push(entry.name.as_str());
            names.extend(item.alias());
        }
        names
    }

    fn index(&self) -> &NameIndex {
        self.names.get_or_init(|| NameIndex::of(&self.entries))
    }
}
