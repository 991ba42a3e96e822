//! `jumpseat log`, on what the plugin's handlers have written.

use std::fs::File;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::sandbox::*;

const SESSIONS: &str = "~/.local/state/jumpseat/sessions";

fn trusted_with(hooks: Value) -> Sandbox {
    let file = json!({"version": 1, "hooks": hooks}).to_string();
    let sandbox = Sandbox::with(&[(".github/hooks/h.json", &file)]);
    sandbox.trust();
    sandbox
}

fn guarded() -> Sandbox {
    trusted_with(json!({"preToolUse": [denying_word("forbidden")]}))
}

fn top_level(id: &str) -> Value {
    json!({"id": id, "rootId": id})
}

fn handler(sandbox: &Sandbox, name: &str, session: Value, input: Value) {
    let request = json!({"protocol": 1, "revision": 1, "host": "opencode-2", "session": session, "input": input});
    sandbox.ask(&["opencode", name], request);
}

fn call(sandbox: &Sandbox, session: Value, command: &str) {
    let input = json!({"call": {"id": "1", "tool": "shell", "args": {"command": command}}});
    handler(sandbox, "before-tool", session, input);
}

/// Makes a session the older one, whatever the resolution of the disk's clock.
fn age(sandbox: &Sandbox, id: &str) {
    for name in ["record.json", "log.jsonl"] {
        let file = File::open(sandbox.path(&format!("{SESSIONS}/{id}/{name}"))).unwrap();
        let earlier = SystemTime::now() - Duration::from_secs(60);
        file.set_modified(earlier).unwrap();
    }
}

fn log(sandbox: &Sandbox, args: &[&str]) -> Value {
    sandbox.json(&[&["log", "--format", "json"], args].concat())
}

fn shown(sandbox: &Sandbox, args: &[&str]) -> String {
    let ran = sandbox.run(&[&["log"], args].concat(), "");
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stdout
}

#[test]
fn the_default_is_this_projects_latest_session() {
    let mut sandbox = guarded();
    call(&sandbox, top_level("old"), "ls");
    age(&sandbox, "old");
    call(&sandbox, top_level("new"), "ls");
    call(&sandbox, top_level("new"), "forbidden");
    let elsewhere = sandbox.path("~/elsewhere/.git/HEAD");
    let elsewhere = elsewhere.ancestors().nth(2).unwrap().to_owned();
    let project = std::mem::replace(&mut sandbox.project, elsewhere);
    assert_has(&shown(&sandbox, &[]), &["no session", "jumpseat doctor"]);
    assert_eq!(log(&sandbox, &["--session", "old"])["session"], "old");
    call(&sandbox, top_level("foreign"), "ls");
    sandbox.project = project;

    let latest = log(&sandbox, &[]);
    assert_eq!(latest["session"], "new");
    assert_eq!(column(&latest["runs"], "decision"), ["allow", "deny"]);
    assert_has(
        &shown(&sandbox, &["--denied"]),
        &["deny      preToolUse shell: forbidden  .github/hooks/h.json: no forbidden"],
    );
    let listed = log(&sandbox, &["--list"]);
    assert_eq!(column(&listed["sessions"], "id"), ["new", "old"]);
    assert_has(&shown(&sandbox, &["--list"]), &["2 hook runs, 1 denied"]);
    let denying = log(&sandbox, &["--list", "--denied"]);
    assert_eq!(column(&denying["sessions"], "id"), ["new"]);
    let none = shown(&sandbox, &["--session", "old", "--denied"]);
    assert_has(&none, &["Nothing was denied", "Leave out `--denied`"]);
}

#[test]
fn a_subagents_runs_are_its_own_and_its_parents() {
    let sandbox = guarded();
    call(&sandbox, top_level("a/b"), "ls");
    let child = json!({"id": "child", "parentId": "a/b", "rootId": "a/b"});
    call(&sandbox, child, "forbidden");
    let parent = log(&sandbox, &["--session", "a/b"]);
    assert_eq!(column(&parent["runs"], "session"), ["a/b", "child"]);
    let child = log(&sandbox, &["--session", "child"]);
    assert_eq!(column(&child["runs"], "session"), ["child"]);
    assert_eq!(column(&child["runs"], "reason"), ["no forbidden"]);
    assert_has(&shown(&sandbox, &[]), &["in subagent child"]);

    for unknown in ["nobody", "", ".."] {
        let ran = sandbox.run(&["log", "--session", unknown], "");
        assert_eq!(ran.status, 2);
        assert_eq!(ran.json()["error"]["code"], "unknown-name");
        assert_has(&ran.stderr, &["jumpseat log --list"]);
    }
}

#[test]
fn only_a_hook_that_ran_well_and_let_it_pass_reads_as_allow() {
    let sandbox = trusted_with(json!({
        "userPromptSubmitted": [
            {"bash": "exit 3"},
            saying(json!({"decision": "block", "reason": "\u{1b}[2Jno\nsecrets"})),
        ],
        "preToolUse": [
            {"bash": "sleep 30", "timeoutSec": 0.1},
            saying(json!({"permissionDecision": "ask", "permissionDecisionReason": "sure?"})),
            {"bash": "exit 1"},
        ],
    }));
    let prompt = json!({"text": "go"});
    handler(&sandbox, "user-message", top_level("main"), prompt);
    call(&sandbox, top_level("main"), "ls");
    assert_eq!(
        column(&log(&sandbox, &[])["runs"], "outcome"),
        ["failed", "block", "timedOut", "ask", "deny"]
    );
    let denied = log(&sandbox, &["--denied"]);
    assert_eq!(column(&denied["runs"], "outcome"), ["block", "deny"]);
    assert_has(text(&denied["runs"][1]["reason"]), &["exited with code 1."]);
    let page = shown(&sandbox, &[]);
    assert_has(
        &page,
        &["exited with code 3", "timed out", r"\u{1b}[2Jno secrets"],
    );
    assert!(
        !page.contains("allow") && !page.contains('\u{1b}'),
        "{page}"
    );
}

#[test]
fn a_torn_line_costs_only_itself() {
    let sandbox = guarded();
    let file = format!("{SESSIONS}/main/log.jsonl");
    call(&sandbox, top_level("main"), "ls");
    sandbox.write(&file, sandbox.read(&file) + r#"{"time": "20"#);
    call(&sandbox, top_level("main"), "forbidden");
    let response = log(&sandbox, &[]);
    assert_eq!(column(&response["runs"], "decision"), ["allow", "deny"]);
    assert_eq!(response["runs"][1]["reason"], "no forbidden");
    assert_has(
        text(&response["notices"][0]),
        &[
            &file.replace("~/.local/state", STATE),
            "1 damaged line",
            "line 2",
        ],
    );
}

#[test]
fn a_record_that_cannot_be_read_is_named_and_its_log_still_shown() {
    let sandbox = guarded();
    call(&sandbox, top_level("main"), "forbidden");
    let file = format!("{SESSIONS}/main/record.json");
    for (content, cause, next_step) in [
        ("{", "is damaged", "next message"),
        (r#"{"version": 99}"#, "newer jumpseat", "Upgrade jumpseat"),
    ] {
        sandbox.write(&file, content);
        for args in [&[][..], &["--list"]] {
            let file = file.replace("~/.local/state", STATE);
            let needles = [&file, cause, next_step, "jumpseat log --session main"];
            assert_has(&shown(&sandbox, args), &needles);
        }
        let page = shown(&sandbox, &["--session", "main"]);
        assert_has(&page, &[cause, "h.json: no forbidden"]);
    }
}

#[test]
fn an_empty_log_says_why() {
    let sandbox = guarded();
    let prompt = json!({"text": "go"});
    handler(&sandbox, "user-message", top_level("idle"), prompt);
    assert_has(&shown(&sandbox, &[]), &["No hook run", "hook list"]);
    sandbox.write("~/.config/opencode/jumpseat.json", r#"{"log": false}"#);
    call(&sandbox, top_level("off"), "forbidden");
    let response = log(&sandbox, &["--session", "off"]);
    assert_eq!(response["runs"], json!([]));
    assert_has(text(&response["notices"][0]), &[r#"remove `"log": false`"#]);
}

#[test]
fn calls_at_once_lose_no_entry() {
    let sandbox = guarded();
    std::thread::scope(|scope| {
        for _ in 0..24 {
            scope.spawn(|| call(&sandbox, top_level("main"), "forbidden"));
        }
    });
    let response = log(&sandbox, &[]);
    assert_eq!(column(&response["runs"], "decision"), ["deny"; 24]);
    assert_eq!(column(&response["runs"], "reason"), ["no forbidden"; 24]);
    assert_eq!(response["notices"], json!([]));
}

#[test]
fn the_text_has_a_line_for_each_denial_and_folds_the_allows() {
    let mut sandbox = guarded();
    let long = format!("TOKEN=hunter2 forbidden\n{}", "x ".repeat(5000));
    for command in ["ls", "ls", "ls", &long, "ls hunter2"] {
        call(&sandbox, top_level("main"), command);
    }
    let runs = log(&sandbox, &[])["runs"].take();
    assert!(!runs.to_string().contains("hunter2"));
    assert_eq!(text(&runs[3]["subject"]).chars().count(), 200);

    sandbox.env.push(("TZ", "XXX-5:30".to_owned()));
    let page = shown(&sandbox, &[]);
    let lines = Vec::from_iter(page.lines().filter(|line| line.contains("h.json")));
    assert_eq!(lines.len(), 3, "{page}");
    assert_has(lines[0], &["allow     3 runs"]);
    assert_has(
        lines[1],
        &["deny      preToolUse shell: TOKEN=*** forbidden x"],
    );
    // Windows takes its time zone from no variable.
    if cfg!(unix) {
        let minute = |time: &str| time[3..5].parse::<u32>().unwrap();
        let in_utc = minute(&text(&runs[3]["time"])[11..]);
        assert_eq!(minute(lines[1]), (in_utc + 30) % 60);
    }
}

#[test]
fn a_denied_commands_here_document_is_not_logged() {
    let sandbox = guarded();
    call(
        &sandbox,
        top_level("main"),
        "cat >forbidden <<E\nhunter2\nE",
    );
    let runs = log(&sandbox, &[])["runs"].take();
    assert_eq!(runs[0]["subject"], "cat >forbidden <<E");
}
