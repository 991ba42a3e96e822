//! Prompt files, and resolving one into the text that is sent.

mod arguments;
mod placeholders;
mod references;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use arguments::{Typed, run_quoted};
pub use references::{Holder, Inliner, LINK_LIMIT};

use crate::catalog::{Catalog, Entry, Item, Kind, Skip, Source, alias_of};
use crate::diagnostic::{Code, Diagnostic, Refusal};
use crate::document::Document;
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
    pub document: Document,
}

impl Item for Prompt {
    const KIND: Kind = Kind::Prompt;

    fn load(source: &Source, found: &mut Vec<Diagnostic>) -> Result<Self, Skip> {
        let document = source.open()?.with_header(found)?;
        let header = &document.header;
        let alias = alias_of(&document, source);
        if let Some(alias) = &alias {
            let message = format!(
                "`name` is `{alias}` but the file is `{}`; VS Code answers to the first only, jumpseat to both",
                source.name
            );
            found.push(document.flag(Code::NameMismatch, "name", message));
        }
        Ok(Self {
            alias,
            description: header.text("description"),
            argument_hint: header.text("argument-hint"),
            agent: header.text("agent").or_else(|| header.text("mode")),
            models: header.list("model"),
            document,
        })
    }

    fn document(&self) -> &Document {
        &self.document
    }

    fn alias(&self) -> Option<&str> {
        self.alias.as_deref()
    }
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "PromptRequest")]
pub struct Request {
    pub name: String,
    pub args: Option<Typed>,
    /// For `${file}` and its relatives.
    pub file: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Resolved {
    pub name: String,
    pub text: String,
    /// The placeholders that stay as written.
    pub missing: Vec<String>,
    /// The files that were inlined.
    pub references: Vec<String>,
    pub agent: Option<String>,
    /// The first of `models`.
    pub model: Option<String>,
    pub models: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn resolve(workspace: &Workspace, request: &Request) -> Result<Resolved, Refusal> {
    let catalog = Catalog::<Prompt>::load_for(workspace, &request.name);
    let (entry, prompt) = catalog.find(&request.name)?;
    let body = prompt.document.body()?;
    let filled = placeholders::fill(
        workspace,
        &body.text,
        request.args.as_ref().unwrap_or(&Typed::default()),
        request.file.as_deref(),
    );
    let mut inliner = Inliner::new(workspace, &prompt.document);
    let mut edits = inliner.tags(&body.text, &Holder::of(&prompt.document), body.position);
    // A link whose label holds a placeholder is kept in front of its file, so that the value is not lost.
    for (range, _) in &mut edits {
        let next = filled
            .values
            .partition_point(|(placeholder, _)| placeholder.start < range.start);
        if filled
            .values
            .get(next)
            .is_some_and(|(placeholder, _)| placeholder.start < range.end)
        {
            range.start = range.end;
        }
    }
    edits.extend(
        filled
            .values
            .into_iter()
            .filter_map(|(range, value)| Some((range, value?))),
    );
    let parts = [
        heading(entry, prompt),
        references::splice(&body.text, edits, str::to_owned),
        filled.leftover,
    ];
    Ok(Resolved {
        name: entry.name.clone(),
        text: parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n\n"),
        missing: filled.missing,
        references: inliner.inlined,
        agent: prompt.agent.clone(),
        model: prompt.models.first().cloned(),
        models: prompt.models.clone(),
        diagnostics: [catalog.diagnostics_of(&entry.path), inliner.diagnostics].concat(),
    })
}

fn heading(entry: &Entry<Prompt>, prompt: &Prompt) -> String {
    let notes = [
        ("Source", entry.path.clone()),
        ("Agent", prompt.agent.clone().unwrap_or_default()),
        ("Model", prompt.models.join(", ")),
        ("Tools", prompt.document.header.list("tools").join(", ")),
    ];
    crate::text::heading(prompt.description.as_ref().unwrap_or(&entry.name), &notes)
}
