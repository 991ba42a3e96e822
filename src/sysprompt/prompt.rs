//! The system prompt while rules work on it.

use super::config::{Mode, Rule, Side};

/// The base prompt is kept apart from what surrounds it, so that `preserveDynamic` finds it after any other rule.
pub struct Prompt {
    before: Vec<String>,
    base: String,
    /// The rest of the base prompt's element.
    dynamic: String,
    after: Vec<String>,
    /// Whether what OpenCode added, AGENTS.md among it, is still there.
    pub has_dynamic: bool,
}

impl Prompt {
    /// The base prompt is the first element, up to the first of `markers` that it holds.
    pub fn new(system: &[String], markers: &[&str]) -> Self {
        let (first, after) = system
            .split_first()
            .map_or(("", &[][..]), |(first, after)| (first.as_str(), after));
        let end = markers
            .iter()
            .filter(|marker| !marker.is_empty())
            .find_map(|marker| first.find(marker));
        let (base, dynamic) = first.split_at(end.unwrap_or(first.len()));
        Self {
            before: Vec::new(),
            base: base.to_owned(),
            dynamic: dynamic.to_owned(),
            after: after.to_vec(),
            has_dynamic: true,
        }
    }

    pub fn apply(&mut self, rule: &Rule, text: String) {
        match rule.mode {
            Mode::Append if rule.position == Some(Side::Start) => self.before.insert(0, text),
            Mode::Append => self.after.push(text),
            Mode::Replace if rule.preserve_dynamic => self.base = text,
            Mode::Replace => {
                *self = Self {
                    has_dynamic: false,
                    ..Self::new(&[text], &[])
                }
            }
        }
    }

    /// Without empty elements, which some providers reject.
    pub fn into_elements(self) -> impl Iterator<Item = String> {
        self.before
            .into_iter()
            .chain([self.base + &self.dynamic])
            .chain(self.after)
            .filter(|element| !element.is_empty())
    }
}
