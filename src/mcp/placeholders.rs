//! The placeholders in a server's values. Where the clients differ, a file's own client decides.

use std::path::{MAIN_SEPARATOR_STR, Path};

use super::stored_inputs::{StoredInput, scope_of_inputs};
use super::written::Input;
use crate::command::quote;
use crate::sources::{Format, Source};
use crate::sys::paths::with_slashes;
use crate::text::typo_of;
use crate::workspace::{Scope, Workspace};

/// Why a server is skipped. It quotes no value.
pub enum Skip {
    /// This one has no value.
    Variable(String),
    Other(String),
}

impl Skip {
    pub fn reason(self) -> String {
        match self {
            Self::Variable(name) => {
                format!("the variable {name} has no value; set it where OpenCode starts")
            }
            Self::Other(reason) => reason,
        }
    }
}

impl From<String> for Skip {
    fn from(reason: String) -> Self {
        Self::Other(reason)
    }
}

pub struct Filler<'a> {
    pub workspace: &'a Workspace,
    pub source: &'a Source,
    pub inputs: &'a [Input],
    /// For `${workspaceFolder}`.
    pub folder: &'a Path,
    /// The values that came from a variable or a setting.
    pub secrets: Vec<String>,
    /// The variables that have no value, and were filled with nothing as in VS Code.
    pub empty_variables: Vec<String>,
    pub unknown_folders: Vec<String>,
}

impl Filler<'_> {
    /// An error says what to set. A value is never looked at again.
    pub fn fill(&mut self, text: &str) -> Result<String, Skip> {
        let mut filled = String::new();
        let mut rest = text;
        while let Some(start) = rest.find('$') {
            filled += &rest[..start];
            rest = &rest[start..];
            let (written, inner) = placeholder_at(rest);
            let value = match inner {
                Some(inner) if assigns(&text[..text.len() - rest.len()], inner) => None,
                Some(inner) => self.braced(inner, without_scheme(text) == written)?,
                None if self.is_for_editor() => None,
                None => self.bare(&written[1..], text)?,
            };
            filled += value.as_deref().unwrap_or(written);
            rest = &rest[written.len()..];
        }
        Ok(filled + rest)
    }

    /// In Copilot CLI's files, a value of `env` may be just the name of a variable.
    pub fn named_variable(&mut self, value: &str) -> Result<Option<String>, Skip> {
        if value.starts_with("COPILOT_MCP_") && is_upper_name(value) {
            return self.required(value).map(Some);
        }
        Ok(if is_upper_name(value) {
            self.variable(value)
        } else {
            None
        })
    }

    /// `None` leaves it as written: it may be meant for a shell that the server's command starts.
    fn braced(&mut self, inner: &str, is_whole: bool) -> Result<Option<String>, Skip> {
        if let Some(value) = self.known(inner) {
            return Ok(Some(value));
        }
        if let Some(id) = inner.strip_prefix("input:") {
            return self.input(id).map(Some);
        }
        if let Some(name) = inner.strip_prefix("workspaceFolder:") {
            return self.folder_named(name).map(Some);
        }
        if let Some(name) = inner.strip_prefix("env:").filter(|_| self.is_for_editor()) {
            return Ok(Some(self.or_empty(name)));
        }
        for prefix in ["env:", "secrets.", "vars.", "var.", "env."] {
            if let Some(name) = inner.strip_prefix(prefix) {
                return self.required(name).map(Some);
            }
        }
        if let Some((name, default)) = inner.split_once(":-") {
            return Ok(Some(
                self.variable(name).unwrap_or_else(|| default.to_owned()),
            ));
        }
        if let Some((prefix, _)) = inner.split_once(':')
            && let Some(meant) = typo_of(prefix, ["input", "env"])
        {
            return Err(format!(
                "`${{{prefix}:NAME}}` is not a placeholder; did you mean `{meant}`?"
            )
            .into());
        }
        if inner.starts_with("command:") || inner.starts_with("config:") {
            return Err(format!(
                "only VS Code can fill in `${{{inner}}}`; use `${{input:NAME}}` or `${{env:NAME}}`"
            )
            .into());
        }
        if is_upper_name(inner) && (is_whole || !self.is_for_editor()) {
            return self.required(inner).map(Some);
        }
        Ok(self.variable(inner))
    }

    fn bare(&mut self, name: &str, text: &str) -> Result<Option<String>, Skip> {
        if let Some(value) = self.known(name).filter(|_| is_upper_name(name)) {
            return Ok(Some(value));
        }
        if lone_variable(text).is_some() {
            return self.required(name).map(Some);
        }
        Ok(self.variable(name))
    }

    fn known(&self, name: &str) -> Option<String> {
        let plugins = self
            .source
            .root
            .plugin
            .iter()
            .flat_map(|plugin| plugin.variables());
        for (own, value) in plugins {
            if own == name {
                return Some(value);
            }
        }
        let value = match name {
            "workspaceFolder"
            | "workspaceRoot"
            | "cwd"
            | "CLAUDE_PROJECT_DIR"
            | "COPILOT_PROJECT_DIR" => self.folder.as_os_str(),
            "workspaceFolderBasename" => self.folder.file_name()?,
            "userHome" => self.workspace.env.home.as_os_str(),
            "pathSeparator" | "/" => MAIN_SEPARATOR_STR.as_ref(),
            _ => return None,
        };
        Some(with_slashes(value.as_ref()))
    }

    /// VS Code's name for one folder of a workspace that has several.
    fn folder_named(&mut self, name: &str) -> Result<String, Skip> {
        let root = self.workspace.root.as_path();
        let mut folders = vec![self.folder.to_owned(), root.to_owned(), root.join(name)];
        folders.extend(root.parent().map(|parent| parent.join(name)));
        for folder in folders {
            if folder.file_name() == Some(name.as_ref()) && folder.is_dir() {
                return Ok(with_slashes(&folder));
            }
        }
        // A clone may have any name, but the user's own file does not mean whichever project is open.
        if self.source.root.scope == Scope::Project {
            self.unknown_folders.push(name.to_owned());
            return Ok(with_slashes(self.folder));
        }
        Err(
            format!("`${{workspaceFolder:{name}}}` names no folder in or beside this project")
                .into(),
        )
    }

    fn input(&mut self, id: &str) -> Result<String, Skip> {
        let name = format!(
            "JUMPSEAT_INPUT_{}",
            id.to_uppercase()
                .replace(|c: char| !c.is_ascii_alphanumeric(), "_")
        );
        if let Some(value) = self.variable(&name) {
            return Ok(value);
        }
        let declared = self.inputs.iter().find(|input| input.id == id);
        let stored = StoredInput::of(self.workspace, scope_of_inputs(self.source), id);
        let value = stored
            .value(&self.workspace.env)
            .map_err(|error| error.to_string())?
            .or_else(|| self.workspace.settings().mcp_input(id).cloned())
            .or_else(|| Some(declared?.default.as_ref()?.text()));
        if let Some(value) = value {
            self.secrets.push(value.clone());
            return Ok(value);
        }
        let what = match declared.and_then(Input::description) {
            Some(description) => format!("\"{description}\""),
            None => format!("the input `{id}`"),
        };
        let flag = if stored.project.is_some() {
            ""
        } else {
            "--user "
        };
        let command = format!("jumpseat mcp set-input {flag}{}", quote(id));
        Err(format!("{what} has no value; run `{command}`, or set {name}").into())
    }

    fn required(&mut self, name: &str) -> Result<String, Skip> {
        self.variable(name)
            .ok_or_else(|| Skip::Variable(name.to_owned()))
    }

    fn or_empty(&mut self, name: &str) -> String {
        let value = self.variable(name);
        if value.is_none() && !self.empty_variables.iter().any(|known| known == name) {
            self.empty_variables.push(name.to_owned());
        }
        value.unwrap_or_default()
    }

    fn is_for_editor(&self) -> bool {
        self.source.format == Format::EditorMcp
    }

    fn variable(&mut self, name: &str) -> Option<String> {
        if name.is_empty() || name.contains(['=', '\0']) {
            return None;
        }
        let value = self.workspace.env.variable(name)?;
        self.secrets.push(value.clone());
        Some(value)
    }
}

/// The id of each `${input:ID}` in `text`.
pub fn input_ids(text: &str) -> Vec<&str> {
    let pieces = text.split("${input:").skip(1);
    pieces
        .filter_map(|piece| Some(piece.split_once('}')?.0.trim_end()))
        .collect()
}

/// `$NAME` is surely meant as a placeholder where it is all of a value.
pub fn lone_variable(value: &str) -> Option<&str> {
    without_scheme(value)
        .strip_prefix('$')
        .filter(|name| is_upper_name(name))
}

fn without_scheme(value: &str) -> &str {
    value.trim_start_matches("Bearer ")
}

/// For a text that starts with `$`: the placeholder as written, and what its braces hold.
fn placeholder_at(text: &str) -> (&str, Option<&str>) {
    for (open, close) in [("${{", "}}"), ("${", "}")] {
        let window = &text[..text.floor_char_boundary(1024)];
        if let Some((inner, _)) = window
            .strip_prefix(open)
            .and_then(|rest| rest.split_once(close))
        {
            return (
                &text[..open.len() + inner.len() + close.len()],
                Some(inner.trim()),
            );
        }
    }
    let name = text[1..]
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .next()
        .unwrap_or_default();
    (&text[..1 + name.len()], None)
}

/// As `D=/x; run ` does for `D`, in a line for a shell.
fn assigns(before: &str, name: &str) -> bool {
    let mut words = before.split([' ', ';']);
    words.any(|word| {
        word.split_once('=')
            .is_some_and(|(own, value)| own == name && !value.is_empty())
    })
}

fn is_upper_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    name.starts_with(|c: char| c.is_ascii_uppercase()) && name.chars().all(is_allowed)
}
