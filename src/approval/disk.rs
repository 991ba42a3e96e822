//! Reading the parts that are on disk now. An error in a file is never a change: the file's last good
//! version stands in.

use std::collections::HashMap;
use std::path::Path;

use super::part::{Content, HookVersion, Part, ServerVersion, files_of_hook};
use super::store::Texts;
use super::sub_projects;
use crate::catalog::Status;
use crate::command::Scanner;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::path::FilePath;
use crate::project::Project;
use crate::sys::paths::with_slashes;
use crate::text::{fingerprint, summary};
use crate::workspace::settings::{GuardFiles, GuardSettings};
use crate::workspace::{Scope, Workspace, read_json};

#[derive(Default)]
pub struct Disk {
    pub parts: Vec<Part>,
    /// The texts of the parts' files. A server's file may hold a secret, so it has a hash for each line.
    pub texts: Texts,
    /// The real texts of servers' files, which are never stored.
    pub server_texts: Texts,
    /// Each server as it is written, by its digest. It may hold a secret, and is never stored.
    pub server_lines: HashMap<String, String>,
    /// One for each file whose last good version stands in.
    pub notices: Vec<String>,
}

impl Disk {
    /// Reads under `settings`, or else under those on disk, and leaves `project` with them.
    pub fn read(
        project: &mut Project,
        last_good: &[Part],
        outputs: &[String],
        settings: Option<GuardFiles>,
    ) -> Self {
        let mut disk = Self::default();
        disk.add_settings(&project.workspace, last_good);
        project.set_guard_settings(settings.unwrap_or_else(|| Part::settings_in(&disk.parts)));

        let mut scanner = Scanner::without(outputs);
        disk.add_plugins(&project.workspace);
        disk.add_hooks(project, &mut scanner);
        disk.add_rules(project);
        disk.add_servers(project, &mut scanner);
        disk.keep_last_good(project, last_good, &mut scanner);
        disk.add_texts(&scanner);
        // What could not be read has not changed.
        if !project.workspace.reads_project_files() {
            let unread = last_good.iter().filter(|part| part.scope == Scope::Project);
            disk.parts.splice(0..0, unread.cloned());
        }
        disk
    }

    /// Adds the parts of the sub-projects that do not load from here.
    pub fn add_sub_projects(
        &mut self,
        workspace: &Workspace,
        last_good: &[Part],
        outputs: &[String],
    ) {
        for other in sub_projects::out_of_view(workspace) {
            let mut in_view = last_good.to_vec();
            in_view.retain(|part| part.is_in_view(&other));
            let found = Self::read(&mut Project::new(other), &in_view, outputs, None);
            for part in found.parts {
                if !part.is_in_view(workspace) && Part::find(&self.parts, part.key()).is_none() {
                    self.parts.push(part);
                }
            }
            self.texts.extend(found.texts);
            self.server_texts.extend(found.server_texts);
            self.server_lines.extend(found.server_lines);
        }
    }

    fn add_settings(&mut self, workspace: &Workspace, last_good: &[Part]) {
        for file in &workspace.settings().on_disk {
            let content = Content::Settings(file.settings.clone().unwrap_or_default());
            let part = new_part(workspace, &file.path, file.scope, content);
            if file.settings.is_none() {
                if let Some(good) = Part::find(last_good, part.key()) {
                    self.keep(good.clone(), file.path.shown());
                }
            } else if file.settings != Some(GuardSettings::default())
                || !part.sub_project.is_empty()
            {
                // A sub-project's file replaces the project's, even if it sets nothing.
                self.parts.push(part);
            }
        }
    }

    fn add_texts(&mut self, scanner: &Scanner) {
        for part in &self.parts {
            for (file, digest) in part.files() {
                let name = file.rsplit('/').next().unwrap_or_default();
                let Some(text) = scanner
                    .texts
                    .get(&digest)
                    .filter(|_| !name.contains(".env"))
                else {
                    continue;
                };
                if part.servers().is_empty() {
                    self.texts.entry(digest).or_insert(text.clone());
                } else {
                    let hashed: String =
                        text.lines().map(|line| fingerprint(line) + "\n").collect();
                    self.texts.insert(digest.clone(), hashed.into());
                    self.server_texts.insert(digest, text.clone());
                }
            }
        }
    }

    /// The content of the part for `path`, which starts as `empty`.
    fn content_of(
        &mut self,
        workspace: &Workspace,
        path: &FilePath,
        scope: Scope,
        empty: Content,
    ) -> &mut Content {
        let part = new_part(workspace, path, scope, empty);
        let place = self.parts.iter().rposition(|own| own.key() == part.key());
        let place = place.unwrap_or(self.parts.len());
        if place == self.parts.len() {
            self.parts.push(part);
        }
        &mut self.parts[place].content
    }

    fn add_plugins(&mut self, workspace: &Workspace) {
        for file in workspace.heeded_copilot_settings() {
            let enabled = &file.keys.enabled_plugins;
            if file.scope == Scope::Project && !enabled.is_empty() {
                let content = Content::Plugins(enabled.clone());
                self.parts
                    .push(new_part(workspace, &file.path, file.scope, content));
            }
        }
    }

    fn add_hooks(&mut self, project: &Project, scanner: &mut Scanner) {
        let workspace = &project.workspace;
        let root = with_slashes(&workspace.root);
        for (entry, active) in project.hooks().active_entries() {
            let files = Some(files_of_hook(&active, &root, workspace, scanner));
            let empty = Content::Hooks(Vec::new());
            if let Content::Hooks(hooks) =
                self.content_of(workspace, &entry.path, entry.scope, empty)
            {
                hooks.push(HookVersion { active, files });
            }
        }
    }

    fn add_rules(&mut self, project: &Project) {
        let workspace = &project.workspace;
        for rule in &project.permissions().rules {
            let path = workspace.path_shown_as(&rule.path);
            let scope = if Path::new(&rule.path).is_relative() && !rule.path.starts_with("~/") {
                Scope::Project
            } else {
                Scope::User
            };
            let empty = Content::Rules(Vec::new());
            if let Content::Rules(rules) = self.content_of(workspace, &path, scope, empty) {
                rules.push(rule.clone());
            }
        }
    }

    /// A server that lacks a variable counts too, since OpenCode may have one that this shell lacks.
    fn add_servers(&mut self, project: &Project, scanner: &mut Scanner) {
        let workspace = &project.workspace;
        for (entry, server) in project.servers().loaded() {
            if server.is_off || entry.status == Status::Untrusted {
                continue;
            }
            let version = ServerVersion::of(&entry.name, server, workspace, scanner);
            self.server_lines
                .insert(version.digest.clone(), server.line.clone());
            let empty = Content::Servers(Vec::new());
            if let Content::Servers(all) =
                self.content_of(workspace, &entry.path, entry.scope, empty)
            {
                all.push(version);
            }
        }
    }

    /// An error, such as a merge's conflict markers, is not a file's author removing a guard.
    fn keep_last_good(&mut self, project: &Project, last_good: &[Part], scanner: &mut Scanner) {
        let workspace = &project.workspace;
        let lists = [
            &project.hooks().diagnostics,
            &project.agents().diagnostics,
            &project.permissions().diagnostics,
            &project.servers().diagnostics,
        ];
        let diagnostics = Vec::from_iter(lists.into_iter().flatten());
        let broken_pointer = broken_pointer(workspace, &diagnostics);
        for good in last_good {
            let found = Part::find(&self.parts, good.key());
            if found.map_or(0, size_of) >= size_of(good) {
                continue;
            }
            // A hook that waits for trust does not mean that its file is broken.
            let has_error = diagnostics.iter().any(|diagnostic| {
                diagnostic.severity == Severity::Error
                    && diagnostic.code != Code::HookUntrusted
                    && diagnostic.path.shown() == good.path
            });
            let is_unreached =
                found.is_none() && workspace.path_shown_as(&good.path).full().exists();
            let broken = match broken_pointer {
                _ if has_error => good.path.as_str(),
                Some(pointer) if is_unreached => pointer.shown(),
                _ => continue,
            };
            let mut kept = good.clone();
            // Its scripts may have changed as well.
            kept.refresh_files(workspace, scanner);
            self.keep(kept, broken);
        }
    }

    fn keep(&mut self, good: Part, broken: &str) {
        self.notices.push(format!(
            "{} has an error, so the earlier {} of {} stay active until you fix it.",
            summary(broken, 200),
            good.key().0,
            summary(&good.path, 200)
        ));
        match self.parts.iter_mut().find(|part| part.key() == good.key()) {
            Some(found) => *found = good,
            None => self.parts.push(good),
        }
    }
}

fn new_part(workspace: &Workspace, path: &FilePath, scope: Scope, content: Content) -> Part {
    let mut sub_project = String::new();
    for folder in workspace.project_folders() {
        let below = path.full().strip_prefix(folder);
        if scope == Scope::Project && below.is_ok_and(|own| with_slashes(own).starts_with('.')) {
            sub_project = with_slashes(folder.strip_prefix(&workspace.root).unwrap_or(folder));
            break;
        }
    }
    Part {
        path: path.to_string(),
        scope,
        root: with_slashes(&workspace.root),
        sub_project,
        content,
    }
}

/// How many entries an error could cost it.
fn size_of(part: &Part) -> usize {
    match &part.content {
        Content::Settings(_) => 0,
        Content::Plugins(enabled) => enabled.len(),
        Content::Hooks(hooks) => hooks.len(),
        Content::Rules(rules) => rules.len(),
        Content::Servers(servers) => servers.len(),
    }
}

/// A file that says where hooks or servers are, such as VS Code's settings, and does not parse.
fn broken_pointer<'a>(
    workspace: &Workspace,
    diagnostics: &[&'a Diagnostic],
) -> Option<&'a FilePath> {
    let mut paths: Vec<&FilePath> = Vec::new();
    for diagnostic in diagnostics {
        if matches!(diagnostic.code, Code::SettingsInvalid | Code::PluginMissing) {
            paths.push(&diagnostic.path);
        }
    }
    paths.dedup();
    let is_broken = |path: &&FilePath| {
        let fs = workspace.fs_for(path.full());
        read_json(&fs, path, &mut Vec::new()).is_err()
    };
    paths.into_iter().find(is_broken)
}
