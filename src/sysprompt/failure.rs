//! What is wrong in `system-prompts.json`, and where.

use super::rule::Slot;
use crate::diagnostic::{Code, Span};

/// An error in the config, from which its diagnostic, log line and block are made.
#[derive(Clone)]
pub struct Failure {
    pub code: Code,
    pub rule_index: Option<usize>,
    pub message: String,
    /// The keys that lead to the value in error.
    pub path: Vec<String>,
    /// Set where keys cannot name the place: for a syntax error or a repeated key.
    pub span: Option<Span>,
}

impl Failure {
    pub fn new(code: Code, message: String) -> Self {
        Self {
            code,
            rule_index: None,
            message,
            path: Vec::new(),
            span: None,
        }
    }

    pub fn in_rule(mut self, slot: Slot) -> Self {
        self.rule_index = slot.index();
        self.path = slot.path();
        self
    }

    /// Adds `keys` to the path.
    pub fn under(mut self, keys: &[impl AsRef<str>]) -> Self {
        for key in keys {
            self.path.push(key.as_ref().to_owned());
        }
        self
    }

    pub fn at(mut self, span: impl Into<Span>) -> Self {
        self.span = Some(span.into());
        self
    }

    pub fn index_or_dash(&self) -> String {
        match self.rule_index {
            Some(index) => index.to_string(),
            None => "-".to_owned(),
        }
    }
}
