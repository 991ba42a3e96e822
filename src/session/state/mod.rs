//! What is kept of a session. The record and the files beside it are stored data: `docs/sessions.md`
//! describes their format, and a later release must open every earlier one.
//!
//! | File | Job |
//! |---|---|
//! | `session` | The `Session` that handlers work with |
//! | `agent` | The session's agent and its limits |
//! | `memory` | What the plugin remembers for the binary |
//! | `store` | Reads and changes the record, so that no disk fault costs a guard |
//! | `history`, `log`, `startup` | Past sessions; the log of hook runs; what `SessionStart` hooks left |
//! | `folder` | A session's folder: file names, the lock, clean-up |
//! | `migrate`, `record` | The record's earlier format, and today's |
//! | `inheritance` | The limits and guards that a subagent takes over |

mod agent;
mod folder;
pub mod history;
mod inheritance;
pub mod log;
mod memory;
mod migrate;
mod record;
mod session;
mod startup;
mod store;

pub use agent::ActiveAgent;
pub use folder::SessionFolder;
pub use memory::KnownServer;
pub use record::{Question, Record, Redirect, start_hook_id};
pub use session::{Frontend, Session};
pub use startup::Startup;
