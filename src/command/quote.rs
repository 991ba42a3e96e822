//! Writing words into a shell line.

use std::path::Path;

use crate::sys::paths::{text_with_slashes, with_slashes};
use crate::sys::{SYSTEM, System};

pub fn quote(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(quoted) => quoted.into_owned(),
        Err(_) => word.to_owned(),
    }
}

/// A program and its arguments as a line for reading, with `/` in paths.
pub fn join_quoted(words: &[String]) -> String {
    let quoted: Vec<String> = words
        .iter()
        .map(|word| quote(&text_with_slashes(word)))
        .collect();
    quoted.join(" ")
}

/// For a command that the user is to type. Only double quotes work in both of Windows's shells.
pub fn quote_path(path: &Path) -> String {
    let text = with_slashes(path);
    if SYSTEM == System::Windows && quote(&text) != text && !text.contains(['$', '`', '%']) {
        return format!("\"{text}\"");
    }
    quote(&text)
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
    neighbour.is_none_or(|c| c.is_whitespace() || ";&|()<>".contains(c))
}
