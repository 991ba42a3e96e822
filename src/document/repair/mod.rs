//! Reading front matter that is not valid YAML as its author meant it.
//!
//! Each top-level key is parsed alone, so that an error in one cannot swallow the next.

mod value;

use serde_json::Value;

pub use value::{as_meant, is_balanced, split_commas, without_comment};

use super::yaml::{self, Budget, Repeat, YamlError};

/// In the examples of a description, these start a line of its text.
const PROSE_LABELS: [&str; 8] = [
    "Context",
    "user",
    "User",
    "assistant",
    "Assistant",
    "Example",
    "Examples",
    "Note",
];

/// One top-level key with the lines that belong to it.
pub struct Field {
    pub key: String,
    /// Counted from the header's first line, which is 0.
    pub line: usize,
    /// `None` when even repair could not read it.
    pub value: Option<Value>,
    /// The header lines whose values were turned into text.
    pub repaired_lines: Vec<usize>,
    /// Those values as written, each with its first line.
    pub repaired_values: Vec<(usize, String)>,
    /// Keys that came again inside the value.
    pub repeats: Vec<Repeat>,
}

pub enum Unrepairable {
    /// Prose inside the header, on this line: its closing `---` is probably missing.
    Prose(usize),
    TooComplex,
}

/// Splits `key: value`, also when the space is missing, the key is quoted, or `=` stands for the
/// colon.
pub fn key_of(line: &str) -> Option<(&str, &str)> {
    let before_colon = line.split(':').next().unwrap_or(line);
    let (key, value) = if before_colon.contains(" = ") {
        line.split_once(" = ")?
    } else {
        line.split_once(':')?
    };
    let key = key.trim_end().trim_matches(['"', '\'']);
    let is_word = !key.is_empty()
        && key
            .chars()
            .all(|c| c.is_alphanumeric() || "_-$.".contains(c));
    let is_list_item = key.starts_with('-');
    let is_url = value.starts_with("//");
    if !is_word || is_list_item || is_url {
        return None;
    }
    Some((key, value.trim()))
}

pub fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// Blank, or a comment.
pub fn is_filler(line: &str) -> bool {
    matches!(line.trim_start().chars().next(), None | Some('#'))
}

pub fn fields(header: &str) -> Result<Vec<Field>, Unrepairable> {
    let lines = without_margin(header);
    let starts = field_starts(&lines)?;
    let mut fields = Vec::new();
    let mut budget = Budget::default();
    for (index, start) in starts.iter().enumerate() {
        let end = starts.get(index + 1).map_or(lines.len(), |next| next.line);
        fields.push(field(start, &lines[start.line..end], &mut budget)?);
    }
    Ok(fields)
}

/// The lines, less the indent of the first that has content.
fn without_margin(header: &str) -> Vec<&str> {
    let first = header.lines().find(|line| !is_filler(line));
    let margin = first.map_or(0, indent_of);
    header
        .lines()
        .map(|line| &line[indent_of(line).min(margin)..])
        .collect()
}

struct FieldStart<'a> {
    key: &'a str,
    line: usize,
}

fn field_starts<'a>(lines: &[&'a str]) -> Result<Vec<FieldStart<'a>>, Unrepairable> {
    let mut starts = Vec::new();
    let mut description_end = None;
    for (index, line) in lines.iter().enumerate() {
        if is_filler(line) || indent_of(line) > 0 {
            continue;
        }
        let is_in_description = starts
            .last()
            .is_some_and(|last: &FieldStart| last.key == "description");
        if is_in_description
            && index <= *description_end.get_or_insert_with(|| last_line_of_prose(lines, index))
        {
            continue;
        }
        if let Some((key, _)) = key_of(line) {
            starts.push(FieldStart { key, line: index });
            continue;
        }
        // A line without a key goes on with the value above it. After a gap, only a list item or a
        // closing bracket can.
        let follows_gap = index > 0 && is_filler(lines[index - 1]);
        let continues_value = !follows_gap || line.starts_with(['-', ']', '}']);
        if starts.is_empty() || line.trim() == "..." || !continues_value {
            return Err(Unrepairable::Prose(index));
        }
    }
    Ok(starts)
}

/// How far a description runs on from the line `from`, over blank lines and examples. It is 0 where
/// the text may be a body, whose header lacks its closing `---`.
fn last_line_of_prose(lines: &[&str], from: usize) -> usize {
    let (mut last, mut has_example) = (0, false);
    for (index, line) in lines.iter().enumerate().skip(from) {
        if line.starts_with("# ") || line.starts_with("##") {
            return 0;
        }
        if is_filler(line) || indent_of(line) > 0 {
            continue;
        }
        if key_of(line).is_some_and(|(key, _)| !PROSE_LABELS.contains(&key)) {
            return last;
        }
        has_example |= line.contains("<example>");
        last = index;
    }
    if has_example { last } else { 0 }
}

fn field(start: &FieldStart, lines: &[&str], budget: &mut Budget) -> Result<Field, Unrepairable> {
    let mut repeats = Vec::new();
    let mut value = value_in(&lines.join("\n"), start.key, &mut repeats, budget)?;
    let mut repaired_lines = Vec::new();
    let mut repaired_values = Vec::new();
    if value.is_none() {
        let rewritten = quote_invalid_values(lines, budget);
        value = value_in(&rewritten.yaml, start.key, &mut repeats, budget)?;
        for (index, written) in rewritten.changed_lines {
            repaired_lines.push(start.line + index);
            repaired_values.push((start.line + index, written));
        }
        if repaired_lines.is_empty() {
            repaired_lines.push(start.line);
        }
    }
    Ok(Field {
        key: start.key.to_owned(),
        line: start.line,
        value,
        repaired_lines,
        repaired_values,
        repeats,
    })
}

fn value_in(
    yaml: &str,
    key: &str,
    repeats: &mut Vec<Repeat>,
    budget: &mut Budget,
) -> Result<Option<Value>, Unrepairable> {
    match yaml::parse(yaml, budget) {
        Ok(parsed) => {
            *repeats = parsed.repeats;
            Ok(parsed.value.get(key).cloned())
        }
        Err(YamlError::Syntax { .. }) => Ok(None),
        Err(YamlError::TooComplex) => Err(Unrepairable::TooComplex),
    }
}

#[derive(Default)]
struct Rewritten {
    yaml: String,
    changed_lines: Vec<(usize, String)>,
}

/// Rewrites each value of one field that does not parse alone: `prompt: Use this: <dir>` becomes
/// `prompt: "Use this: <dir>"`.
fn quote_invalid_values(lines: &[&str], budget: &mut Budget) -> Rewritten {
    let lines: Vec<String> = lines.iter().map(|line| untabbed(line)).collect();
    let mut rewritten = Rewritten::default();
    let mut next = 0;
    while let Some(line) = lines.get(next) {
        let first = next;
        next += 1;
        let level = if first == 0 {
            Level::Top
        } else {
            Level::Nested
        };
        let parts = Parts::of(line, level);
        let mut value = parts.value.to_owned();
        let starts_below = first == 0 && lines.get(next).is_some_and(|below| is_bare_text(below));
        if !is_filler(parts.value) || starts_below {
            while let Some(line) = lines.get(next)
                && parts.goes_on_over(line)
            {
                value.push('\n');
                value.push_str(line);
                next += 1;
            }
            let alone = format!("{}key: {value}", " ".repeat(parts.depth));
            if yaml::parse(&alone, budget).is_err() {
                rewritten.changed_lines.push((first, value.clone()));
                value = as_meant(&value).to_string();
            }
        }
        rewritten.yaml += &format!("{}{value}\n", parts.lead);
    }
    rewritten
}

/// Not indented, and no item of a list.
fn is_bare_text(line: &str) -> bool {
    line.starts_with(char::is_alphanumeric)
}

fn untabbed(line: &str) -> String {
    let (indent, rest) = line.split_at(indent_of(line));
    indent.replace('\t', "  ") + rest
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Top,
    Nested,
}

/// A line taken apart: `  - label: Go` has the lead `  - label: `, the value `Go` and a depth of 4.
struct Parts<'a> {
    /// The indent, dash and key.
    lead: String,
    value: &'a str,
    /// The indent that a further line of the value must exceed.
    depth: usize,
    level: Level,
}

impl<'a> Parts<'a> {
    fn of(line: &'a str, level: Level) -> Self {
        let indent = indent_of(line);
        let mut content = &line[indent..];
        if let Some(item) = content.strip_prefix("- ") {
            content = item.trim_start();
        }
        let lead = &line[..line.len() - content.len()];
        // Deeper down, `server:tool` is a list item and not a key with its space missing.
        let may_have_key = level == Level::Top || has_space_after_colon(content);
        if may_have_key && let Some((key, value)) = key_of(content) {
            return Self {
                lead: format!("{lead}{key}: "),
                value,
                depth: lead.len(),
                level,
            };
        }
        Self {
            lead: lead.to_owned(),
            value: content,
            depth: indent,
            level,
        }
    }

    /// A value takes the lines that are indented further. A top-level one takes all that are left.
    fn goes_on_over(&self, line: &str) -> bool {
        self.level == Level::Top || line.trim().is_empty() || indent_of(line) > self.depth
    }
}

fn has_space_after_colon(text: &str) -> bool {
    match text.split_once(':') {
        Some((_, after)) => after.is_empty() || after.starts_with(char::is_whitespace),
        None => false,
    }
}
