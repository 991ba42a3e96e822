//! The one parser of a `hooks` object, from a JSON file or an agent's header. A bad entry costs that
//! entry.
//!
//! This file walks the events, their lists and their groups. `raw_entry` is one entry's keys, and
//! `written` makes a hook of them. `deviations` lists what Copilot's clients reject and jumpseat
//! accepts, and `keys` warns of keys that do nothing.

mod deviations;
mod keys;
mod raw_entry;
#[cfg(test)]
mod schema;
mod written;

use std::collections::BTreeSet;
use std::rc::Rc;

use serde_json::{Map, Value};

use super::clients::WrittenFor;
use super::event::{OF_OTHER_TOOLS, UNSUPPORTED};
use super::{Event, Spelling, matcher};
use crate::diagnostic::{Client, Code, Diagnostic, Severity, Span};
use crate::document::typed::typed;
use crate::path::FilePath;
use crate::sources::Source;
use crate::text::{nearest, typo_of};
pub use deviations::{Deviation, Rejection, strict_fault};
use raw_entry::{RawEntry, is_comment};
#[cfg(test)]
pub use schema::file_schema;
pub use written::WrittenHook;

const ENTRY_LIMIT: usize = 1000;
const GROUP_LIMIT: usize = 2000;
/// Of the different regular expressions in one file, since some are slow to compile.
const EXPRESSION_LIMIT: usize = 16 << 10;

/// Finds a value by its keys below `hooks`.
pub type Locate<'a> = &'a dyn Fn(&[String]) -> Span;

#[derive(Default)]
pub struct Parsed<'a> {
    pub entries: Vec<Result<WrittenHook<'a>, Refused>>,
    /// About entries that load all the same.
    pub warnings: Vec<Diagnostic>,
    /// Those of the events' keys.
    pub deviations: Vec<Deviation>,
}

/// An entry that no client can read, or the entries of an event that OpenCode lacks.
pub struct Refused {
    /// The name of its event.
    pub name: String,
    pub diagnostic: Diagnostic,
}

/// The keys and indexes that lead from `hooks` to a value, such as `preToolUse`, `0`, `bash`.
#[derive(Clone)]
struct Location<'a> {
    path: &'a FilePath,
    locate: Locate<'a>,
    keys: Vec<String>,
}

/// A `matcher`, which stands in an entry or in a group around it.
#[derive(Clone)]
struct WrittenMatcher {
    /// Shared, since it may be long and each entry of a group has it.
    pattern: Rc<str>,
    /// Why it cannot be used.
    fault: Option<Diagnostic>,
}

/// What an entry takes from the event's key and from the groups around it.
#[derive(Clone)]
struct Inherited {
    event: Event,
    written_for: WrittenFor,
    matcher: Option<WrittenMatcher>,
    deviations: Vec<Deviation>,
}

#[derive(Default)]
struct Parser<'a> {
    parsed: Parsed<'a>,
    groups: usize,
    valid_matchers: BTreeSet<String>,
    /// Of the matchers that have been compiled.
    expression_bytes: usize,
}

pub fn parse<'a>(
    source: &'a Source,
    events: &Map<String, Value>,
    locate: Locate<'a>,
) -> Parsed<'a> {
    let top = Location {
        path: &source.path,
        locate,
        keys: Vec::new(),
    };
    let mut parser = Parser::default();
    for (key, entries) in events.iter().filter(|(key, _)| !is_comment(key)) {
        let at = top.below(key);
        let Some(event) = Event::named(key) else {
            parser.refuse_event(source, entries, &at);
            continue;
        };
        let inherited = Inherited {
            event,
            written_for: WrittenFor::of(source, Spelling::of(key)),
            matcher: None,
            deviations: deviations::of_event(event, entries, &at),
        };
        let warnings = inherited.deviations.iter();
        let warnings = warnings.map(|deviation| deviation.warning(&source.path));
        parser.parsed.warnings.extend(warnings);
        parser
            .parsed
            .deviations
            .extend_from_slice(&inherited.deviations);
        match entries.as_array() {
            Some(list) => parser.read_list(list, &inherited, &at),
            None => parser.read_entry(entries, &inherited, &at),
        }
    }
    if parser.is_full() {
        let limit = if parser.groups > GROUP_LIMIT {
            "2,000 groups"
        } else {
            "1,000 hooks"
        };
        let message = format!("past the limit of {limit} in one file; the rest do not run");
        parser.refuse("", top.diagnostic(Code::LimitExceeded, message));
    }
    parser.parsed
}

impl Location<'_> {
    fn below(&self, step: impl ToString) -> Self {
        let mut below = self.clone();
        below.keys.push(step.to_string());
        below
    }

    /// The event's key, as it is written.
    fn event_key(&self) -> &str {
        self.keys.first().map_or("", String::as_str)
    }

    fn span(&self) -> Span {
        (self.locate)(&self.keys)
    }

    fn diagnostic(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.path, message).at(self.span())
    }
}

impl<'a> Parser<'a> {
    /// Reports the hooks under a key that is not one of jumpseat's events.
    fn refuse_event(&mut self, source: &Source, entries: &Value, at: &Location) {
        if entries.as_array().is_some_and(Vec::is_empty) || self.is_full() {
            return;
        }
        let key = at.event_key();
        let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(key));
        let meant = nearest(key, Event::names());
        // Claude gains events often, so in its own file only a typo is a mistake.
        let is_claudes = !WrittenFor::of(source, Spelling::of(key)).is_copilot()
            && (is_among(OF_OTHER_TOOLS) || typo_of(key, Event::names()).is_none());
        let diagnostic = if is_among(&UNSUPPORTED) {
            let message = format!("`{key}` hooks are not run in OpenCode");
            at.diagnostic(Code::HookUnsupported, message)
        } else if is_claudes {
            let message = format!("`{key}` hooks are not run in OpenCode");
            let unknown = at.diagnostic(Code::HookEventUnknown, message);
            unknown
                .with_severity(Severity::Note)
                .only_in(&[Client::Opencode])
        } else if is_among(OF_OTHER_TOOLS) {
            let message = format!("`{key}` is another tool's event, which no Copilot client has");
            at.diagnostic(Code::HookEventUnknown, message)
        } else {
            let message = format!("`{key}` is not a hook event");
            at.diagnostic(Code::HookEventUnknown, message)
                .suggest(meant)
        };
        self.refuse(key, diagnostic);
    }

    fn read_list(&mut self, list: &[Value], inherited: &Inherited, at: &Location<'a>) {
        for (index, entry) in list.iter().enumerate() {
            if self.is_full() {
                return;
            }
            self.read_entry(entry, inherited, &at.below(index));
        }
    }

    /// Reads a hook, or a group such as `{"matcher": "Bash", "hooks": [{"command": "./a.sh"}]}`.
    fn read_entry(&mut self, json: &Value, inherited: &Inherited, at: &Location<'a>) {
        let entry: RawEntry = match typed(json) {
            Ok(entry) => entry,
            Err(mismatch) => {
                let key = at.event_key();
                let message = format!("a `{key}` hook does not run: {}", mismatch.message);
                let mut at = at.clone();
                at.keys.extend(mismatch.path);
                let diagnostic = at.diagnostic(Code::HookEntryInvalid, message);
                return self.refuse(inherited.event.camel(), diagnostic);
            }
        };
        let mut inherited = inherited.clone();
        if let Some(pattern) = &entry.matcher {
            inherited.matcher = Some(self.matcher(pattern, &at.below("matcher")));
        }
        // The limit on entries does not bound their keys, so the warnings have their own.
        let room = ENTRY_LIMIT.saturating_sub(self.parsed.warnings.len());
        let warnings = keys::warnings(&entry, inherited.written_for.profile(), at, room);
        self.parsed.warnings.extend(warnings);
        if entry.is_hook() {
            let own = deviations::of_entry(json, &entry, inherited.event, at);
            let warnings = own.iter().map(|deviation| deviation.warning(at.path));
            self.parsed.warnings.extend(warnings);
            let written = WrittenHook::new(entry, inherited.clone(), own, at.clone());
            self.parsed.entries.push(Ok(written));
        }
        if let Some(group) = json["hooks"].as_array() {
            self.groups += 1;
            self.read_list(group, &inherited, &at.below("hooks"));
        }
    }

    fn matcher(&mut self, pattern: &str, at: &Location) -> WrittenMatcher {
        let mut fault = None;
        if !matcher::matches_everything(pattern) && !self.valid_matchers.contains(pattern) {
            fault = self.validate(pattern, at).err();
        }
        WrittenMatcher {
            pattern: pattern.into(),
            fault,
        }
    }

    fn validate(&mut self, pattern: &str, at: &Location) -> Result<(), Diagnostic> {
        if matcher::is_compiled(pattern) {
            self.expression_bytes += pattern.len();
            if self.expression_bytes > EXPRESSION_LIMIT {
                let message = "past the limit of 16 KiB of regular expressions in one file, so \
                               the hook does not run";
                return Err(at.diagnostic(Code::LimitExceeded, message));
            }
        }
        if let Err(why) = matcher::validate(pattern) {
            let message = format!("the matcher is not valid, so the hook does not run: {why}");
            return Err(at.diagnostic(Code::HookMatcherInvalid, message));
        }
        self.valid_matchers.insert(pattern.to_owned());
        Ok(())
    }

    fn refuse(&mut self, name: &str, diagnostic: Diagnostic) {
        let name = name.to_owned();
        self.parsed.entries.push(Err(Refused { name, diagnostic }));
    }

    fn is_full(&self) -> bool {
        self.parsed.entries.len() > ENTRY_LIMIT || self.groups > GROUP_LIMIT
    }
}
