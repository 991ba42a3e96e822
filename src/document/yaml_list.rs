//! A YAML file that is a list of maps, and where its items and their keys stand.

use serde_json::Value;

use super::repair::indent_of;
use super::yaml::{self, Budget, YamlError};
use crate::diagnostic::{Code, Diagnostic, Position, Span};
use crate::path::FilePath;

pub struct YamlList {
    pub items: Vec<Value>,
    lines: Vec<String>,
    /// The index of each item's first line. Empty for a list in brackets.
    starts: Vec<usize>,
}

impl YamlList {
    /// An error is reported as `code`.
    pub fn parse(text: &str, path: &FilePath, code: Code) -> Result<Self, Diagnostic> {
        let parsed = match yaml::parse(text, &mut Budget::default()) {
            Ok(parsed) => parsed,
            Err(YamlError::Syntax { cause, position }) => {
                let invalid = Diagnostic::new(code, path, format!("not valid YAML: {cause}"));
                let help = "indent with spaces, and put values that hold punctuation in quotes";
                return Err(invalid.at(position).help(help));
            }
            Err(YamlError::TooComplex) => {
                let message = "it is nested too deeply, or too large once its aliases are expanded";
                return Err(Diagnostic::new(Code::LimitExceeded, path, message).help("split it"));
            }
        };
        let items = match parsed.value {
            Value::Array(items) => items,
            Value::Null => Vec::new(),
            _ => {
                let invalid = Diagnostic::new(code, path, "it is not a list");
                return Err(invalid.help("start each item with `- `, and put no key above them"));
            }
        };
        let lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let starts = item_starts(&lines);
        let list = Self {
            items,
            lines,
            starts,
        };
        if let Some(repeat) = parsed.repeats.first() {
            let message = format!("`{}` appears twice in one item", repeat.key);
            let repeated = Diagnostic::new(code, path, message).at(list.second_of(&repeat.key));
            return Err(repeated.help("remove one, or start the next item with `- `"));
        }
        Ok(list)
    }

    /// The first line of an item.
    pub fn span_of_item(&self, index: usize) -> Span {
        let line = self.starts.get(index).map_or(1, |start| start + 1);
        Position { line, column: 1 }.into()
    }

    /// Where `key` first stands in an item, at any depth, or else the item.
    pub fn span_of_key(&self, index: usize, key: &str) -> Span {
        let spans = self.spans_of_key(index, key);
        spans.first().copied().unwrap_or(self.span_of_item(index))
    }

    fn second_of(&self, key: &str) -> Span {
        let mut indexes = 0..self.starts.len();
        let second = indexes.find_map(|index| self.spans_of_key(index, key).get(1).copied());
        second.unwrap_or_default()
    }

    /// The first two.
    fn spans_of_key(&self, index: usize, key: &str) -> Vec<Span> {
        let mut spans = Vec::new();
        let Some(&start) = self.starts.get(index) else {
            return spans;
        };
        let end = self
            .starts
            .get(index + 1)
            .copied()
            .unwrap_or(self.lines.len());
        for (number, line) in (start + 1..).zip(&self.lines[start..end]) {
            for (offset, _) in line.match_indices(key).filter(|_| !key.is_empty()) {
                let before = &line[..offset];
                let starts_a_key =
                    before.trim().is_empty() || before.trim_end().ends_with(['-', '{', ',']);
                // In braces a key needs no colon.
                if starts_a_key && line[offset + key.len()..].starts_with([':', ',', '}']) {
                    let position = Position {
                        line: number,
                        column: 1,
                    }
                    .after(before);
                    spans.push(Span::covering(position, key));
                }
                if spans.len() == 2 {
                    return spans;
                }
            }
        }
        spans
    }
}

fn item_starts(lines: &[String]) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut margin = None;
    for (index, line) in lines.iter().enumerate() {
        let is_item = line.trim() == "-" || line.trim_start().starts_with("- ");
        if is_item && *margin.get_or_insert(indent_of(line)) == indent_of(line) {
            starts.push(index);
        }
    }
    starts
}
