//! The programs that read a repository's AI config.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Client {
    Opencode,
    CopilotCli,
    Vscode,
    ClaudeCode,
}

impl Client {
    pub const EVERY: [Self; 4] = [
        Self::Opencode,
        Self::CopilotCli,
        Self::Vscode,
        Self::ClaudeCode,
    ];
    pub const COPILOTS: [Self; 2] = [Self::CopilotCli, Self::Vscode];

    pub fn title(self) -> &'static str {
        match self {
            Self::Opencode => "OpenCode",
            Self::CopilotCli => "Copilot CLI",
            Self::Vscode => "VS Code",
            Self::ClaudeCode => "Claude Code",
        }
    }
}
