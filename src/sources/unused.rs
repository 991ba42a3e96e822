//! What a Copilot client reads and OpenCode has no use for, so that none of it is lost in silence.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Found, Kind, discover_nested, plugins};
use crate::path::FilePath;
use crate::workspace::Workspace;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Unused {
    pub path: FilePath,
    pub reason: String,
}

const CLAUDES_SWITCH: &str =
    "`disabledMcpjsonServers` is Claude's alone; list the servers under `disabledMcpServers`";

/// A path from the root, a word that the file must hold, and the reason.
#[rustfmt::skip]
const KNOWN: [(&str, &str, &str); 10] = [
    (".github/lsp.json", "", "language servers are set up under `lsp` in opencode.json"),
    (".github/extensions", "", "extensions run only in Copilot CLI"),
    (".github/github-app.yml", "", "it is for GitHub's desktop app"),
    (".github/workflows/copilot-setup-steps.yml", "", "it prepares the cloud agent's machine"),
    (".copilotignore", "", "it keeps no file from the model; deny reading under `permission` in opencode.json"),
    (".devcontainer/devcontainer.json", "\"mcp\"", "its MCP servers are for VS Code's container; copy them to .vscode/mcp.json"),
    (".vscode/settings.json", "chat.pluginLocations", "`chat.pluginLocations` is not read; install those plugins with Copilot CLI"),
    (".claude/settings.json", "disabledMcpjsonServers", CLAUDES_SWITCH),
    (".claude/settings.local.json", "disabledMcpjsonServers", CLAUDES_SWITCH),
    ("~/.vscode/agent-plugins/installed.json", "pluginUri", "no file says which of VS Code's plugins are on; install them with Copilot CLI"),
];

const NO_INSTRUCTIONS: &str = "a plugin's instructions do not load, as in Copilot CLI";
const OF_PLUGINS: [(&str, &str); 4] = [
    ("rules", NO_INSTRUCTIONS),
    ("instructions", NO_INSTRUCTIONS),
    ("com.github.copilot/rules", NO_INSTRUCTIONS),
    (
        "lsp.json",
        "language servers are set up under `lsp` in opencode.json",
    ),
];

/// `nested` are the sub-projects.
pub fn find(workspace: &Workspace, nested: &[PathBuf]) -> Vec<Unused> {
    let mut unused = Vec::new();
    for (shown, word, reason) in KNOWN {
        let path = workspace.path_shown_as(shown);
        let read = || workspace.fs_for(path.full()).read(path.full());
        if path.full().exists()
            && (word.is_empty() || read().is_ok_and(|text| text.as_saved().contains(word)))
        {
            unused.push(Unused {
                path,
                reason: reason.to_owned(),
            });
        }
    }
    let plugins = plugins::find(workspace, &mut Vec::new());
    for plugin in &plugins.on {
        for (name, reason) in OF_PLUGINS {
            let path = workspace.path(plugin.folder.join(name));
            if path.full().exists() {
                unused.push(Unused {
                    path,
                    reason: reason.to_owned(),
                });
            }
        }
    }
    for off in plugins.off {
        let reason = format!("the plugin `{}` does not load: {}", off.id, off.reason);
        unused.push(Unused {
            path: off.path,
            reason,
        });
    }
    for kind in [
        Kind::Prompt,
        Kind::Skill,
        Kind::Agent,
        Kind::Hook,
        Kind::Mcp,
    ] {
        for found in discover_nested(workspace, kind, nested).found {
            if let Found::Source(source) = found
                && !plugins
                    .on
                    .iter()
                    .any(|plugin| source.path.full().starts_with(&plugin.folder))
            {
                let folder = workspace.path(&source.root.folder);
                let reason = format!("it loads only when OpenCode starts in {folder}");
                unused.push(Unused {
                    path: source.path,
                    reason,
                });
            }
        }
    }
    unused
}
