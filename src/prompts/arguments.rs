//! What was typed after a prompt's name. Shell rules do not apply: `don't panic` and `fix #12` are
//! plain text.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a string, a list of strings or an object")]
pub enum Typed {
    /// As typed after a slash command.
    Text(String),
    /// Already split, by a shell.
    Words(Vec<String>),
    Named(Map<String, Value>),
}

impl Default for Typed {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Arguments {
    pub named: BTreeMap<String, String>,
    /// What is not a value for a declared name.
    pub free: String,
    /// Everything, for `$ARGUMENTS`.
    pub all: String,
}

/// The names that a prompt's placeholders have.
#[derive(Default)]
pub struct Declared<'a> {
    pub all: Vec<&'a str>,
    /// Those that `name: value` fills too. `file: a.rs is slow` is a sentence.
    pub inputs: Vec<&'a str>,
}

/// The start of a text, read as one word.
struct Word {
    /// Without its quotes.
    text: String,
    /// The bytes that it took, quotes included.
    length: usize,
}

impl Arguments {
    pub fn parse(typed: &Typed, declared: &Declared) -> Self {
        match typed {
            Typed::Text(text) => Self::from_text(text.trim(), declared),
            Typed::Words(words) => Self::from_words(words, declared),
            Typed::Named(values) => Self::from_words(&as_words(values), declared),
        }
    }

    fn from_words(words: &[String], declared: &Declared) -> Self {
        let mut arguments = Self::default();
        let mut free = Vec::new();
        let mut rest = words;
        while let Some((word, after)) = rest.split_first() {
            rest = after;
            let mut assignment = word.clone();
            if let Some((name, value)) = label_at(word, declared)
                && !arguments.named.contains_key(name)
            {
                let mut parts = vec![value];
                // The shell has split `name: two words`.
                while let Some((next, after)) = rest.split_first()
                    && value.is_empty()
                    && !starts_assignment(next, declared)
                {
                    parts.push(next);
                    rest = after;
                }
                assignment = format!("{name}={}", parts.join(" ").trim().trim_end_matches(','));
            }
            if !arguments.assign(&assignment, &declared.all) {
                free.push(word.as_str());
            }
        }
        arguments.free = free.join(" ");
        arguments.all = words.join(" ");
        arguments
    }

    /// With `NAME` declared, `fix NAME="a b" now` gives it `a b` and leaves `fix now` free.
    fn from_text(text: &str, declared: &Declared) -> Self {
        let mut arguments = Self::default();
        let mut rest = text;
        while !rest.is_empty() {
            let word =
                labelled_value(rest, declared).unwrap_or_else(|| first_word(rest, &declared.all));
            let next = rest[word.length..].trim_start();
            if !arguments.assign(&word.text, &declared.all) {
                // Free text keeps its quotes and the white space after it.
                arguments.free += &rest[..rest.len() - next.len()];
            }
            rest = next;
        }
        arguments.free.truncate(arguments.free.trim_end().len());
        arguments.all = text.to_owned();
        arguments
    }

    /// Takes `word` if it is `name=value` for a declared name, and says whether it did. A second
    /// value for a name is left as text, so that neither is lost.
    fn assign(&mut self, word: &str, declared: &[&str]) -> bool {
        let Some((name, value)) = word.split_once('=') else {
            return false;
        };
        if !declared.contains(&name) || self.named.contains_key(name) {
            return false;
        }
        self.named.insert(name.to_owned(), value.to_owned());
        true
    }
}

/// `{"NAME": 1, "ARGUMENTS": "a b"}` gives `NAME=1` and `a b`.
fn as_words(values: &Map<String, Value>) -> Vec<String> {
    let mut words = Vec::new();
    for (name, value) in values {
        let value = match value {
            Value::Null => continue,
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        if name == "ARGUMENTS" {
            words.push(value);
        } else {
            words.push(format!("{name}={value}"));
        }
    }
    words
}

/// For `name: the rest`, where `name` is an input: those two parts.
fn label_at<'a>(text: &'a str, declared: &Declared) -> Option<(&'a str, &'a str)> {
    let name = text.split(char::is_whitespace).next()?.strip_suffix(':')?;
    let value = text[name.len() + 1..].trim_start();
    declared.inputs.contains(&name).then_some((name, value))
}

fn starts_assignment(text: &str, declared: &Declared) -> bool {
    let word = text.split(char::is_whitespace).next().unwrap_or(text);
    label_at(word, declared).is_some()
        || word
            .split_once('=')
            .is_some_and(|(name, _)| declared.all.contains(&name))
}

/// Reads `name: some words` as `name=some words`. Unless it is quoted, the value ends with its
/// line, or where another name gets one.
fn labelled_value(text: &str, declared: &Declared) -> Option<Word> {
    if let Some((unquoted, length)) = run_quoted(text) {
        let (name, value) = label_at(&unquoted, declared)?;
        return Some(Word {
            text: format!("{name}={value}"),
            length,
        });
    }
    let (name, rest) = label_at(text, declared)?;
    let value = quoted(rest).unwrap_or_else(|| {
        let mut length = 0;
        for word in rest.split_inclusive(char::is_whitespace) {
            if starts_assignment(word, declared) {
                break;
            }
            length += word.len();
            if word.ends_with('\n') {
                break;
            }
        }
        let text = rest[..length].trim_end().trim_end_matches(',');
        Word {
            text: quoted(text).map_or(text.to_owned(), |inner| inner.text),
            length,
        }
    });
    Some(Word {
        text: format!("{name}={}", value.text),
        length: text.len() - rest.len() + value.length,
    })
}

/// A word ends at white space, unless it gives a declared name a quoted value.
fn first_word(text: &str, declared: &[&str]) -> Word {
    let length = text.find(char::is_whitespace).unwrap_or(text.len());
    let plain = &text[..length];
    if let Some((name, _)) = plain.split_once('=')
        && let Some(word) = quoted_assignment(text, name, declared)
    {
        return word;
    }
    Word {
        text: plain.to_owned(),
        length,
    }
}

/// Reads `name="two words"`, or `"name=two words"` as `opencode run` passes it on. `name` is all
/// of `text` before its first `=`.
fn quoted_assignment(text: &str, name: &str, declared: &[&str]) -> Option<Word> {
    if let Some(name) = name.strip_prefix('"')
        && declared.contains(&name)
    {
        let (text, length) = run_quoted(text)?;
        return Some(Word { text, length });
    }
    if !declared.contains(&name) {
        return None;
    }
    let value_start = name.len() + 1;
    let value = quoted(&text[value_start..])?;
    Some(Word {
        text: format!("{name}={}", value.text),
        length: value_start + value.length,
    })
}

/// Reads from a leading quote to the one that ends a word: `'it's fine' now` gives `it's fine`.
fn quoted(text: &str) -> Option<Word> {
    let open = text.chars().next()?;
    let close = match open {
        '"' | '\'' => open,
        '“' => '”',
        _ => return None,
    };
    let inner = &text[open.len_utf8()..];
    let end = closing_quote(inner, close)?;
    Some(Word {
        text: inner[..end].to_owned(),
        length: open.len_utf8() + end + close.len_utf8(),
    })
}

/// A quote after a backslash closes the text only when no other does, as in `"C:\a b\"`.
fn closing_quote(text: &str, close: char) -> Option<usize> {
    let mut first_escaped = None;
    for (at, quote) in text.match_indices(close) {
        let after = &text[at + quote.len()..];
        let ends_word = after.is_empty() || after.starts_with(char::is_whitespace);
        if !ends_word {
            continue;
        }
        if !text[..at].ends_with('\\') {
            return Some(at);
        }
        if first_escaped.is_none() {
            first_escaped = Some(at);
        }
    }
    first_escaped
}

/// A word that `opencode run` wrapped in quotes because it held a space: as it was typed, and its
/// length in `text`.
pub fn run_quoted(text: &str) -> Option<(String, usize)> {
    if !text.starts_with('"') {
        return None;
    }
    let word = quoted(text)?;
    Some((word.text.replace("\\\"", "\""), word.length))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(text: &str) -> Arguments {
        let declared = Declared {
            all: vec!["A", "AB"],
            inputs: vec!["A", "AB"],
        };
        Arguments::parse(&Typed::Text(text.to_owned()), &declared)
    }

    #[test]
    fn typed_text() {
        type Named = &'static [(&'static str, &'static str)];
        let cases: &[(&str, Named, &str)] = &[
            ("A=1 AB=2", &[("A", "1"), ("AB", "2")], ""),
            (
                "don't panic A='it's fine' fix #12",
                &[("A", "it's fine")],
                "don't panic fix #12",
            ),
            (r#"x=1 A="C:\a b\" y"#, &[("A", r"C:\a b\")], "x=1 y"),
            (
                r#""A=say \"hi\" now" AB=“b c”"#,
                &[("A", r#"say "hi" now"#), ("AB", "b c")],
                "",
            ),
            (r#"A="open AB="#, &[("A", "\"open"), ("AB", "")], ""),
            ("A=1 A=2", &[("A", "1")], "A=2"),
            (
                "A: two words, AB: 1\nnote: be brief",
                &[("A", "two words"), ("AB", "1")],
                "note: be brief",
            ),
            (r#"A: "x y" now AB:1"#, &[("A", "x y")], "now AB:1"),
            (r#""A: x y" AB=2"#, &[("A", "x y"), ("AB", "2")], ""),
            (r#"A: "x y", AB: 2"#, &[("A", "x y"), ("AB", "2")], ""),
            ("A: 1 A: 2", &[("A", "1")], "A: 2"),
        ];
        for (text, named, free) in cases {
            let parsed = parse(text);
            let found: Vec<_> = parsed
                .named
                .iter()
                .map(|(name, value)| (name.as_str(), value.as_str()))
                .collect();
            assert_eq!(
                (found.as_slice(), parsed.free.as_str()),
                (*named, *free),
                "{text}"
            );
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn text_without_a_declared_name_is_untouched(text in "[b-z =\"'“”\\\\#$`!\n\té]{0,40}") {
            let parsed = parse(&text);
            prop_assert_eq!((parsed.free.as_str(), parsed.named.len()), (text.trim(), 0));
        }

        #[test]
        fn a_quoted_value_comes_back_whole(before in "([a-z'#]{1,5} )?", value in "[a-z '=#$]{0,12}", after in "( [a-z\"]{1,5})?") {
            let parsed = parse(&format!("{before}A=\"{value}\"{after}"));
            prop_assert_eq!(&parsed.named["A"], &value);
            prop_assert_eq!(parsed.free, format!("{before}{}", after.trim()).trim().to_owned());
        }

        #[test]
        fn no_letter_is_lost(text in "(A=|AB=|A: |[x \"'\\\\=é]){0,16}") {
            let parsed = parse(&text);
            let kept: String = parsed.named.values().chain([&parsed.free]).map(String::as_str).collect();
            prop_assert_eq!(kept.matches(['x', 'é']).count(), text.matches(['x', 'é']).count());
        }
    }
}
