//! A tool call, as the plugin sends it before and after it runs.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::hooks::Fields;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ToolCall {
    pub id: String,
    pub tool: String,
    pub args: Option<Value>,
    /// A `fetch()` inside an OpenCode 2 script, whose arguments cannot be changed.
    #[serde(default)]
    pub is_script_fetch: bool,
}

impl ToolCall {
    /// The call as a hook's input.
    pub fn fields(&self) -> Fields {
        Fields {
            tool_name: Some(self.tool.clone()),
            tool_args: Some(self.args.clone().unwrap_or_else(|| json!({}))),
            ..Fields::of([("toolUseId", self.id.as_str().into())])
        }
    }
}
