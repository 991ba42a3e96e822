//! All access to the disk. A file's content and a folder's entries are read here and nowhere else,
//! which `clippy.toml` enforces. Each read is confined and bounded, and none opens a FIFO or device.

#![allow(clippy::disallowed_methods)]

mod error;
mod resolved;
mod scoped_fs;
mod state;
mod text;
mod walk;
mod write;

pub use error::DiskError;
pub use resolved::{Child, Resolved};
pub use scoped_fs::{Drafts, ScopedFs, wrong_case};
pub use state::{folder_name, last_byte_of_state, lock_state, read_state, write_state};
pub use text::{Bom, Text};
pub use walk::paths_below;
pub use write::{move_without_replacing, rewrite, write_atomically};
