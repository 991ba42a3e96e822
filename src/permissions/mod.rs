//! Rules that are written as data: `permissions.deny`, `permissions.ask` and `deniedUrls`. They only
//! take away, so they need no trust. A hook's `if` is matched by the same code.
//!
//! | File | Job |
//! |---|---|
//! | `load` | Reads the rules from the settings files |
//! | `managed` | Names what Copilot's managed settings restrict, and jumpseat does not obey |
//! | `access` | Lists what a tool call does: its commands, files and addresses |
//! | `pattern`, `url` | Match one rule against one of those |

mod access;
mod load;
mod managed;
mod pattern;
mod url;

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use load::{Permissions, load};
pub use managed::FILE_NAME as MANAGED_FILE;

use crate::tools::View;
use crate::workspace::Workspace;
use access::Access;
use pattern::{Pattern, Scope, Usage};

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

    fn scope<'a>(&self, workspace: &'a Workspace) -> Scope<'a> {
        let usage = if self.path.ends_with(MANAGED_FILE) {
            Usage::Managed
        } else if self.list == List::Ask {
            Usage::Ask
        } else {
            Usage::Deny
        };
        scope_of_file(workspace, &self.path, usage)
    }

    /// Whether it could match some call of the tool that `view` shows.
    pub fn concerns(&self, workspace: &Workspace, view: &View) -> bool {
        let (pattern, scope) = (self.pattern(), self.scope(workspace));
        let accesses = Access::all_of(workspace, view);
        let mut accesses = accesses.iter();
        accesses.any(|access| pattern.concerns(view, access, &scope))
    }
}

/// The rules that match a call, each once.
pub fn matching<'a>(workspace: &Workspace, rules: &'a [Rule], view: &View) -> Vec<&'a Rule> {
    let accesses = Access::all_of(workspace, view);
    // Each match, with the place of its access.
    let mut matches: Vec<(&Rule, usize)> = Vec::new();
    for rule in rules {
        let pattern = rule.pattern();
        for place in pattern.matched_among(view, &accesses, &rule.scope(workspace)) {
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
    let scope = scope_of_file(workspace, path, Usage::Condition);
    let accesses = Access::all_of(workspace, view);
    let pattern = Pattern::parse(condition);
    !pattern.matched_among(view, &accesses, &scope).is_empty()
}

pub fn names_tool(rule: &str, view: &View) -> bool {
    Pattern::parse(rule).names_tool(view)
}

/// What is wrong with a rule's text, as the end of a sentence about it.
pub fn fault_in(rule: &str) -> Option<String> {
    Pattern::parse(rule).fault
}

fn scope_of_file<'a>(workspace: &'a Workspace, path: &str, usage: Usage) -> Scope<'a> {
    let file = workspace.path_shown_as(path);
    let mut above = file.full().ancestors();
    let claude_folder = above.find(|folder| folder.ends_with(".claude"));
    let project_folder = claude_folder
        .and_then(Path::parent)
        .filter(|folder| folder.starts_with(&workspace.root));
    let is_users = claude_folder == Some(&workspace.env.home.join(".claude"));
    let anchor = project_folder.or(claude_folder.filter(|_| is_users));
    Scope {
        workspace,
        usage,
        project: project_folder.unwrap_or(&workspace.root).to_owned(),
        slash_anchor: anchor.unwrap_or(&workspace.root).to_owned(),
    }
}
