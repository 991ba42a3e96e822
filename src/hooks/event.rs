//! The events that hooks can listen to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
pub enum Event {
    SessionStart,
    UserPromptSubmitted,
    PreToolUse,
    PostToolUse,
    PostToolUseFailure,
    AgentStop,
    SubagentStart,
    SubagentStop,
    PreCompact,
    ErrorOccurred,
    SessionEnd,
}

/// In the order of the variants.
const SPELLINGS: [(Event, &str, &str); 11] = [
    (Event::SessionStart, "sessionStart", "SessionStart"),
    (
        Event::UserPromptSubmitted,
        "userPromptSubmitted",
        "UserPromptSubmit",
    ),
    (Event::PreToolUse, "preToolUse", "PreToolUse"),
    (Event::PostToolUse, "postToolUse", "PostToolUse"),
    (
        Event::PostToolUseFailure,
        "postToolUseFailure",
        "PostToolUseFailure",
    ),
    (Event::AgentStop, "agentStop", "Stop"),
    (Event::SubagentStart, "subagentStart", "SubagentStart"),
    (Event::SubagentStop, "subagentStop", "SubagentStop"),
    (Event::PreCompact, "preCompact", "PreCompact"),
    (Event::ErrorOccurred, "errorOccurred", "ErrorOccurred"),
    (Event::SessionEnd, "sessionEnd", "SessionEnd"),
];

/// Copilot's events that OpenCode has no moment for.
pub const UNSUPPORTED: [&str; 4] = [
    "userPromptTransformed",
    "permissionRequest",
    "preMcpToolCall",
    "notification",
];

impl Event {
    /// In either spelling and any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let found = SPELLINGS.iter().find(|(_, camel, pascal)| {
            name.eq_ignore_ascii_case(camel) || name.eq_ignore_ascii_case(pascal)
        });
        found.map(|(event, ..)| *event)
    }

    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        SPELLINGS
            .iter()
            .flat_map(|(_, camel, pascal)| [*camel, *pascal])
    }

    pub fn camel(self) -> &'static str {
        SPELLINGS[self as usize].1
    }

    pub fn pascal(self) -> &'static str {
        SPELLINGS[self as usize].2
    }

    pub fn is_about_tool(self) -> bool {
        matches!(
            self,
            Self::PreToolUse | Self::PostToolUse | Self::PostToolUseFailure
        )
    }

    pub fn is_about_subagent(self) -> bool {
        matches!(self, Self::SubagentStart | Self::SubagentStop)
    }

    pub fn is_stop(self) -> bool {
        matches!(self, Self::AgentStop | Self::SubagentStop)
    }

    pub fn can_block(self) -> bool {
        self.is_stop() || matches!(self, Self::UserPromptSubmitted | Self::PostToolUse)
    }
}
