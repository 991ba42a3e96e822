use std::fs;

use serde_json::{Value, json};

use crate::sandbox::*;

const GLOBAL: &str = "~/.config/opencode/plugins/jumpseat.js";
const IN_PROJECT: &str = ".opencode/plugins/jumpseat.js";
const TUI_LOADER: &str = "~/.config/opencode/plugins/jumpseat-tui/tui.js";
const TUI_CONFIG: &str = "~/.config/opencode/tui.json";
const TUI_ENTRY: &str = "./plugins/jumpseat-tui/tui.js";
const IN_NAMED_FOLDER: &str = "~/named/plugins/jumpseat.js";

fn write_program(sandbox: &Sandbox, name: &str, output: &str, mode: u32) {
    if cfg!(windows) {
        return sandbox.write(&format!("{name}.cmd"), format!("@echo {output}"));
    }
    sandbox.write(name, format!("#!/bin/sh\necho {output}"));
    set_mode(&sandbox.path(name), mode);
}

/// With nothing on PATH but an OpenCode of that version.
fn with_opencode(version: &str) -> Sandbox {
    let mut sandbox = Sandbox::with(&[]);
    write_program(&sandbox, "~/bin/opencode", version, 0o755);
    let path = sandbox.path("~/bin").display().to_string();
    sandbox.env.push(("PATH", path));
    sandbox
}

fn name_config_folder(sandbox: &mut Sandbox, folder: &str) {
    let folder = sandbox.path(folder).display().to_string();
    sandbox.env.push(("OPENCODE_CONFIG_DIR", folder));
}

/// The first of `doctor`'s checks with that name.
fn doctor(sandbox: &Sandbox, name: &str) -> Value {
    let report = sandbox.run(&["doctor", "--format", "json"], "").json();
    let check = items(&report["checks"]).find(|check| check["name"] == name);
    check.unwrap().clone()
}

/// Puts a copy of the plugin at `file`, with `binary` as its recorded path.
fn install_recording(sandbox: &Sandbox, file: &str, binary: &str) {
    assert_eq!(sandbox.run(&["install"], "").status, 0);
    let own = json!(real(BINARY.as_ref())).to_string();
    let plugin = sandbox
        .read(GLOBAL)
        .replace(&own, &json!(binary).to_string());
    fs::remove_file(sandbox.path(GLOBAL)).unwrap();
    sandbox.write(file, plugin);
}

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
            json!(real(BINARY.as_ref()))
        )],
    );
    assert_has(
        &sandbox.run(&["install", "--project"], "").stdout,
        &["now trusted"],
    );
    assert_has(&sandbox.read(IN_PROJECT), &["RECORDED_BINARY = \"\""]);
    assert_eq!(sandbox.run(&["uninstall"], "").status, 0);
    assert_eq!(
        [GLOBAL, IN_PROJECT].map(|file| sandbox.path(file).exists()),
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

    write_program(&sandbox, "~/bin/opencode", "opencode v2.2.5", 0o755);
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

#[test]
fn install_writes_a_short_loader_and_the_binary_prints_the_plugin() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run(&["install", "--project"], "");
    let loader = sandbox.read(IN_PROJECT);
    let written = [
        IN_PROJECT,
        ".opencode/plugins/jumpseat-tui/tui.js",
        ".opencode/tui.json",
    ];
    let lines = written.map(|file| sandbox.read(file).lines().count());
    assert!(lines.iter().sum::<usize>() <= 200, "{lines:?}");
    assert!(!loader.contains("before-tool"));
    let plugin = sandbox.run(&["opencode", "plugin", "server"], "").stdout;
    assert!(plugin.starts_with("// jumpseat server plugin."));
    assert_has(&plugin, &["before-tool"]);
    let tui = sandbox.run(&["opencode", "plugin", "tui"], "").stdout;
    assert!(tui.starts_with("// jumpseat tui plugin."));
}

#[test]
fn doctor_fails_for_a_bundled_plugin_and_install_replaces_it() {
    let sandbox = with_opencode("2.2.5");
    let bundled = "// jumpseat plugin for OpenCode. Generated: `jumpseat install` overwrites it.\n\
                   var RECORDED_BINARY = \"\";\n";
    sandbox.write(IN_PROJECT, bundled);
    let check = doctor(&sandbox, "plugin");
    assert_eq!(check["status"], "error");
    assert_eq!(check["fix"], "jumpseat install --project");
    assert_has(text(&check["message"]), &["plugin of an older jumpseat"]);

    let said = sandbox.run(&["install", "--project"], "").stdout;
    assert_has(&said, &["Installed", "later upgrades need no"]);
    assert_eq!(doctor(&sandbox, "plugin")["status"], "ok");
    let again = sandbox.run(&["install", "--project"], "").stdout;
    assert!(!again.contains("older"), "{again}");
}

#[test]
fn doctor_only_warns_of_another_versions_loader() {
    let sandbox = with_opencode("2.2.5");
    sandbox.run(&["install"], "");
    sandbox.write(GLOBAL, sandbox.read(GLOBAL) + "// another version");
    assert_eq!(doctor(&sandbox, "plugin")["status"], "warning");
    assert_eq!(sandbox.run(&["doctor"], "").status, 0);
}

#[cfg(unix)]
#[test]
fn doctor_fails_for_a_binary_of_this_version_that_prints_no_plugin() {
    let sandbox = with_opencode("2.2.5");
    sandbox.run(&["install", "--project"], "");
    let script = concat!(env!("CARGO_PKG_VERSION"), "; [ $1 = --version ]");
    write_program(&sandbox, "~/bin/jumpseat", script, 0o755);
    let check = doctor(&sandbox, "binary");
    assert_eq!(check["status"], "error");
    assert_has(text(&check["message"]), &["too old for the loader"]);
}

#[test]
fn install_and_uninstall_use_the_named_config_folder() {
    let mut sandbox = Sandbox::with(&[]);
    sandbox.run(&["install"], "");
    name_config_folder(&mut sandbox, "~/named");
    for (command, exists) in [("install", true), ("uninstall", false)] {
        let response = sandbox.json(&[command, "--format", "json"]);
        assert_eq!(response["path"], IN_NAMED_FOLDER);
        assert_eq!(sandbox.path(IN_NAMED_FOLDER).exists(), exists);
        assert_has(text(&response["notices"][0]), &[GLOBAL, "remains"]);
        assert!(sandbox.path(GLOBAL).exists());
    }
}

#[test]
fn a_link_to_the_default_folder_is_no_other_folder() {
    let mut sandbox = with_opencode("2.2.5");
    sandbox.run(&["install"], "");
    sandbox.link("~/named", sandbox.path("~/.config/opencode"));
    name_config_folder(&mut sandbox, "~/named");
    assert_eq!(doctor(&sandbox, "plugin")["status"], "ok");
    let response = sandbox.json(&["uninstall", "--format", "json"]);
    assert_eq!(response["notices"], json!([]));
}

#[test]
fn a_relative_config_folder_is_refused() {
    let mut sandbox = with_opencode("2.2.5");
    sandbox.run(&["install"], "");
    sandbox.env.push(("OPENCODE_CONFIG_DIR", "here".to_owned()));
    for command in ["install", "uninstall"] {
        let ran = sandbox.run(&[command], "");
        assert_eq!(ran.status, 2);
        assert_has(&ran.stderr, &["OPENCODE_CONFIG_DIR", "full path"]);
    }
    assert!(!sandbox.path("here").exists());
    assert_has(text(&doctor(&sandbox, "plugin")["fix"]), &["full path"]);
    assert_eq!(sandbox.run(&["install", "--project"], "").status, 0);
    assert_eq!(doctor(&sandbox, "plugin")["status"], "ok");
}

#[test]
fn doctor_passes_only_a_plugin_that_the_installed_opencode_loads() {
    for (version, status) in [("1.19.5", "ok"), ("2.2.5", "error")] {
        let as_file = with_opencode(version);
        as_file.run(&["install"], "");
        let as_package = with_opencode(version);
        as_package.write(
            "~/.config/opencode/opencode.json",
            r#"{"agent": 1, "plugin": [1, ["opencode-jumpseat", {}]]}"#,
        );
        for mut sandbox in [as_file, as_package] {
            name_config_folder(&mut sandbox, "~/named");
            let check = doctor(&sandbox, "plugin");
            assert_eq!(check["status"], status, "{version}: {check}");
            assert_has(text(&check["message"]), &["~/.config/opencode/"]);
            sandbox.run(&["install"], "");
            assert_eq!(sandbox.run(&["doctor"], "").status, 0, "{version}");
        }
    }
}

#[test]
fn doctor_takes_the_recorded_path_of_the_copy_that_acts() {
    // OpenCode 1 loads the project's copy before the one in the named folder.
    for (version, status) in [("1.19.5", "error"), ("2.2.5", "ok")] {
        let mut sandbox = with_opencode(version);
        name_config_folder(&mut sandbox, "~/named");
        sandbox.run(&["install"], "");
        sandbox.run(&["install", "--project"], "");
        assert_eq!(doctor(&sandbox, "binary")["status"], status, "{version}");
    }
}

#[test]
fn doctor_runs_no_program_that_a_project_names() {
    let sandbox = with_opencode("2.2.5");
    write_program(&sandbox, "program", "> ran", 0o755);
    let program = sandbox.path("program").display().to_string();
    install_recording(&sandbox, IN_PROJECT, &program);
    assert_eq!(doctor(&sandbox, "plugin")["status"], "warning");
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn doctor_finds_the_binary_as_the_plugin_does() {
    for case in items(&cases("find-binary")["cases"]) {
        let mut sandbox = Sandbox::with(&[]);
        let home = sandbox.home.display().to_string();
        let project = sandbox.project.display().to_string();
        let fill = |text: &str| text.replace("{home}", &home).replace("{project}", &project);

        for (file, mode) in case["files"].as_object().unwrap() {
            let mode = u32::from_str_radix(text(mode), 8).unwrap();
            write_program(&sandbox, &fill(file), env!("CARGO_PKG_VERSION"), mode);
        }
        if let Some(links) = case["links"].as_object() {
            for (link, target) in links {
                sandbox.link(&fill(link), fill(text(target)));
            }
        }
        if let Some(recorded) = case["recorded"].as_str() {
            install_recording(&sandbox, GLOBAL, &fill(recorded));
        } else {
            sandbox.run(&["install", "--project"], "");
        }
        // The sandbox has a PATH of its own, which an empty one replaces.
        sandbox.env.push(("PATH", String::new()));
        for name in ["PATH", "JUMPSEAT_BIN"] {
            if let Some(value) = case["env"][name].as_str() {
                sandbox.env.push((name, fill(value)));
            }
        }

        let expected = match case["expect"]["failure"].as_str() {
            None => format!(
                "runs {}",
                text(&case["expect"]["path"]).replace("{home}", "~")
            ),
            Some("bad-variable") => "is not the full path of a program".to_owned(),
            Some("not-found") => "cannot find the jumpseat binary".to_owned(),
            Some(other) => panic!("unknown failure: {other}"),
        };
        let check = doctor(&sandbox, "binary");
        let message = text(&check["message"]);
        assert!(message.ends_with(&expected), "{}: {message}", case["name"]);
    }
}

#[test]
fn a_restart_is_advised_only_for_opencode_1_and_only_after_a_change() {
    let sandbox = Sandbox::with(&[]);
    let advice = "If OpenCode 1 is running, quit OpenCode and start it again";
    for command in ["install", "uninstall"] {
        assert_has(&sandbox.run(&[command], "").stdout, &[advice]);
        let again = sandbox.run(&[command], "").stdout;
        assert!(!again.contains("OpenCode"), "{again}");
    }
}

#[test]
fn uninstalling_from_a_project_says_that_its_trust_remains() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run(&["install", "--project"], "");
    let uninstall = ["uninstall", "--project", "--format", "json"];
    assert_has(
        text(&sandbox.json(&uninstall)["notices"][0]),
        &[
            "still trusted",
            "jumpseat trust --revoke ",
            sandbox.project.to_str().unwrap(),
        ],
    );
    sandbox.run(&["trust", "--revoke"], "");
    assert_eq!(sandbox.json(&uninstall)["notices"], json!([]));
}

#[test]
fn advice_says_what_trusting_the_home_folder_means() {
    let mut sandbox = with_opencode("2.2.5");
    let hooks = json!({"version": 1, "hooks": {"preToolUse": [{"bash": "true"}]}});
    sandbox.write("~/.github/hooks/h.json", hooks.to_string());
    sandbox.project = sandbox.home.clone();
    let meaning = "every project in your home folder";
    let check = doctor(&sandbox, "trust");
    assert_has(text(&check["message"]), &[meaning]);
    assert_has(text(&check["fix"]), &["~/.copilot/hooks/"]);
    assert_has(&sandbox.run(&["install"], "").stdout, &[meaning]);
}

#[test]
fn doctor_fails_on_a_state_folder_that_cannot_be_written() {
    let sandbox = with_opencode("2.2.5");
    sandbox.run(&["install"], "");
    assert_eq!(sandbox.run(&["doctor"], "").status, 0);
    sandbox.write("~/.local/state/jumpseat", "a file in its place");
    assert_eq!(sandbox.run(&["doctor"], "").status, 1);
    let check = doctor(&sandbox, "state");
    assert_has(text(&check["message"]), &[&format!("{STATE}/jumpseat")]);
    assert_has(
        text(&check["fix"]),
        &[if cfg!(windows) {
            "LOCALAPPDATA"
        } else if cfg!(target_os = "macos") {
            "that you can write to"
        } else {
            "XDG_STATE_HOME"
        }],
    );
}

#[test]
fn install_names_an_old_plugin_file_that_it_leaves_in_place() {
    let old = "// jumpseat plugin for OpenCode.\nexport default {};\n";
    let sandbox = Sandbox::with(&[(".opencode/plugins/jumpseat.js", old)]);
    let warning = ".opencode/plugins/jumpseat.js is still the plugin of an older jumpseat";
    assert_has(
        &sandbox.run(&["install"], "").stdout,
        &[warning, "jumpseat install --project"],
    );
    assert!(
        !sandbox
            .run(&["install", "--project"], "")
            .stdout
            .contains("is still the plugin")
    );
}

#[test]
fn uninstall_removes_the_tui_half_and_the_config_that_install_created() {
    let opencode2_config = "~/.config/opencode/cli.json";
    let sandbox = Sandbox::with(&[]);
    sandbox.run(&["install"], "");
    let config: Value = serde_json::from_str(&sandbox.read(TUI_CONFIG)).unwrap();
    assert_eq!(config["plugin"], json!([TUI_ENTRY]));
    sandbox.write(
        opencode2_config,
        json!({"plugins": ["a", TUI_ENTRY]}).to_string(),
    );
    sandbox.run(&["uninstall"], "");
    assert!(!sandbox.path(TUI_CONFIG).exists());
    assert!(
        !sandbox
            .path("~/.config/opencode/plugins/jumpseat-tui")
            .exists()
    );
    assert_eq!(sandbox.read(opencode2_config), r#"{"plugins":["a"]}"#);
}

#[test]
fn install_and_uninstall_keep_the_rest_of_tui_json() {
    for original in [
        "",
        "// nothing yet",
        "{}",
        "{ }\n",
        "{\n  // none\n}\n",
        r#"{"plugin": []}"#,
        r#"{ "plugin": [ ] }"#,
        r#"{ "$schema": "https://opencode.ai/tui.json", "plugin": [] }"#,
        r#"{"plugin": ["a"], "plugin": [ "b", ["c", {"plugin": []}], ]}"#,
        "\u{feff}{\r\n\t\"theme\": \"é\", // mine\r\n}\r\n",
        "/* { */ { // first\n  \"plugin\": [ // why\n    \"a\"\n  ]\n}",
    ] {
        for file in [TUI_CONFIG, "~/.config/opencode/tui.jsonc"] {
            let sandbox = Sandbox::with(&[(file, original)]);
            sandbox.run(&["install"], "");
            let installed = sandbox.read(file);
            assert_eq!(installed.matches(TUI_ENTRY).count(), 1, "{installed}");
            assert_has(&sandbox.run(&["install"], "").stdout, &["already current"]);
            sandbox.run(&["uninstall"], "");
            assert_eq!(sandbox.read(file), original, "{installed}");
        }
    }
}

#[test]
fn uninstall_keeps_what_the_user_has_changed_in_tui_json_since() {
    for (edited, expected) in [
        (
            r#"{ "theme": "x", "plugin": [ ENTRY ] }"#,
            r#"{ "theme": "x" }"#,
        ),
        (
            r#"{"plugin": ["a", ENTRY, "b"]}"#,
            r#"{"plugin": ["a", "b"]}"#,
        ),
        (
            "{\"plugin\": [\"a\", // c\nENTRY]}",
            "{\"plugin\": [\"a\" // c\n]}",
        ),
    ] {
        let edited = edited.replace("ENTRY", &json!(TUI_ENTRY).to_string());
        let sandbox = Sandbox::with(&[(TUI_CONFIG, &edited)]);
        sandbox.run(&["uninstall"], "");
        assert_eq!(sandbox.read(TUI_CONFIG), expected);
    }
}

#[cfg(unix)]
#[test]
fn a_linked_tui_json_keeps_its_link_and_its_mode() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::with(&[("~/dotfiles/tui.json", "{}")]);
    let target = sandbox.path("~/dotfiles/tui.json");
    set_mode(&target, 0o640);
    sandbox.link(TUI_CONFIG, &target);
    for (command, is_listed) in [("install", true), ("uninstall", false)] {
        sandbox.run(&[command], "");
        assert!(sandbox.path(TUI_CONFIG).is_symlink());
        assert_eq!(sandbox.read(TUI_CONFIG).contains(TUI_ENTRY), is_listed);
        assert_eq!(
            target.metadata().unwrap().permissions().mode() & 0o777,
            0o640
        );
    }
}

#[test]
fn a_broken_tui_json_is_left_alone_and_the_guards_are_installed() {
    for (broken, cause) in [
        ("{\n\"theme\" 1}", "not valid JSON at line 2"),
        ("[]", "not a JSON object"),
        (r#"{"plugin": "a"}"#, "`plugin` is not a list"),
    ] {
        let sandbox = Sandbox::with(&[(TUI_CONFIG, broken)]);
        let said = sandbox.run(&["install"], "").stdout;
        assert_has(&said, &["tui.json is left as it is", cause, TUI_ENTRY]);
        assert!(sandbox.path(GLOBAL).exists());
        sandbox.run(&["uninstall"], "");
        assert_eq!(sandbox.read(TUI_CONFIG), broken);
    }
}

#[test]
fn a_tui_loader_that_is_not_ours_is_left_alone() {
    let sandbox = Sandbox::with(&[(TUI_LOADER, "// mine")]);
    assert_eq!(sandbox.run(&["install"], "").status, 2);
    sandbox.run(&["uninstall"], "");
    assert_eq!(sandbox.read(TUI_LOADER), "// mine");
}

#[test]
fn doctor_warns_of_a_missing_tui_half() {
    let warns = |sandbox: &Sandbox| sandbox.run(&["doctor"], "").stdout.contains("TUI plugin");
    for (version, needs_entry) in [("1.19.5", true), ("2.2.5", false)] {
        let sandbox = with_opencode(version);
        sandbox.run(&["install"], "");
        assert!(!warns(&sandbox));
        sandbox.write(TUI_CONFIG, "{}");
        assert_eq!(warns(&sandbox), needs_entry);
        fs::remove_file(sandbox.path(TUI_LOADER)).unwrap();
        assert_eq!(doctor(&sandbox, "tui")["fix"], "jumpseat install");
        assert_has(&sandbox.run(&["install"], "").stdout, &["Installed"]);
        assert!(!warns(&sandbox));

        let as_package = with_opencode(version);
        let listed = r#"{"plugin": ["opencode-jumpseat"]}"#;
        as_package.write("opencode.json", listed);
        assert_eq!(warns(&as_package), needs_entry);
        as_package.write("tui.json", listed);
        assert!(!warns(&as_package));
    }
}

#[test]
fn doctor_fails_on_an_opencode_that_is_too_old() {
    let check = doctor(&with_opencode("2.1.2"), "opencode");
    assert_eq!(check["status"], "error");
    assert_has(text(&check["message"]), &["2.1.2 is too old", "2.2.5"]);
}

#[test]
fn doctor_warns_of_a_plugin_that_loads_claudes_files_too() {
    let sandbox = with_opencode("2.2.5");
    sandbox.write("opencode.json", r#"{"plugin": ["oh-my-openagent@latest"]}"#);
    assert!(!sandbox.run(&["doctor"], "").stdout.contains("oh-my"));
    sandbox.write(".claude/settings.json", "{}");
    assert_has(
        text(&doctor(&sandbox, "other-plugins")["fix"]),
        &["`claude_code`"],
    );
}
