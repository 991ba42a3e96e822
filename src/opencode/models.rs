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

/// The first of `wanted` that the user has, from `current_provider` when that has it.
pub fn choose<'a>(
    wanted: &[String],
    aliases: &BTreeMap<String, String>,
    available: &'a [AvailableModel],
    current_provider: &str,
) -> Option<&'a AvailableModel> {
    wanted
        .iter()
        .flat_map(|names| names.split('|'))
        .find_map(|name| {
            let alias = aliases
                .iter()
                .find(|(alias, _)| plain(alias) == plain(name));
            let name = plain(alias.map_or(name, |(_, target)| target));
            let is_it = |model: &&AvailableModel| {
                let short_id = model.id.rsplit('/').next().unwrap_or_default();
                [
                    &format!("{}/{}", model.provider_id, model.id),
                    &model.id,
                    short_id,
                    &model.name,
                ]
                .into_iter()
                .any(|known| plain(known) == name)
            };
            available
                .iter()
                .filter(|_| !name.is_empty())
                .filter(is_it)
                .min_by_key(|model| model.provider_id != current_provider)
        })
}

/// `Claude Sonnet 4.5 (copilot)`, `claude-sonnet-4.5` and `claude-sonnet-4-5` are one name.
fn plain(name: &str) -> String {
    let words = name
        .split('(')
        .next()
        .unwrap_or_default()
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}
