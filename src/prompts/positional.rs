//! Claude's placeholders for single arguments: `$1`, `$ARGUMENTS[0]`, and the names in `arguments`.

use std::ops::Range;

use super::arguments::{Typed, run_quoted};

const NAME_LIMIT: usize = 32;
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

struct Found {
    range: Range<usize>,
    written: Written,
    is_escaped: bool,
    is_in_code: bool,
}

/// `names` are the header's `arguments`. In a file that does not say that it `takes_arguments`, `$1`
/// in code is a shell's, and `$5` without a `$1` is a price.
pub fn scan(
    body: &str,
    names: &[String],
    takes_arguments: bool,
    is_code: impl Fn(usize) -> bool,
) -> Vec<Positional> {
    let mut all = Vec::new();
    for (start, _) in body.match_indices('$') {
        if let Some((written, length)) = read(&body[start..], names) {
            all.push(Found {
                range: start..start + length,
                written,
                is_escaped: body[..start].ends_with('\\'),
                is_in_code: is_code(start),
            });
        }
    }
    let is_in_prose = |digit| {
        let mut prose = all.iter().filter(|own| !own.is_escaped && !own.is_in_code);
        prose.any(|own| own.written == Written::Digit(digit))
    };
    let (has_first, has_zero) = (is_in_prose(1), is_in_prose(0));
    all.retain(|own| match own.written {
        Written::Digit(_) if !takes_arguments && own.is_in_code => false,
        Written::Digit(2..) => takes_arguments || has_first,
        // As in `awk '{print $0}'`.
        Written::Digit(0) => own.is_escaped || has_zero || !has_first,
        _ => true,
    });
    // Older commands count from `$1`.
    let counts_from_zero = all.iter().any(|own| {
        !own.is_escaped && matches!(own.written, Written::Digit(0) | Written::Indexed(_))
    });
    let mut positionals = Vec::new();
    for own in all {
        let index = match own.written {
            _ if own.is_escaped => None,
            Written::Digit(digit) if !counts_from_zero => Some(digit - 1),
            Written::Digit(index) | Written::Indexed(index) | Written::Named(index) => Some(index),
        };
        positionals.push(Positional {
            range: own.range,
            index,
        });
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
    for (index, name) in names.iter().enumerate().take(NAME_LIMIT) {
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
