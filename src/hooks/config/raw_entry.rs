//! One entry of a hook file, as it is written.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::is_comment;
use crate::hooks::action::{Action, Program, ShellLine};
use crate::hooks::settle::SET_VARIABLES;
use crate::hooks::shell::quote;
use crate::sys::{SYSTEM, System};
use crate::text::typo_of;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RawEntry {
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
    pub hooks: Option<Vec<Unread>>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// An entry of a group. It is read in its turn, since a copy at each level would multiply the file.
#[derive(Serialize, Deserialize)]
#[serde(from = "IgnoredAny")]
pub struct Unread;

impl From<IgnoredAny> for Unread {
    fn from(_: IgnoredAny) -> Self {
        Self
    }
}

/// An unknown key that is a slip of the keyboard away from a known one.
pub struct Slip<'a> {
    pub key: &'a str,
    pub meant: String,
}

impl RawEntry {
    /// Whether it is meant to run, and not only to group other entries.
    pub fn is_hook(&self) -> bool {
        self.hooks.is_none() || self.action().is_some() || self.has_command_for_another_system()
    }

    /// Claude's `if`, such as `Bash(git push*)`.
    pub fn has_condition(&self) -> bool {
        self.unknown.contains_key("if")
    }

    /// Other unknown keys, such as `description`, are harmless.
    pub fn slips(&self) -> Vec<Slip<'_>> {
        let mut slips = Vec::new();
        if self.unknown.is_empty() {
            return slips;
        }
        let blank = json!(Self::default());
        for key in self.unknown.keys().filter(|key| !is_comment(key)) {
            let known = blank.as_object().into_iter().flat_map(Map::keys);
            if let Some(meant) = typo_of(key, known.map(String::as_str)) {
                let meant = meant.to_owned();
                slips.push(Slip { key, meant });
            }
        }
        slips
    }

    /// The action for this system, and the key that gives it.
    pub fn action(&self) -> Option<(&'static str, Action)> {
        let Some((key, mut line)) = self.shell_line() else {
            return Some(("exec", Action::Program(self.program()?)));
        };
        for arg in &self.args {
            line = format!("{} {}", line.trim_end(), quoted_argument(arg));
        }
        Some((key, Action::Shell(ShellLine { line })))
    }

    /// Without `args`.
    pub fn shell_line(&self) -> Option<(&'static str, String)> {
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
                return Some((key, line));
            }
        }
        None
    }

    pub fn program(&self) -> Option<Program> {
        Some(Program {
            name: unless_blank(&self.exec)?,
            args: self.args.clone(),
        })
    }

    pub fn has_command_for_another_system(&self) -> bool {
        let other_unix = match SYSTEM {
            System::Linux => &self.osx,
            System::MacOs => &self.linux,
        };
        other_unix.is_some() || self.powershell.is_some() || self.windows.is_some()
    }
}

/// It stays text, but for a folder's variable at its start, as in `${CLAUDE_PROJECT_DIR}/guard.js`.
fn quoted_argument(arg: &str) -> String {
    for name in SET_VARIABLES {
        for variable in [format!("${{{name}}}/"), format!("${name}/")] {
            if let Some(rest) = arg.strip_prefix(&variable) {
                return format!("\"{variable}\"{}", quote(rest));
            }
        }
    }
    quote(arg)
}

fn unless_blank(command: &Option<String>) -> Option<String> {
    command.clone().filter(|command| !command.trim().is_empty())
}
