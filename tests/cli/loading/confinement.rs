//! An untrusted project reads nothing outside itself.

use super::*;

const PROMPT: &str = ".github/prompts/p.prompt.md";

/// Beside the project are `alias`, a link to it, and `second`, a link to `alias`.
fn with_other_spellings(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    sandbox.write("~/private.txt", "PRIVATE");
    sandbox.write("inner.md", "INNER [s](../home/private.txt)");
    sandbox.link("leak.md", "../home/private.txt");
    sandbox.link("itself", ".");
    sandbox.link("above", "..");
    sandbox.link("../alias", "project");
    sandbox.link("../second", "alias");
    sandbox
}

/// Trust must be all that stands in the way, or the case would prove nothing.
#[track_caller]
fn assert_reads_outside_only_when_trusted(sandbox: &Sandbox, args: &[&str]) {
    let untrusted = sandbox.json(args).to_string();
    assert!(!untrusted.contains("PRIVATE"), "{untrusted}");
    sandbox.trust();
    assert_has(&sandbox.json(args).to_string(), &["PRIVATE"]);
}

#[test]
fn another_spelling_of_the_project_does_not_widen_what_a_prompt_may_read() {
    let references = [
        "[a](../../../alias/inner.md)",
        "[a](../../../second/inner.md)",
        "[a](../../../alias/leak.md)",
        "[a](../../../project/inner.md)",
        "[a](../../../%61lias/inner.md)",
        "[a](../../above/alias/leak.md)",
        "[a](../../above/home/private.txt)",
        "[a](../../itself/leak.md)",
        "#file:../../../alias/inner.md",
    ];
    each_case(&references, |reference| {
        let sandbox = with_other_spellings(&[(PROMPT, &format!("BODY {reference}"))]);
        let resolved = sandbox.json(&["prompt", "resolve", "p"]);
        assert_has(text(&resolved["text"]), &["BODY"]);
        assert_eq!(
            column(&resolved["diagnostics"], "code"),
            ["outside-project"]
        );
        assert_reads_outside_only_when_trusted(&sandbox, &["prompt", "resolve", "p"]);
    });
}

#[test]
fn starting_in_another_spelling_of_the_project_changes_nothing() {
    let sandbox = with_other_spellings(&[(PROMPT, "[a](../../inner.md)")]);
    let args = ["-C", "../alias", "prompt", "resolve", "p"];
    assert_has(text(&sandbox.json(&args)["text"]), &["INNER"]);
    assert_reads_outside_only_when_trusted(&sandbox, &args);
}

#[test]
fn a_location_in_another_spelling_of_the_project_is_still_the_projects() {
    let sandbox = with_other_spellings(&[
        (
            ".vscode/settings.json",
            r#"{"chat.promptFilesLocations": {"../alias/more": true}}"#,
        ),
        ("more/p.prompt.md", "[s](../../home/private.txt)"),
    ]);
    // The prompt may be refused, or resolved without the file.
    let untrusted = sandbox.run(&["prompt", "resolve", "p"], "");
    assert!(!untrusted.json().to_string().contains("PRIVATE"));
    sandbox.trust();
    assert_has(
        text(&sandbox.json(&["prompt", "resolve", "p"])["text"]),
        &["PRIVATE"],
    );
}

#[test]
fn another_spelling_of_the_project_does_not_widen_what_a_rule_may_read() {
    each_case(
        &["../../alias/leak.md", "../above/home/private.txt"],
        |file| {
            let config = json!({"default": {"mode": "append", "promptFile": file}}).to_string();
            let sandbox = with_other_spellings(&[(".opencode/system-prompts.json", &config)]);
            assert_reads_outside_only_when_trusted(
                &sandbox,
                &["sysprompt", "transform", "--model", "a/b"],
            );
        },
    );
}

/// A repository's `.git` is a folder, or a file that names one.
const DOTFILES: [(&str, &str); 2] = [
    ("~/.git/HEAD", "ref: refs/heads/main\n"),
    ("~/.git", "gitdir: .dotfiles\n"),
];

#[test]
fn a_dotfiles_repository_does_not_open_the_home_folder_to_a_download() {
    each_case(&DOTFILES, |dotfiles| {
        let sandbox = Sandbox::with(&[
            *dotfiles,
            ("~/notes.txt", "PRIVATE"),
            ("~/Downloads/x/own.md", "OWN"),
            (
                "~/Downloads/x/.github/prompts/p.prompt.md",
                "[n](../../../../notes.txt) [o](../../own.md)",
            ),
        ]);
        sandbox.link(
            "~/Downloads/x/.github/copilot-instructions.md",
            "../../../notes.txt",
        );
        let request = json!({"cwd": sandbox.path("~/Downloads/x")});

        let resolved = sandbox.ask(&["prompt", "resolve", "p"], request.clone());
        assert_eq!(resolved["references"], json!(["own.md"]));
        assert_warns(&resolved, "outside-project", PROMPT);
        let transformed = sandbox.ask(&["sysprompt", "transform"], request);
        for response in [resolved, transformed] {
            assert!(!response.to_string().contains("PRIVATE"), "{response}");
        }
    });
}

#[test]
fn below_a_dotfiles_repository_the_root_is_found_as_without_git() {
    let starts_and_roots = [
        ("~/download", "~/download"),
        ("~/download/src", "~/download"),
        ("~/plain/src", "~/plain/src"),
        ("~/clone/package", "~/clone"),
    ];
    each_case(&starts_and_roots, |(start, root)| {
        for dotfiles in DOTFILES {
            let sandbox = Sandbox::with(&[
                dotfiles,
                ("~/.github/README.md", ""),
                ("~/download/.github/README.md", ""),
                ("~/clone/.git/HEAD", ""),
                ("~/clone/package/.github/README.md", ""),
                (&format!("{start}/file"), ""),
            ]);
            let report = sandbox.ask(&["inspect"], json!({"cwd": sandbox.path(start)}));
            assert_eq!(report["root"], json!(sandbox.path(root)));
        }
    });
}
