//! What a hook does when it fires.

use std::fmt;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::run::powershell;
use crate::command::{join_quoted, quote, replace_word};
use crate::sys::paths::{text_with_slashes, with_slashes};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Shell(ShellLine),
    Program(Program),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShellLine {
    pub syntax: Syntax,
    pub line: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    #[default]
    Bash,
    PowerShell,
}

impl Syntax {
    pub fn is_bash(&self) -> bool {
        *self == Self::Bash
    }

    pub fn quote(self, word: &str) -> String {
        match self {
            Self::Bash => quote(word),
            Self::PowerShell => powershell::quote(word),
        }
    }
}

/// A program that is started without a shell.
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub name: String,
    pub args: Vec<String>,
}

impl Program {
    pub fn words(&self) -> Vec<String> {
        let mut words = vec![self.name.clone()];
        words.extend_from_slice(&self.args);
        words
    }
}

impl Action {
    pub fn runs_in_bash(&self) -> bool {
        matches!(self, Self::Shell(shell) if shell.syntax.is_bash())
    }

    /// The shell line, or the program without its arguments.
    pub fn command(&self) -> &str {
        match self {
            Self::Shell(shell) => &shell.line,
            Self::Program(program) => &program.name,
        }
    }

    /// All of it, with paths and variables as bash writes them. It is for reading, and is never run.
    pub fn like_bash(&self) -> String {
        match self {
            Self::Shell(shell) if shell.syntax.is_bash() => shell.line.clone(),
            Self::Shell(shell) => powershell::like_bash(&shell.line),
            Self::Program(program) => join_quoted(&program.words()),
        }
    }

    /// Replaces `${NAME}`, even in single quotes, as Copilot CLI does for a plugin. A value that a
    /// shell would not take for plain text is left to the shell's own expansion, as one word.
    pub fn fill_variable(&mut self, name: &str, value: &str) {
        let written = format!("${{{name}}}");
        match self {
            Self::Shell(shell) if quote(value) == value => {
                shell.line = shell.line.replace(&written, value)
            }
            // There it is a variable of the line, and never splits into words.
            Self::Shell(shell) if !shell.syntax.is_bash() => {}
            Self::Shell(shell) => shell.line = in_double_quotes(&shell.line, &written),
            Self::Program(program) => {
                for word in [&mut program.name].into_iter().chain(&mut program.args) {
                    *word = word.replace(&written, value);
                }
            }
        }
    }

    /// Makes it name `file` where it had `word`.
    pub fn relocate(&mut self, word: &str, file: &Path) {
        let file = with_slashes(file);
        match self {
            Self::Shell(shell) => {
                let quoted = shell.syntax.quote(&file);
                replace_word(&mut shell.line, word, &quoted);
                if !shell.syntax.is_bash() {
                    replace_word(&mut shell.line, &word.replace('/', "\\"), &quoted);
                    if shell.line.trim_start().starts_with(&quoted) {
                        shell.line.insert_str(0, "& ");
                    }
                }
            }
            Self::Program(program) => {
                for own in [&mut program.name].into_iter().chain(&mut program.args) {
                    if text_with_slashes(own) == word {
                        *own = file.clone();
                    }
                }
            }
        }
    }
}

/// Puts each `variable` of a shell line into double quotes, whatever quotes it stands in.
fn in_double_quotes(line: &str, variable: &str) -> String {
    let mut rewritten = String::new();
    let mut open = None;
    for (index, piece) in line.split(variable).enumerate() {
        if index > 0 {
            rewritten += &match open {
                None => format!("\"{variable}\""),
                Some('\'') => format!("'\"{variable}\"'"),
                Some(_) => variable.to_owned(),
            };
        }
        for mark in piece.chars().filter(|mark| matches!(mark, '"' | '\'')) {
            if open.is_none() {
                open = Some(mark);
            } else if open == Some(mark) {
                open = None;
            }
        }
        rewritten += piece;
    }
    rewritten
}

/// As a person would type it.
impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shell(shell) => formatter.write_str(&shell.line),
            Self::Program(_) => formatter.write_str(&self.like_bash()),
        }
    }
}
