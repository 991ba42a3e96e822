//! What is written into a project's MCP servers and should not be.

use crate::diagnostic::{Code, Diagnostic};
use crate::mcp::Servers;
use crate::workspace::Scope;

pub fn check(servers: &Servers, diagnostics: &mut Vec<Diagnostic>) {
    for (entry, server) in servers.loaded() {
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
