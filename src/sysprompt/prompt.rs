//! The system prompt while rules work on it.

use super::rule::{Mode, Rule, Side};
use super::sections::{self, Topic};
use crate::size::Item;
use crate::workspace::Workspace;

/// The base prompt is kept apart from what surrounds it, so that `preserveDynamic` finds it
/// after any other rule.
pub struct Prompt {
    before: Vec<Piece>,
    base: Piece,
    /// The rest of the base prompt's element.
    dynamic: String,
    after: Vec<Piece>,
    /// Whether what OpenCode added, AGENTS.md among it, is still there.
    pub has_dynamic: bool,
}

pub struct Piece {
    pub text: String,
    /// The rule that gave it, as a report names that. `None` for OpenCode's text.
    pub rule: Option<String>,
}

impl Piece {
    fn of_host(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            rule: None,
        }
    }

    fn sizes(&self, workspace: &Workspace, first: Topic) -> Vec<Item> {
        match &self.rule {
            Some(rule) => vec![Item::of_text(rule, &self.text)],
            None => sections::sizes(workspace, &self.text, first),
        }
    }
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
            base: Piece::of_host(base),
            dynamic: dynamic.to_owned(),
            after: after.iter().map(|text| Piece::of_host(text)).collect(),
            has_dynamic: true,
        }
    }

    pub fn apply(&mut self, rule: &Rule, mode: Mode, piece: Piece) {
        match mode {
            Mode::Append if rule.position == Some(Side::Start) => self.before.insert(0, piece),
            Mode::Append => self.after.push(piece),
            Mode::Replace if rule.preserve_dynamic() => self.base = piece,
            Mode::Replace => {
                *self = Self::new(&[], &[]);
                self.base = piece;
                self.has_dynamic = false;
            }
        }
    }

    /// Leaves a section of OpenCode's text out.
    pub fn remove(&mut self, topic: Topic) {
        self.dynamic = sections::without(&self.dynamic, topic);
        for piece in self.after.iter_mut().filter(|piece| piece.rule.is_none()) {
            piece.text = sections::without(&piece.text, topic);
        }
    }

    pub fn sizes(&self, workspace: &Workspace) -> Vec<Item> {
        let mut items = self.base.sizes(workspace, Topic::Base);
        items.extend(sections::sizes(workspace, &self.dynamic, Topic::Other));
        for piece in self.before.iter().chain(&self.after) {
            items.extend(piece.sizes(workspace, Topic::Other));
        }
        items
    }

    /// Without empty elements, which some providers reject.
    pub fn into_elements(self) -> Vec<String> {
        let mut elements = Vec::from_iter(self.before.into_iter().map(|piece| piece.text));
        elements.push(self.base.text + &self.dynamic);
        elements.extend(self.after.into_iter().map(|piece| piece.text));
        elements.retain(|element| !element.is_empty());
        elements
    }
}
