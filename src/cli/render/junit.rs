//! What `hook test` found, as JUnit's XML.

use super::hook_tests::{by_file, details, failed_attempts, title};
use crate::diagnostic::{Diagnostic, Severity};
use crate::hook_test::{Attempt, CaseReport};
use crate::text::escape_markup;

/// A suite for each file of cases, with a test for each case in each client. A file that does not
/// load is a suite with one test in error.
pub fn report(cases: &[CaseReport], diagnostics: &[Diagnostic]) -> String {
    let errors = Vec::from_iter(
        diagnostics
            .iter()
            .filter(|own| own.severity == Severity::Error),
    );
    let mut lines = vec![r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned()];
    lines.push(format!("<testsuites {}>", totals(cases, errors.len())));
    for cases in by_file(cases) {
        let file = xml(cases[0].path.shown());
        lines.push(format!(
            r#"  <testsuite name="{file}" {}>"#,
            totals(cases, 0)
        ));
        for case in cases {
            for attempt in &case.clients {
                lines.push(test_start(
                    &title(case, attempt),
                    &file,
                    case.line,
                    seconds([attempt]),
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
    for error in errors {
        let [file, message, help] = [error.path.shown(), &error.message, &error.help].map(xml);
        lines.extend([
            format!(r#"  <testsuite name="{file}" {}>"#, totals(&[], 1)),
            test_start("the file loads", &file, error.span.line, 0.0),
            format!(r#"      <error message="{message}">{help}</error>"#),
            "    </testcase>\n  </testsuite>".to_owned(),
        ]);
    }
    lines.push("</testsuites>".to_owned());
    lines.join("\n")
}

/// `file` is escaped already.
fn test_start(name: &str, file: &str, line: usize, time: f64) -> String {
    let name = xml(name);
    format!(
        r#"    <testcase name="{name}" classname="{file}" file="{file}" line="{line}" time="{time:.3}">"#
    )
}

fn totals(cases: &[CaseReport], errors: usize) -> String {
    let attempts = Vec::from_iter(cases.iter().flat_map(|case| &case.clients));
    let tests = attempts.len() + errors;
    let failures = cases.iter().flat_map(failed_attempts).count();
    let time = seconds(attempts);
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}" time="{time:.3}""#)
}

fn seconds<'a>(attempts: impl IntoIterator<Item = &'a Attempt>) -> f64 {
    let runs = attempts
        .into_iter()
        .flat_map(|own| &own.tried.response.runs);
    runs.map(|run| run.duration_ms).sum::<u64>() as f64 / 1000.0
}

fn xml(text: &str) -> String {
    // XML has no way to write the last two.
    escape_markup(text)
        .replace('"', "&quot;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
