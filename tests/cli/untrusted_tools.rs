//! The user's hooks and servers that start an installed tool, whose config in the project is code.

use std::path::{Path, PathBuf};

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
    let tools = ["tool", "npx", "bun", "cc-safety-net"].map(|name| (name, TOOL));
    for (name, script) in tools
        .into_iter()
        .chain(["find", "flock", "docker"].map(|name| (name, "")))
    {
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
        ("tool lint", Skipped, Outside),
        ("cat | timeout 5 tool lint || exit 2", Skipped, Outside),
        ("npx -y @scope/guard", Skipped, Outside),
        ("python3 -m pylint", Skipped, Outside),
        ("node ~/guards/node_modules/tool/cli.js", Skipped, Outside),
        ("~/guards/compiled", Skipped, Outside),
        ("~/guards/pylint", Skipped, Outside),
        ("find ~ -exec tool {} +", Skipped, Outside),
        ("flock ~/lock tool", Skipped, Outside),
        ("docker compose run x", Skipped, Outside),
        ("git diff | tool", Skipped, Outside),
        ("tool; grep -rq key . && exit 2", Skipped, Outside),
        ("[ -d .git ] || exit 0; tool", Skipped, Outside),
        ("echo $PWD | tool", Skipped, Outside),
        ("tool >> hook.log", Skipped, Outside),
        ("if [ -n x ]; then cd ~/guards; fi; tool", Skipped, Outside),
        ("own-wrapper", Skipped, Outside),
        ("bash ~/guards/wraps.sh", Skipped, Skipped),
        ("bash ~/guards/uncalled.sh", Skipped, Outside),
        ("bash ~/guards/sources.sh", Skipped, Outside),
        ("~/guards/shebang.py", Skipped, Outside),
        ("node ~/guards/promise.js", Skipped, Outside),
        ("bun ~/guards/calls.py", Skipped, Outside),
        ("bash ~/guards/calls.sh", Skipped, Outside),
        ("python3 ~/guards/calls.py", Skipped, Outside),
        ("jq -r .path | xargs tool", Skipped, Skipped),
        ("tool \"$(pwd)\"", Skipped, Skipped),
        ("cc-safety-net hook || exit 2", Outside, Outside),
        ("cc-safety-net hook >> hook.log", Skipped, Outside),
        ("docker run image", InPlace, InPlace),
        ("docker run -v cache:/cache image", Skipped, Outside),
        ("docker run -v .:/work image", Skipped, Skipped),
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
        ("PATH=$PATH:~/bin; which jq; getopts a b", InPlace, InPlace),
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
fn a_library_counts_as_a_tool_unless_it_is_known_to_be_safe() {
    let sandbox = project();
    sandbox.write("~/plugin/core/rules.py", "import json");
    sandbox.write("~/plugin/lib/runner.py", "import pytest");
    sandbox.write("~/pytest/__init__.py", "");
    let bundle = format!("var a=require('child_process');{}", "a;".repeat(1000));
    // A script, and the library that keeps it out of the project.
    let cases = [
        ("a.py", "import json, pytest", Some("pytest")),
        ("a.py", "try: from pylint.lint import Run", Some("pylint")),
        ("a.py", "import unittest", Some("unittest")),
        ("a.py", "importlib.import_module('mypy.api')", Some("mypy")),
        ("a.py", "import runner", Some("pytest")),
        (
            "a.py",
            "import os.path, yaml\nfrom core.rules import x",
            None,
        ),
        ("a.py", "text = f\"\"\"\nBlocked from 'main'\n\"\"\"", None),
        (
            "a.mjs",
            "import {\n  ESLint,\n} from 'eslint';",
            Some("eslint"),
        ),
        ("a.mjs", "import { run } from 'node:test';", Some("test")),
        ("a.js", "require('@babel/core/lib')", Some("@babel/core")),
        ("a.js", &bundle, Some("child_process")),
        (
            "a.js",
            "require('node:fs/promises'); Buffer.from('eslint')",
            None,
        ),
        ("a.rb", "require 'rubocop'", Some("rubocop")),
        ("a.pl", "use App::Prove;", Some("App")),
        ("a.pl", "use strict;\nuse JSON::PP;", None),
    ];
    each_case(&cases, |&(name, script, library)| {
        let file = format!("~/plugin/hooks/{name}");
        sandbox.write(&file, script);
        write_hook(&sandbox, "preToolUse", &file);
        write_server(&sandbox, json!({"command": file}));
        let hook = &sandbox.json(&["hook", "list"])["hooks"][0];
        let server = &sandbox.json(&["mcp", "list"])["mcpServers"][0];
        let found = (start_of(hook), start_of(server));
        let Some(library) = library else {
            return assert_eq!(found, (InPlace, InPlace), "{hook}");
        };
        assert_eq!(found, (Skipped, Outside));
        assert_has(text(&hook["reason"]), &[&format!("imports `{library}`")]);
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
    // The guard's argument `hook` is not this folder.
    sandbox.write("hook/a", "");
    write_hook(&sandbox, "preToolUse", "npx -y cc-safety-net@latest hook");
    let mut session = Session::on(&sandbox, "opencode-2");
    assert!(session.verdict("ls")["refusal"].is_null());
    assert_has(text(&session.verdict("rm x")["refusal"]), &["NO-RM"]);
    assert!(!sandbox.path("~/ran").exists());

    sandbox.trust();
    session.say("go");
    assert!(session.verdict("ls")["refusal"].is_null());
    assert!(sandbox.path("~/ran").exists());
}

#[test]
fn a_server_that_is_given_a_path_of_the_project_waits_for_trust() {
    let sandbox = project();
    let root = sandbox.project.display().to_string();
    let with_args = |args: Value| json!({"command": "npx", "args": args});
    let with_env = |value: &str| json!({"command": "tool", "env": {"VALUE": value}});
    let cases = [
        (with_args(json!(["server", "."])), Skipped),
        (with_args(json!(["server", "src"])), Skipped),
        (with_args(json!(["server", "--db=src/new.db"])), Skipped),
        (with_args(json!(["server", "../notes"])), Skipped),
        (with_args(json!(["server", "sqlite:./new.db"])), Skipped),
        (with_args(json!(["server", root])), Skipped),
        (with_args(json!(["--package=./src", "server"])), Skipped),
        (
            with_args(json!(["--package=./src", "mcp-server-git"])),
            Skipped,
        ),
        (with_env("./out"), Skipped),
        (with_env(&root), Skipped),
        (json!({"command": "tool", "cwd": "src"}), Skipped),
        (
            json!({"command": "tool", "cwd": "~", "args": [root]}),
            Skipped,
        ),
        (
            json!({"command": "tool", "cwd": "~", "args": ["."]}),
            InPlace,
        ),
        (
            with_args(json!(["-y", "@scope/server@1.2", "stdio"])),
            Outside,
        ),
        (
            with_args(json!(["server", "https://example.com/src", "*"])),
            Outside,
        ),
        (
            with_args(json!(["server", "~/guards", "", "new.db"])),
            Outside,
        ),
        (with_env(""), Outside),
        (with_env("owner/repo"), Outside),
    ];
    each_case(&cases, |(server, start)| {
        write_server(&sandbox, server.clone());
        let entry = &sandbox.json(&["mcp", "list"])["mcpServers"][0];
        assert_eq!(start_of(entry), *start, "{entry}");
    });
}

#[test]
fn a_file_server_starts_outside_and_keeps_its_folders() {
    let sandbox = project();
    let (root, package) = (
        sandbox.project.display().to_string(),
        "@modelcontextprotocol/server-filesystem@latest",
    );
    let args = ["-y", package, ".", "src", "--also=./src", "--mode", "plain"];
    write_server(&sandbox, json!({"command": "npx", "args": args}));
    let config = || start(&sandbox)["servers"][0]["config"].take();
    let (outside, src) = (config(), format!("{root}/src"));
    let also = format!("--also={src}");
    let command = json!(["npx", "-y", package, root, src, also, "--mode", "plain"]);
    assert_eq!(outside["command"], command);
    let folder = Path::new(text(&outside["cwd"]));
    assert!(folder.is_dir() && folder.starts_with(&sandbox.home));

    sandbox.trust();
    assert_eq!(config()["cwd"], root);
}

#[test]
fn files_that_a_server_wrote_outside_move_into_the_project_once_it_is_trusted() {
    let sandbox = project();
    write_server(&sandbox, json!({"command": "tool"}));
    let outside = PathBuf::from(text(&start(&sandbox)["servers"][0]["config"]["cwd"]));
    for file in ["notes.db", "data/more.db", "src/a.css", "src/new.db"] {
        sandbox.write(outside.join(file).to_str().unwrap(), "SERVER");
    }
    start(&sandbox);
    assert!(!sandbox.path("notes.db").exists());

    sandbox.trust();
    let notices = start(&sandbox)["notices"].to_string();
    for file in ["notes.db", "data/more.db", "src/new.db"] {
        assert_eq!(sandbox.read(file), "SERVER");
    }
    assert_eq!(sandbox.read("src/a.css"), "");
    assert!(outside.join("src/a.css").exists());
    assert_has(
        &notices,
        &[
            "now in the project: `data`, `notes.db`, `src/new.db`",
            "could not be moved into the project: `src/a.css`",
        ],
    );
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
