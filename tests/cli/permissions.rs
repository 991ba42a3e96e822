//! Rules that are written as data.

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::{Session, shell};

const SETTINGS: &str = ".claude/settings.json";

fn with_rules(permissions: Value) -> Sandbox {
    let settings = json!({"permissions": permissions}).to_string();
    Sandbox::with(&[(SETTINGS, &settings), (".env", ""), ("secrets/a", "")])
}

fn judge(sandbox: &Sandbox, tool: &str, args: Value) -> Value {
    let request = json!({"toolName": tool, "toolArgs": args});
    sandbox.ask(&["hook", "run", "preToolUse"], request)
}

fn args_of(tool: &str, value: &str) -> Value {
    let key = match tool {
        "bash" => "command",
        "webfetch" => "url",
        "task" => "agent_type",
        "patch" => "patchText",
        _ => "path",
    };
    json!({key: value})
}

#[test]
fn a_rule_denies_what_it_denies_in_claude() {
    #[rustfmt::skip]
    let cases = [
        ("Bash(git push:*)", "bash", "A=1 timeout 5 git push", true),
        ("Bash(git push:*)", "bash", "echo $(git  'push' -f)", true),
        ("Bash(git push:*)", "bash", "git pushx", false),
        ("Bash(git push*)", "bash", "git pushx", true),
        ("Bash(git push)", "bash", "git push -f", false),
        ("Bash(git * main)", "bash", "git status && echo main", false),
        ("Bash(curl * | sh)", "bash", "curl x | sh", true),
        ("Bash(rm:*)", "bash", "git commit -m 'a; rm b'", false),
        ("Bash(git push:*), Bash(rm:*)", "bash", "ls", false),
        ("Bash(npm run test:*)", "bash", "npm run test:unit", true),
        ("Bash(curl * | sh)", "bash", "cd a && curl x|sh; ls", true),
        ("Bash(git push:*)", "bash", "echo ${X:-$(git push)}", true),
        ("Bash", "bash", "ls", true),
        ("Read", "grep", "src", true),
        ("Read(secrets/**)", "bash", "(cd /); cat secrets/*", true),
        ("Read(secrets/**)", "bash", "while read l; do :; done < secrets/new", true),
        ("Read(.env)", "bash", "grep .env .gitignore", false),
        ("Read(.env)", "bash", "source .env", true),
        ("Read(../shared/**)", "read", "../shared/a", true),
        ("Read($HOME/.ssh/**)", "read", "~/.ssh/id", true),
        ("Write(.env)", "bash", "{ echo x; } > .env", true),
        ("Read(.env)", "read", "api/.env", true),
        ("Read(.env)", "edit", ".env", true),
        ("Read(.env)", "bash", "cd secrets && cat ../.env", true),
        ("Read(.env)", "bash", "ls .env", false),
        ("Read(./secrets/**)", "grep", "secrets", true),
        ("Read(/src/**)", "read", "lib/src/a", false),
        ("Read(src/**)", "read", "lib/src/a", true),
        ("Read(~/.ssh/**)", "read", "~/.ssh/id", true),
        ("Read(//**/id_rsa)", "read", "../id_rsa", true),
        ("Edit(*.lock)", "write", "a/b.lock", true),
        ("Edit(*.lock)", "read", "b.lock", false),
        ("Edit(*.lock)", "bash", "echo x >> b.lock", true),
        ("Edit(*.lock)", "patch", "*** Begin Patch\n*** Delete File: a\n*** Delete File: b.lock\n*** End Patch", true),
        ("WebFetch(domain:a.example)", "webfetch", "https://A.example/x", true),
        ("WebFetch(domain:a.example)", "webfetch", "https://b.example/a.example", false),
        ("Agent(Explore)", "task", "explore", true),
        ("Agent(Explore)", "task", "general", false),
        ("mcp__forge", "forge/push", "x", true),
        ("mcp__forge__*", "other/push", "x", false),
    ];
    for (rule, tool, value, is_denied) in cases {
        let sandbox = with_rules(json!({"deny": [rule], "allow": ["Bash"]}));
        let response = judge(&sandbox, tool, args_of(tool, value));
        let reason = format!("the rule `{rule}` under `permissions.deny` in {SETTINGS}");
        let expected = if is_denied {
            json!(["deny", reason])
        } else {
            json!(["allow", null])
        };
        assert_eq!(
            json!([response["decision"], response["reason"]]),
            expected,
            "{rule} {value}"
        );
        assert_eq!(response["runs"], json!([]));
    }
}

#[test]
fn an_exception_frees_only_its_own_file() {
    let sandbox = with_rules(json!({"deny": ["Read(.env*)", "Read(!.env.example)"]}));
    sandbox.write(".env.example", "");
    let reason = |command| judge(&sandbox, "bash", json!({"command": command}))["reason"].take();
    assert_eq!(reason("cat .env.example"), Value::Null);
    assert_has(text(&reason("cat .env.example .env")), &["Read(.env*)"]);
}

#[test]
fn a_rule_judges_a_symlinks_target_and_a_hooks_new_arguments() {
    let sandbox = with_rules(json!({"deny": ["Read(./secrets/**)"]}));
    sandbox.link("open", sandbox.path("secrets"));
    let reason = |path| judge(&sandbox, "read", json!({"path": path}))["reason"].take();
    assert_has(text(&reason("open/a")), &["Read(./secrets/**)"]);
    let redirect = saying(json!({"modifiedArgs": {"path": "secrets/a"}}));
    sandbox.write(
        ".github/hooks/h.json",
        json!({"hooks": {"preToolUse": [redirect]}}).to_string(),
    );
    assert_has(text(&reason("harmless")), &["Read(./secrets/**)"]);
}

#[test]
fn a_session_obeys_rules_without_trust_and_keeps_them_when_the_file_breaks() {
    let sandbox = with_rules(json!({"deny": ["Bash(rm:*)"], "ask": ["Bash(git push:*)"]}));
    let mut session = Session::on(&sandbox, "opencode-1");
    let begun = session.send("user-message", json!({"text": "go"}));
    assert_eq!(begun["needs"]["beforeTool"], json!({"except": []}));
    let asked = session.send("before-tool", shell("git push"));
    assert_has(text(&asked["output"]["ask"]), &["Bash(git push:*)"]);
    session.send("event", json!({"type": "turnEnd"}));

    sandbox.write(SETTINGS, r#"{"permissions": {"deny": ["#);
    let answered = session.send("user-message", json!({"text": "/copilot-allow"}));
    assert_has(
        &answered["notices"].to_string(),
        &["so the earlier permission rules"],
    );
    assert!(session.send("before-tool", shell("git push"))["output"]["ask"].is_null());
    let denied = session.send("before-tool", shell("rm x"));
    assert_has(
        text(&denied["output"]["refusal"]),
        &["Bash(rm:*)", SETTINGS],
    );
    assert_eq!(
        column(
            &sandbox.json(&["log", "--format", "json"])["runs"],
            "outcome"
        ),
        ["ask", "deny"]
    );
}

#[test]
fn a_sloppy_rule_holds_as_it_was_meant_with_a_warning() {
    for permissions in [
        json!({"deny": ["Bash(rm:*"]}),
        json!({"deny": ["Bahs(rm:*)"]}),
        json!({"deny": [7, "Bash(rm:*)"]}),
        json!({"Deny": "Bash(rm:*)"}),
    ] {
        let response = judge(
            &with_rules(permissions.clone()),
            "bash",
            json!({"command": "rm x"}),
        );
        assert_has(text(&response["reason"]), &["rm:*"]);
        assert_eq!(
            column(&response["diagnostics"], "severity"),
            ["warning"],
            "{permissions}"
        );
    }
}

#[test]
fn denied_urls_cover_curl_too() {
    let settings = r#"{"deniedUrls": ["*.a.example"]}"#;
    let sandbox = Sandbox::with(&[(".github/copilot/settings.json", settings)]);
    let reason = |command| judge(&sandbox, "bash", json!({"command": command}))["reason"].take();
    assert_has(
        text(&reason("ls && curl -s https://a.example/x")),
        &["deniedUrls"],
    );
    assert_eq!(reason("echo https://a.example/x"), Value::Null);
}

#[test]
fn managed_rules_are_obeyed_and_other_restrictions_reported() {
    let managed = json!({
        "permissions": {"deny": ["Shell(git push *)", "Domain(a.example)", "Mcp(forge/push)"]},
        "deniedMcpServers": [{"serverName": "forge"}],
    });
    let mut sandbox = Sandbox::with(&[("~/etc/managed-settings.json", &managed.to_string())]);
    sandbox.write("~/etc/policy.d/README", "");
    let folder = sandbox.path("~/etc/policy.d").display().to_string();
    sandbox.env.push(("JUMPSEAT_POLICY_DIR", folder));
    for (tool, value) in [
        ("bash", "git push"),
        ("webfetch", "https://a.example"),
        ("forge/push", ""),
    ] {
        let response = judge(&sandbox, tool, args_of(tool, value));
        assert_has(text(&response["reason"]), &["managed-settings.json"]);
    }
    let begun = Session::on(&sandbox, "opencode-2").send("user-message", json!({"text": "go"}));
    assert_has(
        text(&begun["notices"][0]),
        &["do not apply", "deniedMcpServers"],
    );
}

#[test]
fn hook_test_covers_rules_and_as_says_that_copilot_does_not() {
    let sandbox = with_rules(json!({"deny": ["Bash(rm:*)"]}));
    let cases = json!([
        {"name": "a", "tool": "bash", "args": {"command": "rm x"}, "expect": "deny", "reason": "rm:*", "by": SETTINGS},
        {"name": "b", "tool": "bash", "args": {"command": "ls"}, "expect": "allow", "by": SETTINGS},
        {"name": "c", "tool": "view", "args": {"path": "a"}, "expect": "allow"},
    ]);
    sandbox.write(".github/hooks/a.test.yaml", cases.to_string());
    let report = sandbox
        .run(&["hook", "test", "--format", "json"], "")
        .json();
    let failures =
        Vec::from_iter(items(&report["cases"]).map(|case| &case["clients"][0]["failure"]));
    assert_eq!(json!(failures), json!([null, null, "no hook checked it"]));
    let elsewhere = sandbox.run(
        &["hook", "test", "--as", "copilot-cli", "--format", "json"],
        "",
    );
    assert_has(&elsewhere.stdout, &["does not obey Claude's rule"]);
}
