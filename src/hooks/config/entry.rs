//! Making a hook of one entry. What is sloppy loads as meant, with a diagnostic.

use std::collections::BTreeMap;

use serde_json::Value;

use super::raw_entry::RawEntry;
use super::{DEFAULT_TIMEOUT_SEC, Keys, Reader, WrittenMatcher};
use crate::diagnostic::{Code, Diagnostic};
use crate::hooks::dialect::Dialect;
use crate::hooks::event::NOTIFICATION_TYPES;
use crate::hooks::evidence::Evidence;
use crate::hooks::matcher::{self, Matcher};
use crate::hooks::{Event, Hook, Spelling, Subject};
use crate::path::normalize;
use crate::sys::paths::with_slashes;

/// Of the different regular expressions in one file, since some are slow to compile.
const EXPRESSION_LIMIT: usize = 16 << 10;
const UNSUPPORTED_TYPES: [&str; 3] = ["http", "prompt", "agent"];

impl Reader<'_> {
    /// An error says why the entry does not run.
    pub(super) fn hook(
        &mut self,
        event: Event,
        written: &RawEntry,
        matcher: Option<&WrittenMatcher>,
        at: &Keys,
    ) -> Result<Hook, Diagnostic> {
        self.check_type(written, at)?;
        let Some((action_key, action)) = written.action() else {
            return Err(self.no_command(written, at));
        };
        let matcher = self.matcher(event, matcher)?;
        self.check_own_matcher(event, written, at);
        if let Some(matcher) = matcher.as_ref().filter(|_| event == Event::Notification)
            && matches!(
                matcher.matches(&NOTIFICATION_TYPES.map(str::to_owned)),
                Ok(false)
            )
        {
            let message = format!("OpenCode has no notification that `{matcher}` matches");
            let help = format!("match {}", NOTIFICATION_TYPES.join(" or "));
            return Err(self
                .diagnostic(Code::HookUnsupported, at, message)
                .help(help));
        }
        let cwd = normalize(&self.root.join(written.cwd.as_deref().unwrap_or(".")));
        Ok(Hook {
            event,
            spelling: Spelling::of(at.event_key()),
            agent: None,
            matcher,
            action,
            cwd: with_slashes(&cwd),
            env: self.env(written, at),
            timeout_sec: self.timeout(written, at),
            dialect: Dialect::default(),
            evidence: Evidence::default(),
            span: self.span(&at.below(action_key)),
        })
    }

    fn check_type(&mut self, written: &RawEntry, at: &Keys) -> Result<(), Diagnostic> {
        let given = written.r#type.as_deref().unwrap_or("command");
        if given == "command" {
            return Ok(());
        }
        let at = at.below("type");
        let meant = given.trim().to_lowercase();
        if meant == "command" || meant.is_empty() {
            let message = "Copilot CLI needs `type` to be exactly `command`, and drops the entry";
            let diagnostic = self.not_strict(&at, message).suggest(Some("command"));
            self.diagnostics.push(diagnostic);
            return Ok(());
        }
        if UNSUPPORTED_TYPES.contains(&meant.as_str()) {
            let message = format!("hooks of type `{meant}` are not run in OpenCode");
            return Err(self.diagnostic(Code::HookUnsupported, &at, message));
        }
        let message = format!("`{meant}` is not a type of hook");
        let diagnostic = self.diagnostic(Code::HookEntryInvalid, &at, message);
        Err(diagnostic.suggest(Some("command")))
    }

    fn no_command(&self, written: &RawEntry, at: &Keys) -> Diagnostic {
        let event = at.event_key();
        // A misspelt key may hold the command for this system, and only an error is shown at start.
        if written.has_command_for_another_system() && written.slips().is_empty() {
            let message = format!("a `{event}` hook has a command only for another system");
            return self.diagnostic(Code::HookNoUnixCommand, at, message);
        }
        let message = format!("a `{event}` hook has no command");
        self.diagnostic(Code::HookEntryInvalid, at, message)
    }

    /// `None` when the hook runs for every name.
    fn matcher(
        &mut self,
        event: Event,
        written: Option<&WrittenMatcher>,
    ) -> Result<Option<Matcher>, Diagnostic> {
        let Some(WrittenMatcher { pattern, at }) = written else {
            return Ok(None);
        };
        if event.row().subject == Subject::Session || matches!(pattern.trim(), "" | "*" | "**") {
            return Ok(None);
        }
        if self.valid_matchers.contains(pattern) {
            return Ok(Some(Matcher::new(pattern.clone())));
        }
        if matcher::is_compiled(pattern) {
            self.expression_bytes += pattern.len();
            if self.expression_bytes > EXPRESSION_LIMIT {
                let message = "past the limit of 16 KiB of regular expressions in one file, so \
                               the hook does not run";
                return Err(self.diagnostic(Code::LimitExceeded, at, message));
            }
        }
        if let Err(why) = matcher::validate(pattern) {
            let message = format!("the matcher is not valid, so the hook does not run: {why}");
            return Err(self.diagnostic(Code::HookMatcherInvalid, at, message));
        }
        self.valid_matchers.insert(pattern.clone());
        Ok(Some(Matcher::new(pattern.clone())))
    }

    /// Copilot CLI takes no empty matcher, and `*` only under a PascalCase event.
    fn check_own_matcher(&mut self, event: Event, written: &RawEntry, at: &Keys) {
        let Some(pattern) = &written.matcher else {
            return;
        };
        let rejects_star = Spelling::of(at.event_key()) == Spelling::Camel
            && event.row().subject != Subject::Session;
        if pattern.is_empty() || (rejects_star && pattern.starts_with('*')) {
            let message = "Copilot CLI rejects this matcher, and drops the entry";
            let diagnostic = self
                .not_strict(&at.below("matcher"), message)
                .help("remove `matcher` to match every tool");
            self.diagnostics.push(diagnostic);
        }
    }

    fn env(&mut self, written: &RawEntry, at: &Keys) -> BTreeMap<String, String> {
        if let Some((name, _)) = written.env.iter().find(|(_, value)| !value.is_string()) {
            let message = format!("`env.{name}` is not a string, so Copilot CLI drops the entry");
            let diagnostic = self
                .not_strict(&at.below("env").below(name), message)
                .help("put it in quotes");
            self.diagnostics.push(diagnostic);
        }
        let mut env = BTreeMap::new();
        for (name, value) in &written.env {
            let text = match value {
                Value::String(text) => text.clone(),
                other => other.to_string(),
            };
            env.insert(name.clone(), text);
        }
        env
    }

    /// A timeout that makes no sense is no reason to switch a guard off.
    fn timeout(&mut self, written: &RawEntry, at: &Keys) -> f64 {
        let (key, value) = match (&written.timeout_sec, &written.timeout) {
            (Some(value), _) => ("timeoutSec", value),
            (None, Some(value)) => ("timeout", value),
            (None, None) => return DEFAULT_TIMEOUT_SEC,
        };
        let seconds = positive_number(value);
        if seconds.is_none() || !value.is_number() {
            let message =
                format!("`{key}` is not a positive number, so Copilot CLI drops the entry");
            let diagnostic = self
                .not_strict(&at.below(key), message)
                .help("give seconds as a number, without quotes");
            self.diagnostics.push(diagnostic);
        }
        seconds.unwrap_or(DEFAULT_TIMEOUT_SEC)
    }
}

/// From `10` or `"10"`.
fn positive_number(value: &Value) -> Option<f64> {
    let number = match value {
        Value::String(text) => text.trim().parse().ok(),
        other => other.as_f64(),
    };
    number.filter(|number| *number > 0.0 && number.is_finite())
}
