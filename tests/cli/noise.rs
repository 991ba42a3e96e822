use crate::sandbox::*;
use crate::session::start;

#[test]
fn many_doubtful_files_take_one_line() {
    let sandbox = Sandbox::with(&[]);
    for index in 0..8 {
        sandbox.write(
            &format!(".github/agents/{index}.md"),
            "---\ndescription: d\nagent: x\n---\n",
        );
    }
    let notices = start(&sandbox)["notices"].take();
    assert_eq!(items(&notices).count(), 1);
    assert_has(text(&notices[0]), &["8 Copilot files", "/copilot-inspect"]);
}

#[test]
fn doctor_only_warns_of_an_event_that_opencode_lacks() {
    let sandbox = Sandbox::with_hooks("preMcpToolCall", serde_json::json!([{"bash": "true"}]));
    let report = sandbox.run(&["doctor", "--format", "json"], "").json();
    let check = items(&report["checks"])
        .find(|check| check["name"] == "hooks")
        .unwrap();
    assert_eq!(check["status"], "warning");
}

#[test]
fn an_explanation_has_no_bodies_as_text() {
    let sandbox = Sandbox::with(&[(".github/copilot-instructions.md", "THE-BODY")]);
    let said = sandbox
        .shell("jumpseat instructions-for a --explain --format text")
        .stdout;
    assert_eq!(said, ".github/copilot-instructions.md (always on)\n");
}
