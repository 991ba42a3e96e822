//! `check`'s findings for GitHub Actions, and as SARIF 2.1.0.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::findings::summary;
use crate::check::Findings;
use crate::diagnostic::{Code, Diagnostic, Severity};

const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

/// A line per finding. The runner finds commands by line, so escaping line ends keeps a message from forging one.
pub fn github(findings: &Findings) -> String {
    let data = |text: &str| {
        text.replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A")
    };
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let annotation = |found: &Diagnostic| {
        let level = if found.severity == Severity::Note {
            "notice"
        } else {
            found.severity.name()
        };
        let (file, line, column, code) = (
            property(&found.path),
            found.position.line,
            found.position.column,
            found.code.name(),
        );
        format!(
            "::{level} file={file},line={line},col={column},title={code}::{}",
            data(&message(found))
        )
    };
    findings
        .diagnostics
        .iter()
        .map(annotation)
        .chain([summary(findings)])
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn sarif(findings: &Findings) -> Value {
    let rule = |code: &Code| {
        json!({
            "id": code,
            "shortDescription": {"text": code.meaning()},
            "help": {"text": code.fix()},
            "defaultConfiguration": {"level": code.severity()},
        })
    };
    let result = |found: &Diagnostic| {
        json!({
            "ruleId": found.code,
            "level": found.severity,
            "message": {"text": message(found)},
            "locations": [{"physicalLocation": {
                "artifactLocation": {"uri": utf8_percent_encode(&found.path, ESCAPED_IN_URI).to_string()},
                "region": {"startLine": found.position.line, "startColumn": found.position.column},
            }}],
        })
    };
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "jumpseat", "version": env!("CARGO_PKG_VERSION"), "rules": Code::ALL.iter().map(rule).collect::<Vec<_>>()}},
            "columnKind": "unicodeCodePoints",
            "results": findings.diagnostics.iter().map(result).collect::<Vec<_>>(),
        }],
    })
}

fn message(found: &Diagnostic) -> String {
    format!("{}\nFix: {}", found.message, found.help)
}
