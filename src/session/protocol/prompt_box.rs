//! What a TUI is to offer at its prompt box. A notice says the same, for when the box is in use.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum PromptOffer {
    /// Text to put in the box, for the user to finish.
    Draft { text: String },
    /// A text to read, in a dialog.
    Report { title: String, text: String },
    /// A list to pick from.
    Pick {
        title: String,
        options: Vec<PickOption>,
    },
}

#[derive(Serialize, JsonSchema)]
pub struct PickOption {
    pub title: String,
    pub description: String,
    /// What picking it sends, as if the user had typed it. `null` sends nothing.
    pub command: Option<String>,
}
