//! Hostile files, under a cap on memory and CPU time. Each names its cause and costs only itself.

use serde_json::{Value, json};

use crate::sandbox::*;

const BAD: &str = ".github/instructions/bad.instructions.md";

fn capped(sandbox: &Sandbox, command: &str) -> Value {
    sandbox
        .capped(20, &format!("{command} -n --format json"))
        .json()
}

#[track_caller]
fn assert_contained(cause: &str, make: impl Fn(&Sandbox)) {
    let sandbox = Sandbox::with(&[(".github/instructions/a-good.instructions.md", "GOOD")]);
    make(&sandbox);
    let response = capped(&sandbox, "instructions-for a.ts");
    assert_eq!(column(&response["instructions"], "content"), ["GOOD"]);
    assert_has(&response["diagnostics"].to_string(), &[cause]);
    assert_has(
        &capped(&sandbox, "check")["diagnostics"].to_string(),
        &[if cause.contains("regular") {
            "bad.instructions.md"
        } else {
            cause
        }],
    );
}

fn header(yaml: String) -> impl Fn(&Sandbox) {
    move |sandbox| sandbox.write(BAD, format!("---\n{yaml}\n---\nBAD"))
}

#[test]
fn files_that_are_not_read() {
    assert_contained("limit of 4 MiB", |sandbox| {
        std::fs::File::create(sandbox.path(BAD))
            .unwrap()
            .set_len(200 << 20)
            .unwrap()
    });
    assert_contained("not a regular file", |sandbox| {
        drop(sandbox.shell(&format!("mkfifo {BAD}")))
    });
    assert_contained("not a regular file", |sandbox| {
        sandbox.trust();
        sandbox.link(BAD, "/dev/zero");
    });
    assert_contained("looping symlink", |sandbox| {
        sandbox.link(BAD, "bad.instructions.md")
    });
    assert_contained("a symlink loop", |sandbox| {
        sandbox.link(".github/instructions/sub/up", "..")
    });
    assert_contained("16 folder levels", |sandbox| {
        sandbox.write(
            &format!(".github/instructions/{}x.instructions.md", "d/".repeat(17)),
            "BAD",
        )
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    assert_contained("not UTF-8", |sandbox| {
        std::fs::write(
            sandbox.project.join(OsStr::from_bytes(
                b".github/instructions/\xff.instructions.md",
            )),
            "BAD",
        )
        .unwrap()
    });
}

#[test]
#[cfg(unix)]
fn a_file_without_read_permission() {
    use std::os::unix::process::CommandExt;
    let sandbox = Sandbox::with(&[(BAD, "BAD"), (".github/copilot-instructions.md", "GOOD")]);
    sandbox.shell(&format!("cp {BINARY} .; chmod -R a+rX ..; chmod 0 {BAD}"));
    let mut command = sandbox.program(sandbox.path("jumpseat").to_str().unwrap());
    // Root can read anything.
    if rustix::process::geteuid().is_root() {
        command.uid(65534);
    }
    let printed = String::from_utf8(
        command
            .args(["instructions-for", "a"])
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap();
    assert_has(&printed, &["GOOD", "Permission denied"]);
}

#[test]
fn headers_that_are_too_much() {
    let laughs: String = (1..40)
        .map(|level| format!("k{level}: &k{level} [*k{0}, *k{0}]\n", level - 1))
        .collect();
    assert_contained(
        "aliases expand too far",
        header(format!("k0: &k0 x\n{laughs}")),
    );
    assert_contained(
        "aliases expand too far",
        header(format!(
            "a: &a {}\nb: [{}]",
            "x".repeat(30_000),
            "*a,".repeat(10_000)
        )),
    );
    assert_contained(
        "nests too deeply",
        header(format!("k: {}", "[".repeat(60_000))),
    );
    assert_contained(
        "nests too deeply",
        header(format!("k:\n{}x", "- ".repeat(30_000))),
    );
    assert_contained(
        "limit of 64 KiB",
        header(format!("k: {}", "x".repeat(70_000))),
    );
    assert_contained(
        "32 brace groups",
        header(format!("applyTo: '{}'", "{a,b}".repeat(40))),
    );
}

#[test]
fn too_many_files_in_a_scope() {
    assert_contained("50,000 files", |sandbox| {
        let folder = sandbox.path(".github/instructions/many/x");
        (0..50_001).for_each(|index| {
            drop(std::fs::File::create(folder.with_file_name(index.to_string())).unwrap())
        });
    });
}

#[test]
fn hooks_that_are_too_much() {
    let sandbox = Sandbox::with_hooks(
        "preToolUse",
        json!([{"bash": "echo GUARDED >&2; exit 2", "matcher": "((.*)*)*((.*)*)*!"}]),
    );
    let response = capped(
        &sandbox,
        "hook run preToolUse --tool a_rather_long_name_of_an_mcp_tool",
    );
    assert_denied(&response, "GUARDED");
    assert_has(&response["notices"].to_string(), &["backtracks too much"]);

    for command in ["yes", "yes >&2", "yes '{\"a\":'"] {
        let response = capped(
            &Sandbox::with_hooks("preToolUse", json!([{"bash": command}])),
            "hook run preToolUse",
        );
        assert_has(text(&response["reason"]), &["limit of 10 MiB"]);
    }
    let nested = Sandbox::with(&[(".github/hooks/h.json", &"[".repeat(1 << 20))]);
    assert_has(
        &capped(&nested, "hook list")["diagnostics"].to_string(),
        &["nesting depth"],
    );
}

#[test]
fn a_gitignore_that_is_a_link_to_a_device() {
    let sandbox = Sandbox::with(&[]);
    sandbox.link(".gitignore", "/dev/zero");
    assert_eq!(capped(&sandbox, "check")["diagnostics"], json!([]));
}

#[test]
fn a_request_over_64_mib() {
    let ran = Sandbox::with(&[]).shell("yes | jumpseat inspect");
    assert_eq!(
        (ran.status, &ran.json()["error"]["code"]),
        (2, &json!("limit-exceeded"))
    );
}

#[test]
fn files_with_endless_faults_give_a_bounded_report() {
    const PROMPT: &str = ".github/prompts/p.prompt.md";
    const AGENT: &str = ".github/agents/a.agent.md";
    const SETTINGS: &str = ".opencode/jumpseat.json";
    let many = |count, item: fn(usize) -> String| (0..count).map(item).collect::<String>();
    let yaml = |text: String| format!("---\ndescription: d\n{text}\n---\nBAD");
    let cases = [
        (
            BAD,
            yaml(many(5000, |n| format!("k{n}: *\n"))),
            "header-repaired",
        ),
        (
            BAD,
            yaml(many(3000, |n| format!("k{n}: 1\nk{n}: 2\n"))),
            "duplicate-key",
        ),
        (
            BAD,
            yaml(format!("applyTo: '{}'", many(5000, |n| format!("/{n},")))),
            "glob-never-matches",
        ),
        (
            BAD,
            yaml(format!(
                "applyTo:\n- a\n{}",
                many(5000, |n| format!("- '{n}}}'\n"))
            )),
            "glob-invalid",
        ),
        (
            AGENT,
            yaml(format!("agents:\n{}", many(5000, |n| format!("- n{n}\n")))),
            "agent-unknown",
        ),
        (
            PROMPT,
            many(50_000, |n| format!("[a](gone{n}.md) ")),
            "link-broken",
        ),
        (
            SETTINGS,
            format!(
                "{{{}\"check\": {{}}}}",
                many(20_000, |n| format!("\"k{n}\": 1,"))
            ),
            "settings-invalid",
        ),
        (
            SETTINGS,
            json!({"check": {"ignore": vec!["no"; 50_000]}}).to_string(),
            "settings-invalid",
        ),
    ];
    for (file, content, code) in cases {
        let sandbox = Sandbox::with(&[(file, &content)]);
        let report = capped(&sandbox, "check");
        let found: Vec<_> = items(&report["diagnostics"])
            .filter(|found| found["code"] == code)
            .collect();
        assert_eq!(found.len(), 101, "{code}");
        assert_has(&report.to_string(), &["past the limit of 100 in a file"]);
        assert_has(&sandbox.capped(20, "check").stdout, &["Checked"]);
    }
}

#[test]
fn check_fits_the_cap_on_a_machine_with_many_cores() {
    let sandbox = Sandbox::with(&[(BAD, "---\napplyTo: '**'\n---\nGOOD")]);
    // The variable stands in for the number of cores.
    let ran = sandbox.shell(&format!(
        "{MEMORY_CAP} RAYON_NUM_THREADS=1000 jumpseat check --format json"
    ));
    assert_eq!(ran.json()["files"], 1);
}

#[test]
fn many_files_keep_their_order_with_threads_and_without() {
    let sandbox = Sandbox::with(&[]);
    let names: Vec<String> = (100..300).map(|n| n.to_string()).collect();
    for name in &names {
        sandbox.write(
            &format!(".github/instructions/{name}.instructions.md"),
            format!("---\napplyTo: *.ts\n---\n{name}"),
        );
    }
    sandbox.link(
        ".github/instructions/again.instructions.md",
        "100.instructions.md",
    );
    let response = capped(&sandbox, "instructions-for a.ts");
    assert_eq!(column(&response["instructions"], "content"), names);
    assert_eq!(
        column(&response["diagnostics"], "path"),
        column(&response["instructions"], "path")
    );
    // No thread can start with a stack of this size.
    assert_eq!(
        sandbox
            .shell("RUST_MIN_STACK=999999999999999999 jumpseat instructions-for a.ts")
            .json(),
        response
    );
}

#[test]
fn a_finding_far_along_a_line_keeps_its_position() {
    let sandbox = Sandbox::with(&[(BAD, &format!("{}[a](gone.md)", "x".repeat(5000)))]);
    assert_has(
        &sandbox.shell("jumpseat check").stdout,
        &["bad.instructions.md:1:5001"],
    );
}

#[test]
fn a_prompt_with_too_many_links() {
    let links = "[a](gone.md)\n".repeat(50_000) + "[a](big.md)";
    let sandbox = Sandbox::with(&[
        (".github/prompts/p.prompt.md", &links),
        (".github/prompts/big.md", &"x".repeat(4_000_000)),
    ]);
    let resolved = capped(&sandbox, "prompt resolve p");
    assert!(text(&resolved["text"]).ends_with(links.trim_end()));
    assert_has(
        text(&items(&resolved["diagnostics"]).last().unwrap()["message"]),
        &["limit of 2,000 links"],
    );
}

#[test]
fn rules_past_the_limit_are_one_loud_error() {
    let rules = json!({"rules": vec![json!({"mode": "append", "prompt": "RULE"}); 1500]});
    let sandbox = Sandbox::with(&[(".opencode/system-prompts.json", &rules.to_string())]);
    let response = capped(&sandbox, "sysprompt transform --model a/b");
    assert_eq!(items(&response["applied"]).count(), 1000);
    assert_eq!(column(&response["errors"], "code"), ["rule-invalid"]);
    assert_has(
        text(&response["system"][0]),
        &["<SYSTEM POLICY ERROR", "limit of 1,000 rules"],
    );
}

#[test]
fn prompt_files_past_the_limit_are_loud_errors() {
    let mut rules = vec![json!({"mode": "append", "promptFile": "big.md"}); 999];
    rules.push(json!({"mode": "append", "prompt": "LAST"}));
    let sandbox = Sandbox::with(&[
        (
            ".opencode/system-prompts.json",
            &json!({"rules": rules}).to_string(),
        ),
        (".opencode/big.md", &"x".repeat(4 << 20)),
    ]);
    let response = capped(&sandbox, "sysprompt transform --model a/b");
    assert_eq!(items(&response["applied"]).count(), 5);
    assert_eq!(items(&response["system"]).last().unwrap(), "LAST");
    assert_has(
        text(&response["system"][0]),
        &["<SYSTEM POLICY ERROR", "limit of 16 MiB"],
    );
}
