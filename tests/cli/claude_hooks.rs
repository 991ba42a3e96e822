//! Hooks in Claude's files mean what they mean in Claude Code.

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, shell};

fn settings(event: &str, matcher: &str, entry: Value) -> String {
    json!({"hooks": {event: [{"matcher": matcher, "hooks": [entry]}]}}).to_string()
}

fn with_hook(event: &str, matcher: &str, entry: Value) -> Sandbox {
    Sandbox::with(&[(".claude/settings.json", &settings(event, matcher, entry))])
}

fn would_run(sandbox: &Sandbox, event: &str, request: Value) -> bool {
    let response = sandbox.ask(&["hook", "run", event, "--dry-run"], request);
    items(&response["runs"]).count() == 1
}

#[test]
fn a_matcher_is_a_list_or_an_unanchored_expression() {
    for (event, matcher, request, expected) in [
        (
            "PreToolUse",
            "Edit, Write",
            json!({"toolName": "write"}),
            true,
        ),
        (
            "PreToolUse",
            "Fetch",
            json!({"toolName": "webfetch"}),
            false,
        ),
        (
            "PreToolUse",
            "Fetch$",
            json!({"toolName": "webfetch"}),
            true,
        ),
        ("PreToolUse", "^Read.+", json!({"toolName": "read"}), false),
        (
            "PreToolUse",
            "^(?!Read)",
            json!({"toolName": "read"}),
            false,
        ),
        (
            "SessionStart",
            "startup|clear",
            json!({"source": "new"}),
            true,
        ),
        (
            "SessionStart",
            "startup|clear",
            json!({"source": "resume"}),
            false,
        ),
        ("PreCompact", "auto", json!({"trigger": "manual"}), false),
        ("SessionEnd", "other", json!({"reason": "complete"}), true),
        ("Stop", "anything", json!({}), true),
    ] {
        let sandbox = with_hook(event, matcher, json!({"command": "true"}));
        assert_eq!(would_run(&sandbox, event, request), expected, "{matcher}");
    }
}

#[test]
fn a_condition_takes_each_subcommand_and_any_doubt() {
    let sandbox = with_hook(
        "PreToolUse",
        "Bash",
        json!({"command": "true", "if": "Bash(git push *)"}),
    );
    for (command, expected) in [
        ("make && git push", true),
        ("git $ACTION", true),
        ("echo 'open", true),
        ("echo git push $HOME", false),
    ] {
        let request = json!({"toolName": "bash", "toolArgs": {"command": command}});
        assert_eq!(
            would_run(&sandbox, "PreToolUse", request),
            expected,
            "{command}"
        );
    }
    let elsewhere = sandbox.json(&[
        "hook",
        "run",
        "preToolUse",
        "--as",
        "copilot-cli",
        "--dry-run",
    ]);
    assert_has(&elsewhere["diagnostics"].to_string(), &["ignores `if`"]);
}

#[test]
fn a_plugins_server_has_the_plugins_name() {
    let kit = "~/.copilot/installed-plugins/team/kit";
    let sandbox = with_hook(
        "PreToolUse",
        "mcp__plugin_kit_db__.*",
        json!({"command": "true"}),
    );
    let installed = json!({"name": "kit", "marketplace": "team", "enabled": true, "cache_path": sandbox.path(kit)});
    sandbox.write(
        "~/.copilot/config.json",
        json!({"installedPlugins": [installed]}).to_string(),
    );
    sandbox.write(
        &format!("{kit}/.mcp.json"),
        r#"{"mcpServers": {"db": {"command": "true"}}}"#,
    );
    for tool in [
        "db_query",
        "db/query",
        "db-query",
        "mcp_db_query",
        "mcp__plugin_kit_db__query",
    ] {
        let response = sandbox.json(&["hook", "run", "preToolUse", "--tool", tool, "--dry-run"]);
        let stdin = text(&response["runs"][0]["stdin"]);
        assert_has(stdin, &[r#""tool_name":"mcp__plugin_kit_db__query""#]);
    }
}

#[test]
fn after_a_tool_a_hook_comments_or_replaces() {
    let specific = |output| json!({"hookSpecificOutput": output});
    for (answer, result, context) in [
        (
            json!({"decision": "block", "reason": "LINT"}),
            Value::Null,
            json!("LINT"),
        ),
        (
            specific(json!({"updatedToolOutput": {"stdout": "NEW", "stderr": ""}})),
            json!("NEW"),
            Value::Null,
        ),
        (
            specific(json!({"updatedMCPToolOutput": "NEW"})),
            Value::Null,
            Value::Null,
        ),
    ] {
        let sandbox = with_hook(
            "PostToolUse",
            "Bash",
            json!({"command": format!("echo '{answer}'")}),
        );
        let response = sandbox.json(&["hook", "run", "postToolUse"]);
        assert_eq!(
            (&response["result"], &response["context"]),
            (&result, &context),
            "{answer}"
        );
    }
}

#[test]
fn plain_text_that_quotes_an_answer_is_only_context() {
    let sandbox = with_hook("UserPromptSubmit", "", json!({"command": "cat notes"}));
    let notes = "Hooks answer with\n{\"decision\": \"block\"}\nor nothing.";
    sandbox.write("notes", notes);
    let response = sandbox.json(&["hook", "run", "UserPromptSubmit"]);
    assert_eq!(
        [&response["decision"], &response["context"]],
        ["allow", notes]
    );
}

#[test]
fn an_async_hook_gets_its_input_and_is_not_waited_for() {
    let command = "until [ -e go ]; do sleep 0.05; done; cat > part; mv part seen; exit 2";
    let sandbox = with_hook("PreToolUse", "", json!({"command": command, "async": true}));
    let response = sandbox.json(&["hook", "run", "preToolUse"]);
    sandbox.write("go", "");
    assert_eq!(response["decision"], "allow");
    eventually(|| sandbox.path("seen").exists());
    assert_has(&sandbox.read("seen"), &["echo hello"]);
}

#[test]
fn the_env_file_reaches_shell_calls_and_context_returns_after_a_compaction() {
    let command =
        r#"echo 'export MODE="$HOME/dev"' >> "$CLAUDE_ENV_FILE"; grep -o '"source":"[a-z]*'"#;
    let sandbox = with_hook("SessionStart", "", json!({"command": command}));
    let copilots = json!({"hooks": {"sessionStart": [{"bash": "echo run >> copilots"}]}});
    sandbox.write(".github/hooks/h.json", copilots.to_string());
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-2");
    let begun = session.send("user-message", json!({"text": "go"}));
    assert_eq!(begun["output"]["context"], r#""source":"startup"#);
    let env = &session.send("before-tool", shell("ls"))["output"]["env"];
    assert_eq!(*env, json!({"MODE": sandbox.path("~/dev")}));

    let chat = json!({"kind": "chat", "prompt": {"model": {"providerID": "p", "id": "m"}, "system": ["BASE"]}});
    assert_eq!(
        session.send("model-request", chat.clone())["output"]["system"],
        json!(["BASE"])
    );
    session.send(
        "model-request",
        json!({"kind": "compaction", "compaction": "auto"}),
    );
    let reloaded = Session::on(&sandbox, "opencode-2").send("model-request", chat);
    assert_has(
        text(&reloaded["output"]["system"][0]),
        &["BASE", r#""source":"compact"#],
    );
    assert_eq!(sandbox.read("copilots"), "run\n");
}

#[test]
fn what_does_nothing_here_is_reported_at_the_start() {
    let skill = "---\nname: s\ndescription: d\ncontext: fork\nhooks: {PreToolUse: []}\n---\n";
    for (file, content, words) in [
        (
            ".claude/skills/s/SKILL.md",
            skill.to_owned(),
            "context: fork",
        ),
        (
            ".opencode/skills/s/SKILL.md",
            skill.to_owned(),
            "guards included",
        ),
        (
            ".claude/commands/c.md",
            "---\nhooks: {}\n---\nGo".to_owned(),
            "guards included",
        ),
        (
            ".claude/settings.json",
            settings("Stop", "", json!({"type": "mcp_tool"})),
            "mcp_tool",
        ),
        (
            ".claude/settings.json",
            settings("Stop", "", json!({"command": "true", "if": "Bash"})),
            "never runs",
        ),
        (
            ".claude/settings.json",
            settings("Stop", "", json!({"command": "true", "asyncRewake": true})),
            "wake",
        ),
    ] {
        let sandbox = Sandbox::with(&[(file, &content)]);
        let begun = Session::on(&sandbox, "opencode-2").send("user-message", json!({"text": "go"}));
        assert_has(&begun["notices"].to_string(), &[file, words]);
    }
}
