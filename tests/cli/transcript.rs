//! The file that a hook's `transcriptPath` names.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::sandbox::*;

fn with_hook(event: &str) -> Sandbox {
    let sandbox = Sandbox::with_hooks(event, json!([{"bash": "cat > input.json", "cwd": "."}]));
    sandbox.trust();
    sandbox
}

fn send(sandbox: &Sandbox, moment: &str, id: &str, transcript: Value, input: Value) -> Value {
    let session = json!({"id": id, "rootId": id, "transcript": transcript});
    let request = json!({"protocol": 1, "revision": 1, "host": "opencode-1", "session": session, "input": input});
    sandbox.ask(&["opencode", moment], request)
}

/// The stop of a session whose answer the host has not stored yet.
fn stop(sandbox: &Sandbox, id: &str) -> Value {
    let messages = [message("user", 1, "hi"), message("assistant", 2, "")];
    let transcript = json!({"conversations": [{"id": id, "messages": messages}]});
    send(sandbox, "stop", id, transcript, json!({"response": "LAST"}))
}

fn message(role: &str, time: u64, text: &str) -> Value {
    json!({"role": role, "id": format!("m{time}"), "time": time, "text": text, "model": "m1"})
}

fn calling(time: u64, text: &str, call: Value) -> Value {
    let mut message = message("assistant", time, text);
    message["calls"] = json!([call]);
    message["calls"][0]["time"] = json!(time);
    message
}

fn call(id: &str, tool: &str, args: Value, end: Value) -> Value {
    json!({"id": id, "tool": tool, "args": args.to_string(), "end": end})
}

fn hook_input(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read("input.json")).unwrap()
}

fn given_file(sandbox: &Sandbox) -> PathBuf {
    let input = hook_input(sandbox);
    assert_eq!(input["transcriptPath"], input["transcript_path"]);
    text(&input["transcriptPath"]).into()
}

fn events_in(file: &Path) -> Vec<Value> {
    let lines = fs::read_to_string(file).unwrap();
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

/// What OpenCode 1 would hold of the session in `tests/cases/events.jsonl`.
fn recorded_session() -> Value {
    let end = |time: u64, success: bool, text: &str| json!({"time": time, "success": success, "text": text});
    let read = |id, path: &str, end| call(id, "read", json!({"filePath": path}), end);
    let args =
        json!({"subagent_type": "explore", "description": "Look around", "prompt": "Say hello"});
    let mut task = call("call_3", "task", args, end(20, true, "hello"));
    task["subagentId"] = json!("child");
    let main = [
        message("user", 1, "Read the files"),
        calling(
            2,
            "Looking.",
            read("call_1", "/repo/a.txt", end(3, true, "alpha\n")),
        ),
        calling(
            4,
            "",
            read(
                "call_2",
                "/repo/missing.txt",
                end(5, false, "Path does not exist"),
            ),
        ),
        calling(6, "", task),
        message("assistant", 21, "Done."),
        message("user", 22, "Thanks"),
        message("assistant", 23, "You are welcome."),
        message("summary", 24, "A summary."),
    ];
    let child = [
        message("user", 10, "Say hello"),
        calling(
            11,
            "",
            read("call_4", "/repo/a.txt", end(12, true, "alpha\n")),
        ),
        message("assistant", 13, "hello"),
    ];
    json!({"conversations": [{"id": "main", "messages": main}, {"id": "child", "messages": child}]})
}

/// Each of our keys is one of Copilot's, in its place, and has the same value unless that differs
/// from run to run.
fn assert_like(ours: &Value, recorded: &Value, key: &str) {
    const VARYING: [&str; 12] = [
        "id",
        "parentId",
        "agentId",
        "sessionId",
        "messageId",
        "originatingMessageId",
        "interactionId",
        "timestamp",
        "startTime",
        "cwd",
        "name",
        "agentDisplayName",
    ];
    match (ours, recorded) {
        (Value::Object(ours), Value::Object(recorded)) => {
            let shared = recorded.keys().filter(|key| ours.contains_key(*key));
            // The order of a call's arguments is the model's choice.
            assert!(
                key == "arguments" || shared.eq(ours.keys()),
                "{ours:?}\n{recorded:?}"
            );
            for (key, value) in ours {
                assert_like(value, &recorded[key], key);
            }
        }
        (Value::Array(ours), Value::Array(recorded)) => {
            assert_eq!(ours.len(), recorded.len(), "{key}");
            for (ours, recorded) in ours.iter().zip(recorded) {
                assert_like(ours, recorded, key);
            }
        }
        (Value::String(_), Value::String(_)) if VARYING.contains(&key) => {}
        _ => assert_eq!(ours, recorded, "{key}"),
    }
}

#[test]
fn a_session_has_the_events_that_copilot_wrote_for_it() {
    let sandbox = with_hook("preCompact");
    let input = json!({"compaction": "manual"});
    send(&sandbox, "model-request", "main", recorded_session(), input);
    let ours = events_in(&given_file(&sandbox));
    let recorded = events_in(&checkout().join("tests/cases/events.jsonl"));
    assert_eq!(
        column(&json!(ours), "type"),
        column(&json!(recorded), "type")
    );
    for (ours, recorded) in ours.iter().zip(&recorded) {
        assert_like(ours, recorded, "");
        for key in ["agentId", "id", "timestamp"] {
            assert_eq!(ours[key].is_null(), recorded[key].is_null(), "{ours}");
        }
        for key in [
            "content",
            "toolRequests",
            "toolName",
            "arguments",
            "result",
            "error",
            "parentToolCallId",
        ] {
            assert_eq!(
                ours["data"][key].is_null(),
                recorded["data"][key].is_null(),
                "{ours}"
            );
        }
    }
    for pair in ours.windows(2) {
        assert_eq!(pair[1]["parentId"], pair[0]["id"]);
    }
}

#[test]
fn the_file_has_the_last_answer_and_is_private_and_short_lived() {
    let sandbox = with_hook("agentStop");
    stop(&sandbox, "../../up");
    let file = given_file(&sandbox);
    assert!(file.ends_with("transcripts/%2E%2E%2F%2E%2E%2Fup/events.jsonl"));
    assert_eq!(events_in(&file)[3]["data"]["content"], "LAST");
    let folder = file.parent().unwrap();
    for path in [&file, folder] {
        assert_mode(path, if path.is_dir() { 0o700 } else { 0o600 });
    }

    stop(&sandbox, "other");
    assert!(file.exists());
    let two_hours_ago = SystemTime::now() - Duration::from_secs(2 * 60 * 60);
    File::open(folder)
        .unwrap()
        .set_modified(two_hours_ago)
        .unwrap();
    send(
        &sandbox,
        "event",
        "other",
        Value::Null,
        json!({"type": "turnEnd"}),
    );
    assert!(!folder.exists() && given_file(&sandbox).exists());
}

#[test]
fn without_a_transcript_the_hook_runs_and_the_user_is_told() {
    let sandbox = with_hook("agentStop");
    let failure = json!({"failure": "CAUSE"});
    let unfetched = send(&sandbox, "stop", "a", failure, json!({"response": ""}));
    assert_has(
        &unfetched["notices"].to_string(),
        &["transcriptPath", "CAUSE"],
    );
    assert!(hook_input(&sandbox)["transcriptPath"].is_null());

    stop(&sandbox, "b");
    let all = given_file(&sandbox).ancestors().nth(2).unwrap().to_owned();
    fs::write(all.join("c"), "in the way").unwrap();
    let unwritten = stop(&sandbox, "c");
    assert_has(
        &unwritten["notices"].to_string(),
        &["transcriptPath", "could not be written"],
    );
    let input = hook_input(&sandbox);
    assert!(input["sessionId"] == "c" && input["transcriptPath"].is_null());
}

#[test]
fn a_run_by_hand_gets_a_sample_and_a_host_does_not() {
    let sandbox = with_hook("agentStop");
    let run = |request| sandbox.ask(&["hook", "run", "agentStop"], request);
    run(json!({}));
    let events = events_in(&given_file(&sandbox));
    assert_eq!(events[1]["data"]["content"], "hello");
    assert_eq!(events[4]["data"]["toolName"], "bash");

    run(json!({"transcript_path": "/mine.jsonl"}));
    assert_eq!(given_file(&sandbox), Path::new("/mine.jsonl"));
    run(json!({"host": "opencode-2"}));
    assert!(hook_input(&sandbox)["transcriptPath"].is_null());
}
