//! The limits on what is sent, in bytes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budgets {
    pub always: usize,
    pub delivery: usize,
    pub index: usize,
    pub catalog: usize,
    pub references: usize,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BudgetOverrides {
    /// Always-on instructions beside copilot-instructions.md. Default: 65536.
    pub always: Option<usize>,
    /// Path-specific instructions appended to one tool result or message. Default: 65536.
    pub delivery: Option<usize>,
    /// The index of the other instruction files. Default: 16384.
    pub index: Option<usize>,
    /// The descriptions in each list of skills, agents and prompts. 0 gives names only. Default: 16384.
    pub catalog: Option<usize>,
    /// The files that one prompt links to. Not in a system-prompt rule. Default: 100000.
    pub references: Option<usize>,
}

impl Budgets {
    pub const DEFAULT: Self = Self {
        always: 64 << 10,
        delivery: 64 << 10,
        index: 16 << 10,
        catalog: 16 << 10,
        references: 100_000,
    };

    pub fn with(self, overrides: BudgetOverrides) -> Self {
        Self {
            always: overrides.always.unwrap_or(self.always),
            delivery: overrides.delivery.unwrap_or(self.delivery),
            index: overrides.index.unwrap_or(self.index),
            catalog: overrides.catalog.unwrap_or(self.catalog),
            references: overrides.references.unwrap_or(self.references),
        }
    }
}
