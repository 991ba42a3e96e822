//! Instruction files: which apply, and the text that the model gets.

mod delivery;
mod glob;
mod imports;
mod load;
mod lookup;
mod pack;
mod repeats;
mod system;

use schemars::JsonSchema;
use serde::Serialize;

pub use delivery::{Delivery, Step, touched_paths};
pub use glob::Pattern;
pub use load::{load, load_nested};
pub use lookup::{Request, Response, Touched, lookup};
pub use repeats::Sent;
pub use system::{AgentsMd, system_text};

use crate::catalog::{Key, MarkdownFile};
use crate::sources::Format;

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Instruction {
    pub description: Option<String>,
    /// Its patterns as written.
    pub apply_to: Vec<String>,
    pub always: bool,
    /// The sub-project that it is of, and outside which it does not apply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_in: Option<String>,
    /// The folder of its sub-project, with a final `/`. Its patterns may start there too.
    #[serde(skip)]
    base: Option<String>,
    #[serde(skip)]
    pub patterns: Vec<Pattern>,
    #[serde(skip)]
    tie: Tie,
    #[serde(skip)]
    pub file: MarkdownFile,
}

/// What a file has to do with AGENTS.md, which OpenCode sends unless a rule replaces its prompt.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tie {
    None,
    /// It is shadowed only because it is that file, or has its text.
    Duplicate,
    /// It is sent only along with that file.
    Imported,
}

pub enum Match<'a> {
    Always,
    By(&'a Pattern),
    SubtractedBy(&'a Pattern),
    No,
}

impl Instruction {
    pub fn is_main(&self) -> bool {
        self.file.source.format == Format::MainInstructions
    }

    /// `path` is relative to the project root.
    pub fn matching(&self, path: &str) -> Match<'_> {
        if self.always {
            return Match::Always;
        }
        if self.only_in.is_some() {
            if self.below_base(path).is_none() {
                return Match::No;
            }
            if self.patterns.is_empty() {
                return Match::Always;
            }
        }
        let Some(adding) = self.adding_pattern(path) else {
            return Match::No;
        };
        for pattern in &self.patterns {
            if pattern.subtracts && self.is_matched(pattern, path) {
                return Match::SubtractedBy(pattern);
            }
        }
        Match::By(adding)
    }

    fn adding_pattern(&self, path: &str) -> Option<&Pattern> {
        // Subtractions that stand alone start from everything.
        if self.patterns.iter().all(|pattern| pattern.subtracts) {
            return self.patterns.first();
        }
        self.patterns
            .iter()
            .find(|pattern| !pattern.subtracts && self.is_matched(pattern, path))
    }

    pub fn is_matched(&self, pattern: &Pattern, path: &str) -> bool {
        pattern.matches(path)
            || self
                .below_base(path)
                .is_some_and(|below| pattern.matches(below))
    }

    fn below_base<'a>(&self, path: &'a str) -> Option<&'a str> {
        path.strip_prefix(self.base.as_ref()?)
    }

    /// The key that holds its patterns.
    pub fn patterns_key(&self) -> Key {
        load::patterns_key(&self.file)
    }

    pub fn applies_to(&self, path: &str) -> bool {
        matches!(self.matching(path), Match::Always | Match::By(_))
    }
}
