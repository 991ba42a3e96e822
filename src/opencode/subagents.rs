//! The patterns that hide the subagents that an agent may not start.
//!
//! Only denies may be registered, and one for each other agent would grow with the square of their
//! number. So names that start alike share a pattern.
//!
//! In OpenCode's patterns `*` is any text and `?` any one UTF-16 unit, and neither can be escaped.
//! `\` is the same as `/`, and `a *` also matches `a`.

use std::collections::HashMap;

const WILDCARDS: [char; 2] = ['*', '?'];

/// The agents that OpenCode can start as subagents.
pub struct Startable<'a> {
    /// Each name once, in order of its text.
    sorted: Vec<Name<'a>>,
    by_lower_case: HashMap<String, &'a str>,
}

struct Name<'a> {
    text: &'a str,
    /// Its place in the given list, which the patterns keep.
    place: usize,
}

/// The startable names that have one prefix.
struct Branch<'a> {
    /// Sorted, and never empty.
    names: &'a [Name<'a>],
    prefix: &'a str,
    /// What is left of each allowed name whose start the prefix matches.
    allowed_rests: Vec<&'a [u16]>,
}

impl<'a> Startable<'a> {
    pub fn new(names: &[&'a str]) -> Self {
        let mut sorted = Vec::new();
        let mut by_lower_case = HashMap::new();
        for (place, &text) in names.iter().enumerate() {
            sorted.push(Name { text, place });
            by_lower_case
                .entry(text.to_ascii_lowercase())
                .or_insert(text);
        }
        sorted.sort_by_key(|name| name.text);
        sorted.dedup_by_key(|name| name.text);
        Self {
            sorted,
            by_lower_case,
        }
    }

    /// The first name that differs from `written` at most in letter case.
    pub fn spelling_of(&self, written: &str) -> Option<&'a str> {
        self.by_lower_case
            .get(&written.to_ascii_lowercase())
            .copied()
    }

    /// Patterns that match the other names and no allowed one. Of `test`, `tester`, `triage`, `docs`
    /// and `deploy`, allowing `tester` gives `test`, `triage` and `d*`.
    ///
    /// No pattern tells `a?` from an allowed `ab`. Such a name stays in the model's sight, and the
    /// check before each call refuses it.
    pub fn patterns_for_all_but(&self, allowed: &[String]) -> Vec<String> {
        // A bare `*` takes the whole tool away, so it is for this case alone.
        if allowed.is_empty() {
            return vec!["*".to_owned()];
        }
        if self.sorted.is_empty() {
            return Vec::new();
        }
        let allowed: Vec<Vec<u16>> = allowed.iter().map(|name| units(name)).collect();
        let mut patterns = Vec::new();
        // Not recursion: the walk is as deep as a name is long.
        let mut pending = vec![Branch {
            names: &self.sorted,
            prefix: "",
            allowed_rests: allowed.iter().map(Vec::as_slice).collect(),
        }];
        while let Some(branch) = pending.pop() {
            let first = &branch.names[0];
            if branch.allowed_rests.is_empty() {
                if branch.names.len() == 1 {
                    patterns.push((first.place, narrowest_pattern(first.text)));
                    continue;
                }
                if !branch.prefix.ends_with(' ') {
                    patterns.push((first.place, narrowest_pattern(branch.prefix) + "*"));
                    continue;
                }
            }
            let prefix_is_allowed = branch.allowed_rests.iter().any(|rest| rest.is_empty());
            if first.text == branch.prefix && !prefix_is_allowed {
                patterns.push((first.place, narrowest_pattern(first.text)));
            }
            pending.extend(branch.children());
        }
        patterns.sort();
        patterns.into_iter().map(|(_, pattern)| pattern).collect()
    }
}

impl<'a> Branch<'a> {
    /// A branch for each character that follows the prefix.
    fn children(&self) -> Vec<Branch<'a>> {
        let start = self.prefix.len();
        let mut children = Vec::new();
        let mut names = self.names;
        while let Some(first) = names.first() {
            let Some(next) = first.text[start..].chars().next() else {
                names = &names[1..];
                continue;
            };
            let count = names.partition_point(|name| name.text[start..].starts_with(next));
            let prefix = &first.text[..start + next.len_utf8()];
            children.push(Branch {
                names: &names[..count],
                prefix,
                allowed_rests: self.allowed_rests_after(&prefix[start..]),
            });
            names = &names[count..];
        }
        children
    }

    fn allowed_rests_after(&self, character: &str) -> Vec<&'a [u16]> {
        let rests = self.allowed_rests.iter();
        if character.contains(WILDCARDS) {
            return rests.filter_map(|rest| rest.get(1..)).collect();
        }
        let units = units(character);
        rests
            .filter_map(|rest| rest.strip_prefix(&*units))
            .collect()
    }
}

/// Text as OpenCode compares it.
fn units(text: &str) -> Vec<u16> {
    text.replace('\\', "/").encode_utf16().collect()
}

/// A `*` cannot be written as itself, and `?` is the closest to it.
fn narrowest_pattern(text: &str) -> String {
    text.replace('*', "?")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// OpenCode's rule.
    fn matches(pattern: &str, name: &str) -> bool {
        fn matches_units(pattern: &[u16], name: &[u16]) -> bool {
            let Some((&first, rest)) = pattern.split_first() else {
                return name.is_empty();
            };
            if first == u16::from(b'*') {
                return (0..=name.len()).any(|skipped| matches_units(rest, &name[skipped..]));
            }
            !name.is_empty()
                && (first == u16::from(b'?') || first == name[0])
                && matches_units(rest, &name[1..])
        }
        let whole = |pattern: &str| matches_units(&units(pattern), &units(name));
        whole(pattern) || pattern.strip_suffix(" *").is_some_and(whole)
    }

    fn patterns(names: &[&str], allowed: &[&str]) -> Vec<String> {
        let allowed: Vec<String> = allowed.iter().map(|name| name.to_string()).collect();
        Startable::new(names).patterns_for_all_but(&allowed)
    }

    #[test]
    fn names_that_start_alike_share_a_pattern() {
        let names = ["test", "tester", "triage", "docs", "deploy"];
        assert_eq!(patterns(&names, &["tester"]), ["test", "triage", "d*"]);
        assert_eq!(patterns(&names, &[]), ["*"]);
        assert_eq!(patterns(&["a", "a b", "a c"], &["a"]), ["a b", "a c"]);
        assert_eq!(patterns(&["*", "a?", "ab"], &["ab"]), ["?"]);
    }

    #[test]
    fn a_very_long_name_is_walked() {
        let long = "a".repeat(200_000);
        assert_eq!(patterns(&[&long, "b"], &[&long]), ["b"]);
    }

    const NAME: &str = r"(a|a|a|b|b| |é|😀|/|\\|\*|\?){0,4}";

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1500, ..crate::seeded() })]

        #[test]
        fn the_patterns_match_every_other_name_and_no_allowed_one(
            names in prop::collection::vec(NAME, 1..30),
            picks in prop::collection::vec(any::<prop::sample::Index>(), 1..4),
            unknown in prop::collection::vec(NAME, 0..2),
        ) {
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            let mut allowed: Vec<&str> = picks.iter().map(|pick| *pick.get(&names)).collect();
            allowed.extend(unknown.iter().map(String::as_str));
            let patterns = patterns(&names, &allowed);
            let is_denied = |name: &str| patterns.iter().any(|pattern| matches(pattern, name));

            for name in &allowed {
                prop_assert!(!is_denied(name), "{:?} hide {:?}", patterns, name);
            }
            for name in &names {
                let narrowest = narrowest_pattern(name);
                if !allowed.iter().any(|allowed| matches(&narrowest, allowed)) {
                    prop_assert!(is_denied(name), "{:?} miss {:?}", patterns, name);
                }
            }
        }
    }
}
