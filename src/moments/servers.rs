//! When an MCP server starts, and which of its tools a session gets.
//!
//! OpenCode runs a directory's servers for all its sessions. So a server starts or changes only as
//! some session's record has it, and each session is kept to the tools that its own record offers.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Context;
use crate::catalog::{Entry, Status};
use crate::mcp::{HeldServer, Offer, Server};
use crate::opencode::names::agent_name;
use crate::opencode::servers::{self, Config};
use crate::opencode::setup::outdated_plugin;
use crate::opencode::{ToolRule, UserConfig};
use crate::record::history::StoredSession;
use crate::text::{fingerprint, summary};
use crate::tools::{TOOLS, mcp_prefix, mcp_tool_id};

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

/// A server that was started, and has no tools to offer.
#[derive(Deserialize, JsonSchema)]
pub struct ServerFailure {
    name: String,
    /// In the host's words, or `pending`.
    status: String,
    /// It may hold secrets, and must not be logged.
    error: Option<String>,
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

    fn gets(&self, offer: &Offer) -> bool {
        offer.agent.is_none() || offer.agent == self.agent.copilot
    }

    fn tell_of_skipped(&mut self, entries: &[Entry<&Server>]) {
        let runs = |name: &str| {
            entries
                .iter()
                .any(|entry| entry.name == name && entry.status == Status::Active)
        };
        for entry in entries
            .iter()
            .filter(|entry| entry.status == Status::Skipped)
        {
            if let (Some(server), Some(reason)) = (entry.item, &entry.reason)
                && !server.is_off
                && self.gets(&server.offer)
                && (server.offer.agent.is_some() || !runs(&entry.name))
            {
                let notice = format!(
                    "The MCP server `{}` of {} does not start: {reason}.",
                    entry.name, entry.path
                );
                self.notices.push(summary(&notice, 600));
            }
        }
    }

    pub(super) fn tell_of_failures(&mut self, failures: Vec<ServerFailure>) {
        for ServerFailure {
            name,
            status,
            error,
        } in failures
        {
            let mut servers = self.project.servers().active();
            let launch = servers
                .find_map(|(entry, server)| server.launch.as_ref().filter(|_| entry.name == name));
            let what = match (status.as_str(), launch.zip(error)) {
                ("pending", _) => {
                    "has not answered in 5 s. If it does later, its tools are added then".to_owned()
                }
                ("needs_auth", _) => {
                    format!("needs you to sign in. Run `opencode mcp auth {name}`")
                }
                (_, Some((launch, error))) => {
                    format!("failed: {}", summary(&launch.without_secrets(&error), 400))
                }
                (_, None) => "failed".to_owned(),
            };
            self.news
                .push(summary(&format!("The MCP server `{name}` {what}."), 600));
        }
    }

    /// The offers that this session has of a server that the plugin was told of.
    fn offers_of(&self, name: &str) -> Vec<&Offer> {
        let held = self
            .record()
            .into_iter()
            .flat_map(|record| &record.in_force.servers);
        let offers = held
            .filter(|held| held.name == name)
            .map(|held| &held.offer);
        offers.filter(|offer| self.gets(offer)).collect()
    }

    /// The servers that run in this directory, and are not for this session.
    pub(super) fn withheld_servers(&self) -> Vec<&String> {
        let told = self.memory.directory.servers.keys();
        told.filter(|name| self.offers_of(name).is_empty())
            .collect()
    }

    /// The last rule that matches a tool decides. There are none when every tool is allowed.
    pub(super) fn server_rules(&self) -> Vec<ToolRule> {
        let directory = &self.memory.directory;
        let mut names: Vec<&String> = directory
            .mcp_servers
            .iter()
            .chain(directory.servers.keys())
            .collect();
        names.sort_by_key(|name| (name.len(), *name));
        names.dedup();
        let mut rules = Vec::new();
        for name in names {
            let whole = mcp_prefix(name) + "*";
            let offers = self.offers_of(name);
            let Some(offer) = offers
                .first()
                .filter(|_| directory.servers.contains_key(name))
            else {
                rules.push(ToolRule::new(whole, !directory.servers.contains_key(name)));
                continue;
            };
            rules.push(ToolRule::new(whole, offer.tools.is_none()));
            for (tools, allow) in [
                (offer.tools.as_deref().unwrap_or_default(), true),
                (&offer.exclude_tools, false),
            ] {
                rules.extend(
                    tools
                        .iter()
                        .map(|tool| ToolRule::new(mcp_tool_id(name, tool), allow)),
                );
            }
        }
        if rules.iter().all(|rule| rule.allow) {
            return Vec::new();
        }
        for tool in TOOLS {
            let name = tool.opencode.on(self.host);
            if ToolRule::verdict(&rules, name) == Some(false) {
                rules.push(ToolRule::new(name, true));
            }
        }
        rules
    }

    /// What the model is told, when a call is for a server or a tool that the session does not get.
    pub(super) fn server_refusal(&self, tool: &str, args: Option<&Value>) -> Option<String> {
        let server = args
            .and_then(|args| args["server"].as_str())
            .filter(|_| tool.contains("mcp_resource"));
        let asks_withheld = self
            .withheld_servers()
            .iter()
            .any(|name| Some(name.as_str()) == server);
        if asks_withheld || ToolRule::verdict(&self.server_rules(), tool) == Some(false) {
            return Some(format!(
                "`{tool}` is not allowed. Its MCP server does not offer this to the current agent."
            ));
        }
        None
    }
}

/// Takes a server's instructions out of OpenCode's list, where both versions have
/// `  <server name="NAME">`, its lines, and `  </server>`.
pub fn unlist(text: &mut String, withheld: &[&String]) {
    const END: &str = "\n  </server>\n";
    for name in withheld {
        if let Some(start) = text.find(&format!("  <server name=\"{name}\">\n"))
            && let Some(length) = text[start..].find(END)
        {
            text.replace_range(start..start + length + END.len(), "");
        }
    }
}
