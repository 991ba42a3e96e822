//! The words of a shell line, and which of them is a script. Nothing here touches the disk.

use std::path::Path;

use crate::sys::paths::with_slashes;
use crate::sys::{SYSTEM, System};

const INTERPRETERS: [&str; 20] = [
    "bash",
    "sh",
    "zsh",
    "dash",
    "source",
    ".",
    "python",
    "node",
    "deno",
    "bun",
    "tsx",
    "ts-node",
    "ruby",
    "perl",
    "pwsh",
    "powershell",
    "cmd",
    "py",
    "uv",
    "npx",
];
const SCRIPT_SUFFIXES: [&str; 13] = [
    ".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".ps1", ".cmd",
    ".bat",
];
const OPERATORS: [&str; 5] = ["&&", "||", "|", "&", ";"];
/// Words that may stand before a command's program.
const PREFIXES: [&str; 5] = ["exec", "env", "then", "else", "if"];

pub fn quote(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(quoted) => quoted.into_owned(),
        Err(_) => word.to_owned(),
    }
}

/// For a command that the user is to type. Only double quotes work in both of Windows's shells.
pub fn quote_path(path: &Path) -> String {
    let text = with_slashes(path);
    if SYSTEM == System::Windows && quote(&text) != text && !text.contains(['$', '`', '%']) {
        return format!("\"{text}\"");
    }
    quote(&text)
}

/// The simple commands of a line, up to a `cd`, after which relative paths mean something else.
///
/// `A=1 ./a.sh -v && node b.js; cd x; ./c.sh` gives `[./a.sh, -v]` and `[node, b.js]`.
pub fn simple_commands(line: &str) -> Vec<Vec<String>> {
    let mut commands = Vec::new();
    let mut current = Vec::new();
    for word in shlex::split(line).unwrap_or_default() {
        let is_operator = OPERATORS.contains(&word.as_str());
        let is_prefix =
            current.is_empty() && (word.contains('=') || PREFIXES.contains(&word.as_str()));
        if !is_operator && !is_prefix {
            current.push(word.trim_end_matches(';').to_owned());
        }
        if is_operator || word.ends_with(';') {
            commands.push(std::mem::take(&mut current));
        }
    }
    commands.push(current);
    commands.retain(|words| !words.is_empty());
    if let Some(cd) = commands.iter().position(|words| words[0] == "cd") {
        commands.truncate(cd);
    }
    commands
}

/// Whether `word` is a program that runs scripts, such as `node` or `/usr/bin/python3.12`.
pub fn is_interpreter(word: &str) -> bool {
    let name = word
        .rsplit('/')
        .next()
        .unwrap_or(word)
        .trim_end_matches(".exe");
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    INTERPRETERS.contains(&name) || INTERPRETERS.contains(&unversioned)
}

/// Which word of a simple command is its script: 0 in `./a.sh -v`, 2 in `uv run a.py`, and none in
/// `bash -c ./a.sh`.
pub fn script_position(words: &[String]) -> Option<usize> {
    let program = words.first()?;
    if !is_interpreter(program) {
        return if program.contains('/') { Some(0) } else { None };
    }
    for (position, word) in words.iter().enumerate().skip(1) {
        if starts_inline_code(program, word) {
            return None;
        }
        let is_a_policy = words[position - 1].eq_ignore_ascii_case("-ExecutionPolicy");
        let is_cmds_option = program.starts_with("cmd") && word.len() == 2 && word.starts_with('/');
        if word.starts_with('-')
            || is_a_policy
            || is_cmds_option
            || word == "run"
            || is_interpreter(word)
        {
            continue;
        }
        return if is_file_name(word) {
            Some(position)
        } else {
            None
        };
    }
    None
}

fn starts_inline_code(interpreter: &str, option: &str) -> bool {
    let is_shell = interpreter.ends_with("sh") && !interpreter.ends_with("pwsh");
    matches!(option, "-c" | "-lc" | "-ec" | "-m" | "--eval" | "-Command")
        || (!is_shell && matches!(option, "-e" | "-p"))
}

/// `@scope/name` is a package.
fn is_file_name(word: &str) -> bool {
    SCRIPT_SUFFIXES.iter().any(|suffix| word.ends_with(suffix))
        || (word.contains('/') && !word.starts_with('@'))
}

/// Replaces `word` wherever it stands whole in `line`, quoted or not.
pub fn replace_word(line: &mut String, word: &str, replacement: &str) {
    for written in [
        format!("\"{word}\""),
        format!("'{word}'"),
        word.replace(' ', "\\ "),
    ] {
        // From the end, so that one replacement does not move the next.
        let mut places = Vec::new();
        for (start, _) in line.rmatch_indices(&written) {
            let end = start + written.len();
            if is_edge(line[..start].chars().next_back()) && is_edge(line[end..].chars().next()) {
                places.push(start..end);
            }
        }
        for place in places {
            line.replace_range(place, replacement);
        }
    }
}

fn is_edge(neighbour: Option<char>) -> bool {
    neighbour.is_none_or(|c| c.is_whitespace() || ";&|()".contains(c))
}

/// Whether a line of `code` that is not a comment has `program` as a word.
pub fn calls(code: &str, program: &str) -> bool {
    code.lines()
        .filter(|line| !line.trim_start().starts_with('#'))
        .any(|line| line.split([' ', '(', '|']).any(|word| word == program))
}
