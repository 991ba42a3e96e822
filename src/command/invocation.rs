//! What one simple command runs. Nothing here touches the disk.

use super::lexer::{SimpleCommand, Word, is_assignment};

/// How deep `bash -c` may nest.
pub const NESTING_LIMIT: usize = 4;
/// These run the command that follows their own options.
#[rustfmt::skip]
const WRAPPERS: [&str; 15] = [
    "exec", "env", "command", "builtin", "timeout", "nice", "nohup", "time", "stdbuf", "sudo",
    "xargs", "setsid", "noglob", "cmd", "coproc",
];
/// These run a program of a package, which they may fetch first.
#[rustfmt::skip]
const LAUNCHERS: [&str; 9] = [
    "npx", "bunx", "pnpx", "uvx", "pipx", "uv", "poetry", "pipenv", "pdm",
];
/// `pnpm dlx` is a launcher, and `pnpm test` is not.
const PACKAGE_MANAGERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];
const LAUNCH_VERBS: [&str; 3] = ["exec", "dlx", "x"];
/// The options of wrappers, launchers and recipe runners that name the folder to run in.
#[rustfmt::skip]
const FOLDER_OPTIONS: [&str; 7] = [
    "-C", "--chdir", "--cwd", "--dir", "--directory", "--prefix", "--project",
];
/// These `FOLDER_OPTIONS` give a launcher the folder of its config. Its program does not run there.
pub const CONFIG_FOLDER_OPTIONS: [&str; 2] = ["--prefix", "--project"];
/// The other options of wrappers and launchers that take a value.
#[rustfmt::skip]
const VALUE_OPTIONS: [&str; 10] = [
    "-u", "-s", "-I", "--with", "--from", "--spec", "--package", "--python", "--env-file", "--signal",
];

/// A word with one of these prefixes names a package, and no file.
const DENO_PACKAGE_PREFIXES: [&str; 3] = ["jsr:", "npm:", "https:"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Interpreter {
    Shell,
    PowerShell,
    Python,
    JavaScript,
    /// Perl, Ruby and Lua, whose `-e` takes code.
    Other,
    Php,
}

pub struct Invocation<'a> {
    pub program: &'a Word,
    pub args: &'a [Word],
    /// The words before `program`: wrappers, a launcher, and their options.
    pub prefix: &'a [Word],
    /// The launcher that starts `program`, such as `npx`.
    pub launcher: Option<&'a str>,
}

/// What an interpreter is told to run.
pub enum Code<'a> {
    Script(&'a Word),
    /// As in `python -m`.
    Module(&'a str),
    ShellText(String),
    OtherText(&'a str),
    Stdin {
        is_shell: bool,
    },
}

impl<'a> Invocation<'a> {
    /// `None` for a command that only sets variables.
    pub fn of(command: &'a SimpleCommand) -> Option<Self> {
        Self::of_words(&command.words)
    }

    pub fn of_words(words: &'a [Word]) -> Option<Self> {
        let mut launcher = None;
        let mut at = 0;
        loop {
            let name = program_name(&words.get(at)?.text);
            let next = words.get(at + 1).map_or("", |word| word.text.as_str());
            let launches = LAUNCHERS.contains(&name)
                || (PACKAGE_MANAGERS.contains(&name) && LAUNCH_VERBS.contains(&next));
            // `command -v jq` runs nothing.
            let wraps = WRAPPERS.contains(&name) && !(name == "command" && next == "-v");
            let inner = at + 1 + own_word_count(&words[at + 1..], launches);
            if !(launches || wraps) || inner >= words.len() {
                break;
            }
            if launches {
                launcher = Some(name);
            }
            at = inner;
        }
        Some(Self {
            program: &words[at],
            args: &words[at + 1..],
            prefix: &words[..at],
            launcher,
        })
    }

    /// `python3.12`, for `/usr/bin/python3.12`.
    pub fn name(&self) -> &'a str {
        program_name(&self.program.text)
    }

    pub fn is_python(&self) -> bool {
        interpreter_named(self.name()) == Some(Interpreter::Python)
    }

    /// `None` unless the program is an interpreter that runs something.
    pub fn code(&self) -> Option<Code<'a>> {
        if self.name() == "eval" {
            return Some(Code::ShellText(joined(self.args)));
        }
        if self.name() == "trap" {
            return Some(Code::ShellText(self.args.first()?.text.clone()));
        }
        // As in `npx -c 'node server'`.
        if self.launcher.is_some() && self.prefix.last().is_some_and(|word| word.text == "-c") {
            return Some(Code::ShellText(self.program.text.clone()));
        }
        let interpreter = interpreter_named(self.name())?;
        if matches!(self.args, [only] if interpreter.prints_version_with(&only.text)) {
            return None;
        }
        let mut args = self.args.iter();
        while let Some(arg) = args.next() {
            let option = arg.text.as_str();
            if interpreter.only_checks_syntax_with(option) {
                return None;
            }
            if interpreter.takes_code_after(option) {
                let rest = args.as_slice();
                return Some(match interpreter {
                    Interpreter::PowerShell => Code::ShellText(joined(rest)),
                    Interpreter::Shell => Code::ShellText(rest.first()?.text.clone()),
                    _ => Code::OtherText(&rest.first()?.text),
                });
            }
            if interpreter == Interpreter::Python && option.starts_with("-m") {
                let attached = Some(&option[2..]).filter(|name| !name.is_empty());
                return attached
                    .or(args.next().map(|name| name.text.as_str()))
                    .map(Code::Module);
            }
            if interpreter.takes_value_after(option) {
                args.next();
            } else if option == "-" {
                break;
            } else if DENO_PACKAGE_PREFIXES
                .iter()
                .any(|prefix| option.starts_with(prefix))
            {
                return None;
            } else if !option.starts_with('-') && option != "run" {
                return Some(Code::Script(arg));
            }
        }
        let is_shell = interpreter == Interpreter::Shell;
        Some(Code::Stdin { is_shell })
    }
}

/// The value of the first of `options` among `words`, written as `-C dir` or `--dir=dir`.
pub fn option_value<'a>(words: &'a [Word], options: &[&str]) -> Option<&'a str> {
    for (at, word) in words.iter().enumerate() {
        match word.text.split_once('=') {
            Some((option, value)) if options.contains(&option) => return Some(value),
            None if options.contains(&word.text.as_str()) => return Some(&words.get(at + 1)?.text),
            _ => {}
        }
    }
    None
}

pub fn folder_option(words: &[Word]) -> Option<&str> {
    option_value(words, &FOLDER_OPTIONS)
}

/// How many of the words after a wrapper or launcher are its own.
fn own_word_count(words: &[Word], is_launcher: bool) -> usize {
    let mut count = 0;
    while let Some(Word { text, .. }) = words.get(count) {
        let text = text.as_str();
        let is_verb = matches!(text, "run" | "tool") || LAUNCH_VERBS.contains(&text);
        let is_duration = text.starts_with(|c: char| c.is_ascii_digit());
        let is_cmds_option = text.len() == 2 && text.starts_with('/');
        if FOLDER_OPTIONS.contains(&text) || VALUE_OPTIONS.contains(&text) {
            count += 2;
        } else if text.starts_with('-')
            || is_assignment(text)
            || is_duration
            || is_cmds_option
            || (is_launcher && is_verb)
        {
            count += 1;
        } else {
            break;
        }
    }
    count
}

impl Interpreter {
    fn only_checks_syntax_with(self, option: &str) -> bool {
        matches!(
            (self, option),
            (Self::Shell, "-n") | (Self::JavaScript, "--check") | (Self::Php, "-l")
        )
    }

    fn prints_version_with(self, option: &str) -> bool {
        match self {
            Self::Python => ["-V", "--version"].contains(&option),
            Self::Shell => option == "--version",
            _ => ["-v", "--version"].contains(&option),
        }
    }

    fn takes_code_after(self, option: &str) -> bool {
        let letters = option
            .strip_prefix('-')
            .filter(|rest| rest.len() <= 5 && rest.chars().all(|c| c.is_ascii_alphabetic()))
            .unwrap_or_default();
        match self {
            Self::Shell => letters.contains('c'),
            Self::Python => letters.ends_with('c'),
            Self::PowerShell => ["-c", "-command"].contains(&option.to_lowercase().as_str()),
            Self::JavaScript => ["-e", "-p", "-pe", "--eval", "--print", "eval"].contains(&option),
            Self::Other => letters.ends_with(['e', 'E']) && !letters.starts_with(['M', 'I']),
            Self::Php => option == "-r",
        }
    }

    fn takes_value_after(self, option: &str) -> bool {
        match self {
            // As in `-euo pipefail`.
            Self::Shell => option.starts_with('-') && option.ends_with(['o', 'O']),
            Self::PowerShell => option.eq_ignore_ascii_case("-ExecutionPolicy"),
            Self::Python => ["-X", "-W"].contains(&option),
            Self::JavaScript => {
                ["-r", "--require", "--import", "--loader", "--env-file"].contains(&option)
            }
            Self::Other => ["-I", "-r"].contains(&option),
            Self::Php => ["-d", "-c"].contains(&option),
        }
    }
}

pub fn program_name(word: &str) -> &str {
    let name = word.rsplit('/').next().unwrap_or(word);
    name.trim_end_matches(".exe").trim_end_matches(".cmd")
}

fn interpreter_named(name: &str) -> Option<Interpreter> {
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    Some(match unversioned {
        _ if name == "." => Interpreter::Shell,
        "bash" | "sh" | "zsh" | "dash" | "ksh" | "source" => Interpreter::Shell,
        "pwsh" | "powershell" => Interpreter::PowerShell,
        "python" | "py" | "pypy" => Interpreter::Python,
        "node" | "nodejs" | "nodemon" | "deno" | "bun" | "tsx" | "ts-node" => {
            Interpreter::JavaScript
        }
        "perl" | "ruby" | "lua" => Interpreter::Other,
        "php" => Interpreter::Php,
        _ => return None,
    })
}

/// Whether `word` is a program that runs scripts, such as `node` or `/usr/bin/python3.12`.
pub fn is_interpreter(word: &str) -> bool {
    interpreter_named(program_name(word)).is_some()
}

pub fn joined(words: &[Word]) -> String {
    let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
    texts.join(" ")
}
