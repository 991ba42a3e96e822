//! Instruction files: which apply, and the text that the model gets.

mod delivery;
mod glob;
mod lookup;
mod system;

use std::fs;

use schemars::JsonSchema;
use serde::Serialize;

pub use delivery::{Step, touched_paths};
pub use glob::Pattern;
pub use lookup::{Request, Response, lookup};
pub use system::system_text;

use crate::catalog::{Catalog, Item, Kind, MAIN_INSTRUCTIONS, Skip, Source, Status, discover};
use crate::diagnostic::{Code, Diagnostic, capped};
use crate::document::Document;
use crate::text::summary;
use crate::workspace::Workspace;

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Instruction {
    pub description: Option<String>,
    /// Its patterns as written.
    pub apply_to: Vec<String>,
    pub always: bool,
    #[serde(skip)]
    pub patterns: Vec<Pattern>,
    #[serde(skip)]
    pub document: Document,
}

pub enum Match<'a> {
    Always,
    By(&'a Pattern),
    SubtractedBy(&'a Pattern),
    No,
}

impl Item for Instruction {
    const KIND: Kind = Kind::Instruction;

    fn load(source: &Source, found: &mut Vec<Diagnostic>) -> Result<Self, Skip> {
        if source.file.ends_with(MAIN_INSTRUCTIONS) {
            let document = source.open()?;
            return Ok(Self {
                description: None,
                apply_to: Vec::new(),
                always: true,
                patterns: Vec::new(),
                document,
            });
        }
        let document = source.open()?.with_header(found)?;
        let header = &document.header;
        if header
            .list("excludeAgent")
            .iter()
            .any(|agent| matches!(agent.as_str(), "coding-agent" | "cloud-agent"))
        {
            return Err(Skip::Intended("`excludeAgent` excludes the coding agent"));
        }
        let apply_to = match header.value("applyTo") {
            Some(serde_json::Value::Null) => None,
            _ => header
                .limiting_list("applyTo")
                .map_err(|key| document.flag_unreadable(Code::ApplyToUnreadable, "applyTo", key))?,
        };
        let apply_to = apply_to
            .unwrap_or_default()
            .into_iter()
            .filter(|pattern| !pattern.is_empty())
            .collect::<Vec<_>>();
        let patterns = parse_patterns(&apply_to, &document, found)?;
        let always = patterns.is_empty()
            || (patterns.iter().any(Pattern::is_everything)
                && !patterns.iter().any(|pattern| pattern.subtracts));
        Ok(Self {
            description: header.text("description"),
            apply_to,
            always,
            patterns,
            document,
        })
    }

    fn document(&self) -> &Document {
        &self.document
    }
}

/// A bad pattern costs that pattern, unless the rest would then apply to more than was meant.
fn parse_patterns(
    written: &[String],
    document: &Document,
    found: &mut Vec<Diagnostic>,
) -> Result<Vec<Pattern>, Diagnostic> {
    let (mut patterns, mut invalid) = (Vec::new(), Vec::new());
    for text in written {
        match Pattern::parse(text) {
            Ok(pattern) => patterns.push(pattern),
            Err(why) => invalid.push((text, why)),
        }
    }
    let flag = |(text, why): (&String, String)| {
        let message = format!("`{}` is not a valid glob: {why}", summary(text, 60));
        document.flag_item(Code::GlobInvalid, "applyTo", text, message)
    };
    let fatal = invalid
        .pop_if(|_| patterns.iter().all(|pattern| pattern.subtracts))
        .map(flag);
    found.extend(capped(invalid.into_iter().map(flag)));
    fatal.map_or(Ok(patterns), Err)
}

impl Instruction {
    pub fn is_main(&self) -> bool {
        self.document.file.ends_with(MAIN_INSTRUCTIONS)
    }

    /// `path` is relative to the project root.
    pub fn matching(&self, path: &str) -> Match<'_> {
        if self.always {
            return Match::Always;
        }
        let mut adding = self
            .patterns
            .iter()
            .filter(|pattern| !pattern.subtracts)
            .peekable();
        // A subtraction that stands alone starts from everything.
        let matched = if adding.peek().is_none() {
            self.patterns.first()
        } else {
            adding.find(|pattern| pattern.matches(path))
        };
        let Some(matched) = matched else {
            return Match::No;
        };
        self.patterns
            .iter()
            .find(|pattern| pattern.subtracts && pattern.matches(path))
            .map_or(Match::By(matched), Match::SubtractedBy)
    }

    pub fn applies_to(&self, path: &str) -> bool {
        matches!(self.matching(path), Match::Always | Match::By(_))
    }
}

/// The instructions, less any file that OpenCode already sends as AGENTS.md.
pub fn load(workspace: &Workspace) -> Catalog<Instruction> {
    let discovery = discover(workspace, Kind::Instruction);
    let folders = workspace.project_folders().chain(
        workspace
            .reads_user_files()
            .then_some(workspace.env.opencode_config.as_path()),
    );
    let candidates = folders
        .map(|folder| folder.join("AGENTS.md"))
        .filter(|file| file.exists());
    let agents_md: Vec<_> = candidates
        .filter_map(|file| fs::canonicalize(file).ok())
        .collect();
    let is_sent: Vec<bool> = discovery
        .sources
        .iter()
        .map(|source| agents_md.contains(&source.real))
        .collect();
    let mut catalog = Catalog::of(discovery);
    for (entry, _) in catalog
        .entries
        .iter_mut()
        .zip(is_sent)
        .filter(|(_, is_sent)| *is_sent)
    {
        entry.set_aside(
            Status::Shadowed,
            "it is the AGENTS.md that OpenCode already sends",
        );
    }
    catalog
}
