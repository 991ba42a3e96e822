//! The user's servers start in every project, and must not run an untrusted one's code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::command::{Tool, join_quoted};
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
    let tools = checked_tools(workspace, source, process)?;
    let in_project = tools.iter().find(|tool| tool.runs_in_project);
    let Some(tool) = in_project.filter(|_| workspace.is_unsafe_for_tools()) else {
        return Ok(None);
    };
    process.move_to(workspace.outside_folder());
    let moved = checked_tools(workspace, source, process)?;
    // A wrapper's `$PWD` or `.` would now be the wrong folder.
    let given = |tools: &[Tool]| tools.iter().filter(|own| own.is_given_project).count();
    if moved.iter().any(|own| own.runs_in_project) || given(&moved) < given(&tools) {
        let name = summary(&tool.name, 100);
        return Err(refusal(&format!(
            "starts `{name}` in this project, which is not trusted"
        )));
    }
    Ok(Some(tool.name.clone()))
}

/// The tools that the server starts. An error says that it could run the project's code in another way.
fn checked_tools(
    workspace: &Workspace,
    source: &Source,
    process: &Process,
) -> Result<Vec<Tool>, String> {
    let line = join_quoted(&process.command);
    let named = workspace.files_at_run_time(&line, &process.cwd, &process.environment);
    // A data file counts too, since a server's config can name code.
    for file in &named.files {
        if workspace.is_of_untrusted_project(&file.path, &file.word, source.path.full()) {
            let (verb, path) = (
                if file.is_code() { "run" } else { "use" },
                workspace.path(&file.path),
            );
            return Err(refusal(&format!(
                "would {verb} a file of this project, which is not trusted: {path}"
            )));
        }
    }
    match workspace.unnamed_code(&named) {
        Some(cause) => Err(refusal(&cause)),
        None => Ok(named.tools),
    }
}

fn refusal(cause: &str) -> String {
    format!("it {cause}; run `jumpseat trust` to allow that")
}

impl Process {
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
