use std::io::{BufRead, BufReader};

use crate::sandbox::*;

#[test]
fn a_bad_request_exits_2_and_says_what_to_do() {
    let sandbox = Sandbox::with(&[(".github/prompts/review.prompt.md", "")]);
    let cases: &[(&[&str], &str, &str, &str)] = &[
        (
            &["prompt", "resolve", "reveiw"],
            "",
            "unknown-name",
            "did you mean `review`?",
        ),
        (
            &["skill", "show", "a\nb"],
            "",
            "unknown-name",
            "`jumpseat skill list`",
        ),
        (
            &["agent", "show"],
            "",
            "bad-request",
            "`jumpseat agent show NAME`",
        ),
        (
            &["hook", "run", "preTool"],
            "",
            "unknown-name",
            "did you mean `preToolUse`?",
        ),
        (
            &["hook", "run", "preToolUse", "--arg", "x"],
            "",
            "bad-request",
            "--arg KEY=VALUE",
        ),
        (&["inspect"], "{\n,", "bad-request", "line 2 column 1"),
        (&["inspect"], "[]", "bad-request", "not a JSON object"),
        (
            &["instructions-for"],
            r#"{"paths": "a"}"#,
            "bad-request",
            "`paths` must be a list",
        ),
        (
            &["inspect", "-C", "nowhere"],
            "",
            "missing-folder",
            "`nowhere` is not a folder",
        ),
        (
            &["inspect", "--format", "sarif"],
            "",
            "bad-request",
            "only for `check`",
        ),
        (
            &["sysprompt", "transform", "--model", "m"],
            "",
            "bad-request",
            "--model PROVIDER/ID",
        ),
        (
            &["install", "--project", "-C", "../home"],
            "",
            "bad-request",
            "home folder is not a project",
        ),
        (
            &["check", "nowhere"],
            "",
            "missing-path",
            "`nowhere` does not exist",
        ),
        (
            &["check", "--explain", "link-borken"],
            "",
            "unknown-name",
            "did you mean `link-broken`?",
        ),
    ];
    for (args, stdin, code, advice) in cases {
        let ran = sandbox.run(args, stdin);
        assert_eq!((ran.status, ran.stderr.lines().count()), (2, 1), "{args:?}");
        assert_has(&ran.stderr, &[advice]);
        if !args.contains(&"sarif") {
            assert_eq!(ran.json()["error"]["code"], *code);
        }
    }
    assert_eq!(
        sandbox.run(&["inspekt"], "").json()["error"]["code"],
        "usage"
    );
}

#[test]
fn a_missing_home_is_refused() {
    for line in ["env -u HOME jumpseat inspect", "HOME= jumpseat inspect"] {
        let ran = Sandbox::with(&[]).shell(line);
        assert_eq!(ran.status, 2, "{line}");
        assert_has(&ran.stderr, &["HOME is not set"]);
    }
}

#[test]
fn stdin_is_left_to_a_shell_loop() {
    let ran = Sandbox::with(&[])
        .shell("printf 'a\\nb\\nc\\n' | while read -r f; do jumpseat instructions-for $f; jumpseat -n inspect; done");
    assert_eq!((ran.stdout.lines().count(), ran.stderr.as_str()), (6, ""));
}

#[test]
fn a_silent_pipe_is_explained() {
    let sandbox = Sandbox::with(&[]);
    let mut child = sandbox.program(BINARY).arg("inspect").spawn().unwrap();
    let line = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    assert_has(&line, &["waiting for a JSON request on stdin"]);
    assert!(child.wait_with_output().unwrap().status.success());
}

#[test]
fn a_closed_stdout_is_a_quiet_exit() {
    let sandbox = Sandbox::with(&[(".github/copilot-instructions.md", &"line\n".repeat(100_000))]);
    for format in ["json", "text"] {
        let ran = sandbox.shell(&format!(
            "set -o pipefail; jumpseat instructions-for a --format {format} | true"
        ));
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    }
}

#[test]
fn text_holds_no_escape_codes_from_files() {
    let sandbox = Sandbox::with(&[(
        ".github/prompts/p\u{1b}[2J.prompt.md",
        "---\ndescription: \"\\e]0;title\\a\"\n---\n[\u{1b}[2J](no.md)",
    )]);
    for args in [&["inspect", "--format", "text"][..], &["check"]] {
        let printed = sandbox
            .program(BINARY)
            .env("CLICOLOR_FORCE", "1")
            .args(args)
            .output()
            .unwrap()
            .stdout;
        let printed = String::from_utf8(printed).unwrap();
        assert!(
            printed.contains("\u{1b}[1m")
                && !printed.contains("\u{1b}[2J")
                && !printed.contains("\u{1b}]"),
            "{printed:?}"
        );
    }
}

#[test]
fn bash_completes_subcommands_and_flags() {
    let complete = "source <(jumpseat completions bash); COMP_WORDS=(jumpseat hook run --dr); COMP_CWORD=3; _jumpseat jumpseat --dr run; echo $COMPREPLY";
    assert_eq!(Sandbox::with(&[]).shell(complete).stdout, "--dry-run\n");
}

#[test]
fn a_subcommand_of_an_outdated_plugin_file_leads_to_install() {
    each_case(&["setup", "message", "tool"], |name| {
        let ran = Sandbox::with(&[]).run(&["opencode", name], r#"{"host": "opencode-2"}"#);
        assert_ne!(ran.status, 0, "{}", ran.stdout);
        assert_has(&ran.stderr, &["jumpseat install"]);
    });
}

#[test]
fn the_help_does_not_list_the_plugins_subcommand() {
    let help = Sandbox::with(&[]).run(&["--help"], "").stdout;
    let lists = |name| {
        help.lines()
            .any(|line| line.split_whitespace().next() == Some(name))
    };
    assert!(lists("inspect") && !lists("opencode"), "{help}");
}
