//! What `hook test` found, as text and for GitHub Actions.

use super::ci::{annotations, escape_data, escape_property};
use super::{BOLD, DIM, GREEN, PLAIN, Page, RED};
use crate::diagnostic::Code;
use crate::hook_test::{Attempt, CaseReport, Report};
use crate::hooks::Mode;
use crate::text::counted;

impl Page {
    pub fn hook_tests(&mut self, report: &Report) {
        for cases in by_file(&report.cases) {
            self.heading(cases[0].path.shown());
            for case in cases {
                let mark = if case.passed {
                    (GREEN, "ok    ")
                } else {
                    (RED, "FAIL  ")
                };
                self.line(2, &[mark, (PLAIN, &case.name)]);
            }
        }
        for case in &report.cases {
            for attempt in failed_attempts(case) {
                let place = format!("  {}:{}", case.path, case.line);
                self.gap();
                self.line(
                    0,
                    &[
                        (RED.bold(), "FAIL  "),
                        (BOLD, &title(case, attempt)),
                        (DIM, &place),
                    ],
                );
                self.failed_attempt(attempt);
            }
        }
        self.diagnostics(&report.diagnostics);
        self.gap();
        self.line(0, &[(BOLD, &summary(report))]);
    }

    fn failed_attempt(&mut self, attempt: &Attempt) {
        let response = &attempt.tried.response;
        self.paragraph(2, PLAIN, attempt.failure.as_deref().unwrap_or_default());
        for notice in response.notices.iter().filter(|_| response.runs.is_empty()) {
            self.paragraph(2, PLAIN, notice);
        }
        for loss in response
            .diagnostics
            .iter()
            .filter(|it| it.code == Code::HookLost)
        {
            let why = format!("{}:{}: {}", loss.path, loss.span.line, loss.message);
            self.paragraph(2, PLAIN, &why);
        }
        for run in &response.runs {
            self.hook_run(run, Mode::Trace);
        }
    }
}

/// An annotation for each failure, then the summary.
pub fn github(report: &Report) -> String {
    let mut lines = annotations(&report.diagnostics);
    for case in &report.cases {
        for attempt in failed_attempts(case) {
            let file = escape_property(case.path.shown());
            let title = escape_property(&title(case, attempt));
            let details = format!("{}:{}: {}", case.path, case.line, details(attempt));
            let details = escape_data(&details);
            lines.push(format!(
                "::error file={file},line={},title={title}::{details}",
                case.line
            ));
        }
    }
    lines.push(summary(report));
    lines.join("\n")
}

pub(super) fn by_file(cases: &[CaseReport]) -> impl Iterator<Item = &[CaseReport]> {
    cases.chunk_by(|a, b| a.path == b.path)
}

pub(super) fn failed_attempts(case: &CaseReport) -> impl Iterator<Item = &Attempt> {
    case.clients
        .iter()
        .filter(|attempt| attempt.failure.is_some())
}

pub(super) fn title(case: &CaseReport, attempt: &Attempt) -> String {
    format!("{}, in {}", case.name, attempt.tried.client.title())
}

pub(super) fn details(attempt: &Attempt) -> String {
    let mut page = Page::plain();
    page.failed_attempt(attempt);
    page.text.trim().to_owned()
}

fn summary(report: &Report) -> String {
    let cases = counted(report.cases.len(), "case");
    let mut summary = format!(
        "Ran {cases}: {} passed, {} failed.",
        report.passed, report.failed
    );
    if report.skipped > 0 {
        summary += &format!(" Skipped {} for other clients.", report.skipped);
    }
    summary
}
