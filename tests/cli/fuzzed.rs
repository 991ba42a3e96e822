//! Files of an untrusted project that are within the limit on size, and are built to multiply the
//! work. Under a cap on memory and CPU time, a session still starts with the user's guard.

use serde_json::{Map, Value, json};

use crate::sandbox::*;
use crate::session::{Session, shell};

const AGENT: &str = ".github/agents/a.agent.md";
const GUARD: &str = "~/.copilot/hooks/guard.json";
const HOOKS: &str = ".github/hooks/a.json";
const SETTINGS: &str = ".vscode/settings.json";

#[track_caller]
fn start_guarded_session(sandbox: &Sandbox) {
    sandbox.write(GUARD, hooks(json!([denying("GUARDED")])));
    let mut session = Session::on(sandbox, "opencode-2");
    let mut send = |moment: &str, input: Value| {
        let mut request = session.request.clone();
        request["input"] = input;
        let arguments = format!("opencode {moment}");
        let ran = sandbox.capped_with_stdin(10, &arguments, &request.to_string());
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        session.apply(&ran.json());
        ran.json()
    };
    send("user-message", json!({"text": "go"}));
    assert_refused(&send("before-tool", shell("ls"))["output"], "GUARDED");
}

/// Starts a session in a project of these files, and returns the project's diagnostics.
#[track_caller]
fn set_up(files: &[(&str, &str)]) -> Value {
    let sandbox = Sandbox::with(files);
    start_guarded_session(&sandbox);
    let mut report = sandbox.capped(10, "inspect -n --format json").json();
    let active = items(&report["hooks"]).filter(|hook| hook["status"] == "active");
    assert_eq!(column(&active.cloned().collect(), "path"), [GUARD]);
    report["diagnostics"].take()
}

fn hooks(entries: Value) -> String {
    json!({"hooks": {"preToolUse": entries}}).to_string()
}

#[test]
fn the_keys_of_a_repaired_header_share_the_limit_on_aliases() {
    let (ones, a, b, c) = (
        "1,".repeat(20),
        "*a,".repeat(20),
        "*b,".repeat(10),
        "*c,".repeat(9),
    );
    let mut header = "description: a: b\n".to_owned();
    for index in 0..300 {
        header += &format!("k{index}: [&a [{ones}], &b [{a}], &c [{b}], {c}]\n");
    }
    let diagnostics = set_up(&[(AGENT, &format!("---\n{header}---\n"))]);
    assert_eq!(column(&diagnostics, "code"), ["limit-exceeded"]);
}

#[test]
fn repeats_below_a_long_key_count_towards_the_limit() {
    let (key, repeats) = ("k".repeat(30_000), "a,".repeat(15_000));
    let agent = format!("---\ndescription: d\n? {key}\n: {{{repeats}}}\n---\n");
    assert_eq!(
        column(&set_up(&[(AGENT, &agent)]), "code"),
        ["limit-exceeded"]
    );
}

#[test]
fn nested_groups_do_not_copy_what_they_hold() {
    let hook = json!({"bash": "true", "data": vec![1; 200_000]});
    let (open, close) = (r#"{"hooks":["#.repeat(100), "]}".repeat(100));
    let file = format!(r#"{{"hooks":{{"preToolUse":[{open}{hook}{close}]}}}}"#);
    assert_eq!(set_up(&[(HOOKS, &file)]), json!([]));
}

#[test]
fn groups_without_hooks_have_a_limit() {
    let groups = |count| hooks(json!(vec![json!({"hooks": []}); count]));
    assert_eq!(set_up(&[(HOOKS, &groups(2000))]), json!([]));
    let diagnostics = set_up(&[(HOOKS, &groups(2001))]);
    assert_has(&diagnostics.to_string(), &["limit of 2,000 groups"]);
}

#[test]
fn a_huge_list_of_names_is_not_copied_to_each_hook_of_its_group() {
    let entries = vec![json!({"bash": "true"}); 1000];
    let file = hooks(json!([{"matcher": "a".repeat(2 << 20), "hooks": entries}]));
    assert_eq!(set_up(&[(HOOKS, &file)])[0]["code"], "hook-matcher-invalid");
}

#[test]
fn places_far_into_a_file_are_found_quickly() {
    let entries = vec![json!({"bash": "true", "type": "Command", "timeout": "x"}); 1000];
    let file = "\n".repeat(3 << 20) + &hooks(json!(entries));
    assert_eq!(set_up(&[(HOOKS, &file)])[0]["line"], (3 << 20) + 1);
}

#[test]
fn a_script_that_is_named_again_and_again_is_read_once() {
    let file = hooks(json!([{"bash": "./a.sh; ".repeat(10_000)}]));
    let script = "echo hello\n".repeat(20_000);
    assert_eq!(set_up(&[(HOOKS, &file), ("a.sh", &script)]), json!([]));
}

#[test]
fn a_large_script_is_not_read_for_each_hook_that_names_it() {
    let entry = |index| json!({"bash": format!("./a.sh {index}")});
    let file = hooks((0..1000).map(entry).collect());
    let script = "echo hello\n".repeat(300_000);
    assert_eq!(set_up(&[(HOOKS, &file), ("a.sh", &script)]), json!([]));
}

#[test]
fn the_search_for_an_editors_locations_has_a_limit() {
    let many = (0..20_000).map(|index| format!("*/x*{index}")).collect();
    for locations in [
        vec!["a/".repeat(1 << 20)],
        vec!["*/../".repeat(100_000)],
        many,
    ] {
        let switches: Map<String, Value> = locations
            .into_iter()
            .map(|location| (location, json!(true)))
            .collect();
        let settings = json!({"chat.promptFilesLocations": switches}).to_string();
        let diagnostics = set_up(&[(SETTINGS, &settings), ("a/f", ""), ("b/f", "")]);
        assert_has(&diagnostics.to_string(), &["limit of 2 MiB of paths"]);
    }
}

#[test]
fn a_files_regular_expressions_have_a_limit_and_each_counts_once() {
    let hook = |index| json!({"bash": "true", "matcher": format!("{index}{}", ".".repeat(2000))});
    assert_eq!(
        set_up(&[(HOOKS, &hooks(json!(vec![hook(0); 1000])))]),
        json!([])
    );
    let file = hooks((0..9).map(hook).collect());
    assert_eq!(
        column(&set_up(&[(HOOKS, &file)]), "code"),
        ["limit-exceeded"]
    );
}
