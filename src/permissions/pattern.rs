//! One rule, such as `Bash(git push:*)`, and what it matches.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde_json::Value;
use wildmatch::WildMatchPattern;

use super::access::Access;
use super::url::{matches_domain, matches_url};
use crate::path::follow_links;
use crate::sys::{SYSTEM, System};
use crate::text::typo_of;
use crate::tools::{Ability, GENERAL, GENERAL_PURPOSE, TOOLS, Tool, View};
use crate::workspace::Workspace;

/// `?` is plain text in a rule.
type Wildcards = WildMatchPattern<'*', '\0'>;

/// The name of Copilot's rules for addresses.
const DOMAIN: &str = "Domain";

/// Where a rule is written, which changes what it covers.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Deny,
    Ask,
    /// In Copilot's managed settings.
    Managed,
    /// A hook's `if`.
    Condition,
}

pub struct Scope<'a> {
    pub workspace: &'a Workspace,
    pub usage: Usage,
    /// Where a relative path starts, besides the start directory.
    pub project: PathBuf,
    /// Where a path with one leading `/` starts.
    pub slash_anchor: PathBuf,
}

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
        let (name, rest) = text.trim().split_once('(').unwrap_or((text.trim(), ")"));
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
        } else if tool.contains(' ') {
            fault = Some("names no tool, and matches nothing".to_owned());
        } else if Tool::named(&tool).is_none()
            && let Some(meant) = typo_of(&tool, TOOLS.iter().map(|tool| tool.pascal))
        {
            fault = Some(format!("is read as a rule for `{meant}`"));
            tool = meant.to_owned();
        }
        Self {
            tool,
            specifier: specifier.filter(|text| !text.is_empty() && text != "*"),
            fault,
        }
    }

    /// As in `Read(!.env.example)`, which takes back what earlier rules matched.
    pub fn is_exception(&self) -> bool {
        let is_about_files = ["Read", "Edit", "Write"].contains(&self.tool.as_str());
        is_about_files
            && self
                .specifier
                .as_ref()
                .is_some_and(|text| text.starts_with('!'))
    }

    /// The places of the accesses that it matches.
    pub fn matched_among(&self, view: &View, accesses: &[Access], scope: &Scope) -> Vec<usize> {
        let specifier = self.specifier.as_deref().unwrap_or_default();
        let files = LazyCell::new(|| FilePattern::new(specifier, scope));
        let commands = LazyCell::new(|| CommandPattern::new(specifier));
        let is_condition = scope.usage == Usage::Condition;
        let mut places = Vec::new();
        for (place, access) in accesses.iter().enumerate() {
            if !self.concerns(view, access, scope) {
                continue;
            }
            let is_match = match access {
                Access::Call => self.specifier.is_none() || matches_arguments(specifier, view),
                Access::Line {
                    text,
                    is_incomplete,
                } => (is_condition && *is_incomplete) || commands.matches_line(text),
                Access::Command(text) => {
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
    pub fn concerns(&self, view: &View, access: &Access, scope: &Scope) -> bool {
        match *access {
            Access::Call => self.names_tool(view),
            _ if self.specifier.is_none() => false,
            Access::Line { .. } | Access::Command(_) => self.names_tool(view),
            Access::Url { by_shell, .. } => {
                self.tool == DOMAIN || (!by_shell && self.names_tool(view))
            }
            Access::File { by_shell, .. } if scope.usage == Usage::Condition => {
                !by_shell && self.names_tool(view)
            }
            Access::File {
                is_write, by_shell, ..
            } => match self.tool.as_str() {
                // In Claude, a file that may not be read may not be edited either.
                "Read" => !is_write || (scope.usage == Usage::Deny && !by_shell),
                "Edit" => is_write,
                "Write" if scope.usage == Usage::Managed => is_write,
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

struct CommandPattern {
    /// With `:*` as ` *`.
    text: String,
    /// For a command's words, which have lost their quotes.
    unquoted: Wildcards,
}

impl CommandPattern {
    fn new(specifier: &str) -> Self {
        let text = match specifier.strip_suffix(":*") {
            Some(start) => format!("{start} *"),
            None => specifier.to_owned(),
        };
        let unquoted = Wildcards::new(&text.replace(['"', '\''], ""));
        Self { text, unquoted }
    }

    /// `ls *` also matches a bare `ls`.
    fn matches(&self, command: &str) -> bool {
        self.unquoted.matches(command) || self.text.strip_suffix(" *") == Some(command)
    }

    /// Only a pattern with an operator or an assignment needs the whole line, as `curl * | sh` does.
    fn matches_line(&self, line: &str) -> bool {
        self.text.contains(['|', '&', ';', '<', '>', '='])
            && (Wildcards::new(&self.text).matches(line) || self.matches(line))
    }

    /// Whether a variable or a substitution could make it match, as in `git $ACTION`.
    fn may_match(&self, command: &str) -> bool {
        let literal_start = command.split_once(['$', '`']).map(|(start, _)| start);
        literal_start.is_some_and(|start| self.text.starts_with(start))
    }
}

/// A pattern of `.gitignore`, and the folders at which it may start.
struct FilePattern {
    folders: Vec<PathBuf>,
    matcher: Option<Gitignore>,
}

impl FilePattern {
    fn new(specifier: &str, scope: &Scope) -> Self {
        let workspace = scope.workspace;
        let specifier = specifier.trim_start_matches('!');
        let (mut folders, line) = if let Some(rest) = specifier.strip_prefix("//") {
            let top = workspace.root.ancestors().last().unwrap_or(&workspace.root);
            (vec![top.to_owned()], format!("/{rest}"))
        } else if let Some(rest) = specifier.strip_prefix("~/") {
            (vec![workspace.env.home.clone()], format!("/{rest}"))
        } else if specifier.starts_with('/') {
            (vec![scope.slash_anchor.clone()], specifier.to_owned())
        } else {
            let relative = specifier.trim_start_matches("./");
            let is_one_folder = specifier
                .strip_suffix("/**")
                .is_some_and(|folder| !folder.contains('/'));
            // In a deny or ask rule, `src/**` is that folder at any depth.
            let depth = if is_one_folder && scope.usage != Usage::Condition {
                "**/"
            } else {
                ""
            };
            let folders = vec![scope.project.clone(), workspace.start.clone()];
            (folders, format!("{depth}{relative}"))
        };
        folders.push(follow_links(&folders[0]));
        let mut builder = GitignoreBuilder::new(".");
        let matcher = builder
            .case_insensitive(SYSTEM != System::Linux)
            .and_then(|builder| builder.add_line(None, &line)?.build());
        Self {
            folders,
            matcher: matcher.ok(),
        }
    }

    fn matches(&self, path: &Path) -> bool {
        let Some(matcher) = &self.matcher else {
            return false;
        };
        // A search of `secrets` reads what `secrets/**` covers.
        let path = if path.is_dir() {
            &path.join("\u{1}")
        } else {
            path
        };
        let mut relatives = self
            .folders
            .iter()
            .filter_map(|folder| path.strip_prefix(folder).ok());
        relatives.any(|relative| {
            matcher
                .matched_path_or_any_parents(relative, false)
                .is_ignore()
        })
    }
}
