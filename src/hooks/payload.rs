//! A hook's stdin: one line that scripts written for Copilot CLI, VS Code and Claude can all read.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Map, Value, json};

use super::dialect::Form;
use super::long_text::drop_unnamed_copies;
use super::{Event, Fields, Hook, Spelling};
use crate::sys::paths::with_slashes;
use crate::tools::View;
use crate::workspace::Workspace;
use crate::workspace::settings::ArgsForm;

/// Copilot's camelCase fields, each with its twin under a PascalCase event.
pub const TWINS: [(&str, &str); 17] = [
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
    for (camel, snake) in TWINS {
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
    form: &Form,
) -> String {
    let mut payload = given_fields(workspace, fields);
    for (camel, snake) in TWINS {
        if let Some(value) = payload.get(camel) {
            payload[snake] = value.clone();
        }
    }
    payload["timestamp"] = timestamp(hook.spelling);

    payload["hook_event_name"] = json!(event.pascal());
    payload["hookEventName"] = json!(event.pascal());
    if let Some(view) = view {
        add_tool_call(&mut payload, view, form);
    }
    if let Some(result) = &fields.tool_result {
        payload["tool_result"] = result.in_snake_case();
        payload["tool_response"] = json!(result.text_result_for_llm);
    }
    if let Some(view) = view {
        drop_unnamed_copies(&mut payload, view.tool, &hook.dialect, hook.spelling);
    }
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
        Spelling::Pascal => json!(humantime::format_rfc3339_millis(now).to_string()),
        Spelling::Camel => {
            let since_epoch = now.duration_since(UNIX_EPOCH).unwrap_or_default();
            json!(since_epoch.as_millis() as u64)
        }
    }
}

fn add_tool_call(payload: &mut Value, view: &View, form: &Form) {
    let respelt = form.backslashes.then(|| view.with_backslashes());
    let view = respelt.as_ref().unwrap_or(view);
    let name = form.name_of(view);
    payload["toolName"] = json!(form.camel_name_of(view));
    payload["toolArgs"] = if form.tool_args == ArgsForm::String && !view.args.is_string() {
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
