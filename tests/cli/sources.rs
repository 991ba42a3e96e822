use serde_json::{Value, json};

use crate::rows::assert_rows_hold;
use crate::sandbox::*;
use crate::session::start;

fn hook_file(event: &str, command: &str) -> String {
    json!({"hooks": {event: [{"command": command}]}}).to_string()
}

fn run_guards(sandbox: &Sandbox) -> Value {
    sandbox.ask(
        &["hook", "run", "preToolUse"],
        json!({"toolName": "bash", "toolArgs": {}}),
    )
}

fn system(sandbox: &Sandbox) -> String {
    let request = json!({"model": {"providerID": "p", "id": "m"}, "system": ["BASE"]});
    sandbox.ask(&["sysprompt", "transform"], request)["system"].to_string()
}

#[test]
fn every_source_works() {
    assert_rows_hold("sources");
}

#[test]
fn a_policy_hook_runs_first_and_no_setting_turns_it_off() {
    let mut sandbox = Sandbox::with(&[
        (
            "~/policy/p.json",
            &hook_file("preToolUse", "echo policy >> ran"),
        ),
        (
            ".github/hooks/a.json",
            &hook_file("preToolUse", "echo project >> ran"),
        ),
    ]);
    sandbox.env.push(("JUMPSEAT_POLICY_DIR", "~/policy".into()));
    sandbox.shell("chmod 644 ~/policy/p.json");
    run_guards(&sandbox);
    let off = json!({"ignore": ["*.json"], "hooks": {"~/policy/p.json": {"enabled": false}}});
    sandbox.write("~/.config/opencode/jumpseat.json", off.to_string());
    sandbox.write("~/.copilot/settings.json", r#"{"disableAllHooks": true}"#);
    run_guards(&sandbox);
    assert_eq!(sandbox.read("ran"), "policy\nproject\npolicy\n");

    sandbox.shell("chmod 666 ~/policy/p.json");
    let notices = start(&sandbox)["notices"].to_string();
    assert_has(&notices, &["other users can change this policy file"]);
}

#[test]
fn a_hook_that_is_listed_for_both_clients_runs_once() {
    let sandbox = Sandbox::with(&[
        (
            ".github/hooks/a.json",
            &hook_file("preToolUse", "echo x >> ran"),
        ),
        (
            ".claude/settings.json",
            &hook_file("PreToolUse", "echo x >> ran"),
        ),
    ]);
    run_guards(&sandbox);
    assert_eq!(sandbox.read("ran"), "x\n");
}

#[test]
fn claudes_home_loads_only_when_the_user_asks() {
    let sandbox = Sandbox::with(&[
        ("~/.claude/rules/a.md", "HOME-RULE"),
        (".opencode/jumpseat.json", r#"{"claudeHome": true}"#),
    ]);
    sandbox.trust();
    assert!(!system(&sandbox).contains("HOME-RULE"));
    assert_has(
        text(&sandbox.json(&["inspect"])["instructions"][0]["reason"]),
        &["claudeHome"],
    );
    sandbox.write(
        "~/.config/opencode/jumpseat.json",
        r#"{"claudeHome": true}"#,
    );
    assert_has(&system(&sandbox), &["HOME-RULE"]);
}

#[test]
fn a_projects_ignore_list_leaves_the_users_files_alone() {
    let sandbox = Sandbox::with(&[
        ("CLAUDE.md", "A"),
        ("~/.copilot/copilot-instructions.md", "B"),
        (".opencode/jumpseat.json", r#"{"ignore": ["*.md"]}"#),
    ]);
    sandbox.trust();
    assert_eq!(
        column(&sandbox.json(&["inspect"])["instructions"], "status"),
        ["skipped", "active"]
    );
}

#[test]
fn an_import_comes_once_and_leaves_the_project_only_with_trust() {
    let sandbox = Sandbox::with(&[
        ("CLAUDE.md", "@a.md @b.md @../outside.md `@code.md`"),
        ("a.md", "A-RULE @b.md"),
        ("b.md", "B-RULE @a.md @CLAUDE.md"),
        ("code.md", "CODE-RULE"),
        ("../outside.md", "FAR-RULE"),
    ]);
    let counts = || {
        let sent = system(&sandbox);
        ["A-RULE", "B-RULE", "CODE-RULE", "FAR-RULE"].map(|word| sent.matches(word).count())
    };
    assert_eq!(counts(), [1, 1, 0, 0]);
    sandbox.trust();
    assert_eq!(counts(), [1, 1, 0, 1]);
}

#[test]
fn of_twins_the_one_with_more_time_runs() {
    let hasty = json!({"hooks": {"preToolUse": [{"command": "true", "timeoutSec": 1}]}});
    let sandbox = Sandbox::with(&[
        (".github/hooks/a.json", &hasty.to_string()),
        (".claude/settings.json", &hook_file("PreToolUse", "true")),
    ]);
    assert_eq!(
        column(&run_guards(&sandbox)["runs"], "path"),
        [".claude/settings.json"]
    );
}

#[test]
fn a_sub_projects_hook_that_was_written_from_the_root_runs_there() {
    let guard = hook_file(
        "preToolUse",
        "grep -qf policy/deny && echo LISTED >&2 && exit 2; exit 0",
    );
    let sandbox = Sandbox::with(&[("pkg/.github/hooks/a.json", &guard), ("policy/deny", "rm")]);
    let ran = sandbox.shell("jumpseat -C pkg hook run preToolUse --tool bash --arg command=rm");
    assert_denied(&ran.json(), "LISTED");
}

#[test]
fn claudes_limits_hold_as_people_write_them() {
    for (limit, lost) in [
        ("disallowedTools: Bash Edit", "write"),
        ("disallowedTools: Bsah(rm:*)", "shell"),
        ("permissionMode: plan", "db_*"),
        ("permissionMode: plan\ntools: ['*']", "db_*"),
    ] {
        let sandbox = Sandbox::with(&[
            (
                ".claude/agents/a.md",
                &format!("---\ndescription: d\n{limit}\n---\n"),
            ),
            (
                "~/.copilot/mcp-config.json",
                r#"{"mcpServers": {"db": {"command": "x"}}}"#,
            ),
        ]);
        let tools = sandbox.json(&["agent", "show", "a"])["opencodeTools"].take();
        assert!(
            items(&tools).any(|tool| tool == "read") && !items(&tools).any(|tool| tool == lost),
            "{limit}"
        );
    }
}
