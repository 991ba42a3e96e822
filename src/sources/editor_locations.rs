//! The locations that a project's `.vscode/settings.json` adds.

use std::path::{Path, PathBuf};

use serde_json::Value;
use wildmatch::WildMatch;

use super::Kind;
use crate::diagnostic::{Capped, Code, Diagnostic};
use crate::disk::{Child, DiskError, Door};
use crate::document::json::{JsonFile, Locator};
use crate::path::{FilePath, normalize};
use crate::workspace::Workspace;

const SETTINGS_FILE: &str = ".vscode/settings.json";
/// Of one setting, with its wildcards expanded.
const LOCATION_LIMIT: usize = 1000;
/// The bytes of all the paths that are looked at for one setting. Wildcards multiply them, also
/// when nothing is found in the end.
const SEARCH_LIMIT: usize = 2 << 20;

fn setting_for(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Instruction => Some("chat.instructionsFilesLocations"),
        Kind::Prompt => Some("chat.promptFilesLocations"),
        Kind::Skill => Some("chat.agentSkillsLocations"),
        Kind::Agent => Some("chat.agentFilesLocations"),
        Kind::Hook => None,
    }
}

/// For `"chat.promptFilesLocations": {"docs/ai": true, "old": false}`, the project's `docs/ai`.
pub fn editor_locations(
    workspace: &Workspace,
    kind: Kind,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<PathBuf> {
    let Some(key) = setting_for(kind) else {
        return Vec::new();
    };
    let Some((path, json)) = settings_with(workspace, key, diagnostics) else {
        return Vec::new();
    };
    let mut locations = Vec::new();
    let mut searched = 0;
    for written in enabled_locations(&json, key, &path, diagnostics) {
        locations.extend(expand(workspace, written, &mut searched));
        let excess = if locations.len() > LOCATION_LIMIT {
            "names more than the limit of 1,000 folders"
        } else if searched > SEARCH_LIMIT {
            "leads through more than the limit of 2 MiB of paths"
        } else {
            continue;
        };
        locations.truncate(LOCATION_LIMIT);
        let message = format!("`{key}` {excess}; the rest are not read");
        let span = Locator::new(&json.text).span(&[key]);
        diagnostics.push(Diagnostic::new(Code::LimitExceeded, &path, message).at(span));
        break;
    }
    locations
}

/// The editor's settings, if they hold `key`. Otherwise their text is not ours to judge.
fn settings_with(
    workspace: &Workspace,
    key: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<(FilePath, JsonFile)> {
    let door = workspace.project_door();
    let mut about_name = Vec::new();
    let path = workspace.find_config(&door, &workspace.root, SETTINGS_FILE, &mut about_name)?;
    let text = match door.read(path.full()) {
        Ok(text) => text,
        Err(error @ DiskError::Io(_)) if error.is_missing() => return None,
        Err(error) => {
            diagnostics.push(error.diagnostic(&path));
            return None;
        }
    };
    if !text.as_saved().contains(key) {
        return None;
    }
    diagnostics.extend(about_name);
    diagnostics.extend(text.encoding_diagnostic(&path));
    match JsonFile::parse(text.into_lf(), &path, Code::SettingsInvalid) {
        Ok(json) => Some((path, json)),
        Err(diagnostic) => {
            diagnostics.push(diagnostic);
            None
        }
    }
}

/// In order of name. A bad entry costs that entry.
fn enabled_locations<'a>(
    json: &'a JsonFile,
    key: &str,
    path: &FilePath,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<&'a str> {
    let locator = Locator::new(&json.text);
    let invalid = |at: &[&str]| {
        let message = format!("`{key}` must map folders to true or false");
        Diagnostic::new(Code::SettingsInvalid, path, message)
            .at(locator.span(at))
            .help(format!("write it as \"{key}\": {{\"docs/ai\": true}}"))
    };
    let switches = match json.value.get(key) {
        None => return Vec::new(),
        Some(Value::Object(switches)) => switches,
        Some(_) => {
            diagnostics.push(invalid(&[key]));
            return Vec::new();
        }
    };
    let mut enabled = Vec::new();
    let mut capped = Capped::new(diagnostics);
    for (location, switch) in switches {
        match switch {
            Value::Bool(true) => enabled.push(location.as_str()),
            Value::Bool(false) => {}
            _ if capped.is_full() => {}
            _ => capped.push(invalid(&[key, location])),
        }
    }
    enabled.sort_unstable();
    enabled
}

/// `packages/*/ai/**/*.md` gives the `ai` folder of each package. Files are chosen by their suffix,
/// so a glob matters only as far as it names folders. `searched` counts towards `SEARCH_LIMIT`.
fn expand(workspace: &Workspace, location: &str, searched: &mut usize) -> Vec<PathBuf> {
    let (base, below) = match location.strip_prefix("~/") {
        Some(_) if !workspace.reads_user_files() => return Vec::new(),
        Some(in_home) => (workspace.env.home.as_path(), in_home),
        None if location.starts_with('/') => (Path::new("/"), location),
        None => (
            workspace.root.as_path(),
            location.trim_start_matches("${workspaceFolder}/"),
        ),
    };
    let door = workspace.project_door();
    let mut folders = vec![base.to_owned()];
    // These are passed on as they are, so that the walk reports them.
    let mut outside = Vec::new();
    for name in below.split('/') {
        let is_wildcard = name.contains('*');
        if name == "**" || (is_wildcard && name.ends_with(".md")) {
            break;
        }
        let mut deeper = Vec::new();
        for folder in folders {
            let path_length = folder.as_os_str().len() + name.len();
            *searched += path_length;
            if *searched > SEARCH_LIMIT {
                return Vec::new();
            }
            if !is_wildcard {
                deeper.push(folder.join(name));
                continue;
            }
            match door.resolve(&folder).and_then(|resolved| resolved.list()) {
                Ok(children) => {
                    *searched += children.len() * path_length;
                    deeper.extend(matching_folders(&folder, children, name));
                }
                Err(DiskError::Outside) => outside.push(folder),
                Err(_) => {}
            }
        }
        deeper.truncate(LOCATION_LIMIT + 1);
        folders = deeper;
    }
    folders.extend(outside);
    folders.iter().map(|folder| normalize(folder)).collect()
}

/// The subfolders whose names match a wildcard, in order. Links are passed over.
pub fn subfolders(door: &Door, folder: &Path, wildcard: &str) -> Result<Vec<PathBuf>, DiskError> {
    let children = door.resolve(folder)?.list()?;
    Ok(matching_folders(folder, children, wildcard))
}

fn matching_folders(folder: &Path, children: Vec<Child>, wildcard: &str) -> Vec<PathBuf> {
    let wildcard = WildMatch::new(wildcard);
    let mut matching = Vec::new();
    for child in children {
        let is_folder = child.resolved.is_some_and(|resolved| resolved.is_folder());
        if is_folder && wildcard.matches(&child.name.to_string_lossy()) {
            matching.push(folder.join(child.name));
        }
    }
    matching
}
