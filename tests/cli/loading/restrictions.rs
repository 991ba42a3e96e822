//! A faulty restriction holds as it was meant, or its file is skipped. Either way the user is told.

use super::*;

const AGENT: &str = ".github/agents/x.agent.md";
const SKILL: &str = ".github/skills/x/SKILL.md";
const INSTRUCTION: &str = ".github/instructions/x.instructions.md";

const NOT_FOR_THE_MODEL: [&str; 8] = [
    "disable-model-invocation: ture",
    "disable-model-invocation: [true",
    "disable-model-invocation: {always: true}",
    "disable-model-invokation: true",
    "disable_model_invocation: true",
    "disableModelInvocation: true",
    "disable-model-invocation true",
    "disable-model-invocation: false\ndisable-model-invocation: true",
];

const NOT_FOR_THE_USER: [&str; 5] = [
    "user-invocable: flase",
    "user-invocable: [false",
    "user-invocible: false",
    "user_invocable: false",
    "user-invocable: true\nuser-invocable: false",
];

/// A trusted project with one file, whose header holds `lines`. The user is told about the file.
#[track_caller]
fn project_with(path: &str, lines: &str) -> Sandbox {
    let file = format!("---\ndescription: d\n{lines}\n---\nBODY\n");
    let sandbox = Sandbox::with(&[(path, &file)]);
    sandbox.trust();
    assert_told(&start(&sandbox), path);
    sandbox
}

/// The project's one entry of that kind, unless it is skipped with a reason.
#[track_caller]
fn unless_skipped(sandbox: &Sandbox, kind: &str) -> Option<Value> {
    let entry = sandbox.json(&["inspect"])[kind][0].clone();
    if entry["status"] == "active" {
        return Some(entry);
    }
    assert_eq!(entry["status"], "skipped");
    assert!(entry["reason"].is_string());
    None
}

#[test]
fn an_agent_that_may_be_meant_for_the_user_alone_is_no_subagent() {
    each_case(&NOT_FOR_THE_MODEL, |lines| {
        let sandbox = project_with(AGENT, lines);
        let modes: &[&str] = match unless_skipped(&sandbox, "agents") {
            Some(_) => &["primary"],
            None => &[],
        };
        assert_eq!(column(&roster(&start(&sandbox)), "mode"), modes);
    });
}

#[test]
fn a_skill_that_may_be_meant_for_the_user_alone_is_kept_from_the_model() {
    each_case(&NOT_FOR_THE_MODEL, |lines| {
        let sandbox = project_with(SKILL, lines);
        let code = match unless_skipped(&sandbox, "skills") {
            Some(skill) => {
                assert_eq!(skill["modelInvocable"], false);
                "user-only"
            }
            None => "not-loaded",
        };
        let ran = load_skill(&sandbox, "x");
        assert_eq!(ran.status, 2, "{}", ran.stdout);
        assert_eq!(ran.json()["error"]["code"], code);
    });
}

#[test]
fn what_may_be_meant_for_the_model_alone_is_not_offered_to_the_user() {
    each_case(&NOT_FOR_THE_USER, |lines| {
        for (kind, path) in [("agents", AGENT), ("skills", SKILL)] {
            if let Some(entry) = unless_skipped(&project_with(path, lines), kind) {
                assert_eq!(entry["userInvocable"], false, "{entry}");
            }
        }
    });
}

#[test]
fn an_instruction_that_may_exclude_the_coding_agent_is_skipped() {
    let headers = [
        "excludeAgent: coding-agnet",
        "excludeAgent: [code-review, coding_agent]",
        "excludeAgent: {coding-agent: true}",
        "excludeAgents: coding-agent",
        "exclude-agent: coding-agent",
        "excludeAgent: code-review\nexcludeAgent: coding-agent",
    ];
    each_case(&headers, |lines| {
        let sandbox = project_with(INSTRUCTION, lines);
        assert_eq!(unless_skipped(&sandbox, "instructions"), None);
    });
}

#[test]
fn an_agent_that_may_be_meant_for_the_cloud_alone_is_skipped() {
    let headers = [
        "target: github-copliot",
        "target: github_copilot",
        "target: {github-copilot: true}",
        "traget: github-copilot",
        "target: vscode\ntarget: github-copilot",
    ];
    each_case(&headers, |lines| {
        assert_eq!(unless_skipped(&project_with(AGENT, lines), "agents"), None);
    });
}

#[test]
fn faulty_tools_never_grant_the_shell() {
    let headers = [
        "tool: [read]",
        "toosl: [read]",
        "tools: {read: true}",
        "tools [read]",
        "tools: ['*']\ntools: [read]",
        "tools: [read]\ntools: ['*']",
        "tools: ['*']\nTools: [read]",
    ];
    each_case(&headers, |lines| {
        if let Some(agent) = unless_skipped(&project_with(AGENT, lines), "agents") {
            let tools = agent["opencodeTools"].to_string();
            assert!(
                tools.contains("read") && !tools.contains("shell"),
                "{tools}"
            );
        }
    });
}

#[test]
fn an_agent_never_runs_without_its_guard() {
    let guard = format!("{{preToolUse: [{}]}}", guard());
    let other = "{sessionStart: [{bash: 'true'}]}";
    let headers = [
        format!("hook: {guard}"),
        format!("hooks: [{guard}]"),
        format!("hooks: {other}\nhooks: {guard}"),
        format!("hooks: {guard}\nhooks: {other}"),
        format!("hooks: {other}\nHooks: {guard}"),
    ];
    each_case(&headers, |lines| {
        let sandbox = project_with(AGENT, lines);
        if unless_skipped(&sandbox, "agents").is_some() {
            assert_guarded(&sandbox, Some("x"));
        }
    });
}

#[test]
fn a_repeated_key_in_a_hook_file_drops_no_hook() {
    let mut expected = [command_of(&guard()), command_of(&passing())];
    expected.sort_unstable();
    let guard = format!(r#""preToolUse": [{}]"#, guard());
    let other = format!(r#""preToolUse": [{}]"#, passing());
    let other_event = format!(r#""sessionStart": [{}]"#, passing());
    let members = [
        format!(r#""hooks": {{{guard}}}, "hooks": {{{other_event}}}"#),
        format!(r#""hooks": {{{other_event}}}, "hooks": {{{guard}}}"#),
        format!(r#""hooks": {{{guard}}}, "hooks": {{{other}}}"#),
        format!(r#""hooks": {{{other_event}}}, "Hooks": {{{guard}}}"#),
        format!(r#""Hooks": {{{guard}}}, "hooks": {{{other_event}}}"#),
    ];
    each_case(&members, |members| {
        for path in [".github/hooks/h.json", ".github/copilot/settings.json"] {
            let sandbox = Sandbox::with(&[(path, &format!("{{{members}}}"))]);
            sandbox.trust();
            assert_guarded(&sandbox, None);
            let hooks = active(&sandbox, "hooks");
            let mut commands = column(&hooks, "command");
            commands.sort_unstable();
            assert_eq!(commands, expected);
            assert_told(&start(&sandbox), path);
        }
    });
}

#[test]
fn the_length_of_the_prose_before_apply_to_changes_nothing() {
    let outcome = |words: usize| {
        let prose = "prose ".repeat(words);
        let file = format!("# Title\n{prose}\n---\napplyTo: '*.ts'\n---\nBODY");
        let sandbox = Sandbox::with(&[(INSTRUCTION, &file)]);
        let unrelated = sandbox.json(&["instructions-for", "a.py"]);
        assert_eq!(unrelated["instructions"], json!([]));
        assert_told(&start(&sandbox), INSTRUCTION);
        unless_skipped(&sandbox, "instructions")
    };
    each_case(&[350, 2_000, 20_000], |words| {
        assert_eq!(outcome(*words), outcome(1));
    });
}

#[test]
fn a_restriction_at_the_end_of_a_long_header_holds() {
    let comments = "# A remark.\n".repeat(1_000);
    let file = format!("---\n{comments}applyTo: '*.ts'\n---\nBODY");
    let sandbox = Sandbox::with(&[(INSTRUCTION, &file)]);
    let sent = |path| sandbox.json(&["instructions-for", path])["instructions"].clone();
    assert_eq!(column(&sent("a.ts"), "content"), ["BODY"]);
    assert_eq!(sent("a.py"), json!([]));
}

#[test]
fn an_agent_whose_limit_is_nearly_a_key_is_skipped() {
    let headers = [
        "agent: [x]",
        "tools：[read]",
        "tools： [read]",
        "agents：\n  - x",
    ];
    each_case(&headers, |lines| {
        assert_eq!(unless_skipped(&project_with(AGENT, lines), "agents"), None);
    });
}

#[test]
fn the_user_is_told_of_what_looks_like_a_limit_and_is_none() {
    let cases = [
        ("agents", AGENT, "allowed-tools: [read]"),
        ("agents", AGENT, "allowedTools: [read]"),
        ("agents", AGENT, "permissionMode: careful"),
        ("agents", AGENT, "agent: x"),
        ("agents", AGENT, "target: github"),
        ("instructions", INSTRUCTION, "excludeAgent: copilot"),
    ];
    each_case(&cases, |(kind, path, lines)| {
        let sandbox = project_with(path, lines);
        assert!(unless_skipped(&sandbox, kind).is_some());
        assert_has(&check(&sandbox).to_string(), &["limits nothing"]);
    });
}

#[test]
fn a_misspelt_event_in_an_agent_costs_only_its_hooks() {
    let lines = format!(
        "hooks:\n  preToolUes: [{{bash: exit 0}}]\n  preToolUse: [{}]",
        guard()
    );
    assert_guarded(&project_with(AGENT, &lines), Some("x"));
}

#[test]
fn curly_quotes_around_patterns_are_read_as_quotes() {
    each_case(
        &["“**/*.py”", "[‘**/*.py’]", "“*.js, *.py”"],
        |value| {
            let sandbox = project_with(INSTRUCTION, &format!("applyTo: {value}"));
            assert_warns(&check(&sandbox), "value-invalid", INSTRUCTION);
            let applies_to = |file| {
                sandbox
                    .json(&["instructions-for", file])
                    .to_string()
                    .contains("BODY")
            };
            assert!(applies_to("src/a.py"));
            assert!(!applies_to("src/a.rs"));
        },
    );
}

#[test]
fn a_list_under_a_second_hooks_key_does_not_silence_the_guard() {
    let hooks = format!(r#""hooks": {{"preToolUse": [{}]}}"#, guard());
    each_case(&[r#""hooks": []"#, r#""hooks": [{}]"#], |list| {
        for file in [
            format!("{{{list}, {hooks}}}"),
            format!("{{{hooks}, {list}}}"),
        ] {
            let sandbox = Sandbox::with(&[(".github/hooks/a.json", &file)]);
            sandbox.trust();
            assert_guarded(&sandbox, None);
            assert_has(&check(&sandbox).to_string(), &["the one that is an object"]);
        }
    });
}

#[test]
fn a_mistake_in_the_settings_does_not_send_an_ignored_file() {
    let settings = [
        r#"{"check": {"ignore": ["link-broken"]} "ignore": ["GEMINI.md"]}"#,
        "{\n<<<<<<< ours\n\"ignore\": [\"a.md\"]\n=======\n\"ignore\": [\"GEMINI.md\"]\n>>>>>>> theirs\n}",
        r#"{"ignore": ["*.[ch]", "GEMINI.md" /* "!GEMINI.md" */] "log": true}"#,
        "{ignore: ['GEMINI.md']}",
        r#"{"ignore": "GEMINI.md"}"#,
        r#"{"ignore": ["GEMINI.md", 1]}"#,
    ];
    let request = json!({"kind": "chat", "prompt": {"model": {"providerID": "p", "id": "m"}, "system": ["s"]}});
    for file in [
        ".opencode/jumpseat.json",
        "~/.config/opencode/jumpseat.json",
    ] {
        for text in settings {
            let sandbox = Sandbox::with(&[
                ("GEMINI.md", "PRIVATE"),
                (".github/copilot-instructions.md", "SHARED"),
            ]);
            sandbox.trust();
            let mut session = Session::on(&sandbox, "opencode-2");
            assert_has(
                &session.send("model-request", request.clone()).to_string(),
                &["PRIVATE"],
            );

            sandbox.write(file, text);
            let sent = session.send("model-request", request.clone())["output"].to_string();
            assert!(
                sent.contains("SHARED") && !sent.contains("PRIVATE"),
                "{file} {text}"
            );
            assert_has(
                &session.send("start", json!({}))["notices"].to_string(),
                &["jumpseat.json"],
            );
        }
    }
}

#[test]
fn a_mistake_in_the_settings_turns_no_guard_off() {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([denying("no")]));
    sandbox.write(
        ".opencode/jumpseat.json",
        r#"{"ignore": ["secret*", "hooks": {}}"#,
    );
    assert_denied(
        &sandbox.json(&["hook", "run", "preToolUse", "--tool", "bash"]),
        "no",
    );
}
