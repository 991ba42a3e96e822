//! A session's hook runs, and the list of sessions.

use super::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW};
use crate::cli::commands::log::{ListedSession, LoggedRun, Response};
use crate::session::state::log::Outcome;
use crate::text::counted;

impl Page {
    pub fn log(&mut self, response: &Response) {
        if let Some(session) = &response.session {
            self.heading(&format!("Session {session}"));
            for run in &response.runs {
                self.logged_run(run, session);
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

    fn logged_run(&mut self, LoggedRun { entry, outcome }: &LoggedRun, session: &str) {
        let (style, word) = match outcome {
            Outcome::Allow => (GREEN, "allow"),
            Outcome::Ask => (YELLOW, "ask"),
            Outcome::Deny => (RED, "deny"),
            Outcome::Block => (RED, "block"),
            Outcome::Failed => (YELLOW, "failed"),
            Outcome::TimedOut => (YELLOW, "timed out"),
        };
        let mut subject = entry.event.camel().to_owned();
        if let Some(tool) = &entry.tool {
            subject += &format!(" {tool}");
        }
        let mut details = format!("  {} ms", entry.duration_ms);
        if entry.session != session {
            details += &format!(", in subagent {}", entry.session);
        }
        self.line(
            0,
            &[
                (DIM, &entry.time),
                (style.bold(), &format!("  {word:<11}")),
                (PLAIN, &subject),
                (DIM, &details),
            ],
        );
        let hook = format!("{} ({})", entry.command, entry.path);
        self.hanging(&[(DIM, "  hook    ")], PLAIN, &hook);
        if let Some(reason) = &entry.reason {
            self.hanging(&[(DIM, "  reason  ")], PLAIN, reason);
        }
    }

    fn listed_session(&mut self, session: &ListedSession) {
        let runs = counted(session.runs, "hook run");
        self.line(
            0,
            &[
                (DIM, &session.last_used),
                (BOLD, &format!("  {}", session.id)),
                (PLAIN, &format!("  {runs}, {} denied", session.denied)),
            ],
        );
    }
}
