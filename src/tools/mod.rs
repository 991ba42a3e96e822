//! Tool names and arguments in every vocabulary.

mod call;
mod carry_back;
mod files;
mod grant;
mod mcp;
mod patch;
mod paths;
mod permission;
mod table;
mod tool;
mod vscode;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use call::{Args, Call, View};
pub use files::{FileTool, file_tools};
pub use grant::{Grant, Meaning, built_in_names, meaning, unknown_server};
pub use mcp::{LONGEST_TOOL_NAME, McpNames, McpServers, mcp_name, mcp_prefix, mcp_tool_id};
pub use paths::meanings;
pub use permission::needs_permission;
pub use table::{
    GENERAL, GENERAL_PURPOSE, INERT_ARGS, MEMORY, POWERSHELL, SETS, TASK, TOOLS, resource_tools,
};
pub use tool::{Ability, Tool};
pub use vscode::take_vscodes_args;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
pub enum Host {
    #[serde(rename = "opencode-1", alias = "opencode1", alias = "v1", alias = "1")]
    #[value(name = "opencode-1")]
    Opencode1,
    #[default]
    #[serde(rename = "opencode-2", alias = "opencode2", alias = "v2", alias = "2")]
    #[value(name = "opencode-2")]
    Opencode2,
}

impl Host {
    /// How to restart it, as the end of a sentence. Quitting leaves OpenCode 2's server running.
    pub fn restart(self) -> &'static str {
        match self {
            Self::Opencode1 => "quit OpenCode and start it again",
            Self::Opencode2 => "run `opencode service restart`",
        }
    }
}

/// The files that a call reads or changes, as written in its arguments.
pub fn touched_files(tool: &str, args: &Value) -> Vec<String> {
    let Some(tool) = Tool::named(tool) else {
        return Vec::new();
    };
    if tool.is(&table::PATCH) {
        let changes = patch::parse(text_of(&table::PATCH_TEXT, args).unwrap_or_default());
        return changes.into_iter().map(|change| change.path).collect();
    }
    if matches!(tool.ability, Ability::Read | Ability::Edit)
        && let Some(path) = text_of(&table::FILE, args)
    {
        return vec![path.to_owned()];
    }
    Vec::new()
}

/// A bare string in place of the arguments stands for `arg`.
fn text_of<'a>(arg: &tool::Arg, args: &'a Value) -> Option<&'a str> {
    if let Value::String(text) = args {
        return Some(text);
    }
    arg.keys().find_map(|key| args.get(key)?.as_str())
}
