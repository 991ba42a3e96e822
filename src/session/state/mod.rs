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
//! | `activity`, `last_request` | What has applied and what has failed; the sizes of the latest request |
//! | `folder` | A session's folder: file names, the lock, clean-up |
//! | `migrate`, `record` | The record's earlier format, and today's |
//! | `inheritance` | The limits and guards that a subagent takes over |

mod activity;
mod agent;
mod folder;
pub mod history;
mod inheritance;
mod last_request;
pub mod log;
mod memory;
mod migrate;
mod record;
mod session;
mod startup;
mod store;

pub use activity::Activity;
pub use agent::ActiveAgent;
pub use folder::SessionFolder;
pub use last_request::LastRequest;
pub use memory::{KnownServer, RequestParts};
pub use record::{Question, Record, Redirect, Widening, start_hook_id};
pub use session::{Frontend, Session};
pub use startup::Startup;
