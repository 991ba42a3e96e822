//! Reading front matter that is not valid YAML as its author meant it.
//!
//! Each top-level key is parsed alone, so that a fault in one cannot swallow the next.

use serde_json::Value;

use super::yaml::{self, Parsed, YamlError};

/// One top-level key with the lines that belong to it.
pub struct Field {
    pub key: String,
    /// Counted from the header's first line, which is 0.
    pub line: usize,
    /// `None` when even repair could not read it.
    pub value: Option<Value>,
    /// The header lines whose values were turned into text.
    pub repaired_lines: Vec<usize>,
}

pub enum Unrepairable {
    /// Prose inside the header, on this line: its closing `---` is probably missing.
    Prose(usize),
    TooComplex,
}

/// Splits `key: value`, also when the space is missing, the key is quoted, or `=` stands for the colon.
pub fn key_of(line: &str) -> Option<(&str, &str)> {
    let (key, value) = [line.split_once(':'), line.split_once(" = ")]
        .into_iter()
        .flatten()
        .min_by_key(|(key, _)| key.len())?;
    let key = key.trim_end().trim_matches(['"', '\'']);
    let is_word = !key.is_empty()
        && key
            .chars()
            .all(|c| c.is_alphanumeric() || "_-$.".contains(c));
    (is_word && !key.starts_with('-') && !value.starts_with("//")).then(|| (key, value.trim()))
}

pub fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

pub fn is_filler(line: &str) -> bool {
    matches!(line.trim_start().chars().next(), None | Some('#'))
}

pub fn fields(header: &str) -> Result<Vec<Field>, Unrepairable> {
    let margin = header
        .lines()
        .find(|line| !is_filler(line))
        .map_or(0, indent_of);
    let lines: Vec<&str> = header
        .lines()
        .map(|line| &line[indent_of(line).min(margin)..])
        .collect();
    let mut starts: Vec<(usize, &str)> = Vec::new();
    for (index, line) in lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !is_filler(line) && indent_of(line) == 0)
    {
        if let Some((key, _)) = key_of(line) {
            starts.push((index, key));
        } else if starts.is_empty()
            || line.trim() == "..."
            || (is_filler(lines[index - 1]) && !line.starts_with(['-', ']', '}']))
        {
            return Err(Unrepairable::Prose(index));
        }
    }
    let ends = starts
        .iter()
        .skip(1)
        .map(|(line, _)| *line)
        .chain([lines.len()]);
    starts
        .iter()
        .zip(ends)
        .map(|(&(line, key), end)| field(key, line, &lines[line..end]))
        .collect()
}

fn field(key: &str, line: usize, lines: &[&str]) -> Result<Field, Unrepairable> {
    let value_in = |yaml: &str| match yaml::parse(yaml) {
        Ok(Parsed { value, .. }) => Ok(value.get(key).cloned()),
        Err(YamlError::Syntax) => Ok(None),
        Err(YamlError::TooComplex) => Err(Unrepairable::TooComplex),
    };
    let mut field = Field {
        key: key.to_owned(),
        line,
        value: value_in(&lines.join("\n"))?,
        repaired_lines: Vec::new(),
    };
    if field.value.is_none() {
        let (yaml, changed) = quote_faulty_values(lines);
        field.value = value_in(&yaml)?;
        field.repaired_lines = changed.into_iter().map(|index| line + index).collect();
        if field.repaired_lines.is_empty() {
            field.repaired_lines.push(line);
        }
    }
    Ok(field)
}

/// Rewrites each value that does not parse alone, and returns the lines where that happened.
fn quote_faulty_values(lines: &[&str]) -> (String, Vec<usize>) {
    let lines: Vec<String> = lines.iter().map(|line| untabbed(line)).collect();
    let (mut yaml, mut changed, mut index) = (String::new(), Vec::new(), 0);
    while let Some(line) = lines.get(index) {
        let (lead, value, depth) = dissect(line, index == 0);
        // A value goes on over the lines that are indented further. A top-level one takes all that are left.
        let continues =
            |next: &&String| index == 0 || next.trim().is_empty() || indent_of(next) > depth;
        let more = if is_filler(value) {
            0
        } else {
            lines[index + 1..].iter().take_while(continues).count()
        };
        let rest = lines[index + 1..][..more].iter().map(String::as_str);
        let written = [value]
            .into_iter()
            .chain(rest)
            .collect::<Vec<_>>()
            .join("\n");
        if is_filler(value) || yaml::parse(&format!("{}key: {written}", " ".repeat(depth))).is_ok()
        {
            yaml += &format!("{lead}{written}\n");
        } else {
            yaml += &format!("{lead}{}\n", as_meant(&written));
            changed.push(index);
        }
        index += 1 + more;
    }
    (yaml, changed)
}

fn untabbed(line: &str) -> String {
    let (indent, rest) = line.split_at(indent_of(line));
    indent.replace('\t', "  ") + rest
}

/// A line's lead (indent, dash and key), its value, and the indent that a continuation must exceed.
fn dissect(line: &str, is_top_level: bool) -> (String, &str, usize) {
    let indent = indent_of(line);
    let content = line[indent..]
        .strip_prefix("- ")
        .map_or(&line[indent..], str::trim_start);
    let lead = &line[..line.len() - content.len()];
    // Deeper down, `server:tool` is a list item and not a key with its space missing.
    let has_space = content
        .split_once(':')
        .is_some_and(|(_, after)| after.chars().next().is_none_or(char::is_whitespace));
    match key_of(content).filter(|_| is_top_level || has_space) {
        Some((key, value)) => (format!("{lead}{key}: "), value, lead.len()),
        None => (lead.to_owned(), content, indent),
    }
}

fn as_meant(written: &str) -> Value {
    let lines: Vec<&str> = written
        .lines()
        .filter(|line| !is_filler(line))
        .map(str::trim)
        .collect();
    let folded = lines.join(" ");
    let text = without_comment(&folded);
    let bracketed = text
        .strip_prefix('[')
        .and_then(|inner| inner.strip_suffix(']'))
        .filter(|inner| is_balanced(inner));
    let items = split_commas(bracketed.unwrap_or(text));
    if bracketed.is_some() || (items.len() > 1 && items.iter().all(|item| unquoted(item).is_some()))
    {
        return items
            .into_iter()
            .map(|item| unquoted(item).unwrap_or(item))
            .collect();
    }
    unquoted(text).unwrap_or(text).into()
}

/// In prose a `#` is text (`issue #12`), so only one that stands alone starts a comment.
fn without_comment(text: &str) -> &str {
    if unquoted(text).is_some() {
        text
    } else {
        text.split(" # ").next().unwrap_or(text).trim_end()
    }
}

fn unquoted(text: &str) -> Option<&str> {
    ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

pub fn is_balanced(text: &str) -> bool {
    let depth = text
        .chars()
        .try_fold(0_usize, |depth, character| match character {
            '[' => Some(depth + 1),
            ']' => depth.checked_sub(1),
            _ => Some(depth),
        });
    depth == Some(0)
}

/// Splits on the commas outside `{}` and `[]`, and drops empty items.
pub fn split_commas(text: &str) -> Vec<&str> {
    let (mut braces, mut in_class, mut escaped) = (0_usize, false, false);
    let items = text.split(|character| {
        match character {
            _ if escaped => escaped = false,
            ']' if in_class => in_class = false,
            _ if in_class => {}
            '\\' => escaped = true,
            '[' => in_class = true,
            '{' => braces += 1,
            '}' => braces = braces.saturating_sub(1),
            ',' => return braces == 0,
            _ => {}
        }
        false
    });
    items
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .collect()
}
