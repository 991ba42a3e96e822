//! Prompt files, and resolving one into the text that is sent.

mod arguments;
mod placeholders;
mod references;
mod resolve;
mod splice;

use schemars::JsonSchema;
use serde::Serialize;

pub use arguments::{Typed, run_quoted};
pub use references::{Holder, Inliner, LINK_LIMIT};
pub use resolve::{Request, Resolved, resolve};

use crate::catalog::{Entry, Item, Key, MarkdownFile, MarkdownItem};
use crate::diagnostic::{Code, Diagnostic};
use crate::sources::{Kind, Source};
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
        let alias = file.alias();
        if let Some(alias) = &alias {
            let message = format!(
                "`name` is `{alias}` but the file is `{}`; VS Code answers to the first only, \
                 jumpseat to both",
                source.name
            );
            diagnostics.push(file.diagnostic_at(Key::Name, Code::NameMismatch, message));
        }
        let agent = file.text_as_meant(Key::Agent, diagnostics);
        let prompt = Self {
            alias,
            description: file.text(Key::Description),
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
}

impl MarkdownItem for Prompt {
    fn file(&self) -> &MarkdownFile {
        &self.file
    }
}
