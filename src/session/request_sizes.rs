//! The sizes of a session's last request, for `context`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::state::{LastRequest, RequestParts, Session};
use crate::size::{Item, METHOD, Sum, bytes_of};
use crate::text::some_of;
use crate::tools::{Host, McpNames};

/// The plugin's measure of a turn's last request, as it was sent.
#[derive(Deserialize, JsonSchema)]
pub struct Measured {
    /// The bytes of each definition, or `null` where the host does not show it.
    tools: BTreeMap<String, Option<usize>>,
    /// The bytes of the messages, without images and other media.
    conversation: usize,
}

/// A failure to write is not reported, since the record's would say the same.
pub fn save(session: &Session, measured: Measured) {
    let Some(folder) = session.folder().filter(|_| !session.is_subagent()) else {
        return;
    };
    let RequestParts {
        model,
        system,
        deliveries,
    } = &session.memory.session.request_parts;
    let mut items = [system.as_slice(), deliveries].concat();
    let conversation = measured.conversation.saturating_sub(bytes_of(deliveries));
    items.push(Item::new("the conversation", conversation));
    items.extend(tool_items(session, &measured));
    let last = LastRequest {
        session: session.facts.id.clone(),
        model: model.clone(),
        sum: Sum::of(items),
        method: METHOD.to_owned(),
        notices: notices(session.host, &measured),
    };
    let _ = last.write(folder);
}

fn tool_items(session: &Session, measured: &Measured) -> Vec<Item> {
    let servers = session.memory.directory.known_servers();
    let mut items = Vec::new();
    let mut by_server: BTreeMap<String, Vec<Item>> = BTreeMap::new();
    for (name, bytes) in &measured.tools {
        let bytes = bytes.unwrap_or_default();
        let is_mcp = McpNames::of(name, &servers, Some(session.host)).is_some();
        match servers.split(name).filter(|_| is_mcp) {
            Some((server, tool)) => {
                let tools = by_server.entry(server.to_owned()).or_default();
                tools.push(Item::new(tool, bytes));
            }
            None => items.push(Item::new(tool_title(name), bytes)),
        }
    }
    for (server, tools) in by_server {
        items.push(Item::of_items(format!("the MCP server {server}"), tools));
    }
    items
}

fn tool_title(name: &str) -> String {
    match name {
        "copilot_skill" => format!("the tool {name}, with the list of skills"),
        "copilot_agent" => format!("the tool {name}, with the list of agents"),
        "copilot_prompt" => format!("the tool {name}, with the list of prompts"),
        "task" | "subagent" => format!("the tool {name}, with the list of subagents"),
        _ => format!("the tool {name}"),
    }
}

fn notices(host: Host, measured: &Measured) -> Vec<String> {
    let mut notices = vec![
        "Not counted: images and other media, and what a later plugin or the provider adds."
            .to_owned(),
    ];
    let mut unseen = Vec::new();
    for (name, bytes) in &measured.tools {
        if bytes.is_none() {
            unseen.push(name.as_str());
        }
    }
    if host == Host::Opencode1 && !unseen.is_empty() {
        notices.push(format!(
            "OpenCode 1 does not show a plugin the definitions of MCP tools, so these are not \
             counted: {}.",
            some_of(&unseen)
        ));
    }
    notices
}
