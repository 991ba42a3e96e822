//! One entry of a hook file, as it is written.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::command::{Subcommands, quote};
use crate::hooks::action::{Action, Program, ShellLine, Syntax};
use crate::hooks::clients::ClientProfile;
use crate::hooks::hook::SET_VARIABLES;
use crate::sys::{SYSTEM, System, programs};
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
    timeout_sec: Option<Value>,
    timeout: Option<Value>,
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

/// An unknown key that is a typo of a known one.
pub struct Typo<'a> {
    pub key: &'a str,
    pub meant: String,
}

impl RawEntry {
    /// Whether it is meant to run, and not only to group other entries.
    pub fn is_hook(&self) -> bool {
        let commands = [
            &self.linux,
            &self.osx,
            &self.bash,
            &self.command,
            &self.exec,
            &self.powershell,
            &self.windows,
        ];
        self.hooks.is_none()
            || commands
                .into_iter()
                .any(|command| unless_blank(command).is_some())
    }

    /// `type` in lower case, which is `command` unless another is given.
    pub fn meant_type(&self) -> String {
        let given = unless_blank(&self.r#type);
        given.map_or("command".to_owned(), |given| given.trim().to_lowercase())
    }

    /// `key` is `timeoutSec` or `timeout`.
    pub fn timeout_under(&self, key: &str) -> Option<&Value> {
        match key {
            "timeout" => self.timeout.as_ref(),
            _ => self.timeout_sec.as_ref(),
        }
    }

    /// Whether one of Claude's keys is set.
    pub fn has(&self, key: &str) -> bool {
        let value = self.unknown.get(key);
        value.is_some_and(|value| !value.is_null() && *value != false && *value != "false")
    }

    /// Claude's `if`, such as `Bash(git push *)`.
    pub fn condition(&self) -> Option<String> {
        let rule = self.unknown.get("if")?.as_str()?.trim();
        (!rule.is_empty()).then(|| rule.to_owned())
    }

    pub fn asks_for_powershell(&self) -> bool {
        self.unknown
            .get("shell")
            .is_some_and(|shell| shell == "powershell")
    }

    pub fn is_async(&self) -> bool {
        self.has("async") || self.has("asyncRewake")
    }

    /// Other unknown keys, such as `description`, are harmless.
    pub fn typos(&self) -> Vec<Typo<'_>> {
        let mut typos = Vec::new();
        if self.unknown.is_empty() {
            return typos;
        }
        let blank = json!(Self::default());
        for key in self.unknown.keys().filter(|key| !is_comment(key)) {
            let known = blank.as_object().into_iter().flat_map(Map::keys);
            if let Some(meant) = typo_of(key, known.map(String::as_str)) {
                let meant = meant.to_owned();
                typos.push(Typo { key, meant });
            }
        }
        typos
    }

    /// The action for this system, and the key that gives it.
    pub fn action(&self, profile: &ClientProfile) -> Option<(&'static str, Action)> {
        let Some((key, mut shell)) = self.shell_line(profile) else {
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
    pub fn shell_line(&self, profile: &ClientProfile) -> Option<(&'static str, ShellLine)> {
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
                let syntax = self.syntax_of(key, &line, profile);
                return Some((key, ShellLine { syntax, line }));
            }
        }
        None
    }

    fn syntax_of(&self, key: &str, line: &str, profile: &ClientProfile) -> Syntax {
        let is_bash = if key == "command" && profile.has_claudes_keys {
            // On Windows, Claude takes Git's bash where there is one.
            !self.asks_for_powershell() && (is_for_bash(line) || programs::bash().is_some())
        } else {
            SYSTEM != System::Windows || key == "bash" || (key == "command" && is_for_bash(line))
        };
        if is_bash {
            Syntax::Bash
        } else {
            Syntax::PowerShell
        }
    }

    pub fn has_shell_line_and_program(&self) -> bool {
        self.program().is_some() && (self.bash.is_some() || self.command.is_some())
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
    let commands = Subcommands::of(line).all;
    let mut programs = commands.iter().map(|command| command.program.as_str());
    programs.any(|program| program.ends_with(".sh") || ["bash", "sh"].contains(&program))
}

/// From `10` or `"10"`.
pub fn positive_number(value: &Value) -> Option<f64> {
    let number = match value {
        Value::String(text) => text.trim().parse().ok(),
        other => other.as_f64(),
    };
    number.filter(|number| *number > 0.0 && number.is_finite())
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

/// JSON has no comments, so people write keys such as `_note`, `$comment` and `//`.
pub(super) fn is_comment(key: &str) -> bool {
    key.starts_with(['$', '_', '/'])
}
