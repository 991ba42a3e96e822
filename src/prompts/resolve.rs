//! `prompt resolve`: a prompt with its placeholders filled and its links inlined.

use std::collections::HashSet;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::placeholders::{self, Filled};
use super::splice::{Replacement, splice};
use super::{Prompt, Typed, inline, positional};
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
    let body = prompt.file.body();
    let nothing_typed = Typed::default();
    let typed = request.args.as_ref().unwrap_or(&nothing_typed);
    let filled = match prompt.file.source.format {
        Format::ClaudeCommand => positional::fill(body, typed),
        _ => placeholders::fill(workspace, body, typed, request.file.as_deref()),
    };

    let references = inline(workspace, &prompt.file, in_system_prompt);
    let mut replacements = references.replacements;
    keep_labels_with_placeholders(&mut replacements, &filled);
    for (bytes, value) in filled.values {
        if let Some(text) = value {
            replacements.push(Replacement { bytes, text });
        }
    }

    let mut parts = vec![
        heading(prompt),
        splice(body, replacements, str::to_owned),
        filled.leftover,
    ];
    parts.retain(|part| !part.is_empty());
    let mut diagnostics = catalog.diagnostics_of(&entry.path);
    diagnostics.extend(references.diagnostics);
    Ok(Resolved {
        name: entry.name.clone(),
        text: parts.join("\n\n"),
        missing: filled.missing,
        references: references.inlined,
        agent: prompt.agent.clone(),
        model: prompt.models.first().cloned(),
        models: prompt.models.clone(),
        diagnostics,
    })
}

/// A link such as `[notes on $TOPIC](notes.md)` stays in front of its file, so that the value is not
/// lost.
fn keep_labels_with_placeholders(links: &mut [Replacement], filled: &Filled) {
    for link in links {
        let next = filled
            .values
            .partition_point(|(placeholder, _)| placeholder.start < link.bytes.start);
        if let Some((placeholder, _)) = filled.values.get(next)
            && placeholder.start < link.bytes.end
        {
            link.bytes.start = link.bytes.end;
        }
    }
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
