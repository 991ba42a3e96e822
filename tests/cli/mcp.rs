use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, start, told};

const SECRET: &str = "s3cret-value-1";
const STORE: &str = "~/.local/share/jumpseat/inputs/inputs.json";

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

fn set_input(sandbox: &Sandbox, args: &[&str], value: &str) -> Ran {
    sandbox.run(&[&["mcp", "set-input"], args].concat(), value)
}

/// The first argument of each server that starts, by its name.
fn first_args(sandbox: &Sandbox) -> Value {
    let mut args = json!({});
    let started = open(sandbox).start();
    for server in started["servers"].as_array().into_iter().flatten() {
        args[text(&server["name"])] = server["config"]["command"][1].clone();
    }
    args
}

/// The project's server `ours` and the user's server `mine`, which name the same input.
fn with_one_input_twice() -> Sandbox {
    let server = json!({"command": INSTALLED, "args": ["${input:api-key}"]});
    let inputs = json!([{"id": "api-key", "description": "Your key for the wiki:"}]);
    trusted(&[
        (
            ".vscode/mcp.json",
            json!({"inputs": inputs, "servers": {"ours": server}}),
        ),
        (
            "~/.copilot/mcp-config.json",
            json!({"mcpServers": {"mine": server}}),
        ),
    ])
}

fn in_editors_file(server: Value) -> Sandbox {
    trusted(&[(".vscode/mcp.json", json!({"servers": {"s": server}}))])
}

fn listed(sandbox: &Sandbox) -> Value {
    sandbox.json(&["inspect"])["mcpServers"].take()
}

#[test]
fn an_input_comes_from_the_variable_the_store_the_settings_or_its_default() {
    let servers = json!({
        "inputs": [{"id": "api-key", "default": "DEFAULT"}],
        "servers": {"s": {"command": INSTALLED, "args": ["${input:api-key}"]}},
    });
    let mut sandbox = trusted(&[(".vscode/mcp.json", servers)]);
    assert_eq!(config_of(&sandbox)["command"][1], "DEFAULT");
    sandbox.write(
        "~/.config/opencode/jumpseat.json",
        r#"{"mcpInputs": {"api-key": "SETTING"}}"#,
    );
    assert_eq!(config_of(&sandbox)["command"][1], "SETTING");
    set_input(&sandbox, &["api-key"], "STORED\r\n");
    assert_eq!(config_of(&sandbox)["command"][1], "STORED");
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
        let server = json!({"command": INSTALLED, "env": {"A": written}});
        let mut sandbox = trusted(&[(".mcp.json", json!({"mcpServers": {"s": server}}))]);
        assert_has(text(&listed(&sandbox)[0]["reason"]), &["KEY has no value"]);
        assert!(config_of(&sandbox).is_null());
        sandbox.env.push(("KEY", "${OTHER}".into()));
        assert_eq!(config_of(&sandbox)["environment"]["A"], "${OTHER}");
    }
}

#[test]
fn an_env_file_is_read_as_people_save_it_and_env_wins() {
    let server =
        json!({"command": INSTALLED, "envFile": "${workspaceFolder}/.env", "env": {"C": 3}});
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
        "local": {"command": INSTALLED, "args": ["--token", SECRET], "env": {"TOKEN": SECRET}},
        "far": {"url": format!("http://u:{SECRET}@127.0.0.1/{SECRET}?key={SECRET}"), "headers": {"Authorization": SECRET}},
        "bad": {"command": INSTALLED, "env": SECRET},
        "inline": {"command": format!("TOKEN=\"a {SECRET}\" x")},
        "worse": {"command": INSTALLED, "timeout": SECRET},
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
    let server = json!({"command": INSTALLED});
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
    ])
    .with_node();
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
        let server = json!({"command": INSTALLED, key: [tool]});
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
        let sandbox = trusted(&[(
            ".mcp.json",
            json!({"mcpServers": {"s": {"command": INSTALLED}}}),
        )]);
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
    sandbox.write(
        ".mcp.json",
        json!({"mcpServers": {"db": {"command": INSTALLED}}}).to_string(),
    );
    let ran = sandbox.shell("jumpseat hook run preToolUse --tool db_query");
    assert_denied(&ran.json(), "GUARDED");
}

#[test]
fn a_stored_input_goes_only_to_the_servers_that_it_was_set_for() {
    let sandbox = with_one_input_twice();
    assert_has(
        &told(&open(&sandbox).send("user-message", json!({"text": "go"}))),
        &[
            "Your key for the wiki\\\" has no value; run `jumpseat mcp set-input api-key`",
            "`jumpseat mcp set-input --user api-key`",
        ],
    );
    set_input(&sandbox, &["--user", "api-key"], "MINE");
    assert_eq!(first_args(&sandbox), json!({"mine": "MINE"}));
    set_input(&sandbox, &["api-key"], "OURS");
    assert_eq!(
        first_args(&sandbox),
        json!({"mine": "MINE", "ours": "OURS"})
    );

    sandbox.write("~/other/.git/HEAD", "");
    sandbox.write("~/other/.vscode/mcp.json", sandbox.read(".vscode/mcp.json"));
    let other = sandbox.shell("cd ~/other && jumpseat trust >/dev/null && jumpseat mcp list -n");
    assert_eq!(
        column(&other.json()["mcpServers"], "status"),
        ["skipped", "active"]
    );

    set_input(&sandbox, &["--remove", "api-key"], "");
    assert_eq!(first_args(&sandbox), json!({"mine": "MINE"}));
}

#[test]
fn a_stored_input_is_in_one_private_file_and_nowhere_else() {
    let args = ["server.js", "${input:key}"];
    let sandbox =
        in_editors_file(json!({"command": "node", "args": args, "env": {"K": "${input:key}"}}));
    sandbox.write("server.js", "");
    sandbox.write("CLAUDE.md", format!("@{STORE}"));
    // It looks like a script, whose path an approval would keep.
    let ran = set_input(&sandbox, &["key"], &format!("a/{SECRET}.js"));
    sandbox.trust();
    let mut response = open(&sandbox).send("user-message", json!({"text": "go"}));
    assert_has(&response["servers"].take().to_string(), &[SECRET]);
    let reports = sandbox.shell("jumpseat inspect -n; jumpseat instructions-for a; jumpseat trust");
    let shown = format!("{}{}{response}{}", ran.stdout, ran.stderr, reports.stdout);
    assert!(!shown.contains(SECRET), "{shown}");
    let holders = sandbox.shell(&format!("grep -rl {SECRET} ~ .")).stdout;
    assert_eq!(holders.lines().count(), 1, "{holders}");
    if cfg!(unix) {
        let modes = sandbox.shell(&format!("ls -ld {STORE} $(dirname {STORE})"));
        assert_has(&modes.stdout, &["-rw-------", "drwx------"]);
    }
}

#[test]
fn version_1_of_the_store_opens_and_an_unusable_one_is_kept() {
    let sandbox = with_one_input_twice();
    let mut sample = cases("inputs-1");
    sample["inputs"][0]["project"] = sandbox.json(&["inspect"])["root"].take();
    sandbox.write(STORE, sample.to_string());
    let expected = json!({"ours": "of-the-project", "mine": "of-the-user"});
    assert_eq!(first_args(&sandbox), expected);
    assert_has(
        &set_input(&sandbox, &["api-key"], "\n").stderr,
        &["is empty"],
    );
    assert_eq!(first_args(&sandbox), expected);

    for (stored, fault) in [
        (json!({"version": 2, "inputs": []}), "newer jumpseat"),
        (json!({"version": 1, "inputs": SECRET}), "is damaged"),
    ] {
        sandbox.write(STORE, stored.to_string());
        let ran = set_input(&sandbox, &["api-key"], "new");
        assert_eq!((ran.status, sandbox.read(STORE)), (2, stored.to_string()));
        for said in [&ran.stderr, text(&listed(&sandbox)[0]["reason"])] {
            assert!(said.contains(fault) && !said.contains(SECRET), "{said}");
        }
    }
}

#[test]
fn vs_codes_file_has_vs_codes_variables() {
    let args = [
        "pa$HOME",
        "$HOME",
        "--key=${env:UNSET}",
        "echo ${UNSET}",
        "${workspaceFolder:api}",
        "${workspaceFolder:renamed}",
    ];
    let sandbox =
        in_editors_file(json!({"command": INSTALLED, "args": args, "env": {"PATH": "/opt/extra"}}));
    sandbox.write("api/README.md", "");
    let config = config_of(&sandbox);
    let root = text(&config["cwd"]);
    assert_eq!(
        config["command"],
        json!([
            INSTALLED,
            "pa$HOME",
            "$HOME",
            "--key=",
            "echo ${UNSET}",
            format!("{root}/api"),
            root
        ])
    );
    let notices = told(&start(&sandbox));
    assert_has(
        &notices,
        &["the whole project for `${workspaceFolder:renamed}`"],
    );
    let path = text(&config["environment"]["PATH"]);
    assert!(
        path.ends_with("/opt/extra") && path != "/opt/extra",
        "{path}"
    );
    assert_has(
        &told(&open(&sandbox).send("user-message", json!({"text": "go"}))),
        &["`s` gets no value for `UNSET`", "write `${env:NAME}`"],
    );
}

#[test]
fn an_env_file_is_read_line_by_line() {
    let sandbox = in_editors_file(json!({"command": INSTALLED, "envFile": ".env"}));
    sandbox.write(
        ".env",
        "E=\"C:\\dir\\\"\nA: v\nB=`a #b`\nC=x#note\nOPEN=\"x\nD=\"y\"\nU=http://a?b=c\n",
    );
    sandbox.trust();
    assert_eq!(
        config_of(&sandbox)["environment"],
        json!({"E": "C:\\dir\\", "A": "v", "B": "a #b", "C": "x", "OPEN": "\"x", "D": "y", "U": "http://a?b=c"})
    );
}

#[test]
fn a_command_line_keeps_its_backslashes() {
    let sandbox = in_editors_file(
        json!({"command": format!(r#"{INSTALLED} C:\tools\x.exe \\host\a "b c\d" ''"#)}),
    );
    assert_eq!(
        config_of(&sandbox)["command"],
        json!([INSTALLED, r"C:\tools\x.exe", r"\\host\a", r"b c\d", ""])
    );
}

#[test]
fn claudes_keys_are_passed_on_or_named() {
    let url = "http://127.0.0.1:9/mcp";
    let sandbox = trusted(&[(
        ".mcp.json",
        json!({"mcpServers": {
            "a": {"url": url, "timeout": "30000", "oauth": {"callbackPort": "8080", "scopes": "read write"}},
            "b": {"url": url, "timeout": 30, "headersHelper": "./headers.sh"},
            "c": {"type": "ws", "url": "ws://127.0.0.1:9"},
        }}),
    )]);
    for (host, port, timeout) in [
        ("opencode-1", "callbackPort", json!(30000)),
        ("opencode-2", "callback_port", json!({"execution": 30000})),
    ] {
        let response = Session::on(&sandbox, host).start();
        let [a, b] = [0, 1].map(|index| &response["servers"][index]["config"]);
        assert_eq!(a["oauth"], json!({"scope": "read write", port: 8080}));
        assert_eq!(
            (&a["timeout"], &b["timeout"], &b["url"]),
            (&timeout, &Value::Null, &json!(url))
        );
        assert_has(
            &told(&response),
            &[
                "`timeout` is ignored",
                "`headersHelper` is not run",
                "WebSocket",
            ],
        );
    }
}

#[test]
fn a_plugin_that_a_project_brings_gets_no_value_of_the_users() {
    let source = json!({"source": {"source": "directory", "path": "./m"}});
    let sandbox = trusted(&[
        (
            ".github/copilot/settings.json",
            json!({"extraKnownMarketplaces": {"m": source}, "enabledPlugins": {"p@m": true}}),
        ),
        (
            "m/.claude-plugin/marketplace.json",
            json!({"plugins": [{"name": "p", "source": "./p"}]}),
        ),
        (
            "m/p/.mcp.json",
            json!({"mcpServers": {"s": {"command": INSTALLED, "args": ["${input:key}"]}}}),
        ),
    ]);
    set_input(&sandbox, &["--user", "key"], "MINE");
    assert_eq!(first_args(&sandbox), json!({}));
    set_input(&sandbox, &["key"], "OURS");
    assert_eq!(first_args(&sandbox), json!({"s": "OURS"}));
}

#[test]
fn a_broken_project_file_does_not_cost_the_users_value() {
    let sandbox = with_one_input_twice();
    set_input(&sandbox, &["--user", "api-key"], "MINE");
    sandbox.write(".vscode/mcp.json", "{");
    set_input(&sandbox, &["api-key"], "OURS");
    set_input(&sandbox, &["--remove", "api-key"], "");
    assert_eq!(first_args(&sandbox), json!({"mine": "MINE"}));
}

#[test]
fn an_unset_variable_gives_no_other_host_and_no_empty_path_entry() {
    let remote = json!({"url": "https://${env:UNSET}/mcp"});
    let sandbox = trusted(&[(".vscode/mcp.json", json!({"servers": {"s": remote}}))]);
    assert_eq!(first_args(&sandbox), json!({}));
    let local = json!({"command": INSTALLED, "env": {"PATH": "${env:UNSET}:/opt/bin"}});
    let sandbox = trusted(&[(".vscode/mcp.json", json!({"servers": {"s": local}}))]);
    let config = config_of(&sandbox);
    let path = text(&config["environment"]["PATH"]);
    assert!(
        path.ends_with(":/opt/bin") && !path.contains("::"),
        "{path}"
    );
}

#[test]
fn a_server_starts_only_once_its_program_is_there() {
    let program = format!("tools/server{}", std::env::consts::EXE_SUFFIX);
    let server = |command: &str| json!({"command": command, "args": ["--token", SECRET]});
    let servers = json!({"a": server("no-such"), "b": server("no-such"), "c": server(&program)});
    let sandbox = trusted(&[(".mcp.json", json!({"mcpServers": servers}))]);
    let started = start(&sandbox);
    let starts = |response: &Value| {
        let servers = response["servers"].as_array().unwrap().iter();
        Vec::from_iter(servers.map(|server| server["starts"] == true))
    };
    assert_eq!(starts(&started), [false; 3]);
    let absent = format!("`c` does not start: {program} does not exist");
    let shared = "`a`, `b` do not start: no-such is not installed";
    assert_has(&told(&started), &[shared, &absent]);

    std::fs::copy(BINARY, sandbox.path(&program)).unwrap();
    sandbox.trust();
    assert_eq!(starts(&start(&sandbox)), [false, false, true]);
}

#[test]
fn a_server_of_another_agent_is_missing_for_this_one() {
    let owner = "---\ndescription: d\ntools: [db/*]\nmcp-servers:\n  db: {url: 'https://db.example'}\n---\nBody";
    let sandbox = Sandbox::with(&[
        (".github/agents/owner.agent.md", owner),
        (
            ".github/agents/other.agent.md",
            "---\ndescription: d\ntools: [db/*]\n---\nBody",
        ),
    ]);
    sandbox.trust();
    assert_has(
        &told(&start(&sandbox)),
        &["The agent other needs the MCP server db"],
    );
}
