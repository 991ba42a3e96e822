//! Adding an entry to the list of plugins in a JSON file, and removing it, as text.
//!
//! Removing undoes adding to the byte. What `add` has to create around the entry is written as
//! `[ "entry" ]`, with spaces that an entry in the user's own list never gets. That tells `remove`
//! how much was added.

use std::cmp::Reverse;
use std::ops::Range;

use jsonc_parser::ast::{Array, Object, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::{Token, TokenAndRange};
use jsonc_parser::{CollectOptions, ParseResult};

use crate::diagnostic::Position;
use crate::document::json::WITH_COMMENTS;

const BOM: char = '\u{feff}';

pub struct PluginList<'a> {
    pub key: &'a str,
    pub entry: &'a str,
}

impl PluginList<'_> {
    /// The list as `add` creates it.
    pub fn property(&self) -> String {
        format!("\"{}\": [ \"{}\" ]", self.key, self.entry)
    }

    /// What `add` puts before a text that has no value, only comments or nothing.
    fn first_line(&self) -> String {
        format!("{{ {} }}\n", self.property())
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.remove(text).is_ok_and(|without| without != text)
    }

    /// An error says what is wrong with the text.
    pub fn add(&self, text: &str) -> Result<String, String> {
        let (bom, json) = split_bom(text);
        let (offset, addition) = match parse(json)?.value {
            None => (0, self.first_line()),
            Some(Value::Object(object)) => match self.list_in(&object)? {
                Some(list) if self.entry_in(list).is_some() => return Ok(text.to_owned()),
                Some(list) => {
                    let entry = format!("\"{}\"", self.entry);
                    first_item(json, list.start(), &entry, list.elements.is_empty())
                }
                None => {
                    let is_empty = object.properties.is_empty();
                    first_item(json, object.start(), &self.property(), is_empty)
                }
            },
            Some(_) => return Err("it is not a JSON object".to_owned()),
        };
        let (before, after) = json.split_at(offset);
        Ok(format!("{bom}{before}{addition}{after}"))
    }

    pub fn remove(&self, text: &str) -> Result<String, String> {
        let (bom, json) = split_bom(text);
        let parsed = parse(json)?;
        if let Some(rest) = json.strip_prefix(&self.first_line()) {
            return Ok(format!("{bom}{rest}"));
        }
        let Some(item) = self.added_item(json, &parsed) else {
            return Ok(text.to_owned());
        };
        let mut kept = json.to_owned();
        for range in cuts(json, &parsed.tokens.unwrap_or_default(), item) {
            kept.replace_range(range, "");
        }
        Ok(format!("{bom}{kept}"))
    }

    /// The entry, or the whole property if `add` created it.
    fn added_item(&self, json: &str, parsed: &ParseResult) -> Option<Range<usize>> {
        let object = parsed.value.as_ref()?.as_object()?;
        for property in &object.properties {
            if json[property.start()..property.end()] == self.property() {
                return Some(property.start()..property.end());
            }
        }
        let entry = self.entry_in(self.list_in(object).ok()??)?;
        Some(entry.start()..entry.end())
    }

    /// Of a repeated key, OpenCode takes the last.
    fn list_in<'a>(&self, object: &'a Object<'a>) -> Result<Option<&'a Array<'a>>, String> {
        let mut properties = object.properties.iter();
        match properties.rfind(|property| property.name.as_str() == self.key) {
            None => Ok(None),
            Some(property) => match &property.value {
                Value::Array(list) => Ok(Some(list)),
                _ => Err(format!("its `{}` is not a list", self.key)),
            },
        }
    }

    fn entry_in<'a>(&self, list: &'a Array<'a>) -> Option<&'a Value<'a>> {
        let is_entry =
            |item: &&Value| matches!(item, Value::StringLit(text) if text.value == self.entry);
        list.elements.iter().find(is_entry)
    }
}

fn split_bom(text: &str) -> (&str, &str) {
    let json = text.strip_prefix(BOM).unwrap_or(text);
    text.split_at(text.len() - json.len())
}

fn parse(json: &str) -> Result<ParseResult<'_>, String> {
    let options = CollectOptions {
        tokens: true,
        ..CollectOptions::default()
    };
    jsonc_parser::parse_to_ast(json, &options, &WITH_COMMENTS).map_err(|error| {
        let Position { line, column } = Position::of(json, error.range().start);
        format!("it is not valid JSON at line {line}, column {column}")
    })
}

/// Where `item` goes in the list or object that opens at `bracket`, and its text there. It is
/// indented as the item after it.
fn first_item(json: &str, bracket: usize, item: &str, is_empty: bool) -> (usize, String) {
    let offset = bracket + 1;
    if is_empty {
        return (offset, item.to_owned());
    }
    let rest = &json[offset..];
    let indent = &rest[..rest.len() - rest.trim_start().len()];
    (offset, format!("{indent}{item},"))
}

/// What goes when `item` does, from the back of the text to the front: the item with its indent,
/// and the comma after it, or else the one before.
fn cuts(json: &str, tokens: &[TokenAndRange], item: Range<usize>) -> Vec<Range<usize>> {
    let after = tokens.iter().find(|token| token.start() >= item.end);
    let before = tokens.iter().rfind(|token| token.end() <= item.start);
    let mut neighbours = after.into_iter().chain(before);
    let Some(comma) = neighbours.find(|each| each.token == Token::Comma) else {
        return vec![item];
    };
    // An indent after a comment stays, since its line break may be what ends the comment.
    let start = match before {
        Some(token) if json[token.end()..item.start].trim().is_empty() => token.end(),
        _ => item.start,
    };
    let mut cuts = vec![start..item.end, comma.start()..comma.end()];
    cuts.sort_by_key(|range| Reverse(range.start));
    cuts
}
