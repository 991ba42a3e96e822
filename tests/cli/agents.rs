use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, roster, start};

const AGENT: &str = ".github/agents/a.agent.md";

fn agent(header: &str) -> String {
    format!("---\ndescription: d\n{header}\n---\nBODY")
}

/// A session whose first message has gone to the agent `a`, and the response of its start.
fn session_with_agent<'a>(sandbox: &'a Sandbox, host: &str) -> (Session<'a>, Value) {
    let mut session = Session::on(sandbox, host);
    let started = session.start();
    session.request["session"]["agent"] = json!("a");
    let message = json!({"text": "go", "roster": roster(&started), "models": []});
    session.send("user-message", message);
    (session, started)
}

/// Whether the limits of the agent `a` let a call through.
fn is_within_limits(session: &Session, input: Value) -> bool {
    let refusal = session.ask("before-tool", input)["output"]["refusal"].take();
    if !refusal.is_null() {
        assert_has(text(&refusal), &[AGENT]);
    }
    refusal.is_null()
}

#[test]
fn tools_map_by_intent() {
    let cases = [
        (
            "tools: ['search/codebase']",
            json!(["read", "grep", "glob", "skill"]),
            json!([]),
        ),
        (
            "tools: terminal, Write",
            json!(["shell", "write", "edit", "patch"]),
            json!([]),
        ),
        (
            "tools: [runCommands/runInTerminal, web/fetch, runSubagent]",
            json!(["shell", "subagent", "webfetch"]),
            json!([]),
        ),
        (
            "tools: [read/terminalLastCommand, vscode/runCommand, runTests, nope/*]",
            json!([]),
            json!([
                "read/terminalLastCommand",
                "vscode/runCommand",
                "runTests",
                "nope/*"
            ]),
        ),
        (
            "tools: ['my.db/*', GitHub/get_me, other/edit]",
            json!(["my_db_*", "github_get_me"]),
            json!(["other/edit"]),
        ),
        ("tools: []", json!([]), json!([])),
        ("tools: [read, '*']", json!(null), json!([])),
        ("", json!(null), json!([])),
    ];
    for (header, tools, unmatched) in cases {
        let sandbox = Sandbox::with(&[
            (AGENT, &agent(header)),
            ("opencode.jsonc", r#"{"mcp": {"my.db": {}, "github": {},}}"#),
        ]);
        let mut shown = sandbox.json(&["agent", "show", "a"]);
        if let Some(tools) = shown["opencodeTools"].as_array_mut() {
            tools.retain(|tool| !text(tool).starts_with("copilot_"));
        }
        assert_eq!(
            (&shown["opencodeTools"], &shown["unmatchedTools"]),
            (&tools, &unmatched),
            "{header}"
        );
    }
}

#[test]
fn an_agent_whose_limits_cannot_be_read_is_skipped() {
    for header in [
        "tools: [read",
        "tools:",
        "Tools: [read]",
        "agents: {a: b}",
        "hooks: yes",
        "target: github-copilot",
    ] {
        let sandbox = Sandbox::with(&[(AGENT, &agent(header))]);
        assert_eq!(
            column(&sandbox.json(&["agent", "list"])["agents"], "status"),
            ["skipped"],
            "{header}"
        );
        assert_eq!(
            start(&sandbox)["registration"]["agents"],
            json!([]),
            "{header}"
        );
        assert_eq!(
            sandbox.run(&["agent", "show", "a"], "").json()["error"]["code"],
            "not-loaded"
        );
    }
}

#[test]
fn a_server_grant_reaches_no_other_tool_with_its_prefix() {
    let sandbox = Sandbox::with(&[
        (AGENT, &agent("tools: [apply/*, git/*]")),
        (
            "opencode.json",
            r#"{"mcp": {"apply": {}, "git": {}, "git_hub": {}}}"#,
        ),
    ]);
    let (session, _) = session_with_agent(&sandbox, "opencode-1");
    let allows = |tool| is_within_limits(&session, json!({"call": {"id": "1", "tool": tool}}));
    assert_eq!(
        ["apply_x", "git_log", "apply_patch", "git_hub_push"].map(allows),
        [true, true, false, false]
    );
}

#[test]
fn inspect_shows_a_clash() {
    let sandbox = Sandbox::with(&[
        (".github/agents/Plan.md", &agent("")),
        (".github/agents/README.md", ""),
        (".github/prompts/p.prompt.md", ""),
        ("~/.config/opencode/commands/p.md", ""),
    ]);
    let report = sandbox.json(&["inspect"]);
    assert_eq!(
        column(&report["agents"], "reason"),
        ["OpenCode's built-in agent keeps this name; use this one through copilot_agent"]
    );
    assert_eq!(
        column(&report["prompts"], "reason"),
        ["/p is your own OpenCode command; use this one through /copilot-prompt p"]
    );
}

#[test]
fn a_model_is_matched_by_name_or_id_and_prefers_the_current_provider() {
    let models = json!([{"providerID": "a", "id": "claude-sonnet-4-5", "name": "Sonnet"}, {"providerID": "b", "id": "x", "name": "Claude Sonnet 4.5"}, {"providerID": "b", "id": "gpt-5-mini"}]);
    for (wanted, provider, chosen) in [
        ("Claude Sonnet 4.5 (copilot)", "a", json!("a")),
        ("claude-sonnet-4.5", "b", json!("b")),
        ("GPT-5", "b", json!(null)),
    ] {
        let sandbox = Sandbox::with(&[
            (AGENT, &agent(&format!("model: {wanted}"))),
            ("~/.config/opencode/jumpseat.json", r#"{"useModels": true}"#),
        ]);
        let mut session = Session::on(&sandbox, "opencode-2");
        session.request["session"]["agent"] = json!("a");
        let message = json!({"text": "go", "models": models, "provider": provider});
        let output = session.send("user-message", message)["output"].take();
        assert_eq!(output["text"], "go");
        assert_eq!(output["model"]["providerID"], chosen, "{wanted}");
    }
}

#[test]
fn the_subagents_that_an_agent_may_not_start_are_denied() {
    let sandbox = Sandbox::with(&[
        (
            AGENT,
            &agent("agents: [The Tester, Explore, from-a-plugin]"),
        ),
        (".github/agents/deploy.agent.md", &agent("")),
        (".github/agents/docs.agent.md", &agent("")),
        (".github/agents/fix.agent.md", &agent("")),
        (".github/agents/format.agent.md", &agent("")),
        (".github/agents/test.agent.md", &agent("")),
        (".github/agents/tester.agent.md", &agent("name: The Tester")),
    ]);
    let (session, started) = session_with_agent(&sandbox, "opencode-2");
    let mut names = vec![
        "a",
        "deploy",
        "docs",
        "fix",
        "format",
        "test",
        "tester",
        "general",
        "explore",
        "from-a-plugin",
        "unknown",
    ];
    names.retain(|name| {
        let call = json!({"id": "1", "tool": "subagent", "args": {"agent": name}});
        is_within_limits(&session, json!({"call": call, "roster": roster(&started)}))
    });
    assert_eq!(names, ["tester", "explore", "from-a-plugin"]);
    let lead = &started["registration"]["agents"][0];
    assert_eq!(
        column(&lead["denies"], "resource"),
        ["a", "d*", "fix", "format", "test", "general"]
    );
}

#[test]
fn the_registration_grows_in_line_with_the_number_of_agents() {
    let size_of_start = |count: usize| {
        let sandbox = Sandbox::with(&[]);
        for number in 0..count {
            let header = format!("agents: [agent-{:03}]", (number + 1) % count);
            let file = format!(".github/agents/agent-{number:03}.agent.md");
            sandbox.write(&file, agent(&header));
        }
        let started = start(&sandbox);
        assert_eq!(items(&started["registration"]["agents"]).count(), count);
        started.to_string().len()
    };
    let small = size_of_start(100);
    let large = size_of_start(400);
    assert!(large < small * 5, "{small} bytes became {large}");
}
