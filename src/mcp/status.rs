//! Which of the loaded servers may start, and why the others do not.

use std::collections::{BTreeMap, HashMap};

use super::Server;
use crate::catalog::{Catalog, Status};
use crate::text::counted;
use crate::tools::mcp_prefix;
use crate::workspace::{Scope, Workspace};

pub type Servers = Catalog<Server>;

/// The servers that name one input.
#[derive(Default)]
pub struct InputUse {
    pub servers: Vec<String>,
    pub description: Option<String>,
}

impl Servers {
    /// OpenCode has one list of servers, so a name goes to the first that can start or is turned off.
    pub(super) fn resolve_name_clashes(&mut self) {
        let mut owners: HashMap<String, usize> = HashMap::new();
        for index in 0..self.entries.len() {
            let entry = &self.entries[index];
            let Some(server) = &entry.item else {
                continue;
            };
            if entry.status != Status::Active && !server.keeps_its_name {
                continue;
            }
            let owner = *owners.entry(mcp_prefix(&entry.name)).or_insert(index);
            if owner == index || entry.status != Status::Active {
                continue;
            }
            let owner = &self.entries[owner];
            let Some(owners) = &owner.item else {
                continue;
            };
            let is_another = owners.digest != server.digest || owner.name != entry.name;
            if owners.offer.agent.is_none() && !(is_another && server.offer.agent.is_some()) {
                let reason = format!("shadowed by {}", owner.path);
                self.entries[index].set_aside(Status::Shadowed, reason);
            } else if is_another {
                let reason = format!(
                    "{} has another server of this name, and OpenCode takes only one; rename one of them",
                    owner.path
                );
                self.entries[index].set_aside(Status::Skipped, reason);
            }
        }
    }

    /// The plugin of each server that comes from one, by the server's name.
    pub fn plugins(&self) -> BTreeMap<String, String> {
        let mut plugins = BTreeMap::new();
        for (entry, server) in self.active() {
            plugins.extend(
                server
                    .plugin
                    .clone()
                    .map(|plugin| (entry.name.clone(), plugin)),
            );
        }
        plugins
    }

    /// Among the servers that get the values of `scope`, which is the project's or the user's.
    pub fn use_of_input(&self, id: &str, scope: Scope) -> InputUse {
        let mut found = InputUse::default();
        for (entry, server) in self.loaded() {
            if server.scope_of_inputs == scope
                && !server.is_off
                && entry.status != Status::Shadowed
                && let Some(description) = server.inputs.get(id)
            {
                found.servers.push(entry.name.clone());
                found.description = found.description.or(description.clone());
            }
        }
        found
    }

    pub fn waiting_for_trust(&self) -> usize {
        let loaded = self.loaded();
        loaded
            .filter(|(entry, _)| entry.status == Status::Untrusted)
            .count()
    }

    pub fn trust_notice(&self, workspace: &Workspace) -> Option<String> {
        let waiting = self.waiting_for_trust();
        if waiting == 0 || workspace.is_declined() {
            return None;
        }
        Some(format!(
            "This project is not trusted, so its {} will not start. Run `jumpseat trust`, or type /copilot-trust in OpenCode.",
            counted(waiting, "MCP server")
        ))
    }
}
