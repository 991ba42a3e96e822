//! How one part on disk differs from its active version.

use std::fmt;

use super::part::{Content, Key, Part};
use crate::hooks::{ActiveHook, Hook};
use crate::text::{fingerprint, summary};
use crate::workspace::Scope;

const LISTED_CHANGES: usize = 8;

/// At least one of the two is there.
#[derive(Clone, Debug)]
pub struct Change {
    pub old: Option<Part>,
    pub new: Option<Part>,
}

impl Change {
    /// Each difference, in the order of `disk`. The removals come last.
    pub fn between(active: &[Part], disk: &[Part]) -> Vec<Self> {
        let mut changes = Vec::new();
        for new in disk {
            let old = Part::find(active, new.key());
            if old.is_none_or(|old| old != new && old.version() != new.version()) {
                let (old, new) = (old.cloned(), Some(new.clone()));
                changes.push(Self { old, new });
            }
        }
        for old in active {
            if Part::find(disk, old.key()).is_none() {
                let old = Some(old.clone());
                changes.push(Self { old, new: None });
            }
        }
        changes
    }

    /// The new version, or else the one that was removed.
    pub fn part(&self) -> &Part {
        let part = self.new.as_ref().or(self.old.as_ref());
        part.expect("a change has an old or a new part")
    }

    pub fn key(&self) -> Key<'_> {
        self.part().key()
    }

    pub fn has_scope(&self, scope: Scope) -> bool {
        let mut both = self.old.iter().chain(&self.new);
        both.any(|part| part.scope == scope)
    }

    pub fn old_version(&self) -> String {
        self.version_of(self.old.as_ref())
    }

    pub fn new_version(&self) -> String {
        self.version_of(self.new.as_ref())
    }

    /// A part's absence is a version too.
    fn version_of(&self, part: Option<&Part>) -> String {
        part.map_or_else(|| fingerprint(self.key()), Part::version)
    }

    pub fn id(&self) -> String {
        fingerprint((self.old_version(), self.new_version()))
    }

    pub fn apply_to(&self, parts: &mut Vec<Part>) {
        let place = parts.iter().position(|part| part.key() == self.key());
        match (place, self.new.clone()) {
            (Some(place), Some(new)) => parts[place] = new,
            (Some(place), None) => drop(parts.remove(place)),
            (None, new) => parts.extend(new),
        }
    }

    /// Whether the new version has fewer guards, lacks a rule, or turns `protectHooks` off.
    pub fn loses_guard(&self) -> bool {
        let [old_guards, new_guards] = [&self.old, &self.new].map(|part| guards_of(part).len());
        let [old_rules, new_rules] =
            [&self.old, &self.new].map(|part| part.as_ref().map_or(&[][..], Part::rules));
        let [was_off, is_off] = [&self.old, &self.new].map(turns_protection_off);
        let mut added_rules = new_rules.iter().filter(|rule| !old_rules.contains(rule));
        new_guards < old_guards
            || old_rules.iter().any(|rule| !new_rules.contains(rule))
            || added_rules.any(|rule| rule.is_exception())
            || (is_off && !was_off)
    }

    /// The guards of the new version whose work no guard of the old version does.
    pub fn new_guards(&self) -> Vec<ActiveHook> {
        let old = self.old.as_ref().map(|old| old.moved_to(&self.part().root));
        let old_guards = guards_of(&old);
        let mut guards = guards_of(&self.new);
        guards.retain(|new| {
            !old_guards
                .iter()
                .any(|old| do_the_same(&old.hook, &new.hook))
        });
        guards.into_iter().cloned().collect()
    }
}

fn guards_of(part: &Option<Part>) -> Vec<&ActiveHook> {
    let hooks = part.iter().flat_map(Part::hooks);
    let hooks = hooks.map(|pinned| &pinned.active);
    hooks.filter(|active| active.hook.is_guard()).collect()
}

fn turns_protection_off(part: &Option<Part>) -> bool {
    match part.as_ref().map(|part| &part.content) {
        Some(Content::Settings(settings)) => settings.protect_hooks == Some(false),
        _ => false,
    }
}

fn do_the_same(old: &Hook, new: &Hook) -> bool {
    let mut new = new.clone();
    new.timeout_sec = old.timeout_sec;
    new.format.clone_from(&old.format);
    new.blocked.clone_from(&old.blocked);
    *old == new
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = match (&self.old, &self.new) {
            (None, _) => "added",
            (_, None) => "removed",
            _ => "changed",
        };
        let (kind, path) = self.key();
        write!(
            formatter,
            "the {kind} of {} were {verb}",
            summary(path, 200)
        )
    }
}

/// The first few, on one line.
pub fn listed(changes: &[impl ToString]) -> String {
    let mut parts = Vec::new();
    for change in changes.iter().take(LISTED_CHANGES) {
        parts.push(change.to_string());
    }
    if changes.len() > LISTED_CHANGES {
        parts.push(format!("and {} more", changes.len() - LISTED_CHANGES));
    }
    parts.join("; ")
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// A hook file at `root`, with an event and a command for each hook.
    fn hooks(root: &str, entries: &[(&str, &str)]) -> Option<Part> {
        let hook = |(event, command): &(&str, &str)| {
            json!({
                "path": "h.json", "event": event, "pascal": false, "command": command,
                "cwd": root, "env": {}, "timeoutSec": 1, "files": {format!("{root}/g.sh"): "1"},
            })
        };
        let hooks: Value = entries.iter().map(hook).collect();
        let part = json!({"path": "h.json", "scope": "project", "root": root, "hooks": hooks});
        Some(serde_json::from_value(part).unwrap())
    }

    #[test]
    fn a_version_is_the_same_in_another_checkout() {
        let [main, tree] =
            ["/a", "/a/tree"].map(|root| hooks(root, &[("preToolUse", "x")]).unwrap());
        assert_eq!(main.version(), tree.version());
        assert_eq!(main.moved_to("/a/tree"), tree);
    }

    #[test]
    fn which_changes_lose_a_guard_and_which_bring_one() {
        let (guard, other, logger) = (("preToolUse", "a"), ("preToolUse", "b"), ("agentStop", "a"));
        for (old, new, loses, new_guards) in [
            (vec![guard, logger], vec![guard], false, 0),
            (vec![guard, logger], vec![logger], true, 0),
            (vec![guard], vec![other], false, 1),
            (vec![guard], vec![guard, other], false, 1),
        ] {
            let (old, new) = (hooks("/a", &old), hooks("/b", &new));
            let change = Change { old, new };
            assert_eq!(change.loses_guard(), loses);
            assert_eq!(change.new_guards().len(), new_guards);
        }
    }
}
