//! JSON values into types, with errors that a person can act on.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// A value that does not fit its type.
#[derive(Debug)]
pub struct Mismatch {
    /// The keys and indexes that lead to it.
    pub path: Vec<String>,
    /// Never quotes the value, which may be a prompt.
    pub message: String,
}

pub fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, Mismatch> {
    let error = match serde_path_to_error::deserialize(value) {
        Ok(typed) => return Ok(typed),
        Err(error) => error,
    };
    let mut path = Vec::new();
    for step in error.path().iter() {
        path.push(step.to_string().replace(['[', ']'], ""));
    }
    let subject = if path.is_empty() {
        None
    } else {
        Some(format!("`{}`", error.path()))
    };
    let message = reworded(&error.inner().to_string(), subject.as_deref());
    Err(Mismatch { path, message })
}

/// Serde says `invalid type: string "secret", expected a sequence`. We say "`paths` must be a list".
fn reworded(said: &str, subject: Option<&str>) -> String {
    let Some((_, expected)) = said.rsplit_once(", expected ") else {
        return match subject {
            Some(subject) => format!("{subject}: {said}"),
            None => said.to_owned(),
        };
    };
    let subject = subject.unwrap_or("it");
    if said.starts_with("unknown field") {
        return format!("{subject} is not a known key; expected {expected}");
    }
    let expected = match expected {
        "a map" => "an object",
        "a sequence" => "a list",
        "usize" | "u64" => "a whole number",
        other if other.starts_with("struct ") => "an object",
        other => other,
    };
    format!("{subject} must be {expected}")
}

/// Reads a config whose keys are all optional, so that a bad top-level key costs only that key.
pub fn typed_by_key<T: DeserializeOwned + Default>(keys: Map<String, Value>) -> (T, Vec<Mismatch>) {
    let mut valid = Map::new();
    let mut mismatches = Vec::new();
    for (key, value) in keys {
        let alone = Value::Object(Map::from_iter([(key.clone(), value.clone())]));
        match typed::<T>(&alone) {
            Ok(_) => {
                valid.insert(key, value);
            }
            Err(mismatch) => mismatches.push(mismatch),
        }
    }
    (typed(&Value::Object(valid)).unwrap_or_default(), mismatches)
}
