//! What people are shown: `inspect` as text, `doctor`, the sidebar, `context` and `sysprompt base`.

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, shell};

const RULES: &str = ".opencode/system-prompts.json";
const SYSTEM: &str = "BASE\nYou are powered by the model named m\nInstructions from: AGENTS.md\nOURS\n\
    Skills provide specialized instructions.\n<available_skills>\nLISTED\n</available_skills>";

fn shown(sandbox: &Sandbox, args: &[&str]) -> String {
    sandbox
        .run(&[args, &["--format", "text"]].concat(), "")
        .stdout
}

/// A request of OpenCode 1 to the model `p/ID`, after reads of `paths`.
fn request(session: &mut Session, id: &str, paths: &[&str]) -> Value {
    let prompt = json!({"model": {"providerID": "p", "id": id}, "system": [SYSTEM]});
    session.send(
        "model-request",
        json!({"prompt": prompt, "steps": [{"paths": paths}]}),
    )
}

fn under_agent<'a>(sandbox: &'a Sandbox, agent: &str) -> Session<'a> {
    let mut session = Session::on(sandbox, "opencode-1");
    session.request["session"]["agent"] = agent.into();
    session
}

#[test]
fn inspect_fits_one_screen_and_starts_with_the_worst_problem() {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([passing()]));
    for index in 0..60 {
        sandbox.write(
            &format!(".github/prompts/p{index}.prompt.md"),
            "---\ndescription: a: b\n---\nGo.",
        );
    }
    sandbox.write(".github/agents/zed.agent.md", "No header.");
    sandbox.trust();
    let page = shown(&sandbox, &["inspect"]);
    let lines = Vec::from_iter(page.lines());
    assert!(lines.len() <= 40, "{page}");
    assert_eq!(lines[0], "61 problems");
    assert_has(lines[1], &["zed.agent.md"]);
    assert_has(
        &page,
        &[
            "fix: add `description:`",
            "more: `jumpseat inspect problems`",
            "60 active",
        ],
    );

    assert_has(
        &shown(&sandbox, &["inspect", "problems"]),
        &["p9.prompt.md"],
    );
    let prompts = shown(&sandbox, &["inspect", "prompts"]);
    assert!(
        prompts.contains("p59") && !prompts.contains("zed"),
        "{prompts}"
    );
    let all = shown(&sandbox, &["inspect", "--all"]);
    assert!(all.contains("p59") && !all.contains("toolArgs"), "{all}");
    assert_has(&shown(&sandbox, &["hook", "list"]), &["toolArgs"]);
    assert_eq!(
        sandbox.json(&["inspect", "hooks"]),
        sandbox.json(&["inspect"])
    );

    let mut session = Session::on(&sandbox, "opencode-2");
    assert!(session.command("/copilot-inspect").lines().count() <= 40);
    assert_has(&session.command("/copilot-inspect Prompts"), &["p59"]);
    assert_has(
        &session.command("/copilot-inspect what"),
        &["takes `all`", "skills"],
    );
}

/// The checks of that name that are not green.
fn faults(sandbox: &Sandbox, name: &str) -> String {
    let report = sandbox.run(&["doctor", "--format", "json"], "").json();
    let is_fault = |check: &&Value| check["name"] == name && check["status"] != "ok";
    json!(Vec::from_iter(items(&report["checks"]).filter(is_fault))).to_string()
}

/// With nothing on PATH, so that `doctor` finds no OpenCode of this machine's.
fn without_path(mut sandbox: Sandbox) -> Sandbox {
    sandbox
        .env
        .push(("PATH", sandbox.path("~/bin").display().to_string()));
    sandbox
}

#[test]
fn doctor_is_not_green_while_a_server_cannot_start() {
    let servers = json!({"mcpServers": {
        "gone": {"command": "no-such"},
        "keyless": {"url": "https://a.example", "headers": {"K": "${NO_KEY}"}},
        "fine": {"command": real(BINARY.as_ref())},
    }});
    let sandbox = without_path(Sandbox::with(&[(".mcp.json", &servers.to_string())]));
    assert_has(&faults(&sandbox, "trust"), &["3 MCP servers will not run"]);
    sandbox.trust();
    assert_has(
        &faults(&sandbox, "MCP servers"),
        &["no-such is not installed", "NO_KEY"],
    );

    let mut session = Session::on(&sandbox, "opencode-2");
    session.say("hello");
    assert_eq!(faults(&sandbox, "latest session"), "[]");
    let failures = json!([{"name": "fine", "status": "failed", "error": "Connection closed"}]);
    let response = session.send(
        "event",
        json!({"type": "serversFailed", "failures": failures}),
    );
    assert_has(&faults(&sandbox, "latest session"), &["`fine` failed"]);
    assert_eq!(
        response["sidebar"]["footer"]["text"],
        "jumpseat: 3 MCP servers down"
    );
}

#[test]
fn doctor_is_not_green_after_a_guard_has_crashed() {
    for (guard, has_failed) in [(denying("no"), false), (exiting(7, "oops"), true)] {
        let sandbox = Sandbox::with_hooks("preToolUse", json!([guard]));
        sandbox.trust();
        Session::on(&sandbox, "opencode-2").verdict("ls");
        let found = faults(&without_path(sandbox), "latest session");
        assert_eq!(found.contains("h.json crashed"), has_failed, "{found}");
    }
}

#[test]
fn the_sidebar_follows_the_session_and_comes_only_when_it_has_changed() {
    let lines = |response: &Value| column(&response["sidebar"]["lines"], "text").join("|");
    let empty = Sandbox::with(&[("AGENTS.md", "Ours.")]);
    assert!(request(&mut under_agent(&empty, "build"), "m", &["a.ts"])["sidebar"].is_null());

    let sandbox = Sandbox::with_hooks("preToolUse", json!([denying_word("forbidden")]));
    sandbox.write(".github/copilot-instructions.md", "Always.");
    sandbox.write(
        ".github/instructions/api.instructions.md",
        "---\napplyTo: '*.ts'\n---\nApi.",
    );
    sandbox.trust();
    let mut session = under_agent(&sandbox, "build");
    let first = request(&mut session, "m", &["a.md"]);
    assert_eq!(
        lines(&first),
        "jumpseat|Always on| copilot-instructions.md|Guards| h.json: 0 denied"
    );
    assert!(first["sidebar"]["footer"].is_null());
    assert!(session.send("before-tool", shell("ls"))["sidebar"].is_null());

    let read = request(&mut session, "m", &["a.ts"]);
    assert_has(&lines(&read), &["Applied to files| api|"]);
    assert_eq!(read["sidebar"]["footer"]["text"], "jumpseat: rule api");
    assert!(session.denies("forbidden") && session.denies("forbidden"));

    // A plugin that is loaded anew has no memory.
    sandbox.write(
        ".github/hooks/new.json",
        json!({"hooks": {"preToolUse": [passing()]}}).to_string(),
    );
    let resumed = under_agent(&sandbox, "build").send("user-message", json!({"text": "more"}));
    assert_has(
        &lines(&resumed),
        &[
            "Waiting for approval| new.json",
            " api|",
            "h.json: 2 denied",
        ],
    );
    assert_eq!(
        resumed["sidebar"]["footer"]["text"],
        "jumpseat: approval needed, rule api"
    );
}

#[test]
fn context_has_the_sizes_of_the_last_request_and_none_of_its_text() {
    let server = json!({"mcpServers": {"db": {"command": BINARY}}}).to_string();
    let rule = "---\napplyTo: '*.ts'\n---\nRULE-TEXT";
    let sandbox = Sandbox::with(&[
        (".mcp.json", &server),
        (".github/instructions/a.instructions.md", rule),
    ]);
    sandbox.trust();
    let mut session = under_agent(&sandbox, "build");
    session.say("hello");
    assert_has(&sandbox.run(&["context"], "").stderr, &["send a message"]);
    let output = request(&mut session, "m", &["a.ts"])["output"].take();
    let tools = json!({"read": 300, "db_query": 5000, "db_drop": 100, "db_unseen": null});
    session.send(
        "event",
        json!({"type": "turnEnd", "request": {"tools": tools, "conversation": 900}}),
    );

    let context = sandbox.json(&["context", "--session", "main"]);
    let system: usize = items(&output["system"])
        .map(|own| own.to_string().len() - 2)
        .sum();
    assert_eq!(context["bytes"], system + 5400 + 900);
    assert_eq!(context["items"][0]["name"], "the MCP server db");
    assert_eq!(
        column(&context["items"][0]["items"], "name"),
        ["query", "drop"]
    );
    let names = column(&context["items"], "name").join("|");
    assert_has(
        &names,
        &[
            "base prompt",
            "environment",
            "AGENTS.md",
            "list of skills",
            "a.instructions.md",
            "conversation",
        ],
    );
    assert_has(&context["notices"].to_string(), &["not counted: db_unseen"]);
    assert_has(
        &session.command("/copilot-context"),
        &["█", "the tool read"],
    );
    let stored = sandbox.read("~/.local/state/jumpseat/sessions/main/last-request.json");
    assert!(
        stored.contains("AGENTS.md") && !stored.contains("OURS") && !stored.contains("RULE-TEXT")
    );
}

#[test]
fn the_base_prompt_is_kept_for_each_model_but_never_an_agents_own() {
    let sandbox = Sandbox::with(&[
        (
            RULES,
            r#"{"rules": [{"mode": "replace", "prompt": "REPLACED"}]}"#,
        ),
        (
            "opencode.json",
            r#"{"agent": {"plan": {"prompt": "The project's."}}}"#,
        ),
    ]);
    let base = |args: &[&str]| sandbox.run(&[&["sysprompt", "base"], args].concat(), "");
    for agent in ["plan", "explore"] {
        request(&mut under_agent(&sandbox, agent), "m", &[]);
    }
    let unseen = base(&[]);
    assert_eq!(unseen.status, 2);
    assert_has(&unseen.stderr, &["opencode run hello"]);

    request(&mut under_agent(&sandbox, "build"), "a/b:c", &[]);
    assert_eq!(base(&["--model", "p/a/b:c"]).stdout, "BASE\n");
    assert_eq!(base(&["--format", "json"]).json()["model"], "p/a/b:c");
    assert_has(
        &base(&["--model", "p/m"]).stderr,
        &["--model p/m hello", "p/a/b:c"],
    );
}

#[test]
fn a_rule_matches_the_agent_by_any_of_its_names() {
    let rule = |agent| json!({"match": {"agent": agent}, "mode": "append", "prompt": format!("FOR-{agent}")});
    let rules = json!({"rules": [rule("plan"), rule("Code Reviewer"), rule("review")]});
    let agent = "---\nname: Code Reviewer\ndescription: d\n---\nReview.";
    let sandbox = Sandbox::with(&[
        (RULES, &rules.to_string()),
        (".github/agents/review.agent.md", agent),
    ]);
    for (agent, expected) in [("plan", vec![0]), ("review", vec![1, 2]), ("build", vec![])] {
        let response =
            sandbox.json(&["sysprompt", "transform", "--model", "p/m", "--agent", agent]);
        let applied = Vec::from_iter(items(&response["applied"]).map(|own| &own["ruleIndex"]));
        assert_eq!(json!(applied), json!(expected), "{agent}");
    }
    assert_has(
        &request(&mut under_agent(&sandbox, "plan"), "m", &[]).to_string(),
        &["FOR-plan"],
    );
}

#[test]
fn hiding_skill_drops_opencodes_list_and_moves_its_skills_to_ours() {
    let skill = |name| format!("---\nname: {name}\ndescription: d\n---\nSteps.");
    let rules = json!({"rules": [
        {"match": {"modelID": "small"}, "hideTools": ["skill"], "toolDescriptions": "short"},
        {"match": {"modelID": "small"}, "toolDescriptions": {"Bash": "Runs it."}},
    ]});
    let sandbox = Sandbox::with(&[
        (RULES, &rules.to_string()),
        (".claude/skills/theirs/SKILL.md", &skill("theirs")),
        (".github/skills/ours/SKILL.md", &skill("ours")),
    ]);
    let mut session = under_agent(&sandbox, "build");
    for (model, is_listed) in [("small", false), ("large", true)] {
        let system = request(&mut session, model, &[])["output"]["system"].to_string();
        assert_eq!(
            (system.contains("LISTED"), system.contains("OURS")),
            (is_listed, true)
        );
    }
    let message = json!({"text": "go", "model": {"providerID": "p", "id": "small"}});
    let output = &session.send("user-message", message)["output"];
    assert_has(
        text(&output["toolTexts"]["copilot_skill"]),
        &["ours", "theirs"],
    );
    assert_eq!(output["toolTexts"]["bash"], "Runs it.");
    assert!(output["shortTools"]["maxLength"].is_number());
}

#[test]
fn a_rule_that_drops_agents_md_is_named() {
    let cases = [
        (json!(null), Some("warning")),
        (json!(false), Some("note")),
        (json!(true), None),
    ];
    for (preserves, severity) in cases {
        let rule = json!({"mode": "replace", "prompt": "p", "preserveDynamic": preserves});
        let sandbox = Sandbox::with(&[(RULES, &json!({"rules": [rule]}).to_string())]);
        let found = sandbox.run(&["check", "--format", "json"], "").json();
        assert_eq!(
            column(&found["diagnostics"], "severity"),
            Vec::from_iter(severity)
        );
        let page = shown(&sandbox, &["inspect", "problems"]);
        assert_eq!(
            page.contains("drops AGENTS.md"),
            severity.is_some(),
            "{page}"
        );
    }
}

#[test]
fn cost_counts_the_agent_that_a_prompt_brings() {
    let agent = format!("---\ndescription: d\n---\n{}", "word ".repeat(1000));
    let sandbox = Sandbox::with(&[
        (".github/agents/big.agent.md", &agent),
        (".github/prompts/p.prompt.md", "---\nagent: big\n---\nGo."),
    ]);
    let bytes = sandbox.json(&["cost"])["prompts"][0]["bytes"].as_u64();
    assert!((5000..5400).contains(&bytes.unwrap()), "{bytes:?}");
}

#[test]
fn a_session_is_told_that_opencode_is_too_old() {
    let sandbox = Sandbox::with(&[]);
    for (version, is_told) in [("2.1.2", true), ("2.2.5", false)] {
        let mut session = Session::on(&sandbox, "opencode-2").named(version);
        session.send("start", json!({"version": version}));
        assert_eq!(session.say("hello").contains("too old"), is_told);
    }
}
