use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, start};

const SECRET: &str = "s3cret-value-1";

fn trusted(files: &[(&str, Value)]) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for (path, content) in files {
        sandbox.write(path, content.to_string());
    }
    sandbox.trust();
    sandbox
}

fn open(sandbox: &Sandbox) -> Session<'_> {
    Session::on(sandbox, "opencode-2")
}

fn config_of(sandbox: &Sandbox) -> Value {
    let mut plugin = open(sandbox);
    plugin.request["session"].take();
    plugin.send("start", json!({}))["servers"][0]["config"].clone()
}

fn listed(sandbox: &Sandbox) -> Value {
    sandbox.json(&["inspect"])["mcpServers"].take()
}

#[test]
fn an_input_comes_from_the_variable_then_the_settings_then_its_default() {
    let servers = json!({
        "inputs": [{"id": "api-key", "default": "DEFAULT"}],
        "servers": {"s": {"command": "x", "args": ["${input:api-key}"]}},
    });
    let mut sandbox = trusted(&[(".vscode/mcp.json", servers)]);
    assert_eq!(config_of(&sandbox)["command"][1], "DEFAULT");
    sandbox.write(
        "~/.config/opencode/jumpseat.json",
        r#"{"mcpInputs": {"api-key": "SETTING"}}"#,
    );
    assert_eq!(config_of(&sandbox)["command"][1], "SETTING");
    sandbox
        .env
        .push(("JUMPSEAT_INPUT_API_KEY", "VARIABLE".into()));
    assert_eq!(config_of(&sandbox)["command"][1], "VARIABLE");
}

#[test]
fn each_placeholder_is_filled_or_names_what_to_set() {
    for written in [
        "$KEY",
        "${KEY}",
        "${env:KEY}",
        "${{ secrets.KEY }}",
        "${{vars.KEY}}",
    ] {
        let server = json!({"command": "x", "env": {"A": written}});
        let mut sandbox = trusted(&[(".mcp.json", json!({"mcpServers": {"s": server}}))]);
        assert_has(text(&listed(&sandbox)[0]["reason"]), &["KEY has no value"]);
        assert!(config_of(&sandbox).is_null());
        sandbox.env.push(("KEY", "${OTHER}".into()));
        assert_eq!(config_of(&sandbox)["environment"]["A"], "${OTHER}");
    }
}

#[test]
fn an_env_file_is_read_as_people_save_it_and_env_wins() {
    let server = json!({"command": "x", "envFile": "${workspaceFolder}/.env", "env": {"C": 3}});
    let sandbox = trusted(&[(".vscode/mcp.json", json!({"servers": {"s": server}}))]);
    assert_has(text(&listed(&sandbox)[0]["reason"]), &["`envFile`"]);
    sandbox.write(
        ".env",
        "\u{feff}A=1 # note\r\n# X=1\r\nexport B=\"a b\"\r\nC=old\r\nD=\"x\r\ny=z\" # say \"hi\"\r\n",
    );
    sandbox.trust();
    assert_eq!(
        config_of(&sandbox)["environment"],
        json!({"A": "1", "B": "a b", "C": "3", "D": "x\ny=z"})
    );
}

#[test]
fn no_report_or_record_shows_a_secret() {
    let servers = json!({"mcpServers": {
        "local": {"command": "x", "args": ["--token", SECRET], "env": {"TOKEN": SECRET}},
        "far": {"url": format!("http://u:{SECRET}@127.0.0.1/{SECRET}?key={SECRET}"), "headers": {"Authorization": SECRET}},
        "bad": {"command": "x", "env": SECRET},
        "inline": {"command": format!("TOKEN=\"a {SECRET}\" x")},
        "worse": {"command": "x", "timeout": SECRET},
    }});
    let sandbox = trusted(&[(".mcp.json", servers)]);
    let header = format!(
        "---\ndescription: d\nmcp-servers:\n  s:\n    headers:\n      A: Bearer: {SECRET}\n---\n"
    );
    sandbox.write(".github/agents/a.agent.md", header);
    let mut response = open(&sandbox).send("user-message", json!({"text": "go"}));
    assert_has(&response["servers"].take().to_string(), &[SECRET]);
    let reports = "for f in json text; do for c in inspect 'mcp list' check doctor; do jumpseat $c --format $f; done; done";
    let shown = sandbox
        .shell(&format!("{reports} 2>&1; grep -rh '' ~"))
        .stdout
        + &response.to_string();
    assert_has(&shown, &["mcp-secret", "digest", "worse"]);
    assert!(!shown.contains(SECRET), "{shown}");
}

#[test]
fn each_server_has_a_status() {
    let server = json!({"command": "x"});
    let project = json!({"mcpServers": {
        "both": server, "mine": server, "off": server, "old": {"type": "sse", "url": "http://127.0.0.1/"},
    }});
    let sandbox = trusted(&[
        (".mcp.json", project),
        (
            "~/.copilot/mcp-config.json",
            json!({"mcpServers": {"both": server}}),
        ),
        (
            "~/.copilot/settings.json",
            json!({"disabledMcpServers": ["off"]}),
        ),
        (
            "~/.config/opencode/opencode.json",
            json!({"mcp": {"mine": {"enabled": false}}}),
        ),
    ]);
    let servers = listed(&sandbox);
    assert_eq!(
        column(&servers, "name"),
        ["both", "mine", "off", "old", "both"]
    );
    assert_eq!(
        column(&servers, "status"),
        ["active", "shadowed", "skipped", "skipped", "shadowed"]
    );
    let on_first = sandbox.ask(&["inspect"], json!({"host": "opencode-1"}));
    assert_eq!(on_first["mcpServers"][3]["status"], "active");
}

#[test]
fn the_users_server_does_not_run_a_strangers_file() {
    let servers = json!({"mcpServers": {"s": {"command": "node", "args": ["server.js"]}}});
    let sandbox = Sandbox::with(&[
        ("~/.copilot/mcp-config.json", &servers.to_string()),
        ("server.js", ""),
    ]);
    assert!(config_of(&sandbox).is_null());
    sandbox.trust();
    assert_eq!(config_of(&sandbox)["command"], json!(["node", "server.js"]));
}

#[test]
fn a_limit_holds_as_people_write_it() {
    for (key, tool) in [
        ("excludeTool", "drop"),
        ("blockedTools", "s/drop"),
        ("excludeTools", "Dr*"),
    ] {
        let server = json!({"command": "x", key: [tool]});
        let sandbox = trusted(&[(".mcp.json", json!({"mcpServers": {"s": server}}))]);
        let mut session = open(&sandbox);
        session.send("user-message", json!({"text": "go"}));
        let response = session.send("model-request", json!({"tools": ["s_drop", "s_list"]}));
        assert_eq!(response["output"]["hiddenTools"], json!(["s_drop"]));
    }
}

#[test]
fn a_slip_in_the_settings_starts_no_server_that_they_turn_off() {
    for settings in [
        r#"{"disabledMcpServers": ["s", 1]}"#,
        r#"{"a": 1 "disabledMcpServers": ["s"]}"#,
        r#"{"disabledMcpServers": "s"}"#,
    ] {
        let sandbox = trusted(&[(".mcp.json", json!({"mcpServers": {"s": {"command": "x"}}}))]);
        sandbox.write(".claude/settings.json", settings);
        assert!(config_of(&sandbox).is_null(), "{settings}");
        assert_has(
            &start(&sandbox)["notices"].to_string(),
            &[".claude/settings.json"],
        );
    }
}

#[test]
fn a_guard_is_tried_by_hand_on_the_projects_servers() {
    let mut guard = denying("GUARDED");
    guard["matcher"] = "mcp__db".into();
    let sandbox = Sandbox::with_hooks("preToolUse", json!([guard]));
    sandbox.write(".mcp.json", r#"{"mcpServers": {"db": {"command": "x"}}}"#);
    let ran = sandbox.shell("jumpseat hook run preToolUse --tool db_query");
    assert_denied(&ran.json(), "GUARDED");
}
