//! The placeholders of Claude's commands: `$1` to `$9` and `$ARGUMENTS`. Any other `$WORD` there is
//! a shell's.

use super::arguments::{Arguments, Declared, Typed};
use super::placeholders::Filled;

const ALL: &str = "$ARGUMENTS";

pub fn fill(body: &str, typed: &Typed) -> Filled {
    let all = Arguments::parse(typed, &Declared::default()).all;
    let words = match typed {
        Typed::Words(words) => words.clone(),
        Typed::Text(_) | Typed::Named(_) => split(&all),
    };
    let mut filled = Filled {
        values: Vec::new(),
        missing: Vec::new(),
        leftover: String::new(),
    };
    let mut words_taken = 0;
    for (start, _) in body.match_indices('$') {
        if body[start..].starts_with(ALL) {
            filled
                .values
                .push((start..start + ALL.len(), Some(all.clone())));
            words_taken = words.len().max(words_taken);
            continue;
        }
        let Some(number) = number_at(&body[start + 1..]) else {
            continue;
        };
        let value = words.get(number - 1).cloned();
        if value.is_none() && !filled.missing.contains(&format!("${number}")) {
            filled.missing.push(format!("${number}"));
        }
        filled.values.push((start..start + "$1".len(), value));
        words_taken = number.max(words_taken);
    }
    filled.leftover = match words_taken {
        0 => all,
        _ => words.get(words_taken..).unwrap_or_default().join(" "),
    };
    filled
}

/// `$10` and `$1.50` are prices.
fn number_at(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [_, b'0'..=b'9', ..] | [_, b'.', b'0'..=b'9', ..] => None,
        [digit @ b'1'..=b'9', ..] => Some(usize::from(digit - b'0')),
        _ => None,
    }
}

/// At white space, except inside double quotes. `don't` and `#12` are plain words.
fn split(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let plain = rest.split(char::is_whitespace).next().unwrap_or(rest);
        let (word, length) = super::run_quoted(rest).unwrap_or((plain.to_owned(), plain.len()));
        words.push(word);
        rest = rest[length..].trim_start();
    }
    words
}
