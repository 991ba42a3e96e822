//! Rules that are written as data: `permissions.deny`, `permissions.ask` and `deniedUrls`. They only
//! take away, so they need no trust. A hook's `if` is matched by the same code.
//!
//! | File | Job |
//! |---|---|
//! | `load` | Reads the rules from the settings files |
//! | `managed` | Names what Copilot's managed settings restrict, and jumpseat does not obey |
//! | `access` | Lists what a tool call does: its commands, files and addresses |
//! | `pattern` | Matches one rule against one of those |
//! | `command`, `path`, `url` | Match the text in a rule's parentheses |
//! | `origin` | Where a rule is written, which changes what it covers |

mod access;
mod command;
mod load;
mod managed;
mod origin;
mod path;
mod pattern;
mod url;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use load::{Permissions, load};
pub use managed::FILE_NAME as MANAGED_FILE;

use crate::tools::View;
use crate::workspace::Workspace;
use access::Access;
use origin::{Origin, Usage};
use pattern::{Pattern, split_rules};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PermissionRule")]
pub struct Rule {
    /// The file that holds it.
    pub path: String,
    pub list: List,
    /// As it is written.
    pub rule: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PermissionList")]
pub enum List {
    #[serde(rename = "permissions.deny")]
    Deny,
    #[serde(rename = "permissions.ask")]
    Ask,
    #[serde(rename = "deniedUrls")]
    DeniedUrls,
}

impl List {
    /// The keys that lead to it in a settings file.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Deny => &["permissions", "deny"],
            Self::Ask => &["permissions", "ask"],
            Self::DeniedUrls => &["deniedUrls"],
        }
    }

    pub fn name(self) -> String {
        self.keys().join(".")
    }
}

impl Rule {
    fn pattern(&self) -> Pattern {
        match self.list {
            List::DeniedUrls => Pattern::of_url(&self.rule),
            List::Deny | List::Ask => Pattern::parse(&self.rule),
        }
    }

    /// Whether it takes files out of an earlier rule.
    pub fn is_exception(&self) -> bool {
        self.pattern().is_exception()
    }

    fn origin<'a>(&self, workspace: &'a Workspace) -> Origin<'a> {
        let usage = if self.path.ends_with(MANAGED_FILE) {
            Usage::Managed
        } else if self.list == List::Ask {
            Usage::Ask
        } else {
            Usage::Deny
        };
        Origin::of(workspace, &self.path, usage)
    }

    /// Whether it could match some call of the tool that `view` shows.
    pub fn concerns(&self, workspace: &Workspace, view: &View) -> bool {
        let (pattern, origin) = (self.pattern(), self.origin(workspace));
        let accesses = Access::all_of(workspace, view);
        let mut accesses = accesses.iter();
        accesses.any(|access| pattern.concerns(view, access, &origin))
    }
}

/// The rules that match a call, each once.
pub fn matching<'a>(workspace: &Workspace, rules: &'a [Rule], view: &View) -> Vec<&'a Rule> {
    let accesses = Access::all_of(workspace, view);
    // Each match, with the place of its access.
    let mut matches: Vec<(&Rule, usize)> = Vec::new();
    for rule in rules {
        let pattern = rule.pattern();
        for place in pattern.matched_among(view, &accesses, &rule.origin(workspace)) {
            if pattern.is_exception() {
                matches.retain(|(earlier, its_place)| {
                    (&earlier.path, earlier.list, *its_place) != (&rule.path, rule.list, place)
                });
            } else {
                matches.push((rule, place));
            }
        }
    }
    let mut matched: Vec<&Rule> = matches.into_iter().map(|(rule, _)| rule).collect();
    matched.dedup();
    matched
}

/// Whether a call meets the `if` of a hook in the file `path`. In doubt it does, so that the hook runs.
pub fn meets_condition(workspace: &Workspace, path: &str, condition: &str, view: &View) -> bool {
    let origin = Origin::of(workspace, path, Usage::Condition);
    let accesses = Access::all_of(workspace, view);
    let mut patterns = split_rules(condition).into_iter().map(Pattern::parse);
    patterns.any(|pattern| !pattern.matched_among(view, &accesses, &origin).is_empty())
}

pub fn names_tool(rule: &str, view: &View) -> bool {
    let mut patterns = split_rules(rule).into_iter().map(Pattern::parse);
    patterns.any(|pattern| pattern.names_tool(view))
}

/// What is wrong with a rule's text, as the end of a sentence about it.
pub fn fault_in(rule: &str) -> Option<String> {
    if split_rules(rule).len() > 1 {
        return Some("is read as several rules, which only jumpseat does".to_owned());
    }
    Pattern::parse(rule).fault
}
