//! Which clients read each file, and so which clients a finding concerns.

use std::collections::HashMap;

use super::Inventory;
use crate::diagnostic::{Client, Code, Diagnostic, Severity};
use crate::hooks::Emulation;
use crate::path::FilePath;
use crate::sources::{Format, Found, Kind, Source, discover};
use crate::workspace::Subtree;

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
            // A Markdown file that fails to load is not in the inventory. Its path shows whether it is
            // Claude's, except in a plugin, so there every kind is looked for again.
            let kinds: &[Kind] = match project.workspace.subtree {
                Some(Subtree::Plugin(_)) => &[
                    Kind::Hook,
                    Kind::Mcp,
                    Kind::Agent,
                    Kind::Skill,
                    Kind::Prompt,
                ],
                _ => &[Kind::Hook, Kind::Mcp],
            };
            for &kind in kinds {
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
            // The file fails to load, or is a settings file.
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
            // These two codes are about a client that does not read the file.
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
}

pub fn is_in_claudes_folder(path: &FilePath) -> bool {
    path.shown()
        .split('/')
        .any(|step| step.starts_with(".claude"))
}
