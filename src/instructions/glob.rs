//! One `applyTo` pattern. Compiling a glob costs more than all else in a request, so most paths are decided without.

use std::sync::OnceLock;

use globset::{Glob, GlobBuilder, GlobMatcher};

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
        let positive = written
            .strip_prefix('!')
            .filter(|rest| !rest.starts_with('('));
        let relative = positive
            .unwrap_or(written)
            .trim_start()
            .trim_start_matches("./");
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
        if glob.contains(['{', '}', '[', '\\']) {
            build(&glob).map_err(|error| error.kind().to_string())?;
        }
        Ok(Self {
            written: written.to_owned(),
            subtracts: positive.is_some(),
            glob,
            shortcut: OnceLock::new(),
            compiled: OnceLock::new(),
        })
    }

    pub fn is_everything(&self) -> bool {
        !self.subtracts && matches!(self.glob.as_str(), "**/**" | "**/*")
    }

    /// Whether the glob matches `path`, which is relative to the project root. `subtracts` plays no part.
    pub fn matches(&self, path: &str) -> bool {
        match self.shortcut.get_or_init(|| Shortcut::of(&self.glob)) {
            Shortcut::Endings(endings) => endings.iter().any(|ending| path.ends_with(ending)),
            Shortcut::Needs(needs) => {
                let compile = || build(&self.glob).ok().map(|glob| glob.compile_matcher());
                needs
                    .iter()
                    .all(|choices| choices.iter().any(|text| path.contains(text)))
                    && self
                        .compiled
                        .get_or_init(compile)
                        .as_ref()
                        .is_some_and(|matcher| matcher.is_match(path))
            }
        }
    }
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
        Self::endings(glob).map_or_else(|| Self::Needs(Self::needs(glob)), Self::Endings)
    }

    /// For `**/*.ts` and `**/*.{ts,tsx}`, which are most patterns.
    fn endings(glob: &str) -> Option<Vec<String>> {
        let tail = glob.strip_prefix("**/*")?.trim_start_matches('*');
        let (stem, group) = tail
            .strip_suffix('}')
            .and_then(|open| open.split_once('{'))
            .unwrap_or((tail, ""));
        let is_plain = |text: &str| !text.contains(['*', '?', '[', '{', '}', '\\', '/']);
        (!stem.is_empty() && is_plain(stem) && is_plain(group)).then(|| {
            group
                .split(',')
                .map(|choice| format!("{stem}{choice}"))
                .collect()
        })
    }

    /// The literal parts before the first class, escape or nested group.
    fn needs(glob: &str) -> Vec<Vec<String>> {
        let literals = |text: &str| {
            text.split(['*', '?', '/'])
                .filter(|part| !part.is_empty())
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        let mut rest = glob.split(['[', '\\']).next().unwrap_or_default();
        let mut needs = Vec::new();
        loop {
            let (plain, after) = rest.split_once('{').unwrap_or((rest, ""));
            needs.extend(literals(plain).into_iter().map(|literal| vec![literal]));
            let Some((group, after)) = after
                .split_once('}')
                .filter(|(group, _)| !group.contains('{'))
            else {
                return needs;
            };
            needs.push(
                group
                    .split(',')
                    .map(|choice| {
                        literals(choice)
                            .into_iter()
                            .max_by_key(String::len)
                            .unwrap_or_default()
                    })
                    .collect(),
            );
            rest = after;
        }
    }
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
