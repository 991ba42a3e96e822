//! The words of a text that may name a file, a module or a program.

use std::path::Path;

use super::clues::has_word;
use super::text_file::Language;
use crate::hooks::shell::is_interpreter;

const LONGEST_WORD: usize = 300;
/// These run a package script.
pub const PACKAGE_RUNNERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];
/// These run a program of a package, which they may fetch first.
pub const LAUNCHERS: [&str; 8] = ["npx", "bunx", "dlx", "uvx", "pipx", "uv", "poetry", "pnpx"];
/// Words that may stand before a command's program.
#[rustfmt::skip]
const PREFIXES: [&str; 23] = [
    "Bypass", "RemoteSigned", "&", "/c",
    "exec", "env", "command", "timeout", "nice", "nohup", "time", "stdbuf", "sudo", "xargs", "run",
    "if", "then", "else", "elif", "do", "while", "!", "{",
];

/// Each run of characters that a path may have. `"$(dirname "$0")/lib.sh"` gives `$`, `dirname`,
/// `$0` and `/lib.sh`.
pub fn path_words(text: &str) -> impl Iterator<Item = &str> {
    let is_part = |c: char| c.is_alphanumeric() || "_-./~$*+".contains(c);
    text.split(move |c| !is_part(c))
        .filter(|word| !word.is_empty() && word.len() <= LONGEST_WORD)
}

/// What stands in quotes and has a space, such as `./my hooks/a.sh`.
pub fn quoted_paths(line: &str) -> impl Iterator<Item = &str> {
    let pieces = line.split(['"', '\'']);
    pieces.filter(|piece| piece.contains(' ') && piece.len() <= LONGEST_WORD && has_language(piece))
}

pub fn has_language(word: &str) -> bool {
    Language::by_extension(Path::new(word)).is_some()
}

pub fn is_script_name(word: &str) -> bool {
    let language = Language::by_extension(Path::new(word));
    matches!(language, Some(Language::Shell | Language::Code))
}

/// What follows a word's last variable, as a relative path: `../a.sh` for `$HERE/../a.sh`.
pub fn literal_part(word: &str) -> &str {
    let mut rest = word;
    if let Some((_, variable)) = word.rsplit_once('$') {
        rest = variable.split_once('/').map_or("", |(_, rest)| rest);
    }
    let rest = rest.strip_prefix("~/").unwrap_or(rest);
    rest.trim_start_matches('/').trim_start_matches("./")
}

/// A program that a line of shell seems to start.
pub struct Started<'a> {
    pub name: &'a str,
    /// Whether one of `LAUNCHERS` or `python -m` starts it, so that it is a program even if it is
    /// not installed.
    pub is_package: bool,
}

/// `A=1 timeout 5 guard -v | npx -y @a/b@1` gives `guard` and `b`.
pub fn started_programs(line: &str) -> Vec<Started<'_>> {
    let mut commands: Vec<&str> = line.split_inclusive("$(").collect();
    // A `|` without a space is more often in a pattern than in a pipeline.
    for separator in ["| ", "; ", "&& "] {
        let split = commands.into_iter().flat_map(|text| text.split(separator));
        commands = split.collect();
    }
    let mut programs = Vec::new();
    let (mut is_in_test, mut is_substituted) = (false, false);
    for command in commands {
        // In `[[ $A == a || $A == b ]]`, what follows `||` is no command.
        if !is_in_test || is_substituted {
            programs.extend(program_of(command));
        }
        is_in_test = (is_in_test || command.contains("[[ ")) && !command.contains(" ]]");
        is_substituted = command.ends_with("$(");
    }
    programs
}

fn program_of(command: &str) -> Option<Started<'_>> {
    let mut is_package = false;
    let mut is_after_interpreter = false;
    for word in command.split_whitespace() {
        let word = word.trim_matches(['"', '\'', ')']).trim_start_matches('@');
        is_package |= LAUNCHERS.contains(&word) || (is_after_interpreter && word == "-m");
        let is_shell = word.ends_with("sh");
        if word.starts_with('-') {
            let starts_code = matches!(word, "-c" | "-e" | "-p" | "-ne" | "-E");
            if starts_code && is_after_interpreter {
                return None;
            }
        } else if word == "." && is_after_interpreter {
            return Some(Started {
                name: "./",
                is_package,
            });
        } else if is_interpreter(word) || LAUNCHERS.contains(&word) {
            is_after_interpreter = !is_shell;
        } else if word.contains('=') && (word.contains(['"', '\'']) || word.ends_with('=')) {
            // The rest may be the value.
            return None;
        } else if !PREFIXES.contains(&word)
            && !word.contains('=')
            && !word.starts_with(|c: char| c.is_ascii_digit())
        {
            let name = if is_package { package_name(word) } else { word };
            return Some(Started { name, is_package });
        }
    }
    None
}

/// `b`, for `a/b@1`. A script keeps its path.
fn package_name(word: &str) -> &str {
    if has_language(word) {
        return word;
    }
    let unversioned = word.split('@').next().unwrap_or(word);
    unversioned.rsplit('/').next().unwrap_or(unversioned)
}

/// The modules that a line of Python, JavaScript, Ruby or Perl imports, as they are written.
pub fn imported_modules(line: &str) -> Vec<&str> {
    let mut modules = Vec::new();
    for keyword in ["require", "require_relative", "import", "from", "include"] {
        for (_, after) in super::clues::around(line, keyword) {
            if let Some(quoted) = after
                .trim_start_matches([' ', '('])
                .strip_prefix(['"', '\''])
            {
                let window = super::clues::window_at_start(quoted);
                modules.extend(window.split(['"', '\'']).next());
            }
        }
    }
    for statement in line.split(';').map(str::trim) {
        if statement.contains(['"', '\'', '{']) {
            continue;
        }
        let Some((keyword, rest)) = statement.split_once(' ') else {
            continue;
        };
        let first_words = rest
            .split(',')
            .filter_map(|item| item.split_whitespace().next());
        match keyword {
            "import" => modules.extend(first_words),
            "from" if has_word(rest, "import") => modules.extend(first_words.take(1)),
            "use" if rest.starts_with(char::is_uppercase) => modules.extend(first_words.take(1)),
            _ => {}
        }
    }
    modules
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_programs_of_a_line() {
        let cases: [(&str, &[&str]); 7] = [
            (
                "[[ $A == a || $A == b || $(id) ]] && guard",
                &["[[", "id", "guard"],
            ),
            ("bash \"$(which guard)\"", &["$(", "which"]),
            ("A=1 timeout 5 guard -v | npx -y @a/b@1", &["guard", "b"]),
            ("bash -c 'guard --strict'", &["guard"]),
            ("python3 -c 'print(1)'", &[]),
            ("python3 -m guards.main", &["guards.main"]),
            ("grep -E 'kubectl|terraform' && exit 2", &["grep", "exit"]),
        ];
        for (line, expected) in cases {
            let names: Vec<&str> = started_programs(line).iter().map(|it| it.name).collect();
            assert_eq!(names, expected, "{line}");
        }
    }

    #[test]
    fn the_modules_of_a_line() {
        let cases: [(&str, &[&str]); 5] = [
            ("import json, sys as s", &["json", "sys"]),
            ("from .lib.call import read, deny", &[".lib.call"]),
            ("import { a, b } from './lib.js'", &["./lib.js"]),
            (
                "const a = require(\"fs\"), b = require('./b')",
                &["fs", "./b"],
            ),
            ("use Team::Guard qw(run);", &["Team::Guard"]),
        ];
        for (line, expected) in cases {
            assert_eq!(imported_modules(line), expected, "{line}");
        }
    }
}
