//! Applying edits to a file's text as it is stored, whatever its line ends.

use std::ops::Range;

use crate::diagnostic::Edit;

const BOM: char = '\u{feff}';

pub struct Draft {
    stored: String,
    /// The offset of each line.
    lines: Vec<usize>,
    taken: Vec<Replacement>,
}

#[derive(PartialEq)]
struct Replacement {
    bytes: Range<usize>,
    text: String,
}

impl Draft {
    pub fn of(stored: String) -> Self {
        let mut lines = vec![stored.len() - stored.strip_prefix(BOM).unwrap_or(&stored).len()];
        for (offset, _) in stored.match_indices(['\r', '\n']) {
            if !stored[offset..].starts_with("\r\n") {
                lines.push(offset + 1);
            }
        }
        Self {
            stored,
            lines,
            taken: Vec::new(),
        }
    }

    /// Whether each edit finds the text that it expects.
    pub fn fits(&self, edits: &[Edit]) -> bool {
        !edits.is_empty() && edits.iter().all(|edit| self.locate(edit).is_some())
    }

    /// Takes all of `edits` or, if one touches an earlier edit, none. Returns which.
    pub fn take(&mut self, edits: &[Edit]) -> bool {
        let Some(located) = edits
            .iter()
            .map(|edit| self.locate(edit))
            .collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        let touches = |new: &Replacement| {
            self.taken
                .iter()
                .any(|old| new.bytes.start <= old.bytes.end && old.bytes.start <= new.bytes.end)
        };
        if located.iter().any(touches) {
            return false;
        }
        self.taken.extend(located);
        true
    }

    pub fn finish(mut self) -> String {
        self.taken
            .sort_by_key(|replacement| replacement.bytes.start);
        for Replacement { bytes, text } in self.taken.into_iter().rev() {
            self.stored.replace_range(bytes, &text);
        }
        self.stored
    }

    fn locate(&self, edit: &Edit) -> Option<Replacement> {
        if edit.removes_bom {
            return Some(Replacement {
                bytes: 0..self.lines[0],
                text: String::new(),
            });
        }
        let span = edit.span;
        let bytes =
            self.offset(span.line, span.column)?..self.offset(span.end_line, span.end_column)?;
        let old = self
            .stored
            .get(bytes.clone())?
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        // Only an edit that starts a line adds lines.
        let line_end = if self.stored[..bytes.start].ends_with("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        (old == edit.old).then(|| Replacement {
            bytes,
            text: edit.text.replace('\n', line_end),
        })
    }

    fn offset(&self, line: usize, column: usize) -> Option<usize> {
        let start = *self.lines.get(line - 1)?;
        let before: usize = self.stored[start..]
            .chars()
            .take(column - 1)
            .map(char::len_utf8)
            .sum();
        Some(start + before)
    }
}
