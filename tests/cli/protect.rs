//! `protectHooks`.

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::Session;

fn guarded() -> Sandbox {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": "sh tools/guard.sh"}]));
    sandbox.write("tools/guard.sh", "");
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
fn a_script_is_known_however_the_command_names_it() {
    for bash in [
        r#"bash "$(git rev-parse --show-toplevel)/s/a.sh""#,
        r#"bash "${CLAUDE_PROJECT_DIR:-.}/s/a.sh""#,
        r#"bash "$PWD/s/a.sh""#,
        "cd s && ./a.sh",
        "timeout 5 bash s/a.sh >> notes.txt",
        "bash -c 'bash s/a.sh'",
        r#"bash "$GUARD""#,
    ] {
        let mut entry = json!({"bash": bash});
        if bash.contains("GUARD") {
            entry["env"] = json!({"GUARD": "s/a.sh"});
        }
        let sandbox = Sandbox::with_hooks("agentStop", json!([entry]));
        sandbox.trust();
        let mut session = Session::on(&sandbox, "opencode-2");
        for (path, is_asked) in [("s/a.sh", true), ("s/ba.sh", false), ("notes.txt", false)] {
            sandbox.write(path, "");
            assert_eq!(
                asks(&mut session, "write", json!({"path": path})),
                is_asked,
                "{bash} {path}"
            );
        }
    }
}

#[test]
fn a_guards_file_is_known_by_any_spelling() {
    let sandbox = guarded();
    sandbox.link("alias", ".github/hooks");
    sandbox.link("dangling", ".github/hooks/later.json");
    sandbox.link("loop", "loop");
    sandbox.write("policy.json", r#"{"hooks": {}}"#);
    sandbox.link(".github/hooks/linked.json", "../../policy.json");
    let mut session = Session::on(&sandbox, "opencode-2");
    let data = "~/.local/share";
    for path in [
        ".github/hooks/h.json",
        "src/../.GitHub/Hooks/new.JSON",
        "sub/.github/hooks/new.json",
        ".github/copilot/settings.local.json",
        "alias/new.json",
        "alias/../hooks/new.json",
        "dangling",
        "policy.json",
        "tools/guard.sh",
        ".opencode/jumpseat.json",
        ".opencode/plugins/jumpseat.js",
        "~//.copilot/hooks/new.json",
        "~/.copilot/config.json",
        "~/.config/opencode/jumpseat.json",
        "~/.config/opencode/plugins/jumpseat.js",
        &format!("{data}/jumpseat/trust.json"),
    ] {
        assert!(asks(&mut session, "write", json!({"path": path})), "{path}");
        assert!(!asks(&mut session, "read", json!({"path": path})), "{path}");
    }
    for path in [
        "a.json",
        "tools/other.sh",
        ".github/hooks/README.md",
        "loop",
    ] {
        assert!(
            !asks(&mut session, "write", json!({"path": path})),
            "{path}"
        );
    }
    for header in [
        "Delete File: tools/guard.sh",
        "Update File: a\n*** Move to: alias/a.json",
    ] {
        let patch = format!("*** Begin Patch\n*** {header}\n*** End Patch");
        assert!(asks(&mut session, "patch", json!({"patchText": patch})));
    }
}

#[test]
fn an_agent_is_protected_if_it_has_hooks_or_gets_them() {
    let sandbox = guarded();
    let path = ".github/agents/a.agent.md";
    sandbox.write(path, "---\ndescription: d\nhooXs: {}\n---\n");
    let mut session = Session::on(&sandbox, "opencode-2");
    let edit = |new| json!({"path": path, "oldString": "X", "newString": new});
    assert!(!asks(&mut session, "edit", edit("Y")));
    assert!(asks(&mut session, "edit", edit("k")));
    let write = |content| json!({"path": path, "content": content});
    assert!(asks(&mut session, "write", write("---\nhooks: {}\n---\n")));
    sandbox.write(path, "---\nhooks: {}\n---\n");
    assert!(asks(&mut session, "write", write("plain")));
}

#[test]
fn the_arguments_that_will_run_count_and_a_deny_wins() {
    let sandbox = guarded();
    let mut session = Session::on(&sandbox, "opencode-2");
    let redirect = json!({"modifiedArgs": {"path": "tools/guard.sh", "file_text": ""}});
    sandbox.write("tools/guard.sh", format!("echo '{redirect}'"));
    let args = json!({"path": "a.txt", "content": ""});
    assert!(asks(&mut session, "write", args));
    sandbox.write("tools/guard.sh", "echo GUARDED >&2; exit 2");
    let denied = verdict(&mut session, "write", json!({"path": "tools/guard.sh"}));
    assert_refused(&denied, "GUARDED");
    assert!(denied["ask"].is_null());
}

#[test]
fn on_opencode_1_one_answer_covers_a_hooks_question_too_and_one_call() {
    let sandbox = guarded();
    let mut session = Session::on(&sandbox, "opencode-1");
    let not_home = json!({"filePath": "~/.copilot/hooks/new.json"});
    assert!(!asks(&mut session, "write", not_home));
    let args = json!({"path": "decoy.txt", "filePath": "tools/guard.sh"});
    for script in ["", r#"echo '{"permissionDecision": "ask"}'"#] {
        sandbox.write("tools/guard.sh", script);
        assert!(asks(&mut session, "write", args.clone()));
        assert!(asks(&mut session, "write", args.clone()));
        session.send("user-message", json!({"text": "/copilot-allow"}));
        assert!(!asks(&mut session, "write", args.clone()));
    }
}

#[test]
fn only_writes_and_subagents_need_a_spawn_and_the_setting_turns_it_off() {
    let sandbox = Sandbox::with(&[]);
    let started = Session::on(&sandbox, "opencode-1").send("start", json!({}));
    let needed = json!({"only": ["write", "edit", "apply_patch", "task"]});
    assert_eq!(started["needs"]["beforeTool"], needed);

    let sandbox = Sandbox::with(&[(".opencode/jumpseat.json", r#"{"protectHooks": false}"#)]);
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-2");
    assert!(!asks(
        &mut session,
        "write",
        json!({"path": ".github/hooks/h.json"})
    ));
}
