//! What shadowing needs to know of an entry.

/// An entry's claim to its name. A file that is skipped for an error has one too, since a later
/// file of that name may allow what this one was meant to forbid.
pub(super) struct Claim {
    /// Into the catalog's entries.
    pub index: usize,
    pub alias: Option<String>,
    /// Teams keep one agent or prompt for each tool, so such a duplicate is no mistake.
    pub is_foreign: bool,
}
