//! `check`'s diagnostics for GitHub Actions, and as SARIF 2.1.0.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::check::summary;
use crate::check::Report;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Severity, Span};

const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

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
        let file = escape_property(diagnostic.path.shown());
        let Span { line, column, .. } = diagnostic.span;
        let code = diagnostic.code.name();
        let message = escape_data(&message(diagnostic));
        lines.push(format!(
            "::{level} file={file},line={line},col={column},title={code}::{message}"
        ));
    }
    lines
}

/// The runner finds commands by line, so escaping line ends keeps a message from forging one.
pub fn escape_data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

pub fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}

pub fn sarif(report: &Report) -> Value {
    let rules: Vec<Value> = Code::ALL.iter().map(sarif_rule).collect();
    let results: Vec<Value> = report.diagnostics.iter().map(sarif_result).collect();
    let driver = json!({"name": "jumpseat", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": driver},
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    })
}

fn sarif_rule(code: &Code) -> Value {
    json!({
        "id": code,
        "shortDescription": {"text": code.meaning()},
        "fullDescription": {"text": format!("{} To fix it: {}.", code.meaning(), code.help())},
        "help": {"text": code.help()},
        "defaultConfiguration": {"level": code.severity()},
    })
}

fn sarif_result(diagnostic: &Diagnostic) -> Value {
    let span = diagnostic.span;
    let mut region = json!({"startLine": span.line, "startColumn": span.column});
    if !span.is_empty() {
        region["endLine"] = span.end_line.into();
        region["endColumn"] = span.end_column.into();
    }
    let uri = utf8_percent_encode(diagnostic.path.shown(), ESCAPED_IN_URI).to_string();
    let mut result = json!({
        "ruleId": diagnostic.code,
        "level": diagnostic.severity,
        "message": {"text": message(diagnostic)},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    });
    // SARIF has no way to move a file.
    if let Some(Fix::Edits(edits)) = diagnostic.fix.as_deref() {
        let replacements: Vec<Value> = edits.iter().map(sarif_replacement).collect();
        let change = json!({"artifactLocation": {"uri": uri}, "replacements": replacements});
        result["fixes"] =
            json!([{"description": {"text": diagnostic.help}, "artifactChanges": [change]}]);
    }
    result
}

fn sarif_replacement(edit: &Edit) -> Value {
    if edit.removes_bom {
        return json!({"deletedRegion": {"byteOffset": 0, "byteLength": 3}});
    }
    let Span {
        line,
        column,
        end_line,
        end_column,
    } = edit.span;
    json!({
        "deletedRegion": {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column},
        "insertedContent": {"text": edit.text},
    })
}

fn message(diagnostic: &Diagnostic) -> String {
    format!("{}\nFix: {}", diagnostic.message, diagnostic.help)
}
