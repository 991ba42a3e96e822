//! All that needs the user's attention, from wherever it is known, in one list.

use crate::diagnostic::{Diagnostic, Severity};
use crate::opencode::{UserConfig, missing_servers, servers};
use crate::project::Project;
use crate::tools::Host;

#[derive(Clone, Debug)]
pub struct Problem {
    pub severity: Severity,
    pub cause: String,
    /// `None` when the cause ends with it.
    pub next_step: Option<String>,
}

impl Problem {
    pub fn warning(cause: String, next_step: &str) -> Self {
        Self {
            severity: Severity::Warning,
            cause,
            next_step: Some(next_step.to_owned()),
        }
    }

    pub(super) fn of_notice(notice: &str) -> Self {
        Self {
            severity: Severity::Warning,
            cause: notice.to_owned(),
            next_step: None,
        }
    }

    fn of_diagnostic(diagnostic: &Diagnostic) -> Self {
        let Diagnostic {
            path,
            span,
            message,
            ..
        } = diagnostic;
        Self {
            severity: diagnostic.severity,
            cause: format!("{path}:{}: {message}", span.line),
            next_step: Some(diagnostic.help.clone()),
        }
    }
}

/// The worst come first.
pub fn of_files(
    project: &Project,
    diagnostics: &[Diagnostic],
    user: &UserConfig,
    host: Host,
) -> Vec<Problem> {
    let mut problems = server_problems(project, user, host);
    problems.extend(diagnostics.iter().map(Problem::of_diagnostic));
    let missing = missing_servers::notices(project, user);
    problems.extend(missing.iter().map(|own| Problem::of_notice(own)));
    problems.sort_by_key(|problem| problem.severity);
    problems
}

/// The servers that have loaded and cannot start. Each cause says what is missing.
pub fn server_problems(project: &Project, user: &UserConfig, host: Host) -> Vec<Problem> {
    let entries = servers::startable(project, user, host);
    let mut problems = Vec::new();
    for entry in &entries {
        if let Some(reason) = servers::why_missed(entry, &entries) {
            problems.push(Problem {
                severity: Severity::Error,
                cause: format!(
                    "{}: the MCP server `{}` does not start: {reason}",
                    entry.path, entry.name
                ),
                next_step: Some("fix that cause, or remove the server from that file".to_owned()),
            });
        }
    }
    problems
}
