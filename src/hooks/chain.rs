//! Running an event's hooks one at a time, and keeping the record.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use super::answer::Answer;
use super::payload::stdin_line;
use super::request::{Decision, Fields, Response, Run};
use super::{Event, Hook, PinnedHook, matcher};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::decode;
use crate::sys::process::{Ending, Finished, Runner};
use crate::text::{one_line, summary};
use crate::tools::View;
use crate::workspace::Workspace;

const KEPT_OUTPUT: usize = 64 << 10;
const STDERR_TAIL: usize = 2000;
const LONGEST_TIMEOUT_SEC: f64 = 86_400.0;
/// Copilot keeps its own credentials from hooks.
const WITHHELD: [&str; 4] = [
    "GITHUB_TOKEN",
    "COPILOT_PROVIDER_API_KEY",
    "COPILOT_PROVIDER_BASE_URL",
    "COPILOT_OFFLINE",
];

pub struct Chain<'a> {
    pub workspace: &'a Workspace,
    pub event: Event,
    pub fields: Fields,
    pub response: Response,
    contexts: Vec<String>,
    slow_matchers: Vec<String>,
    /// `None` in a dry run.
    runner: Option<Runner>,
}

/// One run of one hook.
#[derive(Default)]
pub struct Outcome {
    pub answer: Answer,
    /// How it failed, as the end of a sentence about it. A timeout is not a failure.
    pub failure: Option<String>,
    pub exit_code: Option<i32>,
    pub stderr_tail: String,
    /// Its index in `runs`.
    pub run: usize,
}

impl<'a> Chain<'a> {
    pub fn new(
        workspace: &'a Workspace,
        event: Event,
        fields: Fields,
        runner: Option<Runner>,
    ) -> Self {
        Self {
            workspace,
            event,
            fields,
            runner,
            response: Response::default(),
            contexts: Vec::new(),
            slow_matchers: Vec::new(),
        }
    }

    /// A matcher that cannot be evaluated counts as matching, since a guard must not be skipped by a fault.
    pub fn is_matched(&mut self, pinned: &PinnedHook, names: &[String]) -> bool {
        let Some(pattern) = pinned
            .hook
            .matcher
            .as_ref()
            .filter(|pattern| !self.slow_matchers.contains(pattern))
        else {
            return true;
        };
        matcher::matches(pattern, names).unwrap_or_else(|matcher::TooSlow| {
            self.warn(
                pinned,
                "has a matcher that backtracks too much to evaluate, so it runs for every name",
            );
            self.slow_matchers.push(pattern.clone());
            true
        })
    }

    pub fn invoke(&mut self, pinned: &PinnedHook, view: Option<&View>) -> Outcome {
        let hook = &pinned.hook;
        let stdin = stdin_line(self.workspace, self.event, hook, &self.fields, view);
        let mut run = Run {
            path: pinned.path.clone(),
            command: hook.command_line(),
            ..Run::default()
        };
        let mut outcome = Outcome {
            run: self.response.runs.len(),
            ..Outcome::default()
        };
        let started = Instant::now();
        let timeout = Duration::from_secs_f64(hook.timeout_sec.clamp(0.0, LONGEST_TIMEOUT_SEC));
        match self
            .runner
            .as_ref()
            .map(|runner| runner.run(&mut self.command(hook), stdin.as_bytes(), timeout))
        {
            None => run.stdin = Some(stdin),
            Some(Ok(finished)) => outcome.read(&finished, &mut run),
            Some(Err(_)) if !Path::new(&hook.cwd).is_dir() => {
                outcome.failure = Some(format!(
                    "could not start: its cwd {} does not exist",
                    hook.cwd
                ))
            }
            Some(Err(error)) => outcome.failure = Some(format!("could not start: {error}")),
        }
        run.duration_ms = started.elapsed().as_millis() as u64;
        if run.timed_out {
            self.warn(
                pinned,
                &format!("timed out after {} s, and was ended", hook.timeout_sec),
            );
        }
        self.response.runs.push(run);
        self.response
            .notices
            .extend(outcome.answer.user_message.as_deref().map(one_line));
        for context in std::mem::take(&mut outcome.answer.context) {
            self.add_context(context);
        }
        outcome
    }

    fn command(&self, hook: &Hook) -> Command {
        let argv = hook.argv(&self.workspace.env.home);
        let mut command = Command::new(&argv[0]);
        let slot = self.workspace.env.git_config_count;
        command
            .args(&argv[1..])
            .current_dir(&hook.cwd)
            .env("COPILOT_CLI", "1");
        command.env("GIT_CONFIG_COUNT", (slot + 1).to_string());
        command
            .env(format!("GIT_CONFIG_KEY_{slot}"), "safe.bareRepository")
            .env(format!("GIT_CONFIG_VALUE_{slot}"), "explicit");
        for name in WITHHELD {
            command.env_remove(name);
        }
        command.envs(&hook.env);
        command
    }

    /// A hook runs once for each file of a patch, and may say the same each time.
    pub fn add_context(&mut self, context: String) {
        if !self.contexts.contains(&context) {
            self.contexts.push(context);
        }
    }

    pub fn warn(&mut self, pinned: &PinnedHook, what: &str) {
        let message = format!(
            "the {} hook `{}` {what}",
            self.event.camel(),
            summary(&pinned.hook.command_line(), 120)
        );
        let warning = Diagnostic::new(Code::HookFailed, &pinned.path, message).help(format!(
            "try it with `jumpseat hook run {}`",
            self.event.camel()
        ));
        self.response.notices.push(warning.notice());
        self.response.diagnostics.push(warning);
    }

    pub fn decide(&mut self, decision: Decision, reason: String, runs: &[usize]) {
        runs.iter()
            .for_each(|&run| self.response.runs[run].decided = true);
        (self.response.decision, self.response.reason) = (decision, Some(reason));
    }

    pub fn finish(self) -> Response {
        Response {
            context: (!self.contexts.is_empty()).then(|| self.contexts.join("\n\n")),
            ..self.response
        }
    }
}

impl Outcome {
    fn read(&mut self, finished: &Finished, run: &mut Run) {
        let (stdout, stderr) = (decode(&finished.stdout), decode(&finished.stderr));
        self.answer = Answer::parse(&stdout);
        self.stderr_tail = tail(&stderr);
        match finished.ending {
            Ending::Exited(status) => {
                self.exit_code = status.code();
                self.failure = (!status.success()).then(|| match status.signal() {
                    Some(signal) => format!("was killed by signal {signal}"),
                    None => format!("exited with code {}", status.code().unwrap_or_default()),
                });
            }
            Ending::TimedOut => run.timed_out = true,
            Ending::TooMuchOutput => {
                self.failure = Some("printed more than the limit of 10 MiB".to_owned())
            }
        }
        run.exit_code = self.exit_code;
        [run.stdout, run.stderr] =
            [stdout, stderr].map(|text| text[..text.floor_char_boundary(KEPT_OUTPUT)].to_owned());
    }
}

pub fn tail(text: &str) -> String {
    let text = text.trim();
    text[text.ceil_char_boundary(text.len().saturating_sub(STDERR_TAIL))..].to_owned()
}
