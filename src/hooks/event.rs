//! The events that hooks can listen to, and the one table of all that differs between them.

use clap::ValueEnum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

// `ValueEnum` lists the variants, so that no list of them is kept by hand.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    ValueEnum,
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
    PermissionRequest,
    Notification,
}

/// Copilot's events that OpenCode has no event for.
pub const UNSUPPORTED: [&str; 2] = ["userPromptTransformed", "preMcpToolCall"];

/// Whether some tool has this event, and OpenCode does not.
pub fn is_unsupported_event(key: &str) -> bool {
    UNSUPPORTED
        .iter()
        .chain(OF_OTHER_TOOLS)
        .any(|name| name.eq_ignore_ascii_case(key))
}

/// The events of Claude, Cursor and Gemini that no Copilot client has.
#[rustfmt::skip]
pub const OF_OTHER_TOOLS: &[&str] = &[
    "PostCompact", "PermissionDenied", "StopFailure", "Setup", "TeammateIdle", "TaskCreated",
    "TaskCompleted", "ConfigChange", "CwdChanged", "FileChanged", "InstructionsLoaded",
    "WorktreeCreate", "WorktreeRemove", "Elicitation", "ElicitationResult", "PostToolBatch",
    "UserPromptExpansion", "beforeShellExecution", "afterShellExecution", "beforeMCPExecution",
    "afterMCPExecution", "beforeReadFile", "afterFileEdit", "beforeSubmitPrompt", "BeforeTool",
    "AfterTool", "BeforeAgent", "AfterAgent", "BeforeModel", "AfterModel", "PreCompress",
];
/// The values of `notification_type` that OpenCode has an event for.
pub const NOTIFICATION_TYPES: [&str; 2] = ["permission_prompt", "elicitation_dialog"];

/// How a file spells an event's key. It decides the form of `timestamp` and what exit code 2 means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spelling {
    /// `preToolUse`, as Copilot CLI has it.
    Camel,
    /// `PreToolUse`, as VS Code and Claude have it.
    Pascal,
}

/// One event's row of the table.
pub struct Row {
    pub camel: &'static str,
    pub pascal: &'static str,
    pub subject: Subject,
    /// What the event always has.
    pub fields: &'static [Field],
    pub effect: Effect,
    pub replaces: Option<Replaceable>,
    /// A second event that fires this one's hooks when they are an agent's own.
    pub for_agents_also: Option<Event>,
}

/// What an event is about, whose names a matcher is tested on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// The session as a whole. A client's profile says whether a matcher counts.
    Session,
    Tool,
    Subagent,
    /// Its `notification_type`.
    Notification,
}

/// A field that an event always has, which gets a plausible value when the caller gives none.
#[derive(Clone, Copy, Debug)]
pub enum Field {
    Prompt,
    /// `toolName` and `toolArgs`.
    ToolCall,
    ToolResult,
    /// `agentName`, `agentId`, `agentType` and `parentAgentId`.
    Subagent,
    /// A subagent's answer.
    Response,
    /// Whether a stop hook has already continued this turn.
    StopHookActive,
    /// `error`, as an object with a name and a message.
    ModelError,
    /// A key and its value.
    Text(&'static str, &'static str),
    Boolean(&'static str, bool),
}

/// What a hook's objection does. A `prefix` goes before the reason, for the model or the user.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Nothing.
    Observe,
    /// It denies the tool call or asks the user. A hook that fails denies too.
    Deny { prefix: &'static str },
    /// It withholds what the event is about, and later hooks do not run.
    Block { prefix: &'static str },
    /// It sends the model back to work. Every hook gets its say.
    Continue,
}

/// What a hook may give a new value for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Replaceable {
    Prompt,
    ToolArgs,
    ToolResult,
    Response,
}

impl Event {
    pub fn row(self) -> Row {
        match self {
            Self::SessionStart => Row {
                camel: "sessionStart",
                pascal: "SessionStart",
                subject: Subject::Session,
                fields: &[
                    Field::Text("source", "new"),
                    Field::Text("initialPrompt", "hello"),
                ],
                effect: Effect::Observe,
                replaces: None,
                for_agents_also: None,
            },
            Self::UserPromptSubmitted => Row {
                camel: "userPromptSubmitted",
                pascal: "UserPromptSubmit",
                subject: Subject::Session,
                fields: &[Field::Prompt],
                effect: Effect::Block {
                    prefix: "Prompt blocked by a hook: ",
                },
                replaces: Some(Replaceable::Prompt),
                for_agents_also: None,
            },
            Self::PreToolUse => Row {
                camel: "preToolUse",
                pascal: "PreToolUse",
                subject: Subject::Tool,
                fields: &[Field::ToolCall],
                effect: Effect::Deny {
                    prefix: "Denied by preToolUse hook: ",
                },
                replaces: Some(Replaceable::ToolArgs),
                for_agents_also: None,
            },
            Self::PostToolUse => Row {
                camel: "postToolUse",
                pascal: "PostToolUse",
                subject: Subject::Tool,
                fields: &[Field::ToolCall, Field::ToolResult],
                effect: Effect::Block {
                    prefix: "Tool result blocked: ",
                },
                replaces: Some(Replaceable::ToolResult),
                for_agents_also: None,
            },
            Self::PostToolUseFailure => Row {
                camel: "postToolUseFailure",
                pascal: "PostToolUseFailure",
                subject: Subject::Tool,
                fields: &[Field::ToolCall, Field::Text("error", "The tool failed")],
                effect: Effect::Observe,
                replaces: None,
                for_agents_also: None,
            },
            Self::AgentStop => Row {
                camel: "agentStop",
                pascal: "Stop",
                subject: Subject::Session,
                fields: &[Field::Text("stopReason", "end_turn"), Field::StopHookActive],
                effect: Effect::Continue,
                replaces: None,
                // As in Copilot, an agent's own stop hook also fires when it ends as a subagent.
                for_agents_also: Some(Self::SubagentStop),
            },
            Self::SubagentStart => Row {
                camel: "subagentStart",
                pascal: "SubagentStart",
                subject: Subject::Subagent,
                fields: &[Field::Subagent],
                effect: Effect::Observe,
                replaces: None,
                for_agents_also: None,
            },
            Self::SubagentStop => Row {
                camel: "subagentStop",
                pascal: "SubagentStop",
                subject: Subject::Subagent,
                fields: &[
                    Field::Response,
                    Field::Text("stopReason", "end_turn"),
                    Field::StopHookActive,
                    Field::Subagent,
                ],
                effect: Effect::Continue,
                replaces: Some(Replaceable::Response),
                for_agents_also: None,
            },
            Self::PreCompact => Row {
                camel: "preCompact",
                pascal: "PreCompact",
                subject: Subject::Session,
                fields: &[
                    Field::Text("trigger", "manual"),
                    Field::Text("customInstructions", ""),
                ],
                effect: Effect::Observe,
                replaces: None,
                for_agents_also: None,
            },
            Self::ErrorOccurred => Row {
                camel: "errorOccurred",
                pascal: "ErrorOccurred",
                subject: Subject::Session,
                fields: &[
                    Field::ModelError,
                    Field::Text("errorContext", "model_call"),
                    Field::Boolean("recoverable", true),
                ],
                effect: Effect::Observe,
                replaces: None,
                for_agents_also: None,
            },
            Self::SessionEnd => Row {
                camel: "sessionEnd",
                pascal: "SessionEnd",
                subject: Subject::Session,
                fields: &[Field::Text("reason", "complete")],
                effect: Effect::Observe,
                replaces: None,
                for_agents_also: None,
            },
            Self::PermissionRequest => Row {
                camel: "permissionRequest",
                pascal: "PermissionRequest",
                subject: Subject::Tool,
                fields: &[
                    Field::ToolCall,
                    Field::Text("hookName", "permissionRequest"),
                ],
                effect: Effect::Deny {
                    prefix: "Permission denied by a PermissionRequest hook: ",
                },
                replaces: None,
                for_agents_also: None,
            },
            Self::Notification => Row {
                camel: "notification",
                pascal: "Notification",
                subject: Subject::Notification,
                fields: &[
                    Field::Text("notification_type", "permission_prompt"),
                    Field::Text("title", "Permission needed"),
                    Field::Text("message", "Run command: echo hello"),
                ],
                effect: Effect::Observe,
                replaces: None,
                for_agents_also: None,
            },
        }
    }

    pub fn can_deny(self) -> bool {
        matches!(self.row().effect, Effect::Deny { .. })
    }

    /// Whether its input has a text of any length under more than one key.
    pub fn has_text_under_two_keys(self) -> bool {
        self.row().subject == Subject::Tool
            || matches!(
                self,
                Self::SessionStart | Self::AgentStop | Self::SubagentStop
            )
    }

    /// Whether its hooks get `transcriptPath`.
    pub fn has_transcript(self) -> bool {
        matches!(
            self,
            Self::AgentStop | Self::SubagentStart | Self::SubagentStop | Self::PreCompact
        )
    }

    /// The keys of its fields, but for the tool's name and arguments.
    pub fn field_keys(self) -> Vec<&'static str> {
        let mut keys = vec!["sessionId"];
        for field in self.row().fields {
            keys.extend(field.keys());
        }
        if self.has_transcript() {
            keys.push("transcriptPath");
        }
        keys
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied()
    }

    /// In either spelling and any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|event| {
            name.eq_ignore_ascii_case(event.camel()) || name.eq_ignore_ascii_case(event.pascal())
        })
    }

    /// Both spellings of every event.
    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        Self::all().flat_map(|event| [event.camel(), event.pascal()])
    }

    pub fn camel(self) -> &'static str {
        self.row().camel
    }

    pub fn pascal(self) -> &'static str {
        self.row().pascal
    }
}

impl Field {
    /// The keys under which a person gives it.
    pub fn keys(self) -> Vec<&'static str> {
        match self {
            Self::Prompt => vec!["prompt"],
            Self::ToolCall => Vec::new(),
            Self::ToolResult => vec!["toolResult"],
            Self::Subagent => vec![
                "agentName",
                "agentDisplayName",
                "agentId",
                "agentType",
                "parentAgentId",
            ],
            Self::Response => vec!["response"],
            Self::StopHookActive => vec!["stop_hook_active"],
            Self::ModelError => vec!["error"],
            Self::Text(key, _) | Self::Boolean(key, _) => vec![key],
        }
    }
}

impl Spelling {
    pub fn of(key: &str) -> Self {
        if key.starts_with(char::is_uppercase) {
            Self::Pascal
        } else {
            Self::Camel
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_names_its_own_event() {
        for event in Event::all() {
            assert_eq!(serde_json::json!(event), event.camel());
            assert_eq!(Event::named(event.camel()), Some(event));
            assert_eq!(Event::named(event.pascal()), Some(event));
        }
    }

    #[test]
    fn an_event_that_can_deny_has_a_tool_call() {
        for row in Event::all().map(Event::row) {
            let has_call = row
                .fields
                .iter()
                .any(|field| matches!(field, Field::ToolCall));
            assert_eq!(has_call, row.subject == Subject::Tool, "{}", row.camel);
            if let Effect::Deny { .. } = row.effect {
                assert!(has_call, "{}", row.camel);
            }
        }
    }
}
