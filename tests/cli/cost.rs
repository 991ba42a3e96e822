use serde_json::{Value, json};

use crate::sandbox::*;

fn project() -> Sandbox {
    Sandbox::with(&[
        (".github/copilot-instructions.md", &"a".repeat(4000)),
        (
            ".github/instructions/all.instructions.md",
            &"b".repeat(2000),
        ),
        (
            ".github/instructions/ts.instructions.md",
            "---\napplyTo: '*.ts'\n---\nTS",
        ),
        (
            ".github/skills/s/SKILL.md",
            &format!("---\ndescription: {}\n---\n", "c".repeat(900)),
        ),
    ])
}

fn bytes(sum: &Value) -> u64 {
    sum["bytes"].as_u64().unwrap()
}

#[test]
fn the_largest_comes_first_and_the_parts_add_up() {
    let report = project().json(&["cost", "a.ts", "b.ts"]);
    let (every, touching) = (&report["everyRequest"], &report["touching"]);
    assert_eq!(
        column(&every["items"], "name")[..3],
        [
            ".github/copilot-instructions.md",
            ".github/instructions/all.instructions.md",
            "the list of skills"
        ]
    );
    assert_eq!(bytes(every), items(&every["items"]).map(bytes).sum::<u64>());
    assert!(items(&touching["items"]).any(|item| *item == report["rules"][0]));
    assert!(bytes(touching) < 2 * bytes(&report["rules"][0]) + 100);
}

#[test]
fn max_fails_only_above_the_cost() {
    let sandbox = project();
    let tokens = sandbox.json(&["cost"])["everyRequest"]["tokens"]
        .as_u64()
        .unwrap();
    let statuses = [tokens, tokens - 1]
        .map(|max| sandbox.run(&["cost", "--max", &max.to_string()], "").status);
    assert_eq!(statuses, [0, 1]);
    assert_has(
        &sandbox.run(&["cost", "--format", "text"], "").stdout,
        &["████████████  .github/copilot", "bytes / 4"],
    );
}

#[test]
fn a_rule_needs_no_prompt_to_cut_its_models_request() {
    let sandbox = project();
    let rule = json!({"match": {"modelID": "small"}, "hideTools": ["copilot_i*"], "budgets": {"always": 0, "catalog": 0}});
    sandbox.write(
        ".opencode/system-prompts.json",
        json!({"rules": [rule]}).to_string(),
    );
    let cost = |model| sandbox.json(&["cost", "--model", model])["everyRequest"].take();
    assert!(bytes(&cost("p/large")) - bytes(&cost("p/small")) > 2900);
    assert!(!cost("p/small").to_string().contains("copilot_inspect"));
    let sent = sandbox.json(&["sysprompt", "transform", "--model", "p/small"]);
    assert_eq!(sent["errors"], json!([]));
    assert!(!sent.to_string().contains("bbbb"));
}
