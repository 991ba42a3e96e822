//! From a Copilot model name to one of the user's models.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AvailableModel {
    #[serde(rename = "providerID")]
    pub provider_id: String,
    pub id: String,
    #[serde(default)]
    pub name: String,
}

impl AvailableModel {
    fn is_called(&self, plain_name: &str) -> bool {
        let full_id = format!("{}/{}", self.provider_id, self.id);
        let short_id = self.id.rsplit('/').next().unwrap_or_default();
        let names = [&full_id, &self.id, short_id, &self.name];
        names.iter().any(|name| plain(name) == plain_name)
    }
}

/// The first of `wanted` that the user has, from `current_provider` when that has it. An item may
/// hold several names, as in `GPT-5 | Claude Sonnet 4.5`.
pub fn choose_model<'a>(
    wanted: &[String],
    aliases: &BTreeMap<String, String>,
    available: &'a [AvailableModel],
    current_provider: &str,
) -> Option<&'a AvailableModel> {
    for written in wanted.iter().flat_map(|names| names.split('|')) {
        let mut name = plain(written);
        if let Some((_, target)) = aliases.iter().find(|(alias, _)| plain(alias) == name) {
            name = plain(target);
        }
        if name.is_empty() {
            continue;
        }
        let matching: Vec<&AvailableModel> = available
            .iter()
            .filter(|model| model.is_called(&name))
            .collect();
        let from_current = matching
            .iter()
            .find(|model| model.provider_id == current_provider);
        if let Some(model) = from_current.or(matching.first()) {
            return Some(model);
        }
    }
    None
}

/// `Claude Sonnet 4.5 (copilot)`, `claude-sonnet-4.5` and `claude-sonnet-4-5` are one name.
fn plain(name: &str) -> String {
    let without_vendor = name.split('(').next().unwrap_or_default();
    let words: Vec<&str> = without_vendor
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    words.join("-").to_lowercase()
}
