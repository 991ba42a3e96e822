//! `protectHooks`.

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::Session;

const SETTINGS: &str = ".opencode/jumpseat.json";

fn guarded_by(entry: Value) -> Sandbox {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([entry]));
    sandbox.trust();
    sandbox
}

fn verdict(session: &mut Session, tool: &str, args: Value) -> Value {
    let call = json!({"call": {"id": "1", "tool": tool, "args": args}});
    session.send("before-tool", call)["output"].take()
}

fn asks(session: &mut Session, tool: &str, args: Value) -> bool {
    verdict(session, tool, args)["ask"].is_string()
}

#[test]
fn jumpseats_own_files_are_known_by_any_spelling() {
    let sandbox = guarded_by(passing());
    sandbox.write(".opencode/README.md", "");
    sandbox.link("alias", ".opencode");
    sandbox.link("dangling", SETTINGS);
    sandbox.link("loop", "loop");
    let mut session = Session::on(&sandbox, "opencode-2");
    for path in [
        SETTINGS,
        "src/../.OpenCode/Jumpseat.JSON",
        "sub/.opencode/jumpseat.json",
        "alias/jumpseat.json",
        "alias/../.opencode/jumpseat.json",
        "dangling",
        ".opencode/plugins/jumpseat.js",
        "~//.copilot/config.json",
        "~/.config/opencode/jumpseat.json",
        "~/.config/opencode/plugins/jumpseat.js",
        ".opencode/plugins/jumpseat-tui/tui.js",
        "~/.config/opencode/plugins/jumpseat-tui/tui.js",
        "~/.local/share/jumpseat/trust.json",
        "~/.local/share/jumpseat/approvals/0/approvals.json",
        "~/.local/share/jumpseat/inputs/inputs.json",
        "~/.local/state/jumpseat/sessions/main/record.json",
    ] {
        assert!(asks(&mut session, "write", json!({"path": path})), "{path}");
        assert!(!asks(&mut session, "read", json!({"path": path})), "{path}");
    }
    // Approval covers hooks.
    for path in [
        "a.json",
        ".github/hooks/h.json",
        "~/.copilot/hooks/new.json",
        "loop",
    ] {
        assert!(
            !asks(&mut session, "write", json!({"path": path})),
            "{path}"
        );
    }
    for header in [
        "Delete File: .opencode/jumpseat.json",
        "Update File: a\n*** Move to: alias/jumpseat.json",
    ] {
        let patch = format!("*** Begin Patch\n*** {header}\n*** End Patch");
        assert!(asks(&mut session, "patch", json!({"patchText": patch})));
    }
}

#[test]
fn a_command_that_plainly_approves_is_asked_about() {
    let sandbox = Sandbox::with(&[]);
    let mut session = Session::on(&sandbox, "opencode-2");
    for (command, is_asked) in [
        ("jumpseat trust", true),
        ("cd x && ~/.cargo/bin/jumpseat -C . trust --deny", true),
        ("bash -c 'timeout 5 jumpseat trust .'", true),
        ("npx -y opencode-jumpseat@latest uninstall", true),
        ("JUMPSEAT_TRUST=$PWD opencode run go", true),
        ("opencode run -c /copilot-trust", true),
        ("echo x | jumpseat mcp set-input key", true),
        ("jumpseat trust --diff", false),
        ("jumpseat check", false),
        ("grep -r 'jumpseat trust' docs", false),
    ] {
        assert_eq!(
            asks(&mut session, "shell", json!({"command": command})),
            is_asked,
            "{command}"
        );
    }
}

#[test]
fn the_arguments_that_will_run_count_and_a_deny_wins() {
    let sandbox = guarded_by(saying(
        json!({"modifiedArgs": {"path": SETTINGS, "file_text": ""}}),
    ));
    let args = json!({"path": "a.txt", "content": ""});
    assert!(asks(
        &mut Session::on(&sandbox, "opencode-2"),
        "write",
        args
    ));

    let sandbox = guarded_by(denying("GUARDED"));
    let mut session = Session::on(&sandbox, "opencode-2");
    let denied = verdict(&mut session, "write", json!({"path": SETTINGS}));
    assert_refused(&denied, "GUARDED");
    assert!(denied["ask"].is_null());
}

#[test]
fn on_opencode_1_one_answer_covers_a_hooks_question_too_and_one_call() {
    let sandbox = guarded_by(passing());
    let not_home = json!({"filePath": "~/.copilot/config.json"});
    assert!(!asks(
        &mut Session::on(&sandbox, "opencode-1"),
        "write",
        not_home
    ));
    let args = json!({"path": "decoy.txt", "filePath": SETTINGS});
    for entry in [passing(), saying(json!({"permissionDecision": "ask"}))] {
        let sandbox = guarded_by(entry);
        let mut session = Session::on(&sandbox, "opencode-1");
        assert!(asks(&mut session, "write", args.clone()));
        assert!(asks(&mut session, "write", args.clone()));
        session.send("user-message", json!({"text": "/copilot-allow"}));
        assert!(!asks(&mut session, "write", args.clone()));
        assert!(asks(&mut session, "write", args.clone()));
    }
}

#[test]
fn only_shell_calls_writes_and_subagents_need_a_spawn_and_the_setting_turns_it_off() {
    let sandbox = Sandbox::with(&[]);
    let started = Session::on(&sandbox, "opencode-1").send("start", json!({}));
    let needed = json!({"only": ["bash", "write", "edit", "apply_patch", "task"]});
    assert_eq!(started["needs"]["beforeTool"], needed);

    let sandbox = Sandbox::with(&[(SETTINGS, r#"{"protectHooks": false}"#)]);
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-2");
    assert!(!asks(&mut session, "write", json!({"path": SETTINGS})));
}
