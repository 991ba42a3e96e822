//! Leaving out the copies of a long text that a hook does not read. A script that passes its input
//! as an argument fails at 128 KiB, and often in silence.

use serde_json::Value;

use super::Spelling;
use super::dialect::Dialect;
use super::evidence::{ARGS_KEYS, RESULT_KEYS};
use crate::tools::Tool;
use crate::workspace::settings::ToolNames;

const LONG_TEXT: usize = 8 << 10;

/// One copy of each text always stays, for a script that searches its whole input.
pub fn drop_unnamed_copies(
    payload: &mut Value,
    tool: Option<&Tool>,
    dialect: &Dialect,
    spelling: Spelling,
) {
    if dialect.named_keys.is_none() {
        return;
    }
    for keys @ [camel, snake, _] in [ARGS_KEYS, RESULT_KEYS] {
        let usual = match spelling {
            Spelling::Camel => camel,
            Spelling::Pascal => snake,
        };
        for key in unread(&keys, usual, dialect) {
            drop_long_texts(payload, key);
        }
    }
    for arg in tool.into_iter().flat_map(|tool| tool.args) {
        if !arg.is_file_text {
            continue;
        }
        let keys = [&[arg.copilot], arg.aliases].concat();
        let usual = match dialect.likeliest.tool_names {
            ToolNames::Copilot => arg.copilot,
            ToolNames::Vscode => arg.aliases.first().unwrap_or(&arg.copilot),
        };
        // `toolArgs` has Copilot's key alone.
        for holder in ["tool_input", "toolInput"] {
            for key in unread(&keys, usual, dialect) {
                drop_long_texts(&mut payload[holder], key);
            }
        }
    }
}

/// Those of `keys` that the script does not name. If it names none, it is taken to read `usual`.
fn unread<'a>(keys: &[&'a str], usual: &str, dialect: &Dialect) -> Vec<&'a str> {
    let names_any = keys.iter().any(|key| dialect.names_key(key));
    let mut unread = keys.to_vec();
    unread.retain(|key| {
        if names_any {
            !dialect.names_key(key)
        } else {
            *key != usual
        }
    });
    unread
}

/// Removes the value of `key` if it is a long text, or else the long texts that it holds.
fn drop_long_texts(holder: &mut Value, key: &str) {
    let is_long = |value: &Value| value.as_str().is_some_and(|text| text.len() > LONG_TEXT);
    let Value::Object(holder) = holder else {
        return;
    };
    match holder.get_mut(key) {
        Some(Value::Object(inner)) => inner.retain(|_, value| !is_long(value)),
        Some(value) if is_long(value) => {
            holder.shift_remove(key);
        }
        _ => {}
    }
}
