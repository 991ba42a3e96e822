//! What only Windows has. The hooks are batch files, since `cmd` is the one shell that Wine runs.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::session::Session;

const HOOKS: &str = ".github/hooks/h.json";

/// `C:/a/b` as it is, with `\`, in upper and lower case, and with a prefix.
fn spellings(path: &std::path::Path) -> [String; 6] {
    let (slashes, backslashes) = (slashed(path), slashed(path).replace('/', r"\"));
    [
        format!(r"\\?\{backslashes}"),
        format!("//?/{slashes}"),
        backslashes.to_uppercase(),
        slashes.to_lowercase(),
        backslashes,
        slashes,
    ]
}

fn with_batch_guard(entry: Value, lines: &str) -> Sandbox {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([entry]));
    sandbox.write(
        "tools/guard.cmd",
        format!("@echo off\n{lines}\n").replace('\n', "\r\n"),
    );
    sandbox
}

fn judge(sandbox: &Sandbox, more: &[&str], tool: &str, args: Value) -> Value {
    let command = [&["hook", "run", "preToolUse"], more].concat();
    sandbox.ask(&command, json!({"toolName": tool, "toolArgs": args}))
}

fn input_for(sandbox: &Sandbox, tool: &str, args: Value) -> Value {
    serde_json::from_str(text(
        &judge(sandbox, &["--dry-run"], tool, args)["runs"][0]["stdin"],
    ))
    .unwrap()
}

#[test]
fn a_pattern_matches_a_path_in_any_spelling() {
    for pattern in ["src/**/*.ts", "SRC/**/*.TS", r"src\**\*.ts"] {
        let rule = format!("---\r\napplyTo: '{pattern}'\r\n---\r\nBODY\r\n");
        let sandbox = Sandbox::with(&[(".github/instructions/r.instructions.md", &rule)]);
        let paths = spellings(&sandbox.project.join("src/new/a.ts"));
        for path in paths
            .iter()
            .map(String::as_str)
            .chain([r"src\a.ts", r".\Src\A.Ts"])
        {
            let found = sandbox.json(&["instructions-for", path]);
            assert_eq!(
                column(&found["instructions"], "path"),
                [".github/instructions/r.instructions.md"],
                "{pattern} {path}"
            );
        }
        assert_eq!(
            sandbox.json(&["instructions-for", r"lib\a.ts"])["instructions"],
            json!([])
        );
    }
}

#[test]
fn trust_holds_in_any_spelling_and_can_be_revoked_in_another() {
    let mut sandbox = Sandbox::with_hooks("preToolUse", json!([{"exec": "cmd"}]));
    let status = |sandbox: &Sandbox, start: &str| {
        sandbox.json(&["-C", start, "hook", "list"])["hooks"][0]["status"].take()
    };
    let all = spellings(&sandbox.project);
    for (given, other) in all.iter().zip(all.iter().rev()) {
        assert_eq!(
            column(
                &sandbox.json(&["trust", given, "--format", "json"])["folders"],
                "path"
            ),
            [slashed(&sandbox.project)]
        );
        assert_eq!(status(&sandbox, other), "active", "{given}");
        assert!(
            sandbox
                .home
                .join("AppData/Local/jumpseat/trust.json")
                .exists()
        );
        sandbox.run(&["trust", "--revoke", other], "");
        assert_eq!(status(&sandbox, given), "untrusted", "{given}");
        sandbox
            .env
            .push(("JUMPSEAT_TRUST", format!(r"D:\none;{given}")));
        assert_eq!(status(&sandbox, other), "active", "{given}");
        sandbox.env.clear();
    }
}

#[test]
fn an_untrusted_prompt_reads_only_the_project_in_any_spelling() {
    let sandbox = Sandbox::with(&[("~/secret.md", "SECRET"), ("own.md", "OWN")]);
    let outside = spellings(&sandbox.path("~/secret.md"));
    for path in outside
        .iter()
        .map(String::as_str)
        .chain([r"..\..\..\home\secret.md"])
    {
        sandbox.write(
            ".github/prompts/p.prompt.md",
            format!("#file:{path} #file:..\\..\\OWN.md"),
        );
        let resolved = sandbox.json(&["prompt", "resolve", "p"]).to_string();
        assert!(
            resolved.contains("\\nOWN") && !resolved.contains("\\nSECRET"),
            "{resolved}"
        );
    }
}

#[test]
fn jumpseats_own_files_are_protected_in_any_spelling() {
    let sandbox = Sandbox::with_hooks("sessionEnd", json!([{"powershell": r"& .\tools\end.ps1"}]));
    sandbox.write(".opencode/jumpseat.json", "{}");
    sandbox.trust();
    let mut session = Session::on(&sandbox, "opencode-2");
    let mut asks = |path: &str| {
        let call =
            json!({"call": {"id": "1", "tool": "write", "args": {"path": path, "content": "x"}}});
        session.send("before-tool", call)["output"]["ask"].is_string()
    };
    for file in [
        ".opencode/jumpseat.json",
        "~/AppData/Local/jumpseat/trust.json",
    ] {
        let plain = slashed(&sandbox.path(file));
        for path in spellings(plain.as_ref())
            .into_iter()
            .chain([format!("{plain}. "), format!("{plain}::$DATA")])
        {
            assert!(asks(&path), "{path}");
        }
    }
    assert!(!asks(r"tools\other.txt"));
}

#[test]
fn a_guard_is_given_one_spelling_of_a_path() {
    let sandbox = with_batch_guard(json!({"exec": r"tools\guard.cmd"}), "exit 0");
    sandbox.write("Keys/.env", "");
    let on_its_drive = format!("{}keys/.env", &slashed(&sandbox.project)[..2]);
    for path in spellings(&sandbox.path("Keys/.env"))
        .into_iter()
        .chain([on_its_drive])
    {
        let input = input_for(&sandbox, "view", json!({"path": path}));
        assert_eq!(
            input["toolArgs"]["path"],
            json!(sandbox.path("Keys/.env")),
            "{path}"
        );
    }
}

#[test]
fn the_shell_has_the_name_that_a_guard_or_matcher_expects() {
    for (matcher, compared, expected) in [
        ("powershell", "powershell", "powershell"),
        ("bash", "bash", "bash"),
        ("Bash", "bash', 'powershell", "powershell"),
    ] {
        let sandbox = Sandbox::with_hooks(
            "preToolUse",
            json!([{"matcher": matcher, "windows": r"powershell -File .\g.ps1"}]),
        );
        sandbox.write("g.ps1", format!("$call = [Console]::In.ReadToEnd() | ConvertFrom-Json\nif ($call.toolName -in '{compared}') {{ exit 2 }}"));
        assert_eq!(
            input_for(&sandbox, "shell", json!({"command": "x"}))["toolName"],
            expected
        );
    }
}

#[test]
fn an_entry_runs_the_command_that_copilot_runs_there() {
    let cases = [
        (
            json!({"windows": "w", "powershell": "p", "command": "c", "bash": "b"}),
            json!(["w", "powershell"]),
        ),
        (
            json!({"powershell": "p", "command": "c", "bash": "b"}),
            json!(["p", "powershell"]),
        ),
        (
            json!({"command": "c", "bash": "b"}),
            json!(["c", "powershell"]),
        ),
        (json!({"exec": "e", "bash": "b"}), json!(["e", null])),
        (json!({"bash": "b", "linux": "l"}), json!(["b", null])),
        (json!({"command": "./g.sh"}), json!(["./g.sh", null])),
    ];
    for (entry, expected) in cases {
        let hook =
            Sandbox::with_hooks("preToolUse", json!([entry])).json(&["hook", "list"])["hooks"][0]
                .take();
        assert_eq!(json!([hook["command"], hook["shell"]]), expected);
    }
}

#[test]
fn without_gits_bash_the_user_is_told_that_the_guard_is_off() {
    let mut sandbox = Sandbox::with_hooks("preToolUse", json!([{"bash": "exit 2"}]));
    sandbox.env.extend([
        ("ProgramFiles", slashed(&sandbox.home)),
        ("PATH", String::new()),
    ]);
    sandbox.trust();
    let response =
        Session::on(&sandbox, "opencode-2").send("user-message", json!({"text": "hello"}));
    assert_has(
        &response["notices"].to_string(),
        &[HOOKS, "needs bash", "is off"],
    );
    assert_eq!(sandbox.run(&["check", "--strict"], "").status, 0);
}

#[test]
fn a_programs_output_and_exit_code_come_back_and_it_may_leave_its_input_unread() {
    let sandbox = with_batch_guard(
        json!({"exec": "./tools/guard.cmd", "args": ["a b"]}),
        "echo no %~1 1>&2\nexit 2",
    );
    let response = judge(
        &sandbox,
        &[],
        "bash",
        json!({"command": "x".repeat(1 << 20)}),
    );
    assert_eq!(
        [&response["decision"], &response["reason"]],
        ["deny", "no a b"]
    );
}

#[test]
fn a_users_hook_never_runs_an_untrusted_projects_script() {
    for line in [
        r".\tools\g.ps1",
        r"cd tools; .\g",
        r"& '.\TOOLS\g.ps1'",
        r"pwsh -ExecutionPolicy Bypass -File $env:COPILOT_PROJECT_DIR\tools\g.ps1",
    ] {
        let file = json!({"hooks": {"preToolUse": [{"powershell": line}]}}).to_string();
        let sandbox = Sandbox::with(&[("~/.copilot/hooks/h.json", &file), ("tools/g.ps1", "")]);
        assert_has(
            &sandbox.json(&["hook", "list"]).to_string().to_lowercase(),
            &["could run tools/g.ps1 from this project, which is not trusted"],
        );
    }
}

#[test]
fn check_finds_a_script_as_windows_does() {
    for (entry, is_missing) in [
        (json!({"exec": r"tools\guard"}), false),
        (
            json!({"exec": "cmd", "args": ["/c", r"tools\gone.cmd"]}),
            true,
        ),
    ] {
        let said = with_batch_guard(entry, "exit 0").run(&["check"], "").stdout;
        assert_eq!(said.contains("hook-script-missing"), is_missing, "{said}");
    }
}

/// Its grandchild waits for `go`, and then writes `went`.
fn with_a_tree(timeout_sec: u32, first: &str) -> Sandbox {
    let sandbox = with_batch_guard(
        json!({"exec": "tools/guard.cmd", "timeoutSec": timeout_sec}),
        first,
    );
    sandbox.write(
        "child.cmd",
        "@echo off\r\necho x> started\r\n:wait\r\nif not exist go goto wait\r\necho x> went\r\n",
    );
    sandbox
}

#[track_caller]
fn assert_its_tree_has_ended(sandbox: &Sandbox) {
    assert!(sandbox.path("started").exists());
    sandbox.write("go", "");
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(!sandbox.path("went").exists());
}

#[test]
fn a_timeout_ends_the_whole_tree() {
    let sandbox = with_a_tree(3, "cmd /c child.cmd");
    assert_eq!(
        judge(&sandbox, &[], "bash", json!({}))["runs"][0]["timedOut"],
        true
    );
    assert_its_tree_has_ended(&sandbox);
}

#[test]
fn killing_jumpseat_ends_the_whole_tree() {
    let sandbox = with_a_tree(60, "cmd /c child.cmd");
    let mut child = sandbox
        .program(BINARY)
        .args(["hook", "run", "preToolUse", "--tool", "bash"])
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"{}").unwrap();
    eventually(|| sandbox.path("started").exists());
    child.kill().unwrap();
    child.wait().unwrap();
    assert_its_tree_has_ended(&sandbox);
}

#[test]
fn a_background_child_lives_on_and_holds_no_one_up() {
    let sandbox = with_a_tree(60, "start /b cmd /c child.cmd\nexit 0");
    assert_eq!(judge(&sandbox, &[], "view", json!({}))["decision"], "allow");
    sandbox.write("go", "");
    eventually(|| sandbox.path("went").exists());
}

#[test]
fn the_users_folders_are_where_windows_keeps_them() {
    let mut sandbox = Sandbox::with(&[
        ("~/AppData/Roaming/Code/User/prompts/a.prompt.md", "x"),
        ("~/.copilot/prompts/b.prompt.md", "x"),
    ]);
    sandbox.write(
        "~/all/GitHub/Copilot/policy.d/p.json",
        r#"{"hooks": {"sessionEnd": [{"exec": "cmd"}]}}"#,
    );
    sandbox.env.extend([
        ("ProgramData", slashed(&sandbox.path("~/all"))),
        ("HOME", r"D:\elsewhere".to_owned()),
    ]);
    let report = sandbox.json(&["inspect"]).to_string();
    assert_has(
        &report,
        &[
            "~/AppData/Roaming/Code/User/prompts/a.prompt.md",
            "~/.copilot/prompts/b.prompt.md",
            "~/all/GitHub/Copilot/policy.d/p.json",
        ],
    );
    assert!(!report.contains(r"\\"), "{report}");
    sandbox.run(&["install"], "");
    assert!(fs::exists(sandbox.path("~/.config/opencode/plugins/jumpseat.js")).unwrap());
}

#[test]
fn a_policy_file_that_this_user_owns_runs() {
    let mut sandbox = Sandbox::with(&[]);
    let guard = json!({"hooks": {"preToolUse": [{"exec": "cmd", "args": ["/c", "exit 2"]}]}});
    sandbox.write("~/policy/p.json", guard.to_string());
    sandbox.env.push(("JUMPSEAT_POLICY_DIR", "~/policy".into()));
    let response = judge(&sandbox, &[], "bash", json!({"command": "ls"}));
    assert_eq!(response["runs"][0]["exitCode"], 2, "{response}");
}

#[test]
#[ignore = "it writes to the machine's registry, so scripts/test-windows runs it alone under Wine"]
fn a_policy_in_the_registry_runs_in_a_session() {
    const KEY: &str = r"Software\Policies\GitHub\Copilot\jumpseat-test";
    let guard = json!({"exec": "cmd", "args": ["/c", "exit 2"], "matcher": "registry_probe"});
    let key = windows_registry::LOCAL_MACHINE.create(KEY).unwrap();
    let policy = json!({"hooks": {"preToolUse": [guard]}}).to_string();
    key.set_string("Policy", policy).unwrap();

    let sandbox = Sandbox::with(&[]);
    let call = json!({"call": {"id": "1", "tool": "registry_probe"}});
    let mut response = Session::on(&sandbox, "opencode-2").send("before-tool", call);
    windows_registry::LOCAL_MACHINE.remove_tree(KEY).unwrap();
    assert_has(
        text(&response["output"]["refusal"].take()),
        &[
            "Denied by preToolUse hook",
            "HKLM:/Software/Policies/GitHub/Copilot/jumpseat-test",
        ],
    );
}

#[test]
#[ignore = "it writes to the machine's registry, so scripts/test-windows runs it alone under Wine"]
fn a_policy_in_the_registry_that_cannot_be_read_is_reported() {
    const KEY: &str = r"Software\Policies\GitHub\Copilot\jumpseat-number";
    let key = windows_registry::LOCAL_MACHINE.create(KEY).unwrap();
    let sandbox = Sandbox::with(&[]);
    let listed = || {
        sandbox
            .run(&["hook", "list", "--format", "json"], "")
            .stdout
    };
    let without_value = listed();
    key.set_u32("Policy", 1).unwrap();
    let with_number = listed();
    windows_registry::LOCAL_MACHINE.remove_tree(KEY).unwrap();

    assert!(!without_value.contains("cannot be read"), "{without_value}");
    assert_has(&with_number, &["jumpseat-number", "cannot be read"]);
}

#[test]
fn py_starts_a_script_where_python_is_the_stores_stub() {
    let mut sandbox = Sandbox::with_hooks("preToolUse", json!([{"exec": "./g.py"}]));
    sandbox.write("g.py", "");
    sandbox.write("~/WindowsApps/python.cmd", "@exit 9009");
    sandbox.write("~/bin/py.cmd", "@exit 2");
    let folders = ["~/WindowsApps", "~/bin"].map(|name| sandbox.path(name).display().to_string());
    sandbox.env.push(("PATH", folders.join(";")));
    let response = judge(&sandbox, &[], "bash", json!({"command": "ls"}));
    assert_eq!(response["runs"][0]["exitCode"], 2, "{response}");
}
