//! The user's own hooks and MCP servers start in every project, and must not run an untrusted one's
//! code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Workspace;
use crate::command::{CommandFiles, Place, files_with_scripts, is_relative};
use crate::text::{fingerprint, summary};

impl Workspace {
    /// A command's files may lie anywhere, since their text only decides how it is run.
    pub fn place<'a>(
        &'a self,
        cwd: &'a Path,
        variables: &'a BTreeMap<String, String>,
    ) -> Place<'a> {
        Place {
            cwd,
            root: &self.root,
            home: &self.env.home,
            variables,
            fs: self.user_fs(),
        }
    }

    /// The files that `line` names once it has inherited this process's variables, and those that
    /// its scripts run.
    pub fn files_at_run_time(
        &self,
        line: &str,
        cwd: &Path,
        variables: &BTreeMap<String, String>,
    ) -> CommandFiles {
        let inherited = |name: &str| self.env.variable(name);
        files_with_scripts(line, &self.place(cwd, variables), &inherited)
    }

    /// How a command could run an untrusted project's code that it does not name, as the end of a
    /// sentence about the command.
    pub fn unnamed_code(&self, named: &CommandFiles) -> Option<String> {
        if let Some(variable) = named
            .module_path_in_project
            .as_ref()
            .filter(|_| self.is_unsafe_for_tools())
        {
            return Some(format!(
                "has a folder of this project in `{variable}`, and the project is not trusted"
            ));
        }
        let script = named
            .unknown_code_in
            .as_ref()
            .map(|script| self.path(script));
        let place = script.map(|script| format!(", in {}", summary(script.shown(), 100)));
        named.runs_unknown_code.then(|| {
            format!(
                "works out what to run only when it starts{}, and this project is not trusted",
                place.unwrap_or_default()
            )
        })
    }

    /// Whether a tool that starts in this project could load an untrusted config. A project that holds
    /// the home folder is the user's own.
    pub fn is_unsafe_for_tools(&self) -> bool {
        !self.consent().is_given() && !self.env.home.starts_with(&self.root)
    }

    /// Where the user's tools start until the project is trusted. Each project has its own folder,
    /// since root can write to it although it is read-only.
    pub fn outside_folder(&self) -> PathBuf {
        self.env.state.join("outside").join(fingerprint(&self.root))
    }

    /// Whether `file` belongs to this project, and the project is not trusted. `owner` is the user's
    /// file that names it by `word`.
    pub fn is_of_untrusted_project(&self, file: &Path, word: &str, owner: &Path) -> bool {
        // Started in the home folder, the project holds the user's own scripts too.
        let is_in_home = owner.starts_with(&self.root);
        let is_beside_owner = owner.parent().is_some_and(|own| file.starts_with(own));
        let is_users = is_in_home && (is_beside_owner || !is_relative(word));
        file.starts_with(&self.root) && !is_users && !self.consent().is_given()
    }
}
