//! What a Copilot client reads and OpenCode has no use for, so that none of it is lost in silence.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Files, Found, Kind, discover_nested, is_hidden, plugins};
use crate::path::FilePath;
use crate::text::summary;
use crate::workspace::{COPILOT_SETTINGS_KEYS, Workspace, read_json};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Unused {
    pub path: FilePath,
    pub reason: String,
}

const CLAUDES_SETTINGS: [&str; 2] = [".claude/settings.json", ".claude/settings.local.json"];
/// With those of Copilot's settings, these are the keys of Claude's settings that count.
const USED_KEYS: [&str; 4] = ["$schema", "hooks", "disableAllHooks", "permissions"];
/// What to use in place of one of the others.
#[rustfmt::skip]
const ADVICE: [(&str, &str); 3] = [
    ("disabledMcpjsonServers", "list the servers under `disabledMcpServers`"),
    ("claudeMdExcludes", "list the files under `ignore` in .opencode/jumpseat.json"),
    ("env", "set the variables before you start OpenCode"),
];

/// A path from the root, a word that the file must hold, and the reason.
#[rustfmt::skip]
const KNOWN: [(&str, &str, &str); 9] = [
    (".github/lsp.json", "", "language servers are set up under `lsp` in opencode.json"),
    (".github/extensions", "", "extensions run only in Copilot CLI"),
    (".github/github-app.yml", "", "it is for GitHub's desktop app"),
    (".github/workflows/copilot-setup-steps.yml", "", "it prepares the cloud agent's machine"),
    (".copilotignore", "", "it does not hide any file from the model; deny reading under `permission` in opencode.json"),
    (".devcontainer/devcontainer.json", "\"mcp\"", "its MCP servers are for VS Code's container; copy them to .vscode/mcp.json"),
    (".vscode/settings.json", "chat.pluginLocations", "`chat.pluginLocations` is not read; install those plugins with Copilot CLI"),
    (".claude/output-styles", "", "output styles work only in Claude Code; a rule in system-prompts.json can do the same"),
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
pub fn find(workspace: &Workspace, files: &Files, nested: &[PathBuf]) -> Vec<Unused> {
    let mut unused = claudes_keys(workspace);
    unused.extend(in_hidden_folders(workspace, files));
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

fn claudes_keys(workspace: &Workspace) -> Vec<Unused> {
    let mut files = Vec::from(CLAUDES_SETTINGS.map(|name| workspace.root.join(name)));
    if workspace.settings().reads_claude_home() {
        files.push(workspace.env.home.join(CLAUDES_SETTINGS[0]));
    }
    let mut unused = Vec::new();
    for file in files {
        let path = workspace.path(file);
        let Ok(Some(json)) = read_json(&workspace.fs_for(path.full()), &path, &mut Vec::new())
        else {
            continue;
        };
        let mut named = Vec::new();
        for key in json
            .value
            .as_object()
            .into_iter()
            .flat_map(|keys| keys.keys())
        {
            if USED_KEYS.contains(&key.as_str()) || COPILOT_SETTINGS_KEYS.contains(&key.as_str()) {
                continue;
            }
            named.push(match ADVICE.iter().find(|(known, _)| known == key) {
                Some((_, advice)) => format!("`{key}` ({advice})"),
                None => format!("`{}`", summary(key, 60)),
            });
        }
        if !named.is_empty() {
            let reason = format!("only Claude reads {}", summary(&named.join(", "), 1000));
            unused.push(Unused { path, reason });
        }
    }
    unused
}

/// Such as `.github/workflows/CLAUDE.md`.
fn in_hidden_folders(workspace: &Workspace, files: &Files) -> Vec<Unused> {
    let mut unused = Vec::new();
    for file in &files.paths {
        let Some((folder, "CLAUDE.md" | "GEMINI.md")) = file.rsplit_once('/') else {
            continue;
        };
        let owner = folder.strip_suffix(".claude").unwrap_or(folder);
        if owner.split('/').any(|name| is_hidden(name.as_ref())) {
            unused.push(Unused {
                path: workspace.path(workspace.root.join(file)),
                reason:
                    "nothing loads from a hidden folder; move its text to a rule with `applyTo`"
                        .to_owned(),
            });
        }
    }
    unused
}
