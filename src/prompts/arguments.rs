//! What was typed after a prompt's name. Shell rules do not apply: `don't panic` and `fix #12` are plain text.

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

impl Arguments {
    pub fn parse(typed: &Typed, declared: &[&str]) -> Self {
        match typed {
            Typed::Text(text) => Self::from_text(text.trim(), declared),
            Typed::Words(words) => Self::from_words(words, declared),
            Typed::Named(values) => {
                let word = |(name, value): (&String, &Value)| {
                    let value = value
                        .as_str()
                        .map_or_else(|| value.to_string(), str::to_owned);
                    if name == "ARGUMENTS" {
                        value
                    } else {
                        format!("{name}={value}")
                    }
                };
                Self::from_words(
                    &values
                        .iter()
                        .filter(|(_, value)| !value.is_null())
                        .map(word)
                        .collect::<Vec<_>>(),
                    declared,
                )
            }
        }
    }

    fn from_words(words: &[String], declared: &[&str]) -> Self {
        let mut arguments = Self {
            all: words.join(" "),
            ..Self::default()
        };
        let free: Vec<&str> = words
            .iter()
            .map(String::as_str)
            .filter(|word| !arguments.assign(word, declared))
            .collect();
        Self {
            free: free.join(" "),
            ..arguments
        }
    }

    fn from_text(text: &str, declared: &[&str]) -> Self {
        let mut arguments = Self {
            all: text.to_owned(),
            ..Self::default()
        };
        let mut rest = text;
        while !rest.is_empty() {
            let word_end = rest.find(char::is_whitespace).unwrap_or(rest.len());
            let (assignment, end) = quoted_assignment(rest, word_end, declared)
                .unwrap_or_else(|| (rest[..word_end].to_owned(), word_end));
            let next = rest[end..].trim_start();
            if !arguments.assign(&assignment, declared) {
                arguments.free += &rest[..rest.len() - next.len()];
            }
            rest = next;
        }
        arguments.free.truncate(arguments.free.trim_end().len());
        arguments
    }

    /// A second value for a name is left as text, so that neither is lost.
    fn assign(&mut self, word: &str, declared: &[&str]) -> bool {
        let assignment = word
            .split_once('=')
            .filter(|(name, _)| declared.contains(name) && !self.named.contains_key(*name));
        assignment
            .map(|(name, value)| self.named.insert(name.to_owned(), value.to_owned()))
            .is_some()
    }
}

/// `name="two words"`, or `"name=two words"` as `opencode run` passes it on, without the quotes and with its length.
fn quoted_assignment(text: &str, word_end: usize, declared: &[&str]) -> Option<(String, usize)> {
    let (name, _) = text[..word_end].split_once('=')?;
    if name
        .strip_prefix('"')
        .is_some_and(|name| declared.contains(&name))
    {
        return run_quoted(text);
    }
    let value_start = name.len() + 1;
    let (value, length) = quoted(&text[value_start..]).filter(|_| declared.contains(&name))?;
    Some((format!("{name}={value}"), value_start + length))
}

/// What stands between a leading quote and the one that ends a word, and the length with the quotes.
fn quoted(text: &str) -> Option<(&str, usize)> {
    let open = text.chars().next()?;
    let close = match open {
        '"' | '\'' => open,
        '“' => '”',
        _ => return None,
    };
    let inner = &text[open.len_utf8()..];
    let ends_word = |at: usize| {
        inner[at + close.len_utf8()..]
            .chars()
            .next()
            .is_none_or(char::is_whitespace)
    };
    let mut ends = inner
        .match_indices(close)
        .map(|(at, _)| at)
        .filter(|at| ends_word(*at));
    let end = ends
        .clone()
        .find(|at| !inner[..*at].ends_with('\\'))
        .or_else(|| ends.next())?;
    Some((&inner[..end], open.len_utf8() + end + close.len_utf8()))
}

/// A word that `opencode run` wrapped in quotes because it held a space, as it was typed, and its length here.
pub fn run_quoted(text: &str) -> Option<(String, usize)> {
    quoted(text)
        .filter(|_| text.starts_with('"'))
        .map(|(inner, length)| (inner.replace("\\\"", "\""), length))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(text: &str) -> Arguments {
        Arguments::parse(&Typed::Text(text.to_owned()), &["A", "AB"])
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
        fn no_letter_is_lost(text in "(A=|AB=|[x \"'\\\\=é]){0,16}") {
            let parsed = parse(&text);
            let kept: String = parsed.named.values().chain([&parsed.free]).map(String::as_str).collect();
            prop_assert_eq!(kept.matches(['x', 'é']).count(), text.matches(['x', 'é']).count());
        }
    }
}
