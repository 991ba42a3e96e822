//! The programs that a PowerShell script starts.

use super::expand::{COMPUTED, OWN_FOLDER};
use super::search::first_word;
use super::tokens::Token::{Mark, Name};
use super::tokens::tokens_of;

#[rustfmt::skip]
const KEYWORDS: [&str; 12] = [
    "if", "elseif", "else", "for", "foreach", "while", "switch", "catch", "function", "param",
    "return", "throw",
];

/// The program that a line of PowerShell starts, with its arguments, as bash would have it.
pub fn command_of(line: &str) -> Option<String> {
    // As in `if ($ok) { npm test }` and `$result = npm test`.
    let mut statement = line.rsplit("{ ").next()?.trim_end_matches(['}', ' ']);
    if let Some((_, value)) = statement
        .split_once(" = ")
        .filter(|_| statement.starts_with('$'))
    {
        statement = value;
    }
    let lowercase = line.to_lowercase();
    let tokens = tokens_of(&lowercase);
    let has_cmdlet = |verb, noun| {
        tokens
            .windows(3)
            .any(|own| own == [Name(verb), Mark('-'), Name(noun)])
    };
    if has_cmdlet("invoke", "expression")
        || has_cmdlet("start", "process")
        || tokens.contains(&Name("iex"))
    {
        return Some(COMPUTED.to_owned());
    }
    let is_cmdlet = statement.split(' ').next()?.contains('-');
    let is_bare = statement.starts_with(|first: char| first.is_lowercase() || first == '.')
        && !KEYWORDS.contains(&first_word(statement))
        && (statement.starts_with('.') || !is_cmdlet)
        && !statement.contains(['=', '(']);
    let command = statement
        .strip_prefix("& ")
        .or(is_bare.then_some(statement))?;
    Some(
        command
            .replace('\\', "/")
            .replace("$PSScriptRoot", OWN_FOLDER),
    )
}
