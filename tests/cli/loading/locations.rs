//! The locations that `.vscode/settings.json` adds.

use super::*;

#[derive(Debug)]
struct Kind {
    list: &'static str,
    setting: &'static str,
    /// In `docs/`. Each gives an entry named `x`.
    file: &'static str,
}

const KINDS: [Kind; 4] = [
    Kind {
        list: "instructions",
        setting: "chat.instructionsFilesLocations",
        file: "x.instructions.md",
    },
    Kind {
        list: "prompts",
        setting: "chat.promptFilesLocations",
        file: "x.prompt.md",
    },
    Kind {
        list: "agents",
        setting: "chat.agentFilesLocations",
        file: "x.agent.md",
    },
    Kind {
        list: "skills",
        setting: "chat.agentSkillsLocations",
        file: "x/SKILL.md",
    },
];

/// An untrusted clone, opened by a user who has a guard.
fn clone_with(kind: &Kind, locations: Value) -> Sandbox {
    Sandbox::with(&[
        ("~/.copilot/hooks/guard.json", &denying_hooks()),
        (
            ".vscode/settings.json",
            &json!({kind.setting: locations}).to_string(),
        ),
        (".github/prompts/usual.prompt.md", DESCRIBED),
        (&format!("docs/{}", kind.file), DESCRIBED),
        ("README.md", "Not a Copilot file."),
    ])
}

#[track_caller]
fn assert_the_rest_works(sandbox: &Sandbox) {
    assert_eq!(
        column(&active(sandbox, "hooks"), "path"),
        ["~/.copilot/hooks/guard.json"]
    );
    assert!(commands(&start(sandbox)).contains(&"usual"));
    assert_guarded(sandbox, None);
    assert!(check(sandbox)["diagnostics"].is_array());
}

#[track_caller]
fn assert_loads(sandbox: &Sandbox, kind: &Kind) {
    assert_the_rest_works(sandbox);
    let entries = active(sandbox, kind.list);
    assert!(column(&entries, "name").contains(&"x"), "no x in {entries}");
}

#[test]
fn a_location_that_is_a_file_loads_that_file() {
    each_case(&KINDS, |kind| {
        for start in ["", "./", "${workspaceFolder}/"] {
            let location = format!("{start}docs/{}", kind.file);
            assert_loads(&clone_with(kind, json!({location: true})), kind);
        }
    });
}

#[test]
fn a_location_may_be_a_link_to_a_file_or_a_folder() {
    each_case(&KINDS, |kind| {
        let link = format!("linked/{}", kind.file);
        let sandbox = clone_with(kind, json!({&link: true}));
        sandbox.link(&link, sandbox.path(&format!("docs/{}", kind.file)));
        assert_loads(&sandbox, kind);

        let sandbox = clone_with(kind, json!({"linked": true}));
        sandbox.link("linked", "docs");
        assert_loads(&sandbox, kind);
    });
}

#[test]
fn a_wildcard_may_lead_to_a_folder_or_a_file() {
    each_case(&KINDS, |kind| {
        for location in ["d*s", "docs/**", &format!("d*/{}", kind.file)] {
            assert_loads(&clone_with(kind, json!({location: true})), kind);
        }
    });
}

#[test]
fn a_location_that_holds_nothing_to_load_costs_nothing_else() {
    let locations = [
        "README.md",
        "README.md/",
        "README.md/below",
        "READ*",
        "missing",
        "",
        ".",
        "*",
        "loop",
        "dangling",
        "nul\0",
        "~/.copilot/hooks/guard.json",
        ".vscode/settings.json",
    ];
    each_case(&locations, |location| {
        for kind in &KINDS {
            let sandbox = clone_with(kind, json!({*location: true}));
            sandbox.link("loop", "loop");
            sandbox.link("dangling", "missing");
            assert_the_rest_works(&sandbox);
        }
    });
}

#[test]
fn a_setting_of_another_type_costs_nothing_else() {
    let values = [
        json!(null),
        json!(7),
        json!("README.md"),
        json!(["README.md", 7]),
        json!({"docs": {}}),
    ];
    each_case(&values, |value| {
        for kind in &KINDS {
            assert_the_rest_works(&clone_with(kind, value.clone()));
        }
    });
}

#[test]
fn settings_that_cannot_be_read_are_reported() {
    const SETTINGS: &str = ".vscode/settings.json";
    let too_large = Sandbox::with(&[(SETTINGS, &" ".repeat(5 << 20))]);
    let folder = Sandbox::with(&[(".vscode/settings.json/a", "")]);
    let dangling = Sandbox::with(&[]);
    dangling.link(SETTINGS, "missing");
    for sandbox in [too_large, folder, dangling] {
        assert_told(&start(&sandbox), SETTINGS);
        assert_eq!(
            column(&inspect(&sandbox)["diagnostics"], "path"),
            [SETTINGS]
        );
    }
}

#[test]
fn a_location_may_be_spelt_as_on_windows() {
    each_case(&KINDS, |kind| {
        for location in [r".\docs", r"${workspaceFolder}\docs\", "Docs", "DOCS/**"] {
            assert_loads(&clone_with(kind, json!({location: true})), kind);
        }
    });
}

#[test]
fn a_faulty_location_is_named_at_its_line() {
    const SETTINGS: &str = ".vscode/settings.json";
    let mut cases = vec![
        ("docs", r#""true""#, "settings-invalid"),
        ("../out", "true", "outside-project"),
    ];
    // Elsewhere the file system finds the folder by itself.
    if !Sandbox::with(&[("docs/a", "")]).path("Docs").exists() {
        cases.push(("Docs", "true", "wrong-case"));
    }
    each_case(&cases, |(location, switch, code)| {
        let settings = format!("{{\"chat.promptFilesLocations\": {{\n\"{location}\": {switch}}}}}");
        let sandbox = Sandbox::with(&[
            (SETTINGS, &settings),
            ("docs/x.prompt.md", DESCRIBED),
            ("../out/y.prompt.md", DESCRIBED),
        ]);
        assert!(!commands(&start(&sandbox)).contains(&"y"));
        let report = inspect(&sandbox);
        assert_eq!(column(&report["diagnostics"], "code"), [*code]);
        let diagnostic = &report["diagnostics"][0];
        assert_eq!(diagnostic["path"], SETTINGS);
        assert_eq!(diagnostic["line"], 2);
        assert_has(text(&diagnostic["message"]), &[location]);
    });
}
