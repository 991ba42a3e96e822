//! How paths are written, and where this system keeps a user's things.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// A path as it is shown: with `/` between its parts.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

pub struct UserFolders {
    pub home: PathBuf,
    /// Holds VS Code's `Code/`.
    pub config: PathBuf,
    /// Holds our `jumpseat/`.
    pub data: PathBuf,
    /// Holds our `jumpseat/` for what need not be backed up.
    pub state: PathBuf,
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
