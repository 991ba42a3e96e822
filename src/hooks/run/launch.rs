//! Starting one hook's process, and reading how it went.

use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::answer::Answer;
use super::outcome::Outcome;
use super::powershell;
use super::response::Run;
use crate::command::quote;
use crate::disk::Text;
use crate::hooks::action::{Action, Syntax};
use crate::hooks::script::Starter;
use crate::hooks::{ActiveHook, Hook};
use crate::sources::plugins::DATA_VARIABLE;
use crate::sys::exit::signal_of;
use crate::sys::files::create_read_only_folder;
use crate::sys::paths::with_slashes;
use crate::sys::process::{AfterExit, Ending, Runner, Timeouts};
use crate::sys::{SYSTEM, System, programs};
use crate::workspace::Workspace;

const KEPT_OUTPUT: usize = 64 << 10;
const TAIL_LENGTH: usize = 2000;
const LONGEST_TIMEOUT_SEC: f64 = 86_400.0;
/// Copilot keeps its own credentials from hooks.
const WITHHELD: [&str; 4] = [
    "GITHUB_TOKEN",
    "COPILOT_PROVIDER_API_KEY",
    "COPILOT_PROVIDER_BASE_URL",
    "COPILOT_OFFLINE",
];

/// A guard's denial may still be on its way through a logger.
const AFTER_A_GUARD: AfterExit = AfterExit::WhileItFlows {
    quiet: Duration::from_secs(1),
    total: Duration::from_secs(5),
};

const BASH: [&str; 4] = ["bash", "--norc", "--noprofile", "-c"];

/// A hook's process, ready to start.
pub struct Process {
    pub command: Command,
    pub after_exit: AfterExit,
}

impl Process {
    pub fn of(workspace: &Workspace, hook: &Hook) -> Self {
        let argv = argv(hook, hook.starter(workspace));
        let after_exit = if hook.is_guard() {
            AFTER_A_GUARD
        } else {
            AfterExit::BRIEFLY
        };
        let command = if hook.starts_outside(workspace) {
            let folder = workspace.outside_folder();
            // If that fails, the hook cannot start, and says so.
            let _ = create_read_only_folder(&folder);
            let cwd = with_slashes(&folder);
            copilots_command(
                workspace,
                &Hook {
                    cwd,
                    ..hook.clone()
                },
                &argv,
            )
        } else {
            copilots_command(workspace, hook, &argv)
        };
        Self {
            command,
            after_exit,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Launcher<'a> {
    /// `None` in a dry run.
    pub runner: Option<&'a Runner>,
    pub keeps_stdin: bool,
}

impl Launcher<'_> {
    pub fn run(self, active: &ActiveHook, process: Process, stdin: String) -> (Run, Outcome) {
        let mut record = Run {
            path: active.path.clone(),
            command: active.hook.action.to_string(),
            masked_command: active.hook.masked_command(),
            is_async: active.hook.is_async,
            is_blocked: active.hook.blocked.is_some(),
            ..Run::default()
        };
        record.failure.clone_from(&active.hook.blocked);
        let outcome = match self.runner.filter(|_| active.hook.blocked.is_none()) {
            Some(runner) => launch(runner, process, &active.hook, &stdin, &mut record),
            None => Outcome::default(),
        };
        record.stdin = self.keeps_stdin.then_some(stdin);
        (record, outcome)
    }
}

/// Runs `hook`, and writes its ending and output into `record`.
fn launch(
    runner: &Runner,
    mut process: Process,
    hook: &Hook,
    stdin: &str,
    record: &mut Run,
) -> Outcome {
    if let Some(folder) = hook.env.get(DATA_VARIABLE) {
        // If that fails, the hook says so when it needs the folder.
        let _ = std::fs::create_dir_all(folder);
    }
    let started = Instant::now();
    let timeouts = Timeouts {
        timeout: Duration::from_secs_f64(hook.timeout_sec.clamp(0.0, LONGEST_TIMEOUT_SEC)),
        after_exit: process.after_exit,
    };
    let (command, input) = (&mut process.command, stdin.as_bytes());
    let result = if hook.is_async {
        runner.detach(command, input).map(|()| None)
    } else {
        runner.run(command, input, timeouts).map(Some)
    };
    record.duration_ms = started.elapsed().as_millis() as u64;

    let mut outcome = Outcome::default();
    let finished = match result {
        Ok(Some(finished)) => finished,
        Ok(None) => return outcome,
        Err(error) => {
            let cause = if hook.has_cwd() {
                error.to_string()
            } else {
                format!("its cwd {} does not exist", hook.cwd)
            };
            outcome.failure = Some(format!("could not start: {cause}"));
            record.failure.clone_from(&outcome.failure);
            return outcome;
        }
    };
    match finished.ending {
        Ending::Exited(status) => {
            outcome.exit_code = status.code();
            outcome.failure = failure_of(status);
        }
        Ending::TimedOut => outcome.timed_out = true,
        Ending::TooMuchOutput => {
            outcome.failure = Some("printed more than the limit of 10 MiB".to_owned());
        }
    }
    let stdout = Text::decode(&finished.stdout).into_lf();
    let stderr = Text::decode(&finished.stderr).into_lf();
    record.exit_code = outcome.exit_code;
    record.timed_out = outcome.timed_out;
    record.stdout = head(&stdout);
    record.stderr = head(&stderr);
    outcome.answer = Answer::parse(&stdout);
    outcome.stdout_tail = tail(&record.stdout);
    outcome.stderr_tail = tail(&stderr);
    outcome.stdout = stdout;
    outcome.read_stderr(&stderr, stdin);
    record.failure = outcome.crash().map(str::to_owned);
    if outcome.exit_code == Some(0) && outcome.missing_program.is_some() {
        record.failure = Some("ran a program that is not installed".to_owned());
    }
    outcome
}

/// With the environment that Copilot CLI gives a hook.
pub fn copilots_command(workspace: &Workspace, hook: &Hook, argv: &[String]) -> Command {
    let mut command = Command::new(programs::locate(&argv[0], hook.cwd.as_ref()));
    command.current_dir(&hook.cwd);
    match argv.split_last() {
        // Git's bash reads `\\` in its arguments as `\`, which would change a regular expression.
        Some((line, start)) if SYSTEM == System::Windows && start == BASH => {
            command.args(&BASH[1..]).arg("eval \"$JUMPSEAT_HOOK_LINE\"");
            command.env("JUMPSEAT_HOOK_LINE", line)
        }
        _ => command.args(&argv[1..]),
    };
    command.env("COPILOT_CLI", "1");
    if SYSTEM != System::Windows {
        // A shell would keep OpenCode's, which may name this folder through a symlink.
        command.env("PWD", &hook.cwd);
    }

    if SYSTEM == System::Windows && !workspace.consent().is_given() {
        // Else `git` in the user's batch file would be the project's `git.cmd`.
        command.env("NoDefaultCurrentDirectoryInExePath", "1");
    }

    // One more git setting, after those that the environment already holds.
    let slot = workspace.env.git_config_count;
    command.env("GIT_CONFIG_COUNT", (slot + 1).to_string());
    command.env(format!("GIT_CONFIG_KEY_{slot}"), "safe.bareRepository");
    command.env(format!("GIT_CONFIG_VALUE_{slot}"), "explicit");

    for name in WITHHELD {
        command.env_remove(name);
    }
    command.envs(&hook.env);
    command
}

/// The program and arguments to start.
pub fn argv(hook: &Hook, starter: Option<Starter>) -> Vec<String> {
    let (interpreter, offset) =
        starter.map_or((Vec::new(), 0), |starter| (starter.words, starter.offset));
    match &hook.action {
        Action::Program(program) => [interpreter, program.words()].concat(),
        Action::Shell(shell) if shell.syntax == Syntax::PowerShell => {
            let program = programs::powershell().to_string_lossy().into_owned();
            [
                vec![program],
                powershell::arguments(interpreter.first(), &shell.line, &hook.env),
            ]
            .concat()
        }
        Action::Shell(shell) => {
            let words: Vec<String> = interpreter.iter().map(|word| quote(word) + " ").collect();
            let mut line = shell.line.clone();
            line.insert_str(offset, &words.concat());
            [&BASH.map(str::to_owned)[..], &[line]].concat()
        }
    }
}

fn failure_of(status: ExitStatus) -> Option<String> {
    if status.success() {
        return None;
    }
    Some(match signal_of(status) {
        Some(signal) => format!("was killed by signal {signal}"),
        None => format!("exited with code {}", status.code().unwrap_or_default()),
    })
}

fn head(text: &str) -> String {
    text[..text.floor_char_boundary(KEPT_OUTPUT)].to_owned()
}

fn tail(text: &str) -> String {
    let text = text.trim();
    let start = text.ceil_char_boundary(text.len().saturating_sub(TAIL_LENGTH));
    text[start..].to_owned()
}
