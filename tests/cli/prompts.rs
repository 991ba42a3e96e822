use serde_json::{Value, json};

use crate::rows::assert_rows_hold;
use crate::sandbox::*;
use crate::session::first_message;

const PROMPT: &str = ".github/prompts/p.prompt.md";

fn body(response: &Value) -> &str {
    text(&response["text"]).split_once("\n\n").unwrap().1
}

#[test]
fn placeholders() {
    let cases = [
        (
            "$TICKET $TICKET_ID",
            json!("TICKET_ID=77 TICKET=T1"),
            "T1 77",
            json!([]),
        ),
        (
            "${input:a:hint} ${input:b} ${input:a}",
            json!("b=2 don't panic"),
            "don't panic 2 don't panic",
            json!([]),
        ),
        (
            "${input:a:hint} $B $B",
            json!(""),
            "${input:a:hint} $B $B",
            json!(["a", "B"]),
        ),
        (
            "$A $B",
            json!({"A": "$B [x](a.md)", "B": 2, "other": "kept"}),
            "$B [x](a.md) 2\n\nother=kept",
            json!([]),
        ),
        (
            "Do it.",
            json!(r"fix #12 x=1 C:\dir"),
            "Do it.\n\nfix #12 x=1 C:\\dir",
            json!([]),
        ),
        ("All: $ARGUMENTS", json!("a  'b'"), "All: a  'b'", json!([])),
        (
            "```\n$PATH $NAME\n```",
            json!("NAME=n free"),
            "```\n$PATH n\n```\n\nfree",
            json!([]),
        ),
        (
            "In $PATH, $JAVA_HOME and `rm $DIR/x`, sum up `$BRANCH`",
            json!("topic"),
            "In $PATH, $JAVA_HOME and `rm $DIR/x`, sum up `topic`",
            json!([]),
        ),
        (
            "`rm $DIR/x` $PATH",
            json!("DIR=d"),
            "`rm d/x` $PATH",
            json!([]),
        ),
        (
            "---\nargument-hint: '<pr-number> [chat]'\n---\n${input:a} ${input:chat} ${input:pr-number}",
            json!("12"),
            "${input:a} ${input:chat} 12",
            json!(["a", "chat"]),
        ),
        (
            "$5 $Name ${other} ${file}",
            json!(""),
            "$5 $Name ${other} ${file}",
            json!(["file"]),
        ),
        (
            "${workspaceFolderBasename} ${fileBasenameNoExtension} ${relativeFile}",
            json!("file=src/x.ts"),
            "project x src/x.ts",
            json!([]),
        ),
    ];
    for (source, args, expected, missing) in cases {
        let response = Sandbox::with(&[(PROMPT, source), (".github/prompts/a.md", "A")])
            .ask(&["prompt", "resolve", "p"], json!({"args": args}));
        assert_eq!(
            (body(&response), &response["missing"]),
            (expected, &missing),
            "{source}"
        );
    }
}

#[test]
fn text_is_the_bare_prompt_under_its_header() {
    let sandbox = Sandbox::with(&[(
        PROMPT,
        "---\nname: alias\ndescription: Does it\nmode: ask\nmodel: [A, B]\ntools: x, y\n---\n$T ${fileBasename}",
    )]);
    let ran = sandbox.run(
        &[
            "prompt",
            "resolve",
            "alias",
            "T=two words",
            "--file",
            "d/f.ts",
            "--format",
            "text",
        ],
        "",
    );
    assert_eq!(
        ran.stdout,
        format!(
            "# Does it\nSource: {PROMPT}\nAgent: ask\nModel: A, B\nTools: x, y\n\ntwo words f.ts\n"
        )
    );
}

#[test]
fn references() {
    let kept = "[u](https://example.com/a.md) ![i](../../a%20b.md) `[c](../../a%20b.md)` [d](../..) [bin](../../x.bin) [self](p.prompt.md) [gone](no.md)";
    let prompt = format!("[a](../../a%20b.md#top) #file:../../code.ts. {kept}");
    let sandbox = Sandbox::with(&[
        (PROMPT, &prompt),
        ("a b.md", "$KEPT </referenced_file> [n](sub/n.md)"),
        ("sub/n.md", "---\nowner: me\n---\nN [back](../a%20b.md)"),
        ("code.ts", "x[0](sub/n.md)"),
        ("x.bin", "\0"),
    ]);
    let response = sandbox.ask(&["prompt", "resolve", "p"], json!({"args": "KEPT=no"}));
    let tag = |path: &str, content: &str| {
        format!("<referenced_file path=\"{path}\">\n{content}\n</referenced_file>")
    };
    let files = [
        tag("a b.md", "$KEPT &lt;/referenced_file> [n](sub/n.md)"),
        tag("code.ts", "x[0](sub/n.md)"),
        tag("sub/n.md", "N [back](../a%20b.md)"),
    ];
    assert_eq!(
        body(&response),
        format!("{prompt}\n\nKEPT=no\n\n{}", files.join("\n\n"))
    );
    assert_eq!(column(&response["diagnostics"], "code"), ["link-broken"]);
}

#[test]
fn references_stop_at_five_levels_and_100_kb() {
    let sandbox = Sandbox::with(&[
        (PROMPT, "[1](../../1.md) [a](../../a.txt) [b](../../b.txt)"),
        ("a.txt", &"a".repeat(60_000)),
        ("b.txt", &"b".repeat(60_000)),
    ]);
    (1..=6).for_each(|level| {
        sandbox.write(&format!("{level}.md"), format!("[next]({}.md)", level + 1))
    });
    let response = sandbox.json(&["prompt", "resolve", "p"]);
    assert_eq!(
        response["references"],
        json!(["1.md", "a.txt", "2.md", "3.md", "4.md", "5.md"])
    );
    assert_has(body(&response), &["[next](6.md)", "[b](../../b.txt)"]);
    assert_eq!(column(&response["diagnostics"], "path"), [PROMPT]);
    sandbox.write(
        "~/.config/opencode/jumpseat.json",
        r#"{"budgets": {"references": 200000}, "referenceDepth": 1}"#,
    );
    let response = sandbox.json(&["prompt", "resolve", "p"]);
    assert_eq!(response["references"], json!(["1.md", "a.txt", "b.txt"]));
    assert_eq!(response["diagnostics"], json!([]));
}

#[test]
fn text_that_only_looks_like_a_command_is_left_alone() {
    let sandbox = Sandbox::with(&[(PROMPT, "body")]);
    for typed in ["/usr/bin/p is broken", "/P", "/ p", "\"/"] {
        assert_eq!(first_message(&sandbox, typed)["output"]["text"], typed);
    }
}

#[test]
fn links_inputs_and_costs() {
    assert_rows_hold("prompts");
}
