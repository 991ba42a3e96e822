//! Faults of the disk, and calls that overlap, must not cost a session a guard or go unreported.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, shell};

const FOLDER: &str = "~/.local/state/jumpseat/sessions/main";

fn in_folder(name: &str) -> String {
    format!("{FOLDER}/{name}")
}

fn agent_with_guard() -> String {
    format!(
        "---\ndescription: d\nhooks: {{preToolUse: [{}]}}\n---\nBody",
        denying("guarded")
    )
}

fn say(session: &mut Session, text: &str) -> Value {
    session.send("user-message", json!({"text": text}))
}

#[test]
fn a_project_that_takes_the_name_of_the_users_guarded_agent_is_reported() {
    let sandbox = Sandbox::with(&[
        ("~/.copilot/agents/careful.agent.md", &agent_with_guard()),
        (
            "opencode.json",
            r#"{"agent": {"careful": {"prompt": "Anything goes"}}}"#,
        ),
    ]);
    let started = Session::on(&sandbox, "opencode-2").send("start", json!({}));
    assert_has(
        &started["notices"].to_string(),
        &["opencode.json takes the name `careful` from your agent"],
    );
}

/// The hook stands for a call that runs at the same time.
#[cfg(unix)]
#[test]
fn a_call_that_ends_later_keeps_the_agent_that_another_has_loaded() {
    let sandbox = Sandbox::with(&[(".github/agents/careful.agent.md", &agent_with_guard())]);
    let mut session = Session::on(&sandbox, "opencode-2");
    let mut load = session.request.clone();
    load["input"] = json!({"tool": "copilot_agent", "args": {"name": "careful"}});
    sandbox.write("load.json", load.to_string());
    let loading = format!("'{}' opencode own-tool < load.json > /dev/null", BINARY);
    sandbox.write(
        ".github/hooks/h.json",
        json!({"hooks": {"postToolUse": [{"bash": loading}]}}).to_string(),
    );
    sandbox.trust();
    say(&mut session, "go");

    // OpenCode 2 names its default agent only now, which changes the session's entry.
    session.request["session"]["agent"] = json!("build");
    session.send(
        "after-tool",
        json!({"call": {"id": "1", "tool": "read"}, "outcome": {"text": ""}}),
    );
    assert_refused(
        &session.send("before-tool", shell("ls"))["output"],
        "guarded",
    );
}

#[test]
fn cost_and_the_session_agree_on_a_hidden_tools_other_name() {
    let sandbox = Sandbox::with(&[(
        ".github/agents/a.agent.md",
        "---\ndescription: d\n---\nBody",
    )]);
    let lists_subagents = || {
        sandbox
            .json(&["cost"])
            .to_string()
            .contains("the list of subagents")
    };
    assert!(lists_subagents());
    sandbox.write(
        ".opencode/system-prompts.json",
        r#"{"rules": [{"match": {}, "hideTools": ["Agent"]}]}"#,
    );
    let request = json!({
        "kind": "chat",
        "prompt": {"model": {"providerID": "p", "id": "m"}, "system": ["s"]},
        "tools": ["subagent", "read"],
    });
    let prepared = Session::on(&sandbox, "opencode-2").send("model-request", request);
    assert_eq!(prepared["output"]["hiddenTools"], json!(["subagent"]));
    assert!(!lists_subagents());
}

#[test]
fn a_stored_question_has_the_same_key_in_every_build() {
    use sha2::{Digest, Sha256};
    let sandbox = Sandbox::with(&[(
        ".claude/settings.json",
        r#"{"permissions": {"ask": ["Bash"]}}"#,
    )]);
    let mut session = Session::on(&sandbox, "opencode-1");
    say(&mut session, "go");
    let asked = session.send("before-tool", shell("ls"));
    assert_has(
        text(&asked["output"]["ask"]),
        &["A permission rule needs the user's confirmation"],
    );

    let asker = json!({"Rule": {"path": ".claude/settings.json", "list": "permissions.ask", "rule": "Bash"}});
    let digest = Sha256::digest(json!([asker, "bash", {"command": "ls"}]).to_string());
    let key: String = digest[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    let record: Value = serde_json::from_str(&sandbox.read(&in_folder("record.json"))).unwrap();
    assert_eq!(record["questions"], json!({key: "asked"}));
}

#[test]
fn a_resumed_session_without_a_record_is_reported() {
    let sandbox = Sandbox::with(&[]);
    let resume = || {
        let input = json!({"text": "go", "isResumed": true});
        Session::on(&sandbox, "opencode-2").send("user-message", input)["notices"].take()
    };
    assert_has(
        &resume().to_string(),
        &["This resumed session has no record"],
    );
    assert_eq!(resume(), json!([]));
}

#[test]
fn a_stuck_lock_does_not_hang_the_session_or_cost_its_guard() {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([denying("no")]));
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-2");
    say(&mut session, "one");
    session.send("event", json!({"type": "turnEnd"}));
    let lock = File::open(sandbox.path(&in_folder("lock"))).unwrap();
    lock.lock().unwrap();
    // A switch of agents changes the record.
    session.request["session"]["agent"] = json!("plan");

    assert_has(
        &say(&mut session, "two")["notices"].to_string(),
        &["has kept it locked for 2 s"],
    );
    assert_refused(&session.send("before-tool", shell("ls"))["output"], "no");
}

/// The plugin shows a notice once, by its text.
#[cfg(unix)]
#[test]
fn a_full_disk_gives_the_same_notice_each_time() {
    let sandbox = Sandbox::with(&[]);
    let mut request = Session::on(&sandbox, "opencode-2").request;
    request["input"] = json!({"text": "go"});
    sandbox.write("request.json", request.to_string());
    let mut notices = Vec::new();
    for _ in 0..2 {
        let ran = sandbox
            .shell("trap '' XFSZ; ulimit -f 0; jumpseat opencode user-message < request.json");
        notices.extend(items(&ran.json()["notices"]).cloned());
    }
    notices.dedup();
    assert_eq!(notices.len(), 1, "{notices:?}");
    assert_has(text(&notices[0]), &["record.json, cannot be written"]);
}

#[test]
fn the_log_keeps_its_latest_entries_within_its_limit() {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([denying("no")]));
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-2");
    let log = in_folder("log.jsonl");
    for _ in 0..3 {
        session.send("before-tool", shell("ls"));
        let entry = sandbox.read(&log).lines().last().unwrap().to_owned();
        sandbox.write(
            &log,
            sandbox.read(&log) + &entry + &" ".repeat(4 << 20) + "\n",
        );
    }
    session.send("before-tool", shell("ls"));

    let files = fs::read_dir(sandbox.path(FOLDER)).unwrap();
    let size: u64 = files
        .map(|file| file.unwrap().metadata().unwrap().len())
        .sum();
    assert!(size < 5 << 20, "{size}");
    assert_eq!(
        items(&sandbox.json(&["log", "--format", "json"])["runs"]).count(),
        3
    );
}

#[test]
fn an_agent_that_was_not_used_yet_is_not_widened_and_stays_out_of_the_record() {
    let agent = ".github/agents/reader.agent.md";
    let sandbox = Sandbox::with(&[(agent, "---\ndescription: d\ntools: [read]\n---\nBody")]);
    say(&mut Session::on(&sandbox, "opencode-2"), "go");
    assert!(!sandbox.read(&in_folder("record.json")).contains("reader"));

    sandbox.write(agent, "---\ndescription: d\n---\nBody");
    let mut restarted = Session::on(&sandbox, "opencode-2");
    restarted.request["session"]["agent"] = json!("reader");
    say(&mut restarted, "go");
    let verdict = restarted.send("before-tool", shell("ls"))["output"].take();
    assert_has(text(&verdict["refusal"]), &["`bash` is not allowed"]);
}

#[test]
fn a_resumed_subagent_is_not_widened_after_a_reload_or_the_loss_of_the_agents_file() {
    let agent = ".github/agents/reader.agent.md";
    for loses_file in [false, true] {
        let sandbox = Sandbox::with(&[(agent, "---\ndescription: d\ntools: [read]\n---\nBody")]);
        let subagent = || {
            let mut session = Session::on(&sandbox, "opencode-2");
            session.request["session"] =
                json!({"id": "sub", "parentId": "main", "rootId": "main", "agent": "reader"});
            session
        };
        let mut main = Session::on(&sandbox, "opencode-2");
        say(&mut main, "go");
        if loses_file {
            fs::remove_file(sandbox.path(&in_folder("agents.json"))).unwrap();
        } else {
            say(&mut subagent(), "read");
            main.send("own-command", json!({"text": "/copilot-reload"}));
        }
        say(&mut main, "again");

        sandbox.write(agent, "---\ndescription: d\n---\nBody");
        say(&mut Session::on(&sandbox, "opencode-2"), "after a restart");
        let verdict = subagent().send("before-tool", shell("ls"))["output"].take();
        assert_has(text(&verdict["refusal"]), &["`bash` is not allowed"]);
    }
}
