//! A Markdown file of some kind, read by that kind's keys.

use serde_json::Value;

use super::{Item, Key};
use crate::diagnostic::{Code, Diagnostic};
use crate::disk::Bom;
use crate::document::Document;
use crate::path::FilePath;
use crate::sources::{Format, Source};
use crate::text::typo_of;

/// How far down a file's keys may stand when its `---` lines are wrong.
const HEADER_LINES: usize = 8;

/// A kind whose files are Markdown, with one item each.
pub trait MarkdownItem: Item {
    fn file(&self) -> &MarkdownFile;
}

#[derive(Debug)]
pub struct MarkdownFile {
    pub source: Source,
    pub document: Document,
    pub bom: Bom,
}

impl MarkdownFile {
    /// An error means that the file cannot be used. What leaves it usable goes to `diagnostics`.
    pub fn read(source: &Source, diagnostics: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let text = source.read(diagnostics)?;
        let bom = text.bom();
        let is_markdown = source
            .path
            .full()
            .extension()
            .is_some_and(|suffix| suffix.eq_ignore_ascii_case("md"));
        let document = if source.format == Format::Imported && !is_markdown {
            Document::without_header(text.into_lf())
        } else if source.format.is_plain_instructions() {
            Document::ignoring_header(text.into_lf())
        } else {
            Document::parse(text.into_lf(), &source.path, diagnostics)?
        };
        Ok(Self {
            source: source.clone(),
            document,
            bom,
        })
    }

    pub fn path(&self) -> &FilePath {
        &self.source.path
    }

    pub fn body(&self) -> &str {
        self.document.body()
    }

    pub fn value(&self, key: Key) -> Option<&Value> {
        self.document.header.value(key.name())
    }

    pub fn text(&self, key: Key) -> Option<String> {
        self.document.header.text(key.name())
    }

    /// Empty unless the value is a list or a string with commas.
    pub fn list(&self, key: Key) -> Vec<String> {
        self.document.header.list(key.name()).unwrap_or_default()
    }

    /// Its `name:`, when that is not its file name.
    pub fn alias(&self) -> Option<String> {
        self.text(Key::Name)
            .filter(|name| *name != self.source.name)
    }

    /// For a file with no `description`. Where one seems to be there, it says why that is not read.
    pub fn missing_description(&self, code: Code, message: &str) -> Diagnostic {
        let (header, name) = (&self.document.header, Key::Description.name());
        let missing =
            |cause: &str| self.diagnostic_at(Key::Description, code, format!("{message}: {cause}"));
        let mut first_lines = self.body().lines().take(HEADER_LINES);
        if !header.is_written()
            && first_lines.any(|line| line.contains("description:") || line.starts_with(name))
        {
            let help = "put a line of exactly `---` above the keys and another below them";
            return missing("its keys are not in a header").help(help);
        }
        if let Some(typo) = header
            .keys()
            .find(|key| *key != name && typo_of(key, [name]).is_some())
        {
            return missing(&format!("`{typo}` looks like a typo"))
                .at(header.span(typo))
                .suggest(Some(name));
        }
        if header.has(name) {
            let help = "write the text after the colon, in quotes if it starts with `#`";
            return missing("the key has no text").help(help);
        }
        self.diagnostic_at(Key::Description, code, message)
    }

    pub fn diagnostic_at(&self, key: Key, code: Code, message: impl Into<String>) -> Diagnostic {
        let span = self.document.header.span(key.name());
        Diagnostic::new(code, self.path(), message).at(span)
    }

    /// At one item of the key's value.
    pub fn diagnostic_at_item(
        &self,
        key: Key,
        item: &str,
        code: Code,
        message: impl Into<String>,
    ) -> Diagnostic {
        let span = self.document.header.span_of_item(key.name(), item);
        Diagnostic::new(code, self.path(), message).at(span)
    }
}
