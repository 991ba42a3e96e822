//! Claude's placeholders for single arguments: `$1`, `$ARGUMENTS[0]`, and the names in `arguments`.

use std::ops::Range;

use super::arguments::{Typed, run_quoted};

const INDEXED: &str = "$ARGUMENTS[";

pub struct Positional {
    pub range: Range<usize>,
    /// Which word fills it, from 0. `None` after a backslash, which makes it plain text.
    pub index: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Written {
    Digit(usize),
    Indexed(usize),
    Named(usize),
}

/// `names` are the header's `arguments`. `is_code` says where `$1` is a shell's.
pub fn scan(body: &str, names: &[String], is_code: impl Fn(usize) -> bool) -> Vec<Positional> {
    let mut found = Vec::new();
    for (start, _) in body.match_indices('$') {
        if let Some((written, length)) = read(&body[start..], names)
            && !(matches!(written, Written::Digit(_)) && is_code(start))
        {
            let is_escaped = body[..start].ends_with('\\');
            found.push((start..start + length, written, is_escaped));
        }
    }
    // Older commands count from `$1`.
    let counts_from_zero = found.iter().any(|(_, written, is_escaped)| {
        !is_escaped && matches!(written, Written::Digit(0) | Written::Indexed(_))
    });
    let mut positionals = Vec::new();
    for (range, written, is_escaped) in found {
        let index = match written {
            _ if is_escaped => None,
            Written::Digit(digit) if !counts_from_zero => Some(digit - 1),
            Written::Digit(index) | Written::Indexed(index) | Written::Named(index) => Some(index),
        };
        positionals.push(Positional { range, index });
    }
    positionals
}

/// The placeholder at the start of `text`, and its length.
fn read(text: &str, names: &[String]) -> Option<(Written, usize)> {
    if let Some(rest) = text.strip_prefix(INDEXED) {
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
        let index = digits.parse().ok()?;
        let length = INDEXED.len() + digits.len() + "]".len();
        return rest[digits.len()..]
            .starts_with(']')
            .then_some((Written::Indexed(index), length));
    }
    let rest = &text["$".len()..];
    if let Some(digit) = digit_at(rest) {
        return Some((Written::Digit(digit), "$1".len()));
    }
    let mut named: Option<(Written, usize)> = None;
    for (index, name) in names.iter().enumerate() {
        let length = "$".len() + name.len();
        let is_whole = |after: &str| !after.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        if rest.strip_prefix(name.as_str()).is_some_and(is_whole)
            && named.is_none_or(|(_, longest)| length > longest)
        {
            named = Some((Written::Named(index), length));
        }
    }
    named
}

/// `$10`, `$1.50` and `$1,000` are prices.
fn digit_at(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [_, b'0'..=b'9', ..] | [_, b'.' | b',', b'0'..=b'9', ..] => None,
        [digit @ b'0'..=b'9', ..] => Some(usize::from(digit - b'0')),
        _ => None,
    }
}

/// The words of `free`, which is the part of `typed` that no name took. They end at white space,
/// except inside double quotes. `don't` and `#12` are plain words.
pub fn words(typed: &Typed, free: &str) -> Vec<String> {
    if let Typed::Words(words) = typed
        && words.join(" ") == free
    {
        return words.clone();
    }
    let mut words = Vec::new();
    let mut rest = free.trim_start();
    while !rest.is_empty() {
        let plain = rest.split(char::is_whitespace).next().unwrap_or(rest);
        let (word, length) = run_quoted(rest).unwrap_or((plain.to_owned(), plain.len()));
        words.push(word);
        rest = rest[length..].trim_start();
    }
    words
}
