//! Windows. `unix` says what each function is for.

pub mod exit;
pub mod files;
mod owner;
pub mod paths;
pub(super) mod pipes;
pub mod programs;
pub(super) mod supervisor;
pub mod terminal;
