//! The `inspect` report: one screen of what matters, or the detail of one kind or of all.

use super::entries::tally;
use super::{BOLD, DIM, Listed, PLAIN, Page, RED, YELLOW};
use crate::catalog::Entry;
use crate::diagnostic::Severity;
use crate::inspect::{Problem, Report, Section, Session, View};
use crate::text::{counted, some_of, summary};

const SCREEN_LINES: usize = 36;
/// In characters, so that one problem cannot fill the screen.
const CAUSE_LIMIT: usize = 320;

impl Page {
    pub fn report(&mut self, report: &Report, view: View) {
        match view {
            View::Summary => self.one_screen(report),
            View::Only(section) => self.section(report, section),
            View::All => {
                self.all_problems(&report.problems);
                self.entries_if_any(&report.instructions);
                self.entries_if_any(&report.prompts);
                self.entries_if_any(&report.skills);
                self.entries_if_any(&report.agents);
                self.entries_if_any(&report.hooks);
                self.entries_if_any(&report.mcp_servers);
                if !report.unused.is_empty() {
                    self.section(report, Section::Unused);
                }
                self.counts(report);
                if let Some(session) = &report.session {
                    self.session_in_full(session);
                }
            }
        }
    }

    fn one_screen(&mut self, report: &Report) {
        let command = match report.session {
            Some(_) => "/copilot-inspect",
            None => "jumpseat inspect",
        };
        let mut rest = self.blank();
        rest.counts(report);
        if let Some(session) = &report.session {
            rest.session_in_brief(session);
        }
        rest.gap();
        let kinds = Section::names().join(", ");
        rest.paragraph(
            0,
            DIM,
            &format!("For the detail: `{command} --all`, or add one of {kinds}."),
        );

        let mut problems = report.problems.clone();
        problems.retain(|problem| problem.severity != Severity::Note);
        self.problems_heading(&problems);
        // Two lines are for the count of the others, and the gap after it.
        let room = SCREEN_LINES.saturating_sub(rest.height() + 2);
        for (index, problem) in problems.iter().enumerate() {
            let mut next = self.blank();
            next.problem(problem, &summary(&problem.cause, CAUSE_LIMIT));
            if self.height() + next.height() > room {
                let others = problems.len() - index;
                self.paragraph(
                    2,
                    PLAIN,
                    &format!("and {others} more: `{command} problems`"),
                );
                break;
            }
            self.text += &next.text;
        }
        self.gap();
        self.text += &rest.text;
    }

    fn section(&mut self, report: &Report, section: Section) {
        match section {
            Section::Problems => self.all_problems(&report.problems),
            Section::Instructions => self.entries(&report.instructions),
            Section::Prompts => self.entries(&report.prompts),
            Section::Skills => self.entries(&report.skills),
            Section::Agents => self.entries(&report.agents),
            Section::Hooks => self.entries(&report.hooks),
            Section::Mcp => self.entries(&report.mcp_servers),
            Section::Unused => {
                self.heading(&format!(
                    "Not used: {}",
                    counted(report.unused.len(), "file")
                ));
                for unused in &report.unused {
                    self.paragraph(2, PLAIN, unused.path.shown());
                    self.paragraph(6, YELLOW, &unused.reason);
                }
            }
        }
    }

    fn entries_if_any<T: Listed>(&mut self, entries: &[Entry<T>]) {
        if !entries.is_empty() {
            self.entries(entries);
        }
    }

    fn all_problems(&mut self, problems: &[Problem]) {
        self.problems_heading(problems);
        for problem in problems {
            self.problem(problem, &problem.cause);
        }
    }

    fn problems_heading(&mut self, problems: &[Problem]) {
        match problems.len() {
            0 => self.heading("No problems"),
            count => self.heading(&counted(count, "problem")),
        }
    }

    fn problem(&mut self, problem: &Problem, cause: &str) {
        let mark = match problem.severity {
            Severity::Error => (RED, "  ✗ "),
            Severity::Warning => (YELLOW, "  ! "),
            Severity::Note => (DIM, "  · "),
        };
        self.hanging(&[mark], PLAIN, cause);
        if let Some(next_step) = &problem.next_step {
            self.paragraph(4, DIM, &format!("fix: {next_step}"));
        }
    }

    fn counts(&mut self, report: &Report) {
        let trust = if report.trusted {
            "trusted"
        } else {
            "not trusted"
        };
        let rules = match &report.sysprompt {
            Some(config) => format!("{} in {}", counted(config.rules, "rule"), config.path),
            None => "no rules".to_owned(),
        };
        self.heading("Summary");
        self.row("Project", &format!("{} ({trust})", report.root));
        self.row("Instructions", &tally(&report.instructions));
        self.row("Prompts", &tally(&report.prompts));
        self.row("Skills", &tally(&report.skills));
        self.row("Agents", &tally(&report.agents));
        self.row("Hooks", &tally(&report.hooks));
        for rules in report.permission_rules.chunk_by(|a, b| a.path == b.path) {
            let count = counted(rules.len(), "rule");
            self.row("Permissions", &format!("{count} in {}", rules[0].path));
        }
        self.row("MCP servers", &tally(&report.mcp_servers));
        self.row("System prompt", &rules);
        if !report.unused.is_empty() {
            self.row("Not used", &counted(report.unused.len(), "file"));
        }
    }

    fn session_in_brief(&mut self, session: &Session) {
        let files = Vec::from_iter(session.active_instructions.iter().map(String::as_str));
        self.session_heading(session);
        self.row("Instructions", or_none(&some_of(&files)));
        self.row("Active hooks", &session.hooks.len().to_string());
    }

    fn session_in_full(&mut self, session: &Session) {
        self.session_heading(session);
        self.row("Touched files", or_none(&session.touched_files.join(", ")));
        self.row(
            "Instructions",
            or_none(&session.active_instructions.join(", ")),
        );
        for hook in &session.hooks {
            self.row("Active hook", hook);
        }
        for run in &session.hook_runs {
            let exit = match run.exit_code {
                Some(code) => format!("exit {code}"),
                None => "no exit code".to_owned(),
            };
            let text = format!("{} {}: {} ({exit})", run.event, run.decision, run.command);
            self.row("Hook run", &text);
        }
    }

    fn session_heading(&mut self, session: &Session) {
        let agents = Vec::from_iter(session.agent.iter().chain(&session.loaded_agent).cloned());
        self.heading("This session");
        self.row("Active agent", or_none(&agents.join(", ")));
    }

    fn row(&mut self, label: &str, value: &str) {
        self.hanging(&[(BOLD, &format!("  {label:<15}"))], PLAIN, value);
    }
}

fn or_none(list: &str) -> &str {
    if list.is_empty() { "none" } else { list }
}
