//! Secrets in a project's MCP servers, and servers that an agent names in vain.

use serde_json::Value;

use super::Inventory;
use crate::catalog::{Key, MarkdownFile};
use crate::diagnostic::{Capped, Code, Diagnostic, Severity};
use crate::project::Project;
use crate::workspace::Scope;

pub fn check(project: &Project, inventory: &Inventory, diagnostics: &mut Vec<Diagnostic>) {
    for (_, agent) in project.agents().loaded() {
        check_listed(&agent.file, inventory, &mut Capped::new(diagnostics));
    }
    for (entry, server) in project.servers().loaded() {
        if entry.scope == Scope::Project
            && let Some(key) = &server.written_secret
        {
            let message = format!(
                "the MCP server `{}` has a secret written under `{key}`",
                entry.name
            );
            diagnostics
                .push(Diagnostic::new(Code::McpSecret, &entry.path, message).at(server.span));
        }
    }
}

fn check_listed(agent: &MarkdownFile, inventory: &Inventory, capped: &mut Capped) {
    // Under Claude's key, a bare name may well be that of a user's own server.
    for (key, severity) in [
        (Key::McpServers, Severity::Warning),
        (Key::ClaudesServers, Severity::Note),
    ] {
        let items = agent.value(key).and_then(Value::as_array).into_iter();
        for name in items.flatten().filter_map(Value::as_str) {
            let mut defined = inventory
                .projects
                .iter()
                .flat_map(|own| &own.servers().entries);
            if !capped.is_full() && !defined.any(|entry| entry.name == name) {
                let message = format!("no file defines the MCP server `{name}`");
                let unknown = agent.diagnostic_at_item(key, name, Code::McpUnknown, message);
                capped.push(unknown.with_severity(severity));
            }
        }
    }
}
