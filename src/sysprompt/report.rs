//! How a broken rule is made loud: a log line, a line for stderr, and a block in the prompt. None
//! holds prompt text.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use serde_json::json;

use super::config::Config;
use super::failure::Failure;
use super::protocol::RuleError;
use crate::diagnostic::Diagnostic;
use crate::document::json::Locator;
use crate::sys::files::open_to_append;
use crate::sys::paths::with_slashes;
use crate::text::{escape_controls, escape_markup, fingerprint, iso_time};
use crate::workspace::Workspace;

impl Config {
    pub fn diagnostics(&self, failures: &[Failure]) -> Vec<Diagnostic> {
        if failures.is_empty() {
            return Vec::new();
        }
        let locator = Locator::new(&self.text);

        let mut diagnostics = Vec::new();
        for failure in failures {
            let span = failure.span.unwrap_or_else(|| locator.span(&failure.path));
            diagnostics.push(Diagnostic::new(failure.code, &self.path, &failure.message).at(span));
        }
        diagnostics
    }

    /// The text that tells the model of a failure.
    pub fn block(&self, failure: &Failure) -> String {
        let code = failure.code.name();
        let message = escape_markup(&failure.message);
        let log = escape_markup(&with_slashes(&self.log_file()));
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
        let metadata = self.path.full().metadata();
        let modified = metadata.and_then(|metadata| metadata.modified()).ok();
        let modified = modified.and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        let version = fingerprint((&self.path, &self.text, modified));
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
                if let Err(error) = self.log(failure) {
                    let log = workspace.path(self.log_file());
                    notices.push(format!("cannot write {log}: {error}"));
                }
            }
            errors.push(RuleError {
                code: failure.code,
                path: with_slashes(self.path.full()),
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
            escape_controls(&with_slashes(self.path.full())),
            json!(failure.message),
        )
    }

    fn log(&self, failure: &Failure) -> io::Result<()> {
        let entry = json!({
            "timestamp": iso_time(SystemTime::now()),
            "path": with_slashes(self.path.full()),
            "ruleIndex": failure.rule_index,
            "code": failure.code,
            "message": failure.message,
        });
        // A cloned repository could make the log, or its folder, a link to a file of the user's.
        self.fs
            .resolve(self.path.folder())
            .map_err(io::Error::other)?;
        open_to_append(&self.log_file())?.write_all(format!("{entry}\n").as_bytes())
    }

    fn log_file(&self) -> PathBuf {
        self.path.folder().join("system-prompt-override.log")
    }
}
