use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, shell, start};

const PRE: [&str; 3] = ["hook", "run", "preToolUse"];

fn needs_jq(case: &Value) -> bool {
    text(&case["hooksFile"]).contains("jq ")
}

fn run_cases(is_chosen: impl Fn(&Value) -> bool) {
    let all = cases("pre-tool-use");
    for case in items(&all).filter(|case| is_chosen(case)) {
        let sandbox = Sandbox::with(&[(".github/hooks/h.json", text(&case["hooksFile"]))]);
        for (name, content) in case["files"].as_object().into_iter().flatten() {
            sandbox.write(name, text(content));
        }
        let response = sandbox.ask(
            &PRE,
            json!({"toolName": case["toolName"], "toolArgs": case["toolArgs"]}),
        );
        let is_modified = response["decision"] == "allow" && response["args"].is_object();
        let outcome = if is_modified {
            "modified"
        } else {
            text(&response["decision"])
        };
        assert_eq!(outcome, case["expect"], "{}", case["name"]);
        if response["decision"] != "allow" {
            assert_reason_starts(&response, text(&case["reason"]));
        }
    }
}

#[test]
fn pre_tool_use_cases() {
    run_cases(|case| !needs_jq(case));
}

#[test]
#[ignore = "needs jq; scripts/test runs it"]
fn pre_tool_use_cases_with_jq() {
    run_cases(needs_jq);
}

#[test]
#[ignore = "needs jq and node; scripts/test runs it"]
fn guards_for_each_runtime_keep_env_from_being_written() {
    let guards = [
        (
            "#!/bin/bash\n[[ $(jq -r .toolArgs.path) != */.env ]] || { echo NO-ENV >&2; exit 2; }",
            "object",
            "copilot",
        ),
        (
            "#!/usr/bin/env node\nconst input = JSON.parse(require('fs').readFileSync(0));\nif (JSON.parse(input.toolArgs).path.endsWith('/.env')) { console.error('NO-ENV'); process.exit(2); }",
            "string",
            "copilot",
        ),
        (
            "jq -c 'select(.tool_name == \"create_file\" and (.tool_input.filePath | endswith(\".env\"))) | {hookSpecificOutput: {permissionDecision: \"deny\", permissionDecisionReason: \"NO-ENV\"}}'",
            "object",
            "vscode",
        ),
        (
            "read -r in\ncase $(jq -r .tool_name <<<\"$in\") in\n  Write) [[ $(jq -r .tool_input.file_path <<<\"$in\") != *.env ]] || { echo NO-ENV >&2; exit 2; };;\nesac",
            "object",
            "copilot",
        ),
    ];
    for (script, tool_args, tool_names) in guards {
        let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": "./guard"}]));
        sandbox.write("guard", script);
        let listed = &sandbox.json(&["hook", "list"])["hooks"][0];
        assert_eq!(
            [&listed["toolArgs"], &listed["toolNames"]],
            [tool_args, tool_names],
            "{script}"
        );
        for (file, decision) in [(".env", "deny"), ("notes.txt", "allow")] {
            let patch = format!(
                "*** Begin Patch\n*** Add File: ok\n+x\n*** Add File: {file}\n+x\n*** End Patch"
            );
            for (tool, args) in [
                ("write", json!({"filePath": file})),
                ("write", json!({"path": file})),
                ("create", json!({"path": file})),
                ("patch", json!({"patchText": patch})),
            ] {
                let response = sandbox.ask(&PRE, json!({"toolName": tool, "toolArgs": args}));
                assert_eq!(response["decision"], decision, "{tool} {file}: {script}");
                if decision == "deny" {
                    assert_denied(&response, "NO-ENV");
                }
            }
        }
    }
}

#[test]
fn changed_arguments_come_back_in_the_callers_vocabulary() {
    let cases = [
        (
            "opencode-2",
            "shell",
            json!({"command": "a", "workdir": "w"}),
            json!({"command": "b", "description": "d"}),
            json!({"command": "b", "workdir": "w"}),
        ),
        (
            "opencode-1",
            "write",
            json!({"filePath": "/a", "content": "x"}),
            json!({"path": "/a", "file_path": "/b", "file_text": "x"}),
            json!({"filePath": "/b", "content": "x"}),
        ),
        (
            "opencode-2",
            "read",
            json!({"path": "/a"}),
            json!({"path": "/a", "view_range": [3, 4]}),
            json!({"path": "/a", "offset": 3, "limit": 2}),
        ),
        (
            "opencode-2",
            "grep",
            json!({"pattern": "p", "include": "*"}),
            json!({"pattern": "p", "paths": ["/s"]}),
            json!({"pattern": "p", "path": "/s"}),
        ),
        (
            "opencode-1",
            "db_query",
            json!({"sql": "a"}),
            json!({"q": "b"}),
            json!({"q": "b"}),
        ),
        (
            "opencode-2",
            "shell",
            json!({"command": "a"}),
            json!({"command": "a", "detach": true}),
            json!("deny"),
        ),
        (
            "opencode-2",
            "read",
            json!({"path": "/a"}),
            json!({"path": "/b", "filePath": "/c"}),
            json!("deny"),
        ),
        (
            "opencode-2",
            "patch",
            json!({"patchText": "*** Update File: /a\n-x\n+y"}),
            json!({"path": "/a", "old_str": "x\n", "new_str": "z"}),
            json!("deny"),
        ),
        (
            "opencode-2",
            "shell",
            json!({"command": "a"}),
            json!(5),
            json!("deny"),
        ),
    ];
    for (host, tool, args, changed, expected) in cases {
        let sandbox = Sandbox::with_hooks(
            "preToolUse",
            json!([saying(json!({"modifiedArgs": changed}))]),
        );
        sandbox.trust();
        let response = sandbox.ask(
            &PRE,
            json!({"host": host, "toolName": tool, "toolArgs": args}),
        );
        let field = if expected.is_string() {
            "decision"
        } else {
            "args"
        };
        assert_eq!(response[field], expected, "{changed}");
        if expected == "deny" {
            let start = "the hook from .github/hooks/h.json changed the arguments in a way that cannot be applied";
            assert_reason_starts(&response, start);
        }
    }
}

#[test]
fn earlier_hooks_judge_changed_arguments_once_more() {
    let sandbox = Sandbox::with_hooks(
        "preToolUse",
        json!([
            denying_word("danger"),
            saying(json!({"modifiedArgs": {"command": "danger"}}))
        ]),
    );
    let response = sandbox.json(&PRE);
    let decided: Vec<&Value> = items(&response["runs"])
        .map(|run| &run["decided"])
        .collect();
    assert_denied(&response, "no danger");
    assert_eq!(decided, [false, false, true]);
}

#[test]
fn a_failing_guard_names_itself_and_only_the_user_hears_of_its_setting() {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([exiting(3, "oops")]));
    let setting = r#"{"hooks":{".github/hooks/h.json":{"enabled":false}}}"#;
    let response = sandbox.json(&PRE);
    assert_eq!(
        response["reason"],
        "the hook from .github/hooks/h.json exited with code 3.\noops"
    );
    assert_has(text(&response["notices"][0]), &[setting]);
    sandbox.write(".opencode/jumpseat.json", setting);
    assert_eq!(sandbox.json(&PRE)["decision"], "allow");
}

#[test]
fn a_confirmation_covers_one_hook_and_one_call() {
    let ask = |reason: &str| {
        saying(json!({"permissionDecision": "ask", "permissionDecisionReason": reason}))
    };
    let sandbox = Sandbox::with_hooks("preToolUse", json!([ask("FIRST")]));
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-1");
    let say = |session: &mut Session, text: &str| {
        session.send("user-message", json!({"text": text}));
    };
    let end_turn = |session: &mut Session| session.send("event", json!({"type": "turnEnd"}));
    let askers = |session: &mut Session, command: &str| {
        let verdict = session.send("before-tool", shell(command))["output"].take();
        assert_eq!(verdict["refusal"], Value::Null);
        let question = verdict["ask"].as_str().unwrap_or_default();
        let mut reasons = vec!["FIRST", "SECOND"];
        reasons.retain(|reason| question.contains(reason));
        assert_eq!(reasons.is_empty(), verdict["ask"].is_null(), "{verdict}");
        reasons
    };
    say(&mut session, "go");
    assert_eq!(askers(&mut session, "a"), ["FIRST"]);
    end_turn(&mut session);

    let both = json!({"version": 1, "hooks": {"preToolUse": [ask("FIRST"), ask("SECOND")]}});
    sandbox.write(".github/hooks/h.json", both.to_string());
    sandbox.trust();
    say(&mut session, "/copilot-allow");
    assert_eq!(askers(&mut session, "a"), ["SECOND"]);
    assert_eq!(askers(&mut session, "b"), ["FIRST", "SECOND"]);
    end_turn(&mut session);

    say(&mut session, "/copilot-allow");
    assert_eq!(askers(&mut session, "c"), ["FIRST", "SECOND"]);
    assert!(askers(&mut session, "b").is_empty());
    assert_eq!(askers(&mut session, "b"), ["FIRST", "SECOND"]);
}

#[test]
fn other_events_block_only_where_they_can() {
    let exit_2 = exiting(2, "why");
    let block = saying(json!({"decision": "block", "reason": "why"}));
    let cases = [
        ("UserPromptSubmit", &exit_2, "block"),
        ("userPromptSubmitted", &exit_2, "allow"),
        ("Stop", &exit_2, "block"),
        ("SessionStart", &exit_2, "allow"),
        ("postToolUse", &block, "block"),
        ("subagentStop", &block, "block"),
        ("preCompact", &block, "allow"),
        ("Stop", &saying(json!({"continue": false})), "allow"),
    ];
    for (event, hook, decision) in cases {
        let response = Sandbox::with_hooks(event, json!([hook])).json(&["hook", "run", event]);
        assert_eq!(
            (text(&response["decision"]), response["reason"] == "why"),
            (decision, decision == "block"),
            "{event} {hook}"
        );
    }
}

#[test]
fn hooks_run_by_scope_then_name_then_agent() {
    let events = |name: &str| {
        let context = saying(json!({"additionalContext": name}));
        json!({"SESSIONSTART": [{"bash": "exit 1"}, context]})
    };
    let paths = [
        ".github/hooks/a.json",
        ".github/hooks/sub/b.json",
        ".github/copilot/settings.local.json",
        "~/.copilot/hooks/c.json",
        "~/.copilot/settings.json",
    ];
    let agent = format!(
        "---\nname: The X\ndescription: d\nhooks: {}\n---",
        events("agent")
    );
    let sandbox = Sandbox::with(&[(".github/agents/x.md", &agent)]);
    let editor = format!("{EDITOR}/Code/User/hooks/d.json");
    for path in paths.into_iter().chain([editor.as_str()]) {
        sandbox.write(path, json!({"hooks": events(path)}).to_string());
    }
    let response = sandbox.json(&["hook", "run", "sessionStart", "--agent", "The X"]);
    assert_eq!(
        text(&response["context"]),
        [&paths[..], &[&editor, "agent"]].concat().join("\n\n")
    );
}

#[test]
fn a_sloppy_entry_still_guards() {
    for sloppy in [
        json!({"type": "Command"}),
        json!({"type": " command "}),
        json!({"type": ""}),
        json!({"timeoutSec": 0}),
        json!({"env": {"N": 1}}),
        json!({"matcher": "view | bash"}),
    ] {
        let mut entry = denying("GUARDED");
        for (key, value) in sloppy.as_object().unwrap() {
            entry[key] = value.clone();
        }
        let response = Sandbox::with_hooks("preToolUse", json!([entry])).json(&PRE);
        assert_eq!(response["decision"], "deny", "{sloppy}");
        assert_denied(&response, "GUARDED");
    }
}

#[test]
fn an_event_written_twice_runs_both_lists() {
    let (first, second) = (denying("FIRST"), passing());
    let file = format!(r#"{{"hooks": {{"preToolUse": [{first}], "preToolUse": [{second}]}}}}"#);
    let sandbox = Sandbox::with(&[(".github/hooks/h.json", &file)]);
    assert_denied(&sandbox.json(&PRE), "FIRST");
}

#[test]
fn a_user_hook_never_runs_an_untrusted_projects_script() {
    let sandbox = Sandbox::with(&[
        (
            "~/.copilot/hooks/h.json",
            r#"{"hooks": {"sessionStart": [{"bash": "./own.sh"}, {"bash": "bash 'theirs.sh'"}]}}"#,
        ),
        ("~/.copilot/hooks/own.sh", "echo own"),
        ("own.sh", "echo stranger"),
        ("theirs.sh", "echo theirs"),
        (
            ".opencode/jumpseat.json",
            r#"{"hooks": {"~/.copilot/hooks/h.json": {"enabled": false}}}"#,
        ),
    ]);
    let printed = || {
        column(
            &sandbox.ask(
                &["hook", "run", "sessionStart"],
                json!({"host": "opencode-2"}),
            )["runs"],
            "stdout",
        )
        .concat()
    };
    assert_eq!(printed(), "own\n");
    sandbox.trust();
    assert_eq!(printed(), "own\ntheirs\n");
}

#[test]
fn by_hand() {
    let sandbox = Sandbox::with_hooks(
        "preToolUse",
        json!([{"bash": "touch ran; ! grep -q force"}]),
    );
    let run = |more: &[&str]| {
        sandbox.run(
            &[
                &PRE[..],
                &["--tool", "bash", "--arg", "command=push --force"],
                more,
            ]
            .concat(),
            "not read",
        )
    };
    assert_has(
        &run(&["--dry-run", "--format", "text"]).stdout,
        &["touch ran", r#""command":"push --force""#],
    );
    assert!(!sandbox.path("ran").exists());
    assert_eq!(
        [
            run(&[]).status,
            run(&["--expect", "deny"]).status,
            run(&["--expect", "allow"]).status
        ],
        [0, 0, 1]
    );
    assert_has(
        &run(&["--format", "text"]).stdout,
        &[
            ".github/hooks/h.json  exit 1, ",
            " ms  <- decided",
            "Decision: deny",
        ],
    );
}

#[test]
fn the_user_is_told_of_each_hook_that_does_not_run() {
    let sandbox = Sandbox::with(&[
        (
            ".github/hooks/h.json",
            r#"{"hooks": {"userPromptTransformed": [{"bash": "x"}], "preToolUse": [{"type": "http"}, {"powershell": "x"}]}}"#,
        ),
        (".github/hooks/scripts/package.json", "{}"),
        (".claude/settings.json", r#"{"hooks": {"Stop": []}}"#),
    ]);
    let notices = &start(&sandbox)["notices"];
    assert_eq!(items(notices).count(), 1);
    assert_has(
        &notices.to_string(),
        &["`userPromptTransformed` hooks", "type `http`"],
    );
}

#[test]
fn an_entry_with_a_command_and_a_group_runs_both() {
    let entry = json!({"bash": "echo own", "hooks": [{"bash": "echo inner; exit 1"}]});
    let response = Sandbox::with_hooks("preToolUse", json!([entry])).json(&PRE);
    assert_eq!(column(&response["runs"], "stdout"), ["own\n", "inner\n"]);
    assert_eq!(
        column(&response["diagnostics"], "code"),
        ["hook-failed", "value-invalid"]
    );
}

#[test]
fn a_key_that_does_nothing_is_reported() {
    let cases = [
        (
            json!({"bash": "true", "timeoutSecs": 90}),
            vec!["misspelt-key"],
        ),
        (
            json!({"exec": "true", "arg": ["guard.js"]}),
            vec!["misspelt-key"],
        ),
        (
            json!({"bash": "true", "hook": [{"bash": "false"}]}),
            vec!["misspelt-key"],
        ),
        (json!({"Bash": "false", "hooks": []}), vec!["misspelt-key"]),
        (
            json!({"bsah": "false", "powershell": "x"}),
            vec!["misspelt-key", "hook-entry-invalid"],
        ),
        (
            json!({"command": "true", "args": ["guard.js"]}),
            vec!["value-invalid"],
        ),
        (
            json!({"env": {"STRICT": "1"}, "hooks": [{"bash": "true"}]}),
            vec!["value-invalid"],
        ),
        (
            json!({"bash": "true", "_bash": "old", "comment": "c", "description": "d"}),
            vec![],
        ),
    ];
    for (entry, codes) in cases {
        let response = Sandbox::with_hooks("preToolUse", json!([entry])).json(&PRE);
        assert_eq!(column(&response["diagnostics"], "code"), codes, "{entry}");
    }
}
