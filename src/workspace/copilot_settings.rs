//! What Copilot CLI's own settings say about plugins, MCP servers and skills.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::Scope;
use crate::diagnostic::{Capped, Code, Diagnostic};
use crate::disk::{ScopedFs, Text};
use crate::document::json::{JsonFile, Locator, strings_under};
use crate::document::typed::typed;
use crate::path::FilePath;

pub const KEYS: [&str; 6] = [
    "enabledPlugins",
    "extraKnownMarketplaces",
    "disabledMcpServers",
    "disabledMCPServers",
    "disabledSkills",
    "skillDirectories",
];
/// The strongest first.
pub(super) const PROJECT_FILES: [&str; 4] = [
    ".github/copilot/settings.local.json",
    ".github/copilot/settings.json",
    ".claude/settings.local.json",
    ".claude/settings.json",
];

#[derive(Default)]
pub struct CopilotSettings {
    /// The project's and then the user's, the strongest first. An untrusted project's are among them.
    pub files: Vec<SettingsOfFile>,
    pub diagnostics: Vec<Diagnostic>,
}

pub struct SettingsOfFile {
    pub path: FilePath,
    pub scope: Scope,
    pub keys: Keys,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Keys {
    /// By `NAME@MARKETPLACE`.
    pub enabled_plugins: BTreeMap<String, bool>,
    pub extra_known_marketplaces: BTreeMap<String, Marketplace>,
    disabled_mcp_servers: Vec<String>,
    #[serde(rename = "disabledMCPServers")]
    misspelt_disabled_servers: Vec<String>,
    pub disabled_skills: Vec<String>,
    pub skill_directories: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Marketplace {
    pub source: MarketplaceSource,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MarketplaceSource {
    /// `directory`, `git` or `github`.
    pub source: String,
    pub path: String,
}

impl Keys {
    pub fn disables_server(&self, name: &str) -> bool {
        self.disabled_mcp_servers
            .iter()
            .chain(&self.misspelt_disabled_servers)
            .any(|disabled| disabled == name)
    }

    /// What a file that does not parse was meant to turn off, so that a typo starts nothing.
    fn turned_off_in(text: &str) -> Self {
        let mut keys = Self::default();
        for (name, _) in strings_under(text, "disabledMcpServers") {
            keys.disabled_mcp_servers.push(name.to_owned());
        }
        for (name, _) in strings_under(text, "disabledSkills") {
            keys.disabled_skills.push(name.to_owned());
        }
        for (id, after) in strings_under(text, "enabledPlugins") {
            if after.contains("false") {
                keys.enabled_plugins.insert(id.to_owned(), false);
            }
        }
        keys
    }
}

impl CopilotSettings {
    /// Adds a file. The files that were added earlier take precedence.
    pub(super) fn add(&mut self, fs: &ScopedFs, path: FilePath, scope: Scope) {
        // A file that cannot be read at all is reported by the loader of its hooks.
        let Ok(text) = fs.read(path.full()).map(Text::into_lf) else {
            return;
        };
        if !KEYS.iter().any(|key| text.contains(key)) {
            return;
        }
        let keys = match JsonFile::parse(text.clone(), &path, Code::SettingsInvalid) {
            Ok(json) => self.keys_of(json, &path),
            Err(diagnostic) => {
                self.diagnostics
                    .push(diagnostic.help("correct it; until then it turns no plugin on"));
                Keys::turned_off_in(&text)
            }
        };
        self.files.push(SettingsOfFile { path, scope, keys });
    }

    /// A bad item costs that item.
    fn keys_of(&mut self, mut json: JsonFile, path: &FilePath) -> Keys {
        let locator = Locator::new(&json.text);
        let mut capped = Capped::new(&mut self.diagnostics);
        while !capped.is_full() {
            let mismatch = match typed(&json.value) {
                Ok(keys) => return keys,
                Err(mismatch) => mismatch,
            };
            let invalid = Diagnostic::new(Code::SettingsInvalid, path, mismatch.message);
            capped.push(
                invalid
                    .at(locator.span(&mismatch.path))
                    .help("correct it; until then it turns nothing on"),
            );
            let [key, item, ..] = mismatch.path.as_slice() else {
                break;
            };
            match &mut json.value[key] {
                Value::Array(items) => items.retain(Value::is_string),
                Value::Object(items) => items.retain(|name, _| name != item),
                _ => break,
            }
        }
        Keys::turned_off_in(&json.text)
    }
}
