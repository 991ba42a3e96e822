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
        ("node_modules/zod/index.js", ""),
        ("~/guards/node_modules/tool/cli.js", ""),
        ("~/guards/compiled", "\0"),
        ("~/guards/plain.js", ""),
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
        .chain(["find", "flock", "docker", "node"].map(|name| (name, "")))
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
    let passes_on = format!("cd ~/guards && python3 calls.py {root}");
    // A line, and how a hook and a server that run it start.
    let cases = [
        ("tool lint", Skipped, Outside),
        ("cat | timeout 5 tool lint || exit 2", Skipped, Outside),
        ("npx -y @scope/guard", Skipped, Outside),
        ("python3 -m pylint", Skipped, Outside),
        ("node ~/guards/node_modules/tool/cli.js", Skipped, Outside),
        ("~/guards/compiled", Skipped, Outside),
        ("node --import tsx ~/guards/plain.js", Skipped, Outside),
        (
            "NODE_OPTIONS='-r dotenv/config' node ~/guards/plain.js",
            Skipped,
            Skipped,
        ),
        ("node -r fs ~/guards/plain.js -r tsx", InPlace, InPlace),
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
        ("bash ~/guards/wraps.sh", Skipped, Outside),
        ("bash ~/guards/uncalled.sh", Skipped, Outside),
        ("bash ~/guards/sources.sh", Skipped, Outside),
        ("~/guards/shebang.py", Skipped, Outside),
        ("node ~/guards/promise.js", Skipped, Outside),
        ("bun ~/guards/calls.py", Skipped, Outside),
        ("bash ~/guards/calls.sh", Skipped, Outside),
        ("python3 ~/guards/calls.py", Skipped, Outside),
        ("jq -r .path | xargs tool", Skipped, Outside),
        ("tool \"$PWD\"", Skipped, Skipped),
        ("npx @other/cc-safety-net hook", Skipped, Outside),
        ("cc-safety-net hook --config src/a.css", Skipped, Skipped),
        ("docker run -itv .:/work image", Skipped, Skipped),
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
        ("node -e 'require(\"zod\")'", Skipped, Outside),
        ("node -e 'require(\"semver\")'", InPlace, InPlace),
        (
            "set -e; cat | cc-safety-net hook || { echo no >&2; exit 2; }",
            Outside,
            Outside,
        ),
        ("docker exec box grep -v x", InPlace, InPlace),
        ("cd ~/guards && python3 calls.py", InPlace, InPlace),
        (&passes_on, Skipped, Skipped),
        (
            "command -v cc-safety-net && cc-safety-net hook",
            Outside,
            Outside,
        ),
        ("npx --prefix ~/guards tool", Skipped, Outside),
        ("bun run jsr:@scope/server", Skipped, Outside),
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
        ("a.py", "if has_tests: import unittest", Some("unittest")),
        (
            "a.py",
            "from dotenv import load_dotenv\nuse Read instead",
            None,
        ),
        ("a.js", "require('dotenv')", Some("dotenv")),
        ("a.py", "sys.path.append(here / 'core')\nimport rules", None),
        ("a.py", "importlib.import_module('mypy.api')", Some("mypy")),
        (
            "a.py",
            "sys.path.append(lib)\nimport runner",
            Some("pytest"),
        ),
        ("a.py", "import runner", Some("runner")),
        ("prettier.js", "require('prettier')", Some("prettier")),
        ("rubocop.rb", "require 'rubocop'", Some("rubocop")),
        ("a.js", "require('../node_modules/eslint')", Some("eslint")),
        ("a.mjs", "export * from 'eslint'", Some("eslint")),
        ("a.pl", "require Test::Harness;", Some("Test")),
        (
            "a.php",
            "require __DIR__ . '/vendor/autoload.php';",
            Some("vendor/autoload.php"),
        ),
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
        let diagnostics = &sandbox.json(&["hook", "list"])["diagnostics"];
        assert_eq!(column(diagnostics, "code"), ["hook-untrusted"]);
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
    sandbox.write("~/guards/tests.py", "import pytest");
    let root = sandbox.project.display().to_string();
    let npx = |args: Value| json!({"command": "npx", "args": args});
    let with_env = |value: &str| json!({"command": "tool", "env": {"VALUE": value}});
    // A server, and the path that its warning names.
    #[rustfmt::skip]
    let cases = [
        (npx(json!(["server", "."])), "."),
        (npx(json!(["server", "src"])), "src"),
        (npx(json!(["server", "--out=src/new"])), "src/new"),
        (npx(json!(["server", "data/new.db"])), "data/new.db"),
        (npx(json!(["server", "../notes"])), "../notes"),
        (npx(json!(["server", "sqlite:./new"])), "./new"),
        (npx(json!(["server", format!("-C{root}")])), &root),
        (npx(json!(["--package=./src", "server"])), "./src"),
        (npx(json!(["--package=./src", "mcp-server-git"])), "./src"),
        (npx(json!(["@other/server-filesystem", "."])), "."),
        (with_env("./out"), "./out"),
        (with_env(&root), &root),
        (json!({"command": "python3", "args": ["~/guards/tests.py", "."]}), "."),
        (json!({"command": "bash", "args": ["~/guards/wraps.sh", root]}), &root),
        (json!({"command": "bash", "args": ["-c", format!("ROOT={root} tool")]}), &root),
        (json!({"command": "tool", "cwd": "~", "args": [root]}), &root),
    ];
    each_case(&cases, |(server, path)| {
        write_server(&sandbox, server.clone());
        let entry = &sandbox.json(&["mcp", "list"])["mcpServers"][0];
        assert_eq!(start_of(entry), Skipped);
        assert_has(text(&entry["reason"]), &[&format!("the path `{path}`")]);
    });

    sandbox.write("server-filesystem.js", "");
    sandbox.write("mcp/index.js", "");
    #[rustfmt::skip]
    let cases = [
        (json!({"command": "tool", "cwd": "src"}), Skipped),
        (json!({"command": "node", "args": ["server-filesystem.js"]}), Skipped),
        (json!({"command": "tool", "cwd": "~", "args": ["."]}), InPlace),
        (npx(json!(["-y", "@scope/server@1.2", "stdio"])), Outside),
        (npx(json!(["src", "https://example.com/src/api.json", "*"])), Outside),
        (npx(json!(["server", "~/guards", "", format!("{root}-notes")])), Outside),
        (npx(json!(["package", "mcp", "start"])), Outside),
        (with_env(""), Outside),
        (with_env("~/memory.json"), Outside),
        (npx(json!(["server", "file:/var/x.db", "mcp/memory"])), Outside),
        (with_env("src"), Outside),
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
fn the_outside_folder_is_read_only_and_what_root_writes_there_is_reported() {
    let sandbox = project();
    write_server(&sandbox, json!({"command": "tool"}));
    let outside = PathBuf::from(text(&start(&sandbox)["servers"][0]["config"]["cwd"]));
    assert!(outside.metadata().unwrap().permissions().readonly());
    sandbox.trust();
    assert_eq!(start(&sandbox)["notices"], json!([]));

    set_mode(&outside, 0o700);
    sandbox.write(outside.join("notes.db").to_str().unwrap(), "");
    assert_has(
        &start(&sandbox)["notices"].to_string(),
        &["your MCP servers wrote files in ~/.local/state/jumpseat/outside/"],
    );
}

#[test]
fn the_last_good_version_of_a_hook_runs_no_untrusted_code_either() {
    for is_broken in [false, true] {
        let mut sandbox = project();
        write_hook(&sandbox, "userPromptSubmitted", "tool lint");
        let untrusted = sandbox.project.clone();
        sandbox.project = sandbox.home.join("trusted");
        sandbox.write(".git/HEAD", "");
        sandbox.trust();
        Session::on(&sandbox, "opencode-2").named("first").say("go");

        sandbox.project = untrusted;
        if is_broken {
            sandbox.write("~/.copilot/hooks/h.json", "<<<<<<< HEAD");
        }
        let told = Session::on(&sandbox, "opencode-2").say("go");
        assert!(!sandbox.path("~/ran").exists(), "{told}");
        assert_has(&told, &["not trusted"]);
        assert_eq!(told.contains("has an error"), is_broken, "{told}");
    }
}

#[test]
fn a_hook_is_checked_again_before_each_run() {
    let sandbox = project();
    write_hook(&sandbox, "preToolUse", "true || python3 -c 'import json'");
    let mut session = Session::on(&sandbox, "opencode-2");
    session.say("go");
    assert!(session.verdict("ls")["refusal"].is_null());
    sandbox.write("re.py", "");
    assert_has(
        text(&session.verdict("ls")["refusal"]),
        &["could run re.py"],
    );
}

#[test]
fn a_hook_runs_without_a_missing_script_only_if_it_tests_for_it() {
    let sandbox = project();
    for (line, runs) in [
        (
            "if [ -x ./check.sh ]; then ./check.sh; fi; touch ~/done",
            true,
        ),
        ("./check.sh || echo ./check.sh failed; touch ~/done", false),
    ] {
        write_hook(&sandbox, "preToolUse", line);
        let hook = &sandbox.json(&["hook", "list"])["hooks"][0];
        assert_eq!(hook["status"] == "active", runs, "{hook}");
    }
    write_hook(
        &sandbox,
        "preToolUse",
        "if [ -x ./check.sh ]; then ./check.sh; fi",
    );
    let mut session = Session::on(&sandbox, "opencode-2");
    assert!(session.verdict("ls")["refusal"].is_null());
    sandbox.write("check.sh", "touch ~/ran");
    set_mode(&sandbox.path("check.sh"), 0o755);
    assert!(session.verdict("ls")["refusal"].is_string());
    assert!(!sandbox.path("~/ran").exists());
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
