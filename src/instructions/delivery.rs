//! Path-specific instructions, worked out afresh from the transcript for each request.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Instruction;
use super::pack::pack;
use crate::catalog::Catalog;
use crate::tools::touched_files;
use crate::workspace::Workspace;

const INTRODUCTION: &str = "These instructions apply to the files above, and to others like them. \
                            Follow them from here on.";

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
    let mut by_step = Vec::with_capacity(steps.len());
    for step in steps {
        let mut firsts = Vec::new();
        for written in touched_files(&step.tool, &step.args)
            .iter()
            .chain(&step.paths)
        {
            if let Some(path) = workspace.in_project(written)
                && !path.is_empty()
                && seen.insert(path.clone())
            {
                firsts.push(path);
            }
        }
        by_step.push(firsts);
    }
    by_step
}

/// Each instruction goes to the first step that touches a matching file.
pub fn deliveries(
    workspace: &Workspace,
    catalog: &Catalog<Instruction>,
    steps: &[Step],
    notices: &mut Vec<String>,
) -> Vec<Delivery> {
    let mut waiting = Vec::new();
    for (_, instruction) in catalog.active() {
        if !instruction.always {
            waiting.push(instruction);
        }
    }
    let mut deliveries = Vec::new();
    for (step, paths) in steps.iter().zip(touched_paths(workspace, steps)) {
        let is_due =
            |instruction: &mut &Instruction| paths.iter().any(|path| instruction.applies_to(path));
        let due: Vec<&Instruction> = waiting.extract_if(.., is_due).collect();
        if due.is_empty() {
            continue;
        }
        let packed = pack(&due, workspace.settings().budgets().delivery);
        notices.extend(packed.notice("delivery"));
        if let Some(text) = packed.text(workspace, INTRODUCTION) {
            let id = step.id.clone();
            deliveries.push(Delivery { id, text });
        }
    }
    deliveries
}
