//! One rule, such as `Bash(git push:*)`, and what it matches.

use serde_json::Value;
use std::cell::LazyCell;

use super::access::Access;
use super::command::{CommandPattern, Wildcards};
use super::origin::{Origin, Usage};
use super::path::{self, PathPattern};
use super::url::{matches_domain, matches_url};
use crate::sys::{SYSTEM, System};
use crate::text::typo_of;
use crate::tools::{Ability, GENERAL, GENERAL_PURPOSE, TOOLS, Tool, View};

/// The name of Copilot's rules for addresses.
const DOMAIN: &str = "Domain";
const FILE_TOOLS: [&str; 3] = ["Read", "Edit", "Write"];

pub struct Pattern {
    tool: String,
    /// What stands in the parentheses.
    specifier: Option<String>,
    /// What is wrong with its text, as the end of a sentence about it.
    pub fault: Option<String>,
}

impl Pattern {
    pub fn of_url(url: &str) -> Self {
        Self {
            tool: DOMAIN.to_owned(),
            specifier: Some(url.to_owned()),
            fault: None,
        }
    }

    /// A sloppy rule is read as it was meant, with a `fault`.
    pub fn parse(text: &str) -> Self {
        let text = text.trim().replace('\u{a0}', " ");
        let (name, rest) = text.split_once('(').unwrap_or((&text, ")"));
        let inside = rest.strip_suffix(')');
        let mut fault = inside.is_none().then(|| "lacks its `)`".to_owned());
        let mut specifier = Some(inside.unwrap_or(rest).trim().to_owned());
        let mut tool = name.trim().to_owned();
        if tool == "Mcp" {
            tool = format!(
                "mcp__{}",
                specifier.take().unwrap_or_default().replace('/', "__")
            );
        } else if tool == "Shell" || (tool == "PowerShell" && SYSTEM == System::Windows) {
            tool = "Bash".to_owned();
        } else if tool.contains(' ') || tool.starts_with(['.', '/', '~']) {
            fault = Some("names no tool, and matches nothing".to_owned());
        } else if Tool::named(&tool).is_none()
            && let Some(meant) = typo_of(&tool, TOOLS.iter().map(|tool| tool.pascal))
        {
            fault = Some(format!("is read as a rule for `{meant}`"));
            tool = meant.to_owned();
        }
        if FILE_TOOLS.contains(&tool.as_str()) {
            fault = specifier.as_deref().and_then(path::fault_in).or(fault);
        }
        Self {
            tool,
            specifier: specifier.filter(|text| !text.is_empty() && text != "*"),
            fault,
        }
    }

    /// As in `Read(!.env.example)`, which takes back what earlier rules matched.
    pub fn is_exception(&self) -> bool {
        let is_about_files = FILE_TOOLS.contains(&self.tool.as_str());
        is_about_files
            && self
                .specifier
                .as_ref()
                .is_some_and(|text| text.starts_with('!'))
    }

    /// The places of the accesses that it matches.
    pub fn matched_among(&self, view: &View, accesses: &[Access], origin: &Origin) -> Vec<usize> {
        let specifier = self.specifier.as_deref().unwrap_or_default();
        let files = LazyCell::new(|| PathPattern::new(specifier, origin));
        let commands = LazyCell::new(|| CommandPattern::new(specifier));
        let is_condition = origin.usage == Usage::Condition;
        let mut places = Vec::new();
        for (place, access) in accesses.iter().enumerate() {
            if !self.concerns(view, access, origin) {
                continue;
            }
            let is_match = match access {
                Access::Call => self.specifier.is_none() || matches_arguments(specifier, view),
                Access::Unparsed => is_condition,
                Access::Command {
                    text,
                    is_compound: true,
                } => commands.is_compound() && commands.matches(text),
                Access::Command { text, .. } => {
                    commands.matches(text) || (is_condition && commands.may_match(text))
                }
                Access::File { path, .. } => files.matches(path),
                Access::Url { url, .. } if self.tool == DOMAIN => matches_url(specifier, url),
                Access::Url { url, .. } => match specifier.strip_prefix("domain:") {
                    Some(domain) => matches_domain(domain, url),
                    None => matches_url(specifier, url),
                },
            };
            if is_match {
                places.push(place);
            }
        }
        places
    }

    /// Whether the rule is about this kind of access, whatever its specifier says.
    pub fn concerns(&self, view: &View, access: &Access, origin: &Origin) -> bool {
        match *access {
            Access::Call if self.tool == "Read" && origin.usage != Usage::Condition => {
                let searches = view
                    .tool
                    .is_some_and(|tool| tool.ability == Ability::Search);
                self.names_tool(view) || (searches && self.specifier.is_none())
            }
            Access::Call => self.names_tool(view),
            _ if self.specifier.is_none() => false,
            Access::Unparsed | Access::Command { .. } => self.names_tool(view),
            Access::Url { by_shell, .. } => {
                self.tool == DOMAIN || (!by_shell && self.names_tool(view))
            }
            Access::File { by_shell, .. } if origin.usage == Usage::Condition => {
                !by_shell && self.names_tool(view)
            }
            Access::File {
                is_write, by_shell, ..
            } => match self.tool.as_str() {
                // In Claude, a file that may not be read may not be edited either.
                "Read" => !is_write || origin.usage == Usage::Deny,
                "Edit" => is_write,
                "Write" if origin.usage == Usage::Managed || by_shell => is_write,
                _ => !by_shell && self.names_tool(view),
            },
        }
    }

    pub fn names_tool(&self, view: &View) -> bool {
        if self.tool.contains('*') {
            let pattern = Wildcards::new(&self.tool);
            return view.claude_names().iter().any(|name| pattern.matches(name));
        }
        let edits = view.tool.is_some_and(|tool| tool.ability == Ability::Edit);
        view.spellings.contains(&self.tool) || (self.tool == "Edit" && edits)
    }
}

/// As in `Agent(explore)`, `Skill(deploy *)` and `Agent(model:opus)`.
fn matches_arguments(specifier: &str, view: &View) -> bool {
    if let Some(name) = ["agent_type", "skill"]
        .iter()
        .find_map(|key| view.args[key].as_str())
    {
        let wanted = specifier.trim_end_matches(" *").trim_end_matches(":*");
        if Wildcards::new_case_insensitive(wanted).matches(name)
            || (wanted, name) == (GENERAL_PURPOSE, GENERAL)
        {
            return true;
        }
    }
    // `Bash(timeout:*)` is about the command of that name.
    let is_shell = view.tool.is_some_and(|tool| tool.ability == Ability::Shell);
    let Some((key, wanted)) = specifier.split_once(':') else {
        return false;
    };
    let value = match &view.input[key.trim()] {
        Value::Null => return false,
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    !(is_shell && wanted == "*") && Wildcards::new(wanted.trim()).matches(&value)
}

/// `Bash(a), Bash(b)` and `Bash(a)|Bash(b)` are meant as two rules.
pub fn split_rules(text: &str) -> Vec<&str> {
    let mut rules = Vec::new();
    let mut start = 0;
    for (at, _) in text.match_indices(')') {
        let after = &text[at + 1..];
        let next = after.trim_start_matches([' ', ',', '|']);
        let name = next.split_once('(').map_or("", |(name, _)| name);
        if next.len() < after.len() && TOOLS.iter().any(|tool| tool.pascal == name) {
            rules.push(&text[start..=at]);
            start = text.len() - next.len();
        }
    }
    rules.push(&text[start..]);
    rules
}
