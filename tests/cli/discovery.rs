use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::Session;

const DESCRIBED: &str = "---\ndescription: d\n---\nbody";

fn statuses(list: &Value) -> Vec<String> {
    items(list)
        .map(|entry| format!("{} {}", text(&entry["path"]), text(&entry["status"])))
        .collect()
}

#[test]
fn scopes_shadow_in_order_and_instructions_add_up() {
    let editor = |name: &str| format!("{EDITOR}/{name}");
    let prompts = [
        "pkg/.github/prompts/p.prompt.md",
        ".github/prompts/p.prompt.md",
        "ai/p.prompt.md",
        "~/.copilot/prompts/p.prompt.md",
    ]
    .map(str::to_owned);
    let prompts = [
        &prompts[..],
        &[
            editor("Code/User/prompts/p.prompt.md"),
            editor("Code - Insiders/User/profiles/x/prompts/p.prompt.md"),
        ],
    ]
    .concat();
    let instructions = [
        ".github/copilot-instructions.md".to_owned(),
        "~/extra/deep/i.instructions.md".to_owned(),
        editor("Code/User/prompts/i.instructions.md"),
    ];
    let mut sandbox = Sandbox::with(&[
        (
            ".vscode/settings.json",
            "{// ours\n\"chat.promptFilesLocations\": {\"ai\": true, \"off\": false},}",
        ),
        ("off/q.prompt.md", ""),
    ]);
    prompts
        .iter()
        .chain(&instructions)
        .chain([&editor("Code/User/prompts/a.agent.md")])
        .for_each(|path| sandbox.write(path, format!("{DESCRIBED}\n{path}")));
    sandbox.env.push((
        "COPILOT_CUSTOM_INSTRUCTIONS_DIRS",
        "~/none, ~/extra".to_owned(),
    ));

    let report = sandbox.json(&["-C", "pkg", "inspect"]);
    assert_eq!(column(&report["prompts"], "path"), prompts);
    assert_eq!(
        column(&report["prompts"], "status"),
        [
            "active", "shadowed", "shadowed", "shadowed", "shadowed", "shadowed"
        ]
    );
    assert_eq!(
        statuses(&report["instructions"]),
        instructions.map(|path| path + " active")
    );
    assert_eq!(column(&report["agents"], "scope"), ["vscode"]);
}

#[test]
fn outside_git_the_root_is_the_nearest_github_below_home() {
    let sandbox = Sandbox::with(&[
        ("~/.github/x", ""),
        ("~/a/.github/x", ""),
        ("~/a/b/x", ""),
        ("~/c/x", ""),
    ]);
    for (start, root) in [("~/a/b", "~/a"), ("~/c", "~/c")] {
        assert_eq!(
            sandbox.ask(&["inspect"], json!({"cwd": sandbox.path(start)}))["root"],
            json!(sandbox.path(root))
        );
    }
}

#[test]
fn one_real_file_counts_once() {
    let sandbox = Sandbox::with(&[
        ("shared/a.instructions.md", "A"),
        (".github/copilot-instructions.md", "MAIN"),
        (".claude/skills/s/SKILL.md", DESCRIBED),
    ]);
    sandbox.link(".github/instructions/linked", "../../shared");
    sandbox.link(
        ".github/instructions/twin.instructions.md",
        "../../shared/a.instructions.md",
    );
    sandbox.link(".github/skills", "../.claude/skills");
    sandbox.link("AGENTS.md", ".github/copilot-instructions.md");
    let report = sandbox.json(&["inspect"]);
    assert_eq!(
        column(&report["instructions"], "status"),
        ["shadowed", "active", "shadowed", "shadowed"]
    );
    assert_eq!(
        column(&report["skills"], "reason"),
        [
            "OpenCode already offers it from .claude/skills",
            "the same file as .github/skills/s/SKILL.md"
        ]
    );

    // With AGENTS.md replaced away, the file is no longer sent by OpenCode.
    sandbox.write(
        ".opencode/system-prompts.json",
        r#"{"default": {"mode": "replace", "prompt": "R"}}"#,
    );
    assert_has(
        &sandbox.json(&["sysprompt", "transform"])["system"].to_string(),
        &["MAIN"],
    );
}

#[test]
fn links_leave_the_project_only_when_it_is_trusted() {
    let sandbox = Sandbox::with(&[
        ("~/secret/s.instructions.md", "SECRET"),
        (
            ".vscode/settings.json",
            r#"{"chat.instructionsFilesLocations": {"~/secret": true}}"#,
        ),
        (
            ".github/prompts/p.prompt.md",
            "[a](../../../home/secret/s.instructions.md) [b](../../b.md)",
        ),
        (
            ".opencode/system-prompts.json",
            r#"{"default": {"mode": "append", "promptFile": "../b.md"}}"#,
        ),
    ]);
    sandbox.link(
        ".github/copilot-instructions.md",
        sandbox.path("~/secret/s.instructions.md"),
    );
    sandbox.link("b.md", sandbox.path("~/secret/s.instructions.md"));
    let leaks = || {
        [&["sysprompt", "transform"][..], &["prompt", "resolve", "p"]]
            .map(|args| sandbox.run(args, "").stdout.matches("SECRET").count())
    };
    assert_eq!(leaks(), [0, 0]);
    assert_eq!(
        column(&sandbox.json(&["inspect"])["instructions"], "status"),
        ["untrusted", "untrusted"]
    );
    sandbox.trust();
    assert_eq!(leaks(), [2, 0]);
    // It is no longer in the system prompt.
    sandbox.shell("rm .github/copilot-instructions.md .vscode/settings.json");
    assert_eq!(leaks(), [1, 1]);
}

#[test]
fn a_skill_gives_its_folder_and_files() {
    let sandbox = Sandbox::with(&[
        (
            ".github/skills/s/SKILL.md",
            "---\nname: Other Name\n---\nBODY",
        ),
        (".github/skills/s/lib/run.sh", ""),
    ]);
    let shown = sandbox.json(&["skill", "show", "Other Name"]);
    assert_eq!(shown["name"], "s");
    assert_has(
        text(&shown["text"]),
        &[
            sandbox.path(".github/skills/s").to_str().unwrap(),
            "- lib/run.sh\n\nBODY",
        ],
    );
}

#[test]
fn tool_descriptions_fall_back_to_names() {
    let sandbox = Sandbox::with(&[]);
    (0..100).for_each(|index| {
        sandbox.write(
            &format!(".github/skills/s{index:02}/SKILL.md"),
            format!("---\ndescription: {}\n---", "d".repeat(400)),
        )
    });
    let mut session = Session::on(&sandbox, "opencode-2");
    let started = session.start();
    let description = text(&started["registration"]["tools"][0]["description"]);
    assert!(description.len() < 17 << 10);
    assert_has(description, &["- s00: ddd", "s98, s99"]);
    let listed = session.send("own-tool", json!({"tool": "copilot_skill"}));
    assert_has(text(&listed["output"]["text"]), &["- s99: ddd"]);
}
