//! A file's front matter: its values, where they stand, and what was wrong with it.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Map, Value};

use super::repair::{self, Unrepairable, indent_of, is_filler, key_of};
use super::yaml::{self, Parsed, YamlError};
use crate::diagnostic::{Code, Diagnostic, Position, capped};
use crate::text::typo_of;

#[derive(Debug, Default)]
pub struct Header {
    values: Map<String, Value>,
    /// Keys whose values were turned into text.
    repaired: Vec<String>,
    /// Keys that are written but have no value here.
    unreadable: BTreeSet<String>,
    raw: String,
    /// The lines of the file before `raw`.
    lines_before: usize,
}

/// A key is there, but its value is of no use.
#[derive(Debug)]
pub struct Unreadable {
    /// The key as written.
    pub key: String,
}

impl Header {
    pub(super) fn parse(
        raw: &str,
        lines_before: usize,
        path: &str,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let mut header = Self {
            raw: raw.to_owned(),
            lines_before,
            ..Self::default()
        };
        let too_complex = || {
            Diagnostic::new(
                Code::LimitExceeded,
                path,
                "the header nests too deeply, or its aliases expand too far",
            )
        };
        let duplicates = match yaml::parse(raw) {
            Ok(Parsed {
                value: Value::Object(values),
                duplicates,
            }) => {
                header.values = values;
                duplicates
            }
            Err(YamlError::TooComplex) => return Err(too_complex()),
            _ => match repair::fields(raw) {
                Ok(fields) => header.adopt(fields, path, found),
                Err(Unrepairable::TooComplex) => return Err(too_complex()),
                Err(Unrepairable::Prose(line)) => {
                    let message = "the header holds a line that is not YAML; its closing `---` may be missing";
                    return Err(Diagnostic::new(Code::HeaderInvalid, path, message)
                        .at(header.line_start(line)));
                }
            },
        };
        let mut seen = HashSet::new();
        found.extend(capped(duplicates.iter().filter(|key| seen.insert(*key)).map(|key| {
            let again = header.key_lines(key).nth(1).map_or(header.position(key), |line| header.line_start(line));
            let message = format!("`{key}` appears twice; the first is used, and Copilot CLI rejects such a header");
            Diagnostic::new(Code::DuplicateKey, path, message).at(again)
        })));
        Ok(header)
    }

    /// For a file with no header, notes the keys of one that was meant, such as a header below a title.
    pub(super) fn absent(text: &str) -> Self {
        let opening: Vec<&str> = text
            .lines()
            .take(20)
            .take_while(|line| !line.trim_start().starts_with("```"))
            .collect();
        let keys = opening
            .iter()
            .filter_map(|line| key_of(line.trim_start()))
            .map(|(key, _)| key.to_owned());
        Self {
            unreadable: keys.collect(),
            raw: opening.join("\n"),
            ..Self::default()
        }
    }

    /// Takes repaired fields, and returns the keys that came twice.
    fn adopt(
        &mut self,
        fields: Vec<repair::Field>,
        path: &str,
        found: &mut Vec<Diagnostic>,
    ) -> Vec<String> {
        let (mut duplicates, mut invalid, mut mended) = (Vec::new(), Vec::new(), Vec::new());
        for repair::Field {
            key,
            line,
            value,
            repaired_lines,
        } in fields
        {
            if self.values.contains_key(&key) || self.unreadable.contains(&key) {
                duplicates.push(key);
                continue;
            }
            let Some(value) = value else {
                invalid.push((key.clone(), line));
                self.unreadable.insert(key);
                continue;
            };
            mended.extend(repaired_lines.iter().map(|line| (key.clone(), *line)));
            if !repaired_lines.is_empty() {
                self.repaired.push(key.clone());
            }
            self.values.insert(key, value);
        }
        let flag = |code, key: &str, line, outcome: &str| {
            Diagnostic::new(
                code,
                path,
                format!("`{key}` is not valid YAML, and is {outcome}"),
            )
            .at(self.line_start(line))
        };
        found.extend(capped(
            invalid
                .iter()
                .map(|(key, line)| flag(Code::HeaderInvalid, key, *line, "ignored")),
        ));
        found.extend(capped(mended.iter().map(|(key, line)| {
            flag(
                Code::HeaderRepaired,
                key,
                *line,
                &format!("read as text; {}", self.copilot_reading(*line, path)),
            )
        })));
        duplicates
    }

    /// What Copilot's clients make of a header with this faulty line.
    fn copilot_reading(&self, line: usize, path: &str) -> &'static str {
        let written = self
            .raw
            .lines()
            .nth(line)
            .and_then(|line| key_of(line.trim_start()));
        let trips_vscode = written.is_some_and(|(_, value)| value.starts_with(['[', '\'', '"']));
        match (
            path.ends_with(".instructions.md"),
            path.ends_with(".prompt.md"),
            trips_vscode,
        ) {
            (true, _, true) => {
                "Copilot CLI keeps only `applyTo`, and VS Code can lose the keys after it"
            }
            (true, _, false) => "Copilot CLI keeps only `applyTo`",
            (_, true, true) => "VS Code can lose the keys after it",
            (_, true, false) => {
                "VS Code accepts it, but Copilot CLI would reject it in a skill made from this prompt"
            }
            (.., true) => "Copilot CLI rejects the file, and VS Code can lose the keys after it",
            (.., false) => "Copilot CLI rejects the file",
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        self.values.get(key)
    }

    /// The value as text. One that YAML took for a list or map, such as `[file]`, is given as written.
    pub fn text(&self, key: &str) -> Option<String> {
        let text = match self.value(key)? {
            Value::Array(_) | Value::Object(_) => key_of(
                self.raw
                    .lines()
                    .nth(self.key_lines(key).next()?)?
                    .trim_start(),
            )?
            .1
            .to_owned(),
            scalar => scalar_text(scalar)?,
        };
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.text(key)?.to_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        }
    }

    /// A list or comma string, for a key that limits nothing.
    pub fn list(&self, key: &str) -> Vec<String> {
        self.value(key)
            .and_then(|value| self.items(key, value))
            .unwrap_or_default()
    }

    /// The value of a key whose absence is more permissive than its presence, so that a near miss must not
    /// pass for absence.
    pub fn limiting(&self, key: &str) -> Result<Option<&Value>, Unreadable> {
        if let Some(value) = self.value(key) {
            return Ok(Some(value));
        }
        let mut written = self
            .keys()
            .chain(self.unreadable.iter().map(String::as_str));
        // With no header, only the exact key tells a slip from prose.
        let is_meant = |written: &&str| {
            if self.lines_before == 0 {
                *written == key
            } else {
                is_slip_for(written, key)
            }
        };
        if let Some(written) = written.find(is_meant) {
            return Err(Unreadable {
                key: written.to_owned(),
            });
        }
        // A key that is indented by mistake ends up inside the text above it.
        let mut texts = self
            .repaired
            .iter()
            .filter_map(|owner| self.value(owner)?.as_str());
        let swallowed = texts.any(|text| text.contains(&format!(" {key}:")));
        if swallowed
            && self
                .raw
                .lines()
                .any(|line| key_of(line.trim_start()).is_some_and(|(found, _)| found == key))
        {
            return Err(Unreadable {
                key: key.to_owned(),
            });
        }
        Ok(None)
    }

    /// A limiting key's list or comma string.
    pub fn limiting_list(&self, key: &str) -> Result<Option<Vec<String>>, Unreadable> {
        let items = |value| {
            self.items(key, value).ok_or_else(|| Unreadable {
                key: key.to_owned(),
            })
        };
        self.limiting(key)?.map(items).transpose()
    }

    fn items(&self, key: &str, value: &Value) -> Option<Vec<String>> {
        let text = match value {
            Value::Array(items) => {
                return items
                    .iter()
                    .filter(|item| !item.is_null())
                    .map(scalar_text)
                    .collect();
            }
            Value::Object(map) if map.values().all(Value::is_null) => self.text(key)?,
            scalar => scalar_text(scalar)?,
        };
        let is_cut_short =
            text.starts_with(['"', '\'']) || (text.starts_with('[') && !repair::is_balanced(&text));
        if is_cut_short && self.repaired.iter().any(|repaired| repaired == key) {
            return None;
        }
        Some(
            repair::split_commas(&text)
                .into_iter()
                .map(str::to_owned)
                .collect(),
        )
    }

    pub fn position(&self, key: &str) -> Position {
        let anywhere = || {
            self.raw
                .lines()
                .position(|line| key_of(line.trim_start()).is_some_and(|(found, _)| found == key))
        };
        self.key_lines(key)
            .next()
            .or_else(anywhere)
            .map(|line| self.line_start(line))
            .unwrap_or_default()
    }

    /// Where `needle` first stands as a whole item in the value of `key`, or else where the key does.
    pub fn position_in(&self, key: &str, needle: &str) -> Position {
        let Some(first) = self.key_lines(key).next() else {
            return self.position(key);
        };
        let is_edge = |character: Option<char>| {
            character.is_none_or(|c| c.is_whitespace() || "'\",[]:".contains(c))
        };
        let found = self
            .raw
            .lines()
            .enumerate()
            .skip(first)
            .find_map(|(index, line)| {
                let from = if index == first { line.find(':')? } else { 0 };
                let (offset, _) = line.match_indices(needle).find(|(at, _)| {
                    *at >= from
                        && is_edge(line[..*at].chars().next_back())
                        && is_edge(line[at + needle.len()..].chars().next())
                })?;
                Some(Position {
                    line: self.lines_before + index + 1,
                    column: line[..offset].chars().count() + 1,
                })
            });
        found.unwrap_or_else(|| self.line_start(first))
    }

    /// The lines where `key` stands at the top level.
    fn key_lines(&self, key: &str) -> impl Iterator<Item = usize> {
        let margin = self
            .raw
            .lines()
            .find(|line| !is_filler(line))
            .map_or(0, indent_of);
        let is_key = move |line: &str| {
            indent_of(line) <= margin
                && key_of(line.trim_start()).is_some_and(|(found, _)| found == key)
        };
        self.raw
            .lines()
            .enumerate()
            .filter(move |(_, line)| is_key(line))
            .map(|(index, _)| index)
    }

    fn line_start(&self, index: usize) -> Position {
        Position {
            line: self.lines_before + index + 1,
            column: self.raw.lines().nth(index).map_or(0, indent_of) + 1,
        }
    }
}

fn is_slip_for(written: &str, key: &str) -> bool {
    match (written, key) {
        ("appliesTo", "applyTo") => true,
        // A key in its own right, and not a slip for `agents`.
        ("agent", _) => false,
        _ => typo_of(written, [key]).is_some(),
    }
}

fn scalar_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    }
}
