use serde_json::json;

use crate::sandbox::*;

const PRE: [&str; 3] = ["hook", "run", "preToolUse"];
/// Leaves a child that ignores SIGTERM, and whose heartbeat shows whether it lives.
const STUBBORN: &str =
    "(trap '' TERM; for _ in {1..600}; do echo >> beat; sleep 0.05; done) & wait";

fn has_stopped(sandbox: &Sandbox) -> bool {
    let before = sandbox.read("beat");
    std::thread::sleep(std::time::Duration::from_millis(400));
    !before.is_empty() && sandbox.read("beat") == before
}

#[test]
fn a_timeout_ends_the_whole_group() {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": STUBBORN, "timeoutSec": "1"}]));
    let response = sandbox.json(&PRE);
    assert_eq!(
        (&response["decision"], &response["runs"][0]["timedOut"]),
        (&json!("ask"), &json!(true))
    );
    assert_has(text(&response["reason"]), &["h.json timed out after 1 s"]);
    assert!(has_stopped(&sandbox));
}

#[test]
fn interrupting_jumpseat_ends_the_hook() {
    for signal in ["INT", "TERM", "HUP"] {
        let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": STUBBORN}]));
        let mut child = sandbox.program(BINARY).args(PRE).arg("-n").spawn().unwrap();
        eventually(|| !sandbox.read("beat").is_empty());
        sandbox.shell(&format!("kill -{signal} {}", child.id()));
        assert_eq!(child.wait().unwrap().code(), None, "{signal}");
        assert!(has_stopped(&sandbox), "{signal}");
    }
}

#[test]
fn a_background_child_lives_on_and_can_still_write() {
    let sandbox = Sandbox::with_hooks(
        "preToolUse",
        json!([{"bash": "(for _ in {1..400}; do [ -e go ] && break; sleep 0.05; done; echo late; touch lived) &"}]),
    );
    assert_eq!(sandbox.json(&PRE)["runs"][0]["exitCode"], 0);
    assert!(!sandbox.path("lived").exists());
    sandbox.write("go", "");
    eventually(|| sandbox.path("lived").exists());
}

#[test]
fn a_large_input_may_be_ignored_or_echoed() {
    for command in ["true", "cat", "exec <&-; sleep 0.1"] {
        let response = Sandbox::with_hooks("preToolUse", json!([{"bash": command}]))
            .ask(&PRE, json!({"toolArgs": {"command": "x".repeat(1 << 20)}}));
        assert_eq!(
            (&response["decision"], &response["runs"][0]["exitCode"]),
            (&json!("allow"), &json!(0)),
            "{command}"
        );
    }
}

#[test]
fn a_script_without_its_execute_bit_runs_and_is_not_changed() {
    let entries = json!([{"bash": "'./my script' a"}, {"bash": "\"$CLAUDE_PROJECT_DIR\"/'my script' b"}, {"exec": "./my script", "args": ["$c d"]}]);
    let sandbox = Sandbox::with_hooks("preToolUse", entries);
    sandbox.write("my script", "#!/usr/bin/env bash\necho \"$1\"");
    assert_eq!(
        column(&sandbox.json(&PRE)["runs"], "stdout"),
        ["a\n", "b\n", "$c d\n"]
    );
    assert!(cfg!(windows) || which::which(sandbox.path("my script")).is_err());
}
