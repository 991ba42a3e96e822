//! The words of a text that may name a file or a module.

use std::path::Path;

use super::search::{around, has_word, window_at_start};
use super::text_file::Language;

const LONGEST_WORD: usize = 300;
/// A text with one of these words may use every file of a folder that it names.
#[rustfmt::skip]
pub const LISTERS: [&str; 6] = ["readdirSync", "readdir", "listdir", "iterdir", "glob", "iter_modules"];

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

/// The modules that a line of Python, JavaScript, Ruby or Perl imports, as they are written.
pub fn imported_modules(line: &str) -> Vec<&str> {
    let mut modules = Vec::new();
    for keyword in ["require", "require_relative", "import", "from", "include"] {
        for (_, after) in around(line, keyword) {
            if let Some(quoted) = after
                .trim_start_matches([' ', '('])
                .strip_prefix(['"', '\''])
            {
                let window = window_at_start(quoted);
                modules.extend(window.split(['"', '\'']).next());
            }
        }
    }
    modules.extend(imported_by_statement(line));
    modules
}

/// The modules that a line names without quotes, as Python's `import` and Perl's `use` do.
pub fn imported_by_statement(line: &str) -> Vec<&str> {
    let mut modules = Vec::new();
    for statement in line.split(';') {
        // As in `try: import yaml`.
        let colon = statement.rfind(": import ").or(statement.rfind(": from "));
        let statement = colon.map_or(statement, |at| &statement[at + 1..]).trim();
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
            "use" | "require"
                if rest.starts_with(char::is_uppercase)
                    && (line.contains(';') || rest.contains("::")) =>
            {
                modules.extend(first_words.take(1))
            }
            _ => {}
        }
    }
    modules
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_modules_of_a_line() {
        let cases: [(&str, &[&str]); 7] = [
            ("import json, sys as s", &["json", "sys"]),
            ("from .lib.call import read, deny", &[".lib.call"]),
            ("import { a, b } from './lib.js'", &["./lib.js"]),
            (
                "const a = require(\"fs\"), b = require('./b')",
                &["fs", "./b"],
            ),
            ("use Team::Guard qw(run);", &["Team::Guard"]),
            ("try: import yaml", &["yaml"]),
            ("import rules; print('blocked: from main')", &["rules"]),
        ];
        for (line, expected) in cases {
            assert_eq!(imported_modules(line), expected, "{line}");
        }
    }
}
