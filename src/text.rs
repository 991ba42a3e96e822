//! Keeping users' text as text, wherever it is placed.

use std::hash::{DefaultHasher, Hash, Hasher};

/// Escapes control characters, so that the text cannot start a new line or drive a terminal.
pub fn escape_controls(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.to_owned();
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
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
    line.chars()
        .take(limit.saturating_sub(1))
        .chain(['…'])
        .collect()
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
        self.wrap_defused(attributes, &self.defuse(body))
    }

    /// For a body that holds nested tags of ours, and whose other text went through `defuse`.
    pub fn wrap_defused(self, attributes: &[(&str, &str)], body: &str) -> String {
        let name = self.0;
        let attributes: String = attributes
            .iter()
            .map(|(key, value)| {
                format!(" {key}=\"{}\"", escape_markup(value).replace('"', "&quot;"))
            })
            .collect();
        format!(
            "<{name}{attributes}>\n{}\n</{name}>",
            body.trim_matches('\n')
        )
    }

    /// Stops `text` from closing this tag. All else stays as written, since it is often code.
    pub fn defuse(self, text: &str) -> String {
        let mut pieces = text.split("</");
        let mut defused = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let name = piece.trim_start().get(..self.0.len());
            defused += if name.is_some_and(|name| name.eq_ignore_ascii_case(self.0)) {
                "&lt;/"
            } else {
                "</"
            };
            defused += piece;
        }
        defused
    }
}

/// The candidate that `typed` most resembles, if any is near.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| {
            (
                strsim::jaro_winkler(&typed, &candidate.to_lowercase()),
                candidate,
            )
        })
        .filter(|(likeness, _)| *likeness > 0.8)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, candidate)| candidate)
}

/// The candidate that `typed` is a slip of the keyboard away from. Stricter than `nearest`, for use where
/// an unknown name is also legitimate.
pub fn typo_of<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |name: &str| {
        name.bytes()
            .filter(|byte| !b"-_ ".contains(byte))
            .map(|byte| char::from(byte.to_ascii_lowercase()))
            .collect::<String>()
    };
    let typed = fold(typed);
    let slips = |candidate: &'a str| {
        let allowed = if candidate.len() >= 10 { 2 } else { 1 };
        // Measuring the distance is the costly part, and each missing letter is one slip at least.
        let missing = typed
            .bytes()
            .filter(|byte| {
                !candidate
                    .bytes()
                    .any(|known| known.eq_ignore_ascii_case(byte))
            })
            .count();
        let folded = (missing <= allowed)
            .then(|| fold(candidate))
            .filter(|folded| folded.len().abs_diff(typed.len()) <= allowed)?;
        Some((strsim::osa_distance(&typed, &folded), candidate))
            .filter(|(distance, _)| *distance <= allowed)
    };
    candidates
        .into_iter()
        .filter_map(slips)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few names, and how many more there are.
pub fn some_of(names: &[&str]) -> String {
    const SHOWN: usize = 3;
    match names.len().checked_sub(SHOWN) {
        Some(more @ 1..) => format!("{} and {more} more", names[..SHOWN].join(", ")),
        _ => names.join(", "),
    }
}

/// A short stand-in for a value, for the plugin to hand back. It is never stored.
pub fn fingerprint(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// A Markdown title, then a line for each note that has a value.
pub fn heading(title: &str, notes: &[(&str, String)]) -> String {
    let lines = notes
        .iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(label, value)| format!("\n{label}: {}", one_line(value)));
    format!("# {}{}", one_line(title), lines.collect::<String>())
}
