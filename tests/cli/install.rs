use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::sandbox::*;

const GLOBAL: &str = "~/.config/opencode/plugins/jumpseat.js";

#[test]
fn install_records_the_binary_only_globally_and_speaks_of_trust() {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": "true"}]));
    assert_has(
        &sandbox.run(&["install"], "").stdout,
        &[GLOBAL, "not trusted", "jumpseat trust"],
    );
    assert_has(
        &sandbox.read(GLOBAL),
        &[&format!(
            "RECORDED_BINARY = {}",
            json!(std::fs::canonicalize(BINARY).unwrap())
        )],
    );
    assert_has(
        &sandbox.run(&["install", "--project"], "").stdout,
        &["now trusted"],
    );
    assert_has(
        &sandbox.read(".opencode/plugins/jumpseat.js"),
        &["RECORDED_BINARY = \"\""],
    );
    assert_eq!(sandbox.run(&["uninstall"], "").status, 0);
    assert_eq!(
        [GLOBAL, ".opencode/plugins/jumpseat.js"].map(|file| sandbox.path(file).exists()),
        [false, true]
    );
}

#[test]
fn a_file_that_is_not_ours_is_left_alone() {
    let sandbox = Sandbox::with(&[(GLOBAL, "// mine")]);
    for command in ["install", "uninstall"] {
        let ran = sandbox.run(&[command], "");
        assert_eq!(
            (
                ran.status,
                &ran.json()["error"]["code"],
                sandbox.read(GLOBAL).as_str()
            ),
            (2, &json!("foreign-file"), "// mine")
        );
    }
}

#[test]
fn doctor_names_each_fault_with_its_fix() {
    let mut sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": "./guard"}]));
    sandbox.write("guard", "#!/usr/bin/env no-such-interpreter");
    sandbox.write(
        "opencode.json",
        r#"{"plugin": ["opencode-copilot-plugin@1"]}"#,
    );
    sandbox.link("~/bin/bash", sandbox.shell("type -P bash").stdout.trim());
    sandbox
        .env
        .push(("PATH", sandbox.path("~/bin").display().to_string()));
    let ran = sandbox.run(&["doctor", "--format", "json"], "");
    assert_eq!(
        (ran.status, column(&ran.json()["checks"], "status")),
        (1, vec!["error"; 6])
    );
    assert_has(
        &column(&ran.json()["checks"], "fix").join("\n"),
        &[
            "npm install",
            "jumpseat install",
            "jumpseat trust /",
            "`no-such-interpreter`",
            "remove \"opencode-copilot-plugin@1\"",
        ],
    );

    sandbox.write("~/bin/opencode", "#!/bin/sh\necho opencode v2.2.5");
    std::fs::set_permissions(
        sandbox.path("~/bin/opencode"),
        PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    sandbox.write("guard", "#!/usr/bin/env bash");
    sandbox.write("opencode.json", "{}");
    sandbox.run(&["install"], "");
    sandbox.trust();
    let ran = sandbox.run(&["doctor"], "");
    assert_eq!(ran.status, 0, "{}", ran.stdout);

    sandbox.write(GLOBAL, sandbox.read(GLOBAL) + "// older");
    assert_has(
        &sandbox.run(&["doctor"], "").stdout,
        &["another version", "fix: jumpseat install"],
    );
}
