//! The commands that a line runs, for rules that judge each one.

use super::invocation::{Code, Invocation, NESTING_LIMIT, joined, program_name};
use super::lexer::{Word, parse};

/// How many bytes of text inside `bash -c` and `eval` are parsed again.
pub const INNER_TEXT_LIMIT: usize = 256 << 10;

#[derive(Default)]
pub struct Subcommands {
    pub all: Vec<Subcommand>,
    /// Whether the line cannot be parsed to its end.
    pub is_incomplete: bool,
    inner_bytes: usize,
}

#[derive(Default)]
pub struct Subcommand {
    /// Its words without quotes: as written, and from each wrapper on. `timeout 5 /bin/rm x` has
    /// `rm x` among them.
    pub spellings: Vec<String>,
    /// The name of the program behind the wrappers.
    pub program: String,
    /// The package that a launcher runs, with its scope and without a version: `@scope/lint`, for
    /// `npx @scope/lint@2`. Without a launcher, the same as `program`.
    pub package: String,
    pub args: Vec<String>,
    pub input_files: Vec<String>,
    pub output_files: Vec<String>,
    /// Whether its output goes to the next command through `|`.
    pub is_piped: bool,
    /// Whether it follows a keyword such as `if` or `!`.
    pub follows_keyword: bool,
}

impl Subcommands {
    /// Those in substitutions and in `bash -c` count too.
    pub fn of(line: &str) -> Self {
        let mut found = Self::default();
        found.add(line, 0);
        found
    }

    fn add(&mut self, text: &str, depth: usize) {
        let line = parse(text);
        self.is_incomplete |= line.is_incomplete;
        for command in &line.commands {
            let bare = Subcommand {
                input_files: texts(&command.input_files),
                output_files: texts(&command.output_files),
                is_piped: command.is_piped,
                follows_keyword: command.follows_keyword,
                ..Subcommand::default()
            };
            let Some(invocation) = Invocation::of(command) else {
                self.all.push(bare);
                continue;
            };
            let mut spellings = vec![joined(&command.words)];
            for start in (0..invocation.prefix.len().min(8)).chain([invocation.prefix.len()]) {
                let name = program_name(&command.words[start].text);
                let spelling = format!("{name} {}", joined(&command.words[start + 1..]));
                spellings.push(spelling.trim_end().to_owned());
            }
            spellings.dedup();
            self.all.push(Subcommand {
                spellings,
                program: invocation.name().to_owned(),
                package: package_of(&invocation).to_owned(),
                args: texts(invocation.args),
                ..bare
            });
            let inner = match invocation.code() {
                Some(Code::ShellText(inner)) => Some(inner),
                Some(Code::Stdin { is_shell: true }) => command.input_text.clone(),
                _ => None,
            };
            let Some(inner) = inner else {
                continue;
            };
            self.inner_bytes += inner.len();
            if depth < NESTING_LIMIT && self.inner_bytes <= INNER_TEXT_LIMIT {
                self.add(&inner, depth + 1);
            } else {
                self.is_incomplete = true;
            }
        }
    }
}

fn package_of<'a>(invocation: &Invocation<'a>) -> &'a str {
    if invocation.launcher.is_none() {
        return invocation.name();
    }
    let word = invocation.program.text.as_str();
    // A scope's `@` is the first character.
    let version = word.match_indices(['@', '=']).find(|(at, _)| *at > 0);
    version.map_or(word, |(at, _)| &word[..at])
}

fn texts(words: &[Word]) -> Vec<String> {
    words.iter().map(|word| word.text.clone()).collect()
}
