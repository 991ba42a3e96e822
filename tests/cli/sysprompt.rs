use serde_json::{Value, json};

use crate::sandbox::*;

const CONFIG: &str = ".opencode/system-prompts.json";
const LOG: &str = ".opencode/system-prompt-override.log";
const TRANSFORM: [&str; 2] = ["sysprompt", "transform"];

fn request(more: Value) -> Value {
    let mut request = json!({"model": {"providerID": "router", "id": "org/qwen[3]"}, "system": ["BASE\n<env>E", "MORE"]});
    request
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    request
}

#[test]
fn rules() {
    let append = |prompt: &str, matching: Value| json!({"match": matching, "mode": "append", "prompt": prompt});
    let replace =
        |preserve: bool| json!({"mode": "replace", "preserveDynamic": preserve, "prompt": "R"});
    let start = json!({"mode": "append", "position": "start", "prompt": "S"});
    let cases = [
        (
            json!({"rules": [append("A", json!({})), start]}),
            json!({}),
            json!(["S", "BASE\n<env>E", "MORE", "A"]),
        ),
        (
            json!({"rules": [start, replace(false), append("A", json!(null))]}),
            json!({}),
            json!(["R", "A"]),
        ),
        (
            json!({"rules": [start, replace(true)]}),
            json!({}),
            json!(["S", "R\n<env>E", "MORE"]),
        ),
        (
            json!({"rules": [replace(true)], "dynamicBoundaryMarker": "SE"}),
            json!({}),
            json!(["RSE\n<env>E", "MORE"]),
        ),
        (
            json!({"rules": [replace(true)]}),
            json!({"host": "opencode-2"}),
            json!(["R", "MORE"]),
        ),
        (
            json!({"rules": [replace(false), start]}),
            json!({"kind": "title"}),
            json!(["S", "BASE\n<env>E", "MORE"]),
        ),
        (
            json!({"rules": [replace(false)]}),
            json!({"host": "opencode-1", "system": ["TITLE"]}),
            json!(["TITLE"]),
        ),
        (
            json!({"rules": [append("A", json!({"modelIDGlob": "*w?n[3]", "providerID": "router"}))], "default": start}),
            json!({"system": []}),
            json!(["A"]),
        ),
        (
            json!({"rules": [append("A", json!({"modelIDGlob": "*", "providerIDGlob": "R*"}))], "default": start}),
            json!({"system": []}),
            json!(["S"]),
        ),
        (
            json!({"lenient": true, "rules": [{"mode": "append", "promptFile": "gone"}], "default": start}),
            json!({"system": []}),
            json!([]),
        ),
        (
            json!({"rules": [start]}),
            json!({"system": ["B"], "model": {"providerID": "p", "id": "m", "api": {"npm": "@ai-sdk/openai-compatible"}}}),
            json!(["S\n\nB"]),
        ),
    ];
    for (config, more, system) in cases {
        assert_eq!(
            Sandbox::with(&[(CONFIG, &config.to_string())]).ask(&TRANSFORM, request(more))["system"],
            system,
            "{config}"
        );
    }
}

#[test]
fn the_first_config_that_exists_is_used() {
    let places = [
        "~/named.json",
        "sub/.opencode/system-prompts.json",
        CONFIG,
        "~/.config/opencode/system-prompts.json",
        "~/.opencode/system-prompts.json",
    ];
    let mut sandbox = Sandbox::with(&places.map(|place| (place, "\u{feff}{}")));
    sandbox
        .env
        .push(("OPENCODE_SYSTEM_PROMPT_CONFIG", "~/named.json".to_owned()));
    for (index, place) in places.into_iter().enumerate() {
        let response = sandbox.json(&["-C", "sub", "sysprompt", "transform"]);
        assert_eq!(
            (
                text(&response["config"]),
                column(&response["diagnostics"], "code")
            ),
            (place, ["config-missing"].repeat(index.min(1)))
        );
        std::fs::remove_file(sandbox.path(place)).unwrap();
    }
}

#[test]
fn an_error_names_its_place_and_never_the_prompt() {
    let cases = [
        (
            r#"{"rules": [GOOD, {"mode": "SECRET", "prompt": "SECRET"}]}"#,
            "rule-invalid",
            "rule 1: `mode` must be `append` or `replace`",
        ),
        (
            r#"{"rules": [GOOD, "SECRET, expected SECRET"]}"#,
            "rule-invalid",
            "rule 1: it must be an object",
        ),
        (
            r#"{"rules": [{"mode": "append", "prompt": ["SECRET"]}, GOOD]}"#,
            "rule-invalid",
            "rule 0: `prompt` must be a string",
        ),
        (
            r#"{"rules": [GOOD, {"prompt": "SECRET"}]}"#,
            "rule-invalid",
            "rule 1: missing field `mode`",
        ),
        (
            r#"{"rules": [GOOD, {"mode": "append", "prompt": "SECRET", "match": {"model": "x"}}]}"#,
            "rule-invalid",
            "rule 1: `match.model` is not a known key",
        ),
        (
            r#"{"rules": [GOOD], "default": {"mode": "append", "prompt": "SECRET", "promptFile": "f"}}"#,
            "default-invalid",
            "default: it needs exactly one",
        ),
        (
            r#"{"rules": [GOOD], "lenient": "SECRET"}"#,
            "config-malformed",
            "`lenient` must be a boolean",
        ),
        (
            r#"{"rules": [GOOD, {"mode": "append", "promptFile": "a\nb>"}]}"#,
            "promptfile-error",
            "ENOENT: a\nb>",
        ),
    ];
    for (config, code, message) in cases {
        let sandbox = Sandbox::with(&[(
            CONFIG,
            &config.replace("GOOD", r#"{"mode": "replace", "prompt": "WORKS"}"#),
        )]);
        let ran = sandbox.run(&TRANSFORM, &request(json!({})).to_string());
        let (response, logged) = (
            ran.json(),
            serde_json::from_str::<Value>(&sandbox.read(LOG)).unwrap(),
        );
        assert_eq!(
            (
                text(&logged["code"]),
                text(&response["system"][1]),
                ran.stderr.lines().count()
            ),
            (code, "WORKS", 1),
            "{config}"
        );
        assert_has(text(&logged["message"]), &[message]);
        assert_eq!(text(&response["system"][0]).lines().count(), 2);
        assert!(
            !(ran.stdout + &ran.stderr + &sandbox.read(LOG)).contains("SECRET"),
            "{config}"
        );
    }
}

#[test]
fn malformed_json_names_the_line_and_column() {
    let sandbox = Sandbox::with(&[(CONFIG, "{\n  \"rules\": [],\n}")]);
    let line = format!(
        "[opencode-sysprompt-override] error code=config-malformed ruleIndex=- path={} msg=\"trailing comma at line 3 column 1\"\n",
        sandbox.path(CONFIG).display()
    );
    assert_eq!(sandbox.run(&TRANSFORM, "").stderr, line);
}

#[test]
fn a_log_that_cannot_be_written_loses_no_other_report() {
    let sandbox = Sandbox::with(&[
        (
            CONFIG,
            r#"{"default": {"mode": "append", "promptFile": "gone"}}"#,
        ),
        ("~/precious", "kept"),
    ]);
    sandbox.link(LOG, sandbox.path("~/precious"));
    let ran = sandbox.run(&TRANSFORM, "");
    assert_has(&ran.stderr, &["code=default-promptfile-error ruleIndex=-"]);
    assert_has(
        &ran.stdout,
        &[
            "<SYSTEM POLICY ERROR: default-promptfile-error: ENOENT: gone>",
            "cannot write .opencode/system-prompt-override.log",
        ],
    );
    assert_eq!(sandbox.read("~/precious"), "kept");
}
