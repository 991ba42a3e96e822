//! One table of command lines, against each part of jumpseat that reads them.

use serde_json::json;

use crate::sandbox::*;
use crate::session::{Session, shell};

/// A line, and the file of the project whose code it runs.
#[rustfmt::skip]
const RUNNING: [(&str, &str); 36] = [
    ("./tools/g.sh|tee log", "tools/g.sh"),
    ("A=1 timeout 5 tools/g.sh", "tools/g.sh"),
    ("set -e\ntools/g.sh", "tools/g.sh"),
    ("cd tools&&./g.sh", "tools/g.sh"),
    ("bash -euo pipefail tools/g.sh", "tools/g.sh"),
    ("bash -c 'cd tools && bash g.sh'", "tools/g.sh"),
    ("bash \"$(git rev-parse --show-toplevel)/tools/g.sh\"", "tools/g.sh"),
    ("N=g; bash tools/$N.sh", "tools/g.sh"),
    ("for f in tools/*.sh; do bash $f; done", "tools/g.sh"),
    ("cat tools/g.sh | bash", "tools/g.sh"),
    ("bash < tools/g.sh", "tools/g.sh"),
    ("BASH_ENV=tools/g.sh bash -c true", "tools/g.sh"),
    ("PATH=tools:/usr/bin g.sh", "tools/g.sh"),
    ("php tools/g.php", "tools/g.php"),
    ("python3 -mtools.m", "tools/m.py"),
    ("uv run --with x tools/m.py", "tools/m.py"),
    ("python3 -c 'import json, check'", "check.py"),
    ("python3 - <<EOF\nimport check\nEOF", "check.py"),
    ("node server", "server.js"),
    ("node .", "server.js"),
    ("node -r ./server -e 1", "server.js"),
    ("npx -y guard", "node_modules/.bin/guard"),
    ("npm run mcp", "package.json"),
    ("make check >> ~/hook.log", "Makefile"),
    ("bash -c 'true; make check'", "Makefile"),
    ("echo 'true; make check' | bash", "Makefile"),
    ("cargo run -q", "Cargo.toml"),
    ("cargo -q run", "Cargo.toml"),
    ("op run -- npm run mcp", "package.json"),
    ("dotenv -- node server", "server.js"),
    ("(cd ~/guards && true); node server", "server.js"),
    ("cd ~/guards; cd -; node server", "server.js"),
    ("trap 'tools/g.sh x' EXIT", "tools/g.sh"),
    ("${GUARD:-tools/g.sh}", "tools/g.sh"),
    ("uv run --project ~/guards server.js", "server.js"),
    ("node -e 'import(\"./server.js\")'", "server.js"),
];
/// What these lines run is known only at run time.
const UNKNOWN: [&str; 9] = [
    "bash \"$(cat .guard-path)\"",
    "$(find . -name 'guard*' | head -1)",
    "for f in $(ls); do bash $f; done",
    "node \"$(pwd -P)/$(cat dir)/index.js\"",
    "eval \"$(some-tool env)\"",
    "cd \"$(cat dir)\" && just check",
    "jq -r .check | bash",
    "source <(some-tool env)",
    "node -e 'require(\"child_process\").execSync(process.argv[1])'",
];
/// These lines run nothing of the project.
const HARMLESS: [&str; 13] = [
    "node \"$GUARDS/server.js\"",
    "node \"${UNSET:-$HOME/guards}/server.js\"",
    "node ~/guards/$(whoami).js",
    "npm --version",
    "echo \"$(node -v) $(python3 --version)\"",
    "python3 -c 'import yaml'",
    "node -e 'require(\"yaml\")'",
    "docker run image node server",
    "grep -Eq \"rm -rf|npm publish\" && exit 2",
    "echo 'Denied; make a ticket'",
    "make -C ~/guards check",
    "cd ~/guards && node server",
    "uv --directory ~/guards run server.js",
];
/// It makes a guard get `toolArgs` as a string.
const PARSES: &str = "JSON.parse(input.toolArgs)";

fn project() -> Sandbox {
    let mut sandbox = Sandbox::with(&[
        (
            "package.json",
            &json!({"main": "server.js", "scripts": {"mcp": "node ."}}).to_string(),
        ),
        ("Makefile", "check:\n\t@tools/g.sh\n"),
        ("~/guards/server.js", ""),
    ]);
    for (_, file) in RUNNING.iter().filter(|(_, file)| !is_recipes(file)) {
        sandbox.write(file, PARSES);
    }
    sandbox.write("Cargo.toml", "");
    sandbox.write("eslint.config.js", "");
    sandbox.write("conftest.py", "");
    sandbox.write("yaml.js", "");

    sandbox.write("requests.py", "");
    let guards = sandbox.path("~/guards").display().to_string();
    sandbox.env.push(("GUARDS", guards));
    // An installed `npm` would count as a tool, which `untrusted_tools` covers.
    if cfg!(unix) {
        sandbox.isolate_path();
    }
    sandbox
}

fn is_recipes(file: &str) -> bool {
    ["package.json", "Makefile", "Cargo.toml"].contains(&file)
}

fn hook_file(line: &str) -> String {
    json!({"hooks": {"preToolUse": [{"bash": line, "matcher": "bash"}]}}).to_string()
}

/// A project that is not trusted, and the user's own hook and server that run `line`.
fn assert_status(sandbox: &Sandbox, line: &str, status: &str, case: &str) {
    let server = json!({"mcpServers": {"s": {"command": "bash", "args": ["-c", line]}}});
    sandbox.write("~/.copilot/mcp-config.json", server.to_string());
    sandbox.write("~/.copilot/hooks/h.json", hook_file(line));
    for (kind, key) in [("hook", "hooks"), ("mcp", "mcpServers")] {
        let entry = &sandbox.json(&[kind, "list"])[key][0];
        assert_eq!(entry["status"], status, "{kind}: {case}");
        if status == "skipped" {
            assert_has(text(&entry["reason"]), &["trusted"]);
        }
    }
}

#[test]
fn the_users_hook_and_server_are_skipped_only_if_they_would_run_untrusted_code() {
    let running = RUNNING.into_iter().map(|(line, _)| line).chain(UNKNOWN);
    let running = running.map(|line| (line, "skipped"));
    let cases = Vec::from_iter(running.chain(HARMLESS.map(|line| (line, "active"))));
    let sandbox = project();
    each_case(&cases, |&(line, status)| {
        assert_status(&sandbox, line, status, line);
    });
}

#[test]
fn the_commands_in_the_users_own_scripts_count_too() {
    let shell = "bash ~/guards/own.sh";
    let (python, node) = ("python3 ~/guards/own.py", "node ~/guards/own.js");
    let (ruby, perl) = ("ruby ~/guards/own.rb", "perl ~/guards/own.pl");
    let php = "php ~/guards/own.php";
    let mut cases = Vec::from_iter(RUNNING.map(|(text, _)| (shell, text, "skipped")));
    cases.extend(UNKNOWN.map(|text| (shell, text, "skipped")));
    cases.extend(HARMLESS.map(|text| (shell, text, "active")));
    let too_long = "# A comment.\n".repeat(100_000);
    cases.extend([
        (shell, too_long.as_str(), "skipped"),
        (shell, ". ~/guards/0.sh", "skipped"),
    ]);
    #[rustfmt::skip]
    cases.extend([
        (shell, "cd \"$(jq -r .cwd)\" && npm test", "skipped"),
        (shell, ". \"$(dirname \"$0\")/tests.sh\"", "skipped"),
        (shell, ". \"$(dirname \"$0\")/quiet.sh\"", "active"),
        (shell, "D=$(cd \"$(dirname \"${BASH_SOURCE[0]}\")\" && pwd); . \"$D/quiet.sh\"", "active"),
        (shell, "cd \"${0%/*}\" && ./quiet.sh", "active"),
        (shell, "PY=$(command -v python3); \"$PY\" -c 'import json'", "active"),
        (shell, "PY=$(command -v python3); \"$PY\" -c 'import check'", "skipped"),
        (shell, "n=$(($(cat count) + 1)); (( $n > (2 * $m) )) && seen[$n]=1", "active"),
        (shell, "((n > 1)) && $(cat tool)", "skipped"),
        (shell, "if [ -f a ]; then T=\"npm test\"; else T=true; fi; eval \"$T\"", "skipped"),
        (shell, "T=true; run() { $T test; }; T=npm; run", "skipped"),
        (shell, "T=npm; T+=\" test\"; $T", "skipped"),
        (shell, "OK=false; grep -q x && OK=true; if $OK; then exit 2; fi", "active"),
        (shell, "D=\"${UNSET:-${PWD}}\"; bash \"$D/tools/g.sh\"", "skipped"),
        (shell, "T=$(command -v tsc || echo node_modules/.bin/guard); \"$T\"", "skipped"),
        (shell, "python3 -m pytest", "skipped"),
        (shell, "T=$(mktemp); cp -r \"$1\" /tmp; rm -f \"$T\"; bash -n \"$1\"; which make", "active"),
        (shell, "for f in `dirname $0`/qui*.sh; do . \"$f\"; done", "active"),
        (node, "const run = util.promisify(cp.exec);\nawait run('npm test')", "skipped"),
        (node, "require('child_process').exec('npm test')", "skipped"),
        (node, "await $`npm test`", "skipped"),
        (node, "require(path.join(__dirname, 'lib', 'tests'))", "skipped"),
        (python, "await asyncio.create_subprocess_shell(command)", "skipped"),
        (python, "subprocess.run([\"bash\", \"-c\", \"npm test\"])", "skipped"),
        (python, "subprocess.run([\"npm\"] + args)", "skipped"),
        (python, "cmd = [\"git\", \"status\"]\nsubprocess.run(cmd, check=True)", "active"),
        (python, "cmd = [\"git\"]\ndef run(cmd):\n  subprocess.run(cmd)", "skipped"),
        (python, "sys.path.insert(0, os.getcwd())", "skipped"),
        (python, "subprocess.run(f\"git diff {path}\", shell=True); print(\"Avoid exec(text)\")", "active"),
        (python, "subprocess.run([sys.executable, \"-V\"]); subprocess.run(shlex.split(\"git status\"))", "active"),
        (ruby, "system \"npm test\"", "skipped"),
        ("pwsh ~/guards/own.ps1", "if ($changed) { npm test }", "skipped"),
        ("pwsh ~/guards/own.ps1", "Invoke-Expression $call.check", "skipped"),
        ("pwsh ~/guards/own.ps1", "$call = $input | ConvertFrom-Json\nif ($call.x -match 'npm test') { exit 2 }", "active"),
        (shell, "read -r tool; ${tool:-true}", "skipped"),
        (shell, "CMD=\"true && make check\"; eval \"$CMD\"", "skipped"),
        (shell, "python3 -c 'import os; os.system(\"make check\")'", "skipped"),
        (python, "subprocess.run(json.load(sys.stdin)[\"check\"])", "skipped"),
        (python, "subprocess.run(args=command)", "skipped"),
        (python, "subprocess.run([\"python3\", path])", "skipped"),
        (python, "subprocess.run([\"git\", *args], check=True); platform.system(); db.execute(sql)", "active"),
        (python, "subprocess.run(\"node -v\", shell=True)", "active"),
        (node, "require(path.join(process.cwd(), 'rules'))", "skipped"),
        (node, "require(path.join(__dirname, 'server.js')); require('fs')", "active"),
        (shell, "case $c in\n  make|npm\\ test) exit 2;;\nesac # npm test", "active"),
        (shell, "prettier --check server.js; [ -f package.json ]", "active"),
        ("cd ~/guards && bash own.sh", "node server", "active"),
        (python, "subprocess.run(\n    [\"npm\", \"test\"],\n)", "skipped"),
        (shell, "eslint --fix \"$1\"", "skipped"),
        (shell, "CMD=\"npm test\"\n$CMD", "skipped"),
        (shell, "${MAKE:-make} check", "skipped"),
        (shell, "BANNED=\"npm test\"; grep \"$BANNED\"", "active"),
        (python, "from subprocess import run\nrun([\"make\", \"check\"])", "skipped"),
        (python, "cmd = [\"npm\", \"test\"]\nsubprocess.run(cmd)", "skipped"),
        ("cd ~ && python3 ~/guards/own.py", "subprocess.run([\"npm\", \"test\"], cwd=root)", "skipped"),
        (node, "const sh = (c) => execSync(c);\nsh('npm test')", "skipped"),
        (node, "if (/x/.exec(text)) deny('npm test')", "active"),
        (python, "import helper", "skipped"),
        (python, "runpy.run_path(\"conftest.py\", run_name=\"x\")", "skipped"),
        (python, "spec_from_file_location(\"m\", \"check.py\")", "skipped"),
        (python, "spec_from_file_location(\"m\", path)", "skipped"),
        (python, "spec_from_file_location(\"m\", Path(__file__).parent / \"helper.py\")", "skipped"),
        (python, "spec_from_file_location(\"m\", Path(__file__).parent / \"server.js\")", "active"),
        (python, "import subprocess, requests\nBANNED = (\"npm test\", \"make\")", "active"),
        (node, "execSync(`make check`, { stdio: 'pipe' })", "skipped"),
        (node, "spawnSync('git', ['status']); deny('run npm test')", "active"),
        (python, "import subprocess as proc\nproc.run([\"npm\", \"test\"])", "skipped"),
        (python, "import subprocess as proc\nproc.run([\"git\", \"status\"])", "active"),
        (python, "from subprocess import check_call as sh\nsh(command)", "skipped"),
        (python, "quiet = partial(subprocess.run, check=False)", "skipped"),
        (python, "repo.git.execute([\"npm\", \"test\"])", "skipped"),
        (python, "SourceFileLoader(\"m\", path).load_module()", "skipped"),
        (node, "const { execSync: sh } = require('child_process');\nsh(command)", "skipped"),
        (node, "const proc = require('node:child_process');\nproc.exec(command)", "skipped"),
        (node, "import * as proc from 'child_process';\nproc.exec(command)", "skipped"),
        (node, "require('child_process').exec(command)", "skipped"),
        (node, "fork('server.js')", "skipped"),
        (python, "os.system(\"sh '%s' 1>&2\" % script)", "skipped"),
        (python, "os.system('sh {} 1>&2'.format(script))", "skipped"),
        (python, "os.system('git log %s' % path)", "active"),
        (python, "quiet = partial(run, check=False)", "skipped"),
        (node, "createRequire(process.cwd() + '/')('typescript')", "skipped"),
        (node, "const require = createRequire(import.meta.url)", "active"),
        (shell, "banned=('a (b|c)' 'd'); for p in \"${banned[@]}\"; do grep \"$p\"; done", "active"),
        (ruby, "RISKY = [/db:schema:load/, /drop/i].freeze", "active"),
        ("pwsh ~/guards/own.ps1", "if ((Start-Process @options).ExitCode) { exit 2 }", "skipped"),
        ("pwsh ~/guards/own.ps1", "foreach ($banned in 'Invoke-Expression', 'iex') {", "active"),
        (node, "const all = { exec: execSync }; execSync('make check')", "skipped"),
        (node, "const all = { spawned: log }; log(text)", "active"),
        (ruby, "File.open(log) { |f| f.puts row.join('|') }", "active"),
        (perl, "open(my $f, '>>', $log) or die; print $f join('|', @row);", "active"),
        (perl, "require \"$FindBin::Bin/quiet.pl\";", "active"),
        (node, "require(path.join(process.cwd(), 'package.json'))", "active"),
        (ruby, "Open3.capture2e('npm', 'test')", "skipped"),
        (ruby, "out = %x(npm test)", "skipped"),
        (ruby, "load rules if ready", "skipped"),
        (ruby, "load File.join(root, 'rules.rb')", "skipped"),
        (ruby, "require 'json'\nYAML.load text\nout = `git status`", "active"),
        (perl, "my $ok = do $check;", "skipped"),
        (perl, "my $out = qx{npm test};", "skipped"),
        (perl, "open(my $out, '-|', @command);", "skipped"),
        (perl, "system $command;", "skipped"),
        (perl, "require JSON::PP;\nmy $in = do { local $/; <STDIN> };", "active"),
        (php, "require $check;", "skipped"),
        (php, "include 'tools/g.php';", "skipped"),
        (php, "passthru('npm test');", "skipped"),
    ]);
    let sandbox = project();
    sandbox.write("~/guards/tests.sh", "npm test");
    sandbox.write("~/guards/lib/tests.js", "execSync('npm test')");
    sandbox.write("~/guards/quiet.sh", "true");
    sandbox.write("~/guards/quiet.pl", "1;");
    for link in 0..600 {
        let next = format!(". ~/guards/{}.sh", link + 1);
        sandbox.write(&format!("~/guards/{link}.sh"), &next);
    }
    sandbox.write("~/guards/helper.py", "os.system('make check')");
    each_case(&cases, |&(line, script, status)| {
        let name = line.rsplit(['/', ' ']).next().unwrap();
        sandbox.write(&format!("~/guards/{name}"), script);
        assert_status(&sandbox, line, status, script);
    });
}

#[test]
fn the_users_guard_refuses_its_calls_where_it_would_run_untrusted_code() {
    for line in [
        "python3 -c 'import check'",
        "true --protect check.py",
        "bash \"$(cat .guard-path)\"",
    ] {
        let sandbox = project();
        sandbox.write("~/.copilot/hooks/h.json", hook_file(line));
        let mut session = Session::on(&sandbox, "opencode-2");
        let refused = session.send("before-tool", shell("ls"))["output"].take();
        assert_has(
            text(&refused["refusal"]),
            &["~/.copilot/hooks/h.json", "not trusted", "jumpseat trust"],
        );
        let read = json!({"call": {"id": "1", "tool": "read"}});
        assert!(session.send("before-tool", read)["output"]["refusal"].is_null());
    }
}

#[test]
fn a_guards_code_is_found_for_its_input_and_for_its_approval() {
    let cases = Vec::from_iter(
        RUNNING
            .into_iter()
            .filter(|(_, file)| *file != "Cargo.toml"),
    );
    each_case(&cases, |&(line, file)| {
        let sandbox = project();
        sandbox.write(".github/hooks/h.json", hook_file(line));
        sandbox.trust();
        let hook = &sandbox.json(&["hook", "list"])["hooks"][0];
        assert_eq!(hook["toolArgs"], "string", "{line}");

        // The recipes of these lead on to a script.
        let edited = match file {
            "package.json" => "server.js",
            "Makefile" => "tools/g.sh",
            other => other,
        };
        sandbox.write(edited, "edited");
        let verdict = Session::on(&sandbox, "opencode-2").verdict("ls");
        assert_has(
            text(&verdict["refusal"]),
            &[&format!("a change to {edited}")],
        );
    });
}
