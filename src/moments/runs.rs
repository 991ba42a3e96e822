//! Logging the hooks that a session runs.

use std::time::{Duration, SystemTime};

use super::Context;
use crate::hooks::{Answer, Decision, Event, Response, Run, Verdict};
use crate::inspect::HookRun;
use crate::record::log::{self, Entry, Outcome};
use crate::text::summary;

const REPORTED_RUNS: usize = 10;
const TEXT_LIMIT: usize = 500;

impl Context {
    /// `started` is when the first of them did.
    pub(super) fn log_runs(
        &mut self,
        event: Event,
        tool: Option<&str>,
        started: SystemTime,
        response: &Response,
    ) {
        let Some(keeper) = &self.keeper else {
            return;
        };
        if response.runs.is_empty() || !keeper.record().in_force.settings.log {
            return;
        }
        let mut entries = Vec::new();
        let mut time = started;
        for run in &response.runs {
            let (decision, reason) = decision_of(run, response);
            entries.push(Entry {
                time: humantime::format_rfc3339_millis(time).to_string(),
                session: self.session.id.clone(),
                event,
                tool: tool.map(str::to_owned),
                path: run.path.clone(),
                command: summary(&run.command, TEXT_LIMIT),
                decision,
                reason: reason.map(|reason| summary(&reason, TEXT_LIMIT)),
                exit_code: run.exit_code,
                timed_out: run.timed_out,
                duration_ms: run.duration_ms,
                other_form: run.other_form.clone(),
            });
            time += Duration::from_millis(run.duration_ms);
        }
        if let Err(error) = log::append(&keeper.store, &entries) {
            let file = self.project.workspace.path(keeper.store.log_file());
            let file = summary(file.shown(), 300);
            self.notices.push(format!(
                "Hooks run, but are not logged: {file} cannot be written ({error})."
            ));
        }
    }

    /// The oldest first.
    pub(super) fn latest_runs(&self) -> Vec<HookRun> {
        let Some(keeper) = &self.keeper else {
            return Vec::new();
        };
        let entries = log::read(&keeper.store).unwrap_or_default().entries;
        let mut runs = Vec::new();
        for entry in &entries[entries.len().saturating_sub(REPORTED_RUNS)..] {
            let decision = match entry.outcome() {
                Outcome::Allow => "ran",
                Outcome::Failed => "failed",
                Outcome::TimedOut => "timed out",
                Outcome::Ask | Outcome::Deny | Outcome::Block => entry.decision.name(),
            };
            runs.push(HookRun {
                event: entry.event.camel().to_owned(),
                command: entry.command.clone(),
                exit_code: entry.exit_code,
                decision: decision.to_owned(),
            });
        }
        runs
    }
}

/// One hook's own part in `response`, with its reason.
fn decision_of(run: &Run, response: &Response) -> (Decision, Option<String>) {
    if run.decided {
        return (response.decision, response.reason.clone());
    }
    // Another hook's denial wins over a question, but the question was no allow.
    if response.decision == Decision::Deny {
        let answer = Answer::parse(&run.stdout);
        if answer.verdict == Verdict::Ask {
            return (Decision::Ask, answer.reason);
        }
    }
    (Decision::Allow, failure_of(run))
}

/// Without the hook's output, which may quote the user's files.
fn failure_of(run: &Run) -> Option<String> {
    match run.exit_code {
        _ if run.timed_out => Some("It ran out of time, and was ended.".to_owned()),
        Some(0) => None,
        Some(code) => Some(format!("It exited with code {code}.")),
        None => Some("It did not start, or was ended.".to_owned()),
    }
}
