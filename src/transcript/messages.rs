//! A session's messages as the plugin carries them, in the same form from either host. Times are in
//! milliseconds since 1970.

use std::time::{SystemTime, UNIX_EPOCH};

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Transcript {
    /// Those of the top-level session and of its subagents.
    Conversations(Vec<Conversation>),
    /// Why they cannot be sent.
    Failure(String),
}

#[derive(Deserialize, JsonSchema)]
pub struct Conversation {
    /// The session's.
    pub id: String,
    pub messages: Vec<PastMessage>,
}

#[derive(Deserialize, JsonSchema)]
pub struct PastMessage {
    pub role: Role,
    pub id: String,
    pub time: u64,
    pub text: String,
    pub model: Option<String>,
    #[serde(default)]
    pub calls: Vec<PastCall>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    User,
    Assistant,
    /// What a compaction wrote.
    Summary,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PastCall {
    pub id: String,
    pub tool: String,
    /// As JSON text, so that nothing a model has written can make the request unreadable.
    pub args: String,
    pub time: u64,
    /// Absent while it runs.
    pub end: Option<CallEnd>,
    /// The session of the subagent that it started.
    pub subagent_id: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct CallEnd {
    pub time: u64,
    pub success: bool,
    /// Its result or its error.
    pub text: String,
}

impl Transcript {
    /// OpenCode 1 may run stop hooks before it has stored the last text of an answer.
    pub fn complete_answer(&mut self, session_id: &str, answer: &str) {
        let Self::Conversations(conversations) = self else {
            return;
        };
        let Some(own) = conversations.iter_mut().find(|own| own.id == session_id) else {
            return;
        };
        let is_answer = |message: &&mut PastMessage| message.role == Role::Assistant;
        let Some(last) = own.messages.iter_mut().rfind(is_answer) else {
            return;
        };
        if answer.starts_with(&last.text) {
            answer.clone_into(&mut last.text);
        } else if !last.text.ends_with(answer) {
            last.text = format!("{}\n{answer}", last.text.trim_end());
        }
    }
}

impl Conversation {
    /// A prompt, a tool call and an answer.
    pub(super) fn sample(id: &str) -> Self {
        let time = now();
        let message = |role, id: &str, text: &str, calls| PastMessage {
            role,
            id: id.to_owned(),
            time,
            text: text.to_owned(),
            model: Some("sample".to_owned()),
            calls,
        };
        let call = PastCall {
            id: "call".to_owned(),
            tool: "bash".to_owned(),
            args: r#"{"command": "echo hello"}"#.to_owned(),
            time,
            end: Some(CallEnd {
                time,
                success: true,
                text: "hello\n".to_owned(),
            }),
            subagent_id: None,
        };
        Self {
            id: id.to_owned(),
            messages: vec![
                message(Role::User, "prompt", "hello", Vec::new()),
                message(Role::Assistant, "step", "", vec![call]),
                message(Role::Assistant, "answer", "Done.", Vec::new()),
            ],
        }
    }
}

pub(super) fn now() -> u64 {
    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH);
    since_epoch.unwrap_or_default().as_millis() as u64
}
