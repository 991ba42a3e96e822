//! The placeholders in a prompt's body, and their values.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use super::arguments::{Arguments, Declared, Typed};
use crate::document::links::{covers, fenced_code};
use crate::sys::paths::with_slashes;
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
/// How far to look for the `}` of a `${`, so that a file full of `${` is read in linear time.
const BRACED_LIMIT: usize = 1024;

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
    let arguments = Arguments::parse(typed, &declared(&placeholders));
    let takes_free = input_for_free_text(&placeholders, &arguments);
    let file = arguments.named.get("file").map(String::as_str).or(file);
    let file = file.map(|file| workspace.absolute(file));

    let mut values = Vec::new();
    let mut missing = Vec::new();
    let mut seen_missing = BTreeSet::new();
    for placeholder in &placeholders {
        let name = placeholder.name;
        let named = arguments.named.get(name).cloned();
        let value = match placeholder.form {
            Form::AllArguments => Some(arguments.all.clone()),
            Form::Input if takes_free == Some(name) => Some(arguments.free.clone()),
            Form::Input | Form::InCode => named,
            Form::Editor if FILE_VARIABLES.contains(&name) => match &file {
                Some(file) => file_variable(workspace, name, file),
                None => None,
            },
            Form::Editor => named.or_else(|| folder_variable(workspace, name)),
        };
        if value.is_none() && placeholder.form != Form::InCode && !seen_missing.contains(name) {
            seen_missing.insert(name);
            missing.push(name.to_owned());
        }
        values.push((placeholder.range.clone(), value));
    }

    let takes_all = placeholders
        .iter()
        .any(|placeholder| placeholder.form == Form::AllArguments);
    let leftover = if takes_all || takes_free.is_some() {
        String::new()
    } else {
        arguments.free
    };
    Filled {
        values,
        missing,
        leftover,
    }
}

fn declared<'a>(placeholders: &'a [Placeholder]) -> Declared<'a> {
    let (mut all, mut inputs) = (BTreeSet::new(), BTreeSet::new());
    for placeholder in placeholders {
        all.insert(placeholder.argument());
        if placeholder.form == Form::Input {
            inputs.insert(placeholder.name);
        }
    }
    Declared {
        all: Vec::from_iter(all),
        inputs: Vec::from_iter(inputs),
    }
}

/// Free text goes to the first input that was not given a value by name.
fn input_for_free_text<'a>(
    placeholders: &[Placeholder<'a>],
    arguments: &Arguments,
) -> Option<&'a str> {
    if arguments.free.is_empty() {
        return None;
    }
    let open = placeholders.iter().find(|placeholder| {
        placeholder.form == Form::Input && !arguments.named.contains_key(placeholder.name)
    })?;
    Some(open.name)
}

fn scan(body: &str) -> Vec<Placeholder<'_>> {
    let fences = fenced_code(body);
    let mut placeholders = Vec::new();
    let mut scanned_to = 0;
    for (start, _) in body.match_indices('$') {
        if start < scanned_to {
            continue;
        }
        let placeholder = if body[start..].starts_with("${") {
            braced(body, start)
        } else {
            upper_case(body, start, &fences)
        };
        if let Some(placeholder) = placeholder {
            scanned_to = placeholder.range.end;
            placeholders.push(placeholder);
        }
    }
    placeholders
}

/// Reads `${input:name}`, `${input:name:hint}`, `${input:name|hint}` or `${file}` at `start`.
fn braced(body: &str, start: usize) -> Option<Placeholder<'_>> {
    let window = &body[start..body.floor_char_boundary(start + BRACED_LIMIT)];
    let (inner, _) = window.strip_prefix("${")?.split_once('}')?;
    if inner.contains('\n') {
        return None;
    }
    let range = start..start + "${}".len() + inner.len();
    if FILE_VARIABLES.contains(&inner) || OTHER_VARIABLES.contains(&inner) {
        return Some(Placeholder {
            range,
            name: inner,
            form: Form::Editor,
        });
    }
    let input = inner.strip_prefix("input:")?;
    let name = input.split([':', '|']).next()?.trim();
    if name.is_empty() {
        return None;
    }
    Some(Placeholder {
        range,
        name,
        form: Form::Input,
    })
}

/// Reads `$TICKET_2` or `$ARGUMENTS` at `start`.
fn upper_case<'a>(body: &'a str, start: usize, fences: &[Range<usize>]) -> Option<Placeholder<'a>> {
    let name_start = start + "$".len();
    let name = body[name_start..]
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .next()?;
    let is_upper = name.starts_with(|c: char| c.is_ascii_uppercase())
        && !name.contains(|c: char| c.is_ascii_lowercase());
    if !is_upper {
        return None;
    }
    let form = if name == "ARGUMENTS" {
        Form::AllArguments
    } else if covers(fences, start) {
        Form::InCode
    } else {
        Form::Input
    };
    Some(Placeholder {
        range: start..name_start + name.len(),
        name,
        form,
    })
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
        "fileExtname" => return Some(extension_with_dot(file)),
        _ => return None,
    };
    Some(with_slashes(part.as_ref()))
}

fn extension_with_dot(file: &Path) -> String {
    match file.extension() {
        Some(extension) => format!(".{}", extension.display()),
        None => String::new(),
    }
}

fn folder_variable(workspace: &Workspace, name: &str) -> Option<String> {
    let part = match name {
        "workspaceFolder" => workspace.root.as_os_str(),
        "workspaceFolderBasename" => workspace.root.file_name()?,
        _ => return None,
    };
    Some(with_slashes(part.as_ref()))
}
