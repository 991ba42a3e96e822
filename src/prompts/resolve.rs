//! `prompt resolve`: a prompt with its placeholders filled and its links inlined.

use std::collections::HashSet;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Body, Dialect, Prompt, Typed, Values, resolve_body};
use crate::catalog::{Catalog, Key};
use crate::diagnostic::{Diagnostic, Refusal};
use crate::path::FilePath;
use crate::sources::Format;
use crate::workspace::Workspace;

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
    pub references: Vec<FilePath>,
    /// Each `` !`cmd` ``, which Claude would run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "commandsNotRun")]
    #[schemars(default)]
    pub commands_not_run: Vec<String>,
    pub agent: Option<String>,
    /// The first of `models`.
    pub model: Option<String>,
    pub models: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn resolve(
    workspace: &Workspace,
    catalog: &Catalog<Prompt>,
    request: &Request,
    in_system_prompt: &HashSet<PathBuf>,
) -> Result<Resolved, Refusal> {
    let (entry, prompt) = catalog.find(&request.name)?;
    let nothing_typed = Typed::default();
    let values = Values {
        typed: Some(request.args.as_ref().unwrap_or(&nothing_typed)),
        attachment: request.file.as_deref(),
        in_system_prompt,
    };
    let body = text(workspace, prompt, values);
    let mut diagnostics = catalog.diagnostics_of(&entry.path);
    diagnostics.extend(body.diagnostics);
    Ok(Resolved {
        name: entry.name.clone(),
        text: body.text,
        missing: body.missing,
        references: body.references,
        commands_not_run: body.commands_not_run,
        agent: prompt.agent.clone(),
        model: prompt.models.first().cloned(),
        models: prompt.models.clone(),
        diagnostics,
    })
}

/// The resolved body, under a heading.
pub fn text(workspace: &Workspace, prompt: &Prompt, values: Values) -> Body {
    let dialect = match prompt.file.source.format {
        Format::ClaudeCommand => Dialect::ClaudeCommand,
        _ => Dialect::Prompt,
    };
    let mut body = resolve_body(workspace, &prompt.file, dialect, values);
    let mut parts = vec![heading(prompt), body.text];
    parts.retain(|part| !part.is_empty());
    body.text = parts.join("\n\n");
    body
}

fn heading(prompt: &Prompt) -> String {
    let notes = [
        ("Source", prompt.file.path().to_string()),
        ("Agent", prompt.agent.clone().unwrap_or_default()),
        ("Model", prompt.models.join(", ")),
        ("Tools", prompt.file.list(Key::PromptTools).join(", ")),
    ];
    let name = &prompt.file.source.name;
    let description = prompt.file.text(Key::Description);
    crate::text::heading(description.as_ref().unwrap_or(name), &notes)
}
