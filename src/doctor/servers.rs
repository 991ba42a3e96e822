//! Whether the MCP servers can start.

use super::Check;
use crate::catalog::Status;
use crate::diagnostic::Severity;
use crate::inspect::server_problems;
use crate::opencode::UserConfig;
use crate::project::Project;
use crate::text::counted;
use crate::tools::Host;

const NAME: &str = "MCP servers";

/// None where no file has a server.
pub fn check(project: &Project, user: &UserConfig, host: Host) -> Vec<Check> {
    let servers = project.servers();
    let mut checks = Vec::new();
    for problem in server_problems(project, user, host) {
        let fix = problem.next_step.unwrap_or_default();
        checks.push(Check::error(NAME, problem.cause, fix));
    }
    for diagnostic in &servers.diagnostics {
        if diagnostic.severity == Severity::Error {
            let message = format!("{}: {}", diagnostic.path, diagnostic.message);
            checks.push(Check::error(NAME, message, &diagnostic.help));
        }
    }
    let entries = servers.entries.iter();
    let active = entries.filter(|own| own.status == Status::Active).count();
    if checks.is_empty() && active > 0 {
        let message = format!("nothing is missing for {}", counted(active, "server"));
        checks.push(Check::ok(NAME, message));
    }
    checks
}
