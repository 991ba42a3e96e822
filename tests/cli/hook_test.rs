//! `hook test`.

use serde_json::json;

use crate::sandbox::*;

const FILE: &str = ".github/hooks/h.test.yaml";
const GUARD: &str = r#"if grep -q force; then echo '{"permissionDecision":"deny","permissionDecisionReason":"No <force>"}'; fi"#;
const DENIED: &str =
    "- name: push\n  tool: bash\n  args: {command: git push --force}\n  expect: deny\n";
const ALLOWED: &str =
    "- name: status\n  tool: bash\n  args: {command: git status}\n  expect: allow\n";

fn project(command: &str, cases: &str) -> Sandbox {
    let entry = json!({"bash": command, "matcher": "bash|db-query", "timeoutSec": 1});
    let sandbox = Sandbox::with_hooks("preToolUse", json!([entry]));
    sandbox.write(FILE, cases);
    sandbox
}

fn test(sandbox: &Sandbox, flags: &[&str]) -> Ran {
    sandbox.run(&[&["hook", "test"], flags].concat(), "")
}

#[test]
fn cases_pass_without_trust_and_without_the_users_hooks() {
    let more = "  reason: No <force>\n  by: ./.github/hooks/h.json\n";
    let mcp = "- {name: mcp, tool: db/query, args: {sql: force}, expect: deny}\n";
    let sandbox = project(GUARD, &format!("{DENIED}{more}{mcp}"));
    sandbox.write(".github/hooks/more/b.test.yml", ALLOWED);
    sandbox.write(
        "~/.copilot/hooks/own.json",
        json!({"hooks": {"preToolUse": [{"bash": "exit 2"}]}}).to_string(),
    );
    sandbox.write("src/a.txt", "");
    for flags in [&[][..], &["-C", "src"], &["--as", "copilot-cli"]] {
        let ran = test(&sandbox, flags);
        assert_has(&ran.stdout, &["Ran 3 cases: 3 passed, 0 failed."]);
        assert_eq!(ran.status, 0);
    }
    assert_has(&test(&sandbox, &[FILE]).stdout, &["Ran 2 cases"]);
    assert_has(
        &sandbox.run(&["check"], "").stdout,
        &["3 files: 0 errors, 0 warnings"],
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let cases = format!("---\n# Guards\n{DENIED}\n{ALLOWED}");
    let utf16: Vec<u8> = format!("\u{feff}{cases}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        cases.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{cases}").into_bytes(),
        utf16,
    ] {
        let sandbox = project(GUARD, "");
        sandbox.write(FILE, bytes);
        let report = test(&sandbox, &["--format", "json"]).json();
        assert_eq!(report["passed"], 2);
        assert_eq!(report["cases"][1]["line"], 8);
    }
}

#[test]
fn a_case_fails_unless_a_hook_meant_its_decision() {
    let unmatched = "- {name: a, tool: view, args: {path: a}, expect: allow}\n";
    let table = [
        ("true", DENIED.to_owned(), "expected deny, got allow"),
        ("exit 1", DENIED.to_owned(), "exited with code 1"),
        ("if then", DENIED.to_owned(), "exited with code 2"),
        ("sleep 9", ALLOWED.to_owned(), "timed out"),
        ("no-such-tool; true", ALLOWED.to_owned(), "not installed"),
        (GUARD, unmatched.to_owned(), "no hook checked it"),
        (
            GUARD,
            format!("{DENIED}  reason: other\n"),
            "does not contain `other`",
        ),
        (
            GUARD,
            format!("{DENIED}  by: {FILE}\n"),
            "did not decide it",
        ),
    ];
    for (command, cases, failure) in table {
        let ran = test(&project(command, &cases), &["--format", "json"]);
        assert_has(
            text(&ran.json()["cases"][0]["clients"][0]["failure"]),
            &[failure],
        );
        assert_eq!(ran.status, 1, "{command}");
    }
}

#[test]
fn a_mistake_in_a_file_is_an_error_with_its_place() {
    let table = [
        (
            DENIED.replace("expect", "expct"),
            ":8:3: `expct` is not a key",
        ),
        (
            DENIED.replace("bash", "bsah"),
            ":6:3: `bsah` is not a tool (did you mean `bash`?)",
        ),
        (
            DENIED.replace("command", "comand"),
            ":7:10: `comand` is not an argument",
        ),
        (
            DENIED.replace("command", "cmd"),
            ":7:3: the case gives `bash` none",
        ),
        (
            DENIED.replace("push --", "push, "),
            ":7:29: `force` has no value",
        ),
        (DENIED.replace("deny", "denny"), ":8:3: `expect`"),
        (
            DENIED.replace("  expect: deny\n", ""),
            ":5:1: missing field `expect`",
        ),
        (
            DENIED.replace("- name", "  name"),
            ":5:3: `name` appears twice",
        ),
        (DENIED.replace("  tool", "\ttool"), ":6:1: not valid YAML"),
        (
            format!("{DENIED}  event: stopp\n"),
            ":9:3: `stopp` is not a hook event",
        ),
        (
            format!("{DENIED}  event: agentStop\n"),
            ":6:3: `tool` is not a key",
        ),
        (
            format!("{DENIED}  agent: nobody\n"),
            ":9:3: no agent is named",
        ),
        (
            format!("{DENIED}  by: nothing.json\n"),
            ":9:3: `nothing.json` does not exist",
        ),
    ];
    for (case, message) in table {
        let sandbox = project("touch ran", &format!("{ALLOWED}{case}"));
        let ran = test(&sandbox, &[]);
        assert_has(&ran.stderr, &[&format!("{FILE}{message}")]);
        assert_eq!(ran.status, 2);
        assert!(!sandbox.path("ran").exists());
        assert_eq!(
            column(
                &sandbox.run(&["check", "--format", "json"], "").json()["diagnostics"],
                "code"
            ),
            ["hook-test-invalid"]
        );
    }
    for sandbox in [project(GUARD, "# none yet\n"), Sandbox::with(&[])] {
        let ran = test(&sandbox, &[]);
        assert_has(&ran.stderr, &["no cases"]);
        assert_eq!(ran.status, 2);
    }
}

#[test]
fn a_case_may_give_an_event_and_an_agent() {
    let hook = r#"grep -q secret && echo '{"decision":"block","reason":"No"}'; true"#;
    let hooks = json!({"userPromptSubmitted": [{"bash": hook}], "postToolUse": [{"bash": hook}]});
    let cases = "\
- {name: a, event: userPromptSubmitted, agent: Careful, prompt: a secret, expect: block}
- {name: b, event: UserPromptSubmit, agent: careful, prompt: hello, expect: allow}
- {name: c, event: postToolUse, agent: careful, tool: view, args: {path: a}, toolResult: secret, expect: block}
";
    let agent = format!("---\nname: Careful\ndescription: d\nhooks: {hooks}\n---\n");
    let sandbox = Sandbox::with(&[(".github/agents/careful.agent.md", &agent), (FILE, cases)]);
    for client in ["opencode", "copilot-cli"] {
        assert_has(
            &test(&sandbox, &["--as", client]).stdout,
            &["3 passed, 0 failed"],
        );
    }
}

#[test]
fn a_failure_shows_the_input_the_output_and_the_cause_in_each_format() {
    let cases = DENIED.replace("name: push", r#"name: "a, \"b\"\n::error::<c>""#);
    let sandbox = project(GUARD, &format!("{ALLOWED}{cases}"));
    let in_format = |format| {
        let ran = test(&sandbox, &["--as", "all", "--format", format]);
        assert_has(
            &ran.stdout,
            &[
                "in VS Code",
                "run_in_terminal",
                "permissionDecision",
                "ignores the hook's",
            ],
        );
        assert_eq!(ran.status, 1);
        ran.stdout
    };
    assert_has(&in_format("text"), &["ok    status", "1 passed, 1 failed"]);

    let github = in_format("github");
    assert_eq!(github.lines().count(), 2);
    assert_has(
        &github,
        &[&format!(
            "::error file={FILE},line=5,title=a%2C \"b\"%0A%3A%3Aerror"
        )],
    );

    let junit = in_format("junit");
    assert_has(
        &junit,
        &[
            r#"<testsuites tests="6" failures="1" errors="0" time="0."#,
            "&quot;b&quot;",
            "No &lt;force&gt;",
        ],
    );
    assert!(!junit.contains("<c>"));
}

#[test]
fn a_hook_file_that_does_not_load_fails_the_run() {
    let sandbox = project(GUARD, ALLOWED);
    sandbox.write(".github/hooks/broken.json", "{");
    let ran = test(&sandbox, &[]);
    assert_has(&ran.stdout, &["1 passed", "broken.json"]);
    assert_eq!(ran.status, 1);
}

#[test]
fn a_case_may_use_vscodes_arguments_and_claudes_mcp_names() {
    let guard = json!([{"bash": "if grep -q secret; then exit 2; fi"}]);
    let sandbox = Sandbox::with_hooks("preToolUse", guard);
    sandbox.write(
        FILE,
        "- {name: a, tool: editFiles, args: {files: [secret]}, expect: deny}\n\
         - {name: b, tool: mcp__db__query, args: {sql: secret}, expect: deny}\n",
    );
    assert_has(&test(&sandbox, &[]).stdout, &["2 passed"]);
}

#[test]
fn a_file_of_cases_that_does_not_load_is_an_error_in_junit() {
    let ran = test(&project(GUARD, "- name: [a"), &["--format", "junit"]);
    assert_eq!(ran.status, 2);
    assert_has(
        &ran.stdout,
        &[
            r#"tests="1" failures="0" errors="1""#,
            "<error message=",
            FILE,
        ],
    );
}

#[test]
fn a_case_runs_only_in_the_clients_that_it_names() {
    let cases =
        format!("{DENIED}  clients: [opencode, copilot-cli]\n{DENIED}  clients: [claude-code]\n");
    let ran = test(
        &project(GUARD, &cases),
        &["--as", "all", "--format", "json"],
    );
    let report = ran.json();
    assert_eq!((ran.status, &report["skipped"]), (0, &json!(1)));
    assert_eq!(
        column(&report["cases"][0]["clients"], "client"),
        ["opencode", "copilot-cli"]
    );
}

#[test]
fn a_case_can_expect_changed_arguments_and_context() {
    let hook =
        r#"echo '{"modifiedArgs":{"command":"git status -s"},"additionalContext":"Kept short."}'"#;
    for (command, wanted, failure) in [
        (
            hook,
            "expectArgs: {command: git status -s}\n  expectContext: short",
            "",
        ),
        (
            hook,
            "expectArgs: {command: ls}",
            r#"`command` is "git status -s""#,
        ),
        (hook, "expectContext: long", "does not contain `long`"),
        (
            "true",
            "expectArgs: {command: git status}",
            "no hook changed",
        ),
        ("true", "expectContext: short", "no hook gave"),
    ] {
        for client in ["opencode", "copilot-cli"] {
            let ran = test(
                &project(command, &format!("{ALLOWED}  {wanted}\n")),
                &["--as", client],
            );
            assert_eq!(ran.status, i32::from(!failure.is_empty()), "{}", ran.stdout);
            assert_has(&ran.stdout, &[failure]);
        }
    }
}

#[test]
fn claude_code_reads_its_own_settings_in_its_own_way() {
    let group = |matcher: &str, entry| json!([{"matcher": matcher, "hooks": [entry]}]);
    let command = |line: &str| json!({"type": "command", "command": line});
    let mut push = command("echo No pushes >&2; exit 2");
    push["if"] = json!("Bash(git push *)");
    let mut before = group("", push);
    let edits = group("Wri.e", command("grep -q '\"file_path\"' && exit 2"));
    let crash = group("Read", command("exit 1"));
    before
        .as_array_mut()
        .unwrap()
        .extend([edits[0].clone(), crash[0].clone()]);
    let hooks = json!({"hooks": {
        "PreToolUse": before,
        "PostToolUse": group("Bash", command("echo Lint it >&2; exit 2")),
        "SessionStart": group("startup", command("echo Hello")),
    }});
    let cases = format!(
        "{DENIED}  reason: No pushes\n{ALLOWED}\
         - {{name: w, tool: create, args: {{path: a, file_text: b}}, expect: deny}}\n\
         - {{name: s, event: sessionStart, source: new, expect: allow, expectContext: Hello}}\n\
         - {{name: p, event: postToolUse, tool: bash, args: {{command: ls}}, expect: allow, expectContext: Lint it}}\n"
    );
    // Claude Code never runs the hook in .github, which would deny everything.
    let sandbox = project("exit 2", &cases);
    sandbox.write(".claude/settings.json", hooks.to_string());
    let ran = test(&sandbox, &["--as", "claude-code"]);
    assert_eq!(ran.status, 0, "{}", ran.stdout);
    let read = json!({"toolName": "view", "toolArgs": {"path": "a"}});
    let after_crash = sandbox.ask(&["hook", "run", "preToolUse", "--as", "claude-code"], read);
    assert_eq!(after_crash["decision"], "allow");
    assert_eq!(after_crash["runs"][0]["exitCode"], 1);
}
