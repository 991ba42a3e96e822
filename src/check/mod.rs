//! `check`: the runtime's own diagnostics, and those that only an author needs. It never runs a hook.

mod apply_to;
mod files;
mod header;
mod hooks;
mod place;
mod references;

use std::collections::HashSet;
use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use files::Files;

use crate::agents::{Agent, all_hooks};
use crate::catalog::{Catalog, Item, Kind};
use crate::diagnostic::{Code, Diagnostic, Refusal, Severity, capped};
use crate::document::Document;
use crate::document::json::Locator;
use crate::instructions::Instruction;
use crate::prompts::Prompt;
use crate::skills::Skill;
use crate::workspace::Workspace;
use crate::{instructions, sysprompt};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "CheckResponse")]
pub struct Findings {
    /// How many of Copilot's files were looked at.
    pub files: usize,
    pub diagnostics: Vec<Diagnostic>,
}

impl Findings {
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics
            .iter()
            .filter(|found| found.severity == severity)
            .count()
    }
}

/// All that the runtime loads.
struct Project<'a> {
    workspace: &'a Workspace,
    instructions: Catalog<Instruction>,
    prompts: Catalog<Prompt>,
    skills: Catalog<Skill>,
    agents: Catalog<Agent>,
    hooks: crate::hooks::Hooks,
}

/// Shadowed files count too: they work elsewhere, or will once they are renamed.
fn loaded<T>(catalog: &Catalog<T>) -> impl Iterator<Item = &T> {
    catalog
        .entries
        .iter()
        .filter_map(|entry| entry.item.as_ref())
}

impl<'a> Project<'a> {
    fn load(workspace: &'a Workspace) -> Self {
        let ((skills, instructions), (agents, prompts)) = rayon::join(
            || {
                rayon::join(
                    || Catalog::load(workspace),
                    || instructions::load(workspace),
                )
            },
            || rayon::join(|| Catalog::load(workspace), || Catalog::load(workspace)),
        );
        Self {
            workspace,
            hooks: all_hooks(workspace, &agents),
            instructions,
            prompts,
            skills,
            agents,
        }
    }

    fn documents(&self) -> impl Iterator<Item = (Kind, &Document)> {
        fn of<T: Item>(catalog: &Catalog<T>) -> impl Iterator<Item = (Kind, &Document)> {
            loaded(catalog).map(|item| (T::KIND, item.document()))
        }
        of(&self.instructions)
            .chain(of(&self.prompts))
            .chain(of(&self.skills))
            .chain(of(&self.agents))
    }

    fn paths(&self) -> HashSet<&str> {
        fn of<T>(catalog: &Catalog<T>) -> impl Iterator<Item = &str> {
            catalog.entries.iter().map(|entry| entry.path.as_str())
        }
        of(&self.instructions)
            .chain(of(&self.prompts))
            .chain(of(&self.skills))
            .chain(of(&self.agents))
            .chain(of(&self.hooks))
            .collect()
    }
}

/// `only` narrows the report to those files and folders.
pub fn check(workspace: &Workspace, only: &[String]) -> Result<Findings, Refusal> {
    let only = only
        .iter()
        .map(|path| narrowing(workspace, path))
        .collect::<Result<Vec<String>, Refusal>>()?;
    let (project, files) = rayon::join(|| Project::load(workspace), || Files::of(&workspace.root));
    let Project {
        instructions,
        prompts,
        skills,
        agents,
        hooks,
        ..
    } = &project;
    let of_loaders = [
        &instructions.diagnostics,
        &prompts.diagnostics,
        &skills.diagnostics,
        &agents.diagnostics,
        &hooks.diagnostics,
        &workspace.settings().diagnostics,
    ];
    let mut found: Vec<Diagnostic> = of_loaders.into_iter().flatten().cloned().collect();

    let mut of_references = Vec::new();
    let (linked, ()) = rayon::join(
        || references::check(&project, &mut of_references),
        || {
            place::check(&project, &files, &mut found);
            header::check(&project, &mut found);
            apply_to::check(&project, &files, &mut found);
            hooks::check(&project, &mut found);
            check_budget(&project, &mut found);
            check_rules(workspace, &mut found);
        },
    );
    found.append(&mut of_references);

    // A plain Markdown file that a prompt links to is where it should be.
    found.retain(|finding| {
        !(matches!(
            finding.code,
            Code::WrongSuffix | Code::FlatSkill | Code::AgentDescriptionMissing
        ) && linked.contains(&finding.path)
            && !finding.path.ends_with(".agent.md"))
    });
    let is_wanted = |path: &str| {
        only.is_empty()
            || only
                .iter()
                .any(|prefix| Path::new(path).starts_with(prefix))
    };
    found.retain(|finding| is_wanted(&finding.path) && !workspace.settings().ignores(finding.code));
    found.sort_by(|a, b| {
        (&a.path, a.position, a.code, &a.message).cmp(&(&b.path, b.position, b.code, &b.message))
    });
    found.dedup();
    Ok(Findings {
        files: project
            .paths()
            .into_iter()
            .filter(|path| is_wanted(path))
            .count(),
        diagnostics: found,
    })
}

fn narrowing(workspace: &Workspace, path: &str) -> Result<String, Refusal> {
    let absolute = workspace.absolute(path);
    match workspace.in_project(path) {
        _ if absolute.symlink_metadata().is_err() => Err(Refusal {
            code: "missing-path",
            message: format!("`{path}` does not exist; give a file or folder of the project"),
        }),
        Some(inside) => Ok(inside),
        None if workspace.reads_user_files() => Ok(workspace.show(&absolute)),
        None => Err(Refusal::bad_request(format!(
            "`{path}` is outside this project; to check another, run `jumpseat check -C {path}`"
        ))),
    }
}

fn check_budget(project: &Project, found: &mut Vec<Diagnostic>) {
    let over_budget =
        instructions::system_text(project.workspace, &project.instructions, found).over_budget;
    let budget = project.workspace.settings().budgets().always;
    for instruction in loaded(&project.instructions)
        .filter(|instruction| over_budget.contains(&instruction.document.path))
    {
        let message = format!(
            "always-on instructions are over their budget of {budget} bytes, so this file is only named to the model"
        );
        found.push(
            instruction
                .document
                .flag(Code::AlwaysOnOverBudget, "applyTo", message),
        );
    }
}

fn check_rules(workspace: &Workspace, found: &mut Vec<Diagnostic>) {
    let (config, errors) = sysprompt::examine(workspace);
    found.extend(errors);
    let Some(config) = config else { return };
    let (locator, path) = (Locator::new(&config.text), workspace.show(&config.file));
    found.extend(capped(config.misspelt_keys().into_iter().map(
        |(at, known)| {
            let message = format!(
                "`{}` is not a known key, and does nothing",
                at.last().map_or("", String::as_str)
            );
            Diagnostic::new(Code::MisspeltKey, &path, message)
                .at(locator.position(&at))
                .suggest(Some(known))
        },
    )));
}
