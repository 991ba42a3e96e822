//! Sending nothing twice. Teams keep one text under each tool's name, and OpenCode sends some files
//! itself.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Instruction, Tie};
use crate::catalog::{Catalog, Status};
use crate::sources::Format;
use crate::sys::paths::real_path;
use crate::workspace::Workspace;

/// How both OpenCode versions head a file that they load.
const HOSTS_HEADING: &str = "Instructions from: ";

/// What the model has been given.
#[derive(Default)]
pub struct Sent<'a> {
    /// With their links resolved.
    files: Vec<PathBuf>,
    bodies: Vec<&'a str>,
}

impl<'a> Sent<'a> {
    /// The files that OpenCode has put into a system prompt.
    pub fn in_prompt(system: &[String]) -> Self {
        let mut sent = Self::default();
        for text in system {
            for rest in text.split(HOSTS_HEADING).skip(1) {
                sent.add_file(Path::new(rest.lines().next().unwrap_or_default()));
            }
        }
        sent
    }

    pub fn add_file(&mut self, file: &Path) {
        if file.is_absolute() {
            self.files.extend(real_path(file));
        }
    }

    pub fn has_file(&self, real: &Path) -> bool {
        self.files
            .iter()
            .any(|file| file.as_os_str() == real.as_os_str())
    }

    /// Counts as sent each of `instructions` that is one of the files, and so its text too.
    pub fn learn_texts(&mut self, instructions: impl IntoIterator<Item = &'a Instruction>) {
        for instruction in instructions {
            if self.has_file(instruction.file.source.resolved.real()) {
                self.bodies.push(instruction.file.body());
            }
        }
    }

    /// Returns whether it is new.
    pub fn admit(&mut self, instruction: &'a Instruction) -> bool {
        let (real, body) = (
            instruction.file.source.resolved.real(),
            instruction.file.body(),
        );
        if self.has_file(real) || self.bodies.contains(&body) {
            return false;
        }
        self.bodies.push(body);
        true
    }
}

/// Shadows AGENTS.md, and each file whose text an earlier one already gives wherever it applies.
pub fn shadow(workspace: &Workspace, catalog: &mut Catalog<Instruction>) {
    let agents_md = real_agents_md_files(workspace);
    let is_agents_md = |instruction: &Instruction| {
        let source = &instruction.file.source;
        source.format == Format::AgentsMd
            || agents_md.iter().any(|file| file == source.resolved.real())
    };
    let mut order = Vec::new();
    for (index, entry) in catalog.entries.iter().enumerate() {
        order.extend(entry.active().map(|instruction| (index, instruction)));
    }
    order.sort_by_key(|(_, instruction)| !is_agents_md(instruction));

    let mut verdicts = Vec::new();
    let mut by_length: HashMap<usize, Vec<&Instruction>> = HashMap::new();
    for (index, instruction) in order {
        let alike = by_length.entry(instruction.file.body().len()).or_default();
        if is_agents_md(instruction) {
            let (tie, reason) = match instruction.file.source.format {
                Format::AgentsMd => (Tie::None, "OpenCode sends it itself"),
                _ => (
                    Tie::Duplicate,
                    "it is the AGENTS.md that OpenCode already sends",
                ),
            };
            verdicts.push((index, tie, reason.to_owned()));
        } else if let Some(first) = alike.iter().find(|first| covers(first, instruction)) {
            let tie = if is_agents_md(first) {
                Tie::Duplicate
            } else {
                Tie::None
            };
            verdicts.push((
                index,
                tie,
                format!("it has the same text as {}", first.file.path()),
            ));
            continue;
        }
        alike.push(instruction);
    }
    for (index, tie, reason) in verdicts {
        let entry = &mut catalog.entries[index];
        entry.set_aside(Status::Shadowed, reason);
        if let Some(instruction) = &mut entry.item {
            instruction.tie = tie;
        }
    }
}

fn covers(first: &Instruction, later: &Instruction) -> bool {
    let body = first.file.body();
    let has_same_reach = first.base == later.base && first.apply_to == later.apply_to;
    let is_sure = first.tie != Tie::Imported;
    is_sure && (first.always || has_same_reach) && !body.is_empty() && body == later.file.body()
}

fn real_agents_md_files(workspace: &Workspace) -> Vec<PathBuf> {
    let mut folders = workspace.project_folders();
    if workspace.reads_user_files() {
        folders.push(&workspace.env.opencode_config);
    }
    let mut files = Vec::new();
    for folder in folders {
        let file = folder.join("AGENTS.md");
        if file.exists() {
            files.extend(real_path(file));
        }
    }
    files
}
