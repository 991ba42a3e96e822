//! Logging the hooks that a session runs.

use std::time::{Duration, SystemTime};

use super::Context;
use super::own::Reader;
use crate::hooks::{Decision, Event, Response, Run};
use crate::inspect::HookRun;
use crate::permissions::List;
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
        if (response.runs.is_empty() && response.rules.is_empty())
            || !keeper.record().in_force.settings.log
        {
            return;
        }
        let mut entries = Vec::new();
        let mut time = started;
        let entry_at = |time, path: &str, command: &str, decision| Entry {
            time: humantime::format_rfc3339_millis(time).to_string(),
            session: self.session.id.clone(),
            event,
            tool: tool.map(str::to_owned),
            path: path.to_owned(),
            command: summary(command, TEXT_LIMIT),
            decision,
            reason: None,
            exit_code: None,
            timed_out: false,
            duration_ms: 0,
            is_async: false,
            other_form: None,
        };
        for run in &response.runs {
            let (decision, reason) = decision_of(run, response);
            entries.push(Entry {
                reason: reason.map(|reason| summary(&reason, TEXT_LIMIT)),
                exit_code: run.exit_code,
                timed_out: run.timed_out,
                duration_ms: run.duration_ms,
                is_async: run.is_async,
                ..entry_at(time, &run.path, &run.masked_command, decision)
            });
            time += Duration::from_millis(run.duration_ms);
        }
        for matched in response.rules.iter().filter(|matched| matched.decided) {
            let rule = &matched.rule;
            let decision = if rule.list == List::Ask {
                Decision::Ask
            } else {
                Decision::Deny
            };
            entries.push(Entry {
                reason: Some(matched.reason()),
                ..entry_at(time, &rule.path, &rule.rule, decision)
            });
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
    pub(super) fn latest_runs(&self, reader: Reader) -> Vec<HookRun> {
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
                command: match reader {
                    Reader::User => entry.command.clone(),
                    Reader::Model => entry.path.clone(),
                },
                exit_code: entry.exit_code,
                decision: decision.to_owned(),
            });
        }
        runs
    }
}

/// One hook's own part in `response`, with its reason.
fn decision_of(run: &Run, response: &Response) -> (Decision, Option<String>) {
    match &run.objection {
        // A comment on a result, which exit code 2 may give.
        Some((Decision::Allow, _)) => (Decision::Allow, None),
        // Another hook's denial wins over a question, but the question was no allow.
        Some((decision, reason)) if run.decided || response.decision == Decision::Deny => {
            (*decision, Some(reason.clone()))
        }
        _ => (Decision::Allow, failure_of(run)),
    }
}

/// Without the hook's output, which may quote the user's files.
fn failure_of(run: &Run) -> Option<String> {
    match run.exit_code {
        _ if run.timed_out => Some("It ran out of time, and was ended.".to_owned()),
        None if run.is_async && run.failure.is_none() => None,
        Some(0) => None,
        Some(code) => Some(format!("It exited with code {code}.")),
        None => Some("It did not start, or was ended.".to_owned()),
    }
}
