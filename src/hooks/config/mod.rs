//! Reading a `hooks` object, from a JSON file or an agent's front matter. A bad entry costs that
//! entry.
//!
//! This file walks the events, their lists and their groups. `entry` makes a hook of one entry.

mod entry;
mod keys;
mod raw_entry;

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Map, Value};

use super::event::{OF_OTHER_TOOLS, UNSUPPORTED};
use super::{Event, Hook};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::document::typed::typed;
use crate::path::FilePath;
use crate::text::nearest;
pub use raw_entry::RawEntry;

pub const DEFAULT_TIMEOUT_SEC: f64 = 30.0;
pub const ENTRY_LIMIT: usize = 1000;
const GROUP_LIMIT: usize = 2000;

pub struct Reader<'a> {
    path: &'a FilePath,
    root: &'a Path,
    locate: &'a dyn Fn(&[String]) -> Span,
    groups: usize,
    valid_matchers: BTreeSet<String>,
    /// Of the matchers that have been compiled.
    expression_bytes: usize,
    pub entries: Vec<Parsed>,
    /// About entries that load all the same.
    pub diagnostics: Vec<Diagnostic>,
}

/// One entry.
pub struct Parsed {
    /// The name of its event.
    pub name: String,
    /// An error says why it does not run.
    pub hook: Result<Hook, Diagnostic>,
}

/// The keys and indexes that lead from `hooks` to a value, such as `preToolUse`, `0`, `bash`.
#[derive(Clone, Default)]
struct Keys(Vec<String>);

/// A `matcher`, and where it stands: in an entry, or in a group around it.
struct WrittenMatcher {
    pattern: String,
    at: Keys,
}

impl Keys {
    fn below(&self, step: impl ToString) -> Self {
        let mut keys = self.clone();
        keys.0.push(step.to_string());
        keys
    }

    /// The event's key, as it is written.
    fn event_key(&self) -> &str {
        self.0.first().map_or("", String::as_str)
    }
}

impl<'a> Reader<'a> {
    /// `locate` finds a value by its keys below `hooks`.
    pub fn new(path: &'a FilePath, root: &'a Path, locate: &'a dyn Fn(&[String]) -> Span) -> Self {
        Self {
            path,
            root,
            locate,
            groups: 0,
            valid_matchers: BTreeSet::new(),
            expression_bytes: 0,
            entries: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    pub fn read(&mut self, events: &Map<String, Value>) {
        let top = Keys::default();
        for (key, entries) in events {
            if is_comment(key) {
                continue;
            }
            let at = top.below(key);
            match Event::named(key) {
                Some(event) => self.read_event(event, entries, &at),
                None => self.refuse_event(entries, &at),
            }
        }
        if self.is_full() {
            let limit = if self.groups > GROUP_LIMIT {
                "2,000 groups"
            } else {
                "1,000 hooks"
            };
            let message = format!("past the limit of {limit} in one file; the rest do not run");
            self.add("", Err(self.diagnostic(Code::LimitExceeded, &top, message)));
        }
    }

    fn read_event(&mut self, event: Event, entries: &Value, at: &Keys) {
        let key = at.event_key();
        if key != event.camel() && key != event.pascal() {
            let message = format!(
                "Copilot CLI does not know the event as `{key}`, and never runs these hooks"
            );
            let diagnostic = self.not_strict(at, message).suggest(Some(event.camel()));
            self.diagnostics.push(diagnostic);
        }
        let Some(list) = entries.as_array() else {
            let message = "an event's hooks should be a list; Copilot CLI drops the whole file";
            let diagnostic = self.not_strict(at, message).help("wrap it in `[` and `]`");
            self.diagnostics.push(diagnostic);
            self.read_entry(event, entries, None, at);
            return;
        };
        for (index, entry) in list.iter().enumerate() {
            self.read_entry(event, entry, None, &at.below(index));
        }
    }

    /// Reports the hooks under a key that is not one of jumpseat's events.
    fn refuse_event(&mut self, entries: &Value, at: &Keys) {
        if entries.as_array().is_some_and(Vec::is_empty) || self.is_full() {
            return;
        }
        let key = at.event_key();
        let diagnostic = if UNSUPPORTED
            .iter()
            .any(|name| name.eq_ignore_ascii_case(key))
        {
            let message = format!("`{key}` hooks are not run in OpenCode");
            self.diagnostic(Code::HookUnsupported, at, message)
        } else if OF_OTHER_TOOLS
            .iter()
            .any(|name| name.eq_ignore_ascii_case(key))
        {
            let message = format!("`{key}` is another tool's event, which no Copilot client has");
            self.diagnostic(Code::HookEventUnknown, at, message)
        } else {
            let message = format!("`{key}` is not a hook event");
            self.diagnostic(Code::HookEventUnknown, at, message)
                .suggest(nearest(key, Event::names()))
        };
        self.add(key, Err(diagnostic));
    }

    /// Reads a hook, or a group such as `{"matcher": "Bash", "hooks": [{"command": "./a.sh"}]}`.
    fn read_entry(
        &mut self,
        event: Event,
        entry: &Value,
        group_matcher: Option<&WrittenMatcher>,
        at: &Keys,
    ) {
        if self.is_full() {
            return;
        }
        let written = match self.parse(entry, at) {
            Ok(written) => written,
            Err(diagnostic) => {
                self.add(event.camel(), Err(diagnostic));
                return;
            }
        };
        let own_matcher = written.matcher.clone().map(|pattern| WrittenMatcher {
            pattern,
            at: at.below("matcher"),
        });
        let matcher = own_matcher.as_ref().or(group_matcher);
        self.check_keys(&written, at);
        if written.is_hook() {
            let hook = self.hook(event, &written, matcher, at);
            self.add(event.camel(), hook);
        }
        let Some(group) = entry["hooks"].as_array() else {
            return;
        };
        self.groups += 1;
        for (index, inner) in group.iter().enumerate() {
            if self.is_full() {
                return;
            }
            self.read_entry(event, inner, matcher, &at.below("hooks").below(index));
        }
    }

    fn parse(&self, entry: &Value, at: &Keys) -> Result<RawEntry, Diagnostic> {
        typed(entry).map_err(|mismatch| {
            let message = format!(
                "a `{}` hook does not run: {}",
                at.event_key(),
                mismatch.message
            );
            let at = Keys([at.0.clone(), mismatch.path].concat());
            self.diagnostic(Code::HookEntryInvalid, &at, message)
        })
    }

    fn add(&mut self, name: &str, hook: Result<Hook, Diagnostic>) {
        let name = name.to_owned();
        self.entries.push(Parsed { name, hook });
    }

    fn is_full(&self) -> bool {
        self.entries.len() > ENTRY_LIMIT || self.groups > GROUP_LIMIT
    }

    fn span(&self, at: &Keys) -> Span {
        (self.locate)(&at.0)
    }

    fn diagnostic(&self, code: Code, at: &Keys, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.path, message).at(self.span(at))
    }

    /// For what loads here, but not in Copilot CLI.
    fn not_strict(&self, at: &Keys, message: impl Into<String>) -> Diagnostic {
        self.diagnostic(Code::HookJsonNotStrict, at, message)
    }
}

/// JSON has no comments, so people write keys such as `_note`, `$comment` and `//`.
fn is_comment(key: &str) -> bool {
    key.starts_with(['$', '_', '/'])
}
