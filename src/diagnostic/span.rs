//! Places in a file's text.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

/// Both numbers start at 1, and the column counts characters. They are the same in the file as it
/// was saved, whatever its byte order mark and line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Default for Position {
    fn default() -> Self {
        Self { line: 1, column: 1 }
    }
}

impl Position {
    pub fn of(text: &str, offset: usize) -> Self {
        Self::default().after(&text[..text.floor_char_boundary(offset)])
    }

    /// Where `text` ends when it starts here.
    pub fn after(self, text: &str) -> Self {
        match text.rsplit_once('\n') {
            Some((before, last)) => Self {
                line: self.line + 1 + memchr::memchr_iter(b'\n', before.as_bytes()).count(),
                column: 1 + last.chars().count(),
            },
            None => Self {
                line: self.line,
                column: self.column + text.chars().count(),
            },
        }
    }
}

/// A range of a file's text. Lines and columns start at 1, columns count characters, and the end is
/// not included. What concerns a whole file has the empty range at its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Span {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

impl Span {
    /// The span of `text` when it starts at `start`.
    pub fn covering(start: Position, text: &str) -> Self {
        let end = start.after(text);
        Self {
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        }
    }

    pub fn is_empty(self) -> bool {
        (self.line, self.column) == (self.end_line, self.end_column)
    }

    pub fn of(text: &str, bytes: Range<usize>) -> Self {
        let start = Position::of(text, bytes.start);
        Self::covering(start, text.get(bytes).unwrap_or_default())
    }
}

impl From<Position> for Span {
    fn from(position: Position) -> Self {
        Self::covering(position, "")
    }
}

impl Default for Span {
    fn default() -> Self {
        Position::default().into()
    }
}
