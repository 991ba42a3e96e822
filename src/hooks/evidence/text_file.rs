//! One text that a hook reaches, and what sort of text it is.

use std::path::{Path, PathBuf};

use super::clues::has_word;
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Shell,
    Code,
    Data,
}

pub struct TextFile {
    /// As the evidence names it.
    pub name: String,
    /// Without lines of comment.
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

    pub fn of_command(command: &str) -> Self {
        Self::new("the command", command, Language::Shell, None)
    }

    pub fn new(name: &str, text: &str, language: Language, file: Option<&Path>) -> Self {
        let mut code = String::with_capacity(text.len());
        for line in text.lines().map(str::trim) {
            let is_comment = ["#", "// ", "/* ", "/**", "* "]
                .iter()
                .any(|start| line.starts_with(start));
            if !is_comment || line.starts_with("* )") {
                code.push_str(line);
                code.push('\n');
            }
        }
        Self {
            name: summary(name, 200),
            code,
            language,
            file: file.map(Path::to_owned),
        }
    }
}
