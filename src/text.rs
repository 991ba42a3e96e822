//! Keeping users' text as text, wherever it is placed.

use std::ops::{Range, RangeInclusive};
use std::time::SystemTime;

use chrono::{DateTime, SecondsFormat, Utc};
use serde::Serialize;
use sha2::{Digest, Sha256};

pub const TAG_CHARACTERS: RangeInclusive<char> = '\u{e0000}'..='\u{e007f}';

/// Escapes control characters, so that the text cannot start a new line, drive a terminal or
/// change the direction of writing.
pub fn escape_controls(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.to_owned();
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_hidden_character(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// A control character, a direction mark, or an invisible tag character.
pub fn is_hidden_character(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        )
        || TAG_CHARACTERS.contains(&character)
}

/// Folds prose onto one line.
pub fn one_line(text: &str) -> String {
    escape_controls(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// One line of at most `limit` characters.
pub fn summary(text: &str, limit: usize) -> String {
    let line = one_line(text);
    if line.chars().count() <= limit {
        return line;
    }
    let mut cut: String = line.chars().take(limit.saturating_sub(1)).collect();
    cut.push('…');
    cut
}

pub fn escape_markup(text: &str) -> String {
    escape_controls(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// A tag that wraps users' text in a prompt.
#[derive(Clone, Copy)]
pub struct Tag(pub &'static str);

impl Tag {
    pub fn wrap(self, attributes: &[(&str, &str)], body: &str) -> String {
        let body = self.defuse(body);
        let name = self.0;
        let mut opening = name.to_owned();
        for (key, value) in attributes {
            let value = escape_markup(value).replace('"', "&quot;");
            opening += &format!(" {key}=\"{value}\"");
        }
        let body = body.trim_matches('\n');
        format!("<{opening}>\n{body}\n</{name}>")
    }

    /// Stops `text` from closing this tag: for `skill`, `</ Skill>` becomes `&lt;/ Skill>`. All
    /// else stays as written, since it is often code.
    fn defuse(self, text: &str) -> String {
        let mut pieces = text.split("</");
        let mut defused = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            if self.is_named_at_start(piece) {
                defused += "&lt;/";
            } else {
                defused += "</";
            }
            defused += piece;
        }
        defused
    }

    fn is_named_at_start(self, text: &str) -> bool {
        let start = text.trim_start().get(..self.0.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(self.0))
    }
}

/// The candidate that `typed` most resembles, if any is near.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const NEAR: f64 = 0.8;
    let typed = typed.to_lowercase();
    let mut best = None;
    let mut best_likeness = NEAR;
    let length = typed.chars().count();
    for candidate in candidates {
        // Names this far apart in length are never near, and measuring costs the longer one.
        if length > 10 * candidate.len() {
            continue;
        }
        let likeness = strsim::jaro_winkler(&typed, &candidate.to_lowercase());
        if likeness > best_likeness {
            best = Some(candidate);
            best_likeness = likeness;
        }
    }
    best
}

/// The candidate that `typed` is a typo away from, as `aply_to` is from `applyTo`.
/// Stricter than `nearest`, for use where an unknown name is also legitimate.
pub fn typo_of<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = folded(typed);
    let mut best = None;
    let mut fewest_typos = usize::MAX;
    for candidate in candidates {
        if let Some(typos) = typos_between(&typed, candidate)
            && typos < fewest_typos
        {
            best = Some(candidate);
            fewest_typos = typos;
        }
    }
    best
}

/// `None` when there are too many for a typo. `typed` is already folded.
fn typos_between(typed: &str, candidate: &str) -> Option<usize> {
    let allowed = if candidate.len() >= 10 { 2 } else { 1 };
    // Measuring the distance is the costly part, so two lower bounds come first: the letters that
    // the candidate lacks, and the difference in length.
    let lacked = typed
        .bytes()
        .filter(|&letter| !has_letter(candidate, letter));
    if lacked.count() > allowed {
        return None;
    }
    let candidate = folded(candidate);
    if candidate.len().abs_diff(typed.len()) > allowed {
        return None;
    }
    let typos = strsim::osa_distance(typed, &candidate);
    if typos > allowed {
        return None;
    }
    Some(typos)
}

fn has_letter(name: &str, letter: u8) -> bool {
    name.bytes().any(|byte| byte.eq_ignore_ascii_case(&letter))
}

/// Without case and separators: `Apply-To` gives `applyto`. A character is made of each byte.
fn folded(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for byte in name.bytes() {
        if !matches!(byte, b'-' | b'_' | b' ') {
            folded.push(char::from(byte.to_ascii_lowercase()));
        }
    }
    folded
}

/// "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// The first few names, and how many more there are.
pub fn some_of(names: &[&str]) -> String {
    const SHOWN: usize = 3;
    if names.len() <= SHOWN {
        return names.join(", ");
    }
    let (shown, more) = names.split_at(SHOWN);
    format!("{} and {} more", shown.join(", "), more.len())
}

/// The start of the SHA-256 of a value's JSON, in hex. It is the same in every build, so it may be stored.
pub fn fingerprint(value: impl Serialize) -> String {
    let json = serde_json::to_vec(&value).unwrap_or_default();
    sha256_hex(json)[..16].to_owned()
}

pub fn sha256_hex(bytes: impl AsRef<[u8]>) -> String {
    let digest = Sha256::digest(bytes);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// As in `2026-01-31T09:30:00.000Z`.
pub fn iso_time(time: SystemTime) -> String {
    DateTime::<Utc>::from(time).to_rfc3339_opts(SecondsFormat::Millis, true)
}

/// The texts that are there and not empty, with an empty line between them.
pub fn paragraphs(texts: [Option<&str>; 2]) -> Option<String> {
    let mut given: Vec<&str> = texts.into_iter().flatten().collect();
    given.retain(|text| !text.is_empty());
    (!given.is_empty()).then(|| given.join("\n\n"))
}

/// A Markdown title, then a line for each note that has a value.
pub fn heading(title: &str, notes: &[(&str, String)]) -> String {
    let mut heading = format!("# {}", one_line(title));
    for (label, value) in notes {
        if !value.is_empty() {
            heading += &format!("\n{label}: {}", one_line(value));
        }
    }
    heading
}

pub struct Replacement {
    pub bytes: Range<usize>,
    pub text: String,
}

/// Replaces in one pass, so that no replacement is looked at again. One that overlaps an earlier one
/// is left out.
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
