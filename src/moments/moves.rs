//! A session's guards follow it only to a folder in which OpenCode loads the plugin.

use std::path::Path;

use serde_json::Value;

use super::Context;
use crate::disk::Door;
use crate::opencode::config_file::ConfigFile;
use crate::opencode::install;
use crate::text::summary;
use crate::tools::Host;
use crate::workspace::{Workspace, read_json};

/// OpenCode 2's `tools.opencode.session_move`.
pub const MOVE_TOOL: &str = "opencode_session_move";
const FIX: &str = "`jumpseat install` installs it for every folder";

impl Context {
    /// What the model is told, when it may not move the session.
    pub(super) fn move_refusal(&self, tool: &str, args: &Value) -> Option<String> {
        if self.host != Host::Opencode2 || tool != MOVE_TOOL {
            return None;
        }
        let directory = args["directory"].as_str()?;
        if self.is_served(directory) {
            return None;
        }
        Some(format!(
            "The session was not moved: {} is not a folder in which jumpseat's plugin is installed, \
             so no hook or agent limit would hold there. Tell the user that {FIX}.",
            summary(directory, 300)
        ))
    }

    /// What the user is told, when their own move has left the plugin behind.
    pub(super) fn move_warning(&self, directory: &str) -> Option<String> {
        if self.is_served(directory) {
            return None;
        }
        Some(format!(
            "This session has moved to {}, where jumpseat's plugin is not installed. No hook or \
             agent limit holds there. {FIX}.",
            summary(directory, 300)
        ))
    }

    /// A folder that does not exist yet is not served, since it may be made before the move.
    fn is_served(&self, directory: &str) -> bool {
        let here = &self.project.workspace;
        // As OpenCode 2 reads it.
        let folder = match directory.trim() {
            "~" => here.env.home.clone(),
            other => match other.strip_prefix("~/") {
                Some(rest) => here.absolute(&format!("~/{}", rest.trim_start_matches('/'))),
                None => here.absolute(other),
            },
        };
        let Ok(target) = Workspace::open(here.env.clone(), Some(&folder)) else {
            return false;
        };
        target.start == here.start || loads_plugin(&target)
    }
}

fn loads_plugin(target: &Workspace) -> bool {
    let env = &target.env;
    let global = env.opencode_extra_dir.as_ref();
    let mut config_folders = vec![global.unwrap_or(&env.opencode_config).clone()];
    for folder in target.project_folders() {
        if configures_package(target, folder) {
            return true;
        }
        config_folders.push(folder.join(".opencode"));
    }
    config_folders.iter().any(|folder| {
        keeps_records(&folder.join(install::IN_CONFIG_FOLDER)) || configures_package(target, folder)
    })
}

/// The first release's plugin knows nothing of a session's record.
fn keeps_records(plugin: &Path) -> bool {
    let text = Door::unconfined().read(plugin);
    text.is_ok_and(|text| text.into_lf().contains("\"before-tool\""))
}

fn configures_package(target: &Workspace, folder: &Path) -> bool {
    for name in ["opencode.json", "opencode.jsonc"] {
        let path = target.path(folder.join(name));
        let Ok(Some(config)) = read_json(&Door::unconfined(), &path, &mut Vec::new()) else {
            continue;
        };
        if ConfigFile::of(config.value).lists_our_package() {
            return true;
        }
    }
    false
}
