//! Text as people write it: Markdown with front matter, its links, and JSON with comments. Nothing
//! here reads the disk.

mod fix;
mod header;
pub mod json;
mod json_locator;
pub mod links;
mod locate;
mod repair;
mod split;
#[cfg(test)]
mod tests;
pub mod typed;
mod yaml;
mod yaml_list;

use std::ops::Range;

pub use header::Header;
use split::{Layout, split};
pub use yaml_list::YamlList;

use crate::diagnostic::{Code, Diagnostic, Fix, Position, Span};
use crate::path::FilePath;

const HEADER_LIMIT: usize = 64 << 10;

/// A Markdown file's text, with LF line ends.
#[derive(Debug)]
pub struct Document {
    pub header: Header,
    text: String,
    body: Range<usize>,
}

impl Document {
    /// An error means that the file cannot be used. What leaves it usable goes to `diagnostics`.
    pub fn parse(
        text: String,
        path: &FilePath,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let layout = split(&text);
        let header = header_of(&text, &layout, path, diagnostics)?;
        Ok(Self::assemble(header, text, layout))
    }

    /// For a file in which no header counts. One that is there is still left out of the body.
    pub fn ignoring_header(text: String) -> Self {
        let layout = split(&text);
        Self::assemble(Header::default(), text, layout)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// For a file that is no Markdown, in which a `---` is text.
    pub fn without_header(text: String) -> Self {
        Self::assemble(Header::default(), text, Layout::NoHeader)
    }

    fn assemble(header: Header, text: String, layout: Layout) -> Self {
        let untrimmed = match layout {
            Layout::Header { body, .. } => body,
            Layout::NoHeader | Layout::Unclosed => 0..text.len(),
        };
        let from_first_line = text[untrimmed.clone()].trim_start_matches('\n');
        let start = untrimmed.end - from_first_line.len();
        let body = start..start + from_first_line.trim_end().len();
        Self { header, text, body }
    }

    pub fn body(&self) -> &str {
        &self.text[self.body.clone()]
    }

    pub fn body_start(&self) -> Position {
        Position::of(&self.text, self.body.start)
    }

    /// Where `key` stands as a header's line outside the header: below a title, say, or in a
    /// second header. In a file that has a header, only such a block at the body's top is searched.
    pub fn stray_key(&self, key: &str) -> Option<Span> {
        let mut searched = self.body();
        if self.header.is_written() {
            let Layout::Header {
                yaml,
                displaced_by: None,
                ..
            } = split(searched)
            else {
                return None;
            };
            searched = &searched[..yaml.end];
        }
        locate::stray_key(searched, self.body_start(), key)
    }
}

fn header_of(
    text: &str,
    layout: &Layout,
    path: &FilePath,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Header, Diagnostic> {
    let (yaml, displaced_by) = match layout {
        Layout::NoHeader => return Ok(Header::default()),
        Layout::Unclosed => {
            return Err(unclosed(text, path));
        }
        Layout::Header {
            yaml, displaced_by, ..
        } => (yaml, displaced_by),
    };
    if yaml.len() > HEADER_LIMIT {
        let message = "the header is larger than the limit of 64 KiB";
        return Err(Diagnostic::new(Code::LimitExceeded, path, message));
    }
    if let Some(preamble) = displaced_by {
        let message =
            format!("{preamble} comes before the header, so only jumpseat sees the header");
        let mut diagnostic = Diagnostic::new(Code::HeaderDisplaced, path, message);
        diagnostic.fix = fix::header_to_top(text, layout).map(|edits| Box::new(Fix::Edits(edits)));
        diagnostics.push(diagnostic);
    }
    let first_line = Position::of(text, yaml.start).line;
    let lines = locate::HeaderLines::new(&text[yaml.clone()], first_line);
    Header::parse(lines, path, diagnostics)
}

fn unclosed(text: &str, path: &FilePath) -> Diagnostic {
    let message = "the header has no closing `---` line";
    let diagnostic = Diagnostic::new(Code::HeaderInvalid, path, message);
    let is_near_miss = |line: &str| line.trim_start().starts_with("--") || line.ends_with("---");
    let mut lines = text
        .lines()
        .enumerate()
        .filter(|(_, line)| is_near_miss(line));
    match lines.nth(1) {
        Some((index, _)) => diagnostic
            .at(Position {
                line: index + 1,
                column: 1,
            })
            .help("write exactly three hyphens here, on a line of their own"),
        None => diagnostic.help("add one below its last key"),
    }
}
