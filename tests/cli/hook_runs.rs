//! Which input a guard gets, and how often it runs.

use serde_json::{Value, json};

use crate::rows::assert_rows_hold;
use crate::sandbox::*;
use crate::session::{Session, shell};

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

#[test]
#[ignore = "needs git, jq, node and python3; scripts/test runs it"]
fn a_hook_runs_once_and_means_what_it_means_in_its_client() {
    assert_rows_hold("hook-runs");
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

#[test]
fn a_guard_whose_code_is_hidden_runs_once_too() {
    let sandbox = guarded_by("bash \"$(echo edih | rev)\"");
    sandbox.write("hide", "cat >> seen");
    assert_eq!(call(&sandbox)["decision"], "allow");
    let seen: Value = serde_json::from_str(&sandbox.read("seen")).unwrap();
    assert_eq!(seen["toolArgs"]["command"], "ls");
}

#[test]
fn a_crash_is_not_retried_and_its_notice_names_the_setting() {
    let sandbox = guarded_by("echo run >> runs; grep -q '\"toolArgs\":\"'");
    let response = call(&sandbox);
    assert_has(text(&response["reason"]), &["exited with code 1"]);
    assert_eq!(sandbox.read("runs"), "run\n");
    let setting = r#"{"hooks":{".github/hooks/h.json":{"toolArgs":"string"}}}"#;
    assert_has(text(&response["notices"][0]), &[setting]);
    sandbox.write(".opencode/jumpseat.json", setting);
    assert_eq!(call(&sandbox)["decision"], "allow");
}

#[test]
fn a_long_text_goes_under_the_clients_key_and_those_that_the_script_names() {
    let long = "zzz ".repeat(5000);
    let request = json!({"toolName": "create", "toolArgs": {"path": "a", "file_text": long}});
    #[rustfmt::skip]
    let cases: [(&str, &str, &str, &[&str]); 6] = [
        (".github/hooks/h.json", "preToolUse", ":", &["/toolArgs/file_text"]),
        (".github/hooks/h.json", "PreToolUse", ":", &["/tool_input/file_text"]),
        (".github/hooks/h.json", "PreToolUse", ": tool_name == create_file", &["/tool_input/content"]),
        (".claude/settings.json", "PreToolUse", ":", &["/tool_input/content"]),
        (".github/hooks/h.json", "preToolUse", ": tool_input.content", &["/toolArgs/file_text", "/tool_input/content"]),
        (".github/hooks/h.json", "PreToolUse", ": toolArgs", &["/toolArgs/file_text", "/tool_input/file_text"]),
    ];
    for (file, key, command, places) in cases {
        let hooks = json!({"hooks": {key: [{"command": command}]}});
        let sandbox = Sandbox::with(&[(file, &hooks.to_string())]);
        let response = sandbox.ask(&["hook", "run", key, "--dry-run"], request.clone());
        let stdin = text(&response["runs"][0]["stdin"]);
        assert_eq!(
            stdin.matches(&long).count(),
            places.len(),
            "{key} {command}"
        );
        let input: Value = serde_json::from_str(stdin).unwrap();
        for place in places {
            assert!(input.pointer(place).is_some(), "{key} {command} {place}");
        }
    }
}

#[test]
fn a_matcher_that_excludes_a_tool_does_not_match_its_other_names() {
    let sandbox = Sandbox::with_hooks(
        "preToolUse",
        json!([{"bash": ":", "matcher": "(?!view$).*"}]),
    );
    for (tool, runs) in [("view", 0), ("bash", 1)] {
        let response = sandbox.json(&["hook", "run", "preToolUse", "--tool", tool, "--dry-run"]);
        assert_eq!(items(&response["runs"]).count(), runs, "{tool}");
    }
}

#[test]
fn duplicates_whose_matchers_overlap_run_once_for_each_tool() {
    let hooks = json!({"hooks": {
        "preToolUse": [{"bash": "./g.sh", "matcher": "bash|edit"}],
        "PreToolUse": [{"bash": "bash g.sh", "matcher": "Bash|Write"}],
    }});
    let sandbox = Sandbox::with(&[(".github/hooks/h.json", &hooks.to_string()), ("g.sh", "")]);
    for (tool, runs) in [("bash", 1), ("edit", 1), ("create", 1), ("view", 0)] {
        let response = sandbox.json(&["hook", "run", "preToolUse", "--tool", tool, "--dry-run"]);
        assert_eq!(items(&response["runs"]).count(), runs, "{tool}");
    }
}

#[test]
fn the_user_sees_the_reason_of_each_hook_that_asks() {
    let ask = |reason: String| {
        saying(json!({"permissionDecision": "ask", "permissionDecisionReason": reason}))
    };
    let hooks = json!({"hooks": {
        "preToolUse": [ask(format!("FIRST\n{}", "x".repeat(900))), ask("SECOND".into())],
        "permissionRequest": [ask("THIRD".into())],
    }});
    let sandbox = Sandbox::with(&[(".github/hooks/h.json", &hooks.to_string())]);
    sandbox.trust();
    let reasons = ["FIRST", "SECOND", "THIRD"];
    let dialog = Session::on(&sandbox, "opencode-2").send("before-tool", shell("ls"));
    assert_has(text(&dialog["output"]["ask"]), &reasons);
    let toast = Session::on(&sandbox, "opencode-1").send("before-tool", shell("ls"));
    assert_has(text(&toast["news"][0]), &reasons);
}

#[test]
fn a_guard_that_cannot_start_is_reported_with_the_first_message() {
    for (entry, cause) in [
        (
            json!({"bash": "cd .github && python3 gone.py"}),
            "`gone.py` does not exist",
        ),
        (
            json!({"bash": "no-such-guard --strict"}),
            "`no-such-guard` is not installed",
        ),
        (
            json!({"bash": "./odd.sh"}),
            "`no-such-shell` is not installed",
        ),
        (
            json!({"bash": "true", "cwd": "gone"}),
            "its `cwd`, gone, does not exist",
        ),
        (json!({"bash": "no-such-guard || true"}), ""),
        (
            json!({"bash": "if command -v no-such-guard; then no-such-guard; fi"}),
            "",
        ),
    ] {
        let sandbox = Sandbox::with_hooks("preToolUse", json!([entry]));
        sandbox.write("odd.sh", "#!/usr/bin/env no-such-shell\n");
        sandbox.trust();
        let response =
            Session::on(&sandbox, "opencode-2").send("user-message", json!({"text": "go"}));
        if cause.is_empty() {
            assert_eq!(response["notices"], json!([]), "{entry}");
        } else {
            assert_has(
                text(&response["notices"][0]),
                &[cause, "each call that it guards is denied"],
            );
        }
    }
}

#[test]
fn the_model_is_shown_no_command_line_and_the_log_no_token() {
    // The second is a syntax error, after which bash repeats the line.
    for (ending, reason) in [
        ("; echo \"bad $API_TOKEN\" >&2; exit 2", "hook: bad ***"),
        (" marker (", "syntax error"),
    ] {
        let line = format!("API_TOKEN=hunter2hunter2; : marker{ending}");
        let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": line}]));
        sandbox.trust();
        let mut session = Session::on(&sandbox, "opencode-1");
        let denied = session.send("before-tool", shell("ls"));
        assert_has(
            text(&denied["output"]["refusal"]),
            &[".github/hooks/h.json", reason],
        );
        let seen = json!({"steps": [], "told": denied["notices"]});
        let for_the_model = [
            denied["output"].clone(),
            session.send("own-tool", json!({"tool": "copilot_inspect", "seen": seen}))["output"]
                .take(),
            session.send("user-message", json!({"text": "/copilot-reload"}))["output"].take(),
        ];
        for output in for_the_model.map(|output| output.to_string()) {
            assert!(
                !output.contains("hunter2") && !output.contains("marker"),
                "{output}"
            );
        }
        let log = sandbox.json(&["log", "--format", "json"]).to_string();
        assert_has(&log, &["API_TOKEN=***"]);
        assert!(!format!("{log}{}{}", denied["notices"], denied["news"]).contains("hunter2"));
    }
}

#[test]
fn hook_list_says_when_the_limit_on_files_is_reached() {
    let sandbox = guarded_by("source 0.sh");
    for number in 0..80 {
        sandbox.write(&format!("{number}.sh"), format!("source {}.sh", number + 1));
    }
    let hook = &sandbox.json(&["hook", "list"])["hooks"][0];
    assert_has(&hook["evidence"].to_string(), &["64 files"]);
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
    assert_reason_starts(&response, "{");
    assert_has(text(&response["reason"]), &["rm x # No such file"]);
}

#[test]
fn a_list_of_tools_in_a_data_file_is_evidence() {
    let sandbox = guarded_by(
        "if grep -o '\"tool_name\":\"[a-zA-Z_]*' | grep -qf blocked-tools.txt; then echo LISTED >&2; exit 2; fi",
    );
    sandbox.write("blocked-tools.txt", "run_in_terminal\n");
    let response = call(&sandbox);
    assert_denied(&response, "LISTED");
    assert_eq!(items(&response["runs"]).count(), 1);
}

#[test]
fn an_edited_script_gets_its_new_form_once_it_is_approved() {
    let sandbox = guarded_by("cat > seen\n: input.toolArgs.command");
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-2");
    session.send("user-message", json!({"text": "go"}));
    sandbox.write("hook.sh", "cat > seen\n: 'JSON.parse(input.toolArgs)'");
    sandbox.trust();
    session.send("before-tool", shell("ls"));
    assert_has(&sandbox.read("seen"), &[r#""toolArgs":"{"#]);
}
