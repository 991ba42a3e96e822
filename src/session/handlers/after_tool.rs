//! `opencode after-tool`: the hooks for a call's result, or for its failure.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::hooks::{Event, ToolResult};
use crate::project::Project;
use crate::session::hooks::fire;
use crate::session::protocol::ToolCall;
use crate::session::state::Session;

#[derive(Deserialize, JsonSchema)]
pub struct AfterTool {
    call: ToolCall,
    outcome: CallResult,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Outcome")]
enum CallResult {
    Text(String),
    Error(String),
}

#[derive(Serialize, JsonSchema)]
pub struct Amendment {
    /// Replaces the call's result.
    result: Option<String>,
    /// Text to put after the result.
    context: Option<String>,
}

pub fn after_tool(project: &Project, session: &mut Session, input: AfterTool) -> Result<Amendment> {
    let mut fields = input.call.fields();
    let event = match input.outcome {
        CallResult::Text(text) => {
            fields.tool_result = Some(ToolResult {
                text_result_for_llm: text,
                ..ToolResult::default()
            });
            Event::PostToolUse
        }
        CallResult::Error(error) => {
            fields.other.insert("error".to_owned(), error.into());
            Event::PostToolUseFailure
        }
    };
    let response = fire(project, session, event, fields)?;
    Ok(Amendment {
        result: response.result,
        context: response.context,
    })
}
