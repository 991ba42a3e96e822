//! A Copilot skill stays in use when OpenCode finds one of the same name by itself.

use super::*;

const SKILL: &str = ".github/skills/ship/SKILL.md";
const TWINS: [&str; 6] = [
    ".opencode/skills/ship/SKILL.md",
    "~/.config/opencode/skills/ship/SKILL.md",
    ".claude/skills/ship/SKILL.md",
    ".agents/skills/ship/SKILL.md",
    "~/.claude/skills/ship/SKILL.md",
    "~/.agents/skills/ship/SKILL.md",
];

#[track_caller]
fn assert_command_gives(sandbox: &Sandbox, body: &str) {
    assert_eq!(column(&active(sandbox, "skills"), "path"), [SKILL]);
    for host in ["opencode-2", "opencode-1"] {
        let mut session = Session::on(sandbox, host);
        assert!(commands(&session.start()).contains(&"ship"));
        let message = session.send("user-message", json!({"text": "/ship"}));
        assert_has(text(&message["output"]["text"]), &[body]);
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
        for host in ["opencode-2", "opencode-1"] {
            assert_eq!(withheld(&sandbox, host), json!(["ship"]));
        }
        let loaded = load_skill(&sandbox, "ship").json();
        assert_has(text(&loaded["output"]["text"]), &["TEAM"]);
    });
}

#[test]
fn a_manual_skill_with_a_twin_keeps_its_command_and_is_kept_from_the_model() {
    let manual =
        "---\nname: ship\ndescription: d\ndisable-model-invocation: true\n---\nSHIP_STEPS\n";
    each_case(&TWINS, |twin| {
        let sandbox = Sandbox::with(&[(SKILL, manual), (twin, manual)]);
        assert_command_gives(&sandbox, "SHIP_STEPS");
        let refused = load_skill(&sandbox, "ship");
        assert_eq!(refused.status, 2);
        assert_eq!(refused.json()["error"]["code"], "user-only");
    });
}

/// The names of these tests' skills for which a call of OpenCode's own skill tool is refused.
fn withheld(sandbox: &Sandbox, host: &str) -> Value {
    let mut session = Session::on(sandbox, host);
    session.start();
    let key = if host == "opencode-1" { "name" } else { "id" };
    let mut names = vec![
        "far", "inner", "linked", "mine", "nested", "open", "ship", "ship-it", "x",
    ];
    names.retain(|name| {
        let call = json!({"id": "1", "tool": "skill", "args": {key: name}});
        let refusal = session.ask("before-tool", json!({"call": call}))["output"]["refusal"].take();
        if !refusal.is_null() {
            assert_has(text(&refusal), &[&format!("`{name}`"), "copilot_skill"]);
        }
        !refusal.is_null()
    });
    json!(names)
}

#[test]
fn a_manual_skill_that_only_opencode_finds_is_withheld_too() {
    let manual = |name| format!("---\nname: {name}\ndisable-model-invocation: true\n---\nShip.");
    let open = "---\nname: open\ndescription: d\n---\nText.";
    let sandbox = Sandbox::with(&[
        (".claude/skills/open/SKILL.md", open),
        (".claude/skills/open/inner/SKILL.md", &manual("nested")),
        ("~/elsewhere/far/SKILL.md", &manual("linked")),
    ]);
    sandbox.link(".agents/skills", sandbox.path("~/elsewhere"));
    for host in ["opencode-1", "opencode-2"] {
        let names = json!(["far", "inner", "linked", "nested"]);
        assert_eq!(withheld(&sandbox, host), names);
    }
}

#[test]
fn the_names_of_a_manual_skill_are_withheld_with_no_twin_in_sight() {
    let manual = "---\nname: ship-it\ndescription: d\ndisable-model-invocation: true\n---\n";
    let sandbox = Sandbox::with(&[(SKILL, manual), (".github/skills/x/SKILL.md", DESCRIBED)]);
    for host in ["opencode-2", "opencode-1"] {
        assert_eq!(withheld(&sandbox, host), json!(["ship", "ship-it"]));
    }
}

#[test]
fn the_name_of_a_skipped_skill_is_withheld() {
    let sandbox = Sandbox::with(&[(SKILL, "\0")]);
    assert_eq!(withheld(&sandbox, "opencode-2"), json!(["ship"]));
}

#[test]
fn opencode_1_knows_a_twin_by_the_name_in_its_header() {
    let sandbox = Sandbox::with(&[
        (SKILL, DESCRIBED),
        (
            "~/.claude/skills/mine/SKILL.md",
            "---\nname: ship\ndescription: d\n---\nMINE\n",
        ),
    ]);
    assert_eq!(withheld(&sandbox, "opencode-1"), json!(["ship"]));
    assert_eq!(withheld(&sandbox, "opencode-2"), json!([]));
}
