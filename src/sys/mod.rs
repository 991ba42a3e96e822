//! All that differs by operating system. No other module names `std::os`, a system's crate or a `cfg` of the target.
//!
//! `unix` and `windows` have the same modules, with the same functions.

mod ending;
pub mod process;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as this_system;
#[cfg(windows)]
use windows as this_system;

pub use this_system::{exit, files, paths, programs, terminal};

use std::path::PathBuf;

/// The system that jumpseat runs on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Linux,
    MacOs,
    Windows,
}

pub const SYSTEM: System = if cfg!(windows) {
    System::Windows
} else if cfg!(target_os = "macos") {
    System::MacOs
} else {
    System::Linux
};

pub struct UserFolders {
    pub home: PathBuf,
    /// Holds VS Code's `Code/`.
    pub config: PathBuf,
    /// Holds our `jumpseat/`.
    pub data: PathBuf,
    /// Holds our `jumpseat/` for what need not be backed up.
    pub state: PathBuf,
}
