//! No import or link sends a secret file to the model.

use serde_json::json;

use crate::sandbox::*;
use crate::session::{Session, told};

const SECRET: &str = "hunter2";
const SETTINGS: &str = ".claude/settings.json";
const DENY: &str = r#"{"permissions": {"deny": ["Read(./vault/**)"], "ask": ["Read(./*.txt)"]}}"#;

/// `CLAUDE.md` imports `file`, and the prompt `p` links to it.
fn naming(file: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[
        (SETTINGS, DENY),
        (".gitignore", "/build/\n*.local.*\n!kept.local.json\n"),
        ("sub/.gitignore", "near.json\n"),
        (".git/info/exclude", "mine.json\n"),
        ("~/.config/git/ignore", "everywhere.json\n"),
    ]);
    sandbox.write("CLAUDE.md", format!("Never open @{file} here."));
    let link = format!("See [it](../../{file}) first.");
    sandbox.write(".github/prompts/p.prompt.md", link);
    sandbox
}

fn assert_withheld(sandbox: &Sandbox, file: &str, cause: &str) {
    let imported = sandbox.json(&["instructions-for", "a.ts"]).to_string();
    assert_has(&imported, &[&format!("Never open @{file} here.")]);
    let linked = sandbox.json(&["prompt", "resolve", "p"]).to_string();
    assert_has(&linked, &[&format!("See [it](../../{file}) first.")]);
    for response in [imported, linked] {
        assert!(!response.contains(SECRET), "{response}");
        assert_has(&response, &["link-secret", cause]);
    }
}

#[test]
fn a_secret_file_is_neither_imported_nor_inlined() {
    let cases = [
        (".env.local", "is a .env file"),
        ("app/.ENV.Production", "is a .env file"),
        ("deploy/prod.env", "is a .env file"),
        (".env.dist.local", "is a .env file"),
        ("tls/server.key", "is a key file"),
        ("tls/Server.PEM", "is a key file"),
        ("vault/notes.md", "is covered by a deny rule"),
        ("app.local.json", "is kept out of git"),
        ("build/deep/config.json", "is kept out of git"),
        ("sub/near.json", "is kept out of git"),
        ("mine.json", "is kept out of git"),
        ("everywhere.json", "is kept out of git"),
    ];
    each_case(&cases, |(file, cause)| {
        let sandbox = naming(file);
        sandbox.write(file, SECRET);
        assert_withheld(&sandbox, file, cause);
    });
}

#[test]
fn opencodes_own_deny_rules_count_in_both_spellings() {
    let rule = |resource, effect| json!({"action": "read", "resource": resource, "effect": effect});
    let configs = [
        json!({"permission": {"read": {"ops/*": "deny", "ops/open.md": "allow"}}}),
        json!({"permissions": [rule("*/ops/*", "deny"), rule("*open.md", "allow")]}),
    ];
    each_case(&configs, |config| {
        for (file, is_sent) in [("ops/hosts.md", false), ("ops/open.md", true)] {
            let sandbox = naming(file);
            sandbox.write(file, SECRET);
            sandbox.write("~/.config/opencode/opencode.json", config.to_string());
            sandbox.write("opencode.json", r#"{"permission": {"read": "allow"}}"#);
            if is_sent {
                let imported = sandbox.json(&["instructions-for", "a.ts"]);
                assert_has(&imported.to_string(), &[SECRET]);
            } else {
                assert_withheld(&sandbox, file, "is covered by a deny rule");
            }
        }
    });
}

#[test]
fn a_trusted_prompt_gets_no_settings_file_from_the_home_folder() {
    let sandbox = naming("../home/.aws/credentials");
    sandbox.write("~/.aws/credentials", SECRET);
    sandbox.trust();
    let linked = sandbox.json(&["prompt", "resolve", "p"]).to_string();
    assert_has(&linked, &["a hidden file of your home folder"]);
    assert!(!linked.contains(SECRET));
}

#[test]
fn a_symlink_does_not_hide_a_secret_file() {
    for (target, cause) in [(".env", ".env file"), ("vault/a.txt", "deny rule")] {
        let sandbox = naming("guide.md");
        sandbox.write(target, SECRET);
        sandbox.link("guide.md", target);
        assert_withheld(&sandbox, "guide.md", cause);
    }
}

#[test]
fn examples_and_private_notes_are_sent() {
    let files = [
        ".env.example",
        ".env.local.sample",
        "id_rsa.pub",
        "notes.local.md",
        "kept.local.json",
        "near.json",
        "asked.txt",
    ];
    each_case(&files, |file| {
        let sandbox = naming(file);
        sandbox.write(".gitignore", "notes.*\n*.local.json\n!kept.local.json\n");
        sandbox.write(file, "PUBLIC");
        let imported = sandbox.json(&["instructions-for", "a.ts"]).to_string();
        assert_has(&imported, &["PUBLIC"]);
        sandbox.write("CLAUDE.md", "");
        assert_has(
            text(&sandbox.json(&["prompt", "resolve", "p"])["text"]),
            &["PUBLIC"],
        );
    });
}

#[test]
fn the_user_is_told_and_a_sessions_deny_rule_outlasts_its_file() {
    let sandbox = naming("vault/a.json");
    sandbox.write("vault/a.json", SECRET);
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-2");
    assert_has(&told(&session.start()), &["CLAUDE.md", "deny rule"]);
    session.say("hello");
    for settings in ["<<<<<<< \"deny\"", "{}"] {
        sandbox.write(SETTINGS, settings);
        let response = session.send("user-message", json!({"text": "/p"}));
        assert_has(text(&response["output"]["text"]), &["See [it]"]);
        assert!(!response.to_string().contains(SECRET), "{response}");
        assert_has(&told(&response), &["deny rule, and stays a link"]);
    }
}

#[test]
fn no_part_of_a_servers_password_is_shown() {
    let cases = [
        (
            "https://bob:hunter2@host.example/mcp",
            "https://host.example",
        ),
        ("https://bob:hunter2/x9@host.example/mcp", "https://***"),
        ("https://bob:hunter2#x9@host.example/mcp", "https://***"),
        ("https://hunter2/x9@host.example/mcp", "https://***"),
        ("https://host.example/@org/mcp", "https://host.example"),
    ];
    each_case(&cases, |(url, shown)| {
        let sandbox = Sandbox::with(&[]);
        let servers = json!({"mcpServers": {"s": {"url": url}}});
        sandbox.write(".mcp.json", servers.to_string());
        for command in [&["mcp", "list"][..], &["inspect"], &["trust", "--diff"]] {
            let stdout = sandbox.run(command, "").stdout;
            assert!(!stdout.contains(SECRET), "{stdout}");
        }
        assert_has(&sandbox.run(&["mcp", "list"], "").stdout, &[shown]);
    });
}
