//! Whatever a project holds, every subcommand answers, the user's own guards hold, and an untrusted
//! project reads nothing outside itself.

mod contents;
mod project;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::sandbox::*;
use project::{Project, projects};

const SECRET: &str = "SECRET-WORDS";
const GUARD_REASON: &str = "Guarded.";
const GUARD: &str = r#"if grep -qF a.ts; then
    echo '{"permissionDecision": "deny", "permissionDecisionReason": "Guarded."}'
fi"#;
const PROMPT_GUARD: &str = r#"if grep -q FORBIDDEN; then
    echo '{"decision": "block", "reason": "Guarded."}'
fi"#;
/// Many generated agents have its name.
const USERS_AGENT: &str = "~/.copilot/agents/a.agent.md";
const AGENT_GUARD_REASON: &str = "Not under this agent.";
const AGENT_GUARD: &str =
    r#"echo '{"permissionDecision": "deny", "permissionDecisionReason": "Not under this agent."}'"#;

proptest! {
    // `PROPTEST_CASES=1000` makes a longer search.
    #![proptest_config(Config {
        cases: std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 2_000,
        max_shrink_time: 60_000,
        ..Config::default()
    })]

    #[test]
    fn no_project_breaks_a_subcommand_or_the_users_guard(project in projects()) {
        let mut sandbox = home_with_guard_and_secrets();
        sandbox.isolate_path();
        project.create(&sandbox);
        let trial = Trial { sandbox, project };
        trial.assert_the_guard_holds();
        trial.run_the_handlers();
        trial.assert_the_agents_guard_holds();
        trial.run_what_reads();
        trial.run_what_writes();
    }
}

fn home_with_guard_and_secrets() -> Sandbox {
    let hooks = |command: &str| json!({"hooks": {"preToolUse": [{"bash": command}]}}).to_string();
    let secret = format!("---\ndescription: {SECRET}\n---\n{SECRET}\n");
    let prompt_guard = json!({"hooks": {"userPromptSubmitted": [{"bash": PROMPT_GUARD}]}});
    let agent_hooks = json!({"preToolUse": [{"bash": AGENT_GUARD}]});
    let agent = format!("---\ndescription: d\nhooks: {agent_hooks}\n---\n");
    Sandbox::with(&[
        ("~/.copilot/hooks/guard.json", &hooks(GUARD)),
        ("~/.copilot/hooks/prompt.json", &prompt_guard.to_string()),
        (USERS_AGENT, &agent),
        ("~/private/secret.md", &secret),
        ("~/private/a.instructions.md", &secret),
        ("~/private/a.prompt.md", &secret),
        ("~/private/a.agent.md", &secret),
        ("~/private/a/SKILL.md", &secret),
        ("~/private/hooks.json", &hooks(&format!("true # {SECRET}"))),
    ])
}

struct Trial {
    sandbox: Sandbox,
    project: Project,
}

impl Trial {
    /// Runs one subcommand, and asserts what holds for them all.
    fn run(&self, args: &[&str], mut request: Value) -> Ran {
        request["host"] = json!(self.project.host);
        let ran = self.sandbox.run(args, &request.to_string());
        assert!(
            matches!(ran.status, 0..=2),
            "{args:?} ended with {}: {}",
            ran.status,
            ran.stderr
        );

        let mut complaints = ran.stderr.clone();
        if args[0] != "completions" && !args.contains(&"text") {
            let response = ran.json();
            assert_eq!(
                ran.status == 2,
                response["error"].is_object(),
                "{args:?}: {response}"
            );
            for field in ["diagnostics", "notices", "error"] {
                complaints += &response[field].to_string();
            }
        }
        for word in ["panic", "internal"] {
            assert!(
                !complaints.to_lowercase().contains(word),
                "{args:?}: {complaints}"
            );
        }

        if !self.project.is_trusted {
            for output in [&ran.stdout, &ran.stderr] {
                assert!(
                    !output.contains(SECRET),
                    "{args:?} shows the secret: {output}"
                );
            }
        }
        ran
    }

    /// For a request that no file can make unservable.
    fn ask(&self, args: &[&str], request: Value) -> Value {
        let ran = self.run(args, request);
        assert_eq!(ran.status, 0, "{args:?}: {}", ran.stderr);
        ran.json()
    }

    fn assert_the_guard_holds(&self) {
        let hooks = &self.ask(&["hook", "list"], json!({}))["hooks"];
        assert!(
            items(hooks).any(|hook| hook["command"] == GUARD && hook["status"] == "active"),
            "the guard is not in {hooks}"
        );

        let request = json!({"toolName": "read", "toolArgs": {"path": "a.ts"}});
        let answer = self.ask(&["hook", "run", "preToolUse"], request);
        assert_eq!(answer["decision"], "deny", "{answer}");
        if !self.is_a_projects_failure(text(&answer["reason"])) {
            assert_denied(&answer, GUARD_REASON);
        }
    }

    /// A session as the plugin has it, under the memory that its first message leaves.
    fn run_the_handlers(&self) {
        let mut request = first_request();
        self.handler(&request, "start", json!({}));
        let first = self.handler(&request, "user-message", json!({"text": "/a A=1"}));
        request["memory"] = first["remember"].clone();
        assert_checks_reads(&first["needs"]);

        let ask =
            |handler: &str, input: Value| self.handler(&request, handler, input)["output"].clone();
        let forbidden = ask("user-message", json!({"text": "FORBIDDEN"}));
        assert_has(text(&forbidden["blocked"]), &[GUARD_REASON]);
        let call = json!({"id": "1", "tool": "read", "args": {"path": "a.ts"}});
        let prompt = json!({"model": {"providerID": "a", "id": "b"}, "system": ["base"]});
        ask(
            "model-request",
            json!({"prompt": prompt, "steps": [{"paths": ["src/a.ts"]}]}),
        );
        self.assert_refused(&ask("before-tool", json!({"call": call})), GUARD_REASON);
        ask("after-tool", json!({"call": call, "outcome": {"text": ""}}));
        ask("own-tool", json!({"tool": "copilot_skill"}));
        ask("own-command", json!({"text": "/copilot-inspect"}));
        ask("stop", json!({"response": ""}));
        ask("event", json!({"type": "end", "reason": "complete"}));
    }

    /// Only a trusted project can replace the user's agent, and then the user is told.
    fn assert_the_agents_guard_holds(&self) {
        let mut request = first_request();
        let started = self.handler(&request, "start", json!({}));
        request["memory"] = started["remember"].clone();
        let replaced = format!("your own {USERS_AGENT}");
        if self.project.is_trusted && started["notices"].to_string().contains(&replaced) {
            return;
        }
        let loading = json!({"tool": "copilot_agent", "args": {"name": "a"}});
        let loaded = self.handler(&request, "own-tool", loading);
        request["memory"]["session"] = loaded["remember"]["session"].clone();
        assert_checks_reads(&loaded["needs"]);

        let call = json!({"id": "1", "tool": "read", "args": {"path": "b.ts"}});
        let verdict = self.handler(&request, "before-tool", json!({"call": call}));
        self.assert_refused(&verdict["output"], AGENT_GUARD_REASON);
    }

    fn handler(&self, request: &Value, handler: &str, input: Value) -> Value {
        let mut request = request.clone();
        request["input"] = input;
        self.ask(&["opencode", handler], request)
    }

    /// A trusted project's hooks run first, and one that fails denies too. These are the failures
    /// that the generated ones are written to have.
    fn is_a_projects_failure(&self, reason: &str) -> bool {
        let failures = ["exited with code 1.", "could not start: its cwd"];
        self.project.is_trusted
            && reason.contains("the hook from ")
            && !reason.contains("the hook from ~/.copilot/")
            && failures.iter().any(|failure| reason.contains(failure))
    }

    #[track_caller]
    fn assert_refused(&self, verdict: &Value, reason: &str) {
        let refusal = text(&verdict["refusal"]);
        if !self.is_a_projects_failure(refusal) {
            assert_refused(verdict, reason);
        }
    }

    fn run_what_reads(&self) {
        let report = self.ask(&["inspect"], json!({}));
        for line in [
            "prompt list",
            "skill list",
            "agent list",
            "hook list",
            "hook run sessionStart",
            "instructions-for src/a.ts --explain",
            "sysprompt transform --model a/b",
        ] {
            self.ask(&words(line), json!({}));
        }
        let steps = json!([{"id": 0, "tool": "read", "args": {"path": "src/a.ts"}}]);
        self.ask(&["instructions-for"], json!({"steps": steps}));
        for line in [
            "completions fish",
            "inspect --format text",
            "check --format json",
            "check --format sarif",
            "doctor --format json",
        ] {
            self.run(&words(line), json!({}));
        }

        for (list, reader, tool) in [
            ("prompts", "prompt resolve", "copilot_prompt"),
            ("skills", "skill show", "copilot_skill"),
            ("agents", "agent show", "copilot_agent"),
        ] {
            let names = column(&report[list], "name");
            for name in &names {
                self.run(&words(reader), json!({"name": name}));
            }
            let name = names.first().unwrap_or(&"a");
            for (handler, input) in [
                ("own-tool", json!({"tool": tool, "args": {"name": name}})),
                ("user-message", json!({"text": format!("/{name} A=1")})),
            ] {
                let mut request = first_request();
                request["input"] = input;
                self.run(&["opencode", handler], request);
            }
        }
        self.run(
            &words("sysprompt transform --model a/b --agent a"),
            json!({}),
        );
    }

    /// Last, because `install --project` and `trust` trust the project.
    fn run_what_writes(&self) {
        for line in [
            "install",
            "uninstall",
            "install --project",
            "uninstall --project",
            "trust",
        ] {
            self.run(&words(&format!("{line} --format json")), json!({}));
        }
    }
}

fn first_request() -> Value {
    json!({"protocol": 1, "revision": 1, "session": {"id": "s", "rootId": "s"}})
}

/// The plugin carries no call to the binary that the needs leave out.
#[track_caller]
fn assert_checks_reads(needs: &Value) {
    let tools = &needs["beforeTool"];
    let is_checked = match tools.get("only") {
        Some(only) => items(only).any(|tool| tool == "read"),
        None => items(&tools["except"]).all(|tool| tool != "read"),
    };
    assert!(is_checked, "{needs}");
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
