//! The plugin's side of the protocol.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// One session on one host, with all that the plugin would keep for it.
pub struct Session<'a> {
    sandbox: &'a Sandbox,
    pub request: Value,
}

impl<'a> Session<'a> {
    pub fn on(sandbox: &'a Sandbox, host: &str) -> Self {
        let request = json!({
            "protocol": 1,
            "host": host,
            "session": {"id": "main", "rootId": "main"},
            "memory": {"directory": {}, "root": {}, "session": {}},
        });
        Self { sandbox, request }
    }

    pub fn send(&mut self, moment: &str, input: Value) -> Value {
        let response = self.ask(moment, input);
        self.apply(&response);
        response
    }

    pub fn ask(&self, moment: &str, input: Value) -> Value {
        let mut request = self.request.clone();
        request["input"] = input;
        self.sandbox.ask(&["opencode", moment], request)
    }

    pub fn apply(&mut self, response: &Value) {
        for (scope, changes) in response["remember"].as_object().unwrap() {
            remember(&mut self.request["memory"][scope], changes);
        }
        if let Some(id) = response["needs"].get("id") {
            self.request["session"]["needsId"] = id.clone();
        }
    }
}

/// Applies one scope of a response's `remember` to that scope of the memory.
pub fn remember(memory: &mut Value, changes: &Value) {
    let memory = memory.as_object_mut().unwrap();
    for (key, value) in changes.as_object().unwrap() {
        if value.is_null() {
            memory.remove(key);
        } else {
            memory.insert(key.clone(), value.clone());
        }
    }
}

pub fn shell(command: &str) -> Value {
    json!({"call": {"id": "1", "tool": "bash", "args": {"command": command}}})
}
