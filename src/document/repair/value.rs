//! Reading one value that is not valid YAML, as text or as a list.

use serde_json::Value;

use super::is_filler;

/// `[**/*.ts, '*.py']` and `"*.ts", "*.py"` are lists. All else is text, folded onto one line.
pub fn as_meant(written: &str) -> Value {
    let lines: Vec<&str> = written
        .lines()
        .filter(|line| !is_filler(line))
        .map(str::trim)
        .skip_while(|line| matches!(*line, ">" | ">-" | "|" | "|-"))
        .collect();
    let folded = lines.join(" ");
    let text = without_comment(&folded);
    if let Some(opened) = text.strip_prefix('[')
        && let Some(inner) = opened.strip_suffix(']')
        && is_balanced(inner)
    {
        return split_commas(inner).into_iter().map(unquoted).collect();
    }
    let items = split_commas(text);
    if items.len() > 1 && items.iter().all(|item| is_quoted(item)) {
        return items.into_iter().map(unquoted).collect();
    }
    unquoted(text).into()
}

/// In prose a `#` is text (`issue #12`), so only one that stands alone starts a comment.
pub fn without_comment(text: &str) -> &str {
    if is_quoted(text) {
        return text;
    }
    text.split(" # ").next().unwrap_or(text).trim_end()
}

fn is_quoted(text: &str) -> bool {
    matches!(text.as_bytes(), [b'"', .., b'"'] | [b'\'', .., b'\''])
}

fn unquoted(text: &str) -> &str {
    if is_quoted(text) {
        &text[1..text.len() - 1]
    } else {
        text
    }
}

/// Whether its `[` and `]` pair up.
pub fn is_balanced(text: &str) -> bool {
    let mut depth = 0_usize;
    for byte in text.bytes() {
        match byte {
            b'[' => depth += 1,
            b']' if depth == 0 => return false,
            b']' => depth -= 1,
            _ => {}
        }
    }
    depth == 0
}

/// Splits on the commas outside `{}` and `[]`, and drops empty items: `*.{a,b}, [,]x,` gives
/// `*.{a,b}` and `[,]x`.
pub fn split_commas(text: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut item_start = 0;
    let mut open_braces = 0_usize;
    let mut in_class = false;
    let mut is_escaped = false;
    for (offset, character) in text.char_indices() {
        match character {
            _ if is_escaped => is_escaped = false,
            ']' if in_class => in_class = false,
            _ if in_class => {}
            '\\' => is_escaped = true,
            '[' => in_class = true,
            '{' => open_braces += 1,
            '}' => open_braces = open_braces.saturating_sub(1),
            ',' if open_braces == 0 => {
                items.push(text[item_start..offset].trim());
                item_start = offset + 1;
            }
            _ => {}
        }
    }
    items.push(text[item_start..].trim());
    items.retain(|item| !item.is_empty());
    items
}
