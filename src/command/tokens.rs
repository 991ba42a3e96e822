//! Splitting code in a language such as Python or JavaScript into names, strings and marks. No
//! language is parsed, and a string ends on its own line.

use super::search::first_word;

const QUOTES: [char; 3] = ['"', '\'', '`'];
/// Python writes these before a string's quote.
const STRING_PREFIXES: [&str; 5] = ["f", "r", "b", "rf", "fr"];

#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    Name(&'a str),
    /// What is filled into it stands as `${...}`, as in a shell.
    Text {
        text: String,
        quote: char,
    },
    Mark(char),
}

pub fn tokens_of(mut line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some(first) = line.chars().next() {
        let name = first_word(line);
        let prefix = if STRING_PREFIXES.contains(&name) {
            name
        } else {
            ""
        };
        if let Some((quote, inside, rest)) = split_string(&line[prefix.len()..]) {
            let mut text = inside.replace("#{", "${");
            if prefix.contains('f') {
                text = text.replace('{', "${");
            }
            tokens.push(Token::Text { text, quote });
            line = rest;
        } else if name.is_empty() {
            tokens.extend((!first.is_whitespace()).then_some(Token::Mark(first)));
            line = &line[first.len_utf8()..];
        } else {
            tokens.push(Token::Name(name));
            line = &line[name.len()..];
        }
    }
    tokens
}

/// The quote and the inside of the string that `code` starts with, and the code after it.
fn split_string(code: &str) -> Option<(char, &str, &str)> {
    let quote = code.chars().next().filter(|first| QUOTES.contains(first))?;
    let rest = &code[1..];
    let mut ends = rest.match_indices(quote).map(|(at, _)| at);
    let end = ends.find(|&at| !rest[..at].ends_with('\\'))?;
    Some((quote, &rest[..end], &rest[end + 1..]))
}
