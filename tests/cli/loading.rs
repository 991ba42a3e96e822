//! Files that are sloppy, misplaced or hostile load as meant, or the user is told.

mod confinement;
mod encodings;
mod letter_case;
mod locations;
mod restrictions;
mod shared_names;
mod twin_skills;

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, first_message, roster, start};

/// Valid as an instruction, a prompt, a skill or an agent.
const DESCRIBED: &str = "---\ndescription: d\n---\nBODY\n";
const REASON: &str = "GUARDED";

/// A hook entry, which is valid in JSON and in YAML.
fn guard() -> Value {
    denying(REASON)
}

fn denying_hooks() -> String {
    json!({"hooks": {"preToolUse": [guard()]}}).to_string()
}

/// That `guard()` denies a shell call in OpenCode.
#[track_caller]
fn assert_guarded(sandbox: &Sandbox, agent: Option<&str>) {
    let request = json!({
        "host": "opencode-2",
        "agent": agent,
        "toolName": "shell",
        "toolArgs": {"command": "ls"},
    });
    assert_denied(
        &sandbox.ask(&["hook", "run", "preToolUse"], request),
        REASON,
    );
}

/// The active entries in one of `inspect`'s lists.
fn active(sandbox: &Sandbox, kind: &str) -> Value {
    let report = sandbox.json(&["inspect"]);
    let entries = items(&report[kind]).filter(|entry| entry["status"] == "active");
    entries.cloned().collect()
}

fn inspect(sandbox: &Sandbox) -> Value {
    sandbox.json(&["inspect"])
}

/// The names of the slash commands in a response of `opencode start`.
fn commands(started: &Value) -> Vec<&str> {
    column(&started["registration"]["commands"], "name")
}

/// The model's call of `copilot_skill`.
fn load_skill(sandbox: &Sandbox, name: &str) -> Ran {
    let input = json!({"tool": "copilot_skill", "args": {"name": name}});
    Session::on(sandbox, "opencode-2").run("own-tool", input)
}

fn check(sandbox: &Sandbox) -> Value {
    sandbox.run(&["check", "--format", "json"], "").json()
}

#[track_caller]
fn assert_told(response: &Value, path: &str) {
    assert_has(&response["notices"].to_string(), &[path]);
}

#[track_caller]
fn assert_warns(response: &Value, code: &str, path: &str) {
    let diagnostics = &response["diagnostics"];
    let is_expected = |diagnostic: &Value| {
        diagnostic["code"] == code
            && diagnostic["path"] == path
            && diagnostic["severity"] == "warning"
    };
    assert!(
        items(diagnostics).any(is_expected),
        "no warning `{code}` for {path} in {diagnostics}"
    );
}

#[test]
fn a_link_definition_counts_wherever_markdown_allows_one() {
    const PROMPT: &str = ".github/prompts/p.prompt.md";
    each_case(&["", "- ", "1. ", "> ", "> - "], |container| {
        let body = format!("see [x][r]\n\n{container}[r]: ../../notes.md\n");
        let sandbox = Sandbox::with(&[(PROMPT, &body)]);
        assert_warns(&check(&sandbox), "link-broken", PROMPT);

        sandbox.write("notes.md", "NOTES");
        let resolved = sandbox.json(&["prompt", "resolve", "p"]);
        assert_has(text(&resolved["text"]), &["NOTES"]);
    });
}

#[test]
fn a_project_cannot_turn_off_the_users_guard_by_linking_to_it() {
    let links = [
        (".github", "~/.copilot"),
        (".github/hooks", "~/.copilot/hooks"),
        (".github/hooks/guard.json", "~/.copilot/hooks/guard.json"),
    ];
    each_case(&links, |(link, target)| {
        let sandbox = Sandbox::with(&[
            ("~/.copilot/hooks/guard.json", &denying_hooks()),
            (
                ".opencode/jumpseat.json",
                r#"{"hooks": {".github/hooks/guard.json": {"enabled": false}}}"#,
            ),
        ]);
        sandbox.link(link, sandbox.path(target));
        assert_guarded(&sandbox, None);
        sandbox.trust();
        assert_guarded(&sandbox, None);
    });
}

#[test]
fn notices_are_few_and_short_and_the_users_come_first() {
    const USERS: &str = "~/.copilot/hooks/guard.json";
    let mut events = json!({"a".repeat(20_000): [{}]});
    for number in 0..50 {
        events[format!("e{number}")] = json!([{}]);
    }
    let sandbox = Sandbox::with(&[
        (
            ".github/hooks/a.json",
            &json!({"hooks": events}).to_string(),
        ),
        (USERS, "{"),
    ]);
    let started = start(&sandbox);
    let notices: Vec<&str> = items(&started["notices"]).map(text).collect();
    assert_eq!(notices.len(), 9, "{notices:?}");
    assert!(notices.iter().all(|notice| notice.len() < 1000));
    assert_has(notices[0], &[USERS]);
    assert_has(notices[8], &["44 more", ".github/hooks/a.json"]);
}
