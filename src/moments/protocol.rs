//! What every request and response holds, around the input and output of its moment.
//!
//! Plugin files are committed to projects, and outlive the binary that wrote them. So a version's
//! fields stay as they are, and a field that is added to a request is optional.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::needs::Needs;
use super::servers::ServerChange;
use super::start::Registration;
use crate::diagnostic::Refusal;
use crate::tools::Host;
use crate::transcript::Transcript;

const VERSION: u64 = 1;

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Request")]
#[schemars(transform = add_common_fields)]
pub struct Request<Input> {
    pub host: Host,
    /// What the plugin can do within this protocol. From 1 it runs MCP servers, carries notifications, hides tools on OpenCode 1 and sends steps with a write.
    #[serde(default)]
    pub revision: u32,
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
    /// The `id` of the needs that the plugin holds for this session.
    pub needs_id: Option<String>,
    /// When the moment may run a hook whose event has `transcriptPath`.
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

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Response")]
pub struct Response<Output> {
    // First, since the plugin knows a whole answer by it.
    pub output: Output,
    /// What the user should be told, once in a session.
    pub notices: Vec<String>,
    /// What the user should be told, even if they have been told the same before.
    pub news: Vec<String>,
    /// Whether the session's turn is open, so that its end has to be carried.
    pub is_busy: bool,
    /// The keys of `memory` that have changed. `null` removes one.
    pub remember: Memories,
    /// When it has changed.
    pub registration: Option<Registration>,
    /// For the plugin to apply, in its revision 1 or later.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub servers: Vec<ServerChange>,
    /// When they are not those of `needsId`.
    pub needs: Option<Needs>,
}

/// Comes before a request is read, since a later version's may have any shape.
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

#[cfg(test)]
pub use schema::Protocol;

/// The types from which `plugin/src/protocol.ts` is generated.
#[cfg(test)]
#[expect(dead_code, reason = "only their schema is used")]
mod schema {
    use super::*;
    use crate::moments::*;

    #[derive(JsonSchema)]
    pub struct Protocol {
        #[schemars(extend("const" = VERSION))]
        version: u64,
        request: Request<Value>,
        response: Response<Value>,
        moments: Moments,
    }

    /// By the subcommand of `jumpseat opencode`.
    #[derive(JsonSchema)]
    #[serde(rename_all = "kebab-case")]
    struct Moments {
        start: Exchange<Start>,
        user_message: Exchange<UserMessage>,
        model_request: Exchange<ModelRequest>,
        before_tool: Exchange<BeforeTool>,
        after_tool: Exchange<AfterTool>,
        stop: Exchange<Stop>,
        event: Exchange<SessionEvent>,
        own_tool: Exchange<OwnTool>,
        own_command: Exchange<OwnCommand>,
    }

    #[derive(JsonSchema)]
    #[schemars(inline)]
    struct Exchange<M: Moment> {
        input: M,
        output: M::Output,
    }
}
