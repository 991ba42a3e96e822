//! A hook's stdin: one line that scripts written for Copilot CLI, VS Code and Claude can all read.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Map, Value, json};

use super::{Fields, long_text};
use crate::hooks::clients::{ClientProfile, Vocabulary};
use crate::hooks::{Event, Hook, Spelling};
use crate::sys::paths::with_slashes;
use crate::sys::{SYSTEM, System};
use crate::text::iso_time;
use crate::tools::{Ability, View};
use crate::workspace::Workspace;
use crate::workspace::settings::ArgsForm;

/// Copilot's camelCase fields, each with its spelling under a PascalCase event.
pub const SPELLINGS: [(&str, &str); 17] = [
    ("sessionId", "session_id"),
    ("initialPrompt", "initial_prompt"),
    ("toolName", "tool_name"),
    ("toolArgs", "tool_input"),
    ("toolResult", "tool_result"),
    ("toolUseId", "tool_use_id"),
    ("transcriptPath", "transcript_path"),
    ("stopReason", "stop_reason"),
    ("agentId", "agent_id"),
    ("agentType", "agent_type"),
    ("parentAgentId", "parent_agent_id"),
    ("agentName", "agent_name"),
    ("agentDisplayName", "agent_display_name"),
    ("agentDescription", "agent_description"),
    ("response", "last_assistant_message"),
    ("customInstructions", "custom_instructions"),
    ("errorContext", "error_context"),
];

/// Renames the fields of a payload that was recorded under a PascalCase event.
pub fn camel_case_fields(request: &mut Map<String, Value>) {
    for (camel, snake) in SPELLINGS {
        if let Some(value) = request.shift_remove(snake) {
            request.entry(camel).or_insert(value);
        }
    }
}

pub fn stdin_line(
    workspace: &Workspace,
    event: Event,
    hook: &Hook,
    fields: &Fields,
    view: Option<&View>,
) -> String {
    let mut payload = given_fields(workspace, fields);
    for (camel, snake) in SPELLINGS {
        if let Some(value) = payload.get(camel) {
            payload[snake] = value.clone();
        }
    }
    payload["timestamp"] = timestamp(hook.spelling);

    payload["hook_event_name"] = json!(event.pascal());
    payload["hookEventName"] = json!(event.pascal());
    if let Some(view) = view {
        add_tool_call(&mut payload, view, hook);
    }
    if let Some(result) = &fields.tool_result {
        payload["tool_result"] = result.in_snake_case();
        payload["tool_response"] = json!(result.text_result_for_llm);
    }
    use_own_values(&mut payload, hook.profile());
    if hook.vocabulary() == Vocabulary::Claude {
        add_claudes_fields(&mut payload, view);
    }
    long_text::drop_copies(&mut payload, hook, view.and_then(|view| view.tool));
    // The newline lets a script use `read`.
    format!("{payload}\n")
}

/// Those that have a value, in camelCase, with `cwd`.
pub fn given_fields(workspace: &Workspace, fields: &Fields) -> Value {
    let mut payload = json!(fields);
    if let Some(given) = payload.as_object_mut() {
        given.retain(|_, value| !value.is_null());
    }
    payload["cwd"] = json!(with_slashes(&workspace.start));
    payload
}

pub fn timestamp(spelling: Spelling) -> Value {
    let now = SystemTime::now();
    match spelling {
        Spelling::Pascal => json!(iso_time(now)),
        Spelling::Camel => {
            let since_epoch = now.duration_since(UNIX_EPOCH).unwrap_or_default();
            json!(since_epoch.as_millis() as u64)
        }
    }
}

fn add_tool_call(payload: &mut Value, view: &View, hook: &Hook) {
    let format = &hook.format;
    let respelt = format.backslashes.then(|| view.with_backslashes());
    let view = respelt.as_ref().unwrap_or(view);
    let name = format.name_of(view, hook.written_for);
    payload["toolName"] = json!(format.camel_name_of(view, hook.written_for));
    payload["toolArgs"] = if format.tool_args == ArgsForm::String && !view.args.is_string() {
        json!(view.args.to_string())
    } else {
        view.args.clone()
    };
    let mut input = view.input.clone();
    if let (Some(_), Value::Object(input)) = (view.tool, &mut input) {
        for (key, value) in view.vscodes_own_args(name) {
            input.entry(key).or_insert(value);
        }
    }
    payload["tool_name"] = json!(name);
    payload["tool_input"] = input.clone();
    payload["toolInput"] = input;
}

pub fn use_own_values(payload: &mut Value, profile: &ClientProfile) {
    for renamed in profile.own_values {
        if let Some(Value::String(value)) = payload.get_mut(renamed.key) {
            *value = profile.own_value(renamed.key, value).to_owned();
        }
    }
}

pub fn add_claudes_fields(payload: &mut Value, view: Option<&View>) {
    // Claude's scripts expect a file on every event, so an event that has none gets an empty one.
    if payload.get("transcript_path").is_none() {
        let empty_file = if SYSTEM == System::Windows {
            "NUL"
        } else {
            "/dev/null"
        };
        payload["transcript_path"] = json!(empty_file);
    }
    payload["permission_mode"] = json!("default");
    let (Some(view), Some(response)) = (view, payload.get_mut("tool_response")) else {
        return;
    };
    let (text, path) = (response.take(), &view.args["path"]);
    *response = match view.tool.map(|tool| tool.ability) {
        Some(Ability::Shell) => json!({"stdout": text, "stderr": "", "interrupted": false}),
        Some(Ability::Read) => json!({"type": "text", "file": {"filePath": path, "content": text}}),
        Some(Ability::Edit) => json!({"filePath": path, "success": true, "output": text}),
        Some(_) => json!({"content": text}),
        None => json!([{"type": "text", "text": text}]),
    };
}
