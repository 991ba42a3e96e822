//! The agents that are new, or may use more than they did.

use std::collections::HashMap;

use super::difference::{ChangeType, Difference, Kind};
use super::side::Side;
use crate::agents::Agent;
use crate::opencode::Limits;
use crate::tools::{Host, resource_tools, unknown_server};

pub fn differences(old: &Side, new: &Side) -> Vec<Difference> {
    let earlier: HashMap<&str, &Agent> = agents_of(old).collect();
    let mut found = Vec::new();
    for (path, agent) in agents_of(new) {
        // A file that was renamed, or that takes another's name, is still that agent.
        let mut namesakes = earlier
            .values()
            .filter(|own| own.file.source.name == agent.file.source.name);
        let Some(before) = earlier.get(path).or_else(|| namesakes.next()) else {
            let tools = agent.tools.as_ref().map(|tools| tools.join(", "));
            let text = format!("tools: {}", tools.as_deref().unwrap_or("all"));
            found.push(Difference::new(Kind::Agent, path, ChangeType::Added, text));
            continue;
        };
        let servers = servers_named_by([before, agent], [old, new]);
        let mut added = limits_of(agent, &servers).added_to(&limits_of(before, &servers));
        // OpenCode's ways to reach a server come with the server, which is listed itself.
        added.retain(|tool| {
            tool != "execute" && !resource_tools(Host::default()).contains(&&**tool)
        });
        if !added.is_empty() {
            let text = format!("may now use {}", added.join(", "));
            found.push(Difference::new(
                Kind::Agent,
                path,
                ChangeType::Widened,
                text,
            ));
        }
    }
    found
}

fn agents_of(side: &Side) -> impl Iterator<Item = (&str, &Agent)> {
    let all = side.projects.iter().flat_map(|own| own.agents().active());
    all.map(|(entry, agent)| (entry.path.shown(), agent))
}

/// A user may have a server that the repository lacks, so each that an agent names counts.
fn servers_named_by(agents: [&Agent; 2], sides: [&Side; 2]) -> Vec<String> {
    let parts = sides.into_iter().flat_map(|side| &side.disk.parts);
    let mut servers = Vec::from_iter(
        parts
            .flat_map(|part| part.servers())
            .map(|own| own.name.clone()),
    );
    for tool in agents
        .into_iter()
        .flat_map(|agent| agent.tools.iter().flatten())
    {
        servers.extend(unknown_server(tool, &servers).map(str::to_owned));
    }
    servers
}

fn limits_of(agent: &Agent, servers: &[String]) -> Limits {
    let grant = agent.grant(servers);
    Limits {
        subagents: agent.agents.clone(),
        has_memory: agent.has_memory(servers),
        ..Limits::of(grant.as_ref(), servers, Host::default(), String::new())
    }
}
