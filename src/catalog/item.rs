//! What a kind provides, so that a catalog can load it.

use super::Entry;
use crate::diagnostic::Diagnostic;
use crate::sources::{Kind, Source};
use crate::workspace::Workspace;

/// What files of one kind hold.
pub trait Item: Sized + Send {
    const KIND: Kind;

    /// The entries of one file. An error means that it gives none, and what leaves it usable goes
    /// to `diagnostics`.
    fn load(
        source: &Source,
        workspace: &Workspace,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Entry<Self>>, Diagnostic>;

    /// Its `name:`, when that is not its file name.
    fn alias(&self) -> Option<&str> {
        None
    }

    /// Gives it `name` in place of its file's, and returns whether this kind allows that.
    fn take_own_name(&mut self, _name: &str) -> bool {
        false
    }

    /// Claude's longer name for it, such as `folder:name`. It keeps that one if another file has its
    /// own.
    fn qualified_name(&self) -> Option<String> {
        None
    }

    fn safeguard(&self) -> Option<Safeguard> {
        None
    }
}

/// What the user loses when another file takes the name of one of theirs.
#[derive(Clone, Copy, PartialEq)]
pub enum Safeguard {
    Limits,
    Hooks,
}
