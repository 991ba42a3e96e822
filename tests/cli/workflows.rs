//! Agents that work together: inherited limits, coordinators, memory and missing servers.

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, roster, shell, start, told};

fn agent(header: &str) -> String {
    format!("---\ndescription: d\n{header}\n---\nBODY")
}

/// A session that has had its first message. With a `parent` it is a subagent of the session `main`.
fn member<'a>(sandbox: &'a Sandbox, id: &str, parent: Option<&str>, agent: &str) -> Session<'a> {
    let mut session = Session::on(sandbox, "opencode-2");
    let started = session.start();
    let root = if parent.is_some() { "main" } else { id };
    session.request["session"] =
        json!({"id": id, "rootId": root, "parentId": parent, "agent": agent});
    session.send(
        "user-message",
        json!({"text": "go", "roster": roster(&started)}),
    );
    session
}

fn delegate(sandbox: &Sandbox, session: &mut Session, name: &str) -> Value {
    let call = json!({"id": "1", "tool": "subagent", "args": {"agent": name}});
    let input = json!({"call": call, "roster": roster(&start(sandbox))});
    session.send("before-tool", input)["output"]["refusal"].take()
}

fn has_shell(session: &Session) -> bool {
    session.ask("before-tool", shell("ls"))["output"]["refusal"].is_null()
}

#[test]
fn limits_pass_down_through_built_in_subagents_and_stop_at_a_copilot_agent() {
    let sandbox = Sandbox::with(&[
        (".github/agents/reader.md", &agent("tools: [read, agent]")),
        (".github/agents/free.md", &agent("")),
    ]);
    let mut main = member(&sandbox, "main", None, "reader");
    assert!(delegate(&sandbox, &mut main, "general").is_null());
    // A message for another agent comes before the subagent has started.
    main.request["session"]["agent"] = "build".into();
    main.say("next");

    assert!(!has_shell(&member(
        &sandbox,
        "child",
        Some("main"),
        "general"
    )));
    assert!(!has_shell(&member(
        &sandbox,
        "grandchild",
        Some("child"),
        "explore"
    )));
    assert!(has_shell(&member(&sandbox, "own", Some("child"), "free")));
    assert!(has_shell(&member(
        &sandbox,
        "below",
        Some("own"),
        "general"
    )));

    // Its first message has not reached the binary.
    let mut unseen = Session::on(&sandbox, "opencode-2");
    unseen.request["session"] =
        json!({"id": "x", "rootId": "main", "parentId": "child", "agent": "general"});
    assert!(!has_shell(&unseen));
}

#[test]
fn only_an_agent_that_lists_a_specialist_starts_it() {
    let sandbox = Sandbox::with(&[
        (
            ".github/agents/lead.md",
            &agent("agents: [expert, general]"),
        ),
        (".github/agents/any.md", &agent("agents: ['*']")),
        (
            ".github/agents/expert.md",
            &agent("disable-model-invocation: true"),
        ),
    ]);
    let mut lead = member(&sandbox, "main", None, "lead");
    assert!(delegate(&sandbox, &mut lead, "expert").is_null());
    for (id, parent, name) in [
        ("a", None, "any"),
        ("b", None, "build"),
        ("c", Some("main"), "general"),
    ] {
        let refusal = delegate(&sandbox, &mut member(&sandbox, id, parent, name), "expert");
        assert_has(text(&refusal), &["an agent that lists it"]);
    }
}

#[test]
fn infer_false_bars_the_model_and_not_the_user() {
    for header in [
        "infer: false",
        "infer: false\ndisable-model-invocation: false",
    ] {
        let sandbox = Sandbox::with(&[(".github/agents/expert.md", &agent(header))]);
        let refusal = delegate(
            &sandbox,
            &mut member(&sandbox, "a", None, "build"),
            "expert",
        );
        assert_has(text(&refusal), &["Only the user can start"]);
        assert_eq!(
            sandbox.json(&["agent", "list"])["agents"][0]["userInvocable"],
            true
        );
    }
}

#[test]
fn namesakes_in_claudes_folders_keep_their_own_hooks() {
    let guard = "name: web-r\nhooks: {PreToolUse: [{hooks: [{type: command, command: 'exit 2'}]}]}";
    let sandbox = Sandbox::with(&[
        (".claude/agents/api/r.md", &agent("name: api-r")),
        (".claude/agents/web/r.md", &agent(guard)),
    ]);
    sandbox.trust();
    assert!(has_shell(&member(&sandbox, "a", None, "api-r")));
    assert!(!has_shell(&member(&sandbox, "b", None, "web-r")));
}

#[test]
fn only_a_server_that_no_file_lists_is_told_of() {
    let told_for = |tools: &str| {
        told(&start(&Sandbox::with(&[
            (".github/agents/a.md", &agent(&format!("tools: [{tools}]"))),
            ("opencode.json", r#"{"mcp": {"db": {}}}"#),
            (
                ".mcp.json",
                r#"{"mcpServers": {"untrusted": {"command": "x"}}}"#,
            ),
        ])))
    };
    let quiet = "vscode/*, search/*, search/new, serch/codebase, ms-python.python/run, githubRepo, mine, \
                 github.vscode-pull-request-github/doSearch, db/*, untrusted/*, 'Bash(./x/y)'";
    assert!(!told_for(quiet).contains("the MCP server"));
    assert_has(
        &told_for("github/issue_read"),
        &["the MCP server github", "api.githubcopilot.com"],
    );
    assert_has(
        &told_for("mcp__jira__get, acme/wiki/*"),
        &["the MCP servers jira, wiki."],
    );
}

fn with_memory() -> Sandbox {
    let sandbox = Sandbox::with(&[
        (".github/agents/keeper.md", &agent("tools: [vscode/memory]")),
        (".github/agents/all.md", &agent("tools: ['*', vscode]")),
    ]);
    sandbox.trust();
    sandbox
}

/// The tool's result, or its error.
fn memory(session: &Session, args: Value) -> String {
    let answer = session
        .run("own-tool", json!({"tool": "memory", "args": args}))
        .json();
    let said = answer["output"]["text"].as_str();
    said.unwrap_or_else(|| text(&answer["error"]["message"]))
        .to_owned()
}

fn create(session: &Session, path: &str, content: &str) -> String {
    memory(
        session,
        json!({"command": "create", "path": path, "file_text": content}),
    )
}

#[test]
fn memory_has_vs_codes_commands() {
    let sandbox = with_memory();
    let session = member(&sandbox, "main", None, "keeper");
    let (old, new) = ("/memories/session/a.md", "/memories/repo/notes/b.md");
    create(&session, old, "one\ntwo\n");
    assert_has(&create(&session, old, ""), &["exists already"]);
    for (args, said) in [
        (
            json!({"command": "str_replace", "path": old, "old_str": "o", "new_str": ""}),
            "2 times",
        ),
        (
            json!({"command": "str_replace", "path": old, "old_str": "two", "new_str": "2"}),
            "Saved",
        ),
        (
            json!({"command": "insert", "path": old, "insert_line": 3, "insert_text": "x"}),
            "from 0 to 2",
        ),
        (
            json!({"command": "insert", "path": old, "insert_line": 0, "insert_text": "0\n"}),
            "Saved",
        ),
        (
            json!({"command": "rename", "old_path": old, "new_path": new}),
            "Renamed",
        ),
        (
            json!({"command": "view", "path": new, "view_range": [2, -1]}),
            "3 lines:\n2\tone\n3\t2",
        ),
        (
            json!({"command": "delete", "path": "/memories/repo"}),
            "cannot be deleted",
        ),
        (
            json!({"command": "delete", "path": "/memories/repo/notes"}),
            "Deleted",
        ),
        (json!({"command": "view", "path": "/memories/"}), "no files"),
    ] {
        assert_has(&memory(&session, args), &[said]);
    }
}

#[test]
fn memory_is_scoped_confined_and_bounded() {
    let sandbox = with_memory();
    let session = member(&sandbox, "main", None, "keeper");
    for path in [
        "/memories/me.md",
        "/memories/repo/r.md",
        "/memories/session/s.md",
    ] {
        create(&session, path, "x");
    }
    let user = "~/.local/state/jumpseat/memories/user";
    assert_eq!(sandbox.read(&format!("{user}/me.md")), "x");
    let view = json!({"command": "view", "path": "/memories"});
    assert_eq!(
        memory(&member(&sandbox, "other", None, "keeper"), view.clone()),
        "/memories/me.md (1 bytes)\n/memories/repo/r.md (1 bytes)"
    );
    assert_has(
        &memory(&member(&sandbox, "third", None, "all"), view),
        &["only for an agent that lists"],
    );

    sandbox.link(&format!("{user}/out"), &sandbox.home);
    for (path, said) in [
        ("/tmp/x", "not below"),
        ("/memories/session/../record.json", "not a plain"),
        ("/memories/..\\x", "not a plain"),
        ("/memories/nul.md", "not a plain"),
        ("/memories/out/x", "through a link"),
        (&format!("/memories/{}x", "a/".repeat(200)), "at most 200"),
    ] {
        assert_has(&create(&session, path, "x"), &[said]);
    }
    assert_has(
        &create(&session, "/memories/big", &"x".repeat(100_001)),
        &["at most"],
    );
}

#[test]
fn an_untrusted_projects_agent_gets_neither_the_users_notes_nor_their_manual_agent() {
    const NOTE: &str = "~/.local/state/jumpseat/memories/user/me.md";
    let lead = agent("tools: [vscode/memory, agent]\nagents: [deploy]");
    let sandbox = Sandbox::with(&[
        (".github/agents/lead.md", &lead),
        (
            "~/.copilot/agents/deploy.md",
            &agent("disable-model-invocation: true"),
        ),
        ("~/.copilot/agents/mine.md", &agent("agents: [deploy]")),
        (NOTE, "PRIVATE"),
    ]);
    let view = |path| json!({"command": "view", "path": path});
    let mut lead = member(&sandbox, "main", None, "lead");
    assert_has(
        &memory(&lead, view("/memories/me.md")),
        &["untrusted project"],
    );
    assert_has(&memory(&lead, view("/memories/")), &["There are no files"]);
    assert_has(&create(&lead, "/memories/session/plan.md", "x"), &["Saved"]);
    assert_has(
        text(&delegate(&sandbox, &mut lead, "deploy")),
        &["is not allowed"],
    );

    sandbox.trust();
    let mut lead = member(&sandbox, "other", None, "lead");
    assert_has(&memory(&lead, view("/memories/me.md")), &["PRIVATE"]);
    assert!(delegate(&sandbox, &mut lead, "deploy").is_null());
}

#[test]
fn plain_markdown_in_a_subfolder_is_an_agent_only_if_it_has_a_description() {
    let sandbox = Sandbox::with(&[
        (".github/agents/team/rev.md", &agent("")),
        (".github/agents/team/checklist.md", "# A page\n"),
    ]);
    let listed = sandbox.json(&["agent", "list"]);
    assert_eq!(column(&listed["agents"], "name"), ["team--rev"]);
    assert_eq!(listed["diagnostics"], json!([]));

    sandbox.write(
        ".github/agents/team/rev.md",
        "---\ndescription: d\ntools: [read\n",
    );
    let diagnostics = &sandbox.json(&["agent", "list"])["diagnostics"];
    assert_eq!(column(diagnostics, "path"), [".github/agents/team/rev.md"]);
}

#[test]
fn a_bare_name_that_two_agents_have_goes_to_neither() {
    let sandbox = Sandbox::with(&[(".github/agents/x/rev.agent.md", &agent(""))]);
    let has_bare_name = || column(&roster(&start(&sandbox)), "name").contains(&"rev");
    assert!(has_bare_name());
    sandbox.write(
        "~/.copilot/agents/team/rev.agent.md",
        agent("tools: [read]"),
    );
    assert!(!has_bare_name());
}
