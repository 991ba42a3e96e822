//! How a broken rule is made loud: a log line, a line for stderr, and a block in the prompt. None holds prompt text.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use super::config::Config;
use crate::diagnostic::{Code, Diagnostic, Position};
use crate::document::json::Locator;
use crate::text::{escape_controls, escape_markup, fingerprint};
use crate::workspace::Workspace;

#[derive(Clone)]
pub struct Failure {
    pub code: Code,
    pub rule_index: Option<usize>,
    pub message: String,
    /// The keys that lead to the fault.
    pub at: Vec<String>,
    /// For a syntax error, which has no keys.
    pub position: Option<Position>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RuleError {
    #[schemars(with = "String")]
    pub code: Code,
    pub path: String,
    pub rule_index: Option<usize>,
    pub message: String,
    /// The line for stderr. `null` when the error has been reported before.
    pub stderr: Option<String>,
}

impl Failure {
    pub fn new(code: Code, rule_index: Option<usize>, message: String, at: &[String]) -> Self {
        Self {
            code,
            rule_index,
            message,
            at: at.to_vec(),
            position: None,
        }
    }
}

impl Config {
    fn log_file(&self) -> PathBuf {
        self.folder().join("system-prompt-override.log")
    }

    pub fn diagnostics(&self, workspace: &Workspace, failures: &[Failure]) -> Vec<Diagnostic> {
        let (locator, path) = (
            std::cell::LazyCell::new(|| Locator::new(&self.text)),
            workspace.show(&self.file),
        );
        let position = |failure: &Failure| {
            failure
                .position
                .unwrap_or_else(|| locator.position(&failure.at))
        };
        failures
            .iter()
            .map(|failure| {
                Diagnostic::new(failure.code, &path, &failure.message).at(position(failure))
            })
            .collect()
    }

    pub fn block(&self, failure: &Failure) -> String {
        let (message, log) = (
            escape_markup(&failure.message),
            escape_markup(&self.log_file().to_string_lossy()),
        );
        format!(
            "<SYSTEM POLICY ERROR: {}: {message}>\nA system-prompt rule was not applied: tell the user, and point them to the log at {log}.",
            failure.code.name()
        )
    }

    /// Logs the failures that are not yet in `reported`, and adds them. A change to the config empties that list.
    pub fn report(
        &self,
        workspace: &Workspace,
        failures: &[Failure],
        reported: &mut Vec<String>,
        notices: &mut Vec<String>,
    ) -> Vec<RuleError> {
        let version = fingerprint((
            &self.file,
            &self.text,
            self.file
                .metadata()
                .and_then(|metadata| metadata.modified())
                .ok(),
        ));
        reported.retain(|key| key.starts_with(&version));
        let path = self.file.to_string_lossy();
        let report = |Failure {
                          code,
                          rule_index,
                          message,
                          ..
                      }: &Failure| {
            let index = rule_index.map_or_else(|| "-".to_owned(), |index| index.to_string());
            let key = format!("{version} {} {index}", code.name());
            let stderr = (!reported.contains(&key)).then(|| {
                reported.push(key);
                let timestamp = humantime::format_rfc3339_millis(SystemTime::now()).to_string();
                let entry = json!({"timestamp": timestamp, "path": path, "ruleIndex": rule_index, "code": code, "message": message});
                if let Err(error) = self.append_to_log(workspace, &format!("{entry}\n")) {
                    notices.push(format!("cannot write {}: {error}", workspace.show(&self.log_file())));
                }
                let (code, path) = (code.name(), escape_controls(&path));
                format!("[opencode-sysprompt-override] error code={code} ruleIndex={index} path={path} msg={}", json!(message))
            });
            RuleError {
                code: *code,
                path: path.to_string(),
                rule_index: *rule_index,
                message: message.clone(),
                stderr,
            }
        };
        failures.iter().map(report).collect()
    }

    /// A cloned repository could make the log, or its folder, a link to a file of the user's.
    fn append_to_log(&self, workspace: &Workspace, line: &str) -> io::Result<()> {
        if !self.may_follow(workspace, self.folder()) {
            return Err(io::Error::other("its folder is outside the project"));
        }
        crate::sys::files::open_to_append(&self.log_file())?.write_all(line.as_bytes())
    }
}
