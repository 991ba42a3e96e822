//! A hook's stdin: one line that scripts written for Copilot CLI, VS Code and Claude can all read.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Map, Value, json};

use super::request::Fields;
use super::{Event, Hook};
use crate::tools::View;
use crate::workspace::Workspace;
use crate::workspace::settings::ArgsForm;

/// Copilot's camelCase fields, each with its twin under a PascalCase event.
const TWINS: [(&str, &str); 17] = [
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

impl Fields {
    /// Fills in what `event` always has, so that a bare event name makes a plausible run.
    pub fn complete(&mut self, event: Event, continuations: usize) {
        self.session_id
            .get_or_insert_with(|| "00000000-0000-4000-8000-000000000000".to_owned());
        if event.is_about_tool() {
            let is_shell = *self.tool_name.get_or_insert_with(|| "bash".to_owned()) == "bash";
            self.tool_args.get_or_insert_with(|| {
                if is_shell {
                    json!({"command": "echo hello"})
                } else {
                    json!({})
                }
            });
        }
        match event {
            Event::UserPromptSubmitted => {
                self.prompt.get_or_insert_with(|| "hello".to_owned());
            }
            Event::PostToolUse => drop(self.tool_result.get_or_insert_default()),
            Event::SubagentStop => drop(self.response.get_or_insert_default()),
            _ => {}
        }
        let mut defaults = match event {
            Event::SessionStart => {
                vec![("source", json!("new")), ("initialPrompt", json!("hello"))]
            }
            Event::PostToolUseFailure => vec![("error", json!("The tool failed"))],
            Event::AgentStop | Event::SubagentStop => {
                vec![
                    ("stopReason", json!("end_turn")),
                    ("stop_hook_active", json!(continuations > 0)),
                ]
            }
            Event::PreCompact => vec![
                ("trigger", json!("manual")),
                ("customInstructions", json!("")),
            ],
            Event::ErrorOccurred => vec![
                (
                    "error",
                    json!({"message": "The model call failed", "name": "Error"}),
                ),
                ("errorContext", json!("model_call")),
                ("recoverable", json!(true)),
            ],
            Event::SessionEnd => vec![("reason", json!("complete"))],
            _ => Vec::new(),
        };
        if event.is_about_subagent() {
            let name = self.agent_name.get_or_insert_with(|| "general".to_owned());
            defaults.extend([
                ("agentId", json!("subagent")),
                ("agentType", json!(name)),
                ("parentAgentId", json!(self.session_id)),
            ]);
        }
        for (key, value) in defaults {
            self.other.entry(key).or_insert(value);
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
    let Value::Object(mut payload) = json!(fields) else {
        return String::new();
    };
    payload.retain(|_, value| !value.is_null());
    for (camel, snake) in TWINS {
        payload.extend(
            payload
                .get(camel)
                .cloned()
                .map(|value| (snake.to_owned(), value)),
        );
    }
    let now = SystemTime::now();
    let timestamp = match hook.pascal {
        true => json!(humantime::format_rfc3339_millis(now).to_string()),
        false => json!(
            now.duration_since(UNIX_EPOCH)
                .unwrap_or_default()
                .as_millis() as u64
        ),
    };
    let cwd = json!(workspace.start.to_string_lossy());
    let mut added = vec![
        ("timestamp", timestamp),
        ("cwd", cwd),
        ("hook_event_name", json!(event.pascal())),
        ("hookEventName", json!(event.pascal())),
    ];
    if let Some(view) = view {
        let dialect = &hook.dialect;
        let tool_name = view
            .tool
            .map_or(view.name.as_str(), |tool| dialect.name_of(tool));
        let as_string = dialect.tool_args == ArgsForm::String && !view.args.is_string();
        added.extend([
            (
                "toolName",
                json!(if dialect.vscode_tool_name {
                    tool_name
                } else {
                    &view.name
                }),
            ),
            (
                "toolArgs",
                if as_string {
                    json!(view.args.to_string())
                } else {
                    view.args.clone()
                },
            ),
            ("tool_name", json!(tool_name)),
            ("tool_input", view.input.clone()),
            ("toolInput", view.input.clone()),
        ]);
    }
    if let Some(result) = &fields.tool_result {
        let snake_case = json!({"result_type": result.result_type, "text_result_for_llm": result.text_result_for_llm});
        added.extend([
            ("tool_result", snake_case),
            ("tool_response", json!(result.text_result_for_llm)),
        ]);
    }
    payload.extend(
        added
            .into_iter()
            .map(|(key, value)| (key.to_owned(), value)),
    );
    // The newline lets a script use `read`.
    format!("{}\n", Value::Object(payload))
}
