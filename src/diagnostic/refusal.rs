//! What a request is refused with.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::Diagnostic;
use crate::text::nearest;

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
        let guess = match nearest(typed, known) {
            Some(name) => format!("did you mean `{name}`? "),
            None => String::new(),
        };
        Self {
            code: "unknown-name",
            message: format!("no {what} is named `{typed}`; {guess}{next_step}"),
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
