//! The file in which a marketplace lists its plugins.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::path::normalize;

/// Below the marketplace's folder.
pub const MARKETPLACE_FILES: [&str; 4] = [
    "marketplace.json",
    ".plugin/marketplace.json",
    ".github/plugin/marketplace.json",
    ".claude-plugin/marketplace.json",
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MarketplaceFile {
    metadata: Metadata,
    pub plugins: Vec<Offered>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    plugin_root: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Offered {
    pub name: String,
    /// A folder. An object names a repository.
    source: Value,
}

impl MarketplaceFile {
    /// `None` for a plugin that is in another repository.
    pub fn folder_of(&self, offered: &Offered, marketplace: &Path) -> Option<PathBuf> {
        let source = offered.source.as_str().filter(|own| !own.contains(':'))?;
        let below = Path::new(&self.metadata.plugin_root).join(source);
        Some(normalize(&marketplace.join(below)))
    }
}
