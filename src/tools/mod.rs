//! Tool names and arguments in every vocabulary.

mod call;
mod grant;
mod patch;
mod table;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use call::{Args, Call, View};
pub use grant::{Grant, Meaning, built_in_names, meaning};
pub use table::{Ability, SETS, TASK, TOOLS, Tool};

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

impl Tool {
    /// By its name in any vocabulary.
    pub fn named(name: &str) -> Option<&'static Self> {
        TOOLS
            .iter()
            .copied()
            .find(|tool| tool.names().any(|known| known == name))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let own = [self.copilot, self.pascal, self.opencode.0, self.opencode.1];
        own.into_iter()
            .chain(self.vscode.iter().chain(self.other).copied())
            .filter(|name| !name.is_empty())
    }

    fn is(&self, other: &Self) -> bool {
        self.copilot == other.copilot
    }
}

/// The files that a call reads or changes, as written in its arguments.
pub fn touched_files(tool: &str, args: &Value) -> Vec<String> {
    let text_of = |arg: &table::Arg| {
        arg.keys()
            .find_map(|key| args.get(key)?.as_str())
            .or(args.as_str())
    };
    match Tool::named(tool) {
        Some(tool) if tool.is(&table::PATCH) => {
            patch::parse(text_of(&tool.args[0]).unwrap_or_default())
                .into_iter()
                .map(|change| change.path)
                .collect()
        }
        Some(tool) if matches!(tool.ability, Ability::Read | Ability::Edit) => {
            text_of(&table::FILE)
                .map(str::to_owned)
                .into_iter()
                .collect()
        }
        _ => Vec::new(),
    }
}

/// How OpenCode starts the names of a server's tools.
pub fn mcp_prefix(server: &str) -> String {
    format!("{}_", mcp_name(server))
}

fn mcp_name(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_")
}
