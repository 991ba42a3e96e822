//! A fixed name in another letter case loads with a warning, or the user is told that it did not.

use super::*;

/// `path` must give one entry called `name` in the list `kind`, or a notice.
#[track_caller]
fn assert_loads_or_is_named(kind: &str, name: &str, path: &str, content: &str) {
    let sandbox = Sandbox::with(&[(path, content)]);
    sandbox.trust();
    let report = sandbox.json(&["inspect"]);
    // A diagnostic may be about the folder whose name is wrong.
    let about_the_file = |diagnostic: &&Value| path.starts_with(text(&diagnostic["path"]));
    let diagnostics: Vec<&Value> = items(&report["diagnostics"])
        .filter(about_the_file)
        .collect();

    let entries = active(&sandbox, kind);
    if entries == json!([]) {
        let Some(diagnostic) = diagnostics.first() else {
            panic!("{path} is passed over in silence");
        };
        assert_told(&start(&sandbox), text(&diagnostic["path"]));
        return;
    }
    assert_eq!(column(&entries, "name"), [name]);
    let is_warning = |diagnostic: &&Value| {
        diagnostic["code"] == "wrong-case" && diagnostic["severity"] == "warning"
    };
    assert!(
        diagnostics.iter().any(is_warning),
        "{path} loads without `wrong-case`"
    );
}

#[test]
fn the_main_instructions_in_another_letter_case() {
    let paths = [
        ".github/Copilot-Instructions.md",
        ".github/COPILOT-INSTRUCTIONS.MD",
        ".GitHub/copilot-instructions.md",
    ];
    each_case(&paths, |path| {
        let sandbox = Sandbox::with(&[(path, "RULE")]);
        let sent = sandbox.json(&["instructions-for", "a.ts"]);
        // Its name may be shown as it is written or as it is meant.
        let entries = active(&sandbox, "instructions");
        let name = entries[0]["name"].as_str().unwrap_or_default();
        if !name.is_empty() {
            assert_eq!(name.to_lowercase(), "copilot-instructions");
            assert_eq!(column(&sent["instructions"], "content"), ["RULE"]);
        }
        assert_loads_or_is_named("instructions", name, path, "RULE");
    });
}

#[test]
fn a_folder_or_suffix_in_another_letter_case() {
    let files = [
        ("instructions", ".github/Instructions/x.instructions.md"),
        ("instructions", ".github/instructions/x.Instructions.md"),
        ("instructions", ".github/instructions/x.instructions.MD"),
        ("prompts", ".GitHub/prompts/x.prompt.md"),
        ("prompts", ".github/Prompts/x.prompt.md"),
        ("prompts", ".github/prompts/x.PROMPT.md"),
        ("prompts", "~/.copilot/Prompts/x.prompt.md"),
        ("skills", ".github/Skills/x/SKILL.md"),
        ("skills", ".github/skills/x/skill.md"),
        ("skills", ".github/skills/x/Skill.MD"),
        ("agents", ".github/Agents/x.agent.md"),
        ("agents", ".github/agents/x.Agent.md"),
        ("agents", ".github/agents/x.agent.MD"),
        ("agents", ".github/ChatModes/x.chatmode.md"),
    ];
    each_case(&files, |(kind, path)| {
        assert_loads_or_is_named(kind, "x", path, DESCRIBED);
    });
}

#[test]
fn a_hook_file_in_another_letter_case() {
    let paths = [
        ".GITHUB/hooks/h.json",
        ".github/Hooks/h.json",
        ".github/hooks/h.JSON",
        ".github/Copilot/settings.json",
        ".github/copilot/Settings.json",
        "~/.copilot/Hooks/h.json",
    ];
    each_case(&paths, |path| {
        assert_loads_or_is_named("hooks", "preToolUse", path, &denying_hooks());
    });
}

#[test]
fn a_name_of_the_users_choice_may_have_any_letter_case() {
    let sandbox = Sandbox::with(&[(".github/prompts/FixIt.prompt.md", DESCRIBED)]);
    assert_eq!(column(&active(&sandbox, "prompts"), "name"), ["FixIt"]);
    assert_eq!(sandbox.json(&["inspect"])["diagnostics"], json!([]));
}

#[test]
fn the_help_for_a_suffix_gives_the_whole_name() {
    let sandbox = Sandbox::with(&[(".github/hooks/C.JSON", &denying_hooks())]);
    assert_has(&check(&sandbox).to_string(), &["spell it `C.json`"]);
}
