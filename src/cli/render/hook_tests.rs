//! What `hook test` found: as text, for GitHub Actions, and as JUnit's XML.

use super::ci::{annotations, escape_data, escape_property};
use super::{BOLD, DIM, GREEN, PLAIN, Page, RED};
use crate::diagnostic::Code;
use crate::hook_test::{Attempt, CaseReport, Report};
use crate::hooks::Mode;
use crate::text::{counted, escape_markup};

impl Page {
    pub fn hook_tests(&mut self, report: &Report) {
        for cases in by_file(report) {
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
            let details = escape_data(&details(attempt));
            lines.push(format!(
                "::error file={file},line={},title={title}::{details}",
                case.line
            ));
        }
    }
    lines.push(summary(report));
    lines.join("\n")
}

/// A suite for each file, with a test for each case in each client.
pub fn junit(report: &Report) -> String {
    let mut lines = vec![r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned()];
    lines.push(format!("<testsuites {}>", counts(&report.cases)));
    for cases in by_file(report) {
        let file = xml(cases[0].path.shown());
        lines.push(format!(r#"  <testsuite name="{file}" {}>"#, counts(cases)));
        for case in cases {
            for attempt in &case.clients {
                let name = xml(&title(case, attempt));
                let line = case.line;
                lines.push(format!(
                    r#"    <testcase name="{name}" classname="{file}" file="{file}" line="{line}">"#
                ));
                if let Some(failure) = &attempt.failure {
                    let details: Vec<String> = details(attempt).lines().map(xml).collect();
                    let (message, details) = (xml(failure), details.join("\n"));
                    lines.push(format!(
                        r#"      <failure message="{message}">{details}</failure>"#
                    ));
                }
                lines.push("    </testcase>".to_owned());
            }
        }
        lines.push("  </testsuite>".to_owned());
    }
    lines.push("</testsuites>".to_owned());
    lines.join("\n")
}

fn counts(cases: &[CaseReport]) -> String {
    let tests: usize = cases.iter().map(|case| case.clients.len()).sum();
    let failures = cases.iter().flat_map(failed_attempts).count();
    format!(r#"tests="{tests}" failures="{failures}""#)
}

fn xml(text: &str) -> String {
    // XML has no way to write the last two.
    escape_markup(text)
        .replace('"', "&quot;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn by_file(report: &Report) -> impl Iterator<Item = &[CaseReport]> {
    report.cases.chunk_by(|a, b| a.path == b.path)
}

fn failed_attempts(case: &CaseReport) -> impl Iterator<Item = &Attempt> {
    case.clients
        .iter()
        .filter(|attempt| attempt.failure.is_some())
}

fn title(case: &CaseReport, attempt: &Attempt) -> String {
    format!("{}, in {}", case.name, attempt.tried.client.title())
}

fn details(attempt: &Attempt) -> String {
    let mut page = Page::plain();
    page.failed_attempt(attempt);
    page.text.trim().to_owned()
}

fn summary(report: &Report) -> String {
    let cases = counted(report.cases.len(), "case");
    format!(
        "Ran {cases}: {} passed, {} failed.",
        report.passed, report.failed
    )
}
