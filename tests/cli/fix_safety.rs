//! `check --fix` breaks and loses nothing.

use serde_json::json;

use crate::sandbox::*;

const MISNAMED: &str = ".github/prompts/triage.md";
const OLD_KEY: &str = "---\nmode: agent\n---\n";
const PROMPT: &str = ".github/prompts/p.prompt.md";

fn assert_stays(sandbox: &Sandbox, said: &str) {
    let report = sandbox
        .run(&["check", "--fix", "--format", "json"], "")
        .json();
    assert!(sandbox.path(MISNAMED).exists(), "{said}");
    assert_has(text(&report["diagnostics"][0]["help"]), &[said]);
}

#[test]
fn a_file_that_another_names_is_not_moved() {
    for (path, content) in [
        ("Makefile", "cat .github/prompts/triage.md"),
        ("docs/a.md", "See `triage.md`."),
        ("docs/b.md", "[t](tri%61ge.md)"),
        ("run.py", "open(f'.github/prompts/{name}.md')"),
        ("run.sh", "cat .github/prompts/$1.md"),
    ] {
        assert_stays(&Sandbox::with(&[(MISNAMED, "x"), (path, content)]), path);
    }
    let sandbox = Sandbox::with(&[(MISNAMED, "x"), ("README.md", "pre-triage.md")]);
    assert_eq!(
        sandbox.json(&["check", "--fix", "--format", "json"])["fixed"],
        1
    );
}

#[test]
fn a_file_that_a_link_points_to_or_git_ignores_is_not_moved() {
    assert_stays(
        &Sandbox::with(&[(MISNAMED, "x"), (".gitignore", "tri*")]),
        "git ignores it",
    );
    assert_stays(
        &Sandbox::with(&[(MISNAMED, "x"), (".git/info/exclude", "tri*")]),
        "git ignores it",
    );
    let mode = ".github/chatmodes/a.chatmode.md";
    let sandbox = Sandbox::with(&[(mode, "---\ndescription: d\n---\n")]);
    sandbox.link("modes", ".github/chatmodes");
    sandbox.run(&["check", "--fix"], "");
    assert!(sandbox.path(mode).exists());
    let sandbox = Sandbox::with(&[(MISNAMED, "x")]);
    sandbox.link("docs/link", "../.github/prompts/triage.md");
    assert_stays(&sandbox, "docs/link");
}

#[test]
#[ignore = "needs git; scripts/test runs it"]
fn a_tracked_file_counts_even_if_gitignore_hides_it() {
    let sandbox = Sandbox::with(&[(MISNAMED, "x"), (".gitignore", "ci/"), ("ci/job", MISNAMED)]);
    sandbox.shell("git init -q && git add -f ci/job");
    assert_stays(&sandbox, "ci/job");
}

#[test]
fn a_hard_link_is_left_alone() {
    let sandbox = Sandbox::with(&[(PROMPT, OLD_KEY)]);
    std::fs::hard_link(sandbox.path(PROMPT), sandbox.path("~/twin")).unwrap();
    assert_eq!(
        sandbox.json(&["check", "--fix", "--format", "json"])["fixed"],
        0
    );
    assert_eq!(sandbox.read(PROMPT), OLD_KEY);
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_owner() {
    use std::os::unix::fs::{MetadataExt, chown};
    let sandbox = Sandbox::with(&[(PROMPT, OLD_KEY)]);
    // Only root can give a file away, and only root would take it back by rewriting it.
    let _ = chown(sandbox.path(PROMPT), Some(1234), Some(1234));
    let owner = || {
        sandbox
            .path(PROMPT)
            .metadata()
            .map(|own| (own.uid(), own.gid()))
            .unwrap()
    };
    let before = owner();
    assert_eq!(
        sandbox.json(&["check", "--fix", "--format", "json"])["fixed"],
        1
    );
    assert_eq!(owner(), before);
}

#[test]
fn runs_at_once_give_one_result() {
    let sandbox = Sandbox::with(&[]);
    for number in 0..20 {
        sandbox.write(&format!(".github/prompts/p{number}.md"), OLD_KEY);
    }
    let fix = || {
        sandbox.json(&["check", "--fix", "--format", "json"])["fixed"]
            .as_u64()
            .unwrap()
    };
    let fixed: u64 = std::thread::scope(|scope| {
        let runs = [(); 4].map(|()| scope.spawn(fix));
        runs.map(|run| run.join().unwrap()).iter().sum()
    });
    assert_eq!(fixed, 40);
    let report = sandbox.json(&["check", "--format", "json"]);
    assert_eq!(report, json!({"files": 20, "diagnostics": []}));
}

#[test]
fn a_link_is_written_from_the_files_real_folder() {
    let links = "[a](docs/x/a%20b.md#top) [b](.github/prompts/b.txt)";
    let sandbox = Sandbox::with(&[
        ("docs/ai/deep/p.prompt.md", links),
        ("docs/ai/deep/b.txt", ""),
        ("docs/x/a b.md", ""),
    ]);
    sandbox.link(".github/prompts", "../docs/ai/deep");
    sandbox.run(&["check", "--fix"], "");
    assert_eq!(sandbox.read(PROMPT), "[a](../../x/a%20b.md#top) [b](b.txt)");
}
