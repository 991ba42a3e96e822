//! One `applyTo` pattern. Compiling a glob costs more than all else in a request, so most paths
//! are decided without.

use std::borrow::Cow;
use std::sync::OnceLock;

use globset::{Glob, GlobBuilder, GlobMatcher};

use crate::sys::paths::{IGNORES_CASE, text_with_slashes};

const BRACE_GROUP_LIMIT: usize = 32;
const LENGTH_LIMIT: usize = 2048;

#[derive(Debug)]
pub struct Pattern {
    pub written: String,
    pub subtracts: bool,
    /// In globset's terms.
    glob: String,
    shortcut: OnceLock<Shortcut>,
    compiled: OnceLock<Option<GlobMatcher>>,
}

#[derive(Debug)]
enum Shortcut {
    /// A path matches exactly when it has one of these endings.
    Endings(Vec<String>),
    /// A matching path holds one text from each of these lists.
    Needs(Vec<Vec<String>>),
}

impl Pattern {
    /// An error says what is wrong with it.
    pub fn parse(written: &str) -> Result<Self, String> {
        // `!(a|b)` is an extended glob, not a subtraction.
        let subtracts = written.starts_with('!') && !written.starts_with("!(");
        let positive = if subtracts { &written[1..] } else { written };
        let positive = comparable_glob(positive);
        let relative = positive.trim_start().trim_start_matches("./");
        let glob = if relative.contains('/') {
            relative.to_owned()
        } else {
            format!("**/{relative}")
        };
        if glob.matches('{').count() > BRACE_GROUP_LIMIT {
            return Err(format!(
                "it has more than the limit of {BRACE_GROUP_LIMIT} brace groups"
            ));
        }
        if glob.len() > LENGTH_LIMIT {
            return Err(format!(
                "it is longer than the limit of {LENGTH_LIMIT} bytes"
            ));
        }
        // Only these characters can make a glob invalid.
        if glob.contains(['{', '}', '[', '\\']) {
            build(&glob).map_err(|error| error.kind().to_string())?;
        }
        Ok(Self {
            written: written.to_owned(),
            subtracts,
            glob,
            shortcut: OnceLock::new(),
            compiled: OnceLock::new(),
        })
    }

    pub fn is_everything(&self) -> bool {
        !self.subtracts && matches!(self.glob.as_str(), "**/**" | "**/*")
    }

    /// Whether the glob matches `path`, which is relative to the project root. `subtracts` plays no
    /// part.
    pub fn matches(&self, path: &str) -> bool {
        let path = &*folded(path);
        match self.shortcut.get_or_init(|| Shortcut::of(&self.glob)) {
            Shortcut::Endings(endings) => endings.iter().any(|ending| path.ends_with(ending)),
            Shortcut::Needs(needs) => {
                for choices in needs {
                    if !choices.iter().any(|text| path.contains(text)) {
                        return false;
                    }
                }
                self.matches_compiled(path)
            }
        }
    }

    fn matches_compiled(&self, path: &str) -> bool {
        let compiled = self.compiled.get_or_init(|| {
            let glob = build(&self.glob).ok()?;
            Some(glob.compile_matcher())
        });
        compiled
            .as_ref()
            .is_some_and(|matcher| matcher.is_match(path))
    }
}

fn folded(text: &str) -> Cow<'_, str> {
    if IGNORES_CASE {
        text.to_lowercase().into()
    } else {
        text.into()
    }
}

/// Where `\` separates folders it does so in a pattern too, unless that escapes a bracket with it.
fn comparable_glob(glob: &str) -> String {
    let has_escapes = ["\\[", "\\{", "\\("]
        .iter()
        .any(|escape| glob.contains(escape));
    let glob = if has_escapes {
        glob.into()
    } else {
        text_with_slashes(glob)
    };
    folded(&glob).into_owned()
}

fn build(glob: &str) -> Result<Glob, globset::Error> {
    GlobBuilder::new(glob)
        .literal_separator(true)
        .backslash_escape(true)
        .empty_alternates(true)
        .build()
}

impl Shortcut {
    fn of(glob: &str) -> Self {
        match Self::endings(glob) {
            Some(endings) => Self::Endings(endings),
            None => Self::Needs(Self::needs(glob)),
        }
    }

    /// For `**/*.ts` and `**/*.{ts,tsx}`, which are most patterns. The second gives `.ts` and
    /// `.tsx`.
    fn endings(glob: &str) -> Option<Vec<String>> {
        let tail = glob.strip_prefix("**/*")?.trim_start_matches('*');
        let (stem, group) = match tail.strip_suffix('}') {
            Some(unclosed) => unclosed.split_once('{')?,
            None => (tail, ""),
        };
        if stem.is_empty() || !is_plain(stem) || !is_plain(group) {
            return None;
        }
        let endings = group.split(',').map(|choice| format!("{stem}{choice}"));
        Some(endings.collect())
    }

    /// The literal parts before the first class, escape or nested group. `src/**/*.{ts,js}` gives
    /// `[["src"], ["."], ["ts", "js"]]`.
    fn needs(glob: &str) -> Vec<Vec<String>> {
        let mut rest = glob.split(['[', '\\']).next().unwrap_or_default();
        let mut needs = Vec::new();
        loop {
            let (before_group, from_group) = rest.split_once('{').unwrap_or((rest, ""));
            for literal in literals(before_group) {
                needs.push(vec![literal.to_owned()]);
            }
            let Some((group, after_group)) = from_group.split_once('}') else {
                return needs;
            };
            if group.contains('{') {
                return needs;
            }
            needs.push(group.split(',').map(longest_literal).collect());
            rest = after_group;
        }
    }
}

fn is_plain(text: &str) -> bool {
    !text.contains(['*', '?', '[', '{', '}', '\\', '/'])
}

fn literals(glob: &str) -> impl Iterator<Item = &str> {
    glob.split(['*', '?', '/']).filter(|part| !part.is_empty())
}

/// Empty when there is none, which every path holds.
fn longest_literal(glob: &str) -> String {
    let longest = literals(glob).max_by_key(|literal| literal.len());
    longest.unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1500, ..crate::seeded() })]

        #[test]
        fn shortcuts_agree_with_plain_globset(
            written in r"(\*\*/\*|\*\*/|\*|\*\*)?(a|b|\.|/|\*|\*\*|\*\*/|\?|,|\[ab\]|\[!a\]|\\a|\{a,b\}|\{,a\}|\{a/\*\*,\*b\}|\{a,\{b,\.a\}\}){0,4}",
            paths in prop::collection::vec(r"([ab]{1,2}/){0,2}\.?[ab,]{1,2}(\.[ab]{1,2})?", 30),
        ) {
            let Ok(pattern) = Pattern::parse(&written) else { return Ok(()) };
            let plain = build(&pattern.glob).unwrap().compile_matcher();
            for path in paths {
                prop_assert_eq!(pattern.matches(&path), plain.is_match(&path), "{} on {}", written, path);
            }
        }
    }
}
