//! A shell text's variables, and the commands that they hold, as in `CHECK="npm test"; $CHECK`.

use std::collections::BTreeMap;

use super::expand::{UNKNOWN, expand, variables_in};
use super::invocation::{Invocation, is_interpreter};
use super::lexer::{SimpleCommand, Word, is_assignment};
use super::quote::quote;

/// A variable with more values than this may hold anything.
const VALUE_LIMIT: usize = 32;

pub struct Variables {
    current: BTreeMap<String, String>,
    /// Each value that the text has assigned, by name. Any branch may be the one that runs.
    assigned: BTreeMap<String, Vec<String>>,
    /// Each variable that stands as a program, with the arguments after it.
    programs: Vec<(String, String)>,
}

impl Variables {
    pub fn new(current: BTreeMap<String, String>) -> Self {
        Self {
            current,
            assigned: BTreeMap::new(),
            programs: Vec::new(),
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.current.get(name).map(String::as_str)
    }

    pub fn expand(&self, word: &str) -> String {
        expand(word, &self.current)
    }

    /// Returns the new value, if `word` is an assignment.
    pub fn assign(&mut self, word: &str) -> Option<String> {
        let (name, value) = word.split_once('=').filter(|_| is_assignment(word))?;
        let (name, value) = match name.strip_suffix('+') {
            Some(name) => (name, self.expand(&format!("${{{name}}}{value}"))),
            None => (name, self.expand(value)),
        };
        self.set(name, value.clone());
        Some(value)
    }

    /// Takes note of the variables that `read` and `for` set.
    pub fn bind(&mut self, invocation: &Invocation) {
        match (invocation.name(), invocation.args) {
            ("for", [name, _in, pattern]) => self.set(&name.text, self.expand(&pattern.text)),
            ("for", [name, ..]) => self.set(&name.text, UNKNOWN.to_string()),
            ("read" | "mapfile" | "readarray", names) => {
                for name in names {
                    self.set(&name.text, UNKNOWN.to_string());
                }
            }
            _ => {}
        }
    }

    /// `npm test -q`, for `$CHECK -q`. `None` unless the program is a variable that holds a command
    /// or an interpreter. One that holds a script's path is expanded as any other word is.
    pub fn fill_program(&mut self, command: &SimpleCommand) -> Option<SimpleCommand> {
        let invocation = Invocation::of(command)?;
        let Word { text, start } = invocation.program;
        let value = text.starts_with('$').then(|| self.expand(text))?;
        if let [(name, _)] = variables_in(text).as_slice()
            && !text.contains(['/', '('])
        {
            let args = Vec::from_iter(invocation.args.iter().map(|arg| quote(&arg.text)));
            self.programs.push(((*name).to_owned(), args.join(" ")));
        }
        let program = value.split_whitespace().next().unwrap_or_default();
        if program.contains(['/', UNKNOWN]) && !is_interpreter(program) {
            return None;
        }
        let words = value.split_whitespace().map(|text| Word {
            text: text.to_owned(),
            start: *start,
        });
        let at = invocation.prefix.len();
        let mut filled = command.clone();
        filled.words.splice(at..=at, words);
        Some(filled)
    }

    /// The lines that the variables which stood as programs give with each of their values.
    pub fn take_possible_lines(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        for (name, args) in std::mem::take(&mut self.programs) {
            for value in self.assigned.get(&name).into_iter().flatten() {
                lines.push(format!("{value} {args}"));
            }
        }
        lines
    }

    fn set(&mut self, name: &str, value: String) {
        let values = self.assigned.entry(name.to_owned()).or_default();
        if values.len() == VALUE_LIMIT {
            values[0] = UNKNOWN.to_string();
        } else if !values.contains(&value) {
            values.push(value.clone());
        }
        self.current.insert(name.to_owned(), value);
    }
}
