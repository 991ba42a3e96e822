use serde_json::{Value, json};

use crate::rows::assert_rows_hold;
use crate::sandbox::*;

fn findings(sandbox: &Sandbox, more: &[&str]) -> Value {
    sandbox
        .run(&[&["check", "--format", "json"], more].concat(), "")
        .json()["diagnostics"]
        .take()
}

#[test]
fn each_fixture_gives_its_one_finding() {
    for case in items(&cases("check")) {
        let sandbox = Sandbox::with(&[]);
        case["files"]
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(path, content)| sandbox.write(path, text(content)));
        case["setup"].as_str().map(|line| sandbox.shell(line));
        let found = findings(&sandbox, &[]);
        let places: Vec<String> = items(&found)
            .map(|f| {
                format!(
                    "{} {}:{}:{}",
                    text(&f["code"]),
                    text(&f["path"]),
                    f["line"],
                    f["column"]
                )
            })
            .collect();
        assert_eq!(
            places,
            [format!("{} {}", text(&case["code"]), text(&case["at"]))],
            "{found}"
        );
        assert_has(
            &format!("{} {}", text(&found[0]["message"]), text(&found[0]["help"])),
            &[case["says"].as_str().unwrap_or_default()],
        );
        let ran = sandbox.run(&["check", "--notes"], "");
        assert_eq!(ran.status, i32::from(found[0]["severity"] == "error"));
        assert_has(&ran.stdout, &[&format!("[{}]", text(&case["code"]))]);
        assert!(!sandbox.path("ran").exists());
    }
}

#[test]
fn findings_are_worth_acting_on() {
    assert_rows_hold("findings");
}

#[test]
fn findings_know_whose_file_it_is() {
    assert_rows_hold("checks");
}

#[test]
fn every_code_has_a_fixture() {
    const AT_RUN_TIME: [&str; 4] = [
        "hook-untrusted",
        "hook-failed",
        "hook-lost",
        "config-missing",
    ];
    let sarif = Sandbox::with(&[]).json(&["check", "--format", "sarif"]);
    let fixtures = cases("check");
    let covered = column(&fixtures, "code");
    let rules = column(&sarif["runs"][0]["tool"]["driver"]["rules"], "id");
    assert_eq!(
        rules
            .into_iter()
            .filter(|code| !covered.contains(code))
            .collect::<Vec<_>>(),
        AT_RUN_TIME
    );
}

#[test]
fn the_demo_passes_strict_also_with_bom_and_crlf() {
    let sandbox = Sandbox::with(&[
        ("~/.copilot/agents/broken.md", ""),
        (".github/prompts/README.md", ""),
    ]);
    let demo = checkout().join("fixtures/demo");
    for entry in walkdir::WalkDir::new(&demo)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        let name = slashed(entry.path().strip_prefix(&demo).unwrap());
        std::fs::copy(entry.path(), sandbox.path(&name)).unwrap();
        if name.ends_with(".md") {
            sandbox.write(
                &name,
                format!("\u{feff}{}", sandbox.read(&name).replace('\n', "\r\n")),
            );
        }
    }
    let ran = sandbox.run(&["check", "--strict"], "");
    assert_eq!(
        (ran.status, ran.stdout.as_str()),
        (0, "Checked 8 files: 0 errors, 0 warnings, 0 notes.\n")
    );
    assert_eq!(
        column(&findings(&sandbox, &["--user"]), "path"),
        ["~/.copilot/agents/broken.md"]
    );
}

#[test]
fn what_only_looks_wrong_is_not_reported() {
    let hooks = json!({"hooks": {"sessionStart": [{"bash": "[ -f ./x.sh ] && ./x.sh"}, {"bash": "cd sub && ./y.sh"}, {"bash": "/opt/z.sh"}, {"bash": "node -e 'a/b'"}]}});
    let sandbox = Sandbox::with(&[
        (
            ".github/prompts/p.prompt.md",
            "---\nagent: Plan\n---\n[part](part.md) [t](url) [t](path/to/x.md) [t](${link}.md) [t](pr.url) `[t](x.md)`",
        ),
        (".github/prompts/part.md", ""),
        (
            ".github/agents/a.md",
            "---\ndescription: d\nmode: subagent\ntools: [github, git, my-server/serch]\n---",
        ),
        (".github/hooks/h.json", &hooks.to_string()),
    ]);
    assert_eq!(findings(&sandbox, &[]), json!([]));
}

#[test]
fn strict_ignore_and_paths() {
    let sandbox = Sandbox::with(&[
        (".github/prompts/p.prompt.md", "[x](x.md)"),
        (".github/prompts2/x", ""),
        (
            ".github/chatmodes/c.chatmode.md",
            "---\ndescription: d\n---",
        ),
    ]);
    assert_eq!(
        [&["check"][..], &["check", "--strict"]].map(|args| sandbox.run(args, "").status),
        [0, 1]
    );
    assert_eq!(
        column(&findings(&sandbox, &[".github/prompts"]), "code"),
        ["link-broken"]
    );
    sandbox.write(
        ".opencode/jumpseat.json",
        r#"{"check": {"ignore": ["link-broken"]}}"#,
    );
    assert_eq!(
        column(&findings(&sandbox, &[]), "code"),
        ["legacy-chat-mode"]
    );
}

#[test]
fn a_file_cannot_forge_an_annotation() {
    let sandbox = Sandbox::with(&[(
        ".github/prompts/a,b::c\n::error::x.prompt.md",
        "---\nname: \"100%\\n::error::forged\"\n---",
    )]);
    let ran = sandbox.run(&["check", "--format", "github"], "");
    let lines: Vec<&str> = ran.stdout.lines().collect();
    assert_eq!(lines.len(), 2);
    assert!(lines[0].starts_with("::notice file=.github/prompts/a%2Cb%3A%3Ac%0A%3A%3Aerror%3A%3Ax.prompt.md,line=2,col=1,title=name-mismatch::.github/prompts/a,b::c\\n::error::x.prompt.md:2: `name` is `100%25\\n::error"));
    assert!(
        !sandbox
            .run(&["check"], "")
            .stdout
            .lines()
            .any(|line| line.trim_start().starts_with("::"))
    );
    let sarif = sandbox.json(&["check", "--format", "sarif"]);
    let location = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(
        location["artifactLocation"]["uri"],
        ".github/prompts/a%2Cb%3A%3Ac%0A%3A%3Aerror%3A%3Ax.prompt.md"
    );
}
