//! Both clients' placeholders in a server's values.

use std::path::{MAIN_SEPARATOR_STR, Path};

use super::written::Input;
use crate::sources::Source;
use crate::sys::paths::with_slashes;
use crate::text::typo_of;
use crate::workspace::Workspace;

pub struct Filler<'a> {
    pub workspace: &'a Workspace,
    pub source: &'a Source,
    pub inputs: &'a [Input],
    /// For `${workspaceFolder}`.
    pub folder: &'a Path,
    /// The values that came from a variable or a setting.
    pub secrets: Vec<String>,
}

impl Filler<'_> {
    /// An error says what to set. A value is never looked at again.
    pub fn fill(&mut self, text: &str) -> Result<String, String> {
        let mut filled = String::new();
        let mut rest = text;
        while let Some(start) = rest.find('$') {
            filled += &rest[..start];
            rest = &rest[start..];
            let (written, inner) = placeholder_at(rest);
            let value = match inner {
                Some(inner) if assigns(&text[..text.len() - rest.len()], inner) => None,
                Some(inner) => self.braced(inner)?,
                None => self.bare(&written[1..], text)?,
            };
            filled += value.as_deref().unwrap_or(written);
            rest = &rest[written.len()..];
        }
        Ok(filled + rest)
    }

    /// In Copilot CLI's files, a value of `env` may be just the name of a variable.
    pub fn named_variable(&mut self, value: &str) -> Result<Option<String>, String> {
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
    fn braced(&mut self, inner: &str) -> Result<Option<String>, String> {
        if let Some(value) = self.known(inner) {
            return Ok(Some(value));
        }
        if let Some(id) = inner.strip_prefix("input:") {
            return self.input(id).map(Some);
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
                "`${{{prefix}:NAME}}` is no placeholder; did you mean `{meant}`?"
            ));
        }
        if inner.starts_with("command:") || inner.starts_with("config:") {
            return Err(format!(
                "only VS Code can fill in `${{{inner}}}`; use `${{input:NAME}}` or `${{env:NAME}}`"
            ));
        }
        if is_upper_name(inner) {
            return self.required(inner).map(Some);
        }
        Ok(self.variable(inner))
    }

    /// `$NAME` is surely a placeholder where it is all of `text`, or its last word.
    fn bare(&mut self, name: &str, text: &str) -> Result<Option<String>, String> {
        if let Some(value) = self.known(name).filter(|_| is_upper_name(name)) {
            return Ok(Some(value));
        }
        let is_whole = text.trim_start_matches("Bearer ").strip_prefix('$') == Some(name);
        if is_whole && is_upper_name(name) {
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

    fn input(&mut self, id: &str) -> Result<String, String> {
        let name = format!(
            "JUMPSEAT_INPUT_{}",
            id.to_uppercase()
                .replace(|c: char| !c.is_ascii_alphanumeric(), "_")
        );
        let declared = self.inputs.iter().find(|input| input.id == id);
        let value = self
            .variable(&name)
            .or_else(|| self.workspace.settings().mcp_input(id).cloned())
            .or_else(|| Some(declared?.default.as_ref()?.text()));
        self.secrets.extend(value.clone());
        value.ok_or_else(|| format!("the input `{id}` has no value; set {name}, or `mcpInputs` in ~/.config/opencode/jumpseat.json"))
    }

    fn required(&mut self, name: &str) -> Result<String, String> {
        self.variable(name).ok_or_else(|| {
            format!("the variable {name} has no value; set it where OpenCode starts")
        })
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
