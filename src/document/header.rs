//! A file's front matter: its values, and what was wrong with it.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Map, Value};

use super::locate::{HeaderLines, has_same_letters};
use super::repair::{self, Field, Unrepairable, without_comment};
use super::yaml::{self, Budget, Parsed, Repeat, YamlError};
use crate::diagnostic::{Capped, Client, Code, Diagnostic, Fix, Span};
use crate::path::FilePath;

#[derive(Debug, Default)]
pub struct Header {
    values: Map<String, Value>,
    /// Keys whose values were turned into text.
    repaired: BTreeSet<String>,
    /// Keys that are written, but whose values cannot be read even with repair.
    unreadable: BTreeSet<String>,
    /// Keys that came again with another value, or that hold a key which did.
    contradicted: BTreeSet<String>,
    lines: HeaderLines,
}

impl Header {
    pub(super) fn parse(
        lines: HeaderLines,
        path: &FilePath,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let mut header = Self {
            lines,
            ..Self::default()
        };
        let repeats = match yaml::parse(&header.lines.text, &mut Budget::default()) {
            Ok(Parsed {
                value: Value::Object(values),
                repeats,
            }) => {
                header.values = values;
                repeats
            }
            Err(YamlError::TooComplex) => return Err(too_complex(path)),
            Ok(_) | Err(YamlError::Syntax { .. }) => header.repair(path, diagnostics)?,
        };
        header.note_repeats(repeats, path, diagnostics);
        Ok(header)
    }

    /// Reads the header key by key, and returns the keys that came again.
    fn repair(
        &mut self,
        path: &FilePath,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Repeat>, Diagnostic> {
        let fields = match repair::fields(&self.lines.text) {
            Ok(fields) => fields,
            Err(Unrepairable::TooComplex) => return Err(too_complex(path)),
            Err(Unrepairable::Prose(line)) => {
                let (message, help) = if self.lines.text.contains("<<<<<<<") {
                    (
                        "the header has the markers of a merge conflict",
                        "keep one side, and remove the markers",
                    )
                } else {
                    (
                        "this line is inside the header, and is not `key: value`",
                        "if it is body text, put the closing `---` above it",
                    )
                };
                let invalid = Diagnostic::new(Code::HeaderInvalid, path, message);
                return Err(invalid.at(self.lines.span_of_line(line)).help(help));
            }
        };
        let mut repeats = Vec::new();
        let mut firsts = Vec::new();
        for mut field in fields {
            if self.has(&field.key) {
                repeats.push(Repeat {
                    differs: self.value(&field.key) != field.value.as_ref(),
                    top_level_key: field.key.clone(),
                    key: field.key,
                });
                continue;
            }
            repeats.append(&mut field.repeats);
            self.adopt(&field);
            firsts.push(field);
        }
        self.report_unreadable(&firsts, path, diagnostics);
        self.report_repaired(&firsts, path, diagnostics);
        Ok(repeats)
    }

    fn adopt(&mut self, field: &Field) {
        let key = field.key.clone();
        let Some(value) = &field.value else {
            self.unreadable.insert(key);
            return;
        };
        if !field.repaired_lines.is_empty() {
            self.repaired.insert(key.clone());
        }
        self.values.insert(key, value.clone());
    }

    fn report_unreadable(
        &self,
        fields: &[Field],
        path: &FilePath,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let mut capped = Capped::new(diagnostics);
        for field in fields {
            if field.value.is_none() && !capped.is_full() {
                let message = format!("`{}` is not valid YAML, and is ignored", field.key);
                let span = self.lines.span_of_line(field.line);
                capped.push(Diagnostic::new(Code::HeaderInvalid, path, message).at(span));
            }
        }
    }

    fn report_repaired(
        &self,
        fields: &[Field],
        path: &FilePath,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let mut capped = Capped::new(diagnostics);
        for field in fields.iter().filter(|field| field.value.is_some()) {
            for &line in &field.repaired_lines {
                if capped.is_full() {
                    return;
                }
                let value = self.lines.value_on(line).unwrap_or_default();
                let (effect, clients) = copilot_reading(path, value);
                let key = &field.key;
                let message = format!("`{key}` is not valid YAML, and is read as text; {effect}");
                let diagnostic = Diagnostic::new(Code::HeaderRepaired, path, message);
                let diagnostic = diagnostic
                    .at(self.lines.span_of_line(line))
                    .only_in(clients);
                let written = field.repaired_values.iter().find(|(own, _)| *own == line);
                let mut diagnostic = self.with_advice(diagnostic, written);
                // A fix repeats the value, which may be a secret of a server or a hook.
                if key.starts_with("mcp") || key.starts_with("hook") {
                    diagnostic.fix = None;
                }
                capped.push(diagnostic);
            }
        }
    }

    /// `written` is the value that does not parse, with its line. Without one the fault is in the layout.
    fn with_advice(&self, diagnostic: Diagnostic, written: Option<&(usize, String)>) -> Diagnostic {
        let Some((line, value)) = written else {
            return diagnostic
                .help("write `key: value` with a space after the colon, and indent with spaces");
        };
        let mut diagnostic = match value.trim_end().as_bytes() {
            [b'"', .., b'"'] => diagnostic
                .help("inside double quotes, write `\\\"` for a quote and `\\\\` for a backslash"),
            [b'\'', .., b'\''] => diagnostic.help("inside single quotes, write `''` for a quote"),
            [b'[', .., b']'] => diagnostic.help("put each item in quotes"),
            [b'"' | b'\'', ..] => diagnostic.help("put one pair of quotes around the whole value"),
            _ => diagnostic,
        };
        diagnostic.fix = self
            .lines
            .quoting(*line, value)
            .map(|edit| Box::new(Fix::Edits(vec![edit])));
        diagnostic
    }

    /// The fix that gives `key` this text, if its value stands on its own line.
    pub fn rewriting(&self, key: &str, text: &str) -> Option<Fix> {
        let line = *self.lines.top_level_lines(key).first()?;
        let written = self
            .lines
            .value_on(line)
            .filter(|written| without_comment(written).ends_with([']', '}']))?;
        Some(Fix::Edits(vec![self.lines.replacement(
            line,
            written,
            &text.into(),
        )?]))
    }

    fn note_repeats(
        &mut self,
        repeats: Vec<Repeat>,
        path: &FilePath,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let mut capped = Capped::new(diagnostics);
        let mut reported = HashSet::new();
        for repeat in repeats {
            if repeat.differs {
                self.contradicted.insert(repeat.top_level_key);
            }
            let key = repeat.key;
            if capped.is_full() || reported.contains(&key) {
                continue;
            }
            let span = match self.lines.top_level_lines(&key).get(1) {
                Some(second) => self.lines.span_of_line(*second),
                None => self.span(&key),
            };
            let message = format!(
                "`{key}` appears twice; jumpseat uses the first, and other clients may not"
            );
            capped.push(Diagnostic::new(Code::DuplicateKey, path, message).at(span));
            reported.insert(key);
        }
    }

    /// Whether the file has a header at all.
    pub fn is_written(&self) -> bool {
        self.lines.first_line > 0
    }

    /// Every key that is written, also those whose values cannot be read.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.values
            .keys()
            .chain(&self.unreadable)
            .map(String::as_str)
    }

    pub fn has(&self, key: &str) -> bool {
        self.values.contains_key(key) || self.unreadable.contains(key)
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        self.values.get(key)
    }

    /// Whether `key` came again with another value, perhaps as `Key`, or holds a key that did.
    pub fn is_contradicted(&self, key: &str) -> bool {
        let is_other_value = |written: &str| {
            written != key
                && has_same_letters(written, key)
                && self.value(written) != self.value(key)
        };
        self.contradicted.contains(key) || (self.has(key) && self.keys().any(is_other_value))
    }

    /// Where `key` stands if it has ended up inside the text above it, because it was indented by
    /// mistake or lacks its colon.
    pub fn swallowed(&self, key: &str) -> Option<Span> {
        let as_text = format!(" {key}:");
        let holds_it = |owner: &String| {
            let text = self.value(owner).and_then(Value::as_str);
            text.is_some_and(|text| text.contains(&as_text))
        };
        let line = if self.repaired.iter().any(holds_it) {
            self.lines.line_of(key)
        } else if self.repaired.is_empty() && self.unreadable.is_empty() {
            // The header is valid YAML, so such a line is inside quotes.
            None
        } else {
            self.lines.line_without_colon(key)
        };
        Some(self.lines.span_of_line(line?))
    }

    /// The value as text. One that YAML took for a list or map, such as `[file]`, is given as
    /// written.
    pub fn text(&self, key: &str) -> Option<String> {
        let text = match self.value(key)? {
            Value::Array(_) | Value::Object(_) => {
                let line = *self.lines.top_level_lines(key).first()?;
                without_comment(self.lines.value_on(line)?).to_owned()
            }
            scalar => scalar_text(scalar)?,
        };
        if text.is_empty() { None } else { Some(text) }
    }

    pub fn boolean(&self, key: &str) -> Option<bool> {
        match self.text(key)?.to_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        }
    }

    /// A list, or a string with commas between the items. `None` for any other value.
    pub fn list(&self, key: &str) -> Option<Vec<String>> {
        let text = match self.value(key)? {
            Value::Array(values) => {
                let mut items = Vec::new();
                for value in values.iter().filter(|value| !value.is_null()) {
                    items.push(scalar_text(value)?);
                }
                return Some(items);
            }
            // YAML reads the glob `{a,b}` as a map without values.
            Value::Object(map) if map.values().all(Value::is_null) => self.text(key)?,
            scalar => scalar_text(scalar)?,
        };
        if self.repaired.contains(key) && is_cut_short(&text) {
            return None;
        }
        let items = repair::split_commas(&text);
        Some(items.into_iter().map(str::to_owned).collect())
    }

    /// Where `key` stands, or else the start of the file.
    pub fn span(&self, key: &str) -> Span {
        match self.lines.line_of(key) {
            Some(line) => self.lines.span_of_line(line),
            None => Span::default(),
        }
    }

    /// Where `item` stands in the value of `key`, or else where the key does.
    pub fn span_of_item(&self, key: &str, item: &str) -> Span {
        self.lines
            .span_of_item(key, item)
            .unwrap_or_else(|| self.span(key))
    }
}

fn too_complex(path: &FilePath) -> Diagnostic {
    let message = "the header nests too deeply, or its aliases expand too far";
    Diagnostic::new(Code::LimitExceeded, path, message)
}

/// What Copilot's clients make of a header with this faulty value, and which of them mind it.
fn copilot_reading(path: &FilePath, value: &str) -> (String, &'static [Client]) {
    const VSCODE: &str = "VS Code can lose the keys after it";
    let path = path.shown();
    // VS Code does not read Claude's commands, and only VS Code reads prompts.
    let trips_vscode = value.starts_with(['[', '\'', '"']) && !path.contains("commands/");
    if path.ends_with(".prompt.md") {
        let otherwise =
            "VS Code accepts it, but Copilot CLI would reject it in a skill made from this prompt";
        let effect = if trips_vscode { VSCODE } else { otherwise };
        return (effect.to_owned(), &Client::COPILOTS);
    }
    let cli = if path.ends_with(".instructions.md") {
        "Copilot CLI keeps only `applyTo`"
    } else {
        "Copilot CLI rejects the file"
    };
    if trips_vscode {
        (format!("{cli}, and {VSCODE}"), &Client::COPILOTS)
    } else {
        (cli.to_owned(), &[Client::CopilotCli])
    }
}

/// Whether a quote or bracket was opened and never closed, as in `[read, search`.
fn is_cut_short(text: &str) -> bool {
    text.starts_with(['"', '\'']) || (text.starts_with('[') && !repair::is_balanced(text))
}

fn scalar_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
}
