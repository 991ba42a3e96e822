//! Giving each placeholder its value from what was typed.

use std::collections::BTreeSet;

use super::arguments::{Arguments, Declared, Typed};
use super::placeholders::{Dialect, Form, Placeholder, scan};
use super::{editor_variables, positional};
use crate::catalog::{Key, MarkdownFile};
use crate::text::Replacement;
use crate::workspace::Workspace;

#[derive(Default)]
pub struct Filled {
    pub values: Vec<Replacement>,
    pub missing: Vec<String>,
    /// Typed text that no placeholder took.
    pub leftover: String,
}

/// `attachment` is for `${file}` and its relatives.
pub fn fill(
    workspace: &Workspace,
    file: &MarkdownFile,
    dialect: Dialect,
    typed: &Typed,
    attachment: Option<&str>,
) -> Filled {
    let placeholders = scan(file, dialect);
    let arguments = Arguments::parse(typed, &declared(&placeholders));
    let words = positional::words(typed, &arguments.free);
    let positions = positions(&placeholders);
    let hint = file.text(Key::ArgumentHint).unwrap_or_default();
    let takes_free =
        input_for_free_text(&placeholders, &arguments, &hint).filter(|_| positions.is_empty());
    let attachment = arguments
        .named
        .get("file")
        .map(String::as_str)
        .or(attachment);
    let attachment = attachment.map(|path| workspace.absolute(path));

    let mut filled = Filled::default();
    let mut seen_missing = BTreeSet::new();
    for Placeholder { range, name, form } in &placeholders {
        let named = arguments.named.get(*name).cloned();
        let value = match form {
            Form::AllArguments => Some(arguments.all.clone()),
            Form::Position(index) => words.get(*index).cloned(),
            Form::Escaped => Some((*name).to_owned()),
            Form::Input if takes_free == Some(*name) => Some(arguments.free.clone()),
            Form::Input | Form::Variable => named,
            Form::Editor if editor_variables::is_of_file(name) => match &attachment {
                Some(path) => editor_variables::of_file(workspace, name, path),
                None => None,
            },
            Form::Editor => named.or_else(|| editor_variables::of_folder(workspace, name)),
        };
        // In a skill's scripts, `${file}` is a shell's variable.
        let is_optional = (*form == Form::Variable && !hint.contains(name))
            || (*form == Form::Editor && dialect == Dialect::Skill);
        match value {
            Some(text) => filled.values.push(Replacement {
                bytes: range.clone(),
                text,
            }),
            None if is_optional || !seen_missing.insert(name) => {}
            None => filled.missing.push((*name).to_owned()),
        }
    }

    let takes_all = placeholders
        .iter()
        .any(|placeholder| placeholder.form == Form::AllArguments);
    if takes_all || takes_free.is_some() {
        return filled;
    }
    filled.leftover = arguments.free;
    if !positions.is_empty() {
        let mut untaken = Vec::new();
        for (index, word) in words.iter().enumerate() {
            if !positions.contains(&index) {
                untaken.push(word.as_str());
            }
        }
        filled.leftover = untaken.join(" ");
    }
    filled
}

fn declared<'a>(placeholders: &'a [Placeholder]) -> Declared<'a> {
    let (mut all, mut inputs) = (BTreeSet::new(), BTreeSet::new());
    for &Placeholder { name, form, .. } in placeholders {
        match form {
            // One file fills all the file variables.
            Form::Editor if editor_variables::is_of_file(name) => all.insert("file"),
            Form::Input | Form::Variable | Form::Editor => all.insert(name),
            Form::AllArguments | Form::Position(_) | Form::Escaped => continue,
        };
        if form == Form::Input {
            inputs.insert(name);
        }
    }
    Declared {
        all: Vec::from_iter(all),
        inputs: Vec::from_iter(inputs),
    }
}

fn positions(placeholders: &[Placeholder]) -> BTreeSet<usize> {
    let mut positions = BTreeSet::new();
    for placeholder in placeholders {
        if let Form::Position(index) = placeholder.form {
            positions.insert(index);
        }
    }
    positions
}

/// Of the inputs that got no value by name, the first that `hint` names, or else the first.
fn input_for_free_text<'a>(
    placeholders: &[Placeholder<'a>],
    arguments: &Arguments,
    hint: &str,
) -> Option<&'a str> {
    const HINT_WORDS: usize = 100;
    if arguments.free.is_empty() {
        return None;
    }
    let mut open = Vec::new();
    for placeholder in placeholders {
        if placeholder.form == Form::Input && !arguments.named.contains_key(placeholder.name) {
            open.push(placeholder.name);
        }
    }
    let words = hint.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
    for word in words.filter(|word| !word.is_empty()).take(HINT_WORDS) {
        let word = word.trim_start_matches('-');
        if let Some(name) = open.iter().find(|name| name.eq_ignore_ascii_case(word)) {
            return Some(name);
        }
    }
    open.first().copied()
}
