//! `check --since` and `diff`.

use serde_json::{Value, json};

use crate::sandbox::*;

const PROMPT: &str = ".github/prompts/p.prompt.md";
const HOOKS: &str = ".github/hooks/h.json";
const AGENT: &str = ".github/agents/a.agent.md";
const COMMIT: &str = "git add -A && git -c user.name=a -c user.email=a@example.com commit -qm a";

fn committed(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    assert_eq!(
        sandbox
            .shell(&format!("git init -q -b main && {COMMIT}"))
            .status,
        0
    );
    sandbox
}

fn new_findings(sandbox: &Sandbox) -> Vec<String> {
    let report = sandbox
        .run(&["check", "--since", "main", "--format", "json"], "")
        .json();
    let place = |found: &Value| format!("{}:{}", text(&found["path"]), found["line"]);
    items(&report["diagnostics"]).map(place).collect()
}

fn changes(sandbox: &Sandbox) -> Vec<String> {
    let report = sandbox.json(&["diff", "main", "--format", "json"]);
    let line = |own: &Value| {
        ["change", "kind", "path", "text"]
            .map(|key| text(&own[key]))
            .join(" ")
    };
    items(&report["changes"])
        .map(|own| line(own).trim().to_owned())
        .collect()
}

#[test]
#[ignore = "needs git; scripts/test runs it"]
fn only_new_findings_are_reported_even_when_lines_and_files_move() {
    let sandbox = committed(&[
        (PROMPT, "Old {selection}\n[a](../../a.md)"),
        (".github/prompts/q.prompt.md", "[x](gone.md)"),
        (HOOKS, "{ broken"),
        ("a.md", ""),
    ]);
    assert_eq!(new_findings(&sandbox), [""; 0]);
    sandbox.write(HOOKS, "\n\n{ broken");
    sandbox.shell("git mv .github/prompts/{q,r}.prompt.md");
    let ran = sandbox.run(&["check", "--strict", "--since", "main"], "");
    assert_eq!(ran.status, 0);
    assert_has(&ran.stdout, &["Left out 3 findings"]);

    sandbox.write(PROMPT, "New {selection}\nOld {selection}\n[a](../../a.md)");
    sandbox.shell("rm a.md");
    assert_eq!(
        new_findings(&sandbox),
        [format!("{PROMPT}:1"), format!("{PROMPT}:3")]
    );
}

#[test]
#[ignore = "needs git; scripts/test runs it"]
fn diff_lists_what_a_change_lets_run_and_shows_no_secret() {
    let hooks = |entries: Value| json!({"hooks": {"preToolUse": entries}}).to_string();
    let server = |key: &str| json!({"mcpServers": {"db": {"command": "db", "env": {"A": key}}}});
    let sandbox = committed(&[
        (HOOKS, &hooks(json!([{"bash": "bash g.sh"}]))),
        ("g.sh", "touch ~/ran; . ./lib.sh"),
        ("lib.sh", "exit 2"),
        (".mcp.json", &server("hunter2").to_string()),
        (AGENT, "---\ndescription: d\ntools: [read]\n---\n"),
        (
            ".claude/settings.json",
            r#"{"permissions": {"deny": ["Bash(rm:*)", "WebFetch"]}}"#,
        ),
    ]);
    assert_eq!(changes(&sandbox), [""; 0]);

    sandbox.write(
        AGENT,
        "---\ndescription: d\ntools: [read, execute, jira/*]\n---\n",
    );
    sandbox.write(
        ".claude/settings.json",
        r#"{"permissions": {"deny": ["WebFetch"]}}"#,
    );
    sandbox.write(".github/copilot-instructions.md", "Use tabs. ".repeat(100));
    let ran = sandbox.run(
        &["diff", "main", "--fail-on", "runs", "--format", "json"],
        "",
    );
    let tokens = |key: &str| ran.json()["tokens"][key].as_u64().unwrap();
    assert_eq!(ran.status, 0);
    assert!(tokens("after") >= tokens("before") + 250);

    let added =
        json!({"bash": "log --token hunter2", "powershell": "./w.ps1", "env": {"B": "hunter2"}});
    sandbox.write(HOOKS, hooks(json!([added, {"bash": "bash g.sh"}])));
    sandbox.write("lib.sh", "exit 0");
    sandbox.write(".mcp.json", server("hunter2b").to_string());
    sandbox.write("web/.github/hooks/h.json", hooks(json!([{"bash": "true"}])));
    assert_eq!(
        changes(&sandbox),
        [
            "added hook .github/hooks/h.json preToolUse (powershell; not run by OpenCode here): ./w.ps1",
            "added hook .github/hooks/h.json preToolUse: log --token *** [env: B]",
            "added hook web/.github/hooks/h.json preToolUse (in web): true",
            "changed script lib.sh",
            "changed server .mcp.json db: A=*** db",
            "widened agent .github/agents/a.agent.md may now use jira_*, shell",
            "removed rule .claude/settings.json permissions.deny: Bash(rm:*)",
        ]
    );
    let index = std::fs::read(sandbox.path(".git/index")).unwrap();
    for format in ["text", "json", "markdown"] {
        let ran = sandbox.run(
            &["diff", "main", "--fail-on", "runs", "--format", format],
            "",
        );
        assert_eq!(ran.status, 1);
        assert_has(&ran.stdout, &["lib.sh"]);
        assert!(!ran.stdout.contains("hunter2"), "{}", ran.stdout);
    }
    sandbox.run(&["check", "--since", "main"], "");
    assert_eq!(std::fs::read(sandbox.path(".git/index")).unwrap(), index);
    assert!(!sandbox.path("~/ran").exists());
}

#[test]
#[ignore = "needs git; scripts/test runs it"]
fn what_git_converts_links_or_ignores_is_no_change() {
    let hooks = |line: &str| json!({"hooks": {"Stop": [{"command": line}]}}).to_string();
    let sandbox = committed(&[
        (".gitattributes", "*.py text eol=crlf"),
        (".gitignore", "*.local.json\ndist/\n.vscode/"),
        ("g.py", "pass\r\n"),
        ("ai/h.json", &hooks("python3 g.py")),
        (".claude/settings.local.json", &hooks("true")),
        ("kit/.claude-plugin/plugin.json", "{}"),
        (
            "kit/hooks/hooks.json",
            &hooks("${CLAUDE_PLUGIN_ROOT}/a.sh --at ${CLAUDE_PLUGIN_ROOT}"),
        ),
        (
            "kit/.mcp.json",
            r#"{"mcpServers": {"s": {"command": "${CLAUDE_PLUGIN_ROOT}/a.sh"}}}"#,
        ),
        ("kit/a.sh", "true"),
        ("ai/built.json", &hooks("node dist/g.js")),
        ("dist/g.js", ""),
        (".vscode/mcp.json", "{ broken"),
    ]);
    sandbox.link(".github/hooks", "../ai");
    sandbox.shell(COMMIT);
    assert_eq!(changes(&sandbox), [""; 0]);
    assert_eq!(new_findings(&sandbox), [""; 0]);
    sandbox.write("kit/a.sh", "false");
    assert_eq!(changes(&sandbox), ["changed script kit/a.sh"]);
}

#[test]
#[ignore = "needs git; scripts/test runs it"]
fn a_hooks_text_stays_text_in_markdown() {
    let sandbox = committed(&[("a", "")]);
    sandbox.write(
        HOOKS,
        json!({"hooks": {"Stop": [{"command": "`a`\n# <b>"}]}}).to_string(),
    );
    let ran = sandbox.run(&["diff", "main", "--format", "markdown"], "");
    assert_has(&ran.stdout, &["`` agentStop: `a` # <b> ``\n"]);
}

#[test]
#[ignore = "needs git; scripts/test runs it"]
fn a_shallow_clone_is_told_what_to_fetch() {
    let sandbox = committed(&[("a", "")]);
    sandbox.shell(&format!(
        "git checkout -qb topic && touch b && {COMMIT} && git clone -q --depth 1 \"file://$PWD\" ~/clone"
    ));
    for command in ["check --since", "diff"] {
        let ran = sandbox.shell(&format!("cd ~/clone && jumpseat {command} origin/main"));
        assert_eq!(ran.status, 2);
        assert_has(
            &ran.stderr,
            &["`git fetch --depth=1 origin main:refs/remotes/origin/main`"],
        );
    }
    let fetch = "git fetch -q --depth=1 origin main:refs/remotes/origin/main";
    assert_eq!(
        sandbox
            .shell(&format!(
                "cd ~/clone && {fetch} && jumpseat diff origin/main"
            ))
            .status,
        0
    );
}

#[test]
#[ignore = "needs git; scripts/test runs it"]
fn diff_sees_what_only_other_clients_run_or_allow() {
    const SETTINGS: &str = ".claude/settings.json";
    let setup =
        |script: &str| json!({"Setup": [{"hooks": [{"command": "node", "args": [script]}]}]});
    let entry = json!({"bash": "true", "powershell": "./a.ps1", "cwd": "x"});
    let sandbox = committed(&[
        (HOOKS, &json!({"hooks": {"Stop": [entry]}}).to_string()),
        ("x/a.ps1", "exit 0"),
        (SETTINGS, &json!({"hooks": setup("a.js")}).to_string()),
    ]);
    let wider = json!({
        "hooks": setup("b.js"),
        "statusLine": {"command": "date"},
        "permissions": {"allow": ["Bash(*)"]},
        "env": {"A": "hunter2"},
    });
    sandbox.write(SETTINGS, wider.to_string());
    sandbox.write("x/a.ps1", "exit 1");
    sandbox.write(AGENT, "---\ndescription: d\n---\n");
    sandbox.write(
        ".opencode/jumpseat.json",
        r#"{"check": {"ignore": ["invisible-text"]}}"#,
    );
    assert_eq!(
        changes(&sandbox),
        [
            "added hook .claude/settings.json statusLine.command: date",
            "changed hook .claude/settings.json Setup (command; not run by OpenCode here): node b.js",
            "changed script x/a.ps1",
            "added agent .github/agents/a.agent.md tools: all",
            "added rule .claude/settings.json permissions.allow: Bash(*)",
            "added setting .claude/settings.json env.A: ***",
            "added setting .opencode/jumpseat.json check.ignore: [\"invisible-text\"]",
        ]
    );
}

#[test]
#[ignore = "needs git; scripts/test runs it"]
fn removing_one_of_the_files_that_a_client_skips_is_no_new_finding() {
    let sandbox = committed(&[(PROMPT, "x"), (".github/prompts/q.prompt.md", "y")]);
    let ran = sandbox.shell(&format!(
        "rm {PROMPT}; jumpseat check --strict --as copilot-cli --since main"
    ));
    assert_eq!(ran.status, 0, "{}", ran.stdout);
}

#[test]
#[ignore = "needs git; scripts/test runs it"]
fn a_moved_hook_is_not_new_and_a_marketplaces_own_hook_is() {
    let hooks = json!({"hooks": {"Stop": [{"command": "true"}]}});
    let sandbox = committed(&[(HOOKS, &hooks.to_string()), ("p/README.md", "")]);
    sandbox.shell("git mv .github/hooks/{h,i}.json");
    let offered = json!({"name": "p", "source": "./p", "hooks": hooks["hooks"]});
    sandbox.write(
        ".claude-plugin/marketplace.json",
        json!({"plugins": [offered]}).to_string(),
    );
    sandbox.write(
        ".github/copilot/settings.json",
        r#"{"disableAllHooks": true}"#,
    );
    sandbox.write(".claude/commands/c.md", "Now: !`date`");
    assert_eq!(
        changes(&sandbox),
        [
            "added hook .claude/commands/c.md a command in its text: date",
            "added plugin .claude-plugin/marketplace.json hooks of p: see the file",
            "added setting .github/copilot/settings.json disableAllHooks: true",
        ]
    );
}
