//! Whose file each is, and so which clients a finding concerns.

use std::collections::HashMap;

use super::Inventory;
use crate::diagnostic::{Client, Code, Diagnostic, Severity};
use crate::hooks::Emulation;
use crate::path::FilePath;
use crate::project::Project;
use crate::sources::{Format, Found, Kind, Source, discover};
use crate::text::counted;

/// The files that the loaders were given, each with the kind that it was taken for.
pub struct Sources(HashMap<FilePath, (Kind, Source)>);

impl Sources {
    pub fn of(inventory: &Inventory) -> Self {
        let mut sources = HashMap::new();
        let mut add = |kind, source: Source| {
            sources.entry(source.path.clone()).or_insert((kind, source));
        };
        for &(kind, file) in &inventory.markdown {
            add(kind, file.source.clone());
        }
        for project in &inventory.projects {
            for kind in [Kind::Hook, Kind::Mcp] {
                for found in discover(&project.workspace, kind).found {
                    if let Found::Source(source) = found {
                        add(kind, source);
                    }
                }
            }
        }
        Self(sources)
    }

    pub fn of_kind(&self, wanted: Kind) -> impl Iterator<Item = &Source> {
        let all = self.0.values();
        all.filter_map(move |(kind, source)| (*kind == wanted).then_some(source))
    }

    pub fn is_read_by(&self, client: Client, path: &FilePath) -> bool {
        let Some(emulation) = Emulation::of(client) else {
            return true;
        };
        match self.0.get(path) {
            Some((kind, source)) => emulation.reads(*kind, source),
            // It does not load, or holds settings.
            None => client != Client::ClaudeCode || is_in_claudes_folder(path),
        }
    }

    /// Whether it was written for Claude Code, whatever else reads it too.
    fn is_claudes_own(&self, path: &FilePath, uses_copilot: bool) -> bool {
        let Some((kind, source)) = self.0.get(path) else {
            return is_in_claudes_folder(path);
        };
        if let Some(plugin) = &source.root.plugin {
            return plugin.is_for_claude_alone();
        }
        // Copilot's own docs offer `.claude/skills` as a place for skills.
        let is_shared = *kind == Kind::Skill && uses_copilot;
        source.format == Format::ClaudeMd || (is_in_claudes_folder(path) && !is_shared)
    }

    /// Gives each finding its clients, and drops one that concerns none of `named`. With none
    /// named, all count, but Copilot's objections to Claude's own files are notes.
    pub fn assign(&self, named: &[Client], diagnostics: &mut Vec<Diagnostic>) {
        let uses_copilot = self.0.keys().any(|path| path.shown().contains(".github/"));
        for found in diagnostics.iter_mut() {
            let mut clients = match &*found.clients {
                [] if found.code.is_about_opencode() => vec![Client::Opencode],
                [] => Client::EVERY.to_vec(),
                own => own.to_vec(),
            };
            // These two say that a client does not read the file.
            if !matches!(found.code, Code::NotLoaded | Code::LegacyChatMode) {
                clients.retain(|client| self.is_read_by(*client, &found.path));
            }
            clients.retain(|client| named.is_empty() || named.contains(client));
            let is_copilots = clients.iter().all(|own| Client::COPILOTS.contains(own));
            if is_copilots && named.is_empty() && self.is_claudes_own(&found.path, uses_copilot) {
                found.severity = Severity::Note;
            }
            found.clients = clients.into();
        }
        diagnostics.retain(|found| !found.clients.is_empty());
    }

    /// One finding for each sort of Copilot's files that one of `named` does not read.
    pub fn check_loaded(
        &self,
        project: &Project,
        named: &[Client],
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let mut prompts = Vec::from_iter(project.prompts().loaded().map(|(own, _)| &own.path));
        let mut hooks = Vec::from_iter(project.hooks().loaded().map(|(own, _)| &own.path));
        for paths in [&mut prompts, &mut hooks] {
            paths.retain(|path| !is_in_claudes_folder(path));
        }
        for client in Client::COPILOTS
            .into_iter()
            .filter(|own| named.contains(own))
        {
            let servers = self.files_of_missed_servers(project, client);
            for (paths, what, help) in [
                (
                    &prompts,
                    "prompt files",
                    "turn it into a skill, at .github/skills/NAME/SKILL.md",
                ),
                (
                    &hooks,
                    "hooks from this file",
                    "move them to .github/hooks/",
                ),
                (
                    &servers,
                    "MCP servers from this file",
                    "copy them to .mcp.json, under `mcpServers`",
                ),
            ] {
                let mut unread = paths.clone();
                unread.retain(|path| !self.is_read_by(client, path));
                unread.dedup();
                let Some((first, others)) = unread.split_first() else {
                    continue;
                };
                let mut message = format!("{} does not load {what}", client.title());
                if !others.is_empty() {
                    message += &format!(
                        "; the same goes for {}",
                        counted(others.len(), "other file")
                    );
                }
                let diagnostic = Diagnostic::new(Code::NotLoaded, first, message);
                diagnostics.push(diagnostic.help(help).only_in(&[client]));
            }
        }
    }

    /// A server is not missed if another file gives `client` one of that name.
    fn files_of_missed_servers<'a>(
        &self,
        project: &'a Project,
        client: Client,
    ) -> Vec<&'a FilePath> {
        let entries = &project.servers().entries;
        let mut files = Vec::new();
        for entry in entries {
            let mut namesakes = entries.iter().filter(|other| other.name == entry.name);
            if !namesakes.any(|other| self.is_read_by(client, &other.path)) {
                files.push(&entry.path);
            }
        }
        files
    }
}

fn is_in_claudes_folder(path: &FilePath) -> bool {
    path.shown()
        .split('/')
        .any(|step| step.starts_with(".claude"))
}
