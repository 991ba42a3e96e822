//! Files that one of the team's Copilot clients does not read.

use super::clients::{Sources, is_in_claudes_folder};
use crate::diagnostic::{Client, Code, Diagnostic};
use crate::path::FilePath;
use crate::project::Project;
use crate::text::counted;

/// One finding for each kind and client, at the first such file.
pub fn check(
    project: &Project,
    sources: &Sources,
    named: &[Client],
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut prompts = Vec::from_iter(project.prompts().loaded().map(|(own, _)| &own.path));
    let hooks = Vec::from_iter(project.hooks().loaded().map(|(own, _)| &own.path));
    prompts.retain(|path| !is_in_claudes_folder(path));
    for client in Client::COPILOTS
        .into_iter()
        .filter(|own| named.contains(own))
    {
        let servers = files_of_missed_servers(project, sources, client);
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
            unread.retain(|path| !sources.is_read_by(client, path));
            unread.dedup();
            let Some((first, others)) = unread.split_first() else {
                continue;
            };
            let mut help = help.to_owned();
            if !others.is_empty() {
                help += &format!(
                    "; the same goes for {}",
                    counted(others.len(), "other file")
                );
            }
            let message = format!("{} does not load {what}", client.title());
            let diagnostic = Diagnostic::new(Code::NotLoaded, first, message);
            diagnostics.push(diagnostic.help(help).only_in(&[client]));
        }
    }
}

/// A server is not missed if another file gives `client` one of that name.
fn files_of_missed_servers<'a>(
    project: &'a Project,
    sources: &Sources,
    client: Client,
) -> Vec<&'a FilePath> {
    let entries = &project.servers().entries;
    let mut files = Vec::new();
    for entry in entries {
        let mut namesakes = entries.iter().filter(|other| other.name == entry.name);
        if !namesakes.any(|other| sources.is_read_by(client, &other.path)) {
            files.push(&entry.path);
        }
    }
    files
}
