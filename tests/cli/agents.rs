use serde_json::json;

use crate::sandbox::*;

const AGENT: &str = ".github/agents/a.agent.md";

fn agent(header: &str) -> String {
    format!("---\ndescription: d\n{header}\n---\nBODY")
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
            sandbox.json(&["opencode", "setup"])["agents"],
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
    let setup = sandbox.json(&["opencode", "setup", "--host", "opencode-1"]);
    let allows = |tool: &str| {
        let mut allowed = false;
        for rule in items(&setup["agents"][0]["limits"]["tools"]) {
            let pattern = text(&rule["pattern"]);
            let matches = match pattern.strip_suffix('*') {
                Some(prefix) => tool.starts_with(prefix),
                None => tool == pattern,
            };
            if matches {
                allowed = rule["allow"] == true;
            }
        }
        allowed
    };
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
        ["OpenCode's built-in agent keeps this name; copilot_agent reaches this one"]
    );
    assert_eq!(
        column(&report["prompts"], "reason"),
        ["/p is your own OpenCode command; /copilot-prompt p reaches this one"]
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
        let response = sandbox.ask(
            &["opencode", "message"],
            json!({"agent": "a", "models": models, "currentProvider": provider}),
        );
        assert_eq!(response["model"]["providerID"], chosen, "{wanted}");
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
    let lead = &sandbox.json(&["opencode", "setup"])["agents"][0];
    assert_eq!(
        lead["limits"]["subagents"],
        json!(["tester", "explore", "from-a-plugin"])
    );
    assert_eq!(
        column(&lead["denies"], "resource"),
        ["a", "d*", "fix", "format", "test", "general"]
    );
}

#[test]
fn setup_grows_in_line_with_the_number_of_agents() {
    let size_of_setup = |count: usize| {
        let sandbox = Sandbox::with(&[]);
        for number in 0..count {
            let header = format!("agents: [agent-{:03}]", (number + 1) % count);
            let file = format!(".github/agents/agent-{number:03}.agent.md");
            sandbox.write(&file, agent(&header));
        }
        let setup = sandbox.json(&["opencode", "setup"]);
        assert_eq!(items(&setup["agents"]).count(), count);
        setup.to_string().len()
    };
    let small = size_of_setup(100);
    let large = size_of_setup(400);
    assert!(large < small * 5, "{small} bytes became {large}");
}
