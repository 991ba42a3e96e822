//! Diagnostics as the annotations of GitHub Actions.

use super::check::{client_titles, summary};
use crate::check::Report;
use crate::diagnostic::{Diagnostic, Severity, Span};
use crate::text::escape_controls;

/// A line for each diagnostic, then the summary.
pub fn github(report: &Report) -> String {
    let mut lines = annotations(&report.diagnostics);
    lines.push(summary(report));
    lines.join("\n")
}

pub fn annotations(diagnostics: &[Diagnostic]) -> Vec<String> {
    let mut lines = Vec::new();
    for diagnostic in diagnostics {
        let level = match diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "notice",
        };
        let path = escape_controls(diagnostic.path.shown());
        let file = escape_property(diagnostic.path.shown());
        let Span { line, column, .. } = diagnostic.span;
        let code = diagnostic.code.name();
        // GitHub shows ten of each level. The rest are only in the log, which has no other file name.
        let message = escape_data(&format!("{path}:{line}: {}", message(diagnostic)));
        lines.push(format!(
            "::{level} file={file},line={line},col={column},title={code}::{message}"
        ));
    }
    lines
}

/// The runner finds commands by line, so escaping line ends keeps a message from forging one.
pub fn escape_data(text: &str) -> String {
    let one_line = text
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A");
    escape_controls(&one_line)
}

pub fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}

pub fn message(diagnostic: &Diagnostic) -> String {
    let [cause, help] = [&diagnostic.message, &diagnostic.help].map(|own| escape_controls(own));
    let mut message = format!("{cause}\nFix: {help}");
    if !diagnostic.clients.is_empty() {
        message += &format!("\nConcerns: {}", client_titles(diagnostic));
    }
    message
}
