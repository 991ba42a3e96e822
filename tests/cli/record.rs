//! A session's record: what it keeps, and what happens when the file is not as it should be.

use std::fs;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, shell, told};

const SESSIONS: &str = "~/.local/state/jumpseat/sessions";
const RECORD: &str = "~/.local/state/jumpseat/sessions/main/record.json";
pub const GUARD: &str = ".github/hooks/guard.json";
pub const OTHER: &str = ".github/hooks/other.json";
pub const USERS: &str = "~/.copilot/hooks/mine.json";

pub fn guard_against(word: &str) -> String {
    json!({"hooks": {"preToolUse": [denying_word(word)]}}).to_string()
}

pub fn guarded() -> Sandbox {
    let sandbox = Sandbox::with(&[(GUARD, &guard_against("forbidden"))]);
    sandbox.trust();
    sandbox
}

fn shown_record() -> String {
    RECORD.replace("~/.local/state", STATE)
}

pub fn open(sandbox: &Sandbox) -> Session<'_> {
    Session::on(sandbox, "opencode-2")
}

#[test]
fn only_copilot_allow_is_a_yes_and_it_lasts_one_turn() {
    let asking = saying(json!({"permissionDecision": "ask"}));
    let sandbox = Sandbox::with_hooks("preToolUse", json!([asking]));
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-1");
    session.send("before-tool", shell("risky"));
    for messages in [
        ["/copilot-inspect", "/copilot-reload"],
        ["/copilot-allow", "something else"],
        ["No, do not run that", "/copilot-allow"],
        ["/tmp/data must stay", "/copilot-allow"],
        ["/copilot-allow", "/copilot-inspect"],
        ["yes", "/copilot-inspect"],
    ] {
        for message in messages {
            session.say(message);
        }
        let response = session.send("before-tool", shell("risky"));
        assert!(response["output"]["ask"].is_string());
        assert_has(
            &told(&response),
            &["needs the user's confirmation", "risky"],
        );
    }
    session.say("/copilot-inspect");
    session.say("/copilot-allow");
    assert_eq!(session.verdict("risky")["ask"], Value::Null);
}

#[test]
fn a_turn_can_begin_without_a_message() {
    let sandbox = guarded();
    let mut session = open(&sandbox);
    session.say("one");
    session.end_turn();
    assert_eq!(
        session.send("model-request", json!({"kind": "generate"}))["isBusy"],
        false
    );
    assert_eq!(
        session.send("model-request", json!({"kind": "chat"}))["isBusy"],
        true
    );
    fs::remove_file(sandbox.path(GUARD)).unwrap();
    session.say("two");
    assert!(session.denies("forbidden"));
}

#[test]
fn a_subagents_prompt_is_no_command() {
    let sandbox = guarded();
    let mut parent = open(&sandbox);
    let mut child = open(&sandbox);
    child.request["session"] = json!({"id": "child", "parentId": "main", "rootId": "main"});
    parent.say("one");
    child.say("work");
    parent.end_turn();
    parent.say("how is it going?");
    parent.end_turn();
    fs::remove_file(sandbox.path(GUARD)).unwrap();
    child.say("/copilot-reload");
    parent.say("two");
    assert!(parent.denies("forbidden") && child.denies("forbidden"));
}

#[test]
fn a_blocked_prompt_does_not_end_the_loaded_agent() {
    let guard = denying("CAREFUL");
    let careful = format!("---\ndescription: d\nhooks:\n  PreToolUse:\n    - {guard}\n---\n");
    let blocking = saying(json!({"decision": "block", "reason": "NOT-NOW"}));
    let sandbox = Sandbox::with_hooks("userPromptSubmitted", json!([blocking]));
    sandbox.write(".github/agents/careful.agent.md", careful);
    sandbox.write(".github/agents/free.agent.md", "---\ndescription: d\n---\n");
    sandbox.write(".github/prompts/go.prompt.md", "---\nagent: free\n---\nGo");
    sandbox.trust();
    let mut session = open(&sandbox);
    session.request["session"]["agent"] = json!("build");
    session.send(
        "own-tool",
        json!({"tool": "copilot_agent", "args": {"name": "careful"}}),
    );
    let prompt = session.send("user-message", json!({"text": "/go"}));
    assert_has(text(&prompt["output"]["blocked"]), &["NOT-NOW"]);
    assert_refused(&session.verdict("anything"), "CAREFUL");
}

#[test]
fn an_answer_lets_one_of_two_calls_at_once_through() {
    let bash = r#"sleep 0.3; echo '{"permissionDecision": "ask"}'"#;
    let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": bash}]));
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-1");
    session.send("before-tool", shell("risky"));
    session.say("/copilot-allow");
    let is_asked = || session.ask("before-tool", shell("risky"))["output"]["ask"].is_string();
    std::thread::scope(|scope| {
        let other = scope.spawn(is_asked);
        assert_ne!(is_asked(), other.join().unwrap());
    });
}

#[test]
fn a_record_of_each_version_opens_whole() {
    each_case(&["record-1", "record-2"], |name| resume_from(name));
}

/// The two samples hold the same session.
fn resume_from(name: &str) {
    let sandbox = Sandbox::with(&[]);
    let sample = cases(name).to_string();
    let sample = sample.replace("{project}", sandbox.project.to_str().unwrap());
    sandbox.write(RECORD, &sample);
    let list = json!({"version": 1, "folders": [sandbox.project]});
    sandbox.write("~/.local/share/jumpseat/trust.json", list.to_string());
    let mut session = Session::on(&sandbox, "opencode-1");
    session.request["session"]["agent"] = json!("runner");
    let read = json!({"call": {"id": "1", "tool": "read"}});
    assert_has(
        &session.send("before-tool", read).to_string(),
        &["Only the shell."],
    );
    let migrated = cases("record-2").to_string();
    let migrated = migrated.replace("{project}", sandbox.project.to_str().unwrap());
    let migrated: Value = serde_json::from_str(&migrated).unwrap();
    assert_eq!(session.request["memory"]["root"]["spare"], migrated);

    assert_has(
        &session.say("hi"),
        &["Not approved yet", "guard.json were removed"],
    );
    assert_has(
        text(&session.verdict("forbidden")["refusal"]),
        &["the hook from .github/hooks/guard.json exited with code 1."],
    );
    assert_refused(&session.verdict("hasty"), "No reason provided");
    assert!(!session.denies("fine"));
}

#[test]
fn a_lost_record_is_named_and_the_plugins_copy_stands_in() {
    for (content, cause) in [
        (None, "is missing"),
        (Some("{\"version\": 1, \"rev"), "is damaged"),
    ] {
        let sandbox = guarded();
        let mut session = open(&sandbox);
        session.say("one");
        fs::remove_file(sandbox.path(GUARD)).unwrap();
        fs::remove_dir_all(sandbox.path(SESSIONS)).unwrap();
        if let Some(content) = content {
            sandbox.write(RECORD, content);
        }
        assert_has(
            &session.end_turn(),
            &[&shown_record(), cause, "still apply"],
        );
        assert!(open(&sandbox).denies("forbidden"));
    }
}

#[test]
fn without_a_copy_the_guards_are_read_again() {
    let newer = r#"{"version": 3, "anything": []}"#;
    let cases = [
        ("", "is damaged"),
        ("[1, 2]", "is damaged"),
        (r#"{"version": 1}"#, "is damaged"),
        (newer, "Upgrade jumpseat"),
    ];
    for (content, cause) in cases {
        let sandbox = guarded();
        sandbox.write(RECORD, content);
        let response = open(&sandbox).send("before-tool", shell("forbidden"));
        assert_has(&told(&response), &[&shown_record(), cause]);
        assert_refused(&response["output"], "no forbidden");
        assert_eq!(sandbox.read(RECORD) == content, content == newer);
    }
}

#[test]
fn guards_hold_when_no_record_can_be_written() {
    let sandbox = guarded();
    sandbox.write("~/.local/state/jumpseat", "a file in the folder's place");
    let mut session = open(&sandbox);
    assert_has(&session.say("one"), &[&shown_record(), "cannot be written"]);
    fs::remove_file(sandbox.path(GUARD)).unwrap();
    session.end_turn();
    session.say("two");
    assert!(session.denies("forbidden"));
    session.command("/copilot-reload");
    assert!(!session.denies("forbidden"));
}

#[test]
fn a_session_id_is_no_path() {
    let sandbox = guarded();
    let long = "x".repeat(5000);
    let ids = ["..", ".", "../../out", "/abs", "a\0b", "%2E", &long];
    for id in ids {
        let mut session = open(&sandbox);
        session.request["session"] = json!({"id": id, "rootId": id});
        assert!(session.denies("forbidden"), "{id}");
    }
    let count = |folder| fs::read_dir(sandbox.path(folder)).unwrap().count();
    assert_eq!(count(SESSIONS), ids.len() - 1);
    assert_eq!(
        (count("~/.local/state/jumpseat"), count("~/.local/state")),
        (1, 1)
    );
}

#[test]
fn only_the_owner_can_read_it_and_it_holds_no_text_of_the_session() {
    let sandbox = guarded();
    sandbox.write(
        ".github/agents/a.agent.md",
        "---\ndescription: SECRET\n---\nSECRET",
    );
    let mut session = open(&sandbox);
    session.say("SECRET");
    session.denies("echo SECRET");
    session.end_turn();
    let folder = sandbox.path(SESSIONS).join("main");
    assert_mode(&folder, 0o700);
    let mut names = Vec::new();
    for file in fs::read_dir(&folder).unwrap().flatten() {
        assert_mode(&file.path(), 0o600);
        assert!(!fs::read_to_string(file.path()).unwrap().contains("SECRET"));
        names.push(file.file_name());
    }
    names.sort();
    assert_eq!(names, ["agents.json", "lock", "log.jsonl", "record.json"]);
}

#[test]
fn a_new_session_removes_records_unused_for_30_days() {
    let sandbox = guarded();
    for (id, days) in [("old", 31), ("recent", 29)] {
        let record = format!("{SESSIONS}/{id}/record.json");
        sandbox.write(&record, "{}");
        let used = SystemTime::now() - Duration::from_secs(days * 24 * 60 * 60);
        fs::File::open(sandbox.path(&record))
            .unwrap()
            .set_modified(used)
            .unwrap();
    }
    open(&sandbox).say("hi");
    let exists = |id| sandbox.path(SESSIONS).join(id).exists();
    assert_eq!(["old", "recent", "main"].map(exists), [false, true, true]);
}
