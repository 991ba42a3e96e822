//! jumpseat's own files, on which every guard depends.

use std::path::{Path, PathBuf};

use crate::approval;
use crate::opencode::install;
use crate::path::{follow_links, is_within, lowercase};
use crate::workspace::settings::{PROJECT_FILE, USER_FILE};
use crate::workspace::{Workspace, trust};

const SETTINGS: &str = "jumpseat's settings";
const PLUGIN: &str = "jumpseat's plugin";
const TRUST_LIST: &str = "a list of trusted folders";
const APPROVALS: &str = "jumpseat's approvals";
const INPUTS: &str = "the stored inputs of MCP servers";
const RECORD: &str = "a session's record";

/// These count below any folder, since a session may start in any.
const IN_ANY_PROJECT: [(&str, &str); 4] = [
    (PROJECT_FILE, SETTINGS),
    (".opencode/plugins/jumpseat.js", PLUGIN),
    (".opencode/plugin/jumpseat.js", PLUGIN),
    (".opencode/plugins/jumpseat-tui/tui.js", PLUGIN),
];

pub struct ProtectedFiles {
    named: Vec<Named>,
}

/// A file, or a folder with all that it holds.
struct Named {
    /// With its links followed.
    path: PathBuf,
    role: &'static str,
}

impl ProtectedFiles {
    pub fn of(workspace: &Workspace) -> Self {
        let env = &workspace.env;
        let mut files = Self { named: Vec::new() };
        for folder in workspace.project_folders() {
            for (relative, role) in IN_ANY_PROJECT {
                files.add(&folder.join(relative), role);
            }
        }
        files.add(&env.opencode_config.join(USER_FILE), SETTINGS);
        files.add(&install::default_file(env), PLUGIN);
        if let Ok(file) = install::global_file(env) {
            files.add(&file, PLUGIN);
        }
        // `tui.json` is left out: without its entry there is no dialog, so nothing is approved.
        for folder in [&env.opencode_config]
            .into_iter()
            .chain(&env.opencode_extra_dir)
        {
            files.add(&folder.join(install::TUI_LOADER), PLUGIN);
        }
        files.add(&trust::list_file(env), TRUST_LIST);
        files.add(&trust::copilots_file(env), TRUST_LIST);
        files.add(&approval::store_folder(env), APPROVALS);
        files.add(&env.inputs_folder(), INPUTS);
        files.add(&env.state.join("sessions"), RECORD);
        files
    }

    fn add(&mut self, path: &Path, role: &'static str) {
        let path = follow_links(path);
        self.named.push(Named { path, role });
    }

    /// What `file` is to the guards, as the end of a sentence.
    pub fn role_of(&self, file: &Path) -> Option<&'static str> {
        if let Some(named) = self.named.iter().find(|named| is_within(file, &named.path)) {
            return Some(named.role);
        }
        for (relative, role) in IN_ANY_PROJECT {
            if lowercase(file).ends_with(relative) {
                return Some(role);
            }
        }
        None
    }
}
