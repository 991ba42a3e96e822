//! Skills that OpenCode also finds by itself, as in `.claude/skills`.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Skill;
use crate::catalog::{Catalog, Entry, Key, Status, ignored_claude_keys};
use crate::disk::{Resolved, ScopedFs, paths_below};
use crate::document::Document;
use crate::document::links::shell_commands;
use crate::path::FilePath;
use crate::sources::{Format, SKILL_FILE, claude_variables};
use crate::tools::Host;
use crate::workspace::{Scope, Workspace};

/// OpenCode reads `skills` in these, in the project and in the home folder, and in its own folders.
const SHARED_FOLDERS: [&str; 2] = [".claude", ".agents"];
/// How many skills of one such folder are read for their `name`.
const SCAN_LIMIT: usize = 1000;
/// How deep such a folder is searched for nested skills.
const NESTING_LIMIT: usize = 4;

/// What becomes of the skill of the same name that OpenCode finds. Either way, the slash command
/// runs ours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Duplicate {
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
        self.duplicate == Some(Duplicate::Same) && is_loaded
    }
}

/// The names that OpenCode's own `skill` tool must neither list nor serve.
///
/// OpenCode also finds skills wherever its config says. So the names of a skill
/// that the model may not start are withheld whether or not a duplicate is known, and so are those of a
/// skipped file, which may be such a skill.
pub fn withheld_names(workspace: &Workspace, skills: &Catalog<Skill>, host: Host) -> Vec<String> {
    let mut names = BTreeSet::new();
    names.extend(
        skills
            .names_of_skipped_files()
            .into_iter()
            .map(str::to_owned),
    );
    // OpenCode 2 knows a skill by its folder, and OpenCode 1 by the `name` in its header.
    let folders = LazyCell::new(|| skills_folders(workspace));
    let header_names = LazyCell::new(|| header_names(&folders));
    for file in workspace.heeded_copilot_settings() {
        names.extend(file.keys.disabled_skills.iter().cloned());
    }
    names.extend(other_manual_skills(workspace, skills, &folders));
    for entry in &skills.entries {
        if entry.status == Status::Skipped && skills.get(&entry.name).is_none() {
            names.extend(names_in_opencode(entry, &folders));
        }
    }
    for (entry, skill) in skills.active() {
        let own_names = [Some(&entry.name), skill.alias.as_ref()]
            .into_iter()
            .flatten();
        if !skill.model_invocable {
            names.extend(own_names.clone().cloned());
        }
        if skill.duplicate == Some(Duplicate::Withheld) {
            names.insert(entry.name.clone());
            names.extend(names_in_opencode(entry, &folders));
        }
        if host != Host::Opencode1 || skill.is_offered_by(host) {
            continue;
        }
        if skill.duplicate == Some(Duplicate::Withheld) {
            for folder in folders.iter() {
                let duplicate = folder.skill_file(&entry.name);
                names.extend(
                    duplicate
                        .as_ref()
                        .and_then(|duplicate| folder.header_name(duplicate)),
                );
            }
        }
        for name in own_names {
            // The team's skill wins over a personal one, wherever each is kept.
            if header_names
                .get(name)
                .is_some_and(|scope| *scope >= entry.scope)
            {
                names.insert(name.clone());
            }
        }
    }
    names.into_iter().collect()
}

/// The names of the manual-only skills that OpenCode finds and that have not loaded here: those
/// inside another skill, and those behind an untrusted project's link. Only their names are taken.
fn other_manual_skills(
    workspace: &Workspace,
    skills: &Catalog<Skill>,
    folders: &[SkillsFolder],
) -> Vec<String> {
    let loaded: HashSet<&Path> = skills
        .loaded()
        .map(|(entry, _)| entry.path.full())
        .collect();
    let fs = workspace.user_fs();
    let mut names = Vec::new();
    for folder in folders.iter().filter(|folder| folder.is_shared()) {
        for path in paths_below(&fs, folder.path.full(), NESTING_LIMIT) {
            let file = folder.path.full().join(path);
            if file.ends_with(SKILL_FILE)
                && !loaded.contains(file.as_path())
                && let Some(document) = fs.resolve(&file).ok().and_then(|own| folder.document(&own))
                && let Some(value) = document.header.text(Key::DisableModelInvocation.name())
                && !value.eq_ignore_ascii_case("false")
            {
                let own_folder = file.parent().and_then(Path::file_name).unwrap_or_default();
                names.push(own_folder.to_string_lossy().into_owned());
                names.extend(document.header.text(Key::Name.name()));
            }
        }
    }
    names
}

/// The folder's name and the header's, if OpenCode finds this very file.
fn names_in_opencode(entry: &Entry<Skill>, folders: &[SkillsFolder]) -> Vec<String> {
    let file = entry.path.full();
    let mut names = Vec::new();
    for folder in folders {
        if file.starts_with(folder.path.full()) {
            names.push(entry.name.clone());
            let resolved = folder.fs.resolve(file).ok();
            names.extend(resolved.and_then(|file| folder.header_name(&file)));
        }
    }
    names
}

/// A folder in which OpenCode finds skills.
struct SkillsFolder {
    path: FilePath,
    scope: Scope,
    fs: ScopedFs,
}

impl SkillsFolder {
    fn is_shared(&self) -> bool {
        let parent = self.path.folder();
        SHARED_FOLDERS.iter().any(|name| parent.ends_with(name))
    }

    fn skill_file(&self, skill_folder: impl AsRef<Path>) -> Option<Resolved> {
        let file = self.path.full().join(skill_folder).join(SKILL_FILE);
        self.fs.resolve(&file).ok()
    }

    /// Each skill's folder name and file.
    fn skill_files(&self) -> Vec<(OsString, Resolved)> {
        let resolved = self.fs.resolve(self.path.full());
        let children = resolved.and_then(|resolved| resolved.list());
        let mut files = Vec::new();
        for child in children.unwrap_or_default().into_iter().take(SCAN_LIMIT) {
            files.extend(self.skill_file(&child.name).map(|file| (child.name, file)));
        }
        files
    }

    fn document(&self, file: &Resolved) -> Option<Document> {
        Document::parse(file.read().ok()?.into_lf(), &self.path, &mut Vec::new()).ok()
    }

    fn header_name(&self, file: &Resolved) -> Option<String> {
        self.document(file)?.header.text(Key::Name.name())
    }
}

/// Marks the skills of which OpenCode has its own copy.
pub fn mark_all(workspace: &Workspace, catalog: &mut Catalog<Skill>) {
    let folders = skills_folders(workspace);
    for entry in &mut catalog.entries {
        if entry.status == Status::Active {
            mark_duplicate(entry, &folders);
        }
    }
    // OpenCode ignores Claude's keys in its own folders too, and one of them may be a guard.
    for folder in folders.iter().filter(|folder| !folder.is_shared()) {
        for (name, file) in folder.skill_files() {
            let path = workspace.path(folder.path.full().join(name).join(SKILL_FILE));
            if let Some(document) = folder.document(&file) {
                let ignored = ignored_claude_keys(&path, &document.header);
                catalog.diagnostics.extend(ignored);
            }
        }
    }
}

/// Those that exist, the project's first.
fn skills_folders(workspace: &Workspace) -> Vec<SkillsFolder> {
    let mut folders = Vec::new();
    for base in workspace.project_folders() {
        let own = base.join(".opencode");
        folders.extend(folders_in(workspace, base, own, Scope::Project));
    }
    if workspace.reads_user_files() {
        let own = workspace.env.opencode_config.clone();
        folders.extend(folders_in(workspace, &workspace.env.home, own, Scope::User));
    }
    folders
}

fn folders_in(
    workspace: &Workspace,
    base: &Path,
    opencodes_own: PathBuf,
    scope: Scope,
) -> Vec<SkillsFolder> {
    let mut folders = Vec::new();
    let shared = SHARED_FOLDERS.map(|name| base.join(name));
    for parent in shared.into_iter().chain([opencodes_own]) {
        let path = workspace.path(parent.join("skills"));
        if !path.full().is_dir() {
            continue;
        }
        let fs = match scope {
            Scope::Project => workspace.project_fs(),
            Scope::User | Scope::Vscode | Scope::Policy | Scope::Plugin => workspace.user_fs(),
        };
        folders.push(SkillsFolder { path, scope, fs });
    }
    folders
}

/// The `name` of each skill in `folders`, with the strongest scope that has it.
fn header_names(folders: &[SkillsFolder]) -> HashMap<String, Scope> {
    let mut names = HashMap::new();
    let mut files_read = HashSet::new();
    for folder in folders {
        for (_, file) in folder.skill_files() {
            if files_read.insert(file.real().to_owned())
                && let Some(name) = folder.header_name(&file)
            {
                names.entry(name).or_insert(folder.scope);
            }
        }
    }
    names
}

fn mark_duplicate(entry: &mut Entry<Skill>, folders: &[SkillsFolder]) {
    let Some(skill) = &mut entry.item else {
        return;
    };
    if skill.file.source.format == Format::SharedSkill {
        if !can_be_served_by_opencode(skill) {
            skill.duplicate = Some(Duplicate::Withheld);
            return;
        }
        skill.duplicate = Some(Duplicate::Same);
        entry.reason = Some("OpenCode offers it to the model itself".to_owned());
    }
    for folder in folders {
        let file = folder.path.full().join(&entry.name).join(SKILL_FILE);
        if !file.is_file() {
            continue;
        }
        let offered = format!("OpenCode already offers it from {}", folder.path);
        let is_same = is_same_skill(skill, folder);
        if !is_same && folder.scope < entry.scope {
            // The team's skill wins over a personal one, wherever each is kept.
            return entry.set_aside(Status::Shadowed, offered);
        }
        if !is_same || !can_be_served_by_opencode(skill) {
            skill.duplicate = Some(Duplicate::Withheld);
            entry.reason = Some(format!("it is used in place of the one in {}", folder.path));
            return;
        }
        if skill.duplicate.is_none() {
            skill.duplicate = Some(Duplicate::Same);
            entry.reason = Some(offered);
        }
    }
}

/// OpenCode's `skill` tool sends a body as it is written, and to any model that asks.
fn can_be_served_by_opencode(skill: &Skill) -> bool {
    let body = skill.file.body();
    skill.model_invocable
        && !body.contains(claude_variables::OPENING)
        && shell_commands(body).is_empty()
}

fn is_same_skill(skill: &Skill, folder: &SkillsFolder) -> bool {
    let Some(duplicate) = folder.skill_file(&skill.file.source.name) else {
        return false;
    };
    let own = &skill.file.source;
    if duplicate.real() == own.resolved.real() {
        return true;
    }
    // A personal copy has its own scripts beside it, even when its text is the team's.
    if folder.scope > own.root.scope {
        return false;
    }
    match (duplicate.read(), own.resolved.read()) {
        (Ok(theirs), Ok(ours)) => theirs.into_lf() == ours.into_lf(),
        _ => false,
    }
}
