//! The program of a local server: its name in a message, and whether it can start.

use std::path::Path;

use super::{Connection, Server};
use crate::workspace::Workspace;

impl Server {
    /// The program's name, with no secret in it. `None` unless it is a local server that may start.
    pub fn shown_program(&self, workspace: &Workspace) -> Option<String> {
        let launch = self.launch.as_ref()?;
        let Connection::Local { command, .. } = &launch.connection else {
            return None;
        };
        let program = Path::new(&command[0]);
        // A whole line in `command` can hold a token.
        Some(if command[0].contains([' ', '=']) && !program.exists() {
            format!("its `command`, which starts with {},", self.target)
        } else if program.is_absolute() {
            launch.without_secrets(workspace.path(program).shown())
        } else {
            launch.without_secrets(&command[0])
        })
    }

    /// Why the program cannot start on this machine, as the end of a sentence.
    pub fn program_fault(&self, workspace: &Workspace) -> Option<String> {
        let Connection::Local {
            command,
            cwd,
            environment,
        } = &self.launch.as_ref()?.connection
        else {
            return None;
        };
        let program = Path::new(&command[0]);
        let path = environment.get("PATH").cloned();
        if which::which_in(program, path.or(workspace.env.variable("PATH")), cwd).is_ok() {
            return None;
        }
        let fault = if !program.is_absolute() {
            "is not installed, or is not on OpenCode's PATH"
        } else if program.exists() {
            "is not executable"
        } else {
            "does not exist"
        };
        Some(format!("{} {fault}", self.shown_program(workspace)?))
    }
}
