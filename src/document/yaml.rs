//! Strict YAML into JSON values, at a bounded cost. The only module that names `serde_yaml`.

use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::diagnostic::Position;

/// Aliases can multiply a small header, so the result is bounded too: a value costs its text plus
/// `NODE_COST`.
const EXPANSION_LIMIT: usize = 4 << 20;
const NODE_COST: usize = 64;
/// The scanner takes time quadratic in the depth of brackets, before its own depth limit applies.
const BRACKET_LIMIT: usize = 128;

pub struct Parsed {
    pub value: Value,
    pub repeats: Vec<Repeat>,
}

/// A key that came again in one map. The first was kept.
pub struct Repeat {
    pub key: String,
    /// The key itself, or the one that it stands below.
    pub top_level_key: String,
    /// Whether the value that was dropped is another one.
    pub differs: bool,
}

pub enum YamlError {
    Syntax { cause: String, position: Position },
    TooComplex,
}

/// How much of `EXPANSION_LIMIT` is used. The pieces of one header share it.
#[derive(Default)]
pub struct Budget {
    spent: usize,
}

pub fn parse(yaml: &str, budget: &mut Budget) -> Result<Parsed, YamlError> {
    if bracket_depth(yaml) > BRACKET_LIMIT {
        return Err(YamlError::TooComplex);
    }
    let mut reader = Reader {
        spent: budget.spent,
        ..Reader::default()
    };
    let result = (&mut reader).deserialize(serde_yaml::Deserializer::from_str(yaml));
    budget.spent = reader.spent;
    match result {
        Ok(value) => Ok(Parsed {
            value,
            repeats: reader.repeats,
        }),
        // The crate's recursion and repetition limits are worded this way too, and have no error kind.
        Err(error) if error.to_string().contains("limit exceeded") => Err(YamlError::TooComplex),
        Err(error) => {
            let position = error
                .location()
                .map_or_else(Position::default, |at| Position {
                    line: at.line(),
                    column: at.column(),
                });
            let cause = error.to_string();
            Err(YamlError::Syntax { cause, position })
        }
    }
}

fn bracket_depth(yaml: &str) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
    for byte in yaml.bytes() {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

/// Has no `visit_enum`, so a tag such as `!**/*.py` is an error and gets repaired into text.
#[derive(Default)]
struct Reader {
    spent: usize,
    /// Set while that key's value is being read.
    top_level_key: Option<String>,
    repeats: Vec<Repeat>,
}

impl<'de> DeserializeSeed<'de> for &mut Reader {
    type Value = Value;

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        let value = deserializer.deserialize_any(&mut *self)?;
        self.spent += NODE_COST + value.as_str().map_or(0, str::len);
        if self.spent > EXPANSION_LIMIT {
            return Err(D::Error::custom("expansion limit exceeded"));
        }
        Ok(value)
    }
}

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {
        $(fn $method<E: Error>(self, value: $type) -> Result<Value, E> { Ok(value.into()) })*
    };
}

impl<'de> Visitor<'de> for &mut Reader {
    type Value = Value;

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value without a tag")
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let is_top_level = self.top_level_key.is_none();
        let mut map = Map::new();
        while let Some(key) = access.next_key_seed(&mut *self)? {
            let key = match key {
                Value::String(text) => text,
                Value::Array(_) | Value::Object(_) => {
                    return Err(A::Error::custom("a key must be text"));
                }
                scalar => scalar.to_string(),
            };
            if is_top_level {
                self.top_level_key = Some(key.clone());
            }
            let value = access.next_value_seed(&mut *self)?;
            match map.get(&key) {
                Some(first) => {
                    let top_level_key = self.top_level_key.clone().unwrap_or_default();
                    self.spent += top_level_key.len();
                    self.repeats.push(Repeat {
                        key,
                        top_level_key,
                        differs: *first != value,
                    });
                }
                None => {
                    map.insert(key, value);
                }
            }
        }
        if is_top_level {
            self.top_level_key = None;
        }
        Ok(Value::Object(map))
    }
}
