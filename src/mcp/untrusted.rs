//! The user's servers start in every project, and must not run an untrusted one's code.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::command::{Subcommands, Tool, join_quoted};
use crate::path::normalize;
use crate::sources::Source;
use crate::sys::paths::with_slashes;
use crate::text::summary;
use crate::workspace::{Scope, Workspace};

/// These servers are known to run no code from the folders that they are given.
#[rustfmt::skip]
const FILE_SERVERS: [&str; 3] = ["server-filesystem", "mcp-server-filesystem", "mcp-server-git"];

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
    let file_server_args = process.take_file_server_args();
    let moved_tool = move_out_of_project(workspace, source, process)?;
    process.command.extend(file_server_args);
    Ok(moved_tool)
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
    let place = workspace.place(&process.cwd, &process.environment);
    let in_args = tools.iter().find_map(|tool| tool.project_path.clone());
    let mut values = process.environment.values();
    if let Some(path) = in_args.or_else(|| values.find_map(|value| place.project_path_in(value))) {
        return Err(refusal(&format!(
            "is given the path `{}`, so it could load code from this project, which is not trusted",
            summary(&path, 200)
        )));
    }
    let Some(tool) = tools.iter().find(|tool| tool.runs_in_project) else {
        return Ok(None);
    };
    // An argument such as `$(pwd)` would be wrong in another folder.
    let needs_its_folder =
        process.cwd != workspace.root || tools.iter().any(|tool| tool.has_unknown_argument);
    process.cwd = workspace.outside_folder();
    let moved = checked_tools(workspace, source, process)?;
    if needs_its_folder || moved.iter().any(|tool| tool.runs_in_project) {
        let usage = tool.usage();
        return Err(refusal(&format!(
            "{usage} in this project, which is not trusted"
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
    /// Removes the arguments of one of `FILE_SERVERS`, and returns them with absolute paths, which mean
    /// the same in any folder. Any other command is left as it is.
    fn take_file_server_args(&mut self) -> Vec<String> {
        let commands = Subcommands::of(&join_quoted(&self.command)).all;
        let [server] = commands.as_slice() else {
            return Vec::new();
        };
        if !FILE_SERVERS.contains(&server.package()) || !self.command.ends_with(&server.args) {
            return Vec::new();
        }
        self.command
            .truncate(self.command.len() - server.args.len());
        let mut args = Vec::new();
        for arg in &server.args {
            let value_start = match arg.find('=') {
                Some(at) if arg.starts_with('-') => at + 1,
                _ => 0,
            };
            let (option, value) = arg.split_at(value_start);
            let path = self.cwd.join(value);
            if !value.is_empty() && !value.starts_with('-') && path.is_dir() {
                args.push(option.to_owned() + &with_slashes(&normalize(&path)));
            } else {
                args.push(arg.clone());
            }
        }
        args
    }
}
