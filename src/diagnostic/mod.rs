//! What loaders and `check` report about a file, and what a request is refused with.

mod code;

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

pub use code::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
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

/// A place in a file. Both numbers start at 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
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

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Diagnostic {
    pub severity: Severity,
    #[schemars(with = "String")]
    pub code: Code,
    /// Relative to the project root, or starting with `~/`.
    pub path: String,
    #[serde(flatten)]
    pub position: Position,
    pub message: String,
    /// The fix.
    pub help: String,
}

impl Diagnostic {
    pub fn new(code: Code, path: &str, message: impl Into<String>) -> Self {
        Self {
            severity: code.severity(),
            code,
            path: path.to_owned(),
            position: Position::default(),
            message: message.into(),
            help: code.fix().to_owned(),
        }
    }

    pub fn at(self, position: Position) -> Self {
        Self { position, ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: help.into(),
            ..self
        }
    }

    /// Replaces the general fix when there is a likely name.
    pub fn suggest(self, name: Option<&str>) -> Self {
        match name {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// As one line for the user, in OpenCode.
    pub fn notice(&self) -> String {
        crate::text::one_line(&format!("{}: {} ({})", self.path, self.message, self.help))
    }
}

/// The first findings of one sort in one file, and a last one that says when there are more. A generated file can
/// hold millions, so `findings` should be lazy.
pub fn capped(findings: impl Iterator<Item = Diagnostic>) -> impl Iterator<Item = Diagnostic> {
    const LIMIT: usize = 100;
    findings
        .take(LIMIT + 1)
        .enumerate()
        .map(|(index, found)| match index {
            LIMIT => Diagnostic {
                message: format!(
                    "from here on, findings like these are past the limit of {LIMIT} in a file"
                ),
                ..found.help("mend the earlier ones to see the rest")
            },
            _ => found,
        })
}

/// A request that cannot be served. The message says what to do.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Refusal {
    pub code: &'static str,
    pub message: String,
}

impl Refusal {
    pub fn bad_request(message: impl Into<String>) -> Self {
        Self {
            code: "bad-request",
            message: message.into(),
        }
    }

    pub fn unknown_name<'a>(
        what: &str,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
        next_step: &str,
    ) -> Self {
        let guess =
            crate::text::nearest(typed, known).map(|name| format!("did you mean `{name}`? "));
        let message = format!(
            "no {what} is named `{typed}`; {}{next_step}",
            guess.unwrap_or_default()
        );
        Self {
            code: "unknown-name",
            message,
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            code: diagnostic.code.name(),
            message: diagnostic.notice(),
        }
    }
}
