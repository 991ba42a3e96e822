//! The user's own hooks and MCP servers start in every project, and must not run an untrusted one's
//! code.

use std::collections::BTreeMap;
use std::path::Path;

use super::Workspace;
use crate::command::{CommandFiles, Place, files_with_scripts, is_relative};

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
