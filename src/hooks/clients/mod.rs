//! What hooks mean in each client.
//!
//! `profile` has the types, and `copilot_cli`, `vscode` and `claude` the tables. jumpseat runs a hook
//! by the profile of the client that it was written for, and forgives what that client would not.
//! `emulate` runs it exactly as that client would, for `--as`.

mod claude;
mod copilot_cli;
pub(super) mod emulate;
mod profile;
mod vscode;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Spelling;
use crate::diagnostic::Client;
use crate::sources::{Format, Source};
pub use profile::{ClientProfile, Emulation, Vocabulary};

impl Emulation {
    /// `None` for OpenCode, where jumpseat itself loads the files and runs the hooks.
    pub fn of(client: Client) -> Option<&'static Self> {
        match client {
            Client::Opencode => None,
            Client::CopilotCli => Some(&copilot_cli::EMULATION),
            Client::Vscode => Some(&vscode::EMULATION),
            Client::ClaudeCode => Some(&claude::EMULATION),
        }
    }
}

/// Whose meaning a hook has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum WrittenFor {
    #[default]
    Copilot,
    Claude,
}

impl WrittenFor {
    /// Claude reads only its own files, and in them only PascalCase keys.
    pub(super) fn of(source: &Source, spelling: Spelling) -> Self {
        let is_claudes_file = match &source.root.plugin {
            Some(plugin) => plugin.is_read_by_claude(source.path.full()),
            None => matches!(source.format, Format::ClaudeSettings | Format::ClaudeAgent),
        };
        if is_claudes_file && spelling == Spelling::Pascal {
            Self::Claude
        } else {
            Self::Copilot
        }
    }

    pub fn is_copilot(&self) -> bool {
        *self == Self::Copilot
    }

    pub(super) fn profile(self) -> &'static ClientProfile {
        match self {
            Self::Copilot => &copilot_cli::PROFILE,
            Self::Claude => &claude::PROFILE,
        }
    }
}
