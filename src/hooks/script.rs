//! The scripts and programs that a hook's command names.

use std::fs;
use std::path::{Path, PathBuf};

use super::Hook;
use crate::document::read;
use crate::workspace::{Workspace, normalize};

const INTERPRETERS: [&str; 17] = [
    "bash", "sh", "zsh", "dash", "source", ".", "python", "node", "deno", "bun", "tsx", "ts-node",
    "ruby", "perl", "pwsh", "uv", "npx",
];
const SCRIPT_SUFFIXES: [&str; 11] = [
    ".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".ps1",
];

pub struct Script {
    /// As it stands in the command, without quotes.
    pub word: String,
    pub file: PathBuf,
    /// Whether it is the command's very first word.
    leads: bool,
}

pub fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), String::from)
}

impl Hook {
    /// The simple commands of the line, up to a `cd`, after which relative paths mean something else.
    fn simple_commands(&self) -> Vec<Vec<String>> {
        if let Some(args) = &self.args {
            return vec![[&self.command].into_iter().chain(args).cloned().collect()];
        }
        let mut commands = vec![Vec::new()];
        for word in shlex::split(&self.command).unwrap_or_default() {
            let is_operator = matches!(word.as_str(), "&&" | "||" | "|" | "&" | ";");
            let last = commands.len() - 1;
            let is_prefix = commands[last].is_empty()
                && (word.contains('=')
                    || matches!(word.as_str(), "exec" | "env" | "then" | "else" | "if"));
            if !is_operator && !is_prefix {
                commands[last].push(word.trim_end_matches(';').to_owned());
            }
            if is_operator || word.ends_with(';') {
                commands.push(Vec::new());
            }
        }
        commands
            .into_iter()
            .filter(|words| !words.is_empty())
            .take_while(|words| words[0] != "cd")
            .collect()
    }

    pub fn scripts(&self, home: &Path) -> Vec<Script> {
        let script = |(index, words): (usize, Vec<String>)| {
            let position = script_position(&words)?;
            let file = normalize(&Path::new(&self.cwd).join(self.expand(&words[position], home)?));
            let leads = index == 0
                && position == 0
                && self
                    .command
                    .replace(['"', '\''], "")
                    .trim_start()
                    .starts_with(&words[0]);
            Some(Script {
                word: words[position].clone(),
                file,
                leads,
            })
        };
        self.simple_commands()
            .into_iter()
            .enumerate()
            .filter_map(script)
            .collect()
    }

    /// The command, and the text of the scripts that it names.
    pub fn source_text(&self, workspace: &Workspace) -> String {
        let scripts = self
            .scripts(&workspace.env.home)
            .into_iter()
            .filter(|script| workspace.reads_user_files() || workspace.may_follow(&script.file));
        let texts = scripts
            .filter_map(|script| read(&script.file).ok())
            .map(|text| text.content)
            .filter(|text| !text.contains('\0'));
        [self.command.clone()]
            .into_iter()
            .chain(self.args.clone().unwrap_or_default())
            .chain(texts)
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// The script that the command is sure to run, if that does not exist. A later one may be made by an earlier
    /// step, or stand behind a test.
    pub fn missing_script(&self, home: &Path) -> Option<Script> {
        let first = self.simple_commands().into_iter().next()?;
        let script =
            self.scripts(home).into_iter().next().filter(|script| {
                script_position(&first).is_some_and(|at| first[at] == script.word)
            })?;
        (!script.file.exists() && !self.command.contains("||")).then_some(script)
    }

    /// `None` for a word whose meaning depends on more than the variables that jumpseat sets.
    fn expand(&self, word: &str, home: &Path) -> Option<String> {
        if self.args.is_some() {
            return Some(word.to_owned());
        }
        let home = home.to_string_lossy();
        let variables = self
            .env
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
            .chain([("HOME", home.as_ref())]);
        let mut prefixes = variables
            .flat_map(|(name, value)| {
                [
                    (format!("${name}/"), value),
                    (format!("${{{name}}}/"), value),
                ]
            })
            .chain([("~/".to_owned(), home.as_ref())]);
        let (base, rest) = prefixes
            .find_map(|(prefix, value)| Some((format!("{value}/"), word.strip_prefix(&prefix)?)))
            .unwrap_or((String::new(), word));
        (!rest.contains(['$', '`', '*', '(', ')', '<', '>', '|', '&', ';'])).then(|| base + rest)
    }

    /// The programs that must be on `PATH`, as far as the command's start and its scripts' `#!` lines tell.
    pub fn interpreters(&self, home: &Path) -> Vec<String> {
        let leading = self
            .simple_commands()
            .into_iter()
            .next()
            .and_then(|words| words.into_iter().next());
        let named = leading.filter(|word| {
            !word.contains('/')
                && (self.args.is_some()
                    || (is_interpreter(word) && word != "." && word != "source"))
        });
        let scripts = self.scripts(home);
        let from_shebang = scripts
            .iter()
            .filter(|script| script.leads)
            .filter_map(|script| {
                shebang(&script.file)?
                    .into_iter()
                    .find(|word| !word.ends_with("/env") && !word.starts_with('-'))
            });
        let texts = scripts
            .iter()
            .filter_map(|script| read(&script.file).ok())
            .map(|text| text.content)
            .chain([self.command.clone()]);
        let uses_jq = texts.into_iter().any(|text| {
            text.lines().any(|line| {
                !line.trim_start().starts_with('#')
                    && line.split([' ', '(', '|']).any(|word| word == "jq")
            })
        });
        let shell = self.args.is_none().then(|| "bash".to_owned());
        shell
            .into_iter()
            .chain(named)
            .chain(from_shebang)
            .chain(uses_jq.then(|| "jq".to_owned()))
            .collect()
    }

    /// Makes the command name `file` where it had `word`.
    pub fn relocate(&mut self, word: &str, file: &Path) {
        let file = file.to_string_lossy();
        if let Some(args) = &mut self.args {
            return [&mut self.command]
                .into_iter()
                .chain(args)
                .filter(|arg| *arg == word)
                .for_each(|arg| *arg = file.to_string());
        }
        let is_edge = |character: Option<char>| {
            character.is_none_or(|c| c.is_whitespace() || ";&|()".contains(c))
        };
        for written in [
            format!("\"{word}\""),
            format!("'{word}'"),
            word.replace(' ', "\\ "),
        ] {
            let is_whole = |at: &usize| {
                is_edge(self.command[..*at].chars().next_back())
                    && is_edge(self.command[at + written.len()..].chars().next())
            };
            for at in self
                .command
                .rmatch_indices(&written)
                .map(|(at, _)| at)
                .filter(is_whole)
                .collect::<Vec<_>>()
            {
                self.command
                    .replace_range(at..at + written.len(), &quote(&file));
            }
        }
    }

    /// The program and arguments to start. A script without its execute bit is given to its interpreter.
    pub fn argv(&self, home: &Path) -> Vec<String> {
        let lacks_bit = |script: &Script| {
            fs::metadata(&script.file).is_ok_and(|metadata| {
                metadata.is_file() && !crate::sys::files::is_executable(&metadata)
            })
        };
        let script = self
            .scripts(home)
            .into_iter()
            .find(|script| script.leads && lacks_bit(script));
        let interpreter = script
            .map(|script| shebang(&script.file).unwrap_or_else(|| vec!["bash".to_owned()]))
            .unwrap_or_default();
        match &self.args {
            Some(args) => interpreter
                .into_iter()
                .chain([self.command.clone()])
                .chain(args.clone())
                .collect(),
            None => {
                let prefix: String = interpreter.iter().map(|word| quote(word) + " ").collect();
                [
                    "bash",
                    "--norc",
                    "--noprofile",
                    "-c",
                    &(prefix + self.command.trim_start()),
                ]
                .map(str::to_owned)
                .into()
            }
        }
    }
}

fn is_interpreter(word: &str) -> bool {
    let name = word.rsplit('/').next().unwrap_or(word);
    INTERPRETERS.contains(&name)
        || INTERPRETERS.contains(&name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'))
}

/// Which word of a simple command is its script.
fn script_position(words: &[String]) -> Option<usize> {
    if !is_interpreter(&words[0]) {
        return words[0].contains('/').then_some(0);
    }
    let is_shell = words[0].ends_with("sh") && !words[0].ends_with("pwsh");
    let is_inline = |word: &str| {
        matches!(word, "-c" | "-lc" | "-ec" | "-m" | "--eval" | "-Command")
            || (!is_shell && matches!(word, "-e" | "-p"))
    };
    let is_file = |word: &str| {
        SCRIPT_SUFFIXES.iter().any(|suffix| word.ends_with(suffix))
            || (word.contains('/') && !word.starts_with('@'))
    };
    let mut operands = words
        .iter()
        .enumerate()
        .skip(1)
        .take_while(|(_, word)| !is_inline(word));
    operands
        .find(|(_, word)| !word.starts_with('-') && *word != "run" && !is_interpreter(word))
        .filter(|(_, word)| is_file(word))
        .map(|(position, _)| position)
}

fn shebang(script: &Path) -> Option<Vec<String>> {
    let text = read(script).ok()?.content;
    Some(
        text.lines()
            .next()?
            .strip_prefix("#!")?
            .split_whitespace()
            .map(str::to_owned)
            .collect(),
    )
}
