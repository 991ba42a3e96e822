//! The owners of files.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Whose file it is. The earlier one takes precedence.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// An administrator's hooks.
    Policy,
    Project,
    User,
    Vscode,
    Plugin,
}

impl Scope {
    pub fn name(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::User => "user",
            Self::Vscode => "vscode",
            Self::Policy => "policy",
            Self::Plugin => "plugin",
        }
    }
}
