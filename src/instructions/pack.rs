//! Fitting instructions into a budget. Each is sent whole or only named, never cut.

use super::Instruction;
use crate::path::FilePath;
use crate::size::Item;
use crate::sys::paths::with_slashes;
use crate::text::{Tag, counted, escape_markup, some_of};
use crate::workspace::Workspace;

const INSTRUCTIONS: Tag = Tag("copilot_instructions");
/// A report's name for the sentences that introduce the files.
pub const AROUND: &str = "the text around the instructions";

pub struct Packed<'a> {
    pub sent: Vec<&'a Instruction>,
    pub named: Vec<&'a FilePath>,
}

/// Stronger scopes go first, and smaller files within one. What is sent keeps the order given.
pub fn pack<'a>(instructions: &[&'a Instruction], budget: usize) -> Packed<'a> {
    let mut by_priority: Vec<usize> = (0..instructions.len()).collect();
    by_priority.sort_by_key(|&index| {
        let file = &instructions[index].file;
        (file.source.root.scope, file.body().len())
    });
    let mut room = budget;
    let mut sent = Vec::new();
    let mut named = Vec::new();
    for index in by_priority {
        let instruction = instructions[index];
        let size = instruction.file.body().len();
        if size == 0 {
            continue;
        }
        if instruction.is_main() {
            sent.push(index);
        } else if size <= room {
            room -= size;
            sent.push(index);
        } else {
            named.push(instruction.file.path());
        }
    }
    sent.sort_unstable();
    Packed {
        sent: sent.into_iter().map(|index| instructions[index]).collect(),
        named,
    }
}

impl Instruction {
    pub fn as_sent(&self) -> String {
        INSTRUCTIONS.wrap(&[("path", self.file.path().shown())], self.file.body())
    }

    pub fn size(&self) -> Item {
        Item::of_text(self.file.path(), &self.as_sent())
    }
}

impl Packed<'_> {
    /// `None` when there is nothing to say.
    pub fn text(&self, workspace: &Workspace, introduction: &str) -> Option<String> {
        if self.sent.is_empty() && self.named.is_empty() {
            return None;
        }
        let mut text = introduction.to_owned();
        for instruction in &self.sent {
            text += "\n\n";
            text += &instruction.as_sent();
        }
        if !self.named.is_empty() {
            text += "\n\nThese apply too, but are too large to include. Read the ones that bear on \
                     your task:";
        }
        for path in &self.named {
            text += &format!("\n- {}", readable_path(workspace, path));
        }
        Some(text)
    }

    /// `setting` is the key in `budgets` that was passed.
    pub fn notice(&self, setting: &str) -> Option<String> {
        if self.named.is_empty() {
            return None;
        }
        let paths: Vec<&str> = self.named.iter().map(|path| path.shown()).collect();
        Some(format!(
            "{} past `budgets.{setting}`, and sent by name only: {}",
            counted(paths.len(), "instruction file"),
            some_of(&paths)
        ))
    }
}

/// A path that the model's read tool can open, which starts at the start directory and knows no `~`.
pub fn readable_path(workspace: &Workspace, path: &FilePath) -> String {
    if workspace.start == workspace.root && !path.shown().starts_with('~') {
        escape_markup(path.shown())
    } else {
        escape_markup(&with_slashes(path.full()))
    }
}
