//! The plugin file: where it goes, and writing and removing it. The file is a loader, which gets
//! the plugin's code from `jumpseat opencode plugin`. `tui.rs` does the same for the TUI plugin.

mod plugin_list;
mod tui;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::diagnostic::Refusal;
use crate::disk::{ScopedFs, Text, write_atomically};
use crate::sys::paths::{real_path, text_with_slashes, with_slashes};
use crate::workspace::{Env, Workspace};
pub use tui::TuiHalf;

const LOADER: &str = include_str!("../../../plugin/loader.js");
const SERVER_PLUGIN: &str = include_str!("../../../plugin/dist/server.cjs");
const TUI_PLUGIN: &str = include_str!("../../../plugin/dist/tui.cjs");
/// The start of the plugin file's first line, in every release. It identifies the file as ours.
const MARK: &str = "// jumpseat plugin for OpenCode.";
/// Every loader has this text, and no bundled plugin file does.
const LOADER_MARK: &str = "`jumpseat opencode plugin`";
const RECORDED: &str = "var RECORDED_BINARY = ";
pub const IN_CONFIG_FOLDER: &str = "plugins/jumpseat.js";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum PluginPart {
    /// The half that runs in OpenCode's server
    Server,
    /// The half that runs in OpenCode's TUI, and shows dialogs
    Tui,
}

impl PluginPart {
    pub fn code(self) -> &'static str {
        match self {
            Self::Server => SERVER_PLUGIN,
            Self::Tui => TUI_PLUGIN,
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Installed {
    No,
    /// A file of that name that jumpseat did not write.
    Foreign,
    Ours {
        contents: Contents,
        recorded_binary: Option<PathBuf>,
    },
}

/// What a plugin file of ours holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contents {
    CurrentLoader,
    /// Another version's loader, or an edited one. Every version's loader works with this binary.
    OtherLoader,
    /// A whole plugin, as `install` wrote before there was a loader.
    BundledPlugin,
}

/// The TUI plugin's loader, below a config folder such as `.opencode`.
pub const TUI_LOADER: &str = "plugins/jumpseat-tui/tui.js";

pub fn project_file(workspace: &Workspace) -> PathBuf {
    workspace.root.join(".opencode").join(IN_CONFIG_FOLDER)
}

/// The user's copy when `OPENCODE_CONFIG_DIR` is not set.
pub fn default_file(env: &Env) -> PathBuf {
    env.opencode_config.join(IN_CONFIG_FOLDER)
}

/// The user's copy. Both versions load plugins from `OPENCODE_CONFIG_DIR`: OpenCode 2 in place of
/// the default folder, and OpenCode 1 as well as it.
pub fn global_file(env: &Env) -> Result<PathBuf, Refusal> {
    let Some(folder) = &env.opencode_extra_dir else {
        return Ok(default_file(env));
    };
    if folder.is_relative() {
        return Err(Refusal::bad_request(format!(
            "OPENCODE_CONFIG_DIR is `{}`, which depends on the folder that OpenCode starts in; set \
             it to a full path",
            folder.display()
        )));
    }
    Ok(folder.join(IN_CONFIG_FOLDER))
}

/// Whether `OPENCODE_CONFIG_DIR` names something other than the default folder.
pub fn has_other_config_folder(env: &Env) -> bool {
    let Some(named) = &env.opencode_extra_dir else {
        return false;
    };
    let real = |folder: &PathBuf| real_path(folder).unwrap_or_else(|_| folder.clone());
    real(named) != real(&env.opencode_config)
}

pub fn installed(file: &Path) -> Installed {
    if file.symlink_metadata().is_err() {
        return Installed::No;
    }
    // Only the user's own commands look at the file, and none of its text is passed on.
    match ScopedFs::unconfined().read(file).map(Text::into_lf) {
        Ok(text) if text.starts_with(MARK) => {
            let recorded_binary = recorded_binary(&text);
            let contents = if text == loader_text(recorded_binary.as_deref()) {
                Contents::CurrentLoader
            } else if text.contains(LOADER_MARK) {
                Contents::OtherLoader
            } else {
                Contents::BundledPlugin
            };
            Installed::Ours {
                contents,
                recorded_binary,
            }
        }
        _ => Installed::Foreign,
    }
}

/// `binary` is recorded for the loader to find. A project's copy gets committed, so it is given
/// none.
pub fn install(file: &Path, binary: Option<&Path>) -> Result<()> {
    if installed(file) == Installed::Foreign {
        return Err(foreign(file, "move it away, then install again").into());
    }
    write(file, &loader_text(binary)).with_context(|| cannot("write", file))
}

/// Returns whether there was a file to remove.
pub fn uninstall(file: &Path) -> Result<bool> {
    match installed(file) {
        Installed::No => Ok(false),
        Installed::Foreign => {
            Err(foreign(file, "delete it yourself if you no longer need it").into())
        }
        Installed::Ours { .. } => {
            fs::remove_file(file).with_context(|| cannot("remove", file))?;
            Ok(true)
        }
    }
}

fn write(file: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder)?;
    }
    write_atomically(file, text)
}

fn loader_text(binary: Option<&Path>) -> String {
    let literal = serde_json::json!(text_with_slashes(
        binary.and_then(Path::to_str).unwrap_or_default()
    ));
    let empty_line = format!("{RECORDED}\"\";");
    LOADER.replacen(&empty_line, &format!("{RECORDED}{literal};"), 1)
}

/// From the line `var RECORDED_BINARY = "/usr/bin/jumpseat";`.
fn recorded_binary(plugin: &str) -> Option<PathBuf> {
    let line = plugin
        .lines()
        .find_map(|line| line.strip_prefix(RECORDED))?;
    let path: PathBuf = serde_json::from_str(line.strip_suffix(';')?).ok()?;
    if path.is_absolute() { Some(path) } else { None }
}

fn foreign(file: &Path, next_step: &str) -> Refusal {
    let file = with_slashes(file);
    Refusal {
        code: "foreign-file",
        message: format!("{file} is not jumpseat's plugin, and is left as it is; {next_step}"),
    }
}

fn cannot(verb: &str, file: &Path) -> String {
    let file = with_slashes(file);
    format!("cannot {verb} {file}; check the folder's permissions")
}
