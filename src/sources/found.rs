//! What a walk gives.

use std::path::PathBuf;

use super::Source;
use crate::diagnostic::Diagnostic;
use crate::workspace::Scope;

/// A file that is, or was meant to be, of some kind.
pub enum Found {
    Source(Source),
    /// A setting keeps it from being read.
    LeftOut {
        source: Source,
        reason: String,
    },
    /// It cannot be loaded, and that is known without reading it.
    Refused {
        name: String,
        scope: Scope,
        diagnostic: Diagnostic,
    },
}

#[derive(Default)]
pub struct Discovery {
    pub found: Vec<Found>,
    /// The folders where a new file of this kind would appear. Some do not exist.
    pub folders: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}
