//! Prompt files, and resolving one into the text that is sent.

mod arguments;
mod body;
mod editor_variables;
mod fill;
mod holder;
mod placeholders;
mod positional;
mod references;
mod resolve;

use schemars::JsonSchema;
use serde::Serialize;

pub use arguments::{Typed, run_quoted};
pub use body::{Body, Values, resolve_body};
pub use holder::Holder;
pub use placeholders::Dialect;
pub use references::{LINK_LIMIT, inline};
#[cfg(test)]
pub use resolve::Resolved;
pub use resolve::{Request, resolve, text};

use crate::catalog::{Entry, Item, Key, MarkdownFile, MarkdownItem, ignored_claude_keys};
use crate::diagnostic::{Client, Code, Diagnostic, Severity};
use crate::sources::{Format, Kind, Source};
use crate::workspace::Workspace;

/// Copilot's own modes, which a prompt's `agent` may name. Here they are only notes.
pub const BUILT_IN_AGENTS: [&str; 4] = ["agent", "ask", "edit", "plan"];

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Prompt {
    pub alias: Option<String>,
    pub description: Option<String>,
    pub argument_hint: Option<String>,
    pub agent: Option<String>,
    pub models: Vec<String>,
    /// Whether the model can fill it in.
    #[serde(skip)]
    pub model_invocable: bool,
    #[serde(skip)]
    pub file: MarkdownFile,
}

impl Item for Prompt {
    const KIND: Kind = Kind::Prompt;

    fn load(
        source: &Source,
        _workspace: &Workspace,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Entry<Self>>, Diagnostic> {
        let file = MarkdownFile::read(source, diagnostics)?;
        diagnostics.extend(ignored_claude_keys(file.path(), &file.document.header));
        let alias = file.alias();
        let is_claudes = source.format == Format::ClaudeCommand;
        if let Some(alias) = alias.as_ref().filter(|_| !is_claudes) {
            let message = format!(
                "`name` is `{alias}` but the file is `{}`; VS Code accepts only the first, \
                 and jumpseat accepts both",
                source.name
            );
            diagnostics.push(
                file.diagnostic_at(Key::Name, Code::NameMismatch, message)
                    .with_severity(Severity::Note)
                    .only_in(&[Client::Vscode]),
            );
        }
        let agent = file.text_as_meant(Key::Agent, diagnostics);
        let model_is_barred = file.switch(Key::DisableModelInvocation, true, diagnostics);
        let first_line = file.body().lines().next().filter(|_| is_claudes);
        let first_line = first_line.map(|line| line.trim_start_matches(['#', ' ']).to_owned());
        let prompt = Self {
            model_invocable: !model_is_barred.unwrap_or(false),
            alias,
            description: file.text(Key::Description).or(first_line),
            argument_hint: file.text(Key::ArgumentHint),
            agent: agent.or_else(|| file.text(Key::Mode)),
            models: file.list(Key::Model),
            file,
        };
        Ok(vec![Entry::new(source, prompt)])
    }

    fn alias(&self) -> Option<&str> {
        self.alias.as_deref()
    }

    fn qualified_name(&self) -> Option<String> {
        self.file.source.qualified_name()
    }
}

impl MarkdownItem for Prompt {
    fn file(&self) -> &MarkdownFile {
        &self.file
    }
}
