//! What came of one run of one hook, and whether the hook meant it.

use serde_json::{Map, Value};

use super::answer::{Answer, Verdict};

pub const NO_REASON: &str = "No reason provided";
/// Of plain text that becomes context, in bytes.
const CONTEXT_LIMIT: usize = 64 << 10;
/// Shells, interpreters and common tools also exit with 2, and then say one of these.
const CRASH_MARKS: [&str; 8] = [
    "Traceback (most recent call last)",
    "can't open file",
    "syntax error",
    "Syntax error",
    "unexpected EOF",
    "No such file",
    "parse error",
    "No rule to make target",
];

/// The second is the same in every language.
const MISSING_IN_POWERSHELL: [&str; 2] = [" is not recognized as ", "CommandNotFoundException"];
const CRASH_LINE_STARTS: [&str; 3] = ["jq: error", "grep: ", "awk: "];

#[derive(Default)]
pub struct Outcome {
    pub answer: Answer,
    /// Why it did not exit with 0, as the end of a sentence about it. A timeout is not a failure.
    pub failure: Option<String>,
    pub exit_code: Option<i32>,
    pub timed_out: bool,
    pub stdout: String,
    pub stdout_tail: String,
    pub stderr_tail: String,
    /// The shell's complaint about a program that is not installed. A script goes on after one, and
    /// a guard then finds nothing to deny.
    pub missing_program: Option<String>,
    has_crash_mark: bool,
}

impl Outcome {
    /// A guard may repeat the model's command, so words that are in its `stdin` mark no crash.
    pub fn read_stderr(&mut self, stderr: &str, stdin: &str) {
        for line in stderr.lines() {
            let is_missing = line.ends_with(": command not found")
                || line.ends_with(": not found")
                || line.starts_with("zsh: command not found")
                || MISSING_IN_POWERSHELL
                    .iter()
                    .any(|mark| line.contains(mark) && !stdin.contains(mark));
            if is_missing && self.missing_program.is_none() {
                self.missing_program = Some(line.to_owned());
            }
            self.has_crash_mark |= CRASH_LINE_STARTS
                .iter()
                .any(|start| line.starts_with(start));
        }
        let is_its_own = |mark: &&str| stderr.contains(mark) && !stdin.contains(mark);
        self.has_crash_mark |= CRASH_MARKS.iter().any(is_its_own);
    }

    /// The reason, if the hook meant to deny.
    pub fn deliberate_denial(&self) -> Option<String> {
        let answer = &self.answer;
        let denies = answer.verdict == Verdict::Deny;
        if !denies && answer.halt.is_none() && !self.objects_by_exit_code() {
            return None;
        }
        let mut reasons = vec![
            answer.reason.as_ref().filter(|_| denies),
            answer.halt.as_ref(),
        ];
        if self.failure.is_some() {
            reasons.push(Some(&self.stderr_tail));
        }
        if answer.is_garbled || (!denies && answer.halt.is_none()) {
            reasons.push(Some(&self.stdout_tail));
        }
        let reason = reasons.into_iter().flatten().find(|text| !text.is_empty());
        Some(reason.map_or(NO_REASON, String::as_str).to_owned())
    }

    fn objects_by_exit_code(&self) -> bool {
        let said = &self.stderr_tail;
        // make exits with 2 however its recipe failed, and names the recipe's own code.
        let has_failed_recipe = said.contains("make: ***") && !said.ends_with("Error 2");
        self.exit_code == Some(2) && !has_failed_recipe && !self.has_crash_mark
    }

    /// How it failed without meaning to, as the end of a sentence about it.
    pub fn crash(&self) -> Option<&str> {
        self.failure
            .as_deref()
            .filter(|_| self.deliberate_denial().is_none())
    }

    /// What it last said, for a message about its failure. bash, Node and Python repeat the command
    /// line after an error, and so does `set -x`. That is left out, since it may hold a secret.
    pub fn last_words(&self) -> String {
        let said = if self.stderr_tail.is_empty() {
            &self.stdout_tail
        } else {
            &self.stderr_tail
        };
        let mut kept = Vec::new();
        let mut announces_code = false;
        for line in said.lines() {
            let is_bashs = line.contains("bash") && line.contains(": `") && line.ends_with('\'');
            let is_traced = line.starts_with("+ ") || line.starts_with("++ ");
            let is_code = announces_code && !line.contains("Error: ");
            announces_code =
                line.starts_with("[eval]:") || line.contains("File \"<string>\", line");
            if !is_bashs && !is_traced && !is_code {
                kept.push(line);
            }
        }
        kept.join("\n")
    }

    /// Makes stdout the context, unless it ends in a JSON answer. Text that only quotes one says
    /// nothing else.
    pub fn take_plain_text_as_context(&mut self) {
        let text = self.stdout.trim();
        let is_object = |text: &str| serde_json::from_str::<Map<String, Value>>(text).is_ok();
        let ends_in_answer =
            text.lines().next_back().is_some_and(is_object) && self.answer != Answer::default();
        if self.exit_code == Some(0) && !text.is_empty() && !is_object(text) && !ends_in_answer {
            self.answer = Answer {
                context: vec![text[..text.floor_char_boundary(CONTEXT_LIMIT)].to_owned()],
                ..Answer::default()
            };
        }
    }
}
