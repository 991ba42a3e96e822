//! Sending a long text once: under the key of the hook's own client, and again only under keys that
//! its code names. A script that passes its input as an argument fails at 128 KiB, often in silence.

use serde_json::Value;

use super::detect::{ARGS_KEYS, RESULT_KEYS, TEXT_KEYS};
use crate::hooks::clients::Vocabulary;
use crate::hooks::{Event, Hook, Spelling};
use crate::tools::Tool;

const LONG_TEXT: usize = 8 << 10;

pub fn drop_copies(payload: &mut Value, hook: &Hook, tool: Option<&Tool>) {
    let vocabulary = hook.vocabulary();
    let is_camel = vocabulary == Vocabulary::Copilot && hook.spelling == Spelling::Camel;
    let (args_key, result_key) = match vocabulary {
        Vocabulary::Copilot if hook.event == Event::PermissionRequest => ("toolInput", ""),
        Vocabulary::Copilot if is_camel => ("toolArgs", "toolResult"),
        Vocabulary::Copilot => ("tool_input", "tool_result"),
        Vocabulary::Vscode | Vocabulary::Claude => ("tool_input", "tool_response"),
    };
    drop_all_but(payload, &ARGS_KEYS, args_key, hook);
    drop_all_but(payload, &RESULT_KEYS, result_key, hook);
    for keys @ [camel, snake] in TEXT_KEYS {
        drop_all_but(payload, &keys, if is_camel { camel } else { snake }, hook);
    }
    for arg in tool.into_iter().flat_map(|tool| tool.args) {
        let own = match vocabulary {
            Vocabulary::Copilot => None,
            Vocabulary::Vscode => arg.aliases.first(),
            Vocabulary::Claude => arg.aliases.last(),
        };
        let keys = [&[arg.copilot], arg.aliases].concat();
        let named = keys.iter().find(|key| hook.format.names_key(key));
        // `toolArgs` has Copilot's keys alone.
        for holder in ["tool_input", "toolInput"] {
            let kept = if holder == args_key {
                own
            } else {
                named.or(own)
            };
            if let Some(input) = payload.get_mut(holder) {
                drop_all_but(input, &keys, kept.unwrap_or(&arg.copilot), hook);
            }
        }
    }
}

/// Drops the long texts under `keys`, except under `own` and those that the hook's code names.
fn drop_all_but(holder: &mut Value, keys: &[&str], own: &str, hook: &Hook) {
    let Value::Object(holder) = holder else {
        return;
    };
    holder.retain(|key, value| {
        let is_a_copy = keys.contains(&key.as_str()) && key != own && !hook.format.names_key(key);
        !is_a_copy || without_long_texts(value)
    });
}

/// Removes the long texts inside `value`. Returns false if it is one itself.
fn without_long_texts(value: &mut Value) -> bool {
    match value {
        Value::String(text) => return text.len() <= LONG_TEXT,
        Value::Object(inner) => inner.retain(|_, value| without_long_texts(value)),
        Value::Array(items) => items.retain_mut(without_long_texts),
        _ => {}
    }
    true
}
