//! Files as people save them: bounded reads, front matter, links and JSON.

mod header;
pub mod json;
pub mod links;
mod read;
mod repair;
mod split;
#[cfg(test)]
mod tests;
mod write;
mod yaml;

use std::path::{Path, PathBuf};

pub use header::{Header, Unreadable};
use read::Text;
pub use read::{ReadError, decode, read, read_start};
use split::{Layout, split};
pub use write::write_atomically;

use crate::diagnostic::{Code, Diagnostic, Position};

const HEADER_LIMIT: usize = 64 << 10;
/// Holds nearly every header, so that listing files does not read their bodies.
const FIRST_READ: u64 = 2048;

/// A Markdown file whose header has been read.
#[derive(Debug)]
pub struct Document {
    pub header: Header,
    /// The file as it was found, which may be a link.
    pub file: PathBuf,
    /// `file` with its links resolved.
    pub real: PathBuf,
    /// The file as it is shown to people and the model.
    pub path: String,
    start: Text,
}

pub struct Body {
    pub text: String,
    pub position: Position,
}

impl Document {
    /// Reads no header, for a file in which none counts.
    pub fn open(file: &Path, real: &Path, path: &str) -> Result<Self, Diagnostic> {
        let start = read_start(file, FIRST_READ).map_err(|error| error.diagnostic(path))?;
        Ok(Self {
            header: Header::default(),
            file: file.to_owned(),
            real: real.to_owned(),
            path: path.to_owned(),
            start,
        })
    }

    /// Problems that leave the file usable go to `found`.
    pub fn with_header(mut self, found: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let settles_header = |text: &str| match split(text) {
            Layout::Header { body, .. } => body.start < text.len(),
            Layout::NoHeader => text.starts_with('#'),
            Layout::Unclosed => false,
        };
        if !self.start.is_whole && !settles_header(&self.start.content) {
            self.start = read(&self.file).map_err(|error| error.diagnostic(&self.path))?;
        }
        self.header = header_of(&self.start.content, &self.path, found)?;
        Ok(self)
    }

    pub fn is_utf16(&self) -> bool {
        self.start
            .bom
            .is_some_and(|encoding| encoding != encoding_rs::UTF_8)
    }

    pub fn body(&self) -> Result<Body, Diagnostic> {
        let text = match self.start.is_whole {
            true => self.start.content.clone(),
            false => {
                read(&self.file)
                    .map_err(|error| error.diagnostic(&self.path))?
                    .content
            }
        };
        Ok(body_of(text))
    }

    /// A diagnostic at one of the header's keys.
    pub fn flag(&self, code: Code, key: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, &self.path, message).at(self.header.position(key))
    }

    /// A diagnostic at one item of a key's value.
    pub fn flag_item(
        &self,
        code: Code,
        key: &str,
        item: &str,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(code, &self.path, message).at(self.header.position_in(key, item))
    }

    /// Why a file with an unreadable limiting key is skipped.
    pub fn flag_unreadable(
        &self,
        code: Code,
        key: &str,
        Unreadable { key: written }: Unreadable,
    ) -> Diagnostic {
        match written == key {
            true => self.flag(
                code,
                key,
                format!("`{key}` is there but cannot be read, so the file is skipped"),
            ),
            false => self
                .flag(
                    code,
                    &written,
                    format!("`{written}` is not `{key}`, so the file is skipped"),
                )
                .suggest(Some(key)),
        }
    }
}

fn header_of(text: &str, path: &str, found: &mut Vec<Diagnostic>) -> Result<Header, Diagnostic> {
    let (yaml, displaced_by) = match split(text) {
        Layout::NoHeader => return Ok(Header::absent(text)),
        Layout::Unclosed => {
            return Err(Diagnostic::new(
                Code::HeaderInvalid,
                path,
                "the header has no closing `---` line",
            ));
        }
        Layout::Header {
            yaml, displaced_by, ..
        } => (yaml, displaced_by),
    };
    if yaml.len() > HEADER_LIMIT {
        return Err(Diagnostic::new(
            Code::LimitExceeded,
            path,
            "the header is larger than the limit of 64 KiB",
        ));
    }
    if let Some(preamble) = displaced_by {
        let message =
            format!("{preamble} comes before the header, so Copilot CLI and VS Code do not see it");
        found.push(Diagnostic::new(Code::HeaderDisplaced, path, message));
    }
    Header::parse(
        &text[yaml.clone()],
        Position::of(text, yaml.start).line - 1,
        path,
        found,
    )
}

fn body_of(mut text: String) -> Body {
    let range = match split(&text) {
        Layout::Header { body, .. } => body,
        Layout::NoHeader | Layout::Unclosed => 0..text.len(),
    };
    let body = text[range.clone()].trim_start_matches('\n');
    let start = range.end - body.len();
    let end = start + body.trim_end().len();
    let position = Position::of(&text, start);
    text.truncate(end);
    text.drain(..start);
    Body { text, position }
}
