//! Asking git for a repository's files. Only commands that run no hook and write nothing are used.

mod command;
mod snapshot;

pub use command::tracked_files;
pub use snapshot::Snapshot;
