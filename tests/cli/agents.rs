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
        shown["opencodeTools"]
            .as_array_mut()
            .into_iter()
            .for_each(|tools| tools.retain(|tool| !text(tool).starts_with("copilot_")));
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
        let rules = items(&setup["agents"][0]["limits"]["tools"]);
        let matching = rules.filter(|rule| {
            text(&rule["pattern"])
                .strip_suffix('*')
                .map_or(rule["pattern"] == tool, |prefix| tool.starts_with(prefix))
        });
        matching.last().is_some_and(|rule| rule["allow"] == true)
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
