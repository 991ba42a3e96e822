//! One entry as a file has it, and the hook that it makes.

use serde_json::Value;

use super::raw_entry::{RawEntry, positive_number};
use super::{Deviation, Inherited, Location, WrittenMatcher};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::hooks::action::Action;
use crate::hooks::clients::{ClientProfile, WrittenFor};
use crate::hooks::event::NOTIFICATION_TYPES;
use crate::hooks::hook::Origin;
use crate::hooks::input::format::InputFormat;
use crate::hooks::matcher::{Matcher, matches_everything};
use crate::hooks::{Event, Hook, Spelling, Subject};

const UNSUPPORTED_TYPES: [&str; 4] = ["http", "prompt", "agent", "mcp_tool"];

pub struct WrittenHook<'a> {
    pub event: Event,
    pub entry: RawEntry,
    /// Its own, and those of its event's key.
    pub deviations: Vec<Deviation>,
    written_for: WrittenFor,
    matcher: Option<WrittenMatcher>,
    at: Location<'a>,
}

impl<'a> WrittenHook<'a> {
    pub(super) fn new(
        entry: RawEntry,
        inherited: Inherited,
        own_deviations: Vec<Deviation>,
        at: Location<'a>,
    ) -> Self {
        Self {
            event: inherited.event,
            entry,
            deviations: [inherited.deviations, own_deviations].concat(),
            written_for: inherited.written_for,
            matcher: inherited.matcher,
            at,
        }
    }

    pub fn spelling(&self) -> Spelling {
        Spelling::of(self.at.event_key())
    }

    pub fn span(&self) -> Span {
        self.at.span()
    }

    /// Its own `matcher` or its group's, as it is written.
    pub fn pattern(&self) -> Option<&str> {
        Some(&self.matcher.as_ref()?.pattern)
    }

    /// The hook as its author meant it. An error says why it does not run.
    pub fn hook(&self) -> Result<Hook, Diagnostic> {
        let profile = self.written_for.profile();
        self.check_type()?;
        let Some((action_key, action)) = self.entry.action(profile) else {
            return Err(self.no_command());
        };
        let mut hook = self.hook_in(profile, action);
        hook.written_for = self.written_for;
        hook.origin.span = self.at.below(action_key).span();
        if profile.has_matcher(self.event) {
            hook.matcher = self.valid_matcher()?;
        }
        if hook.condition.is_some() && self.event.row().subject != Subject::Tool {
            let message = "a hook with `if` never runs on an event that has no tool";
            let diagnostic = self
                .at
                .below("if")
                .diagnostic(Code::HookUnsupported, message);
            return Err(diagnostic.help("remove `if`"));
        }
        if let Some(matcher) = hook
            .matcher
            .as_ref()
            .filter(|_| self.event == Event::Notification)
            && !NOTIFICATION_TYPES.iter().any(|kind| {
                let matched = matcher.matches_in(profile, kind, &[(*kind).to_owned()]);
                matched.unwrap_or(true)
            })
        {
            let message = format!("OpenCode has no notification that `{matcher}` matches");
            let help = format!("match {}", NOTIFICATION_TYPES.join(" or "));
            return Err(self
                .at
                .diagnostic(Code::HookUnsupported, message)
                .help(help));
        }
        Ok(hook)
    }

    /// The hook as a client with `profile` reads it, without its matcher. `cwd` stays as it is
    /// written, and is empty if it is not given.
    pub fn hook_in(&self, profile: &ClientProfile, action: Action) -> Hook {
        let entry = &self.entry;
        let mut timeouts = profile.timeout_keys.iter();
        // A timeout that makes no sense is no reason to switch a guard off.
        let timeout = timeouts.find_map(|key| entry.timeout_under(key));
        let env = entry.env.iter().map(|(name, value)| match value {
            Value::String(text) => (name.clone(), text.clone()),
            other => (name.clone(), other.to_string()),
        });
        let written = entry.shell_line(profile).map(|(_, shell)| shell.line);
        let written = written
            .or_else(|| Some(entry.program()?.name))
            .unwrap_or_default();
        Hook {
            event: self.event,
            spelling: self.spelling(),
            written_for: WrittenFor::Copilot,
            agent: None,
            matcher: None,
            except: None,
            condition: entry.condition().filter(|_| profile.has_claudes_keys),
            is_async: profile.has_claudes_keys && entry.is_async(),
            action,
            cwd: entry.cwd.clone().unwrap_or_default(),
            env: env.collect(),
            timeout_sec: timeout
                .and_then(positive_number)
                .unwrap_or(profile.default_timeout(self.event)),
            format: InputFormat::default(),
            blocked: None,
            origin: Origin {
                key: self.at.event_key().to_owned(),
                written,
                span: self.span(),
                asks_for_powershell: profile.has_claudes_keys && entry.asks_for_powershell(),
                ..Origin::default()
            },
        }
    }

    /// `None` when the hook runs for every name.
    pub fn valid_matcher(&self) -> Result<Option<Matcher>, Diagnostic> {
        match &self.matcher {
            Some(WrittenMatcher {
                fault: Some(fault), ..
            }) => Err(fault.clone()),
            Some(matcher) if !matches_everything(&matcher.pattern) => {
                Ok(Some(Matcher::new(matcher.pattern.to_string())))
            }
            _ => Ok(None),
        }
    }

    pub fn check_type(&self) -> Result<(), Diagnostic> {
        let meant = self.entry.meant_type();
        let at = self.at.below("type");
        if UNSUPPORTED_TYPES.contains(&meant.as_str()) {
            let message = format!("hooks of type `{meant}` are not run in OpenCode");
            return Err(at.diagnostic(Code::HookUnsupported, message));
        }
        if meant != "command" {
            let message = format!("`{meant}` is not a type of hook");
            let diagnostic = at.diagnostic(Code::HookEntryInvalid, message);
            return Err(diagnostic.suggest(Some("command")));
        }
        Ok(())
    }

    fn no_command(&self) -> Diagnostic {
        let event = self.at.event_key();
        // A misspelt key may hold the command for this system, and only an error is shown at start.
        if self.entry.has_command_for_another_system() && self.entry.typos().is_empty() {
            let message = format!("a `{event}` hook has a command only for another system");
            return self.at.diagnostic(Code::HookNoUnixCommand, message);
        }
        let message = format!("a `{event}` hook has no command");
        self.at.diagnostic(Code::HookEntryInvalid, message)
    }
}
