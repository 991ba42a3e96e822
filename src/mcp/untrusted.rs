//! The user's servers start in every project, and must not run an untrusted one's code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::command::{Subcommands, Tool, join_quoted, split_option};
use crate::path::normalize;
use crate::sources::Source;
use crate::sys::paths::with_slashes;
use crate::text::summary;
use crate::workspace::{Scope, Workspace};

/// These servers are known to run no code from the folders that they are given.
#[rustfmt::skip]
const FILE_SERVERS: [&str; 3] = [
    "@modelcontextprotocol/server-filesystem", "mcp-server-filesystem", "mcp-server-git",
];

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
    // A file server's arguments are left out of the checks.
    let mut folder_args = process.take_file_server_args();
    let first_cwd = process.cwd.clone();
    let tool = move_out_of_project(workspace, source, process)?;
    if tool.is_some() {
        for arg in &mut folder_args {
            *arg = with_absolute_path(arg, &first_cwd);
        }
    }
    process.command.extend(folder_args);
    Ok(tool)
}

fn move_out_of_project(
    workspace: &Workspace,
    source: &Source,
    process: &mut Process,
) -> Result<Option<String>, String> {
    let tools = checked_tools(workspace, source, process)?;
    if tools.is_empty() || !workspace.is_unsafe_for_tools() {
        return Ok(None);
    }
    // A server that is told where the project is could load its config from any folder.
    let given_to_tool = tools.iter().find_map(|tool| tool.project_path.clone());
    if let Some(path) = given_to_tool.or_else(|| process.project_path_in_env(workspace)) {
        return Err(refusal(&format!(
            "is given the path `{}`, so it could load code from this project, which is not trusted",
            summary(&path, 200)
        )));
    }
    let Some(tool) = tools.iter().find(|tool| tool.runs_in_project) else {
        return Ok(None);
    };
    if process.cwd == workspace.root {
        process.cwd = workspace.outside_folder();
        let moved = checked_tools(workspace, source, process)?;
        if !moved.iter().any(|tool| tool.runs_in_project) {
            return Ok(Some(tool.name.clone()));
        }
    }
    let usage = tool.usage();
    Err(refusal(&format!(
        "{usage} in this project, which is not trusted"
    )))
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

/// The `reason` of a server that starts in `Workspace::outside_folder`.
pub fn why_outside(tool: &str) -> String {
    format!(
        "it starts outside this project until you run `jumpseat trust`, since `{}` could load code \
         from the project",
        summary(tool, 100)
    )
}

fn refusal(cause: &str) -> String {
    format!("it {cause}; run `jumpseat trust` to allow that")
}

impl Process {
    fn project_path_in_env(&self, workspace: &Workspace) -> Option<String> {
        let place = workspace.place(&self.cwd, &self.environment);
        let mut values = self.environment.values();
        values.find_map(|value| place.project_path_in_variable(value))
    }

    /// Removes and returns the arguments of one of `FILE_SERVERS`. Any other command keeps its own.
    fn take_file_server_args(&mut self) -> Vec<String> {
        match Subcommands::of(&join_quoted(&self.command)).all.as_slice() {
            [server]
                if FILE_SERVERS.contains(&server.package.as_str())
                    && self.command.ends_with(&server.args) =>
            {
                self.command
                    .split_off(self.command.len() - server.args.len())
            }
            _ => Vec::new(),
        }
    }
}

/// `--repository=/project`, for `--repository=.`. A word that is no folder stays as it is.
fn with_absolute_path(word: &str, cwd: &Path) -> String {
    let (option, value) = split_option(word);
    let path = cwd.join(value);
    if value.starts_with('.') || (!value.is_empty() && path.is_dir()) {
        option.to_owned() + &with_slashes(&normalize(&path))
    } else {
        word.to_owned()
    }
}
