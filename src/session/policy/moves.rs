//! A session's guards follow it only to a folder in which OpenCode loads the plugin.

use std::path::Path;

use serde_json::Value;

use crate::disk::ScopedFs;
use crate::opencode::install::{self, Installed};
use crate::project::Project;
use crate::text::summary;
use crate::tools::Host;
use crate::workspace::opencode_config::ConfigFile;
use crate::workspace::{Workspace, read_json};

/// OpenCode 2's `tools.opencode.session_move`.
pub const MOVE_TOOL: &str = "opencode_session_move";
const FIX: &str = "`jumpseat install` installs it for every folder";

/// Refuses the model's move to a folder without the plugin.
pub fn refusal(project: &Project, host: Host, tool: &str, args: &Value) -> Option<String> {
    if host != Host::Opencode2 || tool != MOVE_TOOL {
        return None;
    }
    let directory = args["directory"].as_str()?;
    if is_served(project, directory) {
        return None;
    }
    Some(format!(
        "The session was not moved: {} is not a folder in which jumpseat's plugin is installed, \
             so no hook or agent limit would apply there. Tell the user that {FIX}.",
        summary(directory, 300)
    ))
}

/// A notice for the user, if their own move has left the plugin behind.
pub fn warning(project: &Project, directory: &str) -> Option<String> {
    if is_served(project, directory) {
        return None;
    }
    Some(format!(
        "This session has moved to {}, where jumpseat's plugin is not installed. No hook or \
             agent limit applies there. {FIX}.",
        summary(directory, 300)
    ))
}

/// A folder that does not exist yet is not served, since it may be made before the move.
fn is_served(project: &Project, directory: &str) -> bool {
    let here = &project.workspace;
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
        let file = install::installed(&folder.join(install::IN_CONFIG_FOLDER));
        matches!(file, Installed::Ours { .. }) || configures_package(target, folder)
    })
}

fn configures_package(target: &Workspace, folder: &Path) -> bool {
    for name in ["opencode.json", "opencode.jsonc"] {
        let path = target.path(folder.join(name));
        let Ok(Some(config)) = read_json(&ScopedFs::unconfined(), &path, &mut Vec::new()) else {
            continue;
        };
        if ConfigFile::of(config.value).lists_our_package() {
            return true;
        }
    }
    false
}
