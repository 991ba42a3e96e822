//! The things in a hook's input that cannot be sent all ways at once. `detect` chooses them.

use std::fmt;
use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::hooks::WrittenFor;
use crate::tools::{POWERSHELL, Tool, View};
use crate::workspace::settings::{ArgsForm, ToolNames};

/// In `named_tools`, these stand for Claude's and VS Code's names of MCP tools.
pub const CLAUDE_MCP: &str = "mcp__";
pub const VSCODE_MCP: &str = "mcp_";

/// How a hook is shown a call.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct InputFormat {
    pub tool_args: ArgsForm,
    pub tool_names: ToolNames,
    /// The tool names that the script compares with. VS Code has had several for one tool.
    pub named_tools: Vec<String>,
    /// Whether the script reads `toolName` and knows only VS Code's names.
    pub vscode_tool_name: bool,
    /// Whether `tool_name` is the same as `toolName`, for a script that takes either.
    #[serde(skip_serializing_if = "Not::not")]
    pub copilot_tool_name: bool,
    /// Whether the shell is called `powershell`, as Copilot has it on Windows.
    #[serde(skip_serializing_if = "Not::not")]
    pub powershell: bool,
    /// Whether a file's path is written with `\`.
    #[serde(skip_serializing_if = "Not::not")]
    pub backslashes: bool,
    /// The keys of the input that its files name.
    pub named_keys: Vec<String>,
}

impl InputFormat {
    pub fn names_key(&self, key: &str) -> bool {
        self.named_keys.iter().any(|named| named == key)
    }

    pub fn names_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.names_key(key))
    }

    /// The value of `tool_name`.
    pub fn name_of<'a>(&self, view: &'a View, written_for: WrittenFor) -> &'a str {
        if let Some(tool) = view.tool {
            return self.name_of_built_in(tool, written_for);
        }
        let Some(mcp) = &view.mcp else {
            return &view.name;
        };
        let is_vscodes = self.tool_names == ToolNames::Vscode && !self.copilot_tool_name;
        if written_for == WrittenFor::Claude && !is_vscodes {
            view.claude_names()[0]
        } else if self.names_tool(CLAUDE_MCP) {
            &mcp.claude
        } else if self.names_tool(VSCODE_MCP) || is_vscodes {
            &mcp.vscode
        } else {
            &view.name
        }
    }

    /// The value of `toolName`.
    pub fn camel_name_of<'a>(&self, view: &'a View, written_for: WrittenFor) -> &'a str {
        match view.tool {
            _ if self.vscode_tool_name => self.name_of(view, written_for),
            Some(tool) if self.is_powershell(tool) => POWERSHELL,
            _ => &view.name,
        }
    }

    fn is_powershell(&self, tool: &Tool) -> bool {
        self.powershell && tool.other.contains(&POWERSHELL)
    }

    pub fn name_of_built_in(&self, tool: &Tool, written_for: WrittenFor) -> &'static str {
        let pascal = match written_for {
            WrittenFor::Copilot => tool.pascal,
            WrittenFor::Claude => tool.claude_names()[0],
        };
        for &name in [pascal].iter().chain(tool.vscode) {
            if self.names_tool(name) {
                return name;
            }
        }
        if self.is_powershell(tool) {
            return POWERSHELL;
        }
        if self.copilot_tool_name || self.names_tool(tool.copilot) {
            return tool.copilot;
        }
        match self.tool_names {
            ToolNames::Vscode => tool.vscode.first().copied().unwrap_or(pascal),
            ToolNames::Copilot => pascal,
        }
    }

    pub fn names_tool(&self, name: &str) -> bool {
        self.named_tools.iter().any(|named| named == name)
    }
}

/// In the words of the settings.
impl fmt::Display for InputFormat {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let args = match self.tool_args {
            ArgsForm::String => "string",
            ArgsForm::Object => "object",
        };
        let names = match self.tool_names {
            _ if self.copilot_tool_name => "copilot (`bash` in tool_name)",
            ToolNames::Vscode => "vscode",
            ToolNames::Copilot => "copilot",
        };
        write!(formatter, "toolArgs: {args}, toolNames: {names}")?;
        if self.powershell {
            formatter.write_str(", the shell as `powershell`")?;
        }
        if self.backslashes {
            formatter.write_str(", paths with `\\`")?;
        }
        Ok(())
    }
}
