//! The environment and home folder, read once.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};

#[derive(Clone, Debug)]
pub struct Env {
    pub home: PathBuf,
    pub copilot_home: PathBuf,
    /// `~/.config/opencode`, on macOS too.
    pub opencode_config: PathBuf,
    /// The folder that holds VS Code's `Code/`.
    pub editor_config: PathBuf,
    pub data: PathBuf,
    pub instruction_dirs: Vec<PathBuf>,
    pub trusted_dirs: Vec<PathBuf>,
    pub system_prompt_config: Option<PathBuf>,
    pub opencode_extra_file: Option<PathBuf>,
    pub opencode_extra_dir: Option<PathBuf>,
    pub opencode_inline_config: Option<String>,
    pub jumpseat_bin: Option<PathBuf>,
    pub git_config_count: usize,
}

impl Env {
    pub fn read() -> Result<Self> {
        let set = |name: &str| env::var_os(name).filter(|value| !value.is_empty());
        // Without HOME, `dirs` would look the user up, which can crash a build with static glibc.
        let home =
            PathBuf::from(set("HOME").context("HOME is not set; set it to your home folder")?);
        let text = |name: &str| set(name).and_then(|value| value.into_string().ok());
        let expand = |path: PathBuf| {
            path.strip_prefix("~")
                .map(|rest| home.join(rest))
                .unwrap_or(path)
        };
        let path = |name: &str| set(name).map(PathBuf::from).map(expand);
        let instruction_dirs = text("COPILOT_CUSTOM_INSTRUCTIONS_DIRS").unwrap_or_default();
        let trust_list: OsString = set("JUMPSEAT_TRUST").unwrap_or_default();
        Ok(Self {
            copilot_home: path("COPILOT_HOME").unwrap_or_else(|| home.join(".copilot")),
            opencode_config: path("XDG_CONFIG_HOME")
                .unwrap_or_else(|| home.join(".config"))
                .join("opencode"),
            editor_config: dirs::config_dir().unwrap_or_else(|| home.join(".config")),
            data: dirs::data_dir()
                .unwrap_or_else(|| home.join(".local/share"))
                .join("jumpseat"),
            instruction_dirs: instruction_dirs
                .split(',')
                .map(str::trim)
                .filter(|dir| !dir.is_empty())
                .map(|dir| expand(dir.into()))
                .collect(),
            trusted_dirs: env::split_paths(&trust_list).map(expand).collect(),
            system_prompt_config: path("OPENCODE_SYSTEM_PROMPT_CONFIG"),
            opencode_extra_file: path("OPENCODE_CONFIG"),
            opencode_extra_dir: path("OPENCODE_CONFIG_DIR"),
            opencode_inline_config: text("OPENCODE_CONFIG_CONTENT"),
            jumpseat_bin: path("JUMPSEAT_BIN"),
            git_config_count: text("GIT_CONFIG_COUNT")
                .and_then(|count| count.parse().ok())
                .unwrap_or(0),
            home,
        })
    }
}
