//! What a hook does when it fires.

use std::fmt;
use std::path::Path;

use super::shell::{self, quote};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Shell(ShellLine),
    Program(Program),
}

/// A line for `bash -c`.
#[derive(Clone, Debug, PartialEq)]
pub struct ShellLine {
    pub line: String,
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
    /// The shell line, or the program without its arguments.
    pub fn command(&self) -> &str {
        match self {
            Self::Shell(shell) => &shell.line,
            Self::Program(program) => &program.name,
        }
    }

    /// The words of each program that it starts. No list is empty.
    pub fn simple_commands(&self) -> Vec<Vec<String>> {
        match self {
            Self::Shell(shell) => shell::simple_commands(&shell.line),
            Self::Program(program) => vec![program.words()],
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
        let file = file.to_string_lossy();
        match self {
            Self::Shell(shell) => shell::replace_word(&mut shell.line, word, &file),
            Self::Program(program) => {
                for own in [&mut program.name].into_iter().chain(&mut program.args) {
                    if own == word {
                        *own = file.to_string();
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
            Self::Program(program) => {
                let words: Vec<String> = program.words().iter().map(|word| quote(word)).collect();
                formatter.write_str(&words.join(" "))
            }
        }
    }
}
