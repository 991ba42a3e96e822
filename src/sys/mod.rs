//! All that differs by operating system. No other module names `std::os`, `rustix` or a `cfg` of the target.

pub mod exit;
pub mod files;
pub mod paths;
mod pipes;
pub mod process;
pub mod terminal;

/// The system that jumpseat runs on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Linux,
    MacOs,
}

pub const SYSTEM: System = if cfg!(target_os = "macos") {
    System::MacOs
} else {
    System::Linux
};
