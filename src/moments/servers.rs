//! When an MCP server starts.
//!
//! OpenCode runs a directory's servers for all its sessions. So a server starts or changes only as
//! some session's record has it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Context;
use crate::catalog::{Entry, Status};
use crate::mcp::{HeldServer, Offer, Server};
use crate::opencode::UserConfig;
use crate::opencode::names::agent_name;
use crate::opencode::servers::{self, Config};
use crate::opencode::setup::outdated_plugin;
use crate::record::history::StoredSession;
use crate::text::fingerprint;
use crate::tools::{TOOLS, mcp_prefix};

/// What the plugin is to do with one server. The others stay as they are.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ServerChange {
    name: String,
    /// As the host takes it. It holds secrets, and must not be logged. `null` removes the server.
    #[schemars(with = "Option<Value>")]
    config: Option<Config>,
    /// An agent's server is only made known, until that agent is used.
    starts: bool,
    /// For an agent's server: the permission to deny to every agent but `owners`.
    denied_action: Option<String>,
    owners: Vec<String>,
}

/// What the plugin has been told of a server.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Told {
    fingerprint: String,
    is_started: bool,
}

impl Context {
    /// Brings the host's servers in line with the disk, as far as the session admits that.
    pub(super) fn update_servers(&mut self, taken: &UserConfig) {
        let project = self.project.clone();
        let has_none =
            project.servers().entries.is_empty() && self.memory.directory.servers.is_empty();
        if has_none || !project.workspace.reads_project_files() {
            return;
        }
        let user = taken.clone().with_project(&project);
        let entries = servers::entries(project.servers(), &user, self.host);
        self.tell_of_skipped(&entries);
        let mut by_name: BTreeMap<&str, Vec<&Entry<&Server>>> = BTreeMap::new();
        for entry in entries
            .iter()
            .filter(|entry| entry.status == Status::Active)
        {
            by_name.entry(&entry.name).or_default().push(entry);
        }
        if self.plugin_revision == 0 {
            if !by_name.is_empty() {
                self.notices.push(outdated_plugin("MCP servers", self.host));
            }
            return;
        }
        let holders = self.holders();
        for name in self.memory.directory.servers.clone().into_keys() {
            let is_held = holders.iter().flatten().any(|held| held.name == name);
            if !is_held && !by_name.contains_key(name.as_str()) {
                self.memory.directory.servers.remove(&name);
                self.server_changes.push(ServerChange {
                    name,
                    config: None,
                    starts: false,
                    denied_action: None,
                    owners: Vec::new(),
                });
            }
        }
        for (name, mut sharers) in by_name {
            sharers.retain(|entry| {
                let found = entry.item.map(|server| HeldServer::of(entry, server));
                found.is_some_and(|found| holders.iter().all(|held| held.contains(&found)))
            });
            let sharers: Vec<&Server> = sharers.iter().filter_map(|entry| entry.item).collect();
            self.offer_server(name, &sharers, &user.mcp_servers);
        }
    }

    /// What each session holds that has a say. Outside any session, those are the ones whose model
    /// may have changed a file and then had the plugin loaded afresh.
    fn holders(&self) -> Vec<Vec<HeldServer>> {
        if let Some(record) = self.record() {
            return vec![record.in_force.servers.clone()];
        }
        let workspace = &self.project.workspace;
        let mut holders = Vec::new();
        for session in StoredSession::all(&workspace.env) {
            if let Some(record) = session.record().filter(|_| session.is_of(&workspace.root))
                && !(record.busy.is_empty() && record.held_back.is_empty())
            {
                holders.push(record.in_force.servers.clone());
            }
        }
        holders
    }

    /// `sharers` are one server, or the equal servers of several agents.
    fn offer_server(&mut self, name: &str, sharers: &[&Server], all_names: &[String]) {
        let Some(launch) = sharers.first().and_then(|server| server.launch.as_ref()) else {
            return;
        };
        let config = Config::of(launch, self.host);
        let agents: Vec<&String> = sharers
            .iter()
            .flat_map(|server| &server.offer.agent)
            .collect();
        let owners = self.names_in_opencode(&agents);
        let earlier = self.memory.directory.servers.get(name);
        let is_wanted = sharers.iter().any(|server| self.gets(&server.offer));
        let told = Told {
            fingerprint: fingerprint(json!([config, owners]).to_string()),
            is_started: is_wanted || earlier.is_some_and(|earlier| earlier.is_started),
        };
        if earlier == Some(&told) {
            return;
        }
        // A deny of `git_*` would also take the tools of `git_hub`.
        let prefix = mcp_prefix(name);
        let built_in = TOOLS
            .iter()
            .map(|tool| tool.opencode.on(self.host).to_owned());
        let mut others = all_names
            .iter()
            .filter(|other| *other != name)
            .map(|other| mcp_prefix(other))
            .chain(built_in);
        let can_deny = !owners.is_empty() && !others.any(|other| other.starts_with(&prefix));
        self.server_changes.push(ServerChange {
            name: name.to_owned(),
            config: Some(config),
            starts: told.is_started,
            denied_action: can_deny.then(|| prefix + "*"),
            owners,
        });
        self.memory.directory.servers.insert(name.to_owned(), told);
    }

    fn names_in_opencode(&self, agents: &[&String]) -> Vec<String> {
        let mut names = Vec::new();
        for agent in agents {
            names.push(agent_name(agent, self.host));
            let found = self.project.agents().get(agent);
            names.extend(found.and_then(|(_, agent)| agent.alias.clone()));
        }
        names
    }

    pub(super) fn gets(&self, offer: &Offer) -> bool {
        offer.agent.is_none() || offer.agent == self.agent.copilot
    }
}
