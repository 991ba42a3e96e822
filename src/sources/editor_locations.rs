//! The locations that a project's `.vscode/settings.json` adds.

use std::path::{Path, PathBuf};

use serde_json::Value;
use wildmatch::WildMatch;

use super::Kind;
use crate::diagnostic::{Capped, Code, Diagnostic};
use crate::disk::{Child, DiskError, ScopedFs};
use crate::document::json::{JsonFile, Locator};
use crate::path::{FilePath, normalize};
use crate::sys::paths::{is_on_another_machine, text_with_slashes};
use crate::workspace::{EditorSettings, Workspace};

/// Of one setting, with its wildcards expanded.
const LOCATION_LIMIT: usize = 1000;
/// The bytes of all the paths that are looked at for one setting. Wildcards multiply them, also
/// when nothing is found in the end.
const SEARCH_LIMIT: usize = 2 << 20;
/// How many missing names of one setting are looked for in another letter case. Each costs a
/// listing.
const RESPELLING_LIMIT: usize = 100;

/// What the locations of one setting have cost so far.
#[derive(Default)]
struct Effort {
    path_bytes: usize,
    respellings: usize,
}

/// What one location stands for.
#[derive(Default)]
struct Expansion {
    folders: Vec<PathBuf>,
    /// A file or folder on the way that the location spells in another letter case.
    respelt: Option<PathBuf>,
}

fn setting_for(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Instruction => Some("chat.instructionsFilesLocations"),
        Kind::Prompt => Some("chat.promptFilesLocations"),
        Kind::Skill => Some("chat.agentSkillsLocations"),
        Kind::Agent => Some("chat.agentFilesLocations"),
        Kind::Hook => Some("chat.hookFilesLocations"),
        Kind::Mcp => None,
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
    let mut effort = Effort::default();
    let locator = Locator::new(&json.text);
    let enabled = enabled_locations(&json, key, &path, diagnostics);
    let mut capped = Capped::new(diagnostics);
    for written in enabled {
        let about_it = |code, message: String| {
            Diagnostic::new(code, &path, message).at(locator.span(&[key, written]))
        };
        let expansion = expand(workspace, &written.replace('\\', "/"), &mut effort);
        if let Some(on_disk) = expansion.respelt {
            let on_disk = workspace.path(on_disk);
            let message = format!(
                "`{written}` differs in letter case from `{on_disk}`; jumpseat loads it, but on \
                 Linux a Copilot client may not"
            );
            capped.push(about_it(Code::WrongCase, message).help("spell it as it is on disk"));
        }
        if climbs_out(workspace, written, &expansion.folders) {
            let message = format!("`{written}` is not read: {}", DiskError::Outside);
            capped.push(about_it(Code::OutsideProject, message));
        } else {
            locations.extend(expansion.folders);
        }
        let excess = if locations.len() > LOCATION_LIMIT {
            "names more than the limit of 1,000 folders"
        } else if effort.path_bytes > SEARCH_LIMIT {
            "leads through more than the limit of 2 MiB of paths"
        } else {
            continue;
        };
        locations.truncate(LOCATION_LIMIT);
        let message = format!("`{key}` {excess}; the rest are not read");
        let span = locator.span(&[key]);
        diagnostics.push(Diagnostic::new(Code::LimitExceeded, &path, message).at(span));
        break;
    }
    locations
}

/// Whether a location such as `../team` names only what the project may not read. The mistake is
/// then in the setting, and not in a link on the way.
fn climbs_out(workspace: &Workspace, written: &str, folders: &[PathBuf]) -> bool {
    let fs = workspace.project_fs();
    let is_outside = |folder: &PathBuf| matches!(fs.resolve(folder), Err(DiskError::Outside));
    let climbs = written.split(['/', '\\']).any(|name| name == "..");
    climbs && !folders.is_empty() && folders.iter().all(is_outside)
}

/// The editor's settings, if they hold `key`. Otherwise their text is not ours to judge.
fn settings_with(
    workspace: &Workspace,
    key: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<(FilePath, JsonFile)> {
    let EditorSettings {
        path,
        text,
        about_name,
    } = workspace.editor_settings()?;
    let text = match text {
        Ok(text) => text,
        Err(error @ DiskError::Io(_)) if error.is_missing() => return None,
        Err(error) => {
            diagnostics.push(error.diagnostic(path));
            return None;
        }
    };
    if !text.as_saved().contains(key) {
        return None;
    }
    diagnostics.extend_from_slice(about_name);
    diagnostics.extend(text.encoding_diagnostic(path));
    match JsonFile::parse(text.clone().into_lf(), path, Code::SettingsInvalid) {
        Ok(json) => Some((path.clone(), json)),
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
    let invalid = |at: &[&str], message: String| {
        Diagnostic::new(Code::SettingsInvalid, path, message)
            .at(locator.span(at))
            .help(format!("write it as \"{key}\": {{\"docs/ai\": true}}"))
    };
    let switches = match json.value.get(key) {
        None => return Vec::new(),
        Some(Value::Object(switches)) => switches,
        Some(_) => {
            let message = format!("`{key}` must map folders to true or false");
            diagnostics.push(invalid(&[key], message));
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
            _ => {
                let message =
                    format!("`{location}` is not read: `{key}` must map folders to true or false");
                capped.push(invalid(&[key, location], message));
            }
        }
    }
    enabled.sort_unstable();
    enabled
}

/// `packages/*/ai/**/*.md` gives the `ai` folder of each package. Files are chosen by their suffix,
/// so a glob matters only as far as it names folders.
fn expand(workspace: &Workspace, location: &str, effort: &mut Effort) -> Expansion {
    let location = &*text_with_slashes(location);
    let top = Path::new(location)
        .ancestors()
        .last()
        .filter(|top| top.has_root());
    let (base, below) = match location.strip_prefix("~/") {
        Some(_) if !workspace.reads_user_files() => return Expansion::default(),
        Some(in_home) => (workspace.env.home.as_path(), in_home),
        None if let Some(top) = top => (top, &location[top.as_os_str().len()..]),
        None => (
            workspace.root.as_path(),
            location.trim_start_matches("${workspaceFolder}/"),
        ),
    };
    let fs = workspace.project_fs();
    if fs.is_confined() && is_on_another_machine(base, &workspace.root) {
        return Expansion::default();
    }
    let mut folders = vec![base.to_owned()];
    // These are passed on as they are, so that the walk reports them.
    let mut outside = Vec::new();
    let mut respelt = None;
    for name in below.split('/') {
        let is_wildcard = name.contains('*');
        if name == "**" || (is_wildcard && (name.ends_with(".md") || name.ends_with(".json"))) {
            break;
        }
        let mut deeper = Vec::new();
        for folder in folders {
            let path_length = folder.as_os_str().len() + name.len();
            effort.path_bytes += path_length;
            if effort.path_bytes > SEARCH_LIMIT {
                return Expansion::default();
            }
            if !is_wildcard {
                match other_spelling(&fs, &folder, name, effort) {
                    Some(on_disk) => {
                        respelt = Some(on_disk.clone());
                        deeper.push(on_disk);
                    }
                    None => deeper.push(folder.join(name)),
                }
                continue;
            }
            match fs.resolve(&folder).and_then(|resolved| resolved.list()) {
                Ok(children) => {
                    effort.path_bytes += children.len() * path_length;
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
    Expansion {
        // A location that is missing in any spelling needs no warning about its letter case.
        respelt: respelt.filter(|_| folders.iter().any(|folder| folder.exists())),
        folders: folders.iter().map(|folder| normalize(folder)).collect(),
    }
}

/// What `folder` has in another letter case, if it lacks `name` itself.
fn other_spelling(
    fs: &ScopedFs,
    folder: &Path,
    name: &str,
    effort: &mut Effort,
) -> Option<PathBuf> {
    let exact = folder.join(name);
    if effort.respellings >= RESPELLING_LIMIT || !folder.is_dir() || exact.exists() {
        return None;
    }
    effort.respellings += 1;
    let first = fs.spellings(folder, name).into_iter().next();
    first.filter(|on_disk| *on_disk != exact)
}

/// The subfolders whose names match a wildcard, in order. Links are passed over.
pub fn subfolders(fs: &ScopedFs, folder: &Path, wildcard: &str) -> Result<Vec<PathBuf>, DiskError> {
    let children = fs.resolve(folder)?.list()?;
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
