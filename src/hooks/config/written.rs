//! One entry of a hook file, as it is written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::hooks::action::{Action, Program, ShellLine};
use crate::sys::{SYSTEM, System};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Written {
    pub r#type: Option<String>,
    linux: Option<String>,
    osx: Option<String>,
    bash: Option<String>,
    command: Option<String>,
    exec: Option<String>,
    pub args: Vec<String>,
    powershell: Option<String>,
    windows: Option<String>,
    pub cwd: Option<String>,
    pub env: BTreeMap<String, Value>,
    pub timeout_sec: Option<Value>,
    pub timeout: Option<Value>,
    pub matcher: Option<String>,
    /// Makes the entry a group.
    pub hooks: Option<Vec<Value>>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl Written {
    /// The action for this system, and the key that gives it.
    pub fn action(&self) -> Option<(&'static str, Action)> {
        let for_this_system = match SYSTEM {
            System::Linux => ("linux", &self.linux),
            System::MacOs => ("osx", &self.osx),
        };
        for (key, line) in [
            for_this_system,
            ("bash", &self.bash),
            ("command", &self.command),
        ] {
            if let Some(line) = unless_blank(line) {
                return Some((key, Action::Shell(ShellLine { line })));
            }
        }
        let program = Program {
            name: unless_blank(&self.exec)?,
            args: self.args.clone(),
        };
        Some(("exec", Action::Program(program)))
    }

    pub fn has_command_for_another_system(&self) -> bool {
        let other_unix = match SYSTEM {
            System::Linux => &self.osx,
            System::MacOs => &self.linux,
        };
        other_unix.is_some() || self.powershell.is_some() || self.windows.is_some()
    }
}

fn unless_blank(command: &Option<String>) -> Option<String> {
    command.clone().filter(|command| !command.trim().is_empty())
}
