//! Where a plugin keeps each kind of file: the usual places, or those that its manifest names.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Plugin;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::json::as_list;
use crate::path::{FilePath, normalize};
use crate::sources::Kind;
use crate::workspace::{Workspace, read_json};

const CLAUDES_MANIFEST: &str = ".claude-plugin/plugin.json";
pub const MANIFESTS: [&str; 4] = [
    ".plugin/plugin.json",
    "plugin.json",
    ".github/plugin/plugin.json",
    CLAUDES_MANIFEST,
];

struct Part {
    /// In the manifest.
    key: &'static str,
    /// The first of these that exists counts, and for MCP servers each one.
    usual: &'static [&'static str],
    /// In a plugin that follows the schema of agent-plugins.org.
    portable: &'static str,
}

#[rustfmt::skip]
fn part(kind: Kind) -> Option<Part> {
    Some(match kind {
        Kind::Instruction => return None,
        Kind::Skill => Part { key: "skills", usual: &["skills", "SKILL.md"], portable: "skills" },
        Kind::Agent => Part { key: "agents", usual: &["agents"], portable: "com.github.copilot/agents" },
        Kind::Prompt => Part { key: "commands", usual: &["commands"], portable: "com.github.copilot/commands" },
        Kind::Hook => Part { key: "hooks", usual: &["hooks.json", "hooks/hooks.json"], portable: "com.github.copilot/hooks/hooks.json" },
        Kind::Mcp => Part { key: "mcpServers", usual: &[".mcp.json", ".github/mcp.json"], portable: "mcp.json" },
    })
}

impl Plugin {
    /// The files and folders that hold one kind.
    pub fn places(
        &self,
        workspace: &Workspace,
        kind: Kind,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<PathBuf> {
        let Some(part) = part(kind) else {
            return Vec::new();
        };
        let usual = [part.portable]
            .into_iter()
            .chain(part.usual.iter().copied());
        let usual = match kind {
            Kind::Mcp => usual.flat_map(|name| self.first_of([name])).collect(),
            _ => Vec::from_iter(self.first_of(usual)),
        };
        let Some(file) = self.first_of(MANIFESTS) else {
            return usual;
        };
        let path = workspace.path(&file);
        let manifest = match read_json(&workspace.user_fs(), &path, diagnostics) {
            Ok(json) => json.map(|json| json.value).unwrap_or_default(),
            Err(diagnostic) => {
                diagnostics.push(
                    diagnostic.help("correct it; until then only the default locations are read"),
                );
                return usual;
            }
        };
        match &manifest[part.key] {
            Value::Null => usual,
            // The hooks or the servers themselves.
            Value::Object(_) if matches!(kind, Kind::Hook | Kind::Mcp) => {
                [usual, vec![file]].concat()
            }
            Value::Object(more) => {
                let named = more.get("paths").unwrap_or(&Value::Null);
                [usual, self.named_places(named, &path, diagnostics)].concat()
            }
            named => self.named_places(named, &path, diagnostics),
        }
    }

    /// Whether Claude would load `file`: the plugin has Claude's manifest or none, and the file is not
    /// in a place that only Copilot looks in.
    pub fn is_read_by_claude(&self, file: &Path) -> bool {
        let mut only_copilots = ["hooks.json", "com.github.copilot"].iter();
        let has_no_other_manifest = || self.first_of(MANIFESTS).is_none();
        !only_copilots.any(|place| file.starts_with(self.folder.join(place)))
            && (self.first_of([CLAUDES_MANIFEST]).is_some() || has_no_other_manifest())
    }

    pub fn is_for_claude_alone(&self) -> bool {
        self.first_of(MANIFESTS)
            .is_none_or(|file| file.ends_with(CLAUDES_MANIFEST))
    }

    fn first_of<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Option<PathBuf> {
        let mut paths = names.into_iter().map(|name| self.folder.join(name));
        paths.find(|path| path.exists())
    }

    /// `named` is a path, or a list of them.
    fn named_places(
        &self,
        named: &Value,
        manifest: &FilePath,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<PathBuf> {
        let mut places = Vec::new();
        for item in as_list(named) {
            let written = item.as_str().unwrap_or("..");
            let relative = written
                .trim_start_matches("${CLAUDE_PLUGIN_ROOT}/")
                .trim_start_matches("${PLUGIN_ROOT}/");
            let place = normalize(&self.folder.join(relative));
            if place.starts_with(&self.folder) && place.exists() {
                places.push(place);
            } else {
                let message = format!("{item} is not a file or folder of the plugin");
                let missing = Diagnostic::new(Code::PluginMissing, manifest, message);
                diagnostics
                    .push(missing.help("correct the path; it is relative to the plugin's folder"));
            }
        }
        places
    }
}
