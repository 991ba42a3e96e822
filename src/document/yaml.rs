//! Strict YAML into JSON values, at a bounded cost. The only module that names `serde_yaml`.

use std::cell::{Cell, RefCell};
use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// Aliases can multiply a small header, so the result is bounded too: a value costs its text plus `NODE_COST`.
const EXPANSION_LIMIT: usize = 4 << 20;
const NODE_COST: usize = 64;
/// The scanner takes time quadratic in the depth of brackets, before its own depth limit applies.
const BRACKET_LIMIT: usize = 128;

pub struct Parsed {
    pub value: Value,
    /// Keys that came again. The first was kept.
    pub duplicates: Vec<String>,
}

pub enum YamlError {
    Syntax,
    TooComplex,
}

pub fn parse(yaml: &str) -> Result<Parsed, YamlError> {
    if bracket_depth(yaml) > BRACKET_LIMIT {
        return Err(YamlError::TooComplex);
    }
    let reader = Reader {
        spent: Cell::new(0),
        duplicates: RefCell::default(),
    };
    match reader.deserialize(serde_yaml::Deserializer::from_str(yaml)) {
        Ok(value) => Ok(Parsed {
            value,
            duplicates: reader.duplicates.into_inner(),
        }),
        // The crate's recursion and repetition limits are worded this way too, and have no error kind.
        Err(error) if error.to_string().contains("limit exceeded") => Err(YamlError::TooComplex),
        Err(_) => Err(YamlError::Syntax),
    }
}

fn bracket_depth(yaml: &str) -> usize {
    let depths = yaml.bytes().scan(0_usize, |depth, byte| {
        match byte {
            b'[' | b'{' => *depth += 1,
            b']' | b'}' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

/// Has no `visit_enum`, so a tag such as `!**/*.py` is an error and gets repaired into text.
struct Reader {
    spent: Cell<usize>,
    duplicates: RefCell<Vec<String>>,
}

impl<'de> DeserializeSeed<'de> for &Reader {
    type Value = Value;

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        let value = deserializer.deserialize_any(self)?;
        self.spent
            .set(self.spent.get() + NODE_COST + value.as_str().map_or(0, str::len));
        if self.spent.get() > EXPANSION_LIMIT {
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

impl<'de> Visitor<'de> for &Reader {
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
        std::iter::from_fn(|| access.next_element_seed(self).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some((key, value)) = access.next_entry_seed(self, self)? {
            let key = match key {
                Value::String(text) => text,
                Value::Array(_) | Value::Object(_) => {
                    return Err(A::Error::custom("a key must be text"));
                }
                scalar => scalar.to_string(),
            };
            if map.contains_key(&key) {
                self.duplicates.borrow_mut().push(key);
            } else {
                map.insert(key, value);
            }
        }
        Ok(Value::Object(map))
    }
}
