//! The plugin's side of the protocol.

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox, assert_refused, items, text};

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

    pub fn send(&mut self, handler: &str, input: Value) -> Value {
        let response = self.ask(handler, input);
        self.apply(&response);
        response
    }

    pub fn ask(&self, handler: &str, input: Value) -> Value {
        let ran = self.run(handler, input);
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        ran.json()
    }

    /// For a request that may be refused.
    pub fn run(&self, handler: &str, input: Value) -> Ran {
        let mut request = self.request.clone();
        request["input"] = input;
        self.sandbox
            .run(&["opencode", handler], &request.to_string())
    }

    /// The plugin's first call, which belongs to no session.
    pub fn start(&mut self) -> Value {
        let session = self.request["session"].take();
        let response = self.ask("start", json!({}));
        self.request["session"] = session;
        self.apply(&response);
        response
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

pub fn told(response: &Value) -> String {
    format!("{}{}", response["news"], response["notices"])
}

impl Session<'_> {
    /// Another top-level session than `main`.
    pub fn named(mut self, id: &str) -> Self {
        self.request["session"] = json!({"id": id, "rootId": id});
        self
    }

    /// Begins a turn, and returns what the user is told.
    pub fn say(&mut self, text: &str) -> String {
        told(&self.send("user-message", json!({"text": text})))
    }

    pub fn end_turn(&mut self) -> String {
        told(&self.send("event", json!({"type": "turnEnd"})))
    }

    pub fn verdict(&mut self, command: &str) -> Value {
        self.send("before-tool", shell(command))["output"].take()
    }

    /// Only the guard against that word may deny it.
    #[track_caller]
    pub fn denies(&mut self, word: &str) -> bool {
        let verdict = self.verdict(word);
        let is_denied = verdict["refusal"].is_string();
        if is_denied {
            assert_refused(&verdict, &format!("no {word}"));
        }
        is_denied
    }

    pub fn command(&mut self, name: &str) -> String {
        text(&self.send("own-command", json!({"text": name}))["output"]["report"]).to_owned()
    }
}

/// The response of `opencode start` on OpenCode 2.
pub fn start(sandbox: &Sandbox) -> Value {
    Session::on(sandbox, "opencode-2").start()
}

/// The agents of a response of `opencode start`, as a request lists them.
pub fn roster(started: &Value) -> Value {
    let agents = items(&started["registration"]["agents"]);
    agents.map(|agent| agent["entry"].clone()).collect()
}

/// The response to the first message of a session on OpenCode 2.
pub fn first_message(sandbox: &Sandbox, text: &str) -> Value {
    Session::on(sandbox, "opencode-2").send("user-message", json!({"text": text}))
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
