//! Keys of `system-prompts.json` that parse but have no effect: misspelt ones and repeated ones.

use std::collections::HashMap;
use std::sync::LazyLock;

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast};
use schemars::JsonSchema;
use serde_json::Value;

use super::config::{Config, RULE_LIMIT};
use super::failure::Failure;
use super::rule::{ConfigFile, ModelMatch, Rule, Slot};
use crate::diagnostic::{Code, Span};
use crate::text::typo_of;

/// Lazy, so that a model request with a sound config builds no schema.
type KnownKeys = LazyLock<Vec<String>>;

static ROOT_KEYS: KnownKeys = LazyLock::new(keys_of::<ConfigFile<Rule>>);
static RULE_KEYS: KnownKeys = LazyLock::new(keys_of::<Rule>);
static MATCH_KEYS: KnownKeys = LazyLock::new(keys_of::<ModelMatch>);

/// Without `$schema`, which only editors read.
fn keys_of<T: JsonSchema>() -> Vec<String> {
    let schema = schemars::schema_for!(T);
    let Some(Value::Object(properties)) = schema.get("properties") else {
        return Vec::new();
    };
    properties
        .keys()
        .filter(|key| *key != "$schema")
        .cloned()
        .collect()
}

impl Config {
    /// Unknown keys are allowed, so a typo in a known one would go unnoticed. Gives the path of
    /// each, and the key meant: `(["rules", "0", "positon"], "position")`.
    pub fn misspelt_keys(&self) -> Vec<(Vec<String>, &'static str)> {
        let root: Value = serde_json::from_str(&self.text).unwrap_or_default();
        let mut misspelt = misspelt_in(&root, &[], &ROOT_KEYS);
        for (slot, rule) in self.root.written_rules() {
            misspelt.extend(misspelt_in(rule, &slot.path(), &RULE_KEYS));
        }
        misspelt
    }

    /// `serde_json` keeps only the last value of a key, so this reads the syntax tree.
    pub(super) fn repeated_keys(&self) -> Vec<Failure> {
        let parsed = jsonc_parser::parse_to_ast(
            &self.text,
            &CollectOptions::default(),
            &ParseOptions::default(),
        );
        let Some(ast::Value::Object(root)) = parsed.ok().and_then(|parsed| parsed.value) else {
            return Vec::new();
        };
        let mut failures = self.repeated_in(&root, &ROOT_KEYS);
        if let Some(ast::Value::Array(rules)) = last_value(&root, "rules") {
            for (index, rule) in rules.elements.iter().take(RULE_LIMIT).enumerate() {
                failures.extend(self.repeated_in_rule(rule, Slot::Listed(index)));
            }
        }
        if let Some(rule) = last_value(&root, "default") {
            failures.extend(self.repeated_in_rule(rule, Slot::Default));
        }
        failures
    }

    fn repeated_in_rule(&self, rule: &ast::Value, slot: Slot) -> Vec<Failure> {
        let ast::Value::Object(rule) = rule else {
            return Vec::new();
        };
        let mut failures = self.repeated_in(rule, &RULE_KEYS);
        if let Some(ast::Value::Object(wanted)) = last_value(rule, "match") {
            failures.extend(self.repeated_in(wanted, &MATCH_KEYS));
        }
        for failure in &mut failures {
            failure.message = format!("{slot}: {}", failure.message);
            failure.rule_index = slot.index();
        }
        failures
    }

    /// One failure for each known key that repeats, at its second place. An unknown key may repeat:
    /// `"//"` often stands in for a comment.
    fn repeated_in(&self, object: &ast::Object, known: &KnownKeys) -> Vec<Failure> {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let mut failures = Vec::new();
        for property in &object.properties {
            let key = property.name.as_str();
            let count = counts.entry(key).or_default();
            *count += 1;
            if *count == 2 && known.iter().any(|known| known == key) {
                let message =
                    format!("`{key}` is repeated, and only its last value is used; write it once");
                let span = Span::of(&self.text, property.name.start()..property.name.end());
                failures.push(Failure::new(Code::ConfigMalformed, message).at(span));
            }
        }
        failures
    }
}

fn last_value<'a>(object: &'a ast::Object<'a>, key: &str) -> Option<&'a ast::Value<'a>> {
    let property = object
        .properties
        .iter()
        .rfind(|property| property.name.as_str() == key)?;
    Some(&property.value)
}

fn misspelt_in(
    object: &Value,
    path: &[String],
    known: &'static [String],
) -> Vec<(Vec<String>, &'static str)> {
    let Value::Object(object) = object else {
        return Vec::new();
    };
    let mut misspelt = Vec::new();
    for key in object.keys() {
        if known.contains(key) {
            continue;
        }
        if let Some(meant) = typo_of(key, known.iter().map(String::as_str)) {
            let mut path = path.to_vec();
            path.push(key.clone());
            misspelt.push((path, meant));
        }
    }
    misspelt
}
