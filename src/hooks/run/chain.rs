//! Running an event's hooks one at a time, and keeping the response.

use std::path::Path;

use super::launch::{Launcher, Process};
use super::outcome::Outcome;
use super::{Caller, Decision, DecisionKind, Objector, Response, Run, env_file, select};
use crate::diagnostic::{Code, Diagnostic};
use crate::hooks::input::payload::stdin_line;
use crate::hooks::{ActiveHook, Event, Fields, Matcher};
use crate::sys::paths::with_slashes;
use crate::text::{one_line, summary};
use crate::tools::View;
use crate::workspace::Workspace;

pub struct Chain<'a> {
    pub event: Event,
    pub fields: Fields,
    pub caller: &'a Caller,
    pub response: Response,
    pub workspace: &'a Workspace,
    /// For the hooks whose client has `CLAUDE_ENV_FILE`.
    pub env_file: Option<&'a Path>,
    contexts: Vec<String>,
    slow_matchers: Vec<Option<Matcher>>,
    launcher: Launcher<'a>,
}

/// A run's place in the response's `runs`.
#[derive(Clone, Copy)]
pub struct RunId(usize);

/// Why one run denied, asked or blocked.
pub struct RunObjection {
    pub reason: String,
    pub run: RunId,
    pub from: Objector,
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
            env_file: None,
            contexts: Vec::new(),
            slow_matchers: Vec::new(),
            launcher,
        }
    }

    /// A matcher that cannot be evaluated counts as matching, since a guard must not be skipped by
    /// a fault.
    pub fn is_matched(&mut self, active: &ActiveHook, view: Option<&View>) -> bool {
        if self.slow_matchers.contains(&active.hook.matcher) {
            return true;
        }
        let is_taken = match view {
            Some(view) => select::takes_call(self.workspace, active, view),
            None => select::takes_event(&active.hook, self.event, &self.fields),
        };
        is_taken.unwrap_or_else(|_| {
            let what =
                "has a matcher that backtracks too much to evaluate, so it runs for every name";
            self.warn(active, what);
            self.slow_matchers.push(active.hook.matcher.clone());
            true
        })
    }

    /// Runs one hook, and passes on what it has for the user and for the model's context.
    pub fn invoke(&mut self, active: &ActiveHook, view: Option<&View>) -> (RunId, Outcome) {
        let hook = &active.hook;
        let stdin = stdin_line(self.workspace, self.event, hook, &self.fields, view);
        let mut process = Process::of(self.workspace, hook);
        if let Some(file) = self.env_file.filter(|_| hook.profile().has_env_file) {
            process.command.env(env_file::VARIABLE, with_slashes(file));
        }
        let (record, mut outcome) = self.launcher.run(active, process, stdin);
        let run = RunId(self.response.runs.len());
        self.response.runs.push(record);

        if hook.profile().plain_text_is_context.contains(&self.event) {
            outcome.take_plain_text_as_context();
        }
        if view.is_some_and(|view| view.mcp.is_some()) {
            let answer = &mut outcome.answer;
            answer.result = answer.result.take().or(answer.mcp_result.take());
        }
        if outcome.exit_code == Some(0)
            && let Some(complaint) = &outcome.missing_program
        {
            let complaint = summary(complaint, 160);
            let what = format!("may not be working, since it said: {complaint}");
            self.warn(active, &what);
        }
        if outcome.timed_out {
            let what = format!("timed out after {} s, and was ended", hook.timeout_sec);
            self.warn(active, &what);
        }
        if let Some(message) = &outcome.answer.user_message {
            self.response.notices.push(one_line(message));
        }
        for context in &outcome.answer.context {
            self.add_context(context);
        }
        (run, outcome)
    }

    pub fn add_context(&mut self, context: &str) {
        // A hook runs once for each file of a patch, and may say the same each time.
        if !self.contexts.iter().any(|known| known == context) {
            self.contexts.push(context.to_owned());
        }
    }

    /// `what` ends a sentence about the hook.
    pub fn warn(&mut self, active: &ActiveHook, what: &str) {
        let help = format!("try it with `jumpseat hook run {}`", self.event.camel());
        self.warn_with_help(active, what, &help);
    }

    pub fn warn_with_help(&mut self, active: &ActiveHook, what: &str, help: &str) {
        let event = self.event.camel();
        let command = summary(&active.hook.masked_command(), 120);
        let message = format!("the {event} hook `{command}` {}", active.hook.masked(what));
        let path = self.workspace.path_shown_as(&active.path);
        let diagnostic = Diagnostic::new(Code::HookFailed, &path, message).help(help);
        self.response.notices.push(diagnostic.notice());
        self.response.diagnostics.push(diagnostic);
    }

    pub fn is_policy(&self, active: &ActiveHook) -> bool {
        let path = self.workspace.path_shown_as(&active.path);
        let mut folders = self.workspace.env.policy_dirs.iter();
        folders.any(|folder| path.full().starts_with(folder))
    }

    pub fn block(&mut self, reason: String, message: String) {
        self.decide(DecisionKind::Block, reason, message);
    }

    fn decide(&mut self, decision: DecisionKind, reason: String, message: String) {
        self.response.decision = decision;
        self.response.reason = Some(reason);
        self.response.message = Some(message);
    }

    /// The only way to decide about a tool call, so that `hook run` and a session always agree.
    pub fn decide_call(&mut self, decision: Decision, reason: String, message: String) {
        let kind = match decision {
            Decision::Allow => DecisionKind::Allow,
            Decision::Ask(_) => DecisionKind::Ask,
            Decision::Deny(_) => DecisionKind::Deny,
        };
        self.decide(kind, reason, message);
        self.response.call_decision = decision;
    }

    /// Notes a run's own objection, whether or not it comes to decide.
    pub fn object(
        &mut self,
        active: &ActiveHook,
        run: RunId,
        decision: DecisionKind,
        reason: &str,
    ) -> RunObjection {
        let reason = active.hook.masked(reason);
        self.response.runs[run.0].objection = Some((decision, reason.clone()));
        let from = Objector::Hook {
            event: self.event,
            path: active.path.clone(),
            command: active.hook.command_and_env(),
        };
        RunObjection { reason, run, from }
    }

    pub fn run(&self, RunId(index): RunId) -> &Run {
        &self.response.runs[index]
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
