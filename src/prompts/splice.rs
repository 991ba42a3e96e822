//! Replacing parts of a text in one pass, so that no replacement is looked at again.

use std::ops::Range;

pub struct Replacement {
    pub bytes: Range<usize>,
    pub text: String,
}

/// A replacement that overlaps an earlier one is left out.
pub fn splice(text: &str, mut replacements: Vec<Replacement>) -> String {
    replacements.sort_by_key(|replacement| (replacement.bytes.start, replacement.bytes.end));
    let mut spliced = String::with_capacity(text.len());
    let mut done = 0;
    for replacement in replacements {
        if replacement.bytes.start >= done {
            spliced += &text[done..replacement.bytes.start];
            spliced += &replacement.text;
            done = replacement.bytes.end;
        }
    }
    spliced + &text[done..]
}
