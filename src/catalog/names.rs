//! Looking an entry up by any name that it answers to.

use std::collections::HashMap;

use super::{Entry, Item};

/// Indexes into a catalog's entries. Each name leads to the first entry that has it.
#[derive(Default)]
pub(super) struct NameIndex {
    any_file: HashMap<String, usize>,
    active_file: HashMap<String, usize>,
    active_alias: HashMap<String, usize>,
    active_loosely: HashMap<String, usize>,
}

impl NameIndex {
    pub fn of<T: Item>(entries: &[Entry<T>]) -> Self {
        let mut names = Self::default();
        for (index, entry) in entries.iter().enumerate() {
            let name = &entry.name;
            names.any_file.entry(name.clone()).or_insert(index);
            let Some(item) = entry.active() else {
                continue;
            };
            names.active_file.entry(name.clone()).or_insert(index);
            names.active_loosely.entry(loose(name)).or_insert(index);
            if let Some(qualified) = item.qualified_name() {
                names.active_alias.entry(qualified).or_insert(index);
            }
            if let Some(alias) = item.alias() {
                names.active_alias.entry(alias.to_owned()).or_insert(index);
                names.active_loosely.entry(loose(alias)).or_insert(index);
            }
        }
        names
    }

    pub fn active(&self, name: &str) -> Option<usize> {
        let exact = self.active_file.get(name).or(self.active_alias.get(name));
        exact
            .or_else(|| self.active_loosely.get(&loose(name)))
            .copied()
    }

    pub fn is_active_file(&self, name: &str) -> bool {
        self.active_file.contains_key(name)
    }

    pub fn any(&self, name: &str) -> Option<usize> {
        self.any_file.get(name).copied()
    }
}

pub(super) fn loose(name: &str) -> String {
    command_name(name).to_lowercase()
}

/// A name as it can be typed after `/`, by VS Code's rule: `Fix it (fast)` is `Fix-it-fast`.
pub fn command_name(name: &str) -> String {
    let is_separator =
        |character: char| !character.is_alphanumeric() && !"_-.:".contains(character);
    let words: Vec<&str> = name
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .collect();
    words.join("-")
}
