//! Copilot's plugins: which are on, and where each has its files. Nothing is fetched or installed.

mod installed;
mod manifest;
mod marketplace;
mod names;
mod published;

use std::path::PathBuf;

pub use installed::find;
pub(super) use names::qualify_names;
pub use published::Published;

use crate::path::FilePath;
use crate::sys::paths::with_slashes;

#[derive(Debug)]
pub struct Plugin {
    pub name: String,
    pub folder: PathBuf,
    /// Where it may keep files of its own. It need not exist.
    pub data_folder: PathBuf,
    /// Whether the project decides what its files are, and not the user who installed it.
    pub is_projects: bool,
}

#[derive(Default)]
pub struct Plugins {
    pub on: Vec<Plugin>,
    pub off: Vec<Off>,
}

/// A plugin that is installed or asked for, and does not load.
pub struct Off {
    /// `NAME@MARKETPLACE`.
    pub id: String,
    /// The file that names it.
    pub path: FilePath,
    pub reason: String,
}

pub const DATA_VARIABLE: &str = "COPILOT_PLUGIN_DATA";

impl Plugin {
    /// What its hooks and MCP servers get, in their environment and for `${NAME}`.
    pub fn variables(&self) -> [(&'static str, String); 6] {
        let [root, data] = [&self.folder, &self.data_folder].map(|folder| with_slashes(folder));
        [
            ("PLUGIN_ROOT", root.clone()),
            ("COPILOT_PLUGIN_ROOT", root.clone()),
            ("CLAUDE_PLUGIN_ROOT", root),
            ("PLUGIN_DATA", data.clone()),
            (DATA_VARIABLE, data.clone()),
            ("CLAUDE_PLUGIN_DATA", data),
        ]
    }
}
