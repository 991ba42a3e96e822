//! Writing and removing the plugin file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::diagnostic::Refusal;
use crate::document::{read, write_atomically};
use crate::workspace::Workspace;

const PLUGIN: &str = include_str!("../../plugin/dist/jumpseat.js");
/// The start of the plugin's first line, in every release. It is how a file is known to be ours.
const MARK: &str = "// jumpseat plugin for OpenCode.";
const RECORDED: &str = "var RECORDED_BINARY = ";

#[derive(Debug, PartialEq)]
pub enum Installed {
    No,
    /// A file of that name that jumpseat did not write.
    Foreign,
    Ours {
        is_current: bool,
        recorded_binary: Option<PathBuf>,
    },
}

pub fn plugin_file(workspace: &Workspace, in_project: bool) -> PathBuf {
    if in_project {
        workspace.root.join(".opencode")
    } else {
        workspace.env.opencode_config.clone()
    }
    .join("plugins/jumpseat.js")
}

fn plugin_text(binary: Option<&Path>) -> String {
    let path = serde_json::json!(binary.and_then(Path::to_str).unwrap_or_default());
    PLUGIN.replacen(
        &format!("{RECORDED}\"\";"),
        &format!("{RECORDED}{path};"),
        1,
    )
}

pub fn installed(file: &Path) -> Installed {
    match read(file) {
        Ok(text) if text.content.starts_with(MARK) => {
            let literal = text
                .content
                .lines()
                .find_map(|line| line.strip_prefix(RECORDED)?.strip_suffix(';'));
            let recorded_binary = literal
                .and_then(|literal| serde_json::from_str::<PathBuf>(literal).ok())
                .filter(|path| path.is_absolute());
            Installed::Ours {
                is_current: text.content == plugin_text(recorded_binary.as_deref()),
                recorded_binary,
            }
        }
        _ if file.symlink_metadata().is_err() => Installed::No,
        _ => Installed::Foreign,
    }
}

/// `binary` is recorded for the plugin to find. A project's copy gets committed, so it is given none.
pub fn install(file: &Path, binary: Option<&Path>) -> Result<()> {
    refuse_foreign(file, "move it away, then install again")?;
    let written = file
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| write_atomically(file, &plugin_text(binary)));
    written.with_context(|| {
        format!(
            "cannot write {}; check the folder's permissions",
            file.display()
        )
    })
}

/// Returns whether there was a file to remove.
pub fn uninstall(file: &Path) -> Result<bool> {
    if refuse_foreign(file, "delete it yourself if it should go")? == Installed::No {
        return Ok(false);
    }
    fs::remove_file(file).with_context(|| {
        format!(
            "cannot remove {}; check the folder's permissions",
            file.display()
        )
    })?;
    Ok(true)
}

fn refuse_foreign(file: &Path, next_step: &str) -> Result<Installed, Refusal> {
    match installed(file) {
        Installed::Foreign => Err(Refusal {
            code: "foreign-file",
            message: format!(
                "{} is not jumpseat's plugin, and is left as it is; {next_step}",
                file.display()
            ),
        }),
        state => Ok(state),
    }
}
