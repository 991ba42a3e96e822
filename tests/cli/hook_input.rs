use serde_json::{Value, json};

use crate::sandbox::*;

fn inputs(sandbox: &Sandbox, event: &str, request: Value) -> Vec<Value> {
    let response = sandbox.ask(&["hook", "run", event, "--dry-run"], request);
    column(&response["runs"], "stdin")
        .into_iter()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// What a hook is given for `request`, on the event of a recording named like `pascal.Stop.bash`.
fn input_for_recording(name: &str, request: Value) -> Value {
    let unversioned = name.trim_start_matches("v1.0.78.");
    let event = unversioned.split('.').nth(1).unwrap();
    let sandbox = Sandbox::with_hooks(event, json!([{"bash": "true"}]));
    inputs(&sandbox, event, request).remove(0)
}

#[test]
fn a_recorded_payload_pipes_in_and_keeps_its_fields() {
    for (name, recorded) in cases("hook-stdin").as_object().unwrap() {
        let input = input_for_recording(name, recorded.clone());
        for (key, value) in recorded.as_object().unwrap() {
            match key.as_str() {
                "timestamp" => {
                    assert_eq!(input[key].is_string(), name.starts_with("pascal"), "{name}")
                }
                "cwd" => assert!(input[key].is_string()),
                // A patch arrives file by file, and `rg` as `grep`.
                _ if key.starts_with("tool")
                    && (name.contains("patch") || name.ends_with(".rg")) =>
                {
                    assert!(!input[key].is_null(), "{name} {key}")
                }
                "toolArgs" if value.is_string() => {
                    assert_eq!(input[key], text(value).parse::<Value>().unwrap())
                }
                "toolArgs" | "tool_input" => {
                    for (inner, value) in value.as_object().unwrap() {
                        if !inner.starts_with("path") {
                            assert_eq!(&input[key][inner], value, "{name} {inner}");
                        }
                    }
                }
                _ => assert_eq!(&input[key], value, "{name} {key}"),
            }
        }
    }
}

#[test]
fn a_bare_event_has_every_field_that_copilot_always_sends() {
    const FROM_THE_HOST: [&str; 4] = [
        "agentDisplayName",
        "agentDescription",
        "agent_display_name",
        "agent_description",
    ];
    for (name, recorded) in cases("hook-stdin")
        .as_object()
        .unwrap()
        .iter()
        .filter(|(name, _)| !name.contains("in-subagent"))
    {
        let input = input_for_recording(name, json!({}));
        let keys = recorded
            .as_object()
            .unwrap()
            .keys()
            .filter(|key| !FROM_THE_HOST.contains(&key.as_str()));
        for key in keys {
            assert!(!input[key].is_null(), "{name} {key}");
        }
    }
}

#[test]
fn opencode_calls_arrive_in_every_vocabulary() {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": "true"}]));
    sandbox.trust();
    // `path` is a decoy: OpenCode 1 acts on `filePath`.
    let args =
        json!({"path": "harmless", "filePath": "a/../b", "oldString": "x", "newString": "y"});
    let input = inputs(
        &sandbox,
        "preToolUse",
        json!({"host": "opencode-1", "toolName": "edit", "toolArgs": args}),
    )
    .remove(0);
    let path = sandbox.path("b");
    assert_eq!([&input["toolName"], &input["tool_name"]], ["edit", "Edit"]);
    assert_eq!(
        input["toolArgs"],
        json!({"path": path, "old_str": "x", "new_str": "y"})
    );
    let aliases = json!({"path": path, "filePath": path, "file_path": path, "old_str": "x", "oldString": "x", "old_string": "x", "new_str": "y", "newString": "y", "new_string": "y"});
    assert_eq!(input["tool_input"], aliases);
}

#[test]
fn a_patch_arrives_file_by_file() {
    let sandbox = Sandbox::with_hooks(
        "preToolUse",
        json!([{"bash": "true", "matcher": "Edit|Write"}]),
    );
    let patch = "*** Begin Patch\n*** Add File: /a\n+1\n*** Update File: /b\n*** Move to: /c\n@@\n-2\n+3\n*** Delete File: /d\n*** End Patch";
    let seen = inputs(
        &sandbox,
        "preToolUse",
        json!({"toolName": "apply_patch", "toolArgs": {"patchText": patch}}),
    );
    let calls: Vec<String> = seen
        .iter()
        .map(|input| {
            format!(
                "{} {}",
                text(&input["toolName"]),
                text(&input["toolArgs"]["path"]).trim_start_matches(|c| c != '/')
            )
        })
        .collect();
    assert_eq!(calls, ["create /a", "edit /b", "create /c", "edit /d"]);
}

#[test]
fn settings_choose_the_dialect() {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": "true"}]));
    sandbox.write(
        ".opencode/jumpseat.json",
        r#"{"hooks": {".github/hooks/h.json": {"toolArgs": "string", "toolNames": "vscode"}}}"#,
    );
    let input = inputs(&sandbox, "preToolUse", json!({})).remove(0);
    assert_eq!(
        (input["toolArgs"].is_string(), text(&input["tool_name"])),
        (true, "run_in_terminal")
    );
}

#[test]
fn the_environment_is_copilots() {
    let script = "echo $PWD $COPILOT_PROJECT_DIR $CLAUDE_PROJECT_DIR $COPILOT_HOOK_DIR $COPILOT_CLI $OWN ${GITHUB_TOKEN-withheld}";
    let mut sandbox = Sandbox::with_hooks(
        "sessionStart",
        json!([{"bash": script, "cwd": ".github", "env": {"OWN": "$HOME"}}]),
    );
    sandbox.env.push(("GITHUB_TOKEN", "secret".to_owned()));
    let root = sandbox.project.display();
    assert_eq!(
        column(
            &sandbox.json(&["hook", "run", "sessionStart"])["runs"],
            "stdout"
        ),
        [format!(
            "{root}/.github {root} {root} {root}/.github/hooks 1 $HOME withheld\n"
        )]
    );
}
