//! The environment and home folder, read once.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::sys::UserFolders;
use crate::sys::paths::{managed_settings_folder, policy_folder, respelt, user_folders};

#[derive(Clone, Debug)]
pub struct Env {
    pub home: PathBuf,
    pub copilot_home: PathBuf,
    /// `~/.config/opencode`, on macOS too.
    pub opencode_config: PathBuf,
    /// The folder that holds VS Code's `Code/`.
    pub editor_config: PathBuf,
    pub data: PathBuf,
    pub state: PathBuf,
    pub instruction_dirs: Vec<PathBuf>,
    pub trusted_dirs: Vec<PathBuf>,
    /// The system's, and one that a variable may add.
    pub policy_dirs: Vec<PathBuf>,
    /// Where Copilot's managed settings may be: the system's folder, and the one above `JUMPSEAT_POLICY_DIR`.
    pub managed_dirs: Vec<PathBuf>,
    pub system_prompt_config: Option<PathBuf>,
    pub opencode_extra_file: Option<PathBuf>,
    /// As it is set: OpenCode expands no `~` in it.
    pub opencode_extra_dir: Option<PathBuf>,
    pub opencode_inline_config: Option<String>,
    /// As it is set, which is how the plugin takes it.
    pub jumpseat_bin: Option<PathBuf>,
    /// `OPENCODE_DISABLE_CLAUDE_CODE`.
    pub disables_claude: bool,
    /// `OPENCODE_DISABLE_CLAUDE_CODE_SKILLS`.
    pub disables_claude_skills: bool,
    pub git_config_count: usize,
}

impl Env {
    pub fn read() -> Result<Self> {
        Ok(Self::with(user_folders()?))
    }

    /// For a report on the project alone, which a CI job may run with no home folder.
    pub fn read_without_needing_home() -> Self {
        let nowhere = env::temp_dir().join("jumpseat-no-home");
        Self::with(user_folders().unwrap_or_else(|_| UserFolders {
            config: nowhere.clone(),
            data: nowhere.clone(),
            state: nowhere.clone(),
            home: nowhere,
        }))
    }

    fn with(folders: UserFolders) -> Self {
        let UserFolders {
            home,
            config,
            data,
            state,
        } = folders;
        let path = |name: &str| Some(with_home(Path::new(&variable(name)?), &home));

        let mut instruction_dirs = Vec::new();
        let listed = text_variable("COPILOT_CUSTOM_INSTRUCTIONS_DIRS").unwrap_or_default();
        for folder in listed.split(',').map(str::trim) {
            if !folder.is_empty() {
                instruction_dirs.push(with_home(Path::new(folder), &home));
            }
        }
        let mut trusted_dirs = Vec::new();
        for folder in env::split_paths(&variable("JUMPSEAT_TRUST").unwrap_or_default()) {
            trusted_dirs.push(with_home(&folder, &home));
        }
        let xdg_config = path("XDG_CONFIG_HOME").unwrap_or_else(|| home.join(".config"));
        let is_on = |name: &str| {
            text_variable(name)
                .is_some_and(|value| value == "1" || value.eq_ignore_ascii_case("true"))
        };
        let git_config_count = text_variable("GIT_CONFIG_COUNT").unwrap_or_default();
        Self {
            copilot_home: path("COPILOT_HOME").unwrap_or_else(|| home.join(".copilot")),
            opencode_config: xdg_config.join("opencode"),
            editor_config: config,
            data: data.join("jumpseat"),
            state: state.join("jumpseat"),
            instruction_dirs,
            trusted_dirs,
            policy_dirs: policy_folder()
                .into_iter()
                .chain(path("JUMPSEAT_POLICY_DIR"))
                .collect(),
            managed_dirs: managed_settings_folder()
                .into_iter()
                .chain(path("JUMPSEAT_POLICY_DIR").and_then(|dir| Some(dir.parent()?.to_owned())))
                .collect(),
            system_prompt_config: path("OPENCODE_SYSTEM_PROMPT_CONFIG"),
            opencode_extra_file: path("OPENCODE_CONFIG"),
            opencode_extra_dir: variable("OPENCODE_CONFIG_DIR").map(PathBuf::from),
            opencode_inline_config: text_variable("OPENCODE_CONFIG_CONTENT"),
            jumpseat_bin: variable("JUMPSEAT_BIN").map(PathBuf::from),
            disables_claude: is_on("OPENCODE_DISABLE_CLAUDE_CODE"),
            disables_claude_skills: is_on("OPENCODE_DISABLE_CLAUDE_CODE_SKILLS"),
            git_config_count: git_config_count.parse().unwrap_or(0),
            home,
        }
    }

    /// For a placeholder in a file. An empty variable counts as unset.
    pub fn variable(&self, name: &str) -> Option<String> {
        text_variable(name)
    }

    /// Holds the secrets that `jumpseat mcp set-input` stores.
    pub fn inputs_folder(&self) -> PathBuf {
        self.data.join("inputs")
    }

    /// With a leading `~` as the home folder.
    pub fn with_home(&self, path: &str) -> PathBuf {
        with_home(Path::new(path), &self.home)
    }
}

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

fn text_variable(name: &str) -> Option<String> {
    variable(name)?.into_string().ok()
}

fn with_home(path: &Path, home: &Path) -> PathBuf {
    respelt(match path.strip_prefix("~") {
        Ok(rest) => home.join(rest),
        Err(_) => path.to_owned(),
    })
}
