//! Skills that OpenCode also finds by itself, in `.claude/skills` and `.agents/skills`.

use std::path::Path;

use super::Skill;
use crate::catalog::{Catalog, Entry, Key, Status};
use crate::document::Document;
use crate::path::FilePath;
use crate::sources::SKILL_FILE;
use crate::tools::Host;
use crate::workspace::{Scope, Workspace};

const OPENCODES_FOLDERS: [&str; 2] = [".claude/skills", ".agents/skills"];

/// What becomes of the skill of the same name that OpenCode finds. Either way, the slash command
/// runs ours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Twin {
    /// It is the same skill, and OpenCode may go on offering it to the model.
    Same,
    /// It is another skill, or one that the model must not start. OpenCode's `skill` tool must
    /// neither list nor serve it.
    Withheld,
}

impl Skill {
    /// Whether OpenCode's own `skill` tool offers it, so that ours need not.
    pub fn is_offered_by(&self, host: Host) -> bool {
        // OpenCode 1 drops a skill that has no `name`.
        let is_loaded = host != Host::Opencode1 || self.file.text(Key::Name).is_some();
        self.twin == Some(Twin::Same) && is_loaded
    }
}

/// The names under which `host` has the twins that are withheld.
pub fn withheld_names(skills: &Catalog<Skill>, host: Host) -> Vec<String> {
    let mut names = Vec::new();
    for (entry, skill) in skills.active() {
        if skill.twin != Some(Twin::Withheld) {
            continue;
        }
        names.push(entry.name.clone());
        if host == Host::Opencode1 {
            names.extend_from_slice(&skill.twin_names);
        }
    }
    names.dedup();
    names
}

struct SkillsFolder {
    path: FilePath,
    scope: Scope,
}

/// The skills, each knowing of its twin.
pub fn load(workspace: &Workspace) -> Catalog<Skill> {
    let mut folders = Vec::new();
    for base in workspace.project_folders() {
        folders.extend(skills_folders(workspace, base, Scope::Project));
    }
    if workspace.reads_user_files() {
        folders.extend(skills_folders(workspace, &workspace.env.home, Scope::User));
    }
    let mut catalog = Catalog::load(workspace);
    for entry in &mut catalog.entries {
        if entry.status == Status::Active {
            settle_twin(workspace, entry, &folders);
        }
    }
    catalog
}

fn skills_folders(workspace: &Workspace, base: &Path, scope: Scope) -> Vec<SkillsFolder> {
    let mut folders = Vec::new();
    for name in OPENCODES_FOLDERS {
        let path = workspace.path(base.join(name));
        if path.full().is_dir() {
            folders.push(SkillsFolder { path, scope });
        }
    }
    folders
}

fn settle_twin(workspace: &Workspace, entry: &mut Entry<Skill>, folders: &[SkillsFolder]) {
    let Some(skill) = &mut entry.item else {
        return;
    };
    for folder in folders {
        let file = folder.path.full().join(&entry.name).join(SKILL_FILE);
        if !file.is_file() {
            continue;
        }
        let offered = format!("OpenCode already offers it from {}", folder.path);
        let is_same = is_same_skill(workspace, skill, &file, folder.scope);
        if !is_same && folder.scope < entry.scope {
            // The team's skill wins over a personal one, wherever each is kept.
            return entry.set_aside(Status::Shadowed, offered);
        }
        if !is_same || !skill.model_invocable {
            skill.twin = Some(Twin::Withheld);
            skill.twin_names = twin_names(workspace, &entry.name, folders);
            entry.reason = Some(format!("it is used in place of the one in {}", folder.path));
            return;
        }
        if skill.twin.is_none() {
            skill.twin = Some(Twin::Same);
            entry.reason = Some(offered);
        }
    }
}

fn twin_names(workspace: &Workspace, name: &str, folders: &[SkillsFolder]) -> Vec<String> {
    let mut names = Vec::new();
    for folder in folders {
        let file = folder.path.full().join(name).join(SKILL_FILE);
        if let Ok(twin) = workspace.door_for(&file).resolve(&file)
            && let Ok(text) = twin.read()
            && let Ok(document) = Document::parse(text.into_lf(), &folder.path, &mut Vec::new())
        {
            names.extend(document.header.text("name"));
        }
    }
    names
}

fn is_same_skill(workspace: &Workspace, skill: &Skill, twin_file: &Path, scope: Scope) -> bool {
    let Ok(twin) = workspace.door_for(twin_file).resolve(twin_file) else {
        return false;
    };
    let own = &skill.file.source;
    if twin.real() == own.resolved.real() {
        return true;
    }
    // A personal copy has its own scripts beside it, even when its text is the team's.
    if scope > own.root.scope {
        return false;
    }
    match (twin.read(), own.resolved.read()) {
        (Ok(theirs), Ok(ours)) => theirs.into_lf() == ours.into_lf(),
        _ => false,
    }
}
