//! How a broken rule is made loud: a log line, a line for stderr, and a block in the prompt. None
//! holds prompt text.

use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use serde_json::json;

use super::config::Config;
use super::disk;
use super::protocol::RuleError;
use super::rule::Slot;
use crate::diagnostic::{Code, Diagnostic, Position};
use crate::document::json::Locator;
use crate::text::{escape_controls, escape_markup, fingerprint};
use crate::workspace::Workspace;

/// An error in the config, from which its diagnostic, log line and block are made.
#[derive(Clone)]
pub struct Failure {
    code: Code,
    pub rule_index: Option<usize>,
    pub message: String,
    /// The keys that lead to the value in error.
    path: Vec<String>,
    /// Set where keys cannot name the place: for a syntax error or a repeated key.
    position: Option<Position>,
}

impl Failure {
    pub fn new(code: Code, message: String) -> Self {
        Self {
            code,
            rule_index: None,
            message,
            path: Vec::new(),
            position: None,
        }
    }

    pub fn in_rule(mut self, slot: Slot) -> Self {
        self.rule_index = slot.index();
        self.path = slot.path();
        self
    }

    /// Adds `keys` to the path.
    pub fn under(mut self, keys: &[impl AsRef<str>]) -> Self {
        for key in keys {
            self.path.push(key.as_ref().to_owned());
        }
        self
    }

    pub fn at(mut self, position: Position) -> Self {
        self.position = Some(position);
        self
    }

    fn index_or_dash(&self) -> String {
        match self.rule_index {
            Some(index) => index.to_string(),
            None => "-".to_owned(),
        }
    }
}

impl Config {
    pub fn diagnostics(&self, workspace: &Workspace, failures: &[Failure]) -> Vec<Diagnostic> {
        if failures.is_empty() {
            return Vec::new();
        }
        let locator = Locator::new(&self.text);
        let path = workspace.show(&self.file);
        let mut diagnostics = Vec::new();
        for failure in failures {
            let position = failure
                .position
                .unwrap_or_else(|| locator.position(&failure.path));
            diagnostics.push(Diagnostic::new(failure.code, &path, &failure.message).at(position));
        }
        diagnostics
    }

    /// The text that tells the model of a failure.
    pub fn block(&self, failure: &Failure) -> String {
        let code = failure.code.name();
        let message = escape_markup(&failure.message);
        let log = escape_markup(&self.log_file().to_string_lossy());
        format!(
            "<SYSTEM POLICY ERROR: {code}: {message}>\n\
             A system-prompt rule was not applied: tell the user, and point them to the log at {log}."
        )
    }

    /// Logs the failures that are not yet in `reported`, and adds them. A change to the config
    /// empties that list.
    pub fn report(
        &self,
        workspace: &Workspace,
        failures: &[Failure],
        reported: &mut Vec<String>,
        notices: &mut Vec<String>,
    ) -> Vec<RuleError> {
        let version = fingerprint((&self.file, &self.text, disk::modified(&self.file)));
        reported.retain(|key| key.starts_with(&version));

        let mut errors = Vec::new();
        for failure in failures {
            let key = format!(
                "{version} {} {}",
                failure.code.name(),
                failure.index_or_dash()
            );
            let mut stderr = None;
            if !reported.contains(&key) {
                reported.push(key);
                stderr = Some(self.stderr_line(failure));
                if let Err(error) = self.log(workspace, failure) {
                    let log = workspace.show(&self.log_file());
                    notices.push(format!("cannot write {log}: {error}"));
                }
            }
            errors.push(RuleError {
                code: failure.code,
                path: self.file.to_string_lossy().into_owned(),
                rule_index: failure.rule_index,
                message: failure.message.clone(),
                stderr,
            });
        }
        errors
    }

    fn stderr_line(&self, failure: &Failure) -> String {
        format!(
            "[opencode-sysprompt-override] error code={} ruleIndex={} path={} msg={}",
            failure.code.name(),
            failure.index_or_dash(),
            escape_controls(&self.file.to_string_lossy()),
            json!(failure.message),
        )
    }

    fn log(&self, workspace: &Workspace, failure: &Failure) -> io::Result<()> {
        let entry = json!({
            "timestamp": humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
            "path": self.file.to_string_lossy(),
            "ruleIndex": failure.rule_index,
            "code": failure.code,
            "message": failure.message,
        });
        disk::append(
            workspace,
            self.reach,
            &self.log_file(),
            &format!("{entry}\n"),
        )
    }

    fn log_file(&self) -> PathBuf {
        self.folder().join("system-prompt-override.log")
    }
}
