//! The one resolver: the body of a prompt, command or skill as it is sent.

use std::collections::HashSet;
use std::path::PathBuf;

use super::Typed;
use super::fill::{Filled, fill};
use super::placeholders::Dialect;
use super::references::{References, inline};
use crate::catalog::MarkdownFile;
use crate::diagnostic::Diagnostic;
use crate::document::links::shell_commands;
use crate::path::FilePath;
use crate::sources::claude_variables;
use crate::text::splice;
use crate::workspace::Workspace;

const COMMANDS_NOT_RUN: &str = "The commands that are marked with `!` above have not been run. Run \
                                those whose output you need.";

/// What a body is resolved with.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    /// `None` leaves the placeholders as they are written.
    pub typed: Option<&'a Typed>,
    /// For `${file}` and its relatives.
    pub attachment: Option<&'a str>,
    /// The real files that the model has anyway.
    pub in_system_prompt: &'a HashSet<PathBuf>,
}

pub struct Body {
    pub text: String,
    /// The placeholders that stay as written.
    pub missing: Vec<String>,
    /// The linked files that follow it.
    pub references: Vec<FilePath>,
    /// Each `` !`cmd` ``, which Claude would run.
    pub commands_not_run: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn resolve_body(
    workspace: &Workspace,
    file: &MarkdownFile,
    dialect: Dialect,
    values: Values,
) -> Body {
    let mut filled = match values.typed {
        Some(typed) => fill(workspace, file, dialect, typed, values.attachment),
        None => Filled::default(),
    };
    let variables = claude_variables::find(workspace, &file.source, file.body());
    filled.values.extend(variables);
    let references = match dialect {
        // Its links are for the model to follow when it needs them.
        Dialect::Skill => References::default(),
        _ => inline(workspace, file, values.in_system_prompt),
    };
    let commands_not_run = match dialect {
        Dialect::Prompt => Vec::new(),
        _ => shell_commands(file.body()),
    };

    let mut parts = vec![splice(file.body(), filled.values), filled.leftover];
    if !commands_not_run.is_empty() {
        parts.push(COMMANDS_NOT_RUN.to_owned());
    }
    parts.extend(references.tags);
    parts.retain(|part| !part.is_empty());
    Body {
        text: parts.join("\n\n"),
        missing: filled.missing,
        references: references.inlined,
        commands_not_run,
        diagnostics: references.diagnostics,
    }
}
