//! `check`: the loaders' own diagnostics, and those that only an author needs. It never runs a hook.

mod apply_to;
mod clients;
pub mod fix;
mod header;
mod hooks;
mod inventory;
mod links;
mod misplaced;
mod names;
mod not_loaded;
mod secrecy;
mod servers;
mod since;
mod strict;
mod templates;
mod text;
mod tools;

use std::collections::HashSet;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

pub use secrecy::is_withheld;
pub use since::check_since;

use crate::catalog::Key;
use crate::diagnostic::{Capped, Client, Code, Diagnostic, Refusal, Severity};
use crate::document::json::Locator;
use crate::hook_test::Suite;
use crate::instructions::{self, AgentsMd, Sent};
use crate::path::{FilePath, normalize};
use crate::project::{Project, Tree};
use crate::sys::paths::with_slashes;
use crate::text::counted;
use crate::workspace::Workspace;
use crate::{sysprompt, threads};
use clients::Sources;
use inventory::Inventory;

/// What a run reports on.
#[derive(Clone)]
pub struct Selection {
    /// Files and folders. With none, the whole repository.
    pub paths: Vec<String>,
    /// With none, those of `check.clients`.
    pub clients: Vec<Client>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "CheckResponse")]
pub struct Report {
    /// How many of Copilot's files were looked at.
    pub files: usize,
    pub diagnostics: Vec<Diagnostic>,
    /// With `--fix`: how many findings were fixed. `diagnostics` are those that are left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed: Option<usize>,
    /// With `--since`: how many findings are left out, because the revision has them too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<usize>,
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

pub fn check(project: &Project, selection: &Selection) -> Result<Report, Refusal> {
    let workspace = &project.workspace;
    let mut wanted = Vec::new();
    for path in &selection.paths {
        wanted.push(narrowing(workspace, path)?);
    }
    let is_wanted = |path: &FilePath| {
        wanted.is_empty() || wanted.iter().any(|above| path.full().starts_with(above))
    };

    let clients = match selection.clients.as_slice() {
        [] => workspace.settings().checked_clients(),
        named => named,
    };
    let (_, subtrees) = threads::join(|| project.kinds(), || project.subtrees());
    let inventory = Inventory::of(project, &subtrees);
    let sources = Sources::of(&inventory);
    let tests = Suite::found_in(project);
    let mut diagnostics = tests.diagnostics;
    add_findings(project, &inventory, &sources, &mut diagnostics);
    not_loaded::check(project, &sources, clients, &mut diagnostics);
    sources.assign(clients, &mut diagnostics);
    diagnostics.retain(|diagnostic| is_wanted(&diagnostic.path));
    // A hook's command has its variables filled in, and a finding must be the same in every checkout.
    let root = format!("{}/", with_slashes(&workspace.root));
    for found in &mut diagnostics {
        found.message = found.message.replace(&format!("`{root}"), "`");
    }
    diagnostics.sort_by(|a, b| {
        (&a.path, a.span, a.code, &a.message).cmp(&(&b.path, b.span, b.code, &b.message))
    });
    diagnostics.dedup();
    fix::vet(project, &inventory, &mut diagnostics);
    workspace.settings().apply_to_findings(&mut diagnostics);

    let mut files = HashSet::new();
    let rules = project.permissions().rules.iter();
    let rule_files = Vec::from_iter(rules.map(|rule| workspace.path_shown_as(&rule.path)));
    let loaded = inventory.paths.iter().map(|listed| listed.path);
    let others = [&tests.files, &rule_files, &project.tree().plugins.files];
    for path in loaded.chain(others.into_iter().flatten()) {
        if is_wanted(path) {
            files.insert(path);
        }
    }
    Ok(Report {
        files: files.len(),
        fixed: None,
        earlier: None,
        diagnostics,
    })
}

fn add_findings(
    project: &Project,
    inventory: &Inventory,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let workspace = &project.workspace;
    let Tree {
        files,
        instructions: nested,
        plugins,
        ..
    } = project.tree();
    for own in &inventory.projects {
        diagnostics.extend(own.diagnostics());
        header::check_kinds(own, diagnostics);
        hooks::check(&own.workspace, own.hooks(), sources, diagnostics);
        servers::check(own, inventory, diagnostics);
    }
    diagnostics.extend_from_slice(&nested.diagnostics);
    diagnostics.extend_from_slice(&plugins.diagnostics);
    let mut about_links = Vec::new();
    let check_links = || links::check(project, inventory, &mut about_links);
    let (linked, ()) = threads::join(check_links, || {
        header::check_keys(inventory, diagnostics);
        names::check(inventory, diagnostics);
        tools::check(inventory, diagnostics);
        text::check(inventory, sources, diagnostics);
        strict::check(inventory, sources, diagnostics);
        apply_to::check(project.instructions(), files, diagnostics);
        apply_to::check(nested, files, diagnostics);
    });
    diagnostics.append(&mut about_links);
    misplaced::check(workspace, inventory, files, &linked, diagnostics);
    diagnostics.extend(files.past_limit(workspace));
    templates::downgrade_to_notes(workspace, diagnostics);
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
        "always-on instructions are over their budget of {} bytes, so the model gets only this file's name",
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
