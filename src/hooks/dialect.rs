//! The things in a hook's input that cannot be sent all ways at once. `evidence` chooses them.

use std::fmt;
use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::tools::{POWERSHELL, Tool, View};
use crate::workspace::settings::{ArgsForm, ToolNames};

/// In `named_tools`, these stand for Claude's and VS Code's names of MCP tools.
pub const CLAUDE_MCP: &str = "mcp__";
pub const VSCODE_MCP: &str = "mcp_";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Dialect {
    #[serde(flatten)]
    pub likeliest: Form,
    /// A guard that has no objection is run again in each of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_forms: Vec<Form>,
    /// The keys of the input that its files name. Absent when it runs code that was not seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub named_keys: Option<Vec<String>>,
}

/// One way to show a hook a call.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Form {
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
}

impl Dialect {
    /// Whether the script is known to name `key`.
    pub fn names_key(&self, key: &str) -> bool {
        self.named_keys.iter().flatten().any(|named| named == key)
    }
}

impl Form {
    /// The value of `tool_name`.
    pub fn name_of<'a>(&self, view: &'a View) -> &'a str {
        if let Some(tool) = view.tool {
            return self.name_of_built_in(tool);
        }
        let Some(mcp) = &view.mcp else {
            return &view.name;
        };
        let is_vscodes = self.tool_names == ToolNames::Vscode && !self.copilot_tool_name;
        if self.names_tool(CLAUDE_MCP) {
            &mcp.claude
        } else if self.names_tool(VSCODE_MCP) || is_vscodes {
            &mcp.vscode
        } else {
            &view.name
        }
    }

    /// Two forms that agree in this give a hook the same input for `view`.
    pub(super) fn shown_for<'a>(&self, view: &'a View) -> (ArgsForm, [&'a str; 2], bool) {
        let has_path = view.path_keys().next().is_some();
        (
            self.tool_args,
            [self.name_of(view), self.camel_name_of(view)],
            self.backslashes && has_path,
        )
    }

    /// The value of `toolName`.
    pub fn camel_name_of<'a>(&self, view: &'a View) -> &'a str {
        match view.tool {
            _ if self.vscode_tool_name => self.name_of(view),
            Some(tool) if self.is_powershell(tool) => POWERSHELL,
            _ => &view.name,
        }
    }

    fn is_powershell(&self, tool: &Tool) -> bool {
        self.powershell && tool.other.contains(&POWERSHELL)
    }

    pub(super) fn name_of_built_in(&self, tool: &Tool) -> &'static str {
        for &name in [tool.pascal].iter().chain(tool.vscode) {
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
            ToolNames::Vscode => tool.vscode.first().copied().unwrap_or(tool.pascal),
            ToolNames::Copilot => tool.pascal,
        }
    }

    pub(super) fn names_tool(&self, name: &str) -> bool {
        self.named_tools.iter().any(|named| named == name)
    }
}

/// In the words of the settings.
impl fmt::Display for Form {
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
