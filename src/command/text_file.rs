//! One text that a command reaches, without its comments.

use std::path::{Path, PathBuf};

use super::search::has_word;
use crate::text::summary;

const LONGEST_WRITTEN_LINE: usize = 1000;
const SHELL_EXTENSIONS: [&str; 6] = ["sh", "bash", "zsh", "ksh", "cmd", "bat"];
#[rustfmt::skip]
const CODE_EXTENSIONS: [&str; 19] = [
    "py", "js", "mjs", "cjs", "ts", "mts", "cts", "rb", "pl", "pm", "ps1", "psm1", "jq", "awk",
    "sed", "php", "lua", "go", "rego",
];
#[rustfmt::skip]
const DATA_EXTENSIONS: [&str; 15] = [
    "json", "jsonc", "yaml", "yml", "toml", "ini", "conf", "cfg", "env", "txt", "csv", "tsv",
    "list", "rules", "properties",
];
const SLASH_EXTENSIONS: [&str; 8] = ["js", "mjs", "cjs", "ts", "mts", "cts", "go", "php"];
const BLOCK_COMMENTS: [(&str, &str); 5] = [
    ("/*", "*/"),
    ("<#", "#>"),
    ("\"\"\"", "\"\"\""),
    ("r\"\"\"", "\"\"\""),
    ("'''", "'''"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Shell,
    Code,
    Data,
}

pub struct TextFile {
    /// As the user is shown it.
    pub name: String,
    /// Without comments and docstrings.
    pub code: String,
    pub language: Language,
    /// `None` for the command.
    pub file: Option<PathBuf>,
}

impl Language {
    pub fn by_extension(file: &Path) -> Option<Self> {
        let extension = file.extension()?.to_str()?.to_lowercase();
        let lists = [
            (Self::Shell, SHELL_EXTENSIONS.as_slice()),
            (Self::Code, &CODE_EXTENSIONS),
            (Self::Data, &DATA_EXTENSIONS),
        ];
        for (language, extensions) in lists {
            if extensions.contains(&extension.as_str()) {
                return Some(language);
            }
        }
        None
    }

    /// Without a `#!` line, a shell is what runs it.
    pub fn by_first_line(text: &str) -> Self {
        let line = text.lines().next().unwrap_or_default();
        let is_shell = SHELL_EXTENSIONS.iter().any(|shell| has_word(line, shell));
        if line.starts_with("#!") && !is_shell {
            Self::Code
        } else {
            Self::Shell
        }
    }
}

impl TextFile {
    pub fn folder(&self) -> Option<PathBuf> {
        Some(self.file.as_ref()?.parent()?.to_owned())
    }

    /// All but the lines of bundled code, which has many words and names its files by import.
    pub fn written_lines(&self) -> impl Iterator<Item = &str> {
        let lines = self.code.lines();
        lines.filter(|line| self.language != Language::Code || line.len() <= LONGEST_WRITTEN_LINE)
    }

    pub fn bundled_lines(&self) -> impl Iterator<Item = &str> {
        let lines = self.code.lines();
        lines.filter(|line| self.language == Language::Code && line.len() > LONGEST_WRITTEN_LINE)
    }

    pub fn of_command(command: &str) -> Self {
        Self::new("the command", command, Language::Shell, None)
    }

    pub fn new(name: &str, text: &str, language: Language, file: Option<&Path>) -> Self {
        Self {
            name: summary(name, 200),
            code: without_comments(text, has_slash_comments(text, file)),
            language,
            file: file.map(Path::to_owned),
        }
    }
}

fn has_slash_comments(text: &str, file: Option<&Path>) -> bool {
    let extension = file.and_then(Path::extension).unwrap_or_default();
    let first_line = text.lines().next().unwrap_or_default();
    SLASH_EXTENSIONS.iter().any(|known| extension == *known)
        || (first_line.starts_with("#!") && has_word(first_line, "node"))
}

/// Each line is trimmed. No language is parsed, so a block comment counts only where it starts a line.
fn without_comments(text: &str, has_slash_comments: bool) -> String {
    let marker = if has_slash_comments { " //" } else { " #" };
    let mut code = String::with_capacity(text.len());
    let mut block_end: Option<&str> = None;
    // In a string of several lines, a `"""` that starts a line ends the string.
    let mut is_in_string = false;
    for mut line in text.lines().map(str::trim) {
        if block_end.is_none() && !is_in_string {
            for (start, end) in BLOCK_COMMENTS {
                // In a shell's `case`, `/*)` is a pattern.
                let is_comment = start != "/*" || has_slash_comments;
                if let Some(rest) = line.strip_prefix(start).filter(|_| is_comment) {
                    (line, block_end) = (rest, Some(end));
                    break;
                }
            }
        }
        if let Some(end) = block_end {
            let Some((_, rest)) = line.split_once(end) else {
                continue;
            };
            (line, block_end) = (rest, None);
        }
        let quote_count = line.matches("\"\"\"").count() + line.matches("'''").count();
        is_in_string ^= quote_count % 2 == 1;
        if !line.starts_with('#') && !line.starts_with("// ") {
            code.push_str(before_comment(line, marker));
            code.push('\n');
        }
    }
    code
}

/// `line`, up to a `marker` that stands outside quotes.
fn before_comment<'a>(line: &'a str, marker: &str) -> &'a str {
    // A bundle's line has quotes in regular expressions, and no comments.
    if line.len() > LONGEST_WRITTEN_LINE {
        return line;
    }
    let mut open_quote = None;
    for (at, character) in line.char_indices() {
        let is_escaped = line[..at].ends_with('\\');
        match open_quote {
            None if line[at..].starts_with(marker) => return &line[..at],
            None if "\"'`".contains(character) && !is_escaped => open_quote = Some(character),
            Some(quote) if quote == character && !is_escaped => open_quote = None,
            _ => {}
        }
    }
    if line.starts_with(marker.trim_start()) {
        ""
    } else {
        line
    }
}
