//! What goes into the system prompt: the always-on instructions, and an index of the others.

use super::Instruction;
use crate::catalog::{Catalog, Entry};
use crate::diagnostic::Diagnostic;
use crate::text::{Tag, counted, escape_markup, some_of, summary};
use crate::workspace::Workspace;

const INSTRUCTIONS: Tag = Tag("copilot_instructions");
const INDEX: Tag = Tag("copilot_instructions_index");

pub type Loaded<'a> = (&'a Entry<Instruction>, &'a Instruction);

/// Instructions, each whole or only named.
pub struct Packed<'a> {
    pub sent: String,
    pub named: Vec<Loaded<'a>>,
}

/// Scope order decides what fits, then smaller files first. What is sent keeps the catalog's order.
pub fn pack<'a>(
    instructions: impl Iterator<Item = Loaded<'a>>,
    budget: usize,
    found: &mut Vec<Diagnostic>,
) -> Packed<'a> {
    let read = |loaded: Loaded<'a>| {
        loaded
            .1
            .document
            .body()
            .map(|body| (loaded, body.text))
            .map_err(|problem| found.push(problem))
            .ok()
    };
    let mut files: Vec<_> = instructions
        .filter_map(read)
        .filter(|(_, body)| !body.is_empty())
        .enumerate()
        .collect();
    files.sort_by_key(|(_, ((entry, _), body))| (entry.scope, body.len()));
    let mut left = budget;
    let (mut fitting, over): (Vec<_>, Vec<_>) =
        files
            .into_iter()
            .partition(|(_, ((_, instruction), body))| {
                instruction.is_main()
                    || left
                        .checked_sub(body.len())
                        .map(|rest| left = rest)
                        .is_some()
            });
    fitting.sort_by_key(|(order, _)| *order);
    let blocks: Vec<String> = fitting
        .iter()
        .map(|(_, ((entry, _), body))| INSTRUCTIONS.wrap(&[("path", &entry.path)], body))
        .collect();
    Packed {
        sent: blocks.join("\n\n"),
        named: over.into_iter().map(|(_, (loaded, _))| loaded).collect(),
    }
}

impl Packed<'_> {
    pub fn text(&self, workspace: &Workspace, introduction: &str) -> Option<String> {
        let paths: Vec<String> = self
            .named
            .iter()
            .map(|(entry, _)| format!("- {}", readable_path(workspace, entry)))
            .collect();
        let named = format!(
            "These apply too, but are too large to include. Read the ones that bear on your task:\n{}",
            paths.join("\n")
        );
        match (self.sent.as_str(), paths.is_empty()) {
            ("", true) => None,
            ("", false) => Some(format!("{introduction}\n\n{named}")),
            (sent, true) => Some(format!("{introduction}\n\n{sent}")),
            (sent, false) => Some(format!("{introduction}\n\n{sent}\n\n{named}")),
        }
    }

    pub fn notice(&self, setting: &str) -> Option<String> {
        let paths: Vec<&str> = self
            .named
            .iter()
            .map(|(entry, _)| entry.path.as_str())
            .collect();
        let files = counted(paths.len(), "instruction file");
        (!paths.is_empty()).then(|| {
            format!(
                "{files} past `budgets.{setting}`, and only named to the model: {}",
                some_of(&paths)
            )
        })
    }
}

/// A path that the model's read tool can open, which starts at the start directory and knows no `~`.
fn readable_path(workspace: &Workspace, entry: &Entry<Instruction>) -> String {
    let is_plain = workspace.start == workspace.root && !entry.path.starts_with('~');
    escape_markup(&if is_plain {
        entry.path.as_str().into()
    } else {
        workspace.locate(&entry.path).to_string_lossy().into_owned()
    })
}

#[derive(Default)]
pub struct SystemText {
    pub text: Option<String>,
    /// The always-on files that did not fit.
    pub over_budget: Vec<String>,
    pub notices: Vec<String>,
}

pub fn system_text(
    workspace: &Workspace,
    catalog: &Catalog<Instruction>,
    found: &mut Vec<Diagnostic>,
) -> SystemText {
    let budgets = workspace.settings().budgets();
    let packed = pack(
        catalog
            .active()
            .filter(|(_, instruction)| instruction.always),
        budgets.always,
        found,
    );
    let (index, unlisted) = index(workspace, catalog, budgets.index);
    let parts: Vec<String> = packed
        .text(
            workspace,
            "Follow these instructions in all your work here.",
        )
        .into_iter()
        .chain(index)
        .collect();
    let index_notice = (unlisted > 0).then(|| {
        format!(
            "{} past `budgets.index`; each is still sent once a matching file is touched",
            counted(unlisted, "instruction file")
        )
    });
    SystemText {
        text: (!parts.is_empty()).then(|| parts.join("\n\n")),
        over_budget: packed
            .named
            .iter()
            .map(|(entry, _)| entry.path.clone())
            .collect(),
        notices: packed
            .notice("always")
            .into_iter()
            .chain(index_notice)
            .collect(),
    }
}

/// The index, and how many files it has no room for. Descriptions go before whole rows do.
fn index(
    workspace: &Workspace,
    catalog: &Catalog<Instruction>,
    budget: usize,
) -> (Option<String>, usize) {
    let row = |(entry, instruction): Loaded| {
        let description = instruction
            .description
            .as_ref()
            .map(|text| format!(" | {}", summary(text, 200)));
        (
            format!(
                "{} | {}",
                summary(&instruction.apply_to.join(", "), 400),
                readable_path(workspace, entry)
            ),
            description.unwrap_or_default(),
        )
    };
    let rows: Vec<(String, String)> = catalog
        .active()
        .filter(|(_, instruction)| !instruction.always)
        .map(row)
        .collect();
    let mut left = budget;
    let mut spend = |cost: usize| left.checked_sub(cost).map(|rest| left = rest).is_some();
    let listed: Vec<_> = rows
        .iter()
        .filter(|(row, _)| spend(row.len() + 1))
        .collect();
    let lines: Vec<String> = listed
        .iter()
        .map(|(row, description)| {
            if spend(description.len()) {
                format!("{row}{description}")
            } else {
                row.clone()
            }
        })
        .collect();
    let introduction = "These instruction files apply to some paths only (pattern | file | description). Each is sent to you once \
                        you touch a matching file. Before you create a new file, read the ones whose pattern matches it.";
    (
        (!lines.is_empty())
            .then(|| format!("{introduction}\n{}", INDEX.wrap(&[], &lines.join("\n")))),
        rows.len() - lines.len(),
    )
}
