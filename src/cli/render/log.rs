//! A session's hook runs, and the list of sessions. Times are local.

use chrono::{DateTime, Local};

use super::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW};
use crate::cli::commands::log::{ListedSession, LoggedRun, Response};
use crate::session::state::log::{Entry, Outcome};
use crate::text::{counted, some_of, summary};

const DAY: &str = "%Y-%m-%d";
const TIME: &str = "%H:%M:%S";
/// In characters. The JSON has more of both.
const SUBJECT_LIMIT: usize = 60;
const REASON_LIMIT: usize = 120;

impl Page {
    pub fn log(&mut self, response: &Response) {
        if let Some(session) = &response.session {
            self.heading(&format!("Session {session}"));
            let day_of = |run: &LoggedRun| local(&run.entry.time, DAY);
            for day in response.runs.chunk_by(|a, b| day_of(a) == day_of(b)) {
                self.line(0, &[(DIM, &day_of(&day[0]))]);
                let is_allow = |run: &LoggedRun| matches!(run.outcome, Outcome::Allow);
                for runs in day.chunk_by(|a, b| is_allow(a) && is_allow(b)) {
                    self.logged_runs(runs, session);
                }
            }
        }
        for session in &response.sessions {
            self.listed_session(session);
        }
        for notice in &response.notices {
            self.gap();
            self.line(0, &[(YELLOW, notice)]);
        }
    }

    /// One line for one run, or for several allows in a row.
    fn logged_runs(&mut self, runs: &[LoggedRun], session: &str) {
        let LoggedRun { entry, outcome } = &runs[0];
        let (style, word) = match outcome {
            Outcome::Allow => (GREEN, "allow"),
            Outcome::Ask => (YELLOW, "ask"),
            Outcome::Deny => (RED, "deny"),
            Outcome::Block => (RED, "block"),
            Outcome::Failed => (YELLOW, "failed"),
            Outcome::TimedOut => (YELLOW, "timed out"),
        };
        let (what, detail) = match runs {
            [_] => (subject_of(entry), source_of(entry, session)),
            _ => (counted(runs.len(), "run"), sources_of(runs)),
        };
        self.line(
            0,
            &[
                (DIM, &local(&entry.time, TIME)),
                (style.bold(), &format!("  {word:<10}")),
                (PLAIN, &what),
                (DIM, &format!("  {detail}")),
            ],
        );
    }

    fn listed_session(&mut self, session: &ListedSession) {
        let runs = counted(session.runs, "hook run");
        self.line(
            0,
            &[
                (DIM, &local(&session.last_used, &format!("{DAY} {TIME}"))),
                (BOLD, &format!("  {}", session.id)),
                (PLAIN, &format!("  {runs}, {} denied", session.denied)),
            ],
        );
    }
}

/// `preToolUse bash: git push --force`
fn subject_of(entry: &Entry) -> String {
    let mut text = entry.event.camel().to_owned();
    if let Some(tool) = &entry.tool {
        text += &format!(" {tool}");
    }
    if let Some(subject) = &entry.subject {
        text += &format!(": {}", summary(subject, SUBJECT_LIMIT));
    }
    text
}

/// `.github/hooks/guard.json: No force pushes.`
fn source_of(entry: &Entry, session: &str) -> String {
    let mut text = entry.path.clone();
    if entry.session != session {
        text += &format!(", in subagent {}", entry.session);
    }
    if let Some(reason) = &entry.reason {
        text += &format!(": {}", summary(reason, REASON_LIMIT));
    }
    text
}

fn sources_of(runs: &[LoggedRun]) -> String {
    let mut files = Vec::from_iter(runs.iter().map(|run| run.entry.path.as_str()));
    files.sort_unstable();
    files.dedup();
    some_of(&files)
}

/// A time that someone has edited into another form is shown as it is.
fn local(time: &str, format: &str) -> String {
    match time.parse::<DateTime<Local>>() {
        Ok(parsed) => parsed.format(format).to_string(),
        Err(_) => time.to_owned(),
    }
}
