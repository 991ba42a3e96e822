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
//! | `record`, `approved`, `relocate` | The record's format; its hooks and settings; moving it to another project |

mod agent;
mod approved;
mod folder;
pub mod history;
pub mod log;
mod memory;
mod record;
mod relocate;
mod session;
mod startup;
mod store;

pub use agent::ActiveAgent;
pub use approved::{Approved, Change, How, Part};
pub use folder::SessionFolder;
pub use memory::KnownServer;
pub use record::{Question, Record, Redirect};
pub use session::{Frontend, Session};
pub use startup::Startup;
