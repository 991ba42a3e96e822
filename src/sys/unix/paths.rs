//! How paths are written, and where this system keeps a user's things.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};

use crate::sys::UserFolders;

/// Whether `A.ts` and `a.ts` are one file, on the system's usual disks.
pub const IGNORES_CASE: bool = cfg!(target_os = "macos");
/// Moves `UserFolders::state`, where anything does.
pub const STATE_VARIABLE: Option<&str> = if cfg!(target_os = "macos") {
    None
} else {
    Some("XDG_STATE_HOME")
};

/// A path as it is shown: with `/` between its parts.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// A path that was written as text, with `/` between its parts.
pub fn text_with_slashes(path: &str) -> Cow<'_, str> {
    path.into()
}

/// With this system's separator throughout, so that equal paths have equal bytes.
pub fn with_own_separator(path: PathBuf) -> PathBuf {
    path
}

/// The one spelling of a path, where the system takes several for the same name.
pub fn respelt(path: PathBuf) -> PathBuf {
    path
}

/// With its links resolved.
#[allow(clippy::disallowed_methods)]
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    fs::canonicalize(path)
}

/// Whether merely looking at `path` would contact a machine that `folder` is not on.
pub fn is_on_another_machine(_path: &Path, _folder: &Path) -> bool {
    false
}

pub fn user_folders() -> Result<UserFolders> {
    // Without HOME, `dirs` would look the user up, which can crash a build with static glibc.
    let home = env::var_os("HOME")
        .filter(|home| !home.is_empty())
        .context("HOME is not set; set it to your home folder")?;
    let home = PathBuf::from(home);
    Ok(UserFolders {
        config: dirs::config_dir().unwrap_or_else(|| home.join(".config")),
        data: dirs::data_dir().unwrap_or_else(|| home.join(".local/share")),
        state: dirs::state_dir().unwrap_or_else(|| home.join(".local/state")),
        home,
    })
}

/// Where an administrator puts Copilot's policy hooks.
pub fn policy_folder() -> Option<PathBuf> {
    Some(PathBuf::from("/etc/github-copilot/policy.d"))
}

/// Only Windows has a registry.
pub fn registry_policies() -> Vec<(PathBuf, Option<String>)> {
    Vec::new()
}

pub fn managed_settings_folder() -> Option<PathBuf> {
    Some(if cfg!(target_os = "macos") {
        "/Library/Application Support/GitHubCopilot".into()
    } else {
        "/etc/github-copilot".into()
    })
}
