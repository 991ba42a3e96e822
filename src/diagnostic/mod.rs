//! What loaders and `check` report about a file.

mod client;
mod code;
mod refusal;
mod span;

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use client::Client;
pub use code::Code;
pub use refusal::Refusal;
pub use span::{Position, Span};

use crate::path::FilePath;
use crate::text::summary;

/// Of one sort in one file. A generated file can hold millions.
const DIAGNOSTIC_LIMIT: usize = 100;
/// In characters, for each of the path, message and help. Each can quote a file at any length.
pub const NOTICE_PART_LIMIT: usize = 300;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Diagnostic {
    pub severity: Severity,
    #[schemars(with = "String")]
    pub code: Code,
    /// Relative to the project root, or starting with `~/`.
    pub path: FilePath,
    #[serde(flatten)]
    pub span: Span,
    pub message: String,
    /// What to do, in words.
    pub help: String,
    /// The same as a change, where only one can be meant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Box<Fix>>,
    /// The clients that it concerns. `check` always lists them. Elsewhere, none means each that reads the file.
    #[serde(default, skip_serializing_if = "<[Client]>::is_empty")]
    pub clients: Box<[Client]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Fix {
    Edits(Vec<Edit>),
    /// The file's new path.
    Rename(FilePath),
}

/// Replaces a range of the file.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Edit {
    #[serde(flatten)]
    pub span: Span,
    pub text: String,
    /// Whether it removes the byte order mark, which no range holds.
    #[serde(
        default,
        rename = "removesBom",
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub removes_bom: bool,
    /// What the range holds, with LF line ends. Where it does not, the fix is withdrawn.
    #[serde(skip)]
    pub old: String,
}

impl Edit {
    pub fn new(span: Span, old: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            span,
            text: text.into(),
            removes_bom: false,
            old: old.into(),
        }
    }

    /// Of `bytes` in `source`, which stands at `start` in its file.
    pub fn within(
        source: &str,
        start: Position,
        bytes: Range<usize>,
        text: impl Into<String>,
    ) -> Self {
        let old = &source[bytes.clone()];
        Self::new(
            Span::covering(start.after(&source[..bytes.start]), old),
            old,
            text,
        )
    }
}

impl Diagnostic {
    pub fn new(code: Code, path: &FilePath, message: impl Into<String>) -> Self {
        Self {
            severity: code.severity(),
            code,
            path: path.clone(),
            span: Span::default(),
            message: message.into(),
            help: code.help().to_owned(),
            fix: None,
            clients: Box::default(),
        }
    }

    pub fn at(mut self, span: impl Into<Span>) -> Self {
        self.span = span.into();
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = help.into();
        self
    }

    /// In place of the code's usual severity.
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    /// For a fault that the file's other readers do not mind.
    pub fn only_in(mut self, clients: &[Client]) -> Self {
        self.clients = clients.into();
        self
    }

    pub fn with_fix(mut self, fix: Fix) -> Self {
        self.fix = Some(Box::new(fix));
        self
    }

    /// Replaces the general help when there is a likely name.
    pub fn suggest(self, name: Option<&str>) -> Self {
        match name {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Suggests `name`, with the fix that puts it in place of `written`, which the span holds.
    pub fn correct_to(self, written: &str, name: &str) -> Self {
        self.suggest(Some(name)).replacing(written, name)
    }

    /// With the fix that puts `text` in place of `written`, which the span holds.
    pub fn replacing(self, written: &str, text: &str) -> Self {
        let edit = Edit::new(self.span, written, text);
        self.with_fix(Fix::Edits(vec![edit]))
    }

    /// Its message without positions and counts, which other edits change. Quoted names stay whole.
    pub fn lasting_message(&self) -> String {
        let mut lasting = String::new();
        let mut is_quoted = false;
        for character in self.message.chars() {
            is_quoted ^= character == '`';
            if is_quoted || !character.is_ascii_digit() {
                lasting.push(character);
            }
        }
        lasting
    }

    /// As one line for the user, in OpenCode.
    pub fn notice(&self) -> String {
        let parts = [self.path.shown(), &self.message, &self.help];
        let [path, message, help] = parts.map(|part| summary(part, NOTICE_PART_LIMIT));
        format!("{path}: {message} ({help})")
    }
}

/// Takes the first diagnostics of one sort in one file, and a last one that says that there are
/// more. A loop stops once it `is_full`, since locating each costs a pass over the text.
pub struct Capped<'a> {
    diagnostics: &'a mut Vec<Diagnostic>,
    taken: usize,
}

impl<'a> Capped<'a> {
    pub fn new(diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Self {
            diagnostics,
            taken: 0,
        }
    }

    pub fn is_full(&self) -> bool {
        self.taken > DIAGNOSTIC_LIMIT
    }

    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        if self.is_full() {
            return;
        }
        self.taken += 1;
        if self.is_full() {
            diagnostic.message = format!(
                "further findings like these are not shown: they are past the limit of {DIAGNOSTIC_LIMIT} in a file"
            );
            diagnostic.help = "fix the earlier ones to see the rest".to_owned();
            diagnostic.fix = None;
        }
        self.diagnostics.push(diagnostic);
    }
}
