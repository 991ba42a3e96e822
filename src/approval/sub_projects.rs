//! The sub-projects that have hooks or MCP servers. A session's start waits for this search, so it
//! looks only near the root.

use std::collections::VecDeque;
use std::path::PathBuf;

use crate::project::Project;
use crate::sources::{Found, Kind, discover};
use crate::text::{some_of, summary};
use crate::workspace::Workspace;

const DEPTH_LIMIT: usize = 4;
const FOLDER_LIMIT: usize = 1000;
const SUB_PROJECT_LIMIT: usize = 50;
const SKIPPED: [&str; 6] = ["node_modules", "target", "vendor", "dist", "build", "venv"];
/// A folder with one of these may have hooks or servers.
const MARKS: [&str; 5] = [".github", ".claude", ".vscode", ".mcp.json", ".opencode"];

/// Those that do not load from where `workspace` starts, each as a workspace that starts there.
pub fn out_of_view(workspace: &Workspace) -> Vec<Workspace> {
    let mut found = Vec::new();
    // Without a repository, the root may be a folder of unrelated projects.
    if !workspace.root.join(".git").exists() || workspace.env.home.starts_with(&workspace.root) {
        return found;
    }
    let fs = workspace.project_fs();
    let mut waiting: VecDeque<(PathBuf, usize)> = VecDeque::from([(workspace.root.clone(), 0)]);
    for _ in 0..FOLDER_LIMIT {
        let Some((folder, depth)) = waiting.pop_front() else {
            break;
        };
        let children = fs.resolve(&folder).and_then(|folder| folder.list());
        let children = children.unwrap_or_default();
        let has = |name: &str| children.iter().any(|child| child.name == name);
        if depth > 0 && has(".git") {
            continue;
        }
        let is_out_of_view = !workspace.start.starts_with(&folder);
        if is_out_of_view && MARKS.into_iter().any(has) && found.len() < SUB_PROJECT_LIMIT {
            found.push(workspace.starting_at(&folder));
        }
        for child in children.into_iter().filter(|_| depth < DEPTH_LIMIT) {
            let name = child.name.to_string_lossy();
            let is_folder = child.resolved.is_some_and(|own| own.is_folder());
            if is_folder && !name.starts_with('.') && !SKIPPED.contains(&&*name) {
                waiting.push_back((folder.join(&*name), depth + 1));
            }
        }
    }
    found
}

/// Names the sub-projects whose hooks do not load from here.
pub fn notice(project: &Project) -> Option<String> {
    let workspace = &project.workspace;
    let mut folders = Vec::new();
    for other in out_of_view(workspace) {
        if has_hook_files(&other) {
            folders.push(workspace.path(other.start).to_string());
        }
    }
    let names = some_of(&Vec::from_iter(folders.iter().map(String::as_str)));
    (!folders.is_empty()).then(|| {
        format!(
            "The hooks of {} do not run in this session, guards included. A sub-project's hooks load \
             only when OpenCode starts in its folder.",
            summary(&names, 400)
        )
    })
}

fn has_hook_files(workspace: &Workspace) -> bool {
    for found in discover(workspace, Kind::Hook).found {
        if let Found::Source(source) = found
            && source.root.project_folder() == Some(&workspace.start)
            && let Ok(text) = source.read(&mut Vec::new())
            && text.as_saved().contains("\"hooks\"")
        {
            return true;
        }
    }
    false
}
