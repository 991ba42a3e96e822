//! `check --fix` and `check --diff`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::sandbox::*;

const AGENT: &str = ".github/agents/a.agent.md";
const RULE: &str = ".github/instructions/r.instructions.md";
const PROMPT: &str = ".github/prompts/p.prompt.md";

/// A file, a faulty line of its header, and that line mended.
const FAULTS: [(&str, &str, &str); 14] = [
    (
        AGENT,
        "argument-hint: [file] # e.g. [x]",
        "argument-hint: '[file]' # e.g. [x]",
    ),
    (
        AGENT,
        "argument-hint: \"Say \"hi\" now\"",
        "argument-hint: 'Say \"hi\" now'",
    ),
    (
        AGENT,
        "argument-hint: Use it: now",
        "argument-hint: 'Use it: now'",
    ),
    (
        AGENT,
        "argument-hint: 'it's é' # why",
        "argument-hint: \"it's é\" # why",
    ),
    (
        AGENT,
        "argument-hint: \"C:\\dir\"",
        "argument-hint: 'C:\\dir'",
    ),
    (AGENT, "argument-hint: [file]", "argument-hint: '[file]'"),
    (AGENT, "user-invokable: false", "user-invocable: false"),
    (AGENT, "tool: [read]", "tools: [read]"),
    (AGENT, "allowed-tools: Read, Grep", "tools: Read, Grep"),
    (PROMPT, "mode: agent", "agent: agent"),
    (RULE, "applyTo: src/", "applyTo: src/**"),
    (RULE, "applyTo: **/src/", "applyTo: '**/src/**'"),
    (
        RULE,
        "globs: [src/*.ts, '*.md']",
        "applyTo: 'src/*.ts,*.md'",
    ),
    (RULE, "aplyTo: \"src\"", "applyTo: \"src/**\""),
];

fn report(sandbox: &Sandbox, more: &[&str]) -> Value {
    sandbox
        .run(&[&["check", "--format", "json"], more].concat(), "")
        .json()
}

proptest! {
#![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

#[test]
fn a_fix_removes_its_finding_adds_none_and_keeps_all_other_bytes(
        (path, faulty, mended) in prop::sample::select(&FAULTS[..]),
        before in "(# [a-z é😀:]{0,8}\n){0,2}(name: [ap]\n)?",
        after in "(\n|x-[a-z]{3}:  [a-z]{1,4}\n)?",
        body in "[a-z é😀\t\n*-]{0,30}",
        line_end in prop::sample::select(&["\n", "\r\n"][..]),
        bom in prop::sample::select(&["", "\u{feff}"][..]),
    ) {
        let before = if path == PROMPT { before.replace("name: a", "name: p") } else { before };
        let file = |line| format!("{bom}---\ndescription: d\n{before}{line}\n{after}---\n{body}").replace('\n', line_end);
        let sandbox = Sandbox::with(&[(path, &file(faulty)), ("src/a.ts", "")]);
        let fixed = report(&sandbox, &["--fix"]);
        prop_assert_eq!(sandbox.read(path), file(mended));
        prop_assert_eq!(items(&fixed["diagnostics"]).count(), 0);
    }

    #[test]
    fn faults_together_gain_no_finding_and_settle_in_one_run(
        path in prop::sample::select(&[AGENT, RULE, PROMPT, ".github/prompts/p.md", ".github/chatmodes/m.chatmode.md"][..]),
        lead in prop::sample::select(&["", "\n", "<!-- a\nb -->\n", "```yaml\n"][..]),
        faults in prop::sample::subsequence(&FAULTS[..], 1..3),
        body in r#"(\[a\]\((\./)?src/a\.ts( "\[b\]\(c\)")?\) |#file:src/a\.ts |\n> |\n```\n|x){0,4}"#,
    ) {
        let header: String = faults.iter().map(|(_, faulty, _)| format!("{faulty}\n")).collect();
        let sandbox = Sandbox::with(&[(path, &format!("{lead}---\ndescription: d\n{header}---\n{body}")), ("src/a.ts", "")]);
        let codes = |report: &Value| items(&report["diagnostics"]).map(|found| found["code"].clone()).collect::<Vec<_>>();
        let before = codes(&report(&sandbox, &[]));
        let after = codes(&report(&sandbox, &["--fix"]));
        // A file that has come to load, or a key that has come to count, may have findings of its own.
        let came_to_count = !sandbox.path(path).exists() || ["misspelt-key", "tools-unreadable"].iter().any(|code| before.contains(&(*code).into()));
        prop_assert!(came_to_count || after.iter().all(|code| before.contains(code)), "{before:?} {after:?}");
        prop_assert_eq!(&report(&sandbox, &["--fix"])["fixed"], 0);
    }
}

#[test]
fn a_sub_projects_link_starts_from_its_own_root_and_two_files_do_not_get_one_name() {
    let (nested, named) = (
        "pkg/.github/copilot-instructions.md",
        "---\nname: z\ndescription: d\n---\n",
    );
    let sandbox = Sandbox::with(&[
        (nested, "[a](src/a.ts)"),
        ("pkg/src/a.ts", ""),
        ("src/a.ts", ""),
        (".github/agents/a.agent.txt", named),
        (".github/agents/b.agent.txt", named),
    ]);
    report(&sandbox, &["--fix"]);
    assert_eq!(sandbox.read(nested), "[a](../src/a.ts)");
    assert!(sandbox.path(AGENT).exists() && sandbox.path(".github/agents/b.agent.txt").exists());
}

#[test]
fn whole_files_are_mended_and_only_once() {
    assert_mended_by("jumpseat check --fix");
}

#[test]
#[ignore = "needs git; scripts/test runs it"]
fn the_diff_does_the_same() {
    assert_mended_by("git init -q; jumpseat check --diff > ~/patch; git apply ~/patch");
}

fn assert_mended_by(fix: &str) {
    let skill = "---\ndescription: d\n---\nSteps";
    let hooks = r#"{"hooks": {"sessionEnd": [{"bash": "echo ',]'"}]}}"#;
    let sloppy_hooks = format!("\u{feff}{}", hooks.replace("}]}", "},],}"));
    let files = [
        (
            PROMPT,
            "<!-- note -->\r\n---\r\nname: p\r\n---\r\n[a](./src/a.ts) #file:src/a.ts",
            PROMPT,
            "---\r\nname: p\r\n---\r\n<!-- note -->\r\n[a](../../src/a.ts) #file:../../src/a.ts",
        ),
        (
            AGENT,
            "````agent\n---\ndescription: a\n  b: c\n---\nBody\n````",
            AGENT,
            "---\ndescription: 'a b: c'\n---\nBody\n",
        ),
        (
            ".github/hooks/h.json",
            &sloppy_hooks,
            ".github/hooks/h.json",
            hooks,
        ),
        (
            ".github/skills/flat.md",
            skill,
            ".github/skills/flat/SKILL.md",
            skill,
        ),
        (
            ".github/prompts/v1.2 notes.md",
            "x",
            ".github/prompts/v1.2 notes.prompt.md",
            "x",
        ),
        (
            ".github/chatmodes/m.chatmode.md",
            skill,
            ".github/agents/m.agent.md",
            skill,
        ),
        (
            ".github/copilot-instructions.md.txt",
            "x",
            ".github/copilot-instructions.md",
            "x",
        ),
    ];

    let sandbox = Sandbox::with(&[("src/a.ts", "")]);
    for (path, content, ..) in files {
        sandbox.write(path, content);
    }
    sandbox.shell(&format!("chmod 755 {AGENT}"));
    assert_has(
        &sandbox.run(&["check"], "").stdout,
        &["10 fixable with `--fix`."],
    );
    assert_eq!(sandbox.run(&["check", "--diff"], "").status, 1);
    let ran = sandbox.shell(fix);
    for (_, _, path, content) in files {
        assert_eq!(sandbox.read(path), content, "{fix} {}", ran.stderr);
    }
    assert_mode(&sandbox.path(AGENT), 0o755);
    assert_has(
        &sandbox.run(&["check", "--fix"], "").stdout,
        &["Fixed 0 findings. Checked 7 files: 0 errors, 0 warnings"],
    );
}

#[test]
fn what_could_do_harm_stays_a_finding() {
    let guarded = "---\ndescription: d\nhooks: {sessionEnd: [{bash: 'true'}]}\n";
    let cases: [&[(&str, &str)]; _] = [
        &[
            (
                ".github/agents/v1.2.agent.txt",
                "---\ndescription: d\n---\n",
            ),
            (
                ".github/agents/v1.2.md",
                "---\ndescription: d\ntools: []\n---\n",
            ),
        ],
        &[
            (".github/agents/a.agent.txt", "---\ndescription: d\n---\n"),
            (
                "~/.copilot/agents/a.agent.md",
                "---\ndescription: d\ntools: []\n---\n",
            ),
        ],
        &[(
            ".github/agents/a.agent.txt",
            "---\n{description: d, hooks: {sessionEnd: [{bash: 'true'}]}}\n---\n",
        )],
        &[(
            ".github/agents/a.agent.txt",
            "---\ndescription: d\n  tools: [read]\n---\n",
        )],
        &[(
            ".github/instructions/archive/2024/old.md",
            "---\napplyTo: '**'\n---\n",
        )],
        &[(
            AGENT,
            "---\ndescription: d\nallowed-tools: Bash\ntool: [read]\n---\n",
        )],
        &[(PROMPT, "---\nmode: ask\nagnet: plan\n---\n")],
        &[(PROMPT, "[a](src/a.ts \"see [b](c)\")"), ("src/a.ts", "")],
        &[(PROMPT, "> [b](\n> src/a.ts)"), ("src/a.ts", "")],
        &[(
            PROMPT,
            "```yaml\n---\nname: p\n---\nText\n```\nMore\n\n```\ncode\n```\n",
        )],
        &[(PROMPT, "```yaml\n---\nname: p\n---\n\n```\nText\n")],
        &[(PROMPT, "---\ndescription: \"a\" or \"b\"\n---\n")],
        &[(
            PROMPT,
            "---\ndescription: \"Say \\\"hi\\\" in C:\\dir\"\n---\n",
        )],
        &[(RULE, "---\napplyTo: /\n---\n")],
        &[(".github/instructions/index.md", "x")],
        &[(
            ".github/instructions/a.instructions.old.md",
            "---\napplyTo: '**'\n---\n",
        )],
        &[(PROMPT, "---\ntools: [read, search\n---\n")],
        &[(RULE, "---\nglobs:\nalwaysApply: false\n---\n")],
        &[
            (RULE, "---\napplyTo: '**/*.ts,tsx'\n---\n"),
            ("a.ts", ""),
            ("a.tsx", ""),
        ],
        &[(
            AGENT,
            "---\ndescription: d\nhandoffs: [{label: Go, agent: a, prompt: Build it, then test it}]\n---\n",
        )],
        &[(AGENT, &format!("{guarded}tool: [read]\n---\n"))],
        &[(".github/agents/a.agent.txt", &format!("{guarded}---\n"))],
        &[(
            AGENT,
            "---\ndescription: d\nmcp-server: {s: {command: x}}\n---\n",
        )],
        &[(AGENT, "---\ndescription: d\n  tools: [read]\n---\n")],
        &[(AGENT, "---\ndescription: d\ntools: [read, edti]\n---\n")],
        &[
            (".github/agents/a.agent.txt", "---\ndescription: d\n---\n"),
            (
                ".github/agents/a.md",
                "---\ndescription: d\ntools: []\n---\n",
            ),
        ],
        &[(".github/prompts/p.md", "new"), (PROMPT, "old")],
        &[
            (
                ".github/skills/s.md",
                "---\ndescription: d\n---\n[a](../../a.txt)",
            ),
            ("a.txt", ""),
        ],
        &[(
            ".github/hooks/h.json",
            "{// why\n\"hooks\": {\"sessionEnd\": [{\"bash\": \"true\"},]}}",
        )],
        &[(
            ".github/hooks/h.json.txt",
            r#"{"hooks": {"sessionEnd": [{"bash": "true"}]}}"#,
        )],
        &[("~/.copilot/prompts/p.prompt.md", "---\nmode: agent\n---\n")],
    ];
    for files in cases {
        let sandbox = Sandbox::with(files);
        let has_users_prompt = files[0].0.starts_with('~');
        let left = report(
            &sandbox,
            if has_users_prompt {
                &["--fix", "--user"]
            } else {
                &["--fix"]
            },
        );
        assert!(
            left["fixed"] == 0 && items(&left["diagnostics"]).count() > 0,
            "{files:?}"
        );
        assert!(
            files
                .iter()
                .all(|(path, content)| sandbox.read(path) == *content),
            "{files:?}"
        );
    }
}

#[test]
fn nothing_is_written_through_a_link_that_leaves_the_project_or_in_another_encoding() {
    let sandbox = Sandbox::with(&[
        ("~/far/p.prompt.md", "---\nmode: agent\n---\n"),
        ("~/far/q.md", "x"),
    ]);
    sandbox.link(".github/prompts", sandbox.home.join("far"));
    sandbox.write(RULE, b"---\napplyTo: src/\n---\ncaf\xe9");
    sandbox.trust();
    assert_eq!(report(&sandbox, &["--fix", "--user"])["fixed"], 0);
}

#[test]
fn sarif_carries_the_fixes() {
    let sandbox = Sandbox::with(&[(PROMPT, "---\nmode: agent\n---\n")]);
    let run = sandbox.json(&["check", "--format", "sarif"])["runs"][0].take();
    let replacement = &run["results"][0]["fixes"][0]["artifactChanges"][0]["replacements"][0];
    assert_eq!(
        (
            &replacement["deletedRegion"]["endColumn"],
            text(&replacement["insertedContent"]["text"])
        ),
        (&5.into(), "agent")
    );
    assert!(
        items(&run["tool"]["driver"]["rules"])
            .all(|rule| rule["fullDescription"]["text"].is_string())
    );
}
