//! What an event tells its hooks.

use std::io;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::hooks::event::{Event, Field};
use crate::sys::paths::with_slashes;
use crate::tools::{GENERAL, GENERAL_PURPOSE};
use crate::transcript;
use crate::workspace::Workspace;

const SAMPLE_SESSION_ID: &str = "00000000-0000-4000-8000-000000000000";
const TRANSCRIPT_KEY: &str = "transcriptPath";

/// An event's fields, as Copilot names them. Their snake_case spellings are accepted too.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Fields {
    pub session_id: Option<String>,
    pub prompt: Option<String>,
    /// Copilot's name or OpenCode's.
    pub tool_name: Option<String>,
    pub tool_args: Option<Value>,
    pub tool_result: Option<ToolResult>,
    pub agent_name: Option<String>,
    /// A subagent's answer.
    pub response: Option<String>,
    /// All other fields reach the hook as they are.
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ToolResult {
    #[serde(alias = "result_type")]
    pub result_type: String,
    #[serde(alias = "text_result_for_llm")]
    pub text_result_for_llm: String,
}

impl Default for ToolResult {
    fn default() -> Self {
        Self {
            result_type: "success".to_owned(),
            text_result_for_llm: String::new(),
        }
    }
}

impl ToolResult {
    pub(crate) fn in_snake_case(&self) -> Value {
        json!({"result_type": self.result_type, "text_result_for_llm": self.text_result_for_llm})
    }
}

impl Fields {
    /// Fields that reach a hook as they are, under Copilot's names.
    pub fn of<const N: usize>(pairs: [(&str, Value); N]) -> Self {
        let mut fields = Self::default();
        for (key, value) in pairs {
            fields.other.insert(key.to_owned(), value);
        }
        fields
    }

    pub fn set_transcript(&mut self, file: &Path) {
        self.fill_other(TRANSCRIPT_KEY, json!(with_slashes(file)));
    }

    /// Writes a sample, unless a transcript is named.
    pub(crate) fn complete_transcript(&mut self, workspace: &Workspace) -> io::Result<()> {
        if !self.other.contains_key(TRANSCRIPT_KEY) {
            self.set_transcript(&transcript::write_sample(workspace, SAMPLE_SESSION_ID)?);
        }
        Ok(())
    }

    /// Fills in what `event` always has, so that a bare event name makes a plausible run.
    pub(crate) fn complete(&mut self, event: Event, continuations: usize) {
        self.session_id.get_or_insert(SAMPLE_SESSION_ID.to_owned());
        for &field in event.row().fields {
            self.fill(field, continuations);
        }
    }

    fn fill(&mut self, field: Field, continuations: usize) {
        match field {
            Field::Prompt => {
                self.prompt.get_or_insert("hello".to_owned());
            }
            Field::ToolCall => {
                let name = self.tool_name.get_or_insert("bash".to_owned());
                let args = if name == "bash" {
                    json!({"command": "echo hello"})
                } else {
                    json!({})
                };
                self.tool_args.get_or_insert(args);
            }
            Field::ToolResult => {
                self.tool_result.get_or_insert_default();
            }
            Field::Subagent => {
                self.agent_name.get_or_insert(GENERAL.to_owned());
                self.fill_other("agentId", json!("subagent"));
                self.fill_other("agentType", json!(self.agent_name));
                self.fill_other("parentAgentId", json!(self.session_id));
            }
            Field::Response => {
                self.response.get_or_insert_default();
            }
            Field::StopHookActive => self.fill_other("stop_hook_active", json!(continuations > 0)),
            Field::ModelError => {
                let error = json!({"message": "The model call failed", "name": "Error"});
                self.fill_other("error", error);
            }
            Field::Text(key, value) => self.fill_other(key, json!(value)),
            Field::Boolean(key, value) => self.fill_other(key, json!(value)),
        }
    }

    fn fill_other(&mut self, key: &str, value: Value) {
        self.other.entry(key).or_insert(value);
    }

    /// The names that a matcher may know the subagent by.
    pub(crate) fn subagent_names(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.agent_name.clone());
        if names == [GENERAL] {
            names.push(GENERAL_PURPOSE.to_owned());
        }
        if let Some(Value::String(display_name)) = self.other.get("agentDisplayName") {
            names.push(display_name.clone());
        }
        names
    }
}
