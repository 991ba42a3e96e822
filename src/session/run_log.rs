//! Logging the hooks that a session runs.

use std::time::{Duration, SystemTime};

use super::state::Session;
use super::state::log::{self, Entry};
use crate::hooks::{DecisionKind, Event, Response, Run};
use crate::permissions::List;
use crate::project::Project;
use crate::text::summary;

const TEXT_LIMIT: usize = 500;

/// `started` is when the first hook did.
pub fn append(
    project: &Project,
    session: &mut Session,
    event: Event,
    tool: Option<String>,
    started: SystemTime,
    response: &Response,
) {
    let Some(folder) = session.folder() else {
        return;
    };
    if (response.runs.is_empty() && response.rules.is_empty())
        || !session.has_setting(|settings| settings.log)
    {
        return;
    }
    let mut entries = Vec::new();
    let mut time = started;
    let entry_at = |time, path: &str, command: &str, decision| Entry {
        time: humantime::format_rfc3339_millis(time).to_string(),
        session: session.facts.id.clone(),
        event,
        tool: tool.clone(),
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
            DecisionKind::Ask
        } else {
            DecisionKind::Deny
        };
        entries.push(Entry {
            reason: Some(matched.reason()),
            ..entry_at(time, &rule.path, &rule.rule, decision)
        });
    }
    if let Err(error) = log::append(folder, &entries) {
        let file = project.workspace.path(folder.log_file());
        let file = summary(file.shown(), 300);
        session.notify_once(format!(
            "Hooks run, but are not logged: {file} cannot be written ({error})."
        ));
    }
}

/// One hook's own part in `response`, with its reason.
fn decision_of(run: &Run, response: &Response) -> (DecisionKind, Option<String>) {
    match &run.objection {
        // A comment on a result, which exit code 2 may give.
        Some((DecisionKind::Allow, _)) => (DecisionKind::Allow, None),
        // Another hook's denial wins over a question, but the question was no allow.
        Some((decision, reason)) if run.decided || response.decision == DecisionKind::Deny => {
            (*decision, Some(reason.clone()))
        }
        _ => (DecisionKind::Allow, failure_of(run)),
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
