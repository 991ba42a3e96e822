use serde_json::json;

use crate::sandbox::*;
use crate::session::start;

const LIST: &str = "~/.local/share/jumpseat/trust.json";

fn is_trusted(sandbox: &Sandbox) -> bool {
    sandbox.json(&["inspect"])["trusted"] == true
}

#[test]
fn trust_covers_a_folder_and_what_is_below_it() {
    let sandbox = Sandbox::with(&[("../proj/x", ""), ("sub/x", "")]);
    for (args, expected) in [
        (&["../proj"][..], false),
        (&["sub"], false),
        (&[".."], true),
        (&["--revoke", ".."], false),
        (&[], true),
        (&["--revoke"], false),
    ] {
        assert_eq!(sandbox.run(&[&["trust"], args].concat(), "").status, 0);
        assert_eq!(is_trusted(&sandbox), expected, "{args:?}");
    }
}

#[test]
fn copilots_list_and_the_variable_count_but_a_relative_entry_does_not() {
    let mut sandbox = Sandbox::with(&[]);
    sandbox.env.push(("JUMPSEAT_TRUST", ".::/none".to_owned()));
    assert!(!is_trusted(&sandbox));
    sandbox.write(
        "~/.copilot/config.json",
        format!(
            "// managed\n{}",
            json!({"trustedFolders": [sandbox.project]})
        ),
    );
    assert!(is_trusted(&sandbox));
    assert_has(
        &sandbox.run(&["trust", "--revoke"], "").stdout,
        &["still trusted", "trustedFolders"],
    );
    sandbox.write("~/.copilot/config.json", "{}");
    sandbox.env.push((
        "JUMPSEAT_TRUST",
        std::env::join_paths(["/none".into(), sandbox.project.clone()])
            .unwrap()
            .into_string()
            .unwrap(),
    ));
    assert!(is_trusted(&sandbox));
}

/// This text is format version 1. It must open in every later release.
#[test]
fn a_version_1_list_opens_whole_and_keeps_unknown_keys() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write(
        LIST,
        r#"{"version": 1, "folders": ["/a", "/b c"], "later": true}"#,
    );
    sandbox.trust();
    let stored: serde_json::Value = serde_json::from_str(&sandbox.read(LIST)).unwrap();
    assert_eq!(
        stored,
        json!({"version": 1, "folders": ["/a", "/b c", sandbox.project], "later": true})
    );
}

#[test]
fn a_list_that_cannot_be_read_trusts_nothing_and_is_not_overwritten() {
    for (content, cause) in [
        (r#"{"version": 2, "folders": ["/"]}"#, "newer jumpseat"),
        (r#"{"version": 1, "folders": ["/""#, "repair or delete it"),
    ] {
        let sandbox = Sandbox::with(&[(LIST, content)]);
        let ran = sandbox.run(&["trust"], "");
        assert_eq!(
            (
                ran.status,
                sandbox.read(LIST).as_str(),
                is_trusted(&sandbox)
            ),
            (2, content, false)
        );
        assert_has(&ran.stderr, &[cause]);
    }
}

#[test]
fn writers_at_once_lose_nothing() {
    let sandbox = Sandbox::with(&[]);
    std::thread::scope(|scope| {
        for number in 0..24 {
            let folder = sandbox.path(&format!("{number}/file")).with_file_name("");
            let sandbox = &sandbox;
            scope.spawn(move || {
                let ran = sandbox.run(&["trust", folder.to_str().unwrap()], "");
                assert_eq!(ran.stderr, "");
            });
        }
    });
    assert_eq!(
        items(&sandbox.json(&["trust", "--list", "--format", "json"])["folders"]).count(),
        24
    );
}

#[test]
fn an_untrusted_projects_settings_do_not_apply() {
    let sandbox = Sandbox::with(&[(".opencode/jumpseat.json", r#"{"useModels": true}"#)]);
    assert_eq!(start(&sandbox)["registration"]["wantsModels"], false);
    sandbox.trust();
    assert_eq!(start(&sandbox)["registration"]["wantsModels"], true);
}
