//! Running hooks as a Copilot client would, for `--as`.
//!
//! jumpseat does what a hook's author meant, and a client only what is written its way. So this has
//! a strict loader, input and reader of its own, which follow a client's `Ways`. Where they lose
//! what jumpseat would have honoured, they say why.

mod answer;
mod chain;
mod copilot_cli;
mod entries;
mod files;
mod input;
mod vscode;
mod ways;

use schemars::JsonSchema;
use serde::Serialize;

pub(super) use chain::fire;
pub(super) use ways::Ways;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Client {
    Opencode,
    CopilotCli,
    Vscode,
}

impl Client {
    pub const ALL: [Self; 3] = [Self::Opencode, Self::CopilotCli, Self::Vscode];

    pub fn title(self) -> &'static str {
        self.ways().map_or("OpenCode", |ways| ways.title)
    }

    /// `None` for OpenCode, whose ways are jumpseat's own.
    pub(super) fn ways(self) -> Option<&'static Ways> {
        match self {
            Self::Opencode => None,
            Self::CopilotCli => Some(&copilot_cli::WAYS),
            Self::Vscode => Some(&vscode::WAYS),
        }
    }
}
