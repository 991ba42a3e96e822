//! Finding the placeholders in the body of a prompt, command or skill.

use std::ops::Range;

use super::editor_variables;
use super::positional;
use crate::catalog::{Key, MarkdownFile};
use crate::document::links::{code_spans, covers, fenced_code};

/// How far to look for the `}` of a `${`, so that a file full of `${` is read in linear time.
const BRACED_LIMIT: usize = 1024;
#[rustfmt::skip]
const WELL_KNOWN_VARIABLES: [&str; 24] = [
    "PATH", "HOME", "USER", "PWD", "OLDPWD", "SHELL", "TERM", "LANG", "EDITOR", "HOSTNAME", "TMPDIR",
    "TMP", "TEMP", "IFS", "RANDOM", "UID", "CI", "PROFILE", "LASTEXITCODE", "APPDATA", "USERPROFILE",
    "GOPATH", "PYTHONPATH", "VIRTUAL_ENV",
];
const WELL_KNOWN_PREFIXES: [&str; 7] = [
    "GITHUB_", "GH_", "RUNNER_", "XDG_", "CLAUDE_", "COPILOT_", "BASH_",
];

/// Which placeholders a file has.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Prompt,
    /// Any `$WORD` there is a shell's.
    ClaudeCommand,
    /// What VS Code makes of a prompt, and Claude of a command.
    ManualSkill,
    /// The model also loads it unfilled, so its `$WORD` is more likely a variable than an input.
    Skill,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// `${input:name}` or `$UPPER`.
    Input,
    /// Probably a variable of some code, so only `NAME=value` fills it.
    Variable,
    /// One of VS Code's variables.
    Editor,
    AllArguments,
    /// The typed word at this index.
    Position(usize),
    /// `\$1`, which stands for `$1`.
    Escaped,
}

pub struct Placeholder<'a> {
    pub range: Range<usize>,
    pub name: &'a str,
    pub form: Form,
}

/// Where a body has code.
struct Code {
    fences: Vec<Range<usize>>,
    spans: Vec<Range<usize>>,
}

impl Code {
    fn holds(&self, offset: usize) -> bool {
        covers(&self.fences, offset) || covers(&self.spans, offset)
    }

    /// A span that is one placeholder and no more only marks it up.
    fn holds_with_more(&self, body: &str, range: &Range<usize>) -> bool {
        let is_alone = body[..range.start].ends_with('`') && body[range.end..].starts_with('`');
        covers(&self.fences, range.start) || (covers(&self.spans, range.start) && !is_alone)
    }
}

/// In the order written.
pub fn scan(file: &MarkdownFile, dialect: Dialect) -> Vec<Placeholder<'_>> {
    let body = file.body();
    if !body.contains('$') {
        return Vec::new();
    }
    let code = Code {
        fences: fenced_code(body),
        spans: code_spans(body),
    };
    let mut all = positions(file, dialect, &code);
    for (start, _) in body.match_indices('$') {
        let placeholder = if body[start..].starts_with("${") {
            // Such a skill shows VS Code's own files as examples.
            let is_example = dialect == Dialect::Skill && covers(&code.fences, start);
            braced(body, start).map(|found| Placeholder {
                form: if is_example {
                    Form::Variable
                } else {
                    found.form
                },
                ..found
            })
        } else {
            upper_case(body, start, dialect, &code)
        };
        all.extend(
            placeholder.filter(|found| {
                dialect != Dialect::ClaudeCommand || found.form == Form::AllArguments
            }),
        );
    }
    all.sort_by_key(|placeholder| placeholder.range.start);
    let mut scanned_to = 0;
    all.retain(|placeholder| {
        let is_apart = placeholder.range.start >= scanned_to;
        if is_apart {
            scanned_to = placeholder.range.end;
        }
        is_apart
    });
    all
}

fn positions<'a>(file: &'a MarkdownFile, dialect: Dialect, code: &Code) -> Vec<Placeholder<'a>> {
    if dialect == Dialect::Prompt {
        return Vec::new();
    }
    let body = file.body();
    let mut names = Vec::new();
    for item in file.list(Key::Arguments) {
        names.extend(item.split_whitespace().map(str::to_owned));
    }
    let takes_arguments = dialect == Dialect::ClaudeCommand
        || !names.is_empty()
        || file.value(Key::ArgumentHint).is_some();
    let mut placeholders = Vec::new();
    for found in positional::scan(body, &names, takes_arguments, |at| code.holds(at)) {
        let name = &body[found.range.clone()];
        let (range, form) = match found.index {
            Some(index) => (found.range, Form::Position(index)),
            None => (found.range.start - 1..found.range.end, Form::Escaped),
        };
        placeholders.push(Placeholder { range, name, form });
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
    if editor_variables::is_known(inner) {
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
fn upper_case<'a>(
    body: &'a str,
    start: usize,
    dialect: Dialect,
    code: &Code,
) -> Option<Placeholder<'a>> {
    let name_start = start + "$".len();
    let name = body[name_start..]
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .next()?;
    let is_upper = name.starts_with(|c: char| c.is_ascii_uppercase())
        && !name.contains(|c: char| c.is_ascii_lowercase());
    if !is_upper {
        return None;
    }
    let range = start..name_start + name.len();
    let form = if name == "ARGUMENTS" {
        Form::AllArguments
    } else if dialect == Dialect::Skill || is_well_known(name) || code.holds_with_more(body, &range)
    {
        Form::Variable
    } else {
        Form::Input
    };
    Some(Placeholder { range, name, form })
}

fn is_well_known(name: &str) -> bool {
    WELL_KNOWN_VARIABLES.contains(&name)
        || name.ends_with("_HOME")
        || WELL_KNOWN_PREFIXES
            .iter()
            .any(|prefix| name.starts_with(prefix))
}
