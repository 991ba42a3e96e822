//! What the plugin sends of a transcript: only what names a file.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::instructions;

/// A call of one of the `fileTools`, or a message's attachments.
#[derive(Deserialize, JsonSchema)]
pub struct Step {
    #[serde(default)]
    tool: String,
    /// The one argument that names files.
    #[serde(default)]
    args: BTreeMap<String, String>,
    #[serde(default)]
    paths: Vec<String>,
    /// The instruction files that OpenCode itself has added to its result.
    #[serde(default)]
    sent: Vec<String>,
}

/// Each with its place in the list as its id.
pub fn numbered(steps: Vec<Step>) -> Vec<instructions::Step> {
    let mut numbered = Vec::new();
    for (index, step) in steps.into_iter().enumerate() {
        numbered.push(instructions::Step {
            id: index.into(),
            tool: step.tool,
            args: json!(step.args),
            paths: step.paths,
            sent: step.sent,
        });
    }
    numbered
}
