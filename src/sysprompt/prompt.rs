//! The system prompt while rules work on it.

use super::rule::{Mode, Rule, Side};

/// The base prompt is kept apart from what surrounds it, so that `preserveDynamic` finds it
/// after any other rule.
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
        let first = system.first().map_or("", String::as_str);
        let after = system.get(1..).unwrap_or_default();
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

    pub fn apply(&mut self, rule: &Rule, mode: Mode, text: String) {
        match mode {
            Mode::Append if rule.position == Some(Side::Start) => self.before.insert(0, text),
            Mode::Append => self.after.push(text),
            Mode::Replace if rule.preserve_dynamic => self.base = text,
            Mode::Replace => {
                *self = Self::new(&[text], &[]);
                self.has_dynamic = false;
            }
        }
    }

    /// Without empty elements, which some providers reject.
    pub fn into_elements(self) -> Vec<String> {
        let mut elements = self.before;
        elements.push(self.base + &self.dynamic);
        elements.extend(self.after);
        elements.retain(|element| !element.is_empty());
        elements
    }
}
