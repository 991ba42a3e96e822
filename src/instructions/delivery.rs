//! Path-specific instructions, worked out afresh from the transcript for each request.

use std::collections::HashSet;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::pack::{AROUND, pack};
use super::{Instruction, Sent};
use crate::catalog::Catalog;
use crate::size::{Item, bytes_in_json, bytes_of};
use crate::tools::touched_files;
use crate::workspace::Workspace;

const INTRODUCTION: &str = "These instructions apply to the files above, and to others like them. \
                            Follow them from here on.";

/// A tool call, or a message's attachments.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Step {
    /// Handed back as it is.
    pub id: Value,
    #[serde(default)]
    pub tool: String,
    #[serde(default)]
    pub args: Value,
    #[serde(default)]
    pub paths: Vec<String>,
    /// The instruction files that OpenCode itself has added to it.
    #[serde(default)]
    pub sent: Vec<String>,
    /// The files that a prompt has brought in, as their tags name them.
    #[serde(skip)]
    pub referenced: Vec<String>,
}

/// Text to append to a step.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Delivery {
    pub id: Value,
    pub text: String,
    /// The files that it holds whole, each with the size of its part of the text.
    #[serde(skip)]
    pub files: Vec<Item>,
}

impl Delivery {
    pub fn sizes(&self) -> Vec<Item> {
        let around = bytes_in_json(&self.text) - bytes_of(&self.files);
        [self.files.clone(), vec![Item::new(AROUND, around)]].concat()
    }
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

/// Each instruction goes to the first step that touches a matching file. `touched` is for `steps`.
pub fn deliveries(
    workspace: &Workspace,
    catalogs: [&Catalog<Instruction>; 2],
    steps: &[Step],
    touched: &[Vec<String>],
    budget: usize,
    notices: &mut Vec<String>,
) -> Vec<Delivery> {
    let mut sent = Sent::default();
    for file in steps.iter().flat_map(|step| &step.sent) {
        sent.add_file(Path::new(file));
    }
    for shown in steps.iter().flat_map(|step| &step.referenced) {
        sent.add_file(workspace.path_shown_as(&shown.replace("&amp;", "&")).full());
    }
    let mut waiting = Vec::new();
    for catalog in catalogs {
        sent.learn_texts(catalog.loaded().map(|(_, instruction)| instruction));
        for (_, instruction) in catalog.active() {
            if instruction.always {
                sent.admit(instruction);
            } else {
                waiting.push(instruction);
            }
        }
    }
    let mut deliveries = Vec::new();
    for (step, paths) in steps.iter().zip(touched) {
        let is_due =
            |instruction: &mut &Instruction| paths.iter().any(|path| instruction.applies_to(path));
        let mut due: Vec<&Instruction> = waiting.extract_if(.., is_due).collect();
        due.retain(|instruction| sent.admit(instruction));
        if due.is_empty() {
            continue;
        }
        let packed = pack(&due, budget);
        notices.extend(packed.notice("delivery"));
        if let Some(text) = packed.text(workspace, INTRODUCTION) {
            let id = step.id.clone();
            let files = packed.sent.iter().map(|sent| sent.size()).collect();
            deliveries.push(Delivery { id, text, files });
        }
    }
    deliveries
}
