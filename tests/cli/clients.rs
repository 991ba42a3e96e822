//! `--as`: hooks as Copilot CLI and VS Code run them.

use serde_json::{Value, json};

use crate::sandbox::*;

fn flat_deny() -> Value {
    json!({"permissionDecision": "deny", "permissionDecisionReason": "POLICY"})
}

/// The reason of a row's denial under `--as copilot-cli`.
fn reason_in(case: &Value) -> &str {
    if let Some(reason) = case.get("emulatedReason").or(case.get("reason")) {
        return text(reason);
    }
    let told = text(&case["copilotToldModel"]);
    if told.ends_with("(hook errored)") {
        return "the hook from .github/hooks/hooks.json errored";
    }
    told.strip_prefix("Denied by preToolUse hook: ").unwrap()
}

#[test]
#[ignore = "needs jq and python3; scripts/test runs it"]
fn copilot_cli_is_matched_on_each_recorded_row() {
    for name in ["pre-tool-use", "copilot-cli"] {
        for case in items(&cases(name)) {
            let sandbox = Sandbox::with(&[(".github/hooks/hooks.json", text(&case["hooksFile"]))]);
            for (name, content) in case["files"].as_object().into_iter().flatten() {
                sandbox.write(name, text(content));
            }
            let request = json!({"toolName": case["toolName"], "toolArgs": case["toolArgs"]});
            let response = sandbox.ask(
                &["hook", "run", "preToolUse", "--as", "copilot-cli"],
                request,
            );
            // The rows were recorded with nobody there to answer an `ask`.
            let outcome = match text(&response["decision"]) {
                "allow" if response["args"].is_object() => "modified",
                "allow" => "ran",
                _ => "denied",
            };
            assert_eq!(outcome, case["copilotCli"], "{}", case["name"]);
            if outcome == "denied" {
                assert_eq!(response["reason"], reason_in(case), "{}", case["name"]);
            }
        }
    }
}

#[test]
fn copilot_clis_input_has_the_recorded_fields_and_no_others() {
    for (name, recorded) in cases("hook-stdin").as_object().unwrap() {
        let key = name
            .trim_start_matches("v1.0.78.")
            .split('.')
            .nth(1)
            .unwrap();
        let sandbox = Sandbox::with_hooks(key, json!([{"bash": "true"}]));
        let mut request = recorded.clone();
        request.as_object_mut().unwrap().remove("hook_event_name");
        let response = sandbox.ask(
            &["hook", "run", key, "--as", "copilot-cli", "--dry-run"],
            request,
        );
        let sent: Value = serde_json::from_str(text(&response["runs"][0]["stdin"])).unwrap();
        let keys = |json: &Value| {
            let mut keys: Vec<String> = json.as_object().unwrap().keys().cloned().collect();
            keys.sort();
            keys
        };
        assert_eq!(keys(&sent), keys(recorded), "{name}");
    }
}

/// The entry says `POLICY`, or says nothing and exits with a code of its choice.
#[track_caller]
fn assert_is_the_entrys_denial(entry: &Value, tried: &Value) {
    let written = entry.to_string();
    if written.contains("POLICY") {
        return assert_denied(tried, "POLICY");
    }
    let (code, reasons) = if written.contains("exit 2") {
        (2, ["No reason provided", "hook exited with code 2"])
    } else {
        (
            1,
            [
                "the hook from .github/hooks/h.json exited with code 1.",
                "the hook from .github/hooks/h.json errored",
            ],
        )
    };
    let run = &tried["runs"][0];
    assert!(run["exitCode"] == code && run["stderr"] == "", "{tried}");
    let is_copilots = tried["client"] == "copilot-cli";
    assert_eq!(tried["reason"], reasons[usize::from(is_copilots)]);
}

#[test]
fn each_client_that_loses_a_guard_says_why() {
    let nested = json!({"hookSpecificOutput": flat_deny()});
    let mut with_matcher = saying(flat_deny());
    with_matcher["matcher"] = json!("Bash");
    let by_name = "if grep -q '\"tool_name\":\"Bash\"'; then exit 2; fi";
    let by_camel_key = "if grep -q toolArgs; then exit 2; fi";
    let with_log = format!("echo checking; echo '{nested}'");
    // The key, the entry, and what Copilot CLI and VS Code say. Nothing means that it denies.
    let table = [
        ("preToolUse", json!({"bash": "exit 2"}), "", ""),
        ("PreToolUse", saying(nested.clone()), "", ""),
        (
            "preToolUse",
            saying(flat_deny()),
            "",
            "`hookSpecificOutput.permissionDecision`",
        ),
        (
            "preToolUse",
            saying(nested),
            "reads only `permissionDecision`",
            "",
        ),
        (
            "preToolUse",
            with_matcher,
            "`Bash` does not match",
            "ignores the hook's answer",
        ),
        (
            "PreToolUse",
            json!({"bash": with_log}),
            "not one JSON object",
            "not one JSON object",
        ),
        (
            "PreToolUse",
            json!({"bash": by_name}),
            "",
            "calls the tool `run_in_terminal`",
        ),
        (
            "PreToolUse",
            json!({"bash": by_camel_key}),
            "the hook reads `toolName`",
            "the hook reads `toolName`",
        ),
        (
            "preToolUse",
            json!({"bash": "exit 1"}),
            "",
            "exited with code 1",
        ),
        (
            "preToolUse",
            json!({"exec": "false"}),
            "",
            "does not know `exec`",
        ),
        (
            "preToolUse",
            json!({"bash": "exit 2", "timeoutSec": "5"}),
            "not a positive number",
            "",
        ),
        (
            "pretooluse",
            json!({"bash": "exit 2"}),
            "does not know the event",
            "does not know the event",
        ),
    ];
    for (key, entry, in_cli, in_vscode) in table {
        let sandbox = Sandbox::with_hooks(key, json!([entry]));
        let response = sandbox.json(&["hook", "run", "preToolUse", "--as", "all"]);
        assert_eq!(
            column(&response["clients"], "client"),
            ["opencode", "copilot-cli", "vscode"]
        );
        for (tried, why) in items(&response["clients"]).zip(["", in_cli, in_vscode]) {
            let decision = if why.is_empty() { "deny" } else { "allow" };
            assert_eq!(tried["decision"], decision, "{entry} {tried}");
            if decision == "deny" {
                assert_is_the_entrys_denial(&entry, tried);
            }
            assert_has(&column(&tried["diagnostics"], "message").join("\n"), &[why]);
        }
    }
}

#[test]
fn a_stop_is_blocked_as_each_client_combines_answers() {
    let block = json!({"decision": "block", "reason": "Run the tests."});
    let sandbox = Sandbox::with_hooks(
        "agentStop",
        json!([saying(block), saying(json!({"decision": "allow"}))]),
    );
    let ran = sandbox.run(
        &[
            "hook",
            "run",
            "agentStop",
            "--as",
            "all",
            "--expect",
            "block",
        ],
        "",
    );
    assert_eq!(
        column(&ran.json()["clients"], "decision"),
        ["block", "allow", "allow"]
    );
    assert_eq!(ran.json()["clients"][0]["reason"], "Run the tests.");
    assert_eq!(ran.status, 1);
    assert_has(
        &ran.stderr,
        &["in Copilot CLI is allow", "in VS Code is allow"],
    );
}

#[test]
fn vscode_sends_its_own_names_and_arguments() {
    let sandbox = Sandbox::with_hooks(
        "preToolUse",
        json!([{"bash": "cat > seen", "matcher": "other"}]),
    );
    let request = json!({"toolName": "create", "toolArgs": {"path": "a.txt", "file_text": "x"}});
    sandbox.ask(&["hook", "run", "preToolUse", "--as", "vscode"], request);
    let seen: Value = serde_json::from_str(&sandbox.read("seen")).unwrap();
    assert_eq!(seen["tool_name"], "create_file");
    assert_eq!(
        seen["tool_input"],
        json!({"filePath": sandbox.path("a.txt"), "content": "x"})
    );
    assert!(seen["toolArgs"].is_null());
}
