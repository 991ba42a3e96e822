//! The placeholders in a prompt's body, and their values.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use super::arguments::{Arguments, Typed};
use crate::document::links::{covers, fenced_code};
use crate::workspace::Workspace;

const FILE_VARIABLES: [&str; 7] = [
    "file",
    "relativeFile",
    "fileBasename",
    "fileBasenameNoExtension",
    "fileExtname",
    "fileDirname",
    "relativeFileDirname",
];
const OTHER_VARIABLES: [&str; 4] = [
    "workspaceFolder",
    "workspaceFolderBasename",
    "selection",
    "selectedText",
];

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// `${input:name}` or `$UPPER`.
    Input,
    /// `$UPPER` in a fenced block, which is usually real code.
    InCode,
    /// One of VS Code's variables.
    Editor,
    AllArguments,
}

struct Placeholder<'a> {
    range: Range<usize>,
    name: &'a str,
    form: Form,
}

pub struct Filled {
    /// Every placeholder in order, with its value if it has one.
    pub values: Vec<(Range<usize>, Option<String>)>,
    pub missing: Vec<String>,
    /// Typed text that no placeholder took.
    pub leftover: String,
}

impl Placeholder<'_> {
    /// The name that fills it. One file fills all the file variables.
    fn argument(&self) -> &str {
        if self.form == Form::Editor && FILE_VARIABLES.contains(&self.name) {
            "file"
        } else {
            self.name
        }
    }
}

pub fn fill(workspace: &Workspace, body: &str, typed: &Typed, file: Option<&str>) -> Filled {
    let placeholders = scan(body);
    let declared: BTreeSet<&str> = placeholders.iter().map(Placeholder::argument).collect();
    let Arguments { named, free, all } = Arguments::parse(typed, &Vec::from_iter(declared));
    let first_open = placeholders.iter().find(|placeholder| {
        placeholder.form == Form::Input && !named.contains_key(placeholder.name)
    });
    let takes_free = first_open
        .filter(|_| !free.is_empty())
        .map(|placeholder| placeholder.name);
    let file = named
        .get("file")
        .map(String::as_str)
        .or(file)
        .map(|file| workspace.absolute(file));
    let value_of = |placeholder: &Placeholder| match placeholder.form {
        Form::AllArguments => Some(all.clone()),
        Form::Input if takes_free == Some(placeholder.name) => Some(free.clone()),
        Form::Editor if placeholder.argument() == "file" => {
            file_variable(workspace, placeholder.name, file.as_deref()?)
        }
        _ => named
            .get(placeholder.name)
            .cloned()
            .or_else(|| folder_variable(workspace, placeholder)),
    };
    let values: Vec<_> = placeholders
        .iter()
        .map(|placeholder| (placeholder.range.clone(), value_of(placeholder)))
        .collect();

    let unfilled = placeholders
        .iter()
        .zip(&values)
        .filter(|(placeholder, (_, value))| value.is_none() && placeholder.form != Form::InCode);
    let mut seen = BTreeSet::new();
    let missing = unfilled
        .map(|(placeholder, _)| placeholder.name)
        .filter(|name| seen.insert(*name))
        .map(str::to_owned)
        .collect();
    let is_taken = takes_free.is_some()
        || placeholders
            .iter()
            .any(|placeholder| placeholder.form == Form::AllArguments);
    Filled {
        values,
        missing,
        leftover: if is_taken { String::new() } else { free },
    }
}

fn scan(body: &str) -> Vec<Placeholder<'_>> {
    let fences = fenced_code(body);
    let mut found: Vec<Placeholder> = Vec::new();
    for (start, _) in body.match_indices('$') {
        if found.last().is_some_and(|last| last.range.contains(&start)) {
            continue;
        }
        let Some((name, length, form)) =
            braced(&body[start..]).or_else(|| upper_case(&body[start..]))
        else {
            continue;
        };
        let is_code =
            form == Form::Input && !body[start..].starts_with("${") && covers(&fences, start);
        found.push(Placeholder {
            range: start..start + length,
            name,
            form: if is_code { Form::InCode } else { form },
        });
    }
    found
}

fn braced(text: &str) -> Option<(&str, usize, Form)> {
    // Bounded, so that a file full of `${` stays linear.
    let window = text[..text.floor_char_boundary(1024)].strip_prefix("${")?;
    let (inner, _) = window
        .split_once('}')
        .filter(|(inner, _)| !inner.contains('\n'))?;
    let (name, form) = match inner.strip_prefix("input:") {
        Some(input) => (input.split([':', '|']).next()?.trim(), Form::Input),
        None => (
            *FILE_VARIABLES
                .iter()
                .chain(&OTHER_VARIABLES)
                .find(|variable| **variable == inner)?,
            Form::Editor,
        ),
    };
    (!name.is_empty()).then_some((name, inner.len() + 3, form))
}

fn upper_case(text: &str) -> Option<(&str, usize, Form)> {
    let name = text[1..]
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .next()?;
    let is_upper = name.starts_with(|c: char| c.is_ascii_uppercase())
        && !name.contains(|c: char| c.is_ascii_lowercase());
    is_upper.then_some((
        name,
        name.len() + 1,
        if name == "ARGUMENTS" {
            Form::AllArguments
        } else {
            Form::Input
        },
    ))
}

fn file_variable(workspace: &Workspace, name: &str, file: &Path) -> Option<String> {
    let relative = file.strip_prefix(&workspace.root).unwrap_or(file);
    let part = match name {
        "file" => file.as_os_str(),
        "relativeFile" => relative.as_os_str(),
        "fileBasename" => file.file_name()?,
        "fileBasenameNoExtension" => file.file_stem()?,
        "fileDirname" => file.parent()?.as_os_str(),
        "relativeFileDirname" => relative.parent()?.as_os_str(),
        _ => {
            return Some(
                file.extension()
                    .map(|extension| format!(".{}", extension.display()))
                    .unwrap_or_default(),
            );
        }
    };
    Some(part.to_string_lossy().into_owned())
}

fn folder_variable(workspace: &Workspace, placeholder: &Placeholder) -> Option<String> {
    let part = match (placeholder.form, placeholder.name) {
        (Form::Editor, "workspaceFolder") => workspace.root.as_os_str(),
        (Form::Editor, "workspaceFolderBasename") => workspace.root.file_name()?,
        _ => return None,
    };
    Some(part.to_string_lossy().into_owned())
}
