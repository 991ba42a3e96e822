//! The notices about MCP servers that an agent's `tools` name, and that no file sets up.

use super::UserConfig;
use crate::project::Project;
use crate::text::{some_of, summary};
use crate::tools::unknown_server;

/// Copilot has GitHub's server built in, so no repository lists it.
const GITHUB_NAMES: [&str; 2] = ["github", "github-mcp-server"];
const GITHUB_ENTRY: &str = r#"{"type":"http","url":"https://api.githubcopilot.com/mcp/","headers":{"Authorization":"Bearer ${GITHUB_TOKEN}"}}"#;
const OTHER_ENTRY: &str = r#"{"command":"PROGRAM","args":[]}"#;
const LIST_LIMIT: usize = 60;

#[derive(Default)]
struct Missing<'a> {
    agents: Vec<&'a str>,
    servers: Vec<&'a str>,
}

/// At most two: one for GitHub's server, and one for all others.
pub fn notices(project: &Project, user: &UserConfig) -> Vec<String> {
    let (mut github, mut others) = (Missing::default(), Missing::default());
    for (entry, agent) in project.agents().active() {
        let known = servers_for(&entry.name, project, user);
        for name in agent.tools.iter().flatten() {
            match unknown_server(name, &known) {
                Some(server) if is_among(server, &GITHUB_NAMES) => github.add(&entry.name, server),
                Some(server) => others.add(&entry.name, server),
                None => {}
            }
        }
    }
    let notices = [github.notice(GITHUB_ENTRY), others.notice(OTHER_ENTRY)];
    notices.into_iter().flatten().collect()
}

/// A server that is listed and does not start counts, since it has a notice of its own.
fn servers_for(agent: &str, project: &Project, user: &UserConfig) -> Vec<String> {
    let mut known = user.own_mcp_servers.clone();
    for entry in &project.servers().entries {
        let owner = entry.item.as_ref().and_then(|own| own.offer.agent.as_ref());
        if owner.is_none_or(|owner| owner == agent) {
            known.push(entry.name.clone());
        }
    }
    known
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

impl<'a> Missing<'a> {
    fn add(&mut self, agent: &'a str, server: &'a str) {
        if self.agents.last() != Some(&agent) {
            self.agents.push(agent);
        }
        if !is_among(server, &self.servers) {
            self.servers.push(server);
        }
    }

    fn notice(&self, entry: &str) -> Option<String> {
        let first = summary(self.servers.first()?, LIST_LIMIT);
        let servers = summary(&some_of(&self.servers), LIST_LIMIT);
        let (what, each) = match self.servers.len() {
            1 => (format!("server {servers}"), "it"),
            _ => (format!("servers {servers}"), "each"),
        };
        let agent = summary(self.agents[0], LIST_LIMIT);
        let who = match self.agents.len() - 1 {
            0 => format!("The agent {agent} needs"),
            more => format!("The agents {agent} and {more} more need"),
        };
        Some(format!(
            "{who} the MCP {what}. Add {each} to \"mcpServers\" in .mcp.json: \"{first}\": {entry}"
        ))
    }
}
