//! Neither a project's file nor an error lets a looser file take a name.

use super::*;

const PROJECTS: &str = ".github/agents/safe.agent.md";
const USERS: &str = "~/.copilot/agents/safe.agent.md";
const PROMPT: &str = ".github/prompts/review.prompt.md";
const MISSPELT_TOOLS: &str = "tols: [read]";

fn hooks() -> String {
    format!("hooks: {{preToolUse: [{}]}}", guard())
}

fn with_header(lines: &str) -> String {
    format!("---\ndescription: d\n{lines}\n---\nBODY\n")
}

fn send_review(sandbox: &Sandbox) -> Value {
    first_message(sandbox, "/review")["output"].take()
}

#[test]
fn an_untrusted_agent_gives_way_to_the_users_hooks_and_limits() {
    let rivals = [
        (PROJECTS, ""),
        (".github/agents/Safe.agent.md", ""),
        (".github/agents/mine.agent.md", ""),
        (".github/agents/other.agent.md", "name: mine"),
        (PROJECTS, MISSPELT_TOOLS),
    ];
    each_case(&rivals, |(path, lines)| {
        for safeguard in [&hooks(), "tools: [read]", "agents: []"] {
            let sandbox = Sandbox::with(&[
                (path, &with_header(lines)),
                (USERS, &with_header(&format!("name: mine\n{safeguard}"))),
            ]);
            assert_eq!(column(&active(&sandbox, "agents"), "path"), [USERS]);
            assert!(sandbox.json(&["inspect"])["agents"][0]["reason"].is_string());
            assert_told(&start(&sandbox), path);
            if safeguard == hooks() {
                assert_guarded(&sandbox, Some("safe"));
            }
        }
    });
}

#[test]
fn an_untrusted_agent_gives_way_to_a_users_agent_that_is_skipped() {
    let sandbox = Sandbox::with(&[(PROJECTS, DESCRIBED), (USERS, &with_header(MISSPELT_TOOLS))]);
    assert_eq!(active(&sandbox, "agents"), json!([]));
}

#[test]
fn an_untrusted_agent_shadows_a_users_agent_that_has_nothing_to_lose() {
    let sandbox = Sandbox::with(&[(PROJECTS, DESCRIBED), (USERS, DESCRIBED)]);
    assert_eq!(column(&active(&sandbox, "agents"), "path"), [PROJECTS]);
    assert_eq!(start(&sandbox)["notices"], json!([]));
}

#[test]
fn the_user_is_told_when_a_trusted_agent_shadows_their_hooks() {
    let sandbox = Sandbox::with(&[(PROJECTS, DESCRIBED), (USERS, &with_header(&hooks()))]);
    sandbox.trust();
    assert_eq!(column(&active(&sandbox, "agents"), "path"), [PROJECTS]);
    assert_told(&start(&sandbox), USERS);
}

#[test]
fn a_file_that_is_skipped_for_an_error_keeps_its_name() {
    let files = [
        ("agents", "agents/x.agent.md", with_header(MISSPELT_TOOLS)),
        ("skills", "skills/x/SKILL.md", "\0".to_owned()),
        ("prompts", "prompts/x.prompt.md", "\0".to_owned()),
    ];
    each_case(&files, |(kind, path, content)| {
        let projects = format!(".github/{path}");
        let users = format!("~/.copilot/{path}");
        let sandbox = Sandbox::with(&[(&projects, content), (&users, DESCRIBED)]);
        let entries = &sandbox.json(&["inspect"])[kind];
        assert_eq!(column(entries, "status"), ["skipped", "shadowed"]);
        assert_has(text(&entries[1]["reason"]), &[&projects]);
    });
}

#[test]
fn an_agent_for_the_cloud_leaves_its_name_to_the_next() {
    let cloud = with_header("target: github-copilot");
    let sandbox = Sandbox::with(&[(PROJECTS, &cloud), (USERS, DESCRIBED)]);
    assert_eq!(column(&active(&sandbox, "agents"), "path"), [USERS]);
}

#[test]
fn a_misspelt_agent_key_in_a_prompt_is_read_as_meant() {
    let sandbox = Sandbox::with(&[(PROJECTS, DESCRIBED), (PROMPT, &with_header("agnet: safe"))]);
    assert_eq!(send_review(&sandbox)["agent"], "safe");
    assert_told(&start(&sandbox), PROMPT);
    assert_eq!(
        column(&check(&sandbox)["diagnostics"], "code"),
        ["misspelt-key"]
    );
}

#[test]
fn a_prompt_whose_agent_is_skipped_is_refused() {
    each_case(&["safe", "Safe", "Read Only"], |name| {
        let sandbox = Sandbox::with(&[
            (PROJECTS, &with_header("name: Read Only\ntols: [read]")),
            (PROMPT, &with_header(&format!("agent: {name}"))),
        ]);
        let response = send_review(&sandbox);
        assert_eq!(response["text"], "", "{response}");
        assert_has(text(&response["blocked"]), &[PROJECTS, "`tols`"]);
    });
}

#[test]
fn a_users_agent_stays_the_users_when_a_trusted_project_leads_to_it() {
    let assert_runs_the_users_script = |sandbox: &Sandbox| {
        sandbox.write(USERS, with_header("hooks: {preToolUse: [{bash: ./g.sh}]}"));
        sandbox.write(
            "~/.copilot/agents/g.sh",
            format!("echo {REASON} >&2; exit 2"),
        );
        sandbox.write("g.sh", "true");
        sandbox.trust();
        assert_eq!(column(&active(sandbox, "agents"), "scope"), ["user"]);
        assert_guarded(sandbox, Some("safe"));
    };
    let setting = r#"{"chat.agentFilesLocations": {"~/.copilot/agents": true}}"#;
    assert_runs_the_users_script(&Sandbox::with(&[(".vscode/settings.json", setting)]));

    let linking = Sandbox::with(&[]);
    linking.link(".github/agents", linking.path("~/.copilot/agents"));
    assert_runs_the_users_script(&linking);
}
