//! Messages as the events of Copilot CLI 1.0.102, of which `tests/cases/events.jsonl` is a recording.
//! Keys keep Copilot's order, since scripts also read the lines with `grep`. Each line is like:
//!
//! `{"type":"user.message","data":{"content":"hi"},"id":"..","timestamp":"..","parentId":".."}`

use std::collections::HashMap;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::{Value, json};

use super::Origin;
use super::messages::{CallEnd, Conversation, PastCall, PastMessage, Role, now};
use crate::sys::paths::with_slashes;
use crate::text::{fingerprint, iso_time};
use crate::tools::{Call, Tool};

/// The end of the year 9999, after which a time cannot be written.
const LATEST_TIME: u64 = 253_402_300_799_999;

struct Event<'a> {
    kind: &'static str,
    data: Value,
    /// The subagent that it is about.
    agent_id: Option<&'a str>,
    id: String,
    time: u64,
}

/// A call under Copilot's names.
struct ShownCall<'a> {
    past: &'a PastCall,
    name: String,
    args: Value,
}

/// Makes the events of one conversation.
struct Writer<'a> {
    origin: &'a Origin<'a>,
    session_id: &'a str,
    /// For a subagent, the calls that gave it work.
    parent_calls: Vec<&'a PastCall>,
    events: Vec<Event<'a>>,
    /// The id of the last message from the user.
    interaction: &'a str,
    /// How many times the model has spoken since.
    turn: usize,
}

pub fn lines(origin: &Origin, conversations: &[Conversation]) -> String {
    let mut parent_calls = calls_by_subagent(conversations);
    let mut events = Vec::new();
    for conversation in conversations {
        let session_id = conversation.id.as_str();
        let mut writer = Writer {
            origin,
            session_id,
            parent_calls: parent_calls.remove(session_id).unwrap_or_default(),
            events: Vec::new(),
            interaction: "",
            turn: 0,
        };
        for message in &conversation.messages {
            writer.add_message(message);
        }
        events.append(&mut writer.events);
    }
    // This puts a subagent's events among its parent's.
    events.sort_by_key(|event| event.time);
    let start_time = events.first().map_or_else(now, |first| first.time);
    events.insert(0, session_start(origin, start_time));

    let mut lines = String::new();
    let mut previous_id = None;
    for event in events {
        let mut line = json!({"type": event.kind, "data": event.data});
        if let Some(agent_id) = event.agent_id {
            line["agentId"] = json!(agent_id);
        }
        line["id"] = json!(event.id);
        line["timestamp"] = json!(timestamp(event.time));
        line["parentId"] = json!(previous_id);
        lines.push_str(&format!("{line}\n"));
        previous_id = Some(event.id);
    }
    lines
}

fn calls_by_subagent(conversations: &[Conversation]) -> HashMap<&str, Vec<&PastCall>> {
    let mut calls: HashMap<&str, Vec<&PastCall>> = HashMap::new();
    for message in conversations.iter().flat_map(|each| &each.messages) {
        for call in &message.calls {
            if let Some(id) = &call.subagent_id {
                calls.entry(id).or_default().push(call);
            }
        }
    }
    calls
}

fn session_start(origin: &Origin, time: u64) -> Event<'static> {
    let data = json!({
        "sessionId": origin.root_id,
        "version": 1,
        "producer": "copilot-agent",
        "startTime": timestamp(time),
        "context": {"cwd": with_slashes(&origin.workspace.start)},
    });
    Event {
        kind: "session.start",
        data,
        agent_id: None,
        id: event_id(origin.root_id, "", 0),
        time,
    }
}

impl<'a> Writer<'a> {
    fn add_message(&mut self, message: &'a PastMessage) {
        match message.role {
            Role::User => {
                self.interaction = &message.id;
                self.turn = 0;
                let data = json!({
                    "content": message.text,
                    "transformedContent": message.text,
                    "messageId": message.id,
                    "interactionId": self.interaction,
                    "turnId": "0",
                });
                self.add("user.message", message.time, data);
            }
            Role::Assistant => {
                self.add_turn(message);
                self.turn += 1;
            }
            Role::Summary => {
                self.add("session.compaction_start", message.time, json!({}));
                let data = json!({"success": true, "summaryContent": message.text});
                self.add("session.compaction_complete", message.time, data);
            }
        }
    }

    /// To Copilot, a turn is one answer of the model and the calls in it.
    fn add_turn(&mut self, message: &'a PastMessage) {
        let (time, turn) = (message.time, self.turn.to_string());
        let mut calls = Vec::new();
        let mut requests = Vec::new();
        for past in &message.calls {
            let call = self.show(past);
            requests.push(json!({
                "toolCallId": past.id,
                "name": call.name,
                "arguments": call.args,
                "type": "function",
            }));
            calls.push(call);
        }
        let data = json!({"turnId": turn, "interactionId": self.interaction});
        self.add_to_turn("assistant.turn_start", time, data);
        let data = json!({
            "messageId": message.id,
            "originatingMessageId": self.interaction,
            "model": message.model,
            "content": message.text,
            "toolRequests": requests,
            "interactionId": self.interaction,
            "turnId": turn,
        });
        self.add_to_turn("assistant.message", time, data);

        for call in &calls {
            self.add_call_start(message, call);
        }
        calls.sort_by_key(|call| call.past.end.as_ref().map(|end| end.time));
        for call in &calls {
            if let Some(end) = &call.past.end {
                self.add_call_end(message, call, end);
            }
        }
        if calls.iter().all(|call| call.past.end.is_some()) {
            self.add_to_turn("assistant.turn_end", time, json!({"turnId": turn}));
        }
    }

    fn add_call_start(&mut self, message: &PastMessage, call: &ShownCall<'a>) {
        let data = json!({
            "toolCallId": call.past.id,
            "toolName": call.name,
            "arguments": call.args,
            "turnId": self.turn.to_string(),
            "model": message.model,
        });
        self.add_to_turn("tool.execution_start", call.past.time, data);
        if let Some(subagent_id) = &call.past.subagent_id {
            let mut data = subagent_names(call);
            data["agentDescription"] = call.args["description"].clone();
            data["agentType"] = call.args["agent_type"].clone();
            self.add_about(Some(subagent_id), "subagent.started", call.past.time, data);
        }
    }

    fn add_call_end(&mut self, message: &PastMessage, call: &ShownCall<'a>, end: &CallEnd) {
        let mut data = json!({
            "toolCallId": call.past.id,
            "model": message.model,
            "interactionId": self.interaction,
            "turnId": self.turn.to_string(),
            "success": end.success,
        });
        if end.success {
            data["result"] = json!({"content": end.text});
        } else {
            data["error"] = json!({"message": end.text, "code": "failure"});
        }
        self.add_to_turn("tool.execution_complete", end.time, data);
        if let Some(subagent_id) = &call.past.subagent_id
            && end.success
        {
            let data = subagent_names(call);
            self.add_about(Some(subagent_id), "subagent.completed", end.time, data);
        }
    }

    fn show(&self, past: &'a PastCall) -> ShownCall<'a> {
        let origin = self.origin;
        let (args, servers) = (json!(past.args), origin.mcp_servers);
        let call = Call::new(&past.tool, args, origin.host, servers, origin.workspace);
        // A hook is shown a patch file by file, but here it is one call, whose argument is its text.
        if let Some(tool) = Tool::named(&past.tool)
            && tool.copilot == "apply_patch"
            && let Some(patch) = call.args.get("patchText")
        {
            let (name, args) = (tool.copilot.to_owned(), patch.clone());
            return ShownCall { past, name, args };
        }
        let view = call.views().remove(0);
        let (name, args) = (view.name, view.args);
        ShownCall { past, name, args }
    }

    /// In a subagent's turn, each event names the call that it is working for.
    fn add_to_turn(&mut self, kind: &'static str, time: u64, mut data: Value) {
        let latest = self.parent_calls.iter().rfind(|call| call.time <= time);
        if let Some(call) = latest.or(self.parent_calls.first()) {
            data["parentToolCallId"] = json!(call.id);
        }
        self.add(kind, time, data);
    }

    fn add(&mut self, kind: &'static str, time: u64, data: Value) {
        let agent_id = Some(self.session_id).filter(|id| *id != self.origin.root_id);
        self.add_about(agent_id, kind, time, data);
    }

    fn add_about(&mut self, agent_id: Option<&'a str>, kind: &'static str, time: u64, data: Value) {
        // Time never runs backwards in a conversation, so sorting by it keeps this order.
        let earliest = self.events.last().map_or(0, |last| last.time);
        self.events.push(Event {
            kind,
            data,
            agent_id,
            id: event_id(self.session_id, self.interaction, self.events.len() + 1),
            time: time.max(earliest),
        });
    }
}

fn subagent_names(call: &ShownCall) -> Value {
    json!({
        "toolCallId": call.past.id,
        "agentName": call.args["agent_type"],
        "agentDisplayName": call.args["name"],
    })
}

/// Shaped like a UUID, and the same each time that the file is written, for a hook that remembers
/// how far it has read.
fn event_id(session_id: &str, interaction: &str, number: usize) -> String {
    let hash = fingerprint((session_id, interaction));
    let (first, second, third) = (&hash[..8], &hash[8..12], &hash[12..15]);
    format!("{first}-{second}-4{third}-8000-{number:012x}")
}

fn timestamp(time: u64) -> String {
    let time = UNIX_EPOCH + Duration::from_millis(time.min(LATEST_TIME));
    iso_time(time)
}
