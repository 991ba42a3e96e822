//! The user's servers start in every project, and must not run an untrusted one's code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::command::{CommandFiles, join_quoted};
use crate::path::normalize;
use crate::sources::Source;
use crate::sys::paths::with_slashes;
use crate::text::summary;
use crate::workspace::{Scope, Workspace};

pub struct Process {
    pub command: Vec<String>,
    pub cwd: PathBuf,
    pub environment: BTreeMap<String, String>,
}

/// Moves a server that starts a tool out of an untrusted project, and then returns the tool's name. An
/// error says why the server may not start at all.
pub fn keep_from_project_code(
    workspace: &Workspace,
    source: &Source,
    process: &mut Process,
) -> Result<Option<String>, String> {
    if source.root.scope == Scope::Project || workspace.consent().is_given() {
        return Ok(None);
    }
    let named = process.files(workspace);
    // A data file counts too, since a server's config can name code.
    for file in &named.files {
        if workspace.is_of_untrusted_project(&file.path, &file.word, source.path.full()) {
            return Err(format!(
                "it would run a file of this project, which is not trusted: {}; run `jumpseat trust` \
                 to allow that",
                workspace.path(&file.path)
            ));
        }
    }
    if named.runs_unknown_code {
        let cause = "it works out what to run only when it starts, and this project is not trusted; \
                     write the program's full path, or run `jumpseat trust`";
        return Err(cause.to_owned());
    }
    let tool = tool_in_project(named).filter(|_| workspace.is_unsafe_for_tools());
    if tool.is_none() {
        return Ok(None);
    }
    process.move_to(workspace.outside_folder());
    match tool_in_project(process.files(workspace)) {
        Some(staying) => Err(format!(
            "it starts `{}` in this project, which is not trusted; run `jumpseat trust` to allow that",
            summary(&staying, 100)
        )),
        None => Ok(tool),
    }
}

fn tool_in_project(named: CommandFiles) -> Option<String> {
    let mut tools = named.tools.into_iter();
    tools
        .find(|tool| tool.runs_in_project)
        .map(|tool| tool.name)
}

impl Process {
    fn files(&self, workspace: &Workspace) -> CommandFiles {
        workspace.files_at_run_time(&join_quoted(&self.command), &self.cwd, &self.environment)
    }

    /// Paths such as `.` and `./data` keep their meaning.
    fn move_to(&mut self, folder: PathBuf) {
        for value in self.command.iter_mut().chain(self.environment.values_mut()) {
            *value = with_full_path(value, &self.cwd);
        }
        self.cwd = folder;
    }
}

/// `--db=/project/data`, for `--db=./data`.
fn with_full_path(word: &str, cwd: &Path) -> String {
    let is_option = word.starts_with('-');
    let value_start = word.find('=').filter(|_| is_option).map_or(0, |at| at + 1);
    let (option, value) = word.split_at(value_start);
    match value.split(['/', '\\']).next() {
        Some("." | "..") => option.to_owned() + &with_slashes(&normalize(&cwd.join(value))),
        _ => word.to_owned(),
    }
}
