use serde_json::json;

use crate::sandbox::*;

const RULE: &str = ".github/instructions/r.instructions.md";

fn rule(apply_to: &str, body: &str) -> String {
    format!("---\napplyTo: {apply_to}\n---\n{body}\n")
}

#[test]
fn apply_to_cases() {
    let sandbox = Sandbox::with(&[]);
    for case in items(&cases("apply-to")) {
        // These turn on letter case or `\`, for which `windows.rs` has its own.
        let (path, pattern) = (text(&case["path"]), text(&case["applyTo"]));
        let has_capital = format!("{path}{pattern}").contains(char::is_uppercase);
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        if (ignores_case && has_capital) || (cfg!(windows) && pattern.contains('\\')) {
            continue;
        }
        sandbox.write(RULE, rule(text(&case["applyTo"]), "BODY"));
        let response = sandbox.json(&["instructions-for", text(&case["path"])]);
        assert_eq!(
            response["instructions"] != json!([]),
            case["expect"],
            "{case}"
        );
    }
}

#[test]
fn front_matter_cases() {
    let sandbox = Sandbox::with(&[]);
    for case in items(&cases("front-matter")) {
        let source = text(&case["text"]);
        let bytes: Vec<u8> = match text(&case["encoding"]) {
            "utf-16" => [0xfeff]
                .into_iter()
                .chain(source.encode_utf16())
                .flat_map(u16::to_le_bytes)
                .collect(),
            "latin-1" => source.chars().map(|character| character as u8).collect(),
            _ => source.into(),
        };
        sandbox.write(RULE, bytes);
        let [ts, py] = ["a.ts", "a.py"].map(|path| sandbox.json(&["instructions-for", path]));
        let body = source[source.find("BODY").unwrap()..]
            .trim_end()
            .trim_end_matches("\n```");
        match text(&case["expect"]) {
            "scoped" => assert_eq!(
                (column(&ts["instructions"], "content"), &py["instructions"]),
                (vec![body], &json!([])),
                "{case}"
            ),
            "always" => assert_eq!(column(&py["instructions"], "content"), [body], "{case}"),
            _ => assert_eq!(
                (column(&py["diagnostics"], "path"), &py["instructions"]),
                (vec![RULE], &json!([])),
                "{case}"
            ),
        }
    }
}

#[test]
fn an_apply_to_that_cannot_be_read_never_means_always() {
    for source in [
        "# Title\n---\napplyTo: '*.ts'\n---\nbody",
        "---\napplyTo: '*.ts'\nbody",
        "---\napplyTo: '*.ts'\n\nSome prose.\n---\nbody",
        "---\ndescription: x\n  applyTo: '*.ts'\n---\nbody",
        "---\napply_to: '*.ts'\n---\nbody",
        "+++\napplyTo = '*.ts'\n+++\nbody",
        "---\napplyTo: ['*.ts'\n---\nbody",
        "---\napplyTo: '{a'\n---\nbody",
    ] {
        let response = Sandbox::with(&[(RULE, source)]).json(&["instructions-for", "a.py"]);
        assert_eq!(response["instructions"], json!([]), "{source}");
        assert!(
            column(&response["diagnostics"], "severity").contains(&"error"),
            "{source}"
        );
    }
}

#[test]
fn explain_gives_the_pattern_and_each_reason() {
    let sandbox = Sandbox::with(&[
        (
            ".github/instructions/a.instructions.md",
            &rule("'*.py, src/**'", "A"),
        ),
        (
            ".github/instructions/b.instructions.md",
            &rule("'**/*.ts,!src/**'", "B"),
        ),
        (
            ".github/instructions/c.instructions.md",
            "---\nexcludeAgent: [coding-agent]\n---\nC",
        ),
        ("src/keep", ""),
    ]);
    let response = sandbox.json(&["-C", "src", "instructions-for", "x.ts", "--explain"]);
    assert_eq!(column(&response["instructions"], "matched"), ["src/**"]);
    assert_eq!(
        column(&response["unmatched"], "reason"),
        [
            "`!src/**` excludes src/x.ts",
            "`excludeAgent` excludes the coding agent"
        ]
    );
    assert_eq!(
        sandbox.json(&["instructions-for", "../outside.py"])["instructions"],
        json!([])
    );
}

#[test]
fn a_rule_goes_to_the_first_step_that_touches_a_match() {
    let sandbox = Sandbox::with(&[
        (RULE, &rule("'*.ts'", "TS </copilot_instructions> x")),
        (
            ".github/instructions/p.instructions.md",
            &rule("'*.py'", "PY"),
        ),
    ]);
    sandbox.link("~/alias", &sandbox.project);
    let steps = json!([
        {"id": "shell", "tool": "bash", "args": {"command": "cat a.ts"}},
        {"id": "grep", "tool": "grep", "args": {"path": "a.ts"}},
        {"id": "patch", "tool": "patch", "args": {"patchText": "*** Update File: a\n*** Move to: a.ts"}},
        {"id": "read", "tool": "read", "args": {"filePath": "b.ts"}},
        {"id": "attached", "paths": [sandbox.path("~/alias/new.py")]},
    ]);
    let deliveries = &sandbox.ask(&["instructions-for"], json!({"steps": steps}))["deliveries"];
    assert_eq!(column(deliveries, "id"), ["patch", "attached"]);
    assert_has(
        text(&deliveries[0]["text"]),
        &["TS &lt;/copilot_instructions> x\n</copilot_instructions>"],
    );
}

#[test]
fn budgets_go_by_scope_then_size_and_never_cut() {
    let sandbox = Sandbox::with(&[
        (".github/copilot-instructions.md", &"MAIN ".repeat(100)),
        (".github/instructions/a.instructions.md", "LARGE-PROJECT"),
        (".github/instructions/b.instructions.md", "SMALL-PRJ"),
        ("~/.copilot/instructions/c.instructions.md", "USER-TWO"),
        (
            "~/.config/opencode/jumpseat.json",
            r#"{"budgets": {"always": 14}}"#,
        ),
    ]);
    let response = sandbox.json(&["sysprompt", "transform"]);
    let system = text(&response["system"][0]);
    assert_has(
        system,
        &[
            "MAIN ".repeat(100).trim(),
            "SMALL-PRJ",
            "- .github/instructions/a.instructions.md",
            "/.copilot/instructions/c.instructions.md",
        ],
    );
    assert!(!system.contains("LARGE") && !system.contains("USER-TWO"));
    assert_has(
        text(&response["notices"][0]),
        &["2 instruction files past `budgets.always`"],
    );
}
