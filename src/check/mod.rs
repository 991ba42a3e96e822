//! `check`: the loaders' own diagnostics, and those that only an author needs. It never runs a hook.

mod apply_to;
pub mod fix;
mod header;
mod hooks;
mod links;
mod misplaced;
mod names;
mod servers;
mod tools;

use std::collections::HashSet;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use crate::catalog::{Catalog, Key, MarkdownFile, MarkdownItem};
use crate::diagnostic::{Capped, Code, Diagnostic, Refusal, Severity};
use crate::document::json::Locator;
use crate::hook_test::Suite;
use crate::instructions::{self, AgentsMd, Sent};
use crate::path::{FilePath, normalize};
use crate::project::{Kinds, Project, Tree};
use crate::sources::{Kind, discover_nested};
use crate::sysprompt;
use crate::text::counted;
use crate::workspace::Workspace;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "CheckResponse")]
pub struct Report {
    /// How many of Copilot's files were looked at.
    pub files: usize,
    pub diagnostics: Vec<Diagnostic>,
    /// With `--fix`: how many findings were fixed. `diagnostics` are those that are left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed: Option<usize>,
}

impl Report {
    pub fn fixable(&self) -> usize {
        self.diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.fix.is_some())
            .count()
    }

    pub fn count(&self, severity: Severity) -> usize {
        let diagnostics = self.diagnostics.iter();
        diagnostics
            .filter(|diagnostic| diagnostic.severity == severity)
            .count()
    }
}

/// What the checks that are the same for several kinds go through.
#[derive(Default)]
struct Inventory<'a> {
    /// Every file that a loader came across, with the kind that it was taken for.
    paths: Vec<(Kind, &'a FilePath)>,
    /// Shadowed files count too: they work elsewhere, or will once they are renamed.
    markdown: Vec<(Kind, &'a MarkdownFile)>,
}

impl<'a> Inventory<'a> {
    fn of(project: &'a Project) -> Self {
        let Kinds {
            instructions,
            prompts,
            skills,
            agents,
            hooks,
            servers,
        } = project.kinds();
        let mut inventory = Self::default();
        inventory.add_markdown(instructions);
        inventory.add_markdown(&project.tree().instructions);
        inventory.add_markdown(prompts);
        inventory.add_markdown(skills);
        inventory.add_markdown(agents);
        for entry in &hooks.entries {
            inventory.paths.push((Kind::Hook, &entry.path));
        }
        for entry in &servers.entries {
            inventory.paths.push((Kind::Mcp, &entry.path));
        }
        inventory
    }

    fn add_markdown<T: MarkdownItem>(&mut self, catalog: &'a Catalog<T>) {
        for entry in &catalog.entries {
            self.paths.push((T::KIND, &entry.path));
            if let Some(item) = &entry.item {
                self.markdown.push((T::KIND, item.file()));
            }
        }
    }
}

/// `only` narrows the report to those files and folders.
pub fn check(project: &Project, only: &[String]) -> Result<Report, Refusal> {
    let workspace = &project.workspace;
    let mut wanted = Vec::new();
    for path in only {
        wanted.push(narrowing(workspace, path)?);
    }
    let is_wanted = |path: &FilePath| {
        wanted.is_empty() || wanted.iter().any(|above| path.full().starts_with(above))
    };

    let inventory = Inventory::of(project);
    let tests = Suite::found_in(project);
    let mut diagnostics = project.diagnostics();
    let linked = links::check(project, &inventory, &mut diagnostics);
    add_findings(project, &inventory, &linked, &mut diagnostics);
    diagnostics.extend(tests.diagnostics);
    diagnostics.retain(|diagnostic| is_wanted(&diagnostic.path));
    diagnostics.sort_by(|a, b| {
        (&a.path, a.span, a.code, &a.message).cmp(&(&b.path, b.span, b.code, &b.message))
    });
    diagnostics.dedup();
    fix::vet(project, &inventory, &linked, &mut diagnostics);
    workspace.settings().drop_ignored(&mut diagnostics);

    let mut files = HashSet::new();
    let rules = project.permissions().rules.iter();
    let rule_files = Vec::from_iter(rules.map(|rule| workspace.path_shown_as(&rule.path)));
    let loaded = inventory.paths.iter().map(|(_, path)| *path);
    for path in loaded.chain(&tests.files).chain(&rule_files) {
        if is_wanted(path) {
            files.insert(path);
        }
    }
    Ok(Report {
        files: files.len(),
        fixed: None,
        diagnostics,
    })
}

fn add_findings(
    project: &Project,
    inventory: &Inventory,
    linked: &HashSet<FilePath>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let workspace = &project.workspace;
    let Tree {
        files,
        instructions: nested,
        sub_projects,
    } = project.tree();
    diagnostics.extend_from_slice(&nested.diagnostics);
    misplaced::check(workspace, inventory, files, linked, diagnostics);
    header::check(project, inventory, diagnostics);
    names::check(project, diagnostics);
    tools::check(inventory, diagnostics);
    apply_to::check(project.instructions(), files, diagnostics);
    apply_to::check(nested, files, diagnostics);
    hooks::check(workspace, project.hooks(), diagnostics);
    diagnostics.extend(files.past_limit(workspace));
    servers::check(project.servers(), diagnostics);
    check_guards_of(workspace, sub_projects, diagnostics);
    check_budget(project, diagnostics);
    check_rules(workspace, diagnostics);

    // The advice to add `applyTo: '**'` would be wrong for a file that has patterns under another key.
    let has_other_key = |found: &&Diagnostic| found.code == Code::UnsupportedKey;
    let explained: HashSet<FilePath> = diagnostics
        .iter()
        .filter(has_other_key)
        .map(|found| found.path.clone())
        .collect();
    diagnostics
        .retain(|found| found.code != Code::ApplyToMissing || !explained.contains(&found.path));
}

/// A CI job at the root must not pass a broken guard, or a secret, in a sub-project.
fn check_guards_of(
    workspace: &Workspace,
    sub_projects: &[PathBuf],
    diagnostics: &mut Vec<Diagnostic>,
) {
    let nested_hooks = Catalog::of(
        workspace,
        discover_nested(workspace, Kind::Hook, sub_projects),
    );
    diagnostics.extend_from_slice(&nested_hooks.diagnostics);
    hooks::check(workspace, &nested_hooks, diagnostics);
    let nested_servers = Catalog::of(
        workspace,
        discover_nested(workspace, Kind::Mcp, sub_projects),
    );
    diagnostics.extend_from_slice(&nested_servers.diagnostics);
    servers::check(&nested_servers, diagnostics);
}

/// The full path, as the loaders know it, of a `PATH` argument.
fn narrowing(workspace: &Workspace, path: &str) -> Result<PathBuf, Refusal> {
    let absolute = workspace.absolute(path);
    if absolute.symlink_metadata().is_err() {
        return Err(Refusal {
            code: "missing-path",
            message: format!("`{path}` does not exist; give a file or folder of the project"),
        });
    }
    match workspace.in_project(path) {
        Some(inside) => Ok(normalize(&workspace.root.join(inside))),
        None if workspace.reads_user_files() => Ok(absolute),
        None => Err(Refusal::bad_request(format!(
            "`{path}` is outside this project; to check another, run `jumpseat check -C {path}`"
        ))),
    }
}

fn check_budget(project: &Project, diagnostics: &mut Vec<Diagnostic>) {
    let (workspace, catalog) = (&project.workspace, project.instructions());
    let over_budget = instructions::system_text(
        workspace,
        catalog,
        AgentsMd::Sent,
        Sent::default(),
        workspace.settings().budgets(),
    )
    .over_budget;
    let mut named = catalog
        .loaded()
        .filter(|(entry, _)| over_budget.contains(&entry.path));
    let Some((_, first)) = named.next() else {
        return;
    };
    let mut message = format!(
        "always-on instructions are over their budget of {} bytes, so this file is only named to the model",
        workspace.settings().budgets().always
    );
    if over_budget.len() > 1 {
        message += &format!(", like {}", counted(over_budget.len() - 1, "other"));
    }
    let help = "`jumpseat cost` shows the largest; give them a narrower `applyTo`, or raise `budgets.always` in jumpseat.json";
    diagnostics.push(
        first
            .file
            .diagnostic_at(Key::ApplyTo, Code::AlwaysOnOverBudget, message)
            .help(help),
    );
}

fn check_rules(workspace: &Workspace, diagnostics: &mut Vec<Diagnostic>) {
    let Some(config) = sysprompt::examine(workspace, diagnostics) else {
        return;
    };
    let locator = Locator::new(&config.text);
    let mut capped = Capped::new(diagnostics);
    for (keys, meant) in config.misspelt_keys() {
        if capped.is_full() {
            return;
        }
        let written = keys.last().map_or("", String::as_str);
        let message = format!("`{written}` is not a known key, and does nothing");
        let diagnostic = Diagnostic::new(Code::MisspeltKey, &config.path, message);
        capped.push(diagnostic.at(locator.span(&keys)).suggest(Some(meant)));
    }
}
