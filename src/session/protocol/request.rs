//! What every request holds around its handler's input.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::diagnostic::Refusal;
use crate::tools::Host;
use crate::transcript::Transcript;

pub const VERSION: u64 = 1;

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Request")]
#[schemars(transform = add_common_fields)]
pub struct Request<Input> {
    pub host: Host,
    /// Absent at a start, and for a model request outside any session.
    pub session: Option<SessionFacts>,
    #[serde(default)]
    pub memory: Memories,
    pub input: Input,
}

/// The two fields that are read before the rest of a request is.
fn add_common_fields(schema: &mut schemars::Schema) {
    let common = [
        ("protocol", serde_json::json!({"const": VERSION})),
        ("cwd", serde_json::json!({"type": "string"})),
    ];
    for (name, definition) in common {
        if let Some(Value::Object(properties)) = schema.get_mut("properties") {
            properties.insert(name.to_owned(), definition);
        }
        if let Some(Value::Array(required)) = schema.get_mut("required") {
            required.push(name.into());
        }
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SessionFacts {
    pub id: String,
    /// For a subagent.
    pub parent_id: Option<String>,
    /// The top-level session, which may be this one.
    pub root_id: String,
    /// The same for as long as OpenCode's process lives, however often it loads the plugin.
    #[serde(default)]
    pub run_id: String,
    /// By OpenCode's name for it. OpenCode 2 names its default agent only once it makes a request.
    pub agent: Option<String>,
    /// That agent's `memo` as the plugin first saw it, for when the record lacks the agent.
    pub first_memo: Option<Value>,
    /// That agent's `memo` in the latest registration.
    pub latest_memo: Option<Value>,
    /// The `id` of the `needs` that the plugin holds for this session.
    pub needs_id: Option<String>,
    /// Whether a TUI shows the session, and so a `question` in a dialog.
    #[serde(default)]
    pub is_in_tui: bool,
    /// Sent when the handler may run a hook whose event has `transcriptPath`.
    pub transcript: Option<Transcript>,
}

/// What the plugin keeps for the binary without reading it, by what it belongs to.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Memories {
    pub directory: Map<String, Value>,
    /// Shared by a top-level session and its subagents.
    pub root: Map<String, Value>,
    pub session: Map<String, Value>,
}

/// The version is checked first, since a later version's request may have any shape.
pub fn check_version(request: &Map<String, Value>) -> Result<(), Refusal> {
    match request.get("protocol").and_then(Value::as_u64) {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => Err(Refusal {
            code: "newer-protocol",
            message: format!(
                "the plugin speaks protocol {newer}, and this binary only {VERSION}; \
                 upgrade the jumpseat binary"
            ),
        }),
        _ => Err(Refusal::bad_request(format!(
            "the request needs `\"protocol\": {VERSION}`; docs/cli.md lists the fields"
        ))),
    }
}
