//! The plugin's protocol, spoken as the plugin speaks it.

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, shell};

fn hook_file(event: &str, entry: Value) -> String {
    json!({"version": 1, "hooks": {event: [entry]}}).to_string()
}

#[test]
fn a_newer_protocol_is_refused_whatever_its_shape() {
    let sandbox = Sandbox::with(&[]);
    let newer = sandbox.run(&["opencode", "start"], r#"{"protocol": 2, "host": []}"#);
    assert_eq!(newer.status, 2);
    assert_eq!(newer.json()["error"]["code"], "newer-protocol");
    assert_has(&newer.stderr, &["upgrade the jumpseat binary"]);
    let none = sandbox.run(&["opencode", "start"], "{}");
    assert_eq!(none.json()["error"]["code"], "bad-request");
}

#[test]
fn a_response_holds_only_what_has_changed() {
    let sandbox = Sandbox::with(&[]);
    let mut session = Session::on(&sandbox, "opencode-2");
    let first = session.send("user-message", json!({"text": "hi"}));
    assert!(first["registration"].is_object() && first["needs"].is_object());

    let second = session.send("user-message", json!({"text": "hi"}));
    assert!(second["registration"].is_null() && second["needs"].is_null());
    let nothing = json!({"directory": {}, "root": {}, "session": {}});
    assert_eq!(second["remember"], nothing);

    sandbox.write(".github/prompts/new.prompt.md", "NEW");
    let third = session.send("user-message", json!({"text": "/new"}));
    assert!(column(&third["registration"]["commands"], "name").contains(&"new"));
    assert_has(text(&third["output"]["text"]), &["NEW"]);
}

#[test]
fn a_call_needs_a_spawn_unless_no_limit_or_hook_can_touch_it() {
    let sandbox = Sandbox::with(&[(
        ".github/agents/reader.agent.md",
        "---\ndescription: d\ntools: [read]\nhooks:\n  PostToolUse:\n    - command: 'true'\n---\n",
    )]);
    sandbox.write(
        "~/.config/opencode/jumpseat.json",
        r#"{"protectHooks": false}"#,
    );
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-1");
    let plain = session.send("start", json!({}));
    assert_eq!(plain["needs"]["beforeTool"], json!({"only": ["task"]}));
    assert_eq!(plain["needs"]["afterTool"], json!({"only": []}));

    let loading = json!({"tool": "copilot_agent", "args": {"name": "reader"}});
    let loaded = session.send("own-tool", loading);
    assert_eq!(loaded["needs"]["afterTool"], json!({"except": []}));

    session.request["session"]["agent"] = json!("reader");
    session.request["session"]["firstMemo"] = plain["registration"]["agents"][0]["memo"].clone();
    let limited = session.send("before-tool", shell("true"));
    assert_has(
        text(&limited["output"]["refusal"]),
        &["`bash` is not allowed"],
    );
    let free: Vec<&str> = items(&limited["needs"]["beforeTool"]["except"])
        .map(text)
        .collect();
    assert!(free.contains(&"read") && !free.contains(&"bash") && !free.contains(&"write"));
}

#[test]
fn a_message_and_a_call_that_overlap_keep_each_others_changes() {
    let asking = saying(json!({"permissionDecision": "ask"}));
    let sandbox = Sandbox::with_hooks("preToolUse", json!([asking]));
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-1");
    session.send("user-message", json!({"text": "go"}));
    session.send("before-tool", shell("first"));

    let message = session.ask("user-message", json!({"text": "/copilot-allow"}));
    let call = session.ask("before-tool", shell("second"));
    session.apply(&message);
    session.apply(&call);

    let mut is_asked =
        |command| session.send("before-tool", shell(command))["output"]["ask"].is_string();
    assert!(!is_asked("first"));
    assert!(is_asked("first"));
    assert!(is_asked("second"));
}

#[test]
fn a_denial_names_its_hook_once() {
    let denying = json!({"permissionDecision": "deny", "permissionDecisionReason": "NO"});
    let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": ":"}, {"bash": "sh no.sh"}]));
    sandbox.write("no.sh", format!("echo '{denying}'"));
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-2");
    assert_eq!(
        session.send("before-tool", shell("true"))["output"]["refusal"],
        "Denied by preToolUse hook: NO (from .github/hooks/h.json)"
    );
    sandbox.write("no.sh", "exit 1");
    sandbox.trust();
    let broken = session.send("before-tool", shell("true"));
    let refusal = text(&broken["output"]["refusal"]);
    assert_has(refusal, &["exited with code 1."]);
    assert_eq!(
        refusal.matches("from .github/hooks/h.json").count(),
        1,
        "{refusal}"
    );
}

#[test]
fn memory_does_not_grow_with_the_number_of_calls() {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": "true"}, {"bash": ":"}]));
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-1");
    session.send("start", json!({}));
    let memory = session.request["memory"].clone();
    for _ in 0..12 {
        session.send("before-tool", shell("true"));
    }
    assert_eq!(session.request["memory"], memory);
    let report = session.send("own-command", json!({"text": "/copilot-inspect all"}));
    assert_eq!(
        text(&report["output"]["report"])
            .matches("Hook run")
            .count(),
        10
    );
}

#[test]
fn after_a_failure_only_the_users_files_are_read() {
    let denying =
        |reason| saying(json!({"permissionDecision": "deny", "permissionDecisionReason": reason}));
    let sandbox = Sandbox::with(&[
        (
            ".github/hooks/h.json",
            &hook_file("preToolUse", denying("TEAM")),
        ),
        (".github/prompts/team.prompt.md", "TEAM"),
        (
            "~/.copilot/hooks/h.json",
            &hook_file("preToolUse", denying("MINE")),
        ),
    ]);
    let mut session = Session::on(&sandbox, "opencode-1");
    let started = session.send("start", json!({"failure": "it crashed"}));
    assert!(!column(&started["registration"]["commands"], "name").contains(&"team"));
    assert_has(
        &started["notices"].to_string(),
        &["it crashed", "Your own hooks apply"],
    );
    let call = session.send("before-tool", shell("true"));
    assert_refused(&call["output"], "MINE");

    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-1").named("later");
    let started = session.send("start", json!({"failure": "it crashed"}));
    assert_has(
        &started["notices"].to_string(),
        &["you have approved apply"],
    );
    assert_refused(&session.verdict("true"), "TEAM");
}

#[test]
fn inspect_says_how_to_reach_a_name_that_opencode_1_cannot_take() {
    let sandbox = Sandbox::with(&[
        (".github/agents/1.agent.md", "---\ndescription: d\n---\n"),
        (
            ".github/agents/a.agent.md",
            "---\ndescription: d\nname: valueOf\n---\n",
        ),
        (".github/prompts/__proto__.prompt.md", "text"),
    ]);
    let report = sandbox.json(&["inspect"]);
    assert_has(text(&report["agents"][0]["reason"]), &["`copilot/1`"]);
    assert_has(text(&report["agents"][1]["reason"]), &["`valueOf`"]);
    assert_has(
        text(&report["prompts"][0]["reason"]),
        &["/copilot-prompt __proto__"],
    );
}

#[test]
fn the_first_plugin_file_has_each_call_refused_with_the_way_out() {
    let sandbox = Sandbox::with(&[]);
    let setup = sandbox.ask(
        &["opencode", "setup"],
        json!({"host": "opencode-2", "taken": {}}),
    );
    assert_eq!(
        setup["listeners"],
        json!([{"event": "preToolUse", "agent": null}])
    );
    let call = json!({"host": "opencode-2", "hooks": [], "confirmed": [], "toolName": "read"});
    let ran = sandbox.run(&["hook", "run", "preToolUse"], &call.to_string());
    assert_eq!(ran.status, 2);
    assert_has(&ran.stderr, &["run `jumpseat install`"]);
}
