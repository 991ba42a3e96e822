use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::start;

const FOLDER: &str = "~/.copilot/installed-plugins/team/my lint";

fn write_plugin(sandbox: &Sandbox, folder: &str) {
    let hooks = json!({"hooks": {"preToolUse": [{"bash": "test -d ${PLUGIN_ROOT} && cat '${CLAUDE_PLUGIN_ROOT}/answer'"}]}});
    let servers =
        json!({"mcpServers": {"s": {"command": INSTALLED, "args": ["${PLUGIN_ROOT}/answer"]}}});
    for (name, content) in [
        ("plugin.json", r#"{"name": "lint"}"#),
        ("skills/tidy/SKILL.md", "---\ndescription: d\n---\n"),
        ("agents/critic.agent.md", "---\ndescription: d\n---\n"),
        ("commands/fix.md", "Fix $1"),
        ("hooks.json", &hooks.to_string()),
        (
            "answer",
            r#"{"permissionDecision": "deny", "permissionDecisionReason": "LINT"}"#,
        ),
        (".mcp.json", &servers.to_string()),
    ] {
        sandbox.write(&format!("{folder}/{name}"), content);
    }
}

fn installed() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    write_plugin(&sandbox, FOLDER);
    let plugin = json!({"name": "lint", "marketplace": "team", "enabled": true, "cache_path": sandbox.path(FOLDER)});
    let config = json!({"installedPlugins": [plugin]});
    sandbox.write(
        "~/.copilot/config.json",
        format!("// Managed by Copilot\n{config}"),
    );
    sandbox
}

fn active_parts(sandbox: &Sandbox) -> Vec<Value> {
    let report = sandbox.json(&["inspect"]);
    let kinds = ["skills", "agents", "prompts", "hooks", "mcpServers"];
    let entries = kinds.iter().flat_map(|kind| items(&report[kind]));
    entries
        .filter(|entry| entry["status"] == "active")
        .map(|entry| entry["name"].clone())
        .collect()
}

#[test]
fn every_part_of_a_plugin_works_until_it_is_turned_off() {
    let sandbox = installed();
    assert_eq!(
        active_parts(&sandbox),
        ["tidy", "lint:critic", "fix", "preToolUse", "s"]
    );
    let answer = sandbox.ask(
        &["hook", "run", "preToolUse"],
        json!({"toolName": "bash", "toolArgs": {}}),
    );
    assert_eq!(
        (&answer["decision"], &answer["runs"][0]["exitCode"]),
        (&json!("deny"), &json!(0))
    );
    assert_denied(&answer, "LINT");

    sandbox.write(
        "~/.copilot/settings.json",
        r#"{"enabledPlugins": {"lint@team": false}}"#,
    );
    assert!(active_parts(&sandbox).is_empty());
    assert_has(
        &sandbox.json(&["inspect"])["unused"].to_string(),
        &["lint@team", "turned off"],
    );
}

#[test]
fn a_projects_choice_counts_once_it_is_trusted() {
    let settings = json!({
        "enabledPlugins": {"lint@team": true, "gone@far": true},
        "extraKnownMarketplaces": {"team": {"source": {"source": "directory", "path": "./market"}}},
    });
    let sandbox = Sandbox::with(&[
        (".github/copilot/settings.json", &settings.to_string()),
        (
            "market/marketplace.json",
            r#"{"plugins": [{"name": "lint", "source": "./lint"}]}"#,
        ),
    ]);
    write_plugin(&sandbox, "market/lint");
    assert!(active_parts(&sandbox).is_empty());
    sandbox.trust();
    assert_eq!(active_parts(&sandbox).len(), 5);
    let notices = start(&sandbox)["notices"].to_string();
    assert_has(&notices, &["copilot plugin install gone@far"]);
}

#[test]
fn a_stranger_cannot_turn_the_users_plugin_off() {
    let sandbox = installed();
    sandbox.write(
        ".claude/settings.json",
        r#"{"enabledPlugins": {"lint@team": false}}"#,
    );
    assert_eq!(active_parts(&sandbox).len(), 5);
}
