//! The JSON Schema of a hook file, for completion in editors. It has Copilot's strict form, and not all
//! that jumpseat forgives.

use serde_json::{Map, Value, json};

use crate::hooks::Event;
use crate::hooks::event::UNSUPPORTED;

pub fn file_schema() -> Value {
    let entries = json!({"type": "array", "items": {"$ref": "#/definitions/entry"}});
    let names = Event::names().chain(UNSUPPORTED);
    let events = Map::from_iter(names.map(|name| (name.to_owned(), entries.clone())));
    let text = |description: &str| json!({"type": "string", "description": description});
    let seconds = |description: &str| json!({"type": "number", "exclusiveMinimum": 0, "description": description});
    let entry = json!({
        "type": {"enum": ["command", "http", "prompt"], "description": "jumpseat runs only `command` hooks."},
        "bash": text("The command on Linux and macOS."),
        "powershell": text("The command on Windows."),
        "command": text("The command on each system that has none of its own."),
        "linux": text("VS Code's key for the command on Linux."),
        "osx": text("VS Code's key for the command on macOS."),
        "windows": text("VS Code's key for the command on Windows."),
        "exec": text("A program to start with no shell."),
        "args": {"type": "array", "items": {"type": "string"}, "description": "The arguments of `exec`."},
        "cwd": text("The folder to run in, from the project root."),
        "env": {"type": "object", "additionalProperties": {"type": "string"}, "description": "Variables to add."},
        "timeoutSec": seconds("How long it may run. Default: 30."),
        "timeout": seconds("VS Code's key for `timeoutSec`."),
        "matcher": {"type": "string", "minLength": 1, "description": "A regular expression for a tool's whole name, such as `bash|edit`."},
        "hooks": entries,
    });
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A GitHub Copilot hook file",
        "type": "object",
        "required": ["hooks"],
        "properties": {
            "version": {"const": 1},
            "disableAllHooks": {"type": "boolean", "description": "Turns off the hooks of this file."},
            "hooks": {"type": "object", "properties": events, "additionalProperties": false},
        },
        "definitions": {"entry": {"type": "object", "properties": entry}},
    })
}

#[test]
fn the_schema_has_each_key_of_an_entry() {
    let mut keys = json!(super::raw_entry::RawEntry::default());
    let mut described = file_schema()["definitions"]["entry"]["properties"].take();
    keys.sort_all_objects();
    described.sort_all_objects();
    assert!(
        keys.as_object()
            .unwrap()
            .keys()
            .eq(described.as_object().unwrap().keys())
    );
}
