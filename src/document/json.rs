//! JSON files as editors allow them, with comments and trailing commas, and where their values stand.

use std::path::Path;

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::read;
use crate::diagnostic::{Code, Diagnostic, Position};

const WITH_COMMENTS: ParseOptions = ParseOptions {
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
}

impl JsonFile {
    /// `None` when there is no such file. A syntax error is reported as `code`.
    pub fn read(path: &Path, shown: &str, code: Code) -> Result<Option<Self>, Diagnostic> {
        match read(path) {
            Ok(text) => Self::parse(text.content, shown, code).map(Some),
            Err(error) if error.is_missing() => Ok(None),
            Err(error) => Err(error.diagnostic(shown)),
        }
    }

    pub fn parse(text: String, shown: &str, code: Code) -> Result<Self, Diagnostic> {
        let tree = jsonc_parser::parse_to_ast(&text, &CollectOptions::default(), &WITH_COMMENTS)
            .map_err(|error| {
                let position = Position::of(&text, error.range().start);
                let message = format!(
                    "not valid JSON at line {}, column {}: {}",
                    position.line,
                    position.column,
                    error.kind()
                );
                Diagnostic::new(code, shown, message).at(position)
            })?;
        let value = tree.value.map_or(Value::Null, to_value);
        Ok(Self { value, text })
    }
}

fn to_value(node: ast::Value) -> Value {
    match node {
        ast::Value::StringLit(text) => text.value.into(),
        ast::Value::NumberLit(number) => number.value.parse().unwrap_or_default(),
        ast::Value::BooleanLit(flag) => flag.value.into(),
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::Array(array) => array.elements.into_iter().map(to_value).collect(),
        ast::Value::Object(object) => {
            let mut map = Map::new();
            for property in object.properties {
                // Two lists under one key add up, so that a second `preToolUse` does not silence the first.
                match (
                    map.get_mut(property.name.as_str()),
                    to_value(property.value),
                ) {
                    (Some(Value::Array(first)), Value::Array(second)) => first.extend(second),
                    (_, value) => drop(map.insert(property.name.into_string(), value)),
                }
            }
            Value::Object(map)
        }
    }
}

/// Finds values in a JSON text by their path of keys and indexes.
pub struct Locator<'a> {
    text: &'a str,
    root: Option<ast::Value<'a>>,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        let tree = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &WITH_COMMENTS);
        Self {
            text,
            root: tree.ok().and_then(|tree| tree.value),
        }
    }

    /// The position of the deepest part of `path` that exists.
    pub fn position(&self, path: &[impl AsRef<str>]) -> Position {
        let (mut node, mut offset) = (self.root.as_ref(), 0);
        for step in path.iter().map(AsRef::as_ref) {
            let child = match node {
                Some(ast::Value::Object(object)) => object
                    .get(step)
                    .map(|property| (property.start(), &property.value)),
                Some(ast::Value::Array(array)) => step
                    .parse()
                    .ok()
                    .and_then(|index: usize| array.elements.get(index))
                    .map(|item| (item.start(), item)),
                _ => None,
            };
            let Some((start, value)) = child else { break };
            (node, offset) = (Some(value), start);
        }
        Position::of(self.text, offset)
    }
}

/// A value that does not fit its type.
#[derive(Debug)]
pub struct Mismatch {
    pub path: Vec<String>,
    /// Never quotes the value, which may be a prompt.
    pub message: String,
}

pub fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, Mismatch> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path: Vec<String> = error
            .path()
            .iter()
            .map(|step| step.to_string().replace(['[', ']'], ""))
            .collect();
        let said = error.inner().to_string();
        let subject = if path.is_empty() {
            "it".to_owned()
        } else {
            format!("`{}`", error.path())
        };
        let message = match said.rsplit_once(", expected ") {
            Some((_, expected)) if said.starts_with("unknown field") => {
                format!("{subject} is not a known key; expected {expected}")
            }
            Some((_, expected)) if expected.starts_with("struct ") || expected == "a map" => {
                format!("{subject} must be an object")
            }
            Some((_, "a sequence")) => format!("{subject} must be a list"),
            Some((_, "usize")) => format!("{subject} must be a whole number"),
            Some((_, expected)) => format!("{subject} must be {expected}"),
            None if path.is_empty() => said,
            None => format!("{subject}: {said}"),
        };
        Mismatch { path, message }
    })
}

/// Reads a config whose keys are all optional, so that a bad top-level key costs only that key.
pub fn typed_by_key<T: DeserializeOwned + Default>(
    mut keys: Map<String, Value>,
) -> (T, Vec<Mismatch>) {
    let mut mismatches = Vec::new();
    keys.retain(|key, value| {
        let alone = Value::Object(Map::from_iter([(key.clone(), value.clone())]));
        typed::<T>(&alone)
            .map_err(|mismatch| mismatches.push(mismatch))
            .is_ok()
    });
    (typed(&Value::Object(keys)).unwrap_or_default(), mismatches)
}
