//! `enforcePromptTools` and `rulesBeforeWrite`, over several messages.

use serde_json::json;

use crate::sandbox::*;
use crate::session::{Session, shell};

fn project() -> Sandbox {
    Sandbox::with(&[
        (
            "~/.config/opencode/jumpseat.json",
            r#"{"enforcePromptTools": true, "rulesBeforeWrite": true}"#,
        ),
        (
            ".github/prompts/look.prompt.md",
            "---\ntools: [read]\n---\n",
        ),
        (".github/prompts/any.prompt.md", "---\ntools: ['*']\n---\n"),
        (
            ".github/instructions/a.instructions.md",
            "---\napplyTo: '*.ts'\n---\nFIRST-RULE",
        ),
    ])
}

#[test]
fn a_prompts_limits_last_until_its_own_turn_ends() {
    for (handlers, is_limited) in [
        ("/look /any go", true),
        ("/look end", false),
        ("go /look end", true),
        ("go /look end go", false),
    ] {
        let sandbox = project();
        let mut session = Session::on(&sandbox, "opencode-1");
        for handler in handlers.split(' ') {
            match handler {
                "end" => session.send("event", json!({"type": "turnEnd"})),
                text => session.send("user-message", json!({"text": text})),
            };
        }
        let verdict = session.send("before-tool", shell("ls"));
        assert_eq!(
            verdict["output"]["refusal"].is_string(),
            is_limited,
            "{handlers}"
        );
        if is_limited {
            assert_has(text(&verdict["output"]["refusal"]), &["/look"]);
        }
    }
}

#[test]
fn a_write_is_turned_back_again_only_for_a_rule_that_is_new() {
    let sandbox = project();
    let mut session = Session::on(&sandbox, "opencode-2");
    let call = json!({"id": "1", "tool": "write", "args": {"path": "a.ts"}});
    let mut refusal = |steps| {
        session.send("before-tool", json!({"call": call, "steps": steps}))["output"]["refusal"]
            .take()
    };
    let failed =
        json!([{"tool": "write", "args": call["args"], "error": text(&refusal(json!([])))[..80]}]);
    assert!(refusal(failed.clone()).is_null());
    sandbox.write(
        ".github/instructions/b.instructions.md",
        "---\napplyTo: '*.ts'\n---\nSECOND-RULE",
    );
    assert_has(text(&refusal(failed)), &["SECOND-RULE"]);
}
