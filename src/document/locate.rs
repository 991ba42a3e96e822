//! Where keys and values stand in front matter. `serde_yaml` gives no positions, so lines are scanned.

use super::links::{covers, fenced_code};
use super::repair::{indent_of, is_filler, key_of};
use crate::diagnostic::{Position, Span};

/// The text between a header's two `---` lines. A line's index counts from 0 there.
#[derive(Debug, Default)]
pub struct HeaderLines {
    pub text: String,
    /// The number of its first line in the file. 0 when the file has no header.
    pub first_line: usize,
}

impl HeaderLines {
    pub fn new(text: &str, first_line: usize) -> Self {
        Self {
            text: text.to_owned(),
            first_line,
        }
    }

    /// What follows the key on a line.
    pub fn value_on(&self, index: usize) -> Option<&str> {
        let line = self.text.lines().nth(index)?;
        key_of(line.trim_start()).map(|(_, value)| value)
    }

    /// The lines on which `key` stands at the top level.
    pub fn top_level_lines(&self, key: &str) -> Vec<usize> {
        let first_content = self.text.lines().find(|line| !is_filler(line));
        let margin = first_content.map_or(0, indent_of);
        let mut indexes = Vec::new();
        for (index, line) in self.text.lines().enumerate() {
            if indent_of(line) <= margin && has_key(line, key) {
                indexes.push(index);
            }
        }
        indexes
    }

    /// The first line on which `key` stands at the top level, or else at any depth.
    pub fn line_of(&self, key: &str) -> Option<usize> {
        match self.top_level_lines(key).first() {
            Some(index) => Some(*index),
            None => self.text.lines().position(|line| has_key(line, key)),
        }
    }

    /// The first top-level line that has `key` without its colon, as in `tools [read]`, or with a
    /// full-width one.
    pub fn line_without_colon(&self, key: &str) -> Option<usize> {
        self.text.lines().position(|line| {
            let rest = line.strip_prefix(key);
            rest.is_some_and(|rest| rest.starts_with([' ', '=', '：'])) && key_of(line).is_none()
        })
    }

    /// The key of a line, or all of a line that has none.
    pub fn span_of_line(&self, index: usize) -> Span {
        let line = self.text.lines().nth(index).unwrap_or_default();
        key_span(line, self.first_line + index)
    }

    /// Where `item` first stands whole in the value of `key`, such as `b` in `tools: [ab, b]`.
    pub fn span_of_item(&self, key: &str, item: &str) -> Option<Span> {
        let key_line = *self.top_level_lines(key).first()?;
        for (index, line) in self.text.lines().enumerate().skip(key_line) {
            let value_start = if index == key_line {
                line.find(':').unwrap_or(0)
            } else {
                0
            };
            for (offset, _) in line.match_indices(item) {
                let (before, after) = (&line[..offset], &line[offset + item.len()..]);
                let is_whole = is_edge(before.chars().next_back()) && is_edge(after.chars().next());
                if offset >= value_start && is_whole {
                    return Some(span_in_line(self.first_line + index, before, item));
                }
            }
        }
        None
    }
}

fn has_key(line: &str, key: &str) -> bool {
    key_of(line.trim_start()).is_some_and(|(written, _)| written == key)
}

fn is_edge(neighbour: Option<char>) -> bool {
    neighbour.is_none_or(|character| character.is_whitespace() || "'\",[]:".contains(character))
}

fn key_span(line: &str, number: usize) -> Span {
    let content = line.trim();
    let marked = key_of(content).map_or(content, |(key, _)| key);
    let offset = line.find(marked).unwrap_or(0);
    span_in_line(number, &line[..offset], marked)
}

fn span_in_line(line: usize, before: &str, marked: &str) -> Span {
    let start = Position { line, column: 1 }.after(before);
    Span::covering(start, marked)
}

/// The first line of `text` that starts with `key`, outside code. Letter case, `-` and `_` make no
/// difference, but a looser match would take prose for a key.
pub fn stray_key(text: &str, start: Position, key: &str) -> Option<Span> {
    let mut fences = None;
    let mut offset = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        // This runs on every line of a file that has no header, and most differ at once.
        let opening = line.trim_start().trim_start_matches(['"', '\'']);
        let is_key = letters_of(opening).next() == letters_of(key).next()
            && key_of(line.trim_start()).is_some_and(|(written, _)| stands_for(written, key));
        if is_key {
            let fences = fences.get_or_insert_with(|| fenced_code(text));
            if !covers(fences, offset + indent_of(line)) {
                return Some(key_span(line, start.line + index));
            }
        }
        offset += line.len();
    }
    None
}

/// Whether two keys differ at most in letter case, `-` and `_`.
pub fn has_same_letters(written: &str, key: &str) -> bool {
    letters_of(written).eq(letters_of(key))
}

fn letters_of(name: &str) -> impl Iterator<Item = char> {
    let letters = name.chars().filter(|letter| !['-', '_'].contains(letter));
    letters.flat_map(char::to_lowercase)
}

fn stands_for(written: &str, key: &str) -> bool {
    // A one-word key with a capital, such as `Tools:`, is how a line of prose starts.
    let is_one_word = key.chars().all(|character| character.is_ascii_lowercase());
    written == key || (!is_one_word && has_same_letters(written, key))
}
