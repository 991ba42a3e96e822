//! Instruction files: which apply, and the text that the model gets.

mod delivery;
mod glob;
mod load;
mod lookup;
mod pack;
mod system;

use schemars::JsonSchema;
use serde::Serialize;

pub use delivery::{Step, touched_paths};
pub use glob::Pattern;
pub use load::load;
pub use lookup::{Request, Response, lookup};
pub use system::{AgentsMd, system_text};

use crate::catalog::MarkdownFile;
use crate::sources::Format;

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Instruction {
    pub description: Option<String>,
    /// Its patterns as written.
    pub apply_to: Vec<String>,
    pub always: bool,
    #[serde(skip)]
    pub patterns: Vec<Pattern>,
    /// It is shadowed only because OpenCode sends the same file as AGENTS.md.
    #[serde(skip)]
    is_agents_md: bool,
    #[serde(skip)]
    pub file: MarkdownFile,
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
        let Some(adding) = self.adding_pattern(path) else {
            return Match::No;
        };
        for pattern in &self.patterns {
            if pattern.subtracts && pattern.matches(path) {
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
            .find(|pattern| !pattern.subtracts && pattern.matches(path))
    }

    pub fn applies_to(&self, path: &str) -> bool {
        matches!(self.matching(path), Match::Always | Match::By(_))
    }
}
