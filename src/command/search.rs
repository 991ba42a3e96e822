//! Finding a word in code of any language, with the text around it.

/// How many bytes to either side of a word are searched, which keeps the whole search linear.
const WINDOW: usize = 200;

pub fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The text before and after each place where `word` stands whole.
pub fn around<'a>(code: &'a str, word: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let places = memchr::memmem::find_iter(code.as_bytes(), word);
    let sides = places.map(move |at| (&code[..at], &code[at + word.len()..]));
    sides.filter(|(before, after)| {
        !before.ends_with(is_word_part) && !after.starts_with(is_word_part)
    })
}

pub fn has_word(code: &str, word: &str) -> bool {
    around(code, word).next().is_some()
}

pub fn first_word(code: &str) -> &str {
    code.split(|c| !is_word_part(c)).next().unwrap_or_default()
}

pub fn last_word(code: &str) -> &str {
    code.rsplit(|c| !is_word_part(c)).next().unwrap_or_default()
}

pub fn window_at_start(code: &str) -> &str {
    &code[..code.floor_char_boundary(WINDOW)]
}

pub fn window_at_end(code: &str) -> &str {
    &code[code.floor_char_boundary(code.len().saturating_sub(WINDOW))..]
}

/// The part of a word's line that follows it, as far as the window goes.
pub fn rest_of_line(after: &str) -> &str {
    window_at_start(after).split('\n').next().unwrap_or("")
}

pub fn start_of_line(before: &str) -> &str {
    window_at_end(before).rsplit('\n').next().unwrap_or("")
}
