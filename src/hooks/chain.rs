//! Running an event's hooks one at a time, and keeping the record.

use super::launch::{Outcome, launch};
use super::matcher::{Matcher, TooSlow};
use super::payload::stdin_line;
use super::{Caller, Decision, Event, Fields, PinnedHook, Response, Run};
use crate::diagnostic::{Code, Diagnostic};
use crate::sys::process::Runner;
use crate::text::{one_line, summary};
use crate::tools::View;
use crate::workspace::Workspace;

pub struct Chain<'a> {
    pub event: Event,
    pub fields: Fields,
    pub caller: &'a Caller,
    pub response: Response,
    workspace: &'a Workspace,
    contexts: Vec<String>,
    slow_matchers: Vec<Matcher>,
    /// `None` in a dry run.
    runner: Option<&'a Runner>,
}

/// A run's place in the response's `runs`.
#[derive(Clone, Copy)]
pub struct RunId(usize);

/// Why one run denied, asked or blocked.
pub struct Objection {
    pub reason: String,
    pub run: RunId,
}

impl<'a> Chain<'a> {
    pub fn new(
        workspace: &'a Workspace,
        event: Event,
        fields: Fields,
        caller: &'a Caller,
        runner: Option<&'a Runner>,
    ) -> Self {
        Self {
            event,
            fields,
            caller,
            response: Response::default(),
            workspace,
            contexts: Vec::new(),
            slow_matchers: Vec::new(),
            runner,
        }
    }

    /// A matcher that cannot be evaluated counts as matching, since a guard must not be skipped by
    /// a fault.
    pub fn is_matched(&mut self, pinned: &PinnedHook, names: &[String]) -> bool {
        let Some(matcher) = &pinned.hook.matcher else {
            return true;
        };
        if self.slow_matchers.contains(matcher) {
            return true;
        }
        match matcher.matches(names) {
            Ok(is_matched) => is_matched,
            Err(TooSlow) => {
                self.warn(
                    pinned,
                    "has a matcher that backtracks too much to evaluate, so it runs for every name",
                );
                self.slow_matchers.push(matcher.clone());
                true
            }
        }
    }

    /// Runs one hook, and passes on what it has for the user and for the model's context.
    pub fn invoke(&mut self, pinned: &PinnedHook, view: Option<&View>) -> (RunId, Outcome) {
        let hook = &pinned.hook;
        let stdin = stdin_line(self.workspace, self.event, hook, &self.fields, view);
        let mut record = Run {
            path: pinned.path.clone(),
            command: hook.action.to_string(),
            ..Run::default()
        };
        let outcome = match self.runner {
            Some(runner) => launch(runner, self.workspace, hook, &stdin, &mut record),
            None => {
                record.stdin = Some(stdin);
                Outcome::default()
            }
        };
        if record.timed_out {
            let what = format!("timed out after {} s, and was ended", hook.timeout_sec);
            self.warn(pinned, &what);
        }
        if let Some(message) = &outcome.answer.user_message {
            self.response.notices.push(one_line(message));
        }
        for context in &outcome.answer.context {
            // A hook runs once for each file of a patch, and may say the same each time.
            if !self.contexts.contains(context) {
                self.contexts.push(context.clone());
            }
        }
        let run = RunId(self.response.runs.len());
        self.response.runs.push(record);
        (run, outcome)
    }

    /// `what` ends a sentence about the hook.
    pub fn warn(&mut self, pinned: &PinnedHook, what: &str) {
        let event = self.event.camel();
        let command = summary(&pinned.hook.action.to_string(), 120);
        let message = format!("the {event} hook `{command}` {what}");
        let path = self.workspace.path_shown_as(&pinned.path);
        let diagnostic = Diagnostic::new(Code::HookFailed, &path, message)
            .help(format!("try it with `jumpseat hook run {event}`"));
        self.response.notices.push(diagnostic.notice());
        self.response.diagnostics.push(diagnostic);
    }

    pub fn decide(&mut self, decision: Decision, reason: String, message: String) {
        self.response.decision = decision;
        self.response.reason = Some(reason);
        self.response.message = Some(message);
    }

    pub fn mark_deciding(&mut self, RunId(index): RunId) {
        self.response.runs[index].decided = true;
    }

    pub fn finish(mut self) -> Response {
        if !self.contexts.is_empty() {
            self.response.context = Some(self.contexts.join("\n\n"));
        }
        self.response
    }
}
