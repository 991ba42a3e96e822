use proptest::prelude::*;
use serde_json::{Value, json};

use super::repair::split_commas;
use super::{Document, Header};
use crate::diagnostic::{Code, Diagnostic};
use crate::path::FilePath;

fn document(text: String) -> Result<(Document, Vec<Diagnostic>), Diagnostic> {
    let mut diagnostics = Vec::new();
    let path = FilePath::shown_in_full("/x.md".into());
    Ok((Document::parse(text, &path, &mut diagnostics)?, diagnostics))
}

fn header(yaml: &str) -> Result<(Header, Vec<Diagnostic>), Diagnostic> {
    let (document, diagnostics) = document(format!("---\n{yaml}\n---\nbody"))?;
    Ok((document.header, diagnostics))
}

#[test]
fn sloppy_values_are_read_as_meant() {
    let cases = [
        ("k: Use when: testing", json!("Use when: testing")),
        ("k: a: b\n  and more", json!("a: b and more")),
        ("k:**/*.ts", json!("**/*.ts")),
        ("k = '*.ts'", json!("*.ts")),
        ("k: **/*.ts # note", json!("**/*.ts")),
        ("k: !**/*.ts", json!("!**/*.ts")),
        ("k: [**/*.ts, '*.{a,b}']", json!(["**/*.ts", "*.{a,b}"])),
        ("k: \"*.ts\", \"*.py\"", json!(["*.ts", "*.py"])),
        ("k:\n\t- a\n\t- *b", json!(["a", "*b"])),
        (
            "k:\n  - label: Go\n    prompt: Use this: <dir>\n    send: false\n  - label: |\n      a: b: c",
            json!([{"label": "Go", "prompt": "Use this: <dir>", "send": false}, {"label": "a: b: c\n"}]),
        ),
    ];
    for (yaml, expected) in cases {
        let (header, diagnostics) = header(&format!("first: 1\n{yaml}\nlast: 2")).unwrap();
        assert_eq!(
            (header.value("k"), header.value("last")),
            (Some(&expected), Some(&json!(2))),
            "{yaml}"
        );
        assert_eq!(
            diagnostics
                .iter()
                .map(|diagnostic| diagnostic.code)
                .collect::<Vec<_>>(),
            [Code::HeaderRepaired],
            "{yaml}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_description_can_cost_the_keys_around_it(text in "[a-z :#'\"`*&!|>@%,{}\\[\\]\\\\é?-]{0,24}") {
        let (header, _) = header(&format!("name: n\ndescription: {text}\ntools: [read]\napplyTo: **/*.ts")).unwrap();
        prop_assert_eq!(header.list("tools"), Some(vec!["read".to_owned()]));
        prop_assert_eq!(header.text("applyTo"), Some("**/*.ts".to_owned()));
    }

    #[test]
    fn prose_with_colons_comes_back_whole(text in "[a-z]{1,6}(: [a-z'\"*\\[\\]{}]{1,6}){1,3}") {
        prop_assert_eq!(header(&format!("description: {text}")).unwrap().0.text("description"), Some(text));
    }

    #[test]
    fn valid_yaml_is_never_repaired(text in "\\PC{0,20}") {
        let (header, diagnostics) = header(&format!("k: {}", Value::from(text.as_str()))).unwrap();
        prop_assert_eq!((header.value("k"), diagnostics), (Some(&Value::from(text)), Vec::new()));
    }

    #[test]
    fn any_text_gives_a_body_that_was_in_it(text in "(---\n|```\n|<!--|-->|k: |- |[ \t\n\u{a0}é:'\\[a#]){0,24}") {
        let _ = document(text.clone());
        prop_assert!(text.contains(Document::ignoring_header(text.clone()).body()));
    }

    #[test]
    fn commas_split_only_outside_braces_and_classes(
        patterns in prop::collection::vec(r"([a-z*/.]|\{a,b\}|\{a,\{b,c\}\}|\[a,b\]|\[\{\]|\\,){1,5}", 1..5),
        separator in " ?, ?",
    ) {
        let joined = patterns.join(&separator);
        prop_assert_eq!(split_commas(&joined), patterns);
    }
}
