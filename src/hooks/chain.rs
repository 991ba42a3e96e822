//! Running an event's hooks one at a time, and keeping the record.

use super::dialect::Form;
use super::launch::{Launcher, Process};
use super::matcher::{Matcher, TooSlow};
use super::outcome::Outcome;
use super::payload::stdin_line;
use super::{Caller, Decision, Event, Fields, PinnedHook, Response};
use crate::diagnostic::{Code, Diagnostic};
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
    launcher: Launcher<'a>,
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
        launcher: Launcher<'a>,
    ) -> Self {
        Self {
            event,
            fields,
            caller,
            response: Response::default(),
            workspace,
            contexts: Vec::new(),
            slow_matchers: Vec::new(),
            launcher,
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
        let (run, outcome) = self.run(pinned, view, &hook.dialect.likeliest);
        if outcome.exit_code == Some(0)
            && let Some(complaint) = &outcome.missing_program
        {
            let complaint = summary(complaint, 160);
            self.warn(
                pinned,
                &format!("may not be working, since it said: {complaint}"),
            );
        }
        if outcome.timed_out {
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
        (run, outcome)
    }

    /// Runs a guard in a form that it may not be written for, so nothing of it is passed on.
    pub fn invoke_again(
        &mut self,
        pinned: &PinnedHook,
        view: &View,
        form: &Form,
    ) -> (RunId, Outcome) {
        let (run, outcome) = self.run(pinned, Some(view), form);
        self.response.runs[run.0].other_form = Some(form.to_string());
        (run, outcome)
    }

    fn run(&mut self, pinned: &PinnedHook, view: Option<&View>, form: &Form) -> (RunId, Outcome) {
        let hook = &pinned.hook;
        let stdin = stdin_line(self.workspace, self.event, hook, &self.fields, view, form);
        let process = Process::of(self.workspace, hook);
        let (record, outcome) = self.launcher.run(pinned, process, stdin);
        let run = RunId(self.response.runs.len());
        self.response.runs.push(record);
        (run, outcome)
    }

    /// `what` ends a sentence about the hook.
    pub fn warn(&mut self, pinned: &PinnedHook, what: &str) {
        let help = format!("try it with `jumpseat hook run {}`", self.event.camel());
        self.warn_with_help(pinned, what, &help);
    }

    pub fn warn_with_help(&mut self, pinned: &PinnedHook, what: &str, help: &str) {
        let event = self.event.camel();
        let command = summary(&pinned.hook.action.to_string(), 120);
        let message = format!("the {event} hook `{command}` {what}");
        let path = self.workspace.path_shown_as(&pinned.path);
        let diagnostic = Diagnostic::new(Code::HookFailed, &path, message).help(help);
        self.response.notices.push(diagnostic.notice());
        self.response.diagnostics.push(diagnostic);
    }

    pub fn is_policy(&self, pinned: &PinnedHook) -> bool {
        let path = self.workspace.path_shown_as(&pinned.path);
        let mut folders = self.workspace.env.policy_dirs.iter();
        folders.any(|folder| path.full().starts_with(folder))
    }

    pub fn decide(&mut self, decision: Decision, reason: String, message: String) {
        self.response.decision = decision;
        self.response.reason = Some(reason);
        self.response.message = Some(message);
    }

    pub fn mark_deciding(&mut self, RunId(index): RunId) {
        self.response.runs[index].decided = true;
    }

    pub fn mark_failed(&mut self, RunId(index): RunId, failure: String) {
        self.response.runs[index].failure = Some(failure);
    }

    pub fn finish(mut self) -> Response {
        if !self.contexts.is_empty() {
            self.response.context = Some(self.contexts.join("\n\n"));
        }
        self.response
    }
}
