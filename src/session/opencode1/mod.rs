//! What only OpenCode 1 needs, so that dropping that version is a deletion. Handlers call it on
//! both versions, and it has no effect on OpenCode 2.
//!
//! | File | OpenCode 1 lacks |
//! |---|---|
//! | `confirmations` | A dialog for a hook's question, outside the TUI |
//! | `redirects` | An agent for a session: each message names one |
//! | `subtask` | A readable error for a command's refused subagent |
//! | this one | Notices that stay on the screen, and a way to register again |

pub mod confirmations;
pub mod redirects;
pub mod subtask;

use super::state::Session;
use crate::tools::Host;

/// OpenCode 1 has only toasts, which a user who has looked away misses.
pub fn repeats_notices(session: &Session) -> bool {
    session.host == Host::Opencode1
}

/// OpenCode 1 takes its agents only at its start, so a change of `nativeAgents` needs a restart.
pub fn restart_notice(session: &Session) -> Option<String> {
    let registered = session.memory.directory.settings.as_ref()?;
    let approved = &session.active()?.settings.agents;
    if session.host != Host::Opencode1 || registered.native_agents == approved.native_agents {
        return None;
    }
    Some(format!(
        "For `nativeAgents` to apply, {}.",
        session.host.restart()
    ))
}

/// For the same reason, a project that could not be read at the start has no commands or agents.
pub fn report_late_project(session: &mut Session) {
    if session.host == Host::Opencode1 && session.memory.directory.is_user_only {
        session.notify_once(format!(
            "This project's files could not be read at the start. They apply now, but for its \
             commands and agents to appear, {}.",
            session.host.restart()
        ));
    }
}
