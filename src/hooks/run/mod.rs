//! Running an event's hooks.
//!
//! | File | Job |
//! |---|---|
//! | `dispatch` | Picks the hooks that listen to the event |
//! | `caller` | An event, and the session that it comes from |
//! | `select` | Tries a hook's matcher and `if` |
//! | `guard`, `notify` | Combine the answers of hooks that can deny a call, and of those that cannot |
//! | `chain` | Runs one hook after another, and keeps the response |
//! | `launch`, `powershell`, `env_file` | Start one process; read what it left in `CLAUDE_ENV_FILE` |
//! | `answer`, `outcome` | Read its stdout, and tell a denial from a crash |
//! | `decision` | Whether a tool call may run, and who objects |
//! | `request`, `response` | The JSON of `hook run` |

pub(super) mod answer;
mod caller;
mod chain;
mod decision;
mod dispatch;
mod env_file;
mod guard;
pub(super) mod launch;
pub(super) mod notify;
pub(super) mod outcome;
pub(super) mod powershell;
mod request;
mod response;
pub(super) mod select;

pub use caller::{Caller, Input, Mode};
pub use decision::{Decision, Objection, Objector};
pub use dispatch::Dispatcher;
pub use request::Request;
pub use response::{DecisionKind, Response, Run};
pub use select::could_match_tool;
