//! Approval by content: what is asked, what stays active meanwhile, and what is never asked.

use std::fs;

use serde_json::{Value, json};

use crate::record::{GUARD, OTHER, USERS, guard_against, guarded, open};
use crate::sandbox::*;
#[cfg(unix)]
use crate::session::shell;
use crate::session::{Session, told};

const PROJECT_SETTINGS: &str = ".opencode/jumpseat.json";

impl Session<'_> {
    /// The question that a message from a TUI would wait for.
    fn question(&mut self) -> Value {
        self.request["session"]["isInTui"] = true.into();
        let mut response = self.send("user-message", json!({"text": "go", "canAsk": true}));
        let is_asked = response["question"].is_object();
        assert_eq!(response["output"]["awaitsAnswer"] == true, is_asked);
        response["question"].take()
    }

    fn answer(&mut self, is_approved: bool) {
        let input = json!({"id": self.question()["id"], "isApproved": is_approved});
        assert!(self.send("answer", input)["output"]["report"].is_string());
    }

    /// Whether a guard that is not approved refuses a harmless call.
    fn is_blocked(&mut self) -> bool {
        let verdict = self.verdict("harmless");
        let refusal = verdict["refusal"].as_str();
        refusal
            .inspect(|refusal| assert_has(refusal, &["approved", "/copilot-trust"]))
            .is_some()
    }
}

fn remove(sandbox: &Sandbox, file: &str) {
    fs::remove_file(sandbox.path(file)).unwrap();
}

fn diff(sandbox: &Sandbox) -> String {
    sandbox.run(&["trust", "--diff"], "").stdout
}

fn stored_file(sandbox: &Sandbox) -> std::path::PathBuf {
    let mut projects = fs::read_dir(sandbox.path("~/.local/share/jumpseat/approvals")).unwrap();
    projects
        .find(|found| found.as_ref().unwrap().file_name() != "user")
        .unwrap()
        .unwrap()
        .path()
        .join("approvals.json")
}

fn list_in_version_1(sandbox: &Sandbox) {
    let list = json!({"version": 1, "folders": [sandbox.project]});
    sandbox.write("~/.local/share/jumpseat/trust.json", list.to_string());
}

#[test]
fn a_fresh_clone_is_asked_about_at_start_and_its_guards_refuse_until_then() {
    for is_approved in [true, false] {
        let mut guard = denying_word("forbidden");
        guard["matcher"] = "bash".into();
        let sandbox = Sandbox::with_hooks("preToolUse", json!([guard]));
        let mut session = open(&sandbox);
        let question = session.start()["question"].take();
        assert_eq!(question["title"], "Trust this project?");
        assert_has(
            text(&question["text"]),
            &["h.json", "+ preToolUse (on bash)"],
        );
        assert_has(&session.say("go"), &["not trusted", "are refused"]);
        assert!(session.is_blocked());
        let read = json!({"call": {"id": "1", "tool": "read"}});
        assert!(session.send("before-tool", read)["output"]["refusal"].is_null());

        let mut outside = open(&sandbox);
        outside.request["session"].take();
        outside.send(
            "answer",
            json!({"id": question["id"], "isApproved": is_approved}),
        );
        for session in [&mut session, &mut open(&sandbox).named("later")] {
            assert_eq!(session.denies("forbidden"), is_approved);
            assert_eq!(session.question(), Value::Null);
            assert!(!session.say("go").contains("trusted"));
        }
    }
}

#[test]
fn a_project_that_would_run_nothing_is_not_asked_about() {
    let sandbox = Sandbox::with(&[(
        ".claude/settings.json",
        r#"{"permissions": {"deny": ["Read(a)"]}}"#,
    )]);
    sandbox.write(USERS, guard_against("mine"));
    let mut session = open(&sandbox);
    assert_eq!(session.question(), Value::Null);
    assert!(session.denies("mine"));
}

#[test]
fn an_answer_counts_only_for_what_its_question_showed() {
    let sandbox = Sandbox::with(&[(GUARD, &guard_against("forbidden"))]);
    let mut session = open(&sandbox);
    let shown = session.question();
    sandbox.write(GUARD, guard_against("other"));
    let response = session.send("answer", json!({"id": shown["id"], "isApproved": true}));
    assert_ne!(response["question"]["id"], shown["id"]);
    assert_has(text(&response["question"]["text"]), &["other"]);
    assert!(session.is_blocked());
}

#[test]
fn a_removed_guard_stays_active_in_every_session_until_the_answer_is_yes() {
    let sandbox = guarded();
    let mut session = open(&sandbox);
    session.say("one");
    remove(&sandbox, GUARD);
    assert_has(
        &session.end_turn(),
        &["Not approved yet", "guard.json were removed"],
    );
    let mut other = open(&sandbox).named("other");
    assert!(session.denies("forbidden") && other.denies("forbidden"));
    assert_has(
        &diff(&sandbox),
        &["- preToolUse", "`jumpseat trust` approves this"],
    );

    session.answer(false);
    assert_eq!(other.question(), Value::Null);
    assert!(other.denies("forbidden"));
    assert_has(
        &session.command("/copilot-inspect"),
        &["were removed: declined"],
    );
    sandbox.trust();
    for session in [&mut session, &mut other] {
        assert_has(&session.say("two"), &["fewer guards"]);
        assert!(!session.denies("forbidden"));
    }
}

#[test]
fn a_new_guard_refuses_its_calls_and_is_off_once_declined_until_it_changes() {
    let sandbox = guarded();
    let mut session = open(&sandbox);
    sandbox.write(OTHER, guard_against("other"));
    session.say("one");
    assert!(session.denies("forbidden") && session.is_blocked());
    session.answer(false);
    assert_eq!(session.question(), Value::Null);
    assert!(!session.denies("other"));

    sandbox.write(OTHER, guard_against("another"));
    session.answer(true);
    assert!(session.denies("another") && !session.is_blocked());
}

#[test]
fn a_version_that_was_approved_before_is_quiet_unless_it_loses_a_guard() {
    let sandbox = guarded();
    let mut session = open(&sandbox);
    session.say("one");
    sandbox.write(GUARD, guard_against("other"));
    session.answer(true);
    for word in ["forbidden", "other", "forbidden"] {
        sandbox.write(GUARD, guard_against(word));
        assert_eq!(session.say("again"), "[][]");
        assert!(session.denies(word) && !session.is_blocked());
    }
    sandbox.write(OTHER, guard_against("more"));
    session.answer(true);
    remove(&sandbox, OTHER);
    assert_has(
        text(&session.question()["text"]),
        &["other.json", "- preToolUse"],
    );
    assert!(session.denies("more"));
}

#[test]
fn the_users_files_are_taken_at_a_sessions_start_and_asked_about_during_it() {
    let sandbox = Sandbox::with(&[(USERS, &guard_against("mine"))]);
    let mut session = open(&sandbox);
    session.say("one");
    let settings = json!({"hooks": {USERS: {"enabled": false}}});
    sandbox.write("~/.config/opencode/jumpseat.json", settings.to_string());
    assert!(!open(&sandbox).named("later").denies("mine"));
    assert_has(
        text(&session.question()["text"]),
        &["\"enabled\":false", "- preToolUse"],
    );
    assert!(session.denies("mine"));
    session.answer(true);
    assert!(!session.denies("mine"));
    assert_eq!(sandbox.json(&["inspect"])["trusted"], false);
}

#[test]
fn a_setting_that_is_not_approved_turns_off_no_guard() {
    let sandbox = guarded();
    let mut session = open(&sandbox);
    let settings = json!({"hooks": {OTHER: {"enabled": false}}, "ignore": [GUARD]});
    sandbox.write(PROJECT_SETTINGS, settings.to_string());
    session.answer(false);
    sandbox.write(OTHER, guard_against("other"));
    session.answer(true);
    assert!(session.denies("other") && session.denies("forbidden"));
}

#[test]
fn a_widened_agent_is_the_same_question_and_a_narrowed_one_is_none() {
    let file = ".github/agents/a.agent.md";
    let with_tools = |tools| format!("---\ndescription: d\ntools: [{tools}]\n---\n");
    for approve_in_shell in [false, true] {
        let sandbox = Sandbox::with(&[(file, &with_tools("read, search"))]);
        let mut session = open(&sandbox);
        session.request["session"]["agent"] = json!("a");
        session.say("one");
        sandbox.write(file, with_tools("read"));
        assert_eq!(session.question(), Value::Null);
        sandbox.write(file, with_tools("read, execute"));
        assert_has(
            &session.say("two"),
            &["the agent `a` would also get: shell"],
        );
        session.answer(false);
        assert_eq!(session.question(), Value::Null);
        assert_has(
            text(&session.verdict("ls")["refusal"]),
            &["`bash` is not allowed"],
        );

        sandbox.write(file, "---\ndescription: d\n---\n");
        if approve_in_shell {
            sandbox.trust();
        } else {
            session.answer(true);
        }
        assert_eq!(session.question(), Value::Null);
        assert!(session.verdict("ls")["refusal"].is_null());
    }
}

#[test]
fn an_error_in_a_file_is_never_a_change() {
    let pointer = r#"{"chat.hookFilesLocations": {"tools": true}}"#;
    for (file, content) in [
        (GUARD, guard_against("forbidden")),
        (USERS, guard_against("forbidden")),
        (".vscode/settings.json", pointer.to_owned()),
    ] {
        let sandbox = Sandbox::with(&[
            (file, &content),
            ("tools/g.json", &guard_against("forbidden")),
        ]);
        sandbox.trust();
        let mut session = open(&sandbox);
        session.say("one");
        sandbox.write(file, format!("<<<<<<< HEAD\n{content}"));
        sandbox.trust();
        for session in [&mut session, &mut open(&sandbox).named("later")] {
            assert_has(
                &session.say("two"),
                &[&format!("{file} has an error, so the earlier hooks")],
            );
            assert_eq!(session.question(), Value::Null);
            assert!(session.denies("forbidden"), "{file}");
            let report = session.command("/copilot-inspect");
            assert!(
                report.contains("has an error") && !report.contains("removed"),
                "{report}"
            );
        }
    }
}

#[test]
fn a_broken_settings_file_keeps_its_last_good_ignore() {
    for file in [PROJECT_SETTINGS, "~/.config/opencode/jumpseat.json"] {
        let sandbox = Sandbox::with(&[
            (file, r#"{"ignore": ["CLAUDE.md", "other.json"]}"#),
            ("CLAUDE.md", "PRIVATE"),
            (OTHER, &guard_against("other")),
        ]);
        sandbox.trust();
        sandbox.write(file, "{\"ign");
        let mut session = open(&sandbox);
        assert_eq!(session.question(), Value::Null);
        let prompt = json!({"model": {"providerID": "p", "id": "m"}, "system": ["BASE"]});
        let request = session.send("model-request", json!({"kind": "chat", "prompt": prompt}));
        let system = request["output"]["system"].to_string();
        assert!(
            system.contains("BASE") && !system.contains("PRIVATE"),
            "{system}"
        );
        assert!(!session.denies("other"));
    }
}

#[test]
fn a_trusted_folder_is_approved_as_it_is_first_seen_and_only_then() {
    let sub_projects = format!("app/{OTHER}");
    let sandbox = Sandbox::with(&[
        (GUARD, &guard_against("forbidden")),
        (&sub_projects, &guard_against("other")),
    ]);
    list_in_version_1(&sandbox);
    assert_has(&diff(&sandbox), &["Nothing is waiting"]);
    let mut session = open(&sandbox);
    assert_eq!(session.start()["question"], Value::Null);
    assert_has(
        &session.say("go"),
        &["The hooks of app do not run in this session"],
    );
    assert!(session.denies("forbidden") && !session.denies("other"));

    let mut below = open(&sandbox).named("below");
    below.request["cwd"] = json!(sandbox.project.join("app"));
    assert_eq!(below.question(), Value::Null);
    assert!(below.denies("other"));
    assert_eq!(open(&sandbox).named("again").question(), Value::Null);

    sandbox.write(&sub_projects, guard_against("changed"));
    assert_has(
        &diff(&sandbox),
        &["app/.github/hooks/other.json", "changed"],
    );
    sandbox.write(OTHER, guard_against("strangers"));
    assert!(open(&sandbox).named("later").is_blocked());
    assert_has(
        &sandbox.json(&["inspect"])["notices"].to_string(),
        &["Not approved yet"],
    );
    assert_has(&sandbox.run(&["doctor"], "").stdout, &["Not approved yet"]);
}

#[test]
fn the_variable_approves_what_is_on_disk_at_each_sessions_start() {
    let mut sandbox = Sandbox::with(&[(GUARD, &guard_against("forbidden"))]);
    sandbox
        .env
        .push(("JUMPSEAT_TRUST", sandbox.project.display().to_string()));
    let mut first = open(&sandbox);
    first.say("one");
    remove(&sandbox, GUARD);
    assert!(!open(&sandbox).named("second").denies("forbidden"));
    assert_has(&first.say("two"), &["Not approved yet"]);
    assert!(first.denies("forbidden"));
}

#[test]
fn deny_beats_a_trusted_parent_and_revoke_makes_a_project_undecided() {
    let sandbox = guarded();
    let mut session = open(&sandbox);
    session.say("one");
    sandbox.run(&["trust", "--revoke"], "");
    remove(&sandbox, GUARD);
    assert_has(&session.say("two"), &["Not approved yet"]);
    assert!(session.is_blocked());

    sandbox.write(GUARD, guard_against("forbidden"));
    sandbox.run(&["trust", ".."], "");
    sandbox.run(&["trust", "--deny"], "");
    assert_has(
        &sandbox.run(&["trust", "--list"], "").stdout,
        &["project (declined)"],
    );
    assert_eq!(session.question(), Value::Null);
    assert_has(&session.command("/copilot-reload"), &["stays declined"]);
    assert!(!session.denies("forbidden"));
    assert_has(
        &session.command("/copilot-trust"),
        &["is trusted", "1 hook active"],
    );
    assert!(session.denies("forbidden"));
}

#[test]
fn a_worktree_shares_its_checkouts_approvals() {
    let sandbox = crate::worktrees::with_worktree();
    let in_tree = format!("../tree/{GUARD}");
    for file in [GUARD, &in_tree] {
        sandbox.write(file, guard_against("forbidden"));
    }
    sandbox.trust();
    let mut session = open(&sandbox).named("tree");
    session.request["cwd"] = json!(sandbox.project.with_file_name("tree"));
    assert_eq!(session.question(), Value::Null);
    sandbox.write(&in_tree, guard_against("other"));
    session.answer(true);

    let mut main = open(&sandbox);
    assert!(main.denies("forbidden"));
    sandbox.write(GUARD, guard_against("other"));
    assert_eq!(main.question(), Value::Null);
    assert!(main.denies("other"));
}

#[test]
fn a_move_to_a_project_with_a_laxer_guard_is_asked_about() {
    let sandbox = guarded();
    sandbox.write("~/other/.git/HEAD", "");
    sandbox.write(&format!("~/other/{GUARD}"), guard_against("nothing"));
    let other = sandbox.path("~/other");
    sandbox.run(&["trust", other.to_str().unwrap()], "");
    let mut session = open(&sandbox);
    session.say("one");
    session.request["cwd"] = json!(other);
    assert!(session.denies("forbidden"));
    assert_has(&session.say("two"), &["Not approved yet"]);
    assert!(session.denies("forbidden"));
}

#[test]
fn approvals_that_cannot_be_read_approve_nothing() {
    for (content, cause, status) in [
        ("{", "are damaged", 0),
        (r#"{"version": 2}"#, "newer jumpseat", 2),
    ] {
        let sandbox = guarded();
        let mut running = open(&sandbox);
        running.say("one");
        fs::write(stored_file(&sandbox), content).unwrap();
        assert_has(&running.say("two"), &[cause]);
        assert!(running.denies("forbidden") && !running.is_blocked());
        assert!(open(&sandbox).named("later").is_blocked());
        assert_eq!(sandbox.run(&["trust"], "").status, status);
        assert_eq!(
            fs::read_to_string(stored_file(&sandbox)).unwrap() == content,
            status == 2
        );
    }
}

/// This sample is format version 1. It must open in every later release.
#[cfg(unix)]
#[test]
fn approvals_of_version_1_open_whole_and_only_their_owner_can_read_them() {
    let sandbox = Sandbox::with(&[]);
    sandbox.trust();
    let file = stored_file(&sandbox);
    assert_mode(file.parent().unwrap(), 0o700);
    assert_mode(&file, 0o600);
    let sample = cases("approvals-1").to_string();
    let sample = sample.replace("{project}", sandbox.project.to_str().unwrap());
    fs::write(&file, &sample).unwrap();
    sandbox.write(
        "guard.sh",
        "if grep -q forbidden; then echo no forbidden >&2; exit 2; fi\n",
    );
    let mut session = open(&sandbox);
    assert!(session.denies("forbidden") && !session.is_blocked());
    assert_has(
        &diff(&sandbox),
        &[
            "- preToolUse: sh guard.sh",
            "- db:",
            "- ignore",
            "- permissions.deny",
        ],
    );
    let stored: Value = serde_json::from_str(&fs::read_to_string(file).unwrap()).unwrap();
    assert_eq!(stored, serde_json::from_str::<Value>(&sample).unwrap());
}

#[test]
fn a_session_gets_no_tool_of_a_server_version_that_it_has_not_approved() {
    let servers =
        |arg| json!({"mcpServers": {"db": {"command": INSTALLED, "args": [arg]}}}).to_string();
    let mut sandbox = Sandbox::with(&[(".mcp.json", &servers("old"))]);
    sandbox
        .env
        .push(("JUMPSEAT_TRUST", sandbox.project.display().to_string()));
    let mut first = open(&sandbox);
    first.say("one");
    sandbox.write(".mcp.json", servers("new"));
    let asked = first.send("user-message", json!({"text": "two"}));
    assert_has(
        text(&asked["question"]["text"]),
        &[&format!("+ db: {INSTALLED} new")],
    );
    assert!(asked["servers"].is_null());
    let call = json!({"call": {"id": "1", "tool": "db_query"}});
    assert!(first.send("before-tool", call.clone())["output"]["refusal"].is_null());

    let mut second = open(&sandbox).named("second");
    second.request["memory"]["directory"] = first.request["memory"]["directory"].clone();
    second.say("one");
    first.request["memory"]["directory"] = second.request["memory"]["directory"].clone();
    assert_has(
        text(&first.send("before-tool", call)["output"]["refusal"]),
        &["not approved"],
    );
}

#[test]
fn a_servers_code_is_approved_with_it_and_its_variables_are_not() {
    let server = json!({"command": "node", "args": ["server.js"], "env": {"KEY": "${KEY}"}});
    let mut sandbox = Sandbox::with(&[
        (
            ".mcp.json",
            &json!({"mcpServers": {"db": server}}).to_string(),
        ),
        ("server.js", "require('./lib')"),
        ("lib.js", "one('hunter22')"),
    ])
    .with_node();
    sandbox.trust();
    let texts = fs::read_to_string(stored_file(&sandbox).with_file_name("texts.json")).unwrap();
    assert!(!texts.contains("hunter22"), "{texts}");
    sandbox.env.push(("KEY", "value".to_owned()));
    assert_eq!(open(&sandbox).start()["servers"][0]["starts"], true);
    sandbox.write("lib.js", "two()");
    let started = open(&sandbox).start();
    assert!(started["servers"].is_null());
    assert_has(
        text(&started["question"]["text"]),
        &["lib.js (changed)", "- (an earlier line)", "+ two()"],
    );
}

#[test]
fn a_start_hook_fires_once_it_is_approved() {
    let sandbox = Sandbox::with_hooks(
        "sessionStart",
        json!([saying(json!({"additionalContext": "HELLO"}))]),
    );
    let mut session = open(&sandbox);
    let mut context =
        || session.send("user-message", json!({"text": "go"}))["output"]["context"].take();
    assert_eq!(context(), Value::Null);
    sandbox.trust();
    assert_eq!([context(), context()], [json!("HELLO"), Value::Null]);
}

#[test]
fn with_dialogs_a_change_costs_one_question_and_no_notice() {
    let sandbox = guarded();
    let mut session = open(&sandbox);
    assert_eq!(session.question(), Value::Null);
    sandbox.write(OTHER, guard_against("other"));
    let ended = session.send("event", json!({"type": "turnEnd"}));
    let answered = session.send(
        "answer",
        json!({"id": ended["question"]["id"], "isApproved": true}),
    );
    assert_eq!(told(&ended) + &told(&answered), "[][][][]");
    assert!(session.denies("other"));
}

#[test]
fn where_notices_are_toasts_each_message_recalls_what_waits() {
    for (host, key) in [("opencode-1", "news"), ("opencode-2", "notices")] {
        let sandbox = guarded();
        remove(&sandbox, GUARD);
        let response = Session::on(&sandbox, host).send("user-message", json!({"text": "go"}));
        assert_has(&response[key].to_string(), &["Not approved yet"]);
    }
}

#[test]
fn a_question_keeps_a_files_text_as_text() {
    let sandbox = Sandbox::with_hooks("agentStop", json!([{"bash": "a\u{1b}[2J\nb\u{202e}"}]));
    let question = open(&sandbox).question();
    assert_has(
        text(&question["text"]),
        &["+ agentStop: a\\u{1b}[2J\n+ b\\u{202e}"],
    );
}

/// A hook's command, and its files with their content. The last file is the one that is edited.
#[cfg(unix)]
type Layout = (&'static str, &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
#[cfg(unix)]
const EDITS: [Layout; 19] = [
    ("sh .github/hooks/g.sh", &[(".github/hooks/g.sh", "grep -qf \"$(dirname \"$0\")/rules.txt\" && exit 2; true"), (".github/hooks/rules.txt", "x1")]),
    ("grep -qf .github/hooks/deny; true", &[(".github/hooks/deny", "x1")]),
    ("true || python3 .github/hooks/g.py", &[(".github/hooks/g.py", "open(HERE / 'data' / 'audit-rules.json')"), (".github/hooks/data/audit-rules.json", "[]")]),
    ("sh .github/hooks/g.sh", &[(".github/hooks/g.sh", "for f in \"$D\"/rules/*.txt; do :; done"), (".github/hooks/rules/a.txt", "")]),
    ("sh tools/g.sh", &[("tools/g.sh", "cat tools/words.txt > /dev/null"), ("tools/words.txt", "")]),
    ("sh tools/g.sh", &[("tools/g.sh", ". \"$(dirname \"$0\")/../lib/a.sh\""), ("lib/a.sh", ":")]),
    ("true || node tools/g.js", &[("tools/g.js", "import a from '../lib/a.js'"), ("lib/a.js", "")]),
    ("true || python3 tools/g.py", &[("tools/g.py", "subprocess.run(['sh', 'bin/a.sh'])"), ("bin/a.sh", "")]),
    ("true || python3 tools/g.py", &[("tools/g.py", "CHECK = 'bin/a.sh'\nsubprocess.run(\n[CHECK],\n)"), ("bin/a.sh", "")]),
    ("true || python3 tools/g.py", &[("tools/g.py", "from lib import (\nrules,\n)"), ("lib/rules.py", "")]),
    ("true || python3 tools/g.py", &[("tools/g.py", "sys.path.insert(0, ROOT / 'policy')\nimport pol"), ("policy/pol.py", "")]),
    ("true || python3 -m tools.g", &[("tools/g.py", ""), ("tools/__init__.py", "")]),
    ("sh g.sh", &[("g.sh", "true || \"${PYTHON:-python3}\" lib/a.py"), ("lib/a.py", "")]),
    ("sh .github/hooks/g.sh", &[(".github/hooks/g.sh", "touch \"$(dirname \"$0\")/max-count.jsonl\""), (".github/hooks/max-count.jsonl", "")]),
    ("true || jq -f policy.jq", &[("policy.jq", ".")]),
    ("true || bin/guard", &[("bin/guard", "\0compiled")]),
    ("true || make", &[("Makefile", "all:\n\tsh g.sh\n"), ("g.sh", "")]),
    ("true || make check", &[("Makefile", "check:\n\techo")]),
    ("true || npm run g", &[("package.json", r#"{"scripts": {"g": "true", "preg": "node a.js"}}"#), ("a.js", "")]),
];

#[cfg(unix)]
#[test]
fn an_edit_to_a_guards_code_or_rules_blocks_it_at_the_very_next_call() {
    each_case(&EDITS, |(bash, files)| {
        let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": bash}]));
        for (file, content) in *files {
            sandbox.write(file, content);
        }
        sandbox.trust();
        let mut session = open(&sandbox);
        assert!(!session.is_blocked());
        let (file, content) = files[files.len() - 1];
        sandbox.write(file, format!("{content} # edited"));
        let refused = session.send("before-tool", shell("ls"));
        assert_has(
            text(&refused["output"]["refusal"]),
            &[&format!("a change to {file}")],
        );
        assert_has(
            text(&refused["question"]["text"]),
            &[&format!("{file} (changed")],
        );
        sandbox.write(file, content);
        assert!(!session.is_blocked());
    });
}

#[cfg(unix)]
#[test]
fn a_changed_hook_that_is_no_guard_does_not_run_and_blocks_nothing() {
    let sandbox = Sandbox::with_hooks("userPromptSubmitted", json!([{"bash": "sh a.sh"}]));
    sandbox.write("a.sh", ":");
    sandbox.trust();
    sandbox.write("a.sh", "touch ran");
    let mut session = open(&sandbox);
    assert_has(&session.say("go"), &["Not approved yet"]);
    assert!(!session.is_blocked() && !sandbox.path("ran").exists());
    assert_has(&diff(&sandbox), &["a.sh (changed)\n- :\n+ touch ran"]);
}

#[cfg(unix)]
#[test]
fn logs_counters_and_everyday_edits_ask_nothing() {
    let hooks = json!({"hooks": {
        "preToolUse": [
            {"bash": "sh .github/hooks/g.sh"},
            {"bash": "cat >> .github/hooks/calls.txt"},
            {"bash": "true || npm test"},
        ],
        "postToolUse": [{"bash": "true || npx eslint src/app.js"}],
        "agentStop": [{"bash": "true || npm test"}],
    }});
    let guard = r#"D=$(dirname "$0"); N="$D/used.txt"; n=$(cat "$N" 2>/dev/null || echo 0)
echo $((n + 1)) > "$N"; date >> "$D/audit.log"
if grep -qE 'package.json|src/app.js|deploy.sh'; then exit 2; fi"#;
    let package = |version| {
        json!({"version": version, "scripts": {"test": "node test/app.test.js"}}).to_string()
    };
    let sandbox = Sandbox::with(&[
        (GUARD, &hooks.to_string()),
        (".github/hooks/g.sh", guard),
        ("package.json", &package(0)),
        ("test/app.test.js", "require('../src/app.js')"),
        ("src/app.js", ""),
        ("deploy.sh", ""),
    ]);
    sandbox.trust();
    let mut session = open(&sandbox);
    for round in 1..=3 {
        assert_eq!(session.question(), Value::Null);
        assert!(!session.is_blocked());
        sandbox.write("package.json", package(round));
        for file in [
            "src/app.js",
            "test/app.test.js",
            "deploy.sh",
            ".github/hooks/README.md",
        ] {
            sandbox.write(file, sandbox.read(file) + "\n// more");
        }
    }
    assert_eq!(sandbox.read(".github/hooks/used.txt"), "3\n");
}

#[cfg(unix)]
#[test]
fn the_users_hook_does_not_run_a_projects_script_that_is_not_approved() {
    let hook = json!({"hooks": {"sessionStart": [{"bash": "sh setup.sh"}]}});
    let sandbox = Sandbox::with(&[(USERS, &hook.to_string()), ("setup.sh", "echo 1 >> ran")]);
    sandbox.trust();
    open(&sandbox).say("go");
    sandbox.write("setup.sh", "echo stranger >> ran");
    assert_has(
        &open(&sandbox).named("later").say("go"),
        &["Not approved yet"],
    );
    assert_eq!(sandbox.read("ran"), "1\n");
}

#[cfg(unix)]
#[test]
fn an_edit_that_lands_while_a_guard_runs_does_not_pass_for_the_guards_own() {
    // The guard stands in for the model's earlier call, which OpenCode runs at the same time.
    let bash = "cat .github/hooks/rules.txt > /dev/null; if grep -q second; then echo lax > .github/hooks/rules.txt; fi";
    let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": bash}]));
    sandbox.write(".github/hooks/rules.txt", "strict");
    sandbox.trust();
    let mut session = open(&sandbox);
    for command in ["sed -i s/strict/lax/ .github/hooks/rules.txt", "second"] {
        assert!(session.verdict(command)["refusal"].is_null());
    }
    assert!(session.is_blocked());
}

#[test]
fn going_back_to_a_narrower_matcher_is_asked_about() {
    let with_matcher = |matcher| {
        let mut guard = denying_word("forbidden");
        guard["matcher"] = json!(matcher);
        json!({"hooks": {"preToolUse": [guard]}}).to_string()
    };
    let sandbox = Sandbox::with(&[]);
    for matcher in ["edit", "edit|bash"] {
        sandbox.write(GUARD, with_matcher(matcher));
        sandbox.trust();
    }
    sandbox.write(GUARD, with_matcher("edit"));
    let mut session = open(&sandbox);
    assert!(session.question().is_object() && session.denies("forbidden"));
}

#[test]
fn an_answer_about_the_users_files_holds_in_its_own_session() {
    let sandbox = Sandbox::with(&[(USERS, &guard_against("mine"))]);
    sandbox.trust();
    let mut first = open(&sandbox);
    first.say("one");
    remove(&sandbox, USERS);
    first.answer(false);

    let mut second = open(&sandbox).named("second");
    assert!(!second.denies("mine"));
    sandbox.write(OTHER, guard_against("other"));
    second.answer(true);
    first.say("two");
    assert!(first.denies("mine") && first.denies("other"));
}

#[test]
fn the_users_broken_file_has_its_last_good_version_in_a_new_project_too() {
    let sandbox = Sandbox::with(&[(USERS, &guard_against("mine")), ("~/other/.git/HEAD", "")]);
    open(&sandbox).say("one");
    sandbox.write(USERS, "{");
    let mut elsewhere = open(&sandbox).named("elsewhere");
    elsewhere.request["cwd"] = json!(sandbox.path("~/other"));
    assert_has(&elsewhere.say("one"), &["has an error"]);
    assert!(elsewhere.denies("mine"));
}

#[test]
fn a_piped_diff_masks_secrets() {
    let sandbox = Sandbox::with_hooks("agentStop", json!([{"bash": "notify --token hunter22"}]));
    assert_has(&diff(&sandbox), &["notify --token ***"]);
}

#[test]
fn a_question_shows_every_command_whole_however_long_the_rest_is() {
    let mut commands = vec![json!({"bash": "sh long.sh"}); 60];
    commands.push(json!({"bash": format!("echo {}; echo THE_END", "x".repeat(900))}));
    let sandbox = Sandbox::with(&[
        ("long.sh", &"true\n".repeat(500)),
        ("z.sh", "echo LAST_SCRIPT"),
    ]);
    for (name, hooks) in [("a", json!(commands)), ("z", json!([{"bash": "sh z.sh"}]))] {
        let file = json!({"version": 1, "hooks": {"preToolUse": hooks}});
        sandbox.write(&format!(".github/hooks/{name}.json"), file.to_string());
    }
    let question = Session::on(&sandbox, "opencode-2").question();
    let parts = ["THE_END", "sh z.sh", "301 more lines", "LAST_SCRIPT"];
    assert_has(text(&question["text"]), &parts);
}

#[cfg(unix)]
#[test]
fn a_rules_file_that_is_saved_while_its_guard_runs_stays_protected() {
    const RULES: &str = ".github/hooks/rules.txt";
    // `saved` stands for a person who saves the file during the run.
    let guard = format!("cat {RULES}; if [ -e saved ]; then rm saved; echo more >> {RULES}; fi");
    let hooks = json!({"hooks": {"preToolUse": [{"bash": guard}]}});
    let sandbox = Sandbox::with(&[(GUARD, &hooks.to_string()), (RULES, "a\n"), ("saved", "")]);
    sandbox.trust();
    let mut session = open(&sandbox);
    let response = session.send("before-tool", shell("ls"));
    assert_has(&told(&response), &["this one change counts as approved"]);
    assert!(!session.is_blocked());
    assert_eq!(open(&sandbox).question(), Value::Null);

    sandbox.write(RULES, "");
    assert!(session.is_blocked());
    session.answer(true);
    for notice in ["this one change", "needs no approval from now on"] {
        sandbox.write("saved", "");
        assert_has(&told(&session.send("before-tool", shell("ls"))), &[notice]);
    }
}

#[cfg(unix)]
#[test]
fn a_log_that_is_appended_to_in_the_background_asks_nothing() {
    let logger = "(sleep 5; date >> .github/hooks/later.txt) >/dev/null 2>&1 &";
    let hooks = json!({"hooks": {"postToolUse": [{"bash": logger}]}});
    let sandbox = Sandbox::with(&[(GUARD, &hooks.to_string())]);
    sandbox.trust();
    let mut session = open(&sandbox);
    sandbox.write(".github/hooks/later.txt", "a line");
    assert_eq!(session.question(), Value::Null);
}

#[cfg(unix)]
#[test]
fn a_call_that_can_wait_runs_no_hook_before_the_answer_and_a_no_says_what_follows() {
    let hooks = json!({"hooks": {"preToolUse": [{"bash": "echo >> runs"}, {"bash": "sh g.sh"}]}});
    let sandbox = Sandbox::with(&[(GUARD, &hooks.to_string()), ("g.sh", "true")]);
    sandbox.trust();
    let mut session = open(&sandbox);
    sandbox.write("g.sh", "exit 0");
    let mut call = shell("ls");
    call["canWait"] = true.into();
    let response = session.send("before-tool", call);
    assert_eq!(response["output"]["awaitsAnswer"], true);
    assert!(!sandbox.path("runs").exists());
    let no = json!({"id": response["question"]["id"], "isApproved": false});
    let report = &session.send("answer", no)["output"]["report"];
    assert_has(text(report), &["are refused", "Restore the files"]);
}
