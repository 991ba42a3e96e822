//! The guards and servers that have failed in a session, for `doctor` and /copilot-inspect.

use super::state::{Activity, Session};
use crate::inspect::Problem;

/// The plugin's memory knows of the servers, and `doctor` can read only what is stored.
pub fn store_servers(session: &mut Session) {
    let failed = session.memory.directory.failed_servers.clone();
    session.update_activity(|activity| activity.failed_servers.clone_from(&failed));
}

pub fn problems(activity: &Activity) -> Vec<Problem> {
    let mut problems = Vec::new();
    for file in &activity.failed_guards {
        let cause = format!("a guard in {file} crashed or timed out");
        let next_step = "see `jumpseat log`, and try the guard with `jumpseat hook run`";
        problems.push(Problem::warning(cause, next_step));
    }
    for name in &activity.failed_servers {
        let cause = format!("the MCP server `{name}` failed to start, or stopped");
        let next_step = "run its command in a terminal to see why, and then restart OpenCode";
        problems.push(Problem::warning(cause, next_step));
    }
    problems
}
