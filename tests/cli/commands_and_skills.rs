//! Claude's commands and skills as slash commands, and as the model loads them.

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, first_message, told};

const COMMAND: &str = ".claude/commands/c.md";
const SKILL: &str = ".github/skills/c/SKILL.md";
const KIT: &str = "~/.copilot/installed-plugins/team/kit";

fn skill(header: &str, body: &str) -> String {
    format!("---\ndescription: d\n{header}\n---\n{body}")
}

fn sent(sandbox: &Sandbox, typed: &str) -> String {
    text(&first_message(sandbox, typed)["output"]["text"]).to_owned()
}

fn statuses(sandbox: &Sandbox) -> Vec<String> {
    let list = sandbox.json(&["skill", "list"]);
    let shown = |own: &Value| format!("{} {}", text(&own["name"]), text(&own["status"]));
    items(&list["skills"]).map(shown).collect()
}

fn use_tool(session: &mut Session, tool: &str, name: &str) -> Ran {
    session.say("go");
    session.run("own-tool", json!({"tool": tool, "args": {"name": name}}))
}

#[test]
fn arguments_fill_a_command_or_skill() {
    let manual = "disable-model-invocation: true";
    #[rustfmt::skip]
    let cases = [
        (COMMAND, "", "$1 to $2", "a to b"),
        (COMMAND, "", "$0 to $1", "a to b"),
        (COMMAND, "", "$ARGUMENTS[1] from $0", "b from a"),
        (COMMAND, "arguments: [from, to]", "$from $to $total", "a b $total"),
        (COMMAND, "arguments: from to", "$to $from", "b a"),
        (COMMAND, "", r"\$0 $1,000 $1.50 $10 $1", "$0 $1,000 $1.50 $10 a\n\nb"),
        (COMMAND, "", "${input:x} $NAME", "${input:x} $NAME\n\na b"),
        (SKILL, "", "Ship ${input:tag}", "Ship a b"),
        (COMMAND, "", "$1 $2 `awk '{print $0}'`", "a b `awk '{print $0}'`"),
        (COMMAND, "", "$2", "b\n\na"),
        (SKILL, "", "It costs $2 a day", "It costs $2 a day\n\na b"),
        (SKILL, "", "```\n${input:token}\n```", "```\n${input:token}\n```\n\na b"),
        (SKILL, "", "$0 to $1", "a to b"),
        (SKILL, "", "$API_KEY `awk '{print $1}'`", "$API_KEY `awk '{print $1}'`\n\na b"),
        (SKILL, "argument-hint: <n>", "`gh issue view $1`", "`gh issue view a`\n\nb"),
        (SKILL, manual, "Fix $TICKET", "Fix a b"),
    ];
    each_case(&cases, |(file, header, body, expected)| {
        let sent = sent(&Sandbox::with(&[(file, &skill(header, body))]), "/c a b");
        assert!(sent.ends_with(&format!("\n\n{expected}")), "{sent}");
    });
}

#[test]
fn only_a_manual_skill_brings_its_links() {
    for (header, is_inlined) in [("", false), ("disable-model-invocation: true", true)] {
        let sandbox = Sandbox::with(&[
            (
                SKILL,
                &skill(header, "See [it](${CLAUDE_SKILL_DIR}/more.md)"),
            ),
            (".github/skills/c/more.md", "MORE"),
        ]);
        assert_eq!(sent(&sandbox, "/c").contains("MORE"), is_inlined);
    }
}

#[test]
fn a_skills_agent_counts_as_a_prompts_does() {
    let sandbox = Sandbox::with(&[
        (SKILL, &skill("agent: safe", "Go")),
        (".github/agents/safe.agent.md", &skill("", "")),
    ]);
    assert_eq!(first_message(&sandbox, "/c")["output"]["agent"], "safe");
    sandbox.write(".github/agents/safe.agent.md", skill("tols: [read]", ""));
    let blocked = &first_message(&sandbox, "/c")["output"]["blocked"];
    assert_has(text(blocked), &["/c was not run"]);
}

#[test]
fn an_agents_body_gets_claudes_variables() {
    let agent = skill("", "Run ${CLAUDE_PROJECT_DIR}/a.sh");
    let shown = Sandbox::with(&[(".claude/agents/a.md", &agent)]).json(&["agent", "show", "a"]);
    assert_has(text(&shown["text"]), &["/project/a.sh"]);
}

#[test]
fn claudes_longer_names_reach_a_file_whose_name_is_taken() {
    let sandbox = Sandbox::with(&[
        (".claude/commands/db/apply.md", "OF-DB"),
        (".claude/commands/spec/apply.md", "OF-SPEC"),
        ("~/.claude/skills/apply/SKILL.md", &skill("", "PERSONAL")),
        (".github/skills/list/SKILL.md", &skill("", "OF-PROJECT")),
        (&format!("{KIT}/skills/list/SKILL.md"), &skill("", "OF-KIT")),
        (
            &format!("{KIT}/commands/go.md"),
            "${CLAUDE_PLUGIN_ROOT}/s.sh",
        ),
    ]);
    let kit = json!({"name": "kit", "marketplace": "team", "enabled": true, "cache_path": sandbox.path(KIT)});
    let config = json!({"installedPlugins": [kit]});
    sandbox.write("~/.copilot/config.json", config.to_string());
    let cases = [
        ("/apply", "OF-DB"),
        ("/db:apply", "OF-DB"),
        ("/spec:apply", "OF-SPEC"),
        ("/list", "OF-PROJECT"),
        ("/kit:list", "OF-KIT"),
        ("/kit:go", "team/kit/s.sh"),
    ];
    each_case(&cases, |(typed, part)| {
        assert_has(&sent(&sandbox, typed), &[part])
    });
}

#[test]
fn the_user_and_the_model_are_told_that_a_command_was_not_run() {
    let sandbox = Sandbox::with(&[(COMMAND, "Now: !`touch ran` and `a!`b`")]);
    let response = first_message(&sandbox, "/c");
    assert_has(
        text(&response["output"]["text"]),
        &["!`touch ran`", "have not been run"],
    );
    assert_has(&told(&response), &["run first: touch ran."]);
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn copilot_prompt_makes_the_checks_of_the_slash_command() {
    const AGENT: &str = ".github/agents/a.agent.md";
    let sandbox = Sandbox::with(&[
        (
            ".github/prompts/p.prompt.md",
            &skill("agent: a\ntools: [read]", "Do ${input:x}"),
        ),
        (
            "~/.config/opencode/jumpseat.json",
            r#"{"enforcePromptTools": true}"#,
        ),
    ]);
    let mut session = Session::on(&sandbox, "opencode-2");
    for (header, cause) in [
        ("tols: [read]", "is not loaded"),
        ("disable-model-invocation: true", "only the user"),
    ] {
        sandbox.write(AGENT, skill(header, "AGENT-BODY"));
        assert_has(
            &use_tool(&mut session, "copilot_prompt", "p").stdout,
            &[cause],
        );
    }
    sandbox.write(AGENT, skill("", "AGENT-BODY"));
    let response = use_tool(&mut session, "copilot_prompt", "p").json();
    assert_has(text(&response["output"]["text"]), &["AGENT-BODY"]);
    assert_has(&told(&response), &["no value for x"]);
    assert_has(
        text(&session.verdict("ls")["refusal"]),
        &["limited by `tools`"],
    );
}

#[test]
fn skills_that_opencode_finds_are_listed_and_can_be_turned_off() {
    let mut sandbox = Sandbox::with(&[
        (".agents/skills/a/SKILL.md", &skill("name: alias", "A")),
        (".claude/skills/b/SKILL.md", &skill("name: b", "B")),
        ("more/c/SKILL.md", &skill("", "C")),
        ("~/.claude/skills/d/SKILL.md", &skill("name: d", "D")),
        (
            ".github/copilot/settings.json",
            r#"{"disabledSkills": ["alias"], "skillDirectories": ["more"]}"#,
        ),
    ]);
    assert_eq!(statuses(&sandbox), ["a active", "b active", "d active"]);
    assert_has(&sandbox.json(&["cost"]).to_string(), &["OpenCode lists"]);
    sandbox.trust();
    assert_eq!(
        statuses(&sandbox),
        ["a skipped", "b active", "c active", "d active"]
    );
    let call = json!({"call": {"id": "1", "tool": "skill", "args": {"name": "alias"}}});
    let mut session = Session::on(&sandbox, "opencode-1");
    session.say("go");
    let verdict = session.send("before-tool", call);
    assert_has(text(&verdict["output"]["refusal"]), &["not available"]);

    sandbox
        .env
        .push(("OPENCODE_DISABLE_CLAUDE_CODE", "1".into()));
    assert_eq!(
        statuses(&sandbox),
        ["a skipped", "b skipped", "c active", "d skipped"]
    );
}

#[test]
fn a_description_may_run_on_without_an_indent() {
    let example = "Use it.\n\n<example>\nContext: a\nuser: \"b\"\n</example>";
    let cases = [
        (
            example,
            "Use it. <example> Context: a user: \"b\" </example>",
        ),
        ("One.\n\nTwo.", "One. Two."),
        (">\nOne\ntwo", "One two"),
        ("\nOne\ntwo", "One two"),
    ];
    each_case(&cases, |(written, meant)| {
        let file = format!("---\ndescription: {written}\ntools: [read]\n---\nBody");
        let list = Sandbox::with(&[(".github/agents/a.md", &file)]).json(&["agent", "list"]);
        assert_eq!(list["agents"][0]["description"], *meant);
        assert_eq!(list["agents"][0]["tools"], json!(["read"]));
    });
}

#[test]
fn workflows() {
    crate::rows::assert_rows_hold("workflows");
}
