//! JSON as editors allow it, with comments and trailing commas.

use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, ast};
use serde_json::{Map, Value};

pub use super::json_locator::Locator;
use crate::diagnostic::{Capped, Code, Diagnostic, Position, Span};
use crate::path::FilePath;

pub const WITH_COMMENTS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub struct JsonFile {
    /// `Null` for an empty file.
    pub value: Value,
    pub text: String,
    repeats: Vec<Repeat>,
}

/// A key that came again in one object.
struct Repeat {
    key: String,
    bytes: std::ops::Range<usize>,
    outcome: &'static str,
}

impl JsonFile {
    /// A syntax error is reported as `code`.
    pub fn parse(text: String, path: &FilePath, code: Code) -> Result<Self, Diagnostic> {
        let tree =
            match jsonc_parser::parse_to_ast(&text, &CollectOptions::default(), &WITH_COMMENTS) {
                Ok(tree) => tree,
                Err(error) => {
                    let position = Position::of(&text, error.range().start);
                    let Position { line, column } = position;
                    let cause = error.kind();
                    let message =
                        format!("not valid JSON at line {line}, column {column}: {cause}");
                    return Err(Diagnostic::new(code, path, message).at(position));
                }
            };
        let mut repeats = Vec::new();
        let value = match tree.value {
            Some(root) => to_value(root, Level::Top, &mut repeats),
            None => Value::Null,
        };
        Ok(Self {
            value,
            text,
            repeats,
        })
    }

    pub fn report_repeated_keys(&self, path: &FilePath, diagnostics: &mut Vec<Diagnostic>) {
        let mut capped = Capped::new(diagnostics);
        for repeat in &self.repeats {
            if capped.is_full() {
                return;
            }
            let message = format!("`{}` appears twice; {}", repeat.key, repeat.outcome);
            let span = Span::of(&self.text, repeat.bytes.clone());
            let diagnostic = Diagnostic::new(Code::DuplicateKey, path, message);
            capped.push(diagnostic.at(span).help("merge the two, or remove one"));
        }
    }
}

/// The items of a list. Any other value is a list of one.
pub fn as_list(value: &Value) -> &[Value] {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// Where each comma before a closing bracket stands. `None` for a text with a comment.
pub fn trailing_commas(text: &str) -> Option<Vec<usize>> {
    let options = CollectOptions {
        comments: CommentCollectionStrategy::AsTokens,
        tokens: true,
    };
    let tokens = jsonc_parser::parse_to_ast(text, &options, &WITH_COMMENTS)
        .ok()?
        .tokens?;
    let mut commas = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match (&token.token, tokens.get(index + 1).map(|next| &next.token)) {
            (Token::CommentLine(_) | Token::CommentBlock(_), _) => return None,
            (Token::Comma, Some(Token::CloseBrace | Token::CloseBracket)) => {
                commas.push(token.range.start)
            }
            _ => {}
        }
    }
    Some(commas)
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Top,
    Nested,
}

fn to_value(node: ast::Value, level: Level, repeats: &mut Vec<Repeat>) -> Value {
    match node {
        ast::Value::StringLit(text) => text.value.into(),
        ast::Value::NumberLit(number) => number.value.parse().unwrap_or_default(),
        ast::Value::BooleanLit(boolean) => boolean.value.into(),
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::Array(array) => {
            let mut items = Vec::new();
            for element in array.elements {
                items.push(to_value(element, Level::Nested, repeats));
            }
            Value::Array(items)
        }
        ast::Value::Object(object) => {
            let mut map = Map::new();
            for property in object.properties {
                let bytes = property.name.start()..property.name.end();
                let key = property.name.into_string();
                let value = to_value(property.value, Level::Nested, repeats);
                let Some(first) = map.get_mut(&key) else {
                    map.insert(key, value);
                    continue;
                };
                let is_events = level == Level::Top && key.eq_ignore_ascii_case("hooks");
                let outcome = if is_events && first.is_object() != value.is_object() {
                    // Only an object holds events, and adding a list to it would make it a list.
                    if value.is_object() {
                        *first = value;
                    }
                    "only the one that is an object is used"
                } else {
                    let outcome = outcome_of_merge(first, &value);
                    merge(first, value);
                    outcome
                };
                repeats.push(Repeat {
                    key,
                    bytes,
                    outcome,
                });
            }
            Value::Object(map)
        }
    }
}

fn outcome_of_merge(first: &Value, second: &Value) -> &'static str {
    if !is_container(first) {
        "the last is used"
    } else if is_container(second) {
        "jumpseat merges the two, and Copilot does not"
    } else {
        "jumpseat uses the first, and Copilot does not"
    }
}

fn is_container(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

/// Lists and objects under one key add up, so that a second `hooks` or `preToolUse` cannot silence
/// the first. Of two plain values the last counts, as usual in JSON.
fn merge(first: &mut Value, second: Value) {
    match (&mut *first, second) {
        (Value::Array(items), Value::Array(more)) => items.extend(more),
        // An event's only hook is sometimes written without its list.
        (Value::Array(items), single @ Value::Object(_)) => items.push(single),
        (Value::Object(_), Value::Array(mut items)) => {
            items.insert(0, first.take());
            *first = Value::Array(items);
        }
        (Value::Object(map), Value::Object(more)) => merge_objects(map, more),
        (Value::Array(_) | Value::Object(_), _) => {}
        (_, second) => *first = second,
    }
}

fn merge_objects(map: &mut Map<String, Value>, more: Map<String, Value>) {
    for (key, value) in more {
        match map.get_mut(&key) {
            Some(first) => merge(first, value),
            None => {
                map.insert(key, value);
            }
        }
    }
}

/// For JSON that does not parse: each quoted text from `key` to the next closing bracket, with what
/// follows it.
pub fn strings_under<'a>(text: &'a str, key: &str) -> Vec<(&'a str, &'a str)> {
    let Some((_, rest)) = text.split_once(key) else {
        return Vec::new();
    };
    let mut pieces = rest.strip_prefix('"').unwrap_or(rest).split('"');
    let mut between = pieces.next().unwrap_or_default();
    let mut strings = Vec::new();
    while !between.contains([']', '}'])
        && let (Some(string), Some(after)) = (pieces.next(), pieces.next())
    {
        strings.push((string, after.split([']', '}']).next().unwrap_or(after)));
        between = after;
    }
    strings
}
