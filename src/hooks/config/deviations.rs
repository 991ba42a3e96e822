//! What jumpseat loads as its author meant, and a Copilot client rejects. The loader warns of each
//! deviation, and `--as` drops what its client would.

use serde_json::Value;

use super::Location;
use super::raw_entry::{RawEntry, positive_number};
use crate::diagnostic::{Client, Code, Diagnostic, Position, Span};
use crate::disk::{Bom, Text};
use crate::document::json::Locator;
use crate::hooks::{Event, Spelling, Subject};
use crate::path::FilePath;

#[derive(Clone)]
pub struct Deviation {
    pub cause: String,
    pub span: Span,
    pub rejection: Rejection,
    help: String,
}

/// Who rejects a deviation, and what it costs there.
#[derive(Clone, Copy, PartialEq)]
pub enum Rejection {
    /// No client runs the hooks under the event's key.
    Key,
    /// Copilot CLI drops the file, and VS Code the event's hooks.
    File,
    /// Every client drops the entry.
    Entry,
    /// Copilot CLI drops the entry.
    StrictEntry,
}

impl Deviation {
    fn new(rejection: Rejection, at: &Location, cause: impl Into<String>, help: &str) -> Self {
        Self {
            cause: cause.into(),
            span: at.span(),
            rejection,
            help: help.to_owned(),
        }
    }

    pub(super) fn warning(&self, path: &FilePath) -> Diagnostic {
        let effect = match self.rejection {
            Rejection::Key => "never runs these hooks",
            Rejection::File => "drops the whole file",
            Rejection::Entry | Rejection::StrictEntry => "drops the entry",
        };
        let message = format!("{}, so Copilot CLI {effect}", self.cause);
        let warning = Diagnostic::new(Code::HookJsonNotStrict, path, message);
        let clients: &[Client] = match self.rejection {
            Rejection::StrictEntry => &[Client::CopilotCli],
            _ => &[Client::CopilotCli, Client::Vscode, Client::ClaudeCode],
        };
        warning.at(self.span).help(&self.help).only_in(clients)
    }
}

pub(super) fn of_event(event: Event, entries: &Value, at: &Location) -> Vec<Deviation> {
    let key = at.event_key();
    let mut found = Vec::new();
    if key != event.camel() && key != event.pascal() {
        let cause = format!("Copilot does not know the event as `{key}`");
        let help = format!("did you mean `{}`?", event.camel());
        found.push(Deviation::new(Rejection::Key, at, cause, &help));
    } else if !entries.is_array() {
        let cause = format!("`{key}` is not a list");
        let help = "wrap it in `[` and `]`";
        found.push(Deviation::new(Rejection::File, at, cause, help));
    }
    found
}

pub(super) fn of_entry(
    json: &Value,
    entry: &RawEntry,
    event: Event,
    at: &Location,
) -> Vec<Deviation> {
    let mut found = Vec::new();
    let mut add = |rejection, at: Location, cause: String, help| {
        found.push(Deviation::new(rejection, &at, cause, help));
    };
    if entry.meant_type() != "command" {
        return Vec::new();
    }
    if entry
        .r#type
        .as_ref()
        .is_some_and(|given| given != "command")
    {
        let cause = "`type` is not exactly `command`".to_owned();
        add(
            Rejection::Entry,
            at.below("type"),
            cause,
            "did you mean `command`?",
        );
    }
    let rejects_star =
        Spelling::of(at.event_key()) == Spelling::Camel && event.row().subject != Subject::Session;
    if let Some(pattern) = &entry.matcher
        && (pattern.is_empty() || (rejects_star && matches!(pattern.as_str(), "*" | "**")))
    {
        let cause = format!("`\"{pattern}\"` is not a valid matcher there");
        let help = "remove `matcher` to match every tool";
        add(Rejection::StrictEntry, at.below("matcher"), cause, help);
    }
    if let Some((name, _)) = entry.env.iter().find(|(_, value)| !value.is_string()) {
        let cause = format!("`env.{name}` is not a string");
        add(
            Rejection::StrictEntry,
            at.below("env").below(name),
            cause,
            "put it in quotes",
        );
    }
    for key in ["timeoutSec", "timeout"] {
        if json
            .get(key)
            .is_some_and(|value| !value.is_number() || positive_number(value).is_none())
        {
            let cause = format!("`{key}` is not a positive number");
            let help = "give seconds as a number, without quotes";
            add(Rejection::StrictEntry, at.below(key), cause, help);
        }
    }
    if json.get("cwd").is_some_and(Value::is_null) {
        add(
            Rejection::StrictEntry,
            at.below("cwd"),
            "`cwd` is null".to_owned(),
            "remove it",
        );
    }
    if entry.has_shell_line_and_program() {
        let cause = "the entry has both `exec` and a shell command".to_owned();
        add(
            Rejection::StrictEntry,
            at.below("exec"),
            cause,
            "remove one of them",
        );
    }
    found
}

/// Why Copilot CLI drops a whole file that jumpseat can read, and where the cause stands.
pub fn strict_fault(text: &Text) -> Option<(&'static str, Span)> {
    if text.bom() != Bom::None {
        return Some(("it starts with a byte order mark", Span::default()));
    }
    match serde_json::from_str::<Value>(text.as_saved()) {
        Ok(json) if json.get("version").is_some_and(|version| *version != 1) => {
            let span = Locator::new(text.as_saved()).span(&["version"]);
            Some(("its `version` is not the number 1", span))
        }
        Ok(_) => None,
        Err(error) => {
            let position = Position {
                line: error.line().max(1),
                column: error.column().max(1),
            };
            Some(("it has a comment or a trailing comma", position.into()))
        }
    }
}
