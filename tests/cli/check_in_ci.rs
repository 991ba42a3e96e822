//! `check` for a company: its clients, its policy, and reports that are safe in a log.

use serde_json::{Value, json};

use crate::sandbox::*;

const PROMPT: &str = ".github/prompts/p.prompt.md";
const OLD_KEY: &str = "---\nmode: agent\n---\n";
const SETTINGS: &str = ".opencode/jumpseat.json";

fn findings(sandbox: &Sandbox, flags: &[&str]) -> Value {
    let args = [&["check", "--format", "json"], flags].concat();
    sandbox.run(&args, "").json()["diagnostics"].take()
}

#[test]
fn a_finding_is_for_the_clients_that_read_its_file_and_mind_it() {
    let listed = "---\napplyTo: ['**']\n---\nx";
    let sandbox = Sandbox::with(&[
        (".github/instructions/a.instructions.md", listed),
        (PROMPT, OLD_KEY),
    ]);
    let all = findings(&sandbox, &[]);
    assert_eq!(all[0]["clients"], json!(["vscode"]));
    assert_eq!(all[1]["clients"], json!(["opencode", "vscode"]));
    assert_has(
        &sandbox.run(&["check"], "").stdout,
        &["concerns: OpenCode, VS Code"],
    );
    for (clients, codes) in [
        ("copilot-cli", vec!["not-loaded"]),
        ("opencode,claude-code", vec!["deprecated-key"]),
    ] {
        assert_eq!(
            column(&findings(&sandbox, &["--as", clients]), "code"),
            codes
        );
    }
}

#[test]
fn copilots_objection_to_claudes_file_is_a_note_unless_copilot_is_named() {
    let agent = "---\nname: a\ndescription: Use it. Example: this\n---\n";
    let sandbox = Sandbox::with(&[(".claude/agents/a.md", agent)]);
    assert_eq!(column(&findings(&sandbox, &[]), "severity"), ["note"]);
    assert_eq!(
        column(&findings(&sandbox, &["--as", "all"]), "severity"),
        ["warning"]
    );
    assert_eq!(findings(&sandbox, &["--as", "claude-code"]), json!([]));
}

#[test]
fn a_policy_sets_severities_and_needs_no_home() {
    let policy = json!({"check": {"severity": {"deprecated-key": "error"}}});
    let own =
        json!({"check": {"severity": {"deprecated-key": "note"}, "ignore": ["deprecated-key"]}});
    let sandbox = Sandbox::with(&[(PROMPT, OLD_KEY), (SETTINGS, &own.to_string())]);
    sandbox.write("~/policy.json", policy.to_string());
    assert_eq!(sandbox.run(&["check", "--strict"], "").status, 0);
    let mut command = sandbox.program(BINARY);
    command.env_remove("HOME").env_remove("USERPROFILE");
    let ran = finish(
        command.args(["check", "--config", "../home/policy.json"]),
        "",
    );
    assert_eq!(ran.status, 1);
    assert_has(&ran.stdout, &["error[deprecated-key]"]);

    sandbox.write(
        "bad.json",
        r#"{"check": {"severity": {"deprecated-kee": "error"}}}"#,
    );
    for (file, said) in [
        ("bad.json", "deprecated-kee"),
        ("gone.json", "does not exist"),
    ] {
        let ran = sandbox.run(&["check", "--config", file], "");
        assert_eq!(ran.status, 2);
        assert_has(&ran.stderr, &[said]);
    }
}

#[test]
fn jumpseats_own_limits_do_not_fail_a_strict_check() {
    let sandbox = Sandbox::with(&[
        (PROMPT, "[a](a.txt)"),
        (".github/prompts/a.txt", &"long ".repeat(50)),
        (SETTINGS, r#"{"budgets": {"references": 100}}"#),
    ]);
    assert_eq!(column(&findings(&sandbox, &[]), "code"), ["link-limit"]);
    assert_eq!(sandbox.run(&["check", "--strict"], "").status, 0);
}

fn in_every_format(sandbox: &Sandbox) -> String {
    let mut said = sandbox.run(&["check", "--diff"], "").stdout;
    for format in ["text", "json", "github", "sarif"] {
        said += &sandbox
            .run(&["check", "--notes", "--format", format], "")
            .stdout;
    }
    said
}

#[test]
fn no_value_of_an_env_is_printed_and_the_fix_is_made_all_the_same() {
    let hooks = "{\"hooks\": {\"sessionEnd\": [{\"bash\": \"true\", \"env\": {\n\
                 \"A\": \"/home/ann/hunter2\",\n}}]}}";
    let agent =
        "---\nmcp-servers:\n  s:\n    command: x\n    env: {A: hunter2}\ndescription: a: b\n---\n";
    let guarded = "---\ndescription: d\nhooks:\n  Stop:\n    - command: x\n      env:\n        A: a: hunter2\n---\n";
    let sandbox = Sandbox::with(&[
        (".github/hooks/h.json", hooks),
        (
            ".github/hooks/i.json",
            r#"{"hooks": {"Stop": [{"bash": "PASS=hunter2 ./gone.sh"}]}}"#,
        ),
        (".github/agents/a.agent.md", agent),
        (".github/agents/b.agent.md", guarded),
    ]);
    let said = in_every_format(&sandbox);
    assert_has(&said, &["a part of `env.A`", "is not shown"]);
    assert!(!said.contains("hunter2"), "{said}");
    let fixed = sandbox.run(&["check", "--fix", "--format", "json"], "");
    assert_eq!(fixed.json()["fixed"], 2);
}

#[test]
fn hidden_characters_are_escaped_in_every_format() {
    let hidden = ['\u{1b}', '\u{9b}', '\u{202e}', '\u{2067}', '\u{e0041}'];
    let name = String::from_iter(&hidden[1..]);
    let header = format!("---\nmode: a{name}\n---\n\u{1b}[2J [x](a{name}.md)");
    let sandbox = Sandbox::with(&[(&format!(".github/prompts/{name}.prompt.md"), &header)]);
    let said = in_every_format(&sandbox);
    assert_has(&said, &["link-broken", "\\u{202e}", "\\u202e"]);
    assert!(!said.contains(hidden), "{said}");
}

#[test]
fn sarif_names_the_real_file_and_follows_a_finding_whose_line_moves() {
    let sandbox = Sandbox::with(&[("shared.md", "Fix {input:a}.")]);
    sandbox.link(PROMPT, "../../shared.md");
    let result = || sandbox.json(&["check", "--format", "sarif"])["runs"][0]["results"][0].take();
    let first = result();
    let location = &first["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "shared.md");
    assert_has(text(&first["message"]["text"]), &["`{{input:a}}`"]);
    sandbox.write("shared.md", "Now.\nFix {input:a}.");
    assert!(first["partialFingerprints"].is_object());
    assert_eq!(
        result()["partialFingerprints"],
        first["partialFingerprints"]
    );
}

#[test]
fn what_generating_a_project_would_cure_is_a_note() {
    let sandbox = Sandbox::with(&[
        ("templates/a/CLAUDE.md", "@docs/later.md"),
        ("templates/a/.mcp.json", "{ {% if db %} }"),
        ("templates/b/.mcp.json", "{ broken"),
    ]);
    assert_eq!(
        column(&findings(&sandbox, &[]), "severity"),
        ["note", "note", "error"]
    );
    let inside = findings(&sandbox, &["-C", "templates/a", "."]);
    assert_eq!(column(&inside, "severity"), ["error", "warning"]);
}
