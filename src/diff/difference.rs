//! One line of the report.

use schemars::JsonSchema;
use serde::Serialize;

use crate::approval::Entry;

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Difference {
    pub kind: Kind,
    pub path: String,
    pub change: ChangeType,
    /// The entry, without secrets. Empty for a script.
    pub text: String,
    /// What a changed entry was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<String>,
    /// Whether it lets something run that did not before.
    pub runs: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Hook,
    /// A script or data file that a hook or server reaches.
    Script,
    Server,
    Plugin,
    Agent,
    /// A permission rule.
    Rule,
    Setting,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ChangeType {
    Added,
    Changed,
    Removed,
    Widened,
}

impl Difference {
    pub(super) fn new(kind: Kind, path: &str, change: ChangeType, text: String) -> Self {
        let is_code = matches!(
            kind,
            Kind::Hook | Kind::Script | Kind::Server | Kind::Plugin
        );
        Self {
            kind,
            path: path.to_owned(),
            change,
            text,
            earlier: None,
            runs: is_code && change != ChangeType::Removed,
        }
    }
}

/// An entry that goes, and one of its name that comes, are one change.
pub fn differences(
    kind: Kind,
    path: &str,
    mut before: Vec<Entry>,
    after: Vec<Entry>,
) -> Vec<Difference> {
    let mut added = Vec::new();
    for entry in after {
        match before.iter().position(|old| old.version == entry.version) {
            Some(same) => drop(before.remove(same)),
            None => added.push(entry),
        }
    }
    let mut found = Vec::new();
    for entry in added {
        let earlier = before.iter().position(|old| old.name == entry.name);
        let earlier = earlier.map(|index| before.remove(index).public_text);
        let change = earlier
            .as_ref()
            .map_or(ChangeType::Added, |_| ChangeType::Changed);
        let mut difference = Difference::new(kind, path, change, entry.public_text);
        difference.runs &= !entry.is_off;
        difference.earlier = earlier;
        found.push(difference);
    }
    for entry in before {
        found.push(Difference::new(
            kind,
            path,
            ChangeType::Removed,
            entry.public_text,
        ));
    }
    found
}
