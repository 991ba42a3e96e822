//! The edits that make a header one that every client reads as jumpseat does.

use serde_json::Value;

use super::locate::HeaderLines;
use super::repair::{as_meant, is_filler, without_comment};
use super::split::Layout;
use super::yaml::{self, Budget};
use crate::diagnostic::{Edit, Position};

/// As valid YAML, on one line. Single quotes leave a backslash as it is.
pub fn quoted(value: &Value) -> String {
    match value {
        Value::String(text) if !text.contains('\'') && !text.contains(char::is_control) => {
            format!("'{text}'")
        }
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(quoted).collect::<Vec<_>>().join(", ")
        ),
        other => other.to_string(),
    }
}

impl HeaderLines {
    /// Replaces `written`, a value that starts on the line `index`. `None` if a comment would be lost.
    pub fn replacement(&self, index: usize, written: &str, value: &Value) -> Option<Edit> {
        let mut lines: Vec<&str> = written.lines().collect();
        while lines.last().is_some_and(|line| is_filler(line)) {
            lines.pop();
        }
        if lines.len() > 1
            && lines
                .iter()
                .any(|line| is_filler(line) || line.contains(" # "))
        {
            return None;
        }
        let line = self.text.lines().nth(index)?.trim_end();
        let before = line.strip_suffix(lines.first()?)?;
        let whole = lines.join("\n");
        let old = without_comment(whole.trim_end());
        let start = Position {
            line: self.first_line + index,
            column: 1,
        }
        .after(before);
        Some(Edit::within(old, start, 0..old.len(), quoted(value)))
    }

    /// Quotes a value that is not valid YAML, and gives the fix up if its line would still not be.
    pub fn quoting(&self, index: usize, written: &str) -> Option<Edit> {
        if has_quotes_in_doubt(without_comment(written.trim())) {
            return None;
        }
        let edit = self.replacement(index, written, &as_meant(written))?;
        let before: String = self
            .text
            .lines()
            .nth(index)?
            .chars()
            .take(edit.span.column - 1)
            .collect();
        // Quoted, a list that was never closed would be one strange item.
        if written.starts_with('[') && !written.contains(']') {
            return None;
        }
        let is_spaced = before.trim_end().ends_with([':', '-']) && before.ends_with(' ');
        let is_valid =
            yaml::parse(&format!("{before}{}", edit.text), &mut Budget::default()).is_ok();
        (is_spaced && is_valid).then_some(edit)
    }
}

/// `"a" or "b"`, whose outer quotes may be part of the text, and `"a \"b\" \d"`, with escapes that may be meant.
fn has_quotes_in_doubt(written: &str) -> bool {
    let Value::String(inner) = as_meant(written) else {
        return false;
    };
    let Some(quote) = written
        .chars()
        .next()
        .filter(|first| ['"', '\''].contains(first) && written.ends_with(*first))
    else {
        return false;
    };
    let Some((before, after)) = inner.split_once(quote) else {
        return false;
    };
    let closes_a_quotation = !before.ends_with(' ') && !after.starts_with(char::is_alphanumeric);
    closes_a_quotation || inner.contains("\\\"")
}

/// Moves a displaced header to the top. Comments go below it, and a code fence around it goes.
pub fn header_to_top(text: &str, layout: &Layout) -> Option<Vec<Edit>> {
    let Layout::Header { yaml, body, .. } = layout else {
        return None;
    };
    let opening = text[..yaml.start].rfind("---")?;
    let closing_end = yaml.end + text[yaml.end..].find('\n')? + 1;
    // An indented header would still not be seen.
    if !text[yaml.end..].starts_with("---") {
        return None;
    }
    let last_before = text[..opening]
        .trim_end()
        .lines()
        .last()
        .unwrap_or_default()
        .trim_start();
    let fence =
        &last_before[..last_before.len() - last_before.trim_start_matches(['`', '~']).len()];
    // With more such fences in the body, the one that closes the first is in doubt.
    let closes_at_once = body.start > closing_end;
    if !fence.is_empty()
        && !closes_at_once
        && text[body.clone()]
            .lines()
            .any(|line| line.trim_start().starts_with(fence))
    {
        return None;
    }
    let comments = text[..opening]
        .rfind("-->")
        .map_or("", |end| text[..end + "-->".len()].trim_start());
    let below = if comments.is_empty() {
        String::new()
    } else {
        format!("{comments}\n")
    };
    let edit = |bytes, new: &str| Edit::within(text, Position::default(), bytes, new);
    let mut edits = vec![
        edit(0..opening, ""),
        edit(closing_end..body.start, &below),
        edit(body.end..text.len(), ""),
    ];
    edits.retain(|edit| edit.old != edit.text);
    Some(edits)
}
