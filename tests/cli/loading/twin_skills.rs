//! A Copilot skill stays in use when OpenCode finds one of the same name by itself.

use super::*;

const SKILL: &str = ".github/skills/ship/SKILL.md";
const TWINS: [&str; 4] = [
    ".claude/skills/ship/SKILL.md",
    ".agents/skills/ship/SKILL.md",
    "~/.claude/skills/ship/SKILL.md",
    "~/.agents/skills/ship/SKILL.md",
];
const LOAD_BY_MODEL: &str = r#"{"tool": "copilot_skill", "name": "ship"}"#;

#[track_caller]
fn assert_command_gives(sandbox: &Sandbox, body: &str) {
    assert_eq!(column(&active(sandbox, "skills"), "path"), [SKILL]);
    for host in ["opencode-2", "opencode-1"] {
        let setup = sandbox.ask(&["opencode", "setup"], json!({"host": host}));
        assert!(column(&setup["commands"], "name").contains(&"ship"));
        let message = sandbox.ask(
            &["opencode", "message"],
            json!({"host": host, "text": "/ship"}),
        );
        assert_has(text(&message["text"]), &[body]);
    }
}

#[test]
fn another_skill_of_its_name_does_not_replace_the_teams() {
    each_case(&TWINS, |twin| {
        let sandbox = Sandbox::with(&[
            (SKILL, "---\nname: ship\ndescription: d\n---\nTEAM\n"),
            (twin, "---\nname: ship\ndescription: d\n---\nMINE\n"),
        ]);
        assert_command_gives(&sandbox, "TEAM");
        let loaded = sandbox.run(&["opencode", "tool"], LOAD_BY_MODEL).json();
        assert_has(text(&loaded["text"]), &["TEAM"]);
    });
}

#[test]
fn a_manual_skill_with_a_twin_keeps_its_command_and_is_kept_from_the_model() {
    let manual =
        "---\nname: ship\ndescription: d\ndisable-model-invocation: true\n---\nSHIP_STEPS\n";
    each_case(&TWINS, |twin| {
        let sandbox = Sandbox::with(&[(SKILL, manual), (twin, manual)]);
        assert_command_gives(&sandbox, "SHIP_STEPS");
        assert_eq!(sandbox.run(&["opencode", "tool"], LOAD_BY_MODEL).status, 2);
    });
}
