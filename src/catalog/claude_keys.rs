//! Claude's keys in a skill or a command that change how it runs, and that do nothing here.

use crate::diagnostic::{Client, Code, Diagnostic};
use crate::document::Header;
use crate::path::FilePath;

pub fn ignored_claude_keys(path: &FilePath, header: &Header) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    let mut warn = |key: &str, message: &str, help: &str| {
        let diagnostic = Diagnostic::new(Code::UnsupportedKey, path, message);
        diagnostics.push(
            diagnostic
                .at(header.span(key))
                .help(help)
                .only_in(&[Client::Opencode]),
        );
    };
    if header.has("hooks") {
        let message = "`hooks` in a skill or command do not run in OpenCode, guards included";
        warn(
            "hooks",
            message,
            "move them to .github/hooks, or to an agent",
        );
    }
    if header.text("context").as_deref() == Some("fork") {
        let message = "`context: fork` does nothing in OpenCode, so this runs in the conversation";
        warn(
            "context",
            message,
            "tell the model in the body to use a subagent",
        );
    }
    diagnostics
}
