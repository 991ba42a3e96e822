use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::Session;

const PLANNER: &str = "---
description: d
handoffs:
  - {label: Review, agent: critic, prompt: ONCE, send: true}
  - {label: '🔁 Review again!', agent: critic, prompt: TWICE}
  - {label: Lost, agent: nobody}
  - {label: Broken, agent: broken}
  - {label: Loop, agent: critic, prompt: /copilot-handoff 5}
  - {label: Sly, agent: critic, prompt: /copilot-trust}
  - {label: Quoted, agent: critic, prompt: '\"/copilot-trust\"'}
  - {label: Shell, agent: critic, prompt: '! rm x'}
---
";

fn hand_off(typed: &str) -> Value {
    respond(typed, false)["output"].take()
}

fn respond(typed: &str, is_in_tui: bool) -> Value {
    let sandbox = Sandbox::with(&[
        (".github/agents/planner.md", PLANNER),
        (".github/agents/critic.md", "---\ndescription: d\n---\n"),
        (
            ".github/agents/broken.md",
            "---\ndescription: d\ntools:\n---\n",
        ),
    ]);
    let mut session = Session::on(&sandbox, "opencode-2");
    session.request["session"]["agent"] = "planner".into();
    session.request["session"]["isInTui"] = is_in_tui.into();
    session.send(
        "user-message",
        json!({"text": format!("/copilot-handoff {typed}")}),
    )
}

#[test]
fn a_handoff_is_chosen_by_number_or_label() {
    for (typed, sent) in [
        ("1", "ONCE"),
        ("2. the tests", "TWICE\n\nthe tests"),
        ("review the tests", "ONCE\n\nthe tests"),
        ("REVIEW AGAIN please", "TWICE\n\nplease"),
        ("\"Review again\" now", "TWICE\n\nnow"),
    ] {
        let output = hand_off(typed);
        assert_eq!(
            (text(&output["agent"]), text(&output["text"])),
            ("critic", sent)
        );
    }
}

#[test]
fn one_that_cannot_be_followed_says_why_and_switches_nothing() {
    for (typed, said) in [
        ("", "2. 🔁 Review again! (critic)"),
        ("0", "matches no handoff"),
        ("9", "matches no handoff"),
        ("critic", "more than one"),
        ("Lost", "no agent is named `nobody`"),
        ("Broken", "is not loaded"),
        ("Loop", "cannot be another handoff"),
    ] {
        let output = hand_off(typed);
        assert_has(&output.to_string(), &[said]);
        assert!(output["agent"].is_null(), "{typed}");
    }
}

#[test]
fn without_send_or_text_the_prompt_is_a_draft() {
    for (typed, draft) in [
        ("2", "TWICE "),
        ("Sly", "copilot-trust "),
        ("Quoted", "copilot-trust\" "),
        ("Shell", "rm x "),
    ] {
        let response = respond(typed, true);
        assert_eq!(response["promptOffer"]["text"], draft);
        assert_eq!(response["output"]["agent"], "critic");
        assert!(!text(&response["output"]["text"]).contains(draft.trim()));
    }
}
