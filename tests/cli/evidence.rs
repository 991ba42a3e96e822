//! Which input a guard gets, and how often it runs.

use serde_json::{Value, json};

use crate::rows::assert_rows_hold;
use crate::sandbox::*;
use crate::session::{Session, shell};

const DENY: &str = r#"echo '{"permissionDecision":"deny","permissionDecisionReason":"POLICY"}'"#;

#[test]
#[ignore = "needs git, jq, make, node and python3; scripts/test runs it"]
fn each_guard_gets_the_input_that_it_was_written_for() {
    assert_rows_hold("guard-input");
}

#[test]
#[ignore = "needs git, jq, make, node, perl and python3; scripts/test runs it"]
fn so_do_guards_in_other_shapes() {
    assert_rows_hold("guard-shapes");
}

fn guarded_by(script: &str) -> Sandbox {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": "bash hook.sh"}]));
    sandbox.write("hook.sh", script);
    sandbox
}

fn call(sandbox: &Sandbox) -> Value {
    sandbox.json(&[
        "hook",
        "run",
        "preToolUse",
        "--tool",
        "bash",
        "--arg",
        "command=ls",
    ])
}

/// It hands its input to a script whose name shows nowhere.
fn with_hidden_script(script: &str) -> Sandbox {
    let sandbox = guarded_by("bash \"$(echo edih | rev)\"");
    sandbox.write("hide", script);
    sandbox
}

#[test]
fn a_logger_and_a_settled_guard_run_once() {
    let settled = format!("if grep -q '\"toolName\":\"create\"'; then {DENY}; fi");
    for script in [
        "cat >> calls.log",
        "echo \"$(date) $(cat)\" >> \"$HOME/calls.log\" 2>&1",
        "cut -f 2 >> calls.log\ncurl --version >/dev/null",
        "T=$(grep -o toolName)\nif [[ $T == view || $T == bash ]]; then exit 0; fi\nexit 2",
        &settled,
    ] {
        let sandbox = guarded_by(script);
        assert_eq!(items(&call(&sandbox)["runs"]).count(), 1, "{script}");
    }
}

#[test]
fn a_guard_in_doubt_is_asked_in_each_form_until_a_setting_fixes_it() {
    let sandbox = with_hidden_script("cat >> seen");
    let listed = sandbox
        .run(&["hook", "list", "--format", "text"], "")
        .stdout;
    assert_has(
        &listed,
        &[
            "evidence: hook.sh runs a script that was not found",
            "may run 4 times",
        ],
    );
    assert_eq!(call(&sandbox)["decision"], "allow");
    let forms = [
        r#""toolArgs":"{"#,
        r#""toolArgs":{"#,
        r#""tool_name":"Bash""#,
        r#""tool_name":"bash""#,
        "run_in_terminal",
    ];
    assert_has(&sandbox.read("seen"), &forms);

    let settings =
        json!({"hooks": {".github/hooks/h.json": {"toolArgs": "string", "toolNames": "copilot"}}});
    sandbox.write(".opencode/jumpseat.json", settings.to_string());
    assert_eq!(items(&call(&sandbox)["runs"]).count(), 1);
}

#[test]
fn in_another_form_only_a_deliberate_objection_counts() {
    let ask = DENY.replace("deny", "ask");
    for (action, decision) in [
        (DENY, "deny"),
        (&ask, "ask"),
        ("echo no >&2; exit 2", "deny"),
        ("echo 'Use grep: not this' >&2; exit 2", "deny"),
        ("exit 1", "allow"),
        ("echo 'jq: error: not an object' >&2; exit 2", "allow"),
        (
            r#"echo '{"modifiedArgs":{"command":"x"},"additionalContext":"x"}'"#,
            "allow",
        ),
    ] {
        let sandbox = with_hidden_script(&format!("if grep -q run_in_terminal; then {action}; fi"));
        let response = call(&sandbox);
        assert_eq!(response["decision"], decision, "{action}");
        assert!(response["args"].is_null() && response["context"].is_null());
    }
}

#[test]
fn a_tool_call_reads_no_script_for_evidence() {
    let sandbox = guarded_by("cat > seen\n: 'JSON.parse(input.toolArgs)'");
    sandbox.trust();
    let pinned = &sandbox.json(&["opencode", "setup"])["hooks"];
    sandbox.write("hook.sh", "cat > seen\n: input.toolArgs.command");
    let request = json!({"hooks": pinned, "host": "opencode-2", "toolName": "shell"});
    sandbox.ask(&["hook", "run", "preToolUse"], request);
    assert_has(&sandbox.read("seen"), &[r#""toolArgs":"{"#]);
}

#[test]
fn past_the_bounds_the_form_is_left_open() {
    let sandbox = guarded_by("source 0.sh");
    for number in 0..80 {
        sandbox.write(&format!("{number}.sh"), format!("source {}.sh", number + 1));
    }
    let hook = &sandbox.json(&["hook", "list"])["hooks"][0];
    assert_has(&hook["evidence"].to_string(), &["64 files"]);
    assert_eq!(
        items(&hook["otherForms"]).count(),
        if cfg!(windows) { 5 } else { 3 }
    );
}

#[test]
fn a_guard_that_repeats_the_command_is_not_taken_for_crashed() {
    let sandbox = guarded_by("cat >&2; exit 2");
    let request = json!({"toolName": "bash", "toolArgs": {"command": "rm x # No such file"}});
    let response = sandbox.ask(&["hook", "run", "preToolUse"], request);
    assert_eq!(
        (&response["decision"], &response["notices"]),
        (&json!("deny"), &json!([]))
    );
}

#[test]
fn a_list_of_tools_in_a_data_file_is_evidence() {
    let sandbox = guarded_by(
        "if grep -o '\"tool_name\":\"[a-zA-Z_]*' | grep -qf blocked-tools.txt; then exit 2; fi",
    );
    sandbox.write("blocked-tools.txt", "run_in_terminal\n");
    let response = call(&sandbox);
    assert_eq!(response["decision"], "deny");
    assert_eq!(items(&response["runs"]).count(), 1);
}

#[test]
fn an_edited_script_gets_its_new_form_and_is_no_change_of_the_hooks() {
    let sandbox = guarded_by("cat > seen\n: input.toolArgs.command");
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-2");
    session.send("user-message", json!({"text": "go"}));
    sandbox.write("hook.sh", "cat > seen\n: 'JSON.parse(input.toolArgs)'");
    let ended = session.send("event", json!({"type": "turnEnd"}));
    let begun = session.send("user-message", json!({"text": "again"}));
    assert_eq!((&ended["news"], &begun["news"]), (&json!([]), &json!([])));
    session.send("before-tool", shell("ls"));
    assert_has(&sandbox.read("seen"), &[r#""toolArgs":"{"#]);
}

#[test]
fn a_users_hook_is_skipped_only_if_it_would_run_an_untrusted_projects_code() {
    for (command, status) in [
        ("grep -Eq \"rm -rf|npm publish\" && exit 2", "active"),
        ("echo 'Denied; make a ticket'", "active"),
        ("make -C ~/guards check", "active"),
        ("make check >> ~/hook.log", "skipped"),
        ("bash -c 'true; make check'", "skipped"),
        ("echo 'true; make check' | bash", "skipped"),
        ("N=check; bash scripts/$N.sh", "skipped"),
        ("python3 -mscripts.m", "skipped"),
        ("python3 -c 'import json, check'", "skipped"),
    ] {
        let hooks = json!({"hooks": {"preToolUse": [{"bash": command}]}});
        let sandbox = Sandbox::with(&[("~/.copilot/hooks/h.json", &hooks.to_string())]);
        for file in [
            "package.json",
            "Makefile",
            "scripts/check.sh",
            "scripts/m.py",
            "check.py",
        ] {
            sandbox.write(file, "");
        }
        let listed = sandbox.json(&["hook", "list"]);
        assert_eq!(listed["hooks"][0]["status"], status, "{command}");
    }
}
