//! Finding the programs that run hooks.

use std::path::{Path, PathBuf};

/// `None` if it is known not to be installed.
pub fn bash() -> Option<PathBuf> {
    Some("bash".into())
}

pub fn powershell() -> PathBuf {
    "pwsh".into()
}

pub fn python() -> &'static str {
    "python3"
}

/// What to start for `name`, which may be relative to `folder`.
pub fn locate(name: &str, _folder: &Path) -> PathBuf {
    name.into()
}
