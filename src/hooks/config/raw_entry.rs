//! One entry of a hook file, as it is written.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::is_comment;
use crate::hooks::action::{Action, Program, ShellLine, Syntax};
use crate::hooks::settle::SET_VARIABLES;
use crate::hooks::shell::{quote, simple_commands};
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
        let Some((key, mut shell)) = self.shell_line() else {
            return Some(("exec", Action::Program(self.program()?)));
        };
        for arg in &self.args {
            shell.line = format!(
                "{} {}",
                shell.line.trim_end(),
                quoted_argument(arg, shell.syntax)
            );
        }
        Some((key, Action::Shell(shell)))
    }

    /// Without `args`.
    pub fn shell_line(&self) -> Option<(&'static str, ShellLine)> {
        let (bash, command) = (("bash", &self.bash), ("command", &self.command));
        let by_preference = match SYSTEM {
            System::Linux => vec![("linux", &self.linux), bash, command],
            System::MacOs => vec![("osx", &self.osx), bash, command],
            System::Windows => {
                let mut keys = vec![
                    ("windows", &self.windows),
                    ("powershell", &self.powershell),
                    command,
                ];
                // Copilot itself runs no `bash` there, so that is the last resort.
                keys.extend(self.program().is_none().then_some(bash));
                keys
            }
        };
        for (key, line) in by_preference {
            if let Some(line) = unless_blank(line) {
                let is_bash = SYSTEM != System::Windows
                    || key == "bash"
                    || (key == "command" && is_for_bash(&line));
                let syntax = if is_bash {
                    Syntax::Bash
                } else {
                    Syntax::PowerShell
                };
                return Some((key, ShellLine { syntax, line }));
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
        let others = match SYSTEM {
            System::Linux => [&self.osx, &self.powershell, &self.windows],
            System::MacOs => [&self.linux, &self.powershell, &self.windows],
            System::Windows => [&self.linux, &self.osx, &None],
        };
        others.iter().any(|command| command.is_some())
    }
}

/// PowerShell would hand `./guard.sh` to whichever program opens such files, and report success.
fn is_for_bash(line: &str) -> bool {
    let commands = simple_commands(line);
    commands
        .iter()
        .any(|words| words[0].ends_with(".sh") || ["bash", "sh"].contains(&words[0].as_str()))
}

/// It stays text, but for a folder's variable at its start, as in `${CLAUDE_PROJECT_DIR}/guard.js`.
fn quoted_argument(arg: &str, syntax: Syntax) -> String {
    for name in SET_VARIABLES {
        for variable in [format!("${{{name}}}/"), format!("${name}/")] {
            if let Some(rest) = arg.strip_prefix(&variable) {
                return match syntax {
                    Syntax::Bash => format!("\"{variable}\"{}", quote(rest)),
                    Syntax::PowerShell => format!("(\"{variable}\" + {})", syntax.quote(rest)),
                };
            }
        }
    }
    syntax.quote(arg)
}

fn unless_blank(command: &Option<String>) -> Option<String> {
    command.clone().filter(|command| !command.trim().is_empty())
}
