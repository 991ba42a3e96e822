//! Logging the hooks that a session runs.

use std::time::{Duration, SystemTime};

use super::Context;
use crate::hooks::{Decision, Event, Response};
use crate::inspect::HookRun;
use crate::record::log::{self, Entry};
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
            let (decision, reason) = if run.decided {
                (response.decision, response.reason.as_deref())
            } else {
                (Decision::Allow, None)
            };
            entries.push(Entry {
                time: humantime::format_rfc3339_millis(time).to_string(),
                session: self.session.id.clone(),
                event,
                tool: tool.map(str::to_owned),
                path: run.path.clone(),
                command: summary(&run.command, TEXT_LIMIT),
                decision,
                reason: reason.map(|reason| summary(reason, TEXT_LIMIT)),
                exit_code: run.exit_code,
                timed_out: run.timed_out,
                duration_ms: run.duration_ms,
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
            let decision = match entry.decision {
                Decision::Allow => "ran",
                other => other.name(),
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
