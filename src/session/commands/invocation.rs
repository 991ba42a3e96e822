//! A slash command as it was typed.

use crate::prompts::run_quoted;

/// The start of the files that OpenCode 2's `run --file` pastes after the text.
const ATTACHED: &str = "\n\n<file name=\"";

pub struct Invocation<'a> {
    pub name: String,
    pub args: String,
    /// The pasted files.
    pub attached: &'a str,
}

impl<'a> Invocation<'a> {
    /// Reads `/review a.rs`, or `"/review a.rs"` as `opencode run` quotes it.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (typed, attached) = text.split_at(text.find(ATTACHED).unwrap_or(text.len()));
        let typed = match run_quoted(typed) {
            Some((unquoted, length)) => unquoted + &typed[length..],
            None => typed.to_owned(),
        };
        let (name, args) = first_word(typed.strip_prefix('/')?);
        Some(Self {
            name: name.to_owned(),
            args: args.to_owned(),
            attached,
        })
    }
}

/// The first word, and the rest.
pub fn first_word(text: &str) -> (&str, &str) {
    match text.split_once(char::is_whitespace) {
        Some((word, rest)) => (word, rest.trim()),
        None => (text, ""),
    }
}
