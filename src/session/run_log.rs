//! Logging the hooks that a session runs, and counting what its guards do.

use std::time::{Duration, SystemTime};

use serde_json::Value;

use super::state::Session;
use super::state::log::{self, Entry};
use crate::command::Secrets;
use crate::hooks::{DecisionKind, Event, Fields, Response, Run};
use crate::permissions::List;
use crate::project::Project;
use crate::text::{iso_time, summary};
use crate::tools::touched_files;

const TEXT_LIMIT: usize = 500;
const SUBJECT_LIMIT: usize = 200;
/// So much of a command is searched for secrets, before it is cut short.
const SEARCHED_LENGTH: usize = 4096;

/// An event whose hooks are about to run.
pub struct Firing {
    event: Event,
    pub tool: Option<String>,
    /// The call's command or path, which may hold a secret.
    subject: Option<String>,
    started: SystemTime,
}

impl Firing {
    pub fn of(event: Event, fields: &Fields) -> Self {
        let call = fields.tool_name.as_ref().zip(fields.tool_args.as_ref());
        Self {
            event,
            tool: fields.tool_name.clone(),
            subject: call.and_then(|(tool, args)| subject_of(tool, args)),
            started: SystemTime::now(),
        }
    }
}

fn subject_of(tool: &str, args: &Value) -> Option<String> {
    let files = touched_files(tool, args).join(", ");
    let mut texts = vec![files.as_str()];
    for key in ["command", "url", "pattern", "path"] {
        texts.extend(args[key].as_str());
    }
    let text = texts.into_iter().find(|text| !text.is_empty())?;
    Some(text[..text.floor_char_boundary(SEARCHED_LENGTH)].to_owned())
}

/// A here-document is left out, since it may be the content of a file of secrets.
fn masked(subject: &str) -> String {
    let mut kept = String::new();
    for line in subject.split_inclusive('\n') {
        kept += line;
        if line.contains("<<") {
            break;
        }
    }
    summary(&Secrets::in_line(&kept).mask(&kept), SUBJECT_LIMIT)
}

pub fn append(project: &Project, session: &mut Session, firing: &Firing, response: &Response) {
    let entries = entries(session, firing, response);
    if firing.event.can_deny() {
        count(session, &entries, response);
    }
    if let Some(folder) = session.folder()
        && !entries.is_empty()
        && session.has_setting(|settings| settings.log)
        && let Err(error) = log::append(folder, &entries)
    {
        let file = project.workspace.path(folder.log_file());
        let file = summary(file.shown(), 300);
        session.notify_once(format!(
            "Hooks run, but are not logged: {file} cannot be written ({error})."
        ));
    }
}

fn count(session: &mut Session, entries: &[Entry], response: &Response) {
    session.update_activity(|activity| {
        for entry in entries.iter().filter(|entry| entry.is_denial()) {
            *activity.denials.entry(entry.path.clone()).or_default() += 1;
        }
        for run in response.runs.iter().filter(|run| !run.is_async) {
            if run.timed_out || (run.failure.is_some() && !run.is_blocked) {
                activity.failed_guards.insert(run.path.clone());
            }
        }
    });
}

fn entries(session: &Session, firing: &Firing, response: &Response) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut time = firing.started;
    let entry_at = |time, path: &str, command: &str, decision| Entry {
        time: iso_time(time),
        session: session.facts.id.clone(),
        event: firing.event,
        tool: firing.tool.clone(),
        subject: firing
            .subject
            .as_deref()
            .filter(|_| decision != DecisionKind::Allow)
            .map(masked),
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
    entries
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
