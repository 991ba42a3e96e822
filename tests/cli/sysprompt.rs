use serde_json::{Value, json};

use crate::sandbox::*;

const CONFIG: &str = ".opencode/system-prompts.json";
const LOG: &str = ".opencode/system-prompt-override.log";
const TRANSFORM: [&str; 2] = ["sysprompt", "transform"];

/// The usual request, with `fields` put over it.
fn request(fields: Value) -> Value {
    let mut request = json!({
        "model": {"providerID": "router", "id": "org/qwen[3]"},
        "system": ["BASE\n<env>E", "MORE"],
    });
    for (key, value) in fields.as_object().unwrap() {
        request[key] = value.clone();
    }
    request
}

fn system(config: Value, fields: Value) -> Value {
    let sandbox = Sandbox::with(&[(CONFIG, &config.to_string())]);
    sandbox.ask(&TRANSFORM, request(fields))["system"].take()
}

fn append(matching: Value) -> Value {
    json!({"match": matching, "mode": "append", "prompt": "A"})
}

fn prepend() -> Value {
    json!({"mode": "append", "position": "start", "prompt": "S"})
}

fn replace_all() -> Value {
    json!({"mode": "replace", "preserveDynamic": false, "prompt": "R"})
}

fn replace_base() -> Value {
    json!({"mode": "replace", "preserveDynamic": true, "prompt": "R"})
}

#[test]
fn rules_apply_in_order() {
    let config = json!({"rules": [append(json!({})), prepend()]});
    assert_eq!(
        system(config, json!({})),
        json!(["S", "BASE\n<env>E", "MORE", "A"])
    );

    let config = json!({"rules": [prepend(), replace_all(), append(json!(null))]});
    assert_eq!(system(config, json!({})), json!(["R", "A"]));
}

#[test]
fn preserve_dynamic_replaces_only_the_base_prompt() {
    let config = json!({"rules": [prepend(), replace_base()]});
    assert_eq!(system(config, json!({})), json!(["S", "R\n<env>E", "MORE"]));

    let config = json!({"rules": [replace_base()], "dynamicBoundaryMarker": "SE"});
    assert_eq!(system(config, json!({})), json!(["RSE\n<env>E", "MORE"]));

    let config = json!({"rules": [replace_base()]});
    assert_eq!(
        system(config, json!({"host": "opencode-2"})),
        json!(["R", "MORE"])
    );
}

#[test]
fn a_title_prompt_is_not_replaced() {
    let config = json!({"rules": [replace_all(), prepend()]});
    assert_eq!(
        system(config, json!({"kind": "title"})),
        json!(["S", "BASE\n<env>E", "MORE"])
    );

    let config = json!({"rules": [replace_all()]});
    let fields = json!({"host": "opencode-1", "system": ["TITLE"]});
    assert_eq!(system(config, fields), json!(["TITLE"]));
}

#[test]
fn the_default_applies_only_when_no_rule_matches() {
    let matching = append(json!({"modelIDGlob": "*w?n[3]", "providerID": "router"}));
    let config = json!({"rules": [matching], "default": prepend()});
    assert_eq!(system(config, json!({"system": []})), json!(["A"]));

    let other = append(json!({"modelIDGlob": "*", "providerIDGlob": "R*"}));
    let config = json!({"rules": [other], "default": prepend()});
    assert_eq!(system(config, json!({"system": []})), json!(["S"]));

    let unreadable = json!({"mode": "append", "promptFile": "gone"});
    let config = json!({"lenient": true, "rules": [unreadable], "default": prepend()});
    assert_eq!(system(config, json!({"system": []})), json!([]));
}

#[test]
fn an_openai_compatible_model_gets_one_system_message() {
    let model = json!({"providerID": "p", "id": "m", "api": {"npm": "@ai-sdk/openai-compatible"}});
    let config = json!({"rules": [prepend()]});
    let fields = json!({"system": ["B"], "model": model});
    assert_eq!(system(config, fields), json!(["S\n\nB"]));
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
        assert_eq!(text(&response["config"]), place);
        let codes = column(&response["diagnostics"], "code");
        if index == 0 {
            assert!(codes.is_empty(), "{codes:?}");
        } else {
            assert_eq!(codes, ["config-missing"]);
        }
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
        (
            r#"{"rules": [{"mode": "append", "prompt": "SECRET"}], "rules": [GOOD]}"#,
            "config-malformed",
            "`rules` is repeated, and only its last value is used",
        ),
        (
            r#"{"default": {"mode": "replace", "prompt": "SECRET", "prompt": "WORKS"}}"#,
            "config-malformed",
            "default: `prompt` is repeated",
        ),
        (
            r#"{"rules": [GOOD, {"mode": "append", "prompt": "SECRET", "match": {"modelID": "a", "modelID": "b"}}]}"#,
            "config-malformed",
            "rule 1: `modelID` is repeated",
        ),
    ];
    for (config, code, message) in cases {
        let config = config.replace("GOOD", r#"{"mode": "replace", "prompt": "WORKS"}"#);
        let sandbox = Sandbox::with(&[(CONFIG, &config)]);
        let ran = sandbox.run(&TRANSFORM, &request(json!({})).to_string());
        let response = ran.json();
        let log = sandbox.read(LOG);
        let logged: Value = serde_json::from_str(&log).unwrap();

        assert_eq!(text(&logged["code"]), code, "{config}");
        assert_has(text(&logged["message"]), &[message]);
        assert_eq!(text(&response["system"][0]).lines().count(), 2);
        assert_eq!(text(&response["system"][1]), "WORKS", "{config}");
        assert_eq!(ran.stderr.lines().count(), 1, "{config}");
        for output in [&ran.stdout, &ran.stderr, &log] {
            assert!(!output.contains("SECRET"), "{config}");
        }
    }
}

#[test]
fn a_repeated_key_is_reported_at_its_second_place() {
    let config = "{\n  \"rules\": [],\n  \"rules\": [],\n  \"rules\": []\n}";
    let response = Sandbox::with(&[(CONFIG, config)]).json(&TRANSFORM);
    assert_eq!(
        column(&response["diagnostics"], "code"),
        ["config-malformed"]
    );
    assert_eq!(response["diagnostics"][0]["line"], 3);
}

#[test]
fn an_unknown_key_may_repeat() {
    let config = r#"{"//": "a", "//": "b", "default": {"//": "c", "//": "d", "mode": "replace", "prompt": "R"}}"#;
    let response = Sandbox::with(&[(CONFIG, config)]).json(&TRANSFORM);
    assert_eq!(response["errors"], json!([]));
    assert_eq!(response["system"], json!(["R"]));
}

#[test]
fn check_names_the_key_that_a_misspelt_one_means() {
    let config = r#"{"$schema": "x", "lenent": true, "note": 1, "rules": [{"mode": "append", "prompt": "A", "positon": "end"}]}"#;
    let sandbox = Sandbox::with(&[(CONFIG, config)]);
    let response = sandbox.run(&["check", "--format", "json"], "").json();
    assert_eq!(
        column(&response["diagnostics"], "help"),
        ["did you mean `lenient`?", "did you mean `position`?"]
    );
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
