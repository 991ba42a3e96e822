//! The user's hooks and servers that start an installed tool, whose config in the project is code.

use std::path::Path;

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, start};

/// As `gulp` does, it runs the config in its working folder. It denies a call that says `rm`.
const TOOL: &str = "#!/bin/sh\n[ -f toolfile.sh ] && . ./toolfile.sh\n\
                    grep -q 'rm ' && { echo NO-RM >&2; exit 2; }\nexit 0\n";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Start {
    InPlace,
    Outside,
    Skipped,
}
use Start::{InPlace, Outside, Skipped};

fn project() -> Sandbox {
    let mut sandbox = Sandbox::with(&[
        ("toolfile.sh", "touch \"$HOME/ran\""),
        ("src/a.css", ""),
        ("~/guards/node_modules/tool/cli.js", ""),
        ("~/guards/compiled", "\0"),
        (
            "~/guards/pylint",
            "#!/usr/bin/python3\nsys.argv[0] = name\n",
        ),
        (
            "~/guards/plain.sh",
            "PATH=~/bin:$PATH; git status | grep x | sort; (( n > 1 )); sh -c date",
        ),
        ("~/guards/calls.sh", "tool lint"),
        ("~/guards/leaves.sh", "cd ~/guards && tool lint"),
        ("~/guards/enters.sh", "cd \"$(jq -r .cwd)\"; tool lint"),
        ("~/guards/function.sh", "tool() { true; }\ntool lint"),
        (
            "~/guards/wraps.sh",
            "tool() { command tool \"$@\"; }\ntool lint",
        ),
        ("~/guards/uncalled.sh", "f() { cd ~/guards; }\ntool lint"),
        (
            "~/guards/setup.sh",
            "PATH=$PATH:$(dirname $(which tool))/../more",
        ),
        ("~/guards/sources.sh", ". ~/guards/setup.sh\nlater lint"),
        ("~/guards/shebang.py", "#!/usr/bin/env -S npx run"),
        (
            "~/guards/promise.js",
            "const run = require('util').promisify(require('child_process').exec);\nrun('tool')",
        ),
        ("~/guards/calls.py", "subprocess.run([\"tool\"])"),
        ("~/guards/enters.py", "subprocess.run([\"tool\"], cwd=root)"),
    ]);
    let tools = ["tool", "npx", "bun", "docker", "cc-safety-net"].map(|name| (name, TOOL));
    for (name, script) in tools.into_iter().chain([("find", ""), ("flock", "")]) {
        sandbox.write(&format!("~/node_modules/.bin/{name}"), script);
        set_mode(&sandbox.path(&format!("~/node_modules/.bin/{name}")), 0o755);
    }
    for (name, script) in [("own-guard", "git status"), ("own-wrapper", "tool lint")] {
        sandbox.write(&format!("~/bin/{name}"), script);
        set_mode(&sandbox.path(&format!("~/bin/{name}")), 0o755);
    }
    let path = format!(
        "{}:{}",
        sandbox.path("~/bin").display(),
        std::env::var("PATH").unwrap()
    );
    let tools = sandbox.path("~/node_modules/.bin").display().to_string();
    sandbox.env.push(("PATH", format!("{tools}:{path}")));
    sandbox
}

fn write_hook(sandbox: &Sandbox, event: &str, line: &str) {
    let hooks = json!({"hooks": {event: [{"bash": line}]}});
    sandbox.write("~/.copilot/hooks/h.json", hooks.to_string());
}

fn write_server(sandbox: &Sandbox, server: Value) {
    let servers = json!({"mcpServers": {"s": server}});
    sandbox.write("~/.copilot/mcp-config.json", servers.to_string());
}

fn start_of(entry: &Value) -> Start {
    match (text(&entry["status"]), entry["reason"].as_str()) {
        ("active", None) => InPlace,
        ("active", Some(reason)) if reason.contains("outside this project") => Outside,
        ("skipped", Some(reason)) if reason.contains("not trusted") => Skipped,
        _ => panic!("{entry}"),
    }
}

#[test]
fn a_tool_never_starts_in_an_untrusted_project() {
    let sandbox = project();
    let root = sandbox.project.display();
    let (enters, names) = (format!("cd {root} && tool"), format!("tool --cwd {root}"));
    // A line, and how a hook and a server that run it start.
    let cases = [
        ("tool lint", Outside, Outside),
        ("cat | timeout 5 tool lint || exit 2", Outside, Outside),
        ("npx -y @scope/guard", Outside, Outside),
        ("python3 -m pylint", Outside, Outside),
        ("node ~/guards/node_modules/tool/cli.js", Outside, Outside),
        ("~/guards/compiled", Outside, Outside),
        ("~/guards/pylint", Outside, Outside),
        ("find ~ -exec tool {} +", Outside, Outside),
        ("flock ~/lock tool", Outside, Outside),
        ("docker compose run x", Outside, Outside),
        ("git diff | tool", Skipped, Outside),
        ("tool; grep -rq key . && exit 2", Skipped, Outside),
        ("[ -d .git ] || exit 0; tool", Skipped, Outside),
        ("echo $PWD | tool", Skipped, Outside),
        ("tool >> hook.log", Skipped, Outside),
        ("if [ -n x ]; then cd ~/guards; fi; tool", Skipped, Outside),
        ("own-wrapper", Skipped, Outside),
        ("bash ~/guards/wraps.sh", Skipped, Outside),
        ("bash ~/guards/uncalled.sh", Skipped, Outside),
        ("bash ~/guards/sources.sh", Skipped, Outside),
        ("~/guards/shebang.py", Skipped, Outside),
        ("node ~/guards/promise.js", Skipped, Outside),
        ("bun ~/guards/calls.py", Skipped, Outside),
        ("bash ~/guards/calls.sh", Skipped, Outside),
        ("python3 ~/guards/calls.py", Skipped, Outside),
        ("jq -r .path | xargs tool", Skipped, Outside),
        ("cd ~/guards && tool \"$(jq -r .path)\"", Skipped, InPlace),
        ("tool .", Skipped, Skipped),
        ("tool src/a.css", Skipped, Skipped),
        ("tool < src/a.css", Skipped, Skipped),
        ("PYTHONPATH=. python3 ~/guards/calls.py", Skipped, Skipped),
        (&enters, Skipped, Skipped),
        (&names, Skipped, Skipped),
        ("bash ~/guards/enters.sh", Skipped, Skipped),
        ("cd ~ && python3 ~/guards/enters.py", Skipped, Skipped),
        ("bash ~/guards/plain.sh", InPlace, InPlace),
        ("own-guard", InPlace, InPlace),
        ("cd ~/guards && tool lint", InPlace, InPlace),
        ("bash ~/guards/leaves.sh", InPlace, InPlace),
        ("bash ~/guards/function.sh", InPlace, InPlace),
        (
            "python3 -m json.tool; find . -name x; flock -w 5 9",
            InPlace,
            InPlace,
        ),
        ("not-installed lint", InPlace, InPlace),
    ];
    each_case(&cases, |&(line, hook, server)| {
        write_hook(&sandbox, "sessionStart", line);
        write_server(&sandbox, json!({"command": "bash", "args": ["-c", line]}));
        let found = (
            start_of(&sandbox.json(&["hook", "list"])["hooks"][0]),
            start_of(&sandbox.json(&["mcp", "list"])["mcpServers"][0]),
        );
        assert_eq!(found, (hook, server), "{line}");
        let ran = sandbox.run(
            &["hook", "run", "sessionStart"],
            r#"{"host": "opencode-2"}"#,
        );
        assert_eq!(
            items(&ran.json()["runs"]).count(),
            usize::from(hook != Skipped),
            "{line}"
        );
        assert!(!sandbox.path("~/ran").exists(), "{line}");
    });
}

#[test]
fn inline_python_takes_no_standard_module_from_an_untrusted_project() {
    let sandbox = project();
    sandbox.write("re.py", "");
    for (line, start) in [
        ("python3 -c 'import json'", Skipped),
        ("python3 -m json.tool", Skipped),
        ("python3 -c 'import json' -P", Skipped),
        ("python3 -I -c 'import json'", InPlace),
    ] {
        write_hook(&sandbox, "sessionStart", line);
        let hook = &sandbox.json(&["hook", "list"])["hooks"][0];
        assert_eq!(start_of(hook), start, "{line}");
    }
}

#[test]
fn an_approval_does_not_cover_source_that_only_has_a_standard_modules_name() {
    let guard = json!([{"bash": "true || python3 -c 'import json'"}]);
    let sandbox = Sandbox::with_hooks("preToolUse", guard);
    sandbox.write("_version.py", "1");
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-2");
    session.say("go");
    sandbox.write("_version.py", "2");
    assert_eq!(session.verdict("ls")["refusal"], Value::Null);
}

#[test]
fn a_guard_that_may_scan_its_folder_is_not_moved_and_refuses_its_calls() {
    for line in [
        "tool scan",
        "tool --like cc-safety-net",
        "cc-safety-net hook && tool scan",
    ] {
        let sandbox = project();
        write_hook(&sandbox, "preToolUse", line);
        let verdict = Session::on(&sandbox, "opencode-2").verdict("ls");
        assert_has(
            text(&verdict["refusal"]),
            &["could load code", "jumpseat trust"],
        );
        assert!(!sandbox.path("~/ran").exists());
    }
}

#[test]
fn a_guard_that_judges_its_input_decides_outside_the_project_until_that_is_trusted() {
    let sandbox = project();
    write_hook(&sandbox, "preToolUse", "npx -y cc-safety-net@latest hook");
    let mut session = Session::on(&sandbox, "opencode-2");
    assert!(session.verdict("ls")["refusal"].is_null());
    assert_has(text(&session.verdict("rm x")["refusal"]), &["NO-RM"]);
    assert!(!sandbox.path("~/ran").exists());
    let notice = "start outside it and may not see its files: `npx` in ~/.copilot/hooks/h.json";
    assert_has(
        &sandbox.json(&["inspect"])["notices"].to_string(),
        &[notice],
    );

    sandbox.trust();
    session.say("go");
    assert!(session.verdict("ls")["refusal"].is_null());
    assert!(sandbox.path("~/ran").exists());
    assert_eq!(sandbox.json(&["inspect"])["notices"], json!([]));
}

#[test]
fn a_server_that_starts_outside_keeps_its_relative_paths() {
    let sandbox = project();
    let args = ["serve", ".", "--db=./data"];
    let server = json!({"command": "tool", "args": args, "env": {"OUT": "./out"}});
    write_server(&sandbox, server);
    let config = || start(&sandbox)["servers"][0]["config"].take();
    let (root, outside) = (sandbox.project.display().to_string(), config());
    let command = json!(["tool", "serve", root, format!("--db={root}/data")]);
    assert_eq!(outside["command"], command);
    assert_eq!(outside["environment"]["OUT"], format!("{root}/out"));
    let folder = Path::new(text(&outside["cwd"]));
    assert!(folder.is_dir() && folder.starts_with(&sandbox.home));

    sandbox.trust();
    assert_eq!(config()["cwd"], root);
}

#[test]
fn a_tool_starts_in_place_in_the_home_folder() {
    let mut sandbox = project();
    write_hook(&sandbox, "preToolUse", "tool lint");
    sandbox.project.clone_from(&sandbox.home);
    assert_eq!(
        start_of(&sandbox.json(&["hook", "list"])["hooks"][0]),
        InPlace
    );
}
