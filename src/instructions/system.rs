//! What goes into the system prompt: the always-on instructions, and an index of the others.

use super::pack::{AROUND, pack, readable_path};
use super::{Instruction, Sent, Tie};
use crate::catalog::Catalog;
use crate::path::FilePath;
use crate::size::{Item, bytes_in_json, bytes_of};
use crate::text::{Tag, counted, summary};
use crate::workspace::{Budgets, Workspace};

const INDEX: Tag = Tag("copilot_instructions_index");
const ALWAYS_INTRODUCTION: &str = "Follow these instructions in all your work here.";
const INDEX_INTRODUCTION: &str = "These instruction files apply to some paths only (pattern | file | \
     description). Each is sent to you once you touch a matching file. Before you create a new \
     file, read the ones whose pattern matches it.";

/// Whether the system prompt still has the AGENTS.md that OpenCode put there.
#[derive(Clone, Copy, PartialEq)]
pub enum AgentsMd {
    Sent,
    /// A rule has replaced it, so an instruction file that is the same file is sent after all.
    Dropped,
}

pub struct SystemText<'a> {
    pub text: Option<String>,
    /// The always-on files that it holds.
    pub included: Vec<&'a Instruction>,
    /// How many of its bytes are the index.
    index_size: usize,
    /// The always-on files that did not fit.
    pub over_budget: Vec<FilePath>,
    pub notices: Vec<String>,
}

impl SystemText<'_> {
    pub fn sizes(&self) -> Vec<Item> {
        let text = self.text.as_deref().unwrap_or_default();
        let index = &text[text.len() - self.index_size..];
        let mut items = vec![Item::of_text("the list of patterns", index)];
        items.extend(self.included.iter().map(|own| own.size()));
        items.push(Item::new(AROUND, bytes_in_json(text) - bytes_of(&items)));
        items
    }
}

/// `sent` is what the prompt holds already.
pub fn system_text<'a>(
    workspace: &Workspace,
    catalog: &'a Catalog<Instruction>,
    agents_md: AgentsMd,
    mut sent: Sent<'a>,
    budgets: Budgets,
) -> SystemText<'a> {
    sent.learn_texts(catalog.loaded().map(|(_, instruction)| instruction));
    let mut always_on = Vec::new();
    let mut path_specific = Vec::new();
    for (entry, instruction) in catalog.loaded() {
        let is_wanted = match instruction.tie {
            Tie::None => entry.active().is_some(),
            Tie::Duplicate => agents_md == AgentsMd::Dropped,
            Tie::Imported => agents_md == AgentsMd::Sent,
        };
        if !is_wanted || sent.has_file(instruction.file.source.resolved.real()) {
            continue;
        }
        if !instruction.always {
            path_specific.push(instruction);
        } else if sent.admit(instruction) {
            always_on.push(instruction);
        }
    }

    let packed = pack(&always_on, budgets.always);
    let mut parts = Vec::from_iter(packed.text(workspace, ALWAYS_INTRODUCTION));
    let mut notices = Vec::from_iter(packed.notice("always"));

    let rows = index_rows(workspace, &path_specific, budgets.index);
    let mut index_size = 0;
    if !rows.is_empty() {
        let index = INDEX.wrap(&[], &rows.join("\n"));
        let index = format!("{INDEX_INTRODUCTION}\n{index}");
        index_size = index.len();
        parts.push(index);
    }
    if rows.len() < path_specific.len() {
        notices.push(format!(
            "{} past `budgets.index`; each is still sent once a matching file is touched",
            counted(path_specific.len() - rows.len(), "instruction file")
        ));
    }
    SystemText {
        text: if parts.is_empty() {
            None
        } else {
            Some(parts.join("\n\n"))
        },
        included: packed.sent,
        index_size,
        over_budget: packed.named.into_iter().cloned().collect(),
        notices,
    }
}

/// As many rows as fit. Descriptions are added with the room that is left.
fn index_rows(workspace: &Workspace, instructions: &[&Instruction], budget: usize) -> Vec<String> {
    let mut room = budget;
    let mut rows = Vec::new();
    let mut descriptions = Vec::new();
    for instruction in instructions {
        let patterns = summary(&instruction.apply_to.join(", "), 400);
        let path = readable_path(workspace, instruction.file.path());
        let row = format!("{patterns} | {path}");
        let size = row.len() + "\n".len();
        if size <= room {
            room -= size;
            rows.push(row);
            descriptions.push(instruction.description.as_deref());
        }
    }
    for (row, description) in rows.iter_mut().zip(descriptions) {
        let Some(description) = description else {
            continue;
        };
        let cell = format!(" | {}", summary(description, 200));
        if cell.len() <= room {
            room -= cell.len();
            *row += &cell;
        }
    }
    rows
}
