//! Path-specific instructions, worked out afresh from the transcript for each request.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Instruction;
use super::system::{Loaded, pack};
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::tools::touched_files;
use crate::workspace::Workspace;

/// A tool call, or a message's attachments.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Step {
    /// Handed back as it is.
    pub id: Value,
    #[serde(default)]
    pub tool: String,
    #[serde(default)]
    pub args: Value,
    #[serde(default)]
    pub paths: Vec<String>,
}

/// Text to append to a step.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Delivery {
    pub id: Value,
    pub text: String,
}

/// For each step, the project's files that it is the first to touch.
pub fn touched_paths(workspace: &Workspace, steps: &[Step]) -> Vec<Vec<String>> {
    let mut seen = HashSet::new();
    let first_touches = |step: &Step| {
        let written = touched_files(&step.tool, &step.args)
            .into_iter()
            .chain(step.paths.iter().cloned());
        written
            .filter_map(|path| workspace.in_project(&path))
            .filter(|path| !path.is_empty() && seen.insert(path.clone()))
            .collect()
    };
    steps.iter().map(first_touches).collect()
}

pub fn deliveries(
    workspace: &Workspace,
    catalog: &Catalog<Instruction>,
    steps: &[Step],
    notices: &mut Vec<String>,
    found: &mut Vec<Diagnostic>,
) -> Vec<Delivery> {
    let mut waiting: Vec<Loaded> = catalog
        .active()
        .filter(|(_, instruction)| !instruction.always)
        .collect();
    let mut deliveries = Vec::new();
    for (step, paths) in steps.iter().zip(touched_paths(workspace, steps)) {
        let due: Vec<Loaded> = waiting
            .extract_if(.., |(_, instruction)| {
                paths.iter().any(|path| instruction.applies_to(path))
            })
            .collect();
        if due.is_empty() {
            continue;
        }
        let packed = pack(
            due.into_iter(),
            workspace.settings().budgets().delivery,
            found,
        );
        notices.extend(packed.notice("delivery"));
        let text = packed.text(
            workspace,
            "These instructions apply to the files above, and to others like them. Follow them from here on.",
        );
        deliveries.extend(text.map(|text| Delivery {
            id: step.id.clone(),
            text,
        }));
    }
    deliveries
}
