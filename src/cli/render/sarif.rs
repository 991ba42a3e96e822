//! `check`'s diagnostics as SARIF 2.1.0.

use std::collections::HashMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::ci::message;
use crate::check::Report;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Span};
use crate::path::follow_links;
use crate::text::fingerprint;
use crate::workspace::Workspace;

const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

pub fn report(workspace: &Workspace, report: &Report) -> Value {
    let rules: Vec<Value> = Code::ALL.iter().map(sarif_rule).collect();
    let mut results = Vec::new();
    let mut occurrences: HashMap<String, usize> = HashMap::new();
    for found in &report.diagnostics {
        // Code scanning follows a finding by this, while its line moves.
        let identity = fingerprint((found.path.shown(), found.code, found.lasting_message()));
        let occurrence = occurrences.entry(identity.clone()).or_default();
        *occurrence += 1;
        let mut result = sarif_result(workspace, found);
        result["partialFingerprints"] = json!({"jumpseat/v1": format!("{identity}:{occurrence}")});
        results.push(result);
    }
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
    let [meaning, help] = [code.meaning(), code.help()].map(plain_text);
    json!({
        "id": code,
        "shortDescription": {"text": meaning},
        "fullDescription": {"text": format!("{meaning} To fix it: {help}.")},
        "help": {"text": help},
        "defaultConfiguration": {"level": code.severity()},
    })
}

fn sarif_result(workspace: &Workspace, diagnostic: &Diagnostic) -> Value {
    let span = diagnostic.span;
    let mut region = json!({"startLine": span.line, "startColumn": span.column});
    if !span.is_empty() {
        region["endLine"] = span.end_line.into();
        region["endColumn"] = span.end_column.into();
    }
    // Code scanning cannot show a symlink.
    let real = follow_links(diagnostic.path.full());
    let path = if real.starts_with(&workspace.root) && real.is_file() {
        workspace.path(real)
    } else {
        diagnostic.path.clone()
    };
    let uri = utf8_percent_encode(path.shown(), ESCAPED_IN_URI).to_string();
    let mut result = json!({
        "ruleId": diagnostic.code,
        "level": diagnostic.severity,
        "message": {"text": plain_text(&message(diagnostic))},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    });
    // SARIF has no way to move a file.
    if let Some(Fix::Edits(edits)) = diagnostic.fix.as_deref() {
        let replacements: Vec<Value> = edits.iter().map(sarif_replacement).collect();
        let change = json!({"artifactLocation": {"uri": uri}, "replacements": replacements});
        result["fixes"] = json!([{"description": {"text": plain_text(&diagnostic.help)}, "artifactChanges": [change]}]);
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

/// In a message, `{0}` would stand for an argument, and `[a](b)` for a link.
fn plain_text(text: &str) -> String {
    text.replace('{', "{{")
        .replace('}', "}}")
        .replace('[', "\\[")
        .replace(']', "\\]")
}
