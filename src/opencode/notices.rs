//! What the user is told about the files when a session starts.

use std::collections::HashSet;

use crate::diagnostic::{Code, Diagnostic, NOTICE_PART_LIMIT, Severity};
use crate::project::{Kinds, Project};
use crate::text::{counted, some_of, summary};
use crate::workspace::Workspace;

/// From a loader, these say that a file may not do what it seems to: characters are lost, or a name
/// or a restriction was read as meant and not as written.
const DOUBTS: [Code; 4] = [
    Code::FileEncoding,
    Code::WrongCase,
    Code::MisspeltKey,
    Code::ValueInvalid,
];
const DOUBTS_TOLD: usize = 3;
/// Of each group: hooks that do not run, safeguards at stake, and settings that are ignored.
const ERRORS_TOLD: usize = 8;

pub fn notices(project: &Project) -> Vec<String> {
    let Kinds {
        instructions,
        prompts,
        skills,
        agents,
        hooks,
        servers,
    } = project.kinds();
    let workspace = &project.workspace;

    let mut notices = Vec::new();
    let groups = [
        hooks.blocking_diagnostics().collect(),
        agents.safeguard_clashes.iter().collect(),
        servers
            .diagnostics
            .iter()
            .filter(|diagnostic| {
                diagnostic.severity == Severity::Error || diagnostic.code != Code::MisspeltKey
            })
            .collect(),
        workspace.settings().diagnostics.iter().collect(),
    ];
    for group in groups {
        notices.extend(first_notices(workspace, group, ERRORS_TOLD));
    }

    let mut doubts = Vec::new();
    for diagnostic in &hooks.diagnostics {
        // Of two commands under one key, only one runs.
        if DOUBTS.contains(&diagnostic.code) || diagnostic.code == Code::DuplicateKey {
            doubts.push(diagnostic);
        }
    }
    let mut unloaded = Vec::new();
    let of_markdown = [
        &instructions.diagnostics,
        &prompts.diagnostics,
        &skills.diagnostics,
        &agents.diagnostics,
    ];
    for diagnostic in of_markdown.into_iter().flatten() {
        if diagnostic.severity == Severity::Error {
            unloaded.push(diagnostic);
        } else if DOUBTS.contains(&diagnostic.code) {
            doubts.push(diagnostic);
        }
    }
    notices.extend(unloaded_notice(workspace, unloaded));
    notices.extend(first_notices(workspace, doubts, DOUBTS_TOLD));
    notices
}

fn unloaded_notice(workspace: &Workspace, mut errors: Vec<&Diagnostic>) -> Option<String> {
    if errors.is_empty() {
        return None;
    }
    put_users_first(workspace, &mut errors);
    let paths = paths_of(&errors);
    Some(format!(
        "{} did not load in full: {}. /copilot-inspect says why.",
        counted(paths.len(), "Copilot file"),
        some_paths(&paths)
    ))
}

/// A notice for each of the first `limit` diagnostics, and one that counts the rest.
fn first_notices(
    workspace: &Workspace,
    mut diagnostics: Vec<&Diagnostic>,
    limit: usize,
) -> Vec<String> {
    put_users_first(workspace, &mut diagnostics);
    diagnostics.dedup_by(|a, b| a.path == b.path && a.message == b.message);
    let (told, others) = diagnostics.split_at(diagnostics.len().min(limit));
    let mut notices: Vec<String> = told.iter().map(|diagnostic| diagnostic.notice()).collect();
    if !others.is_empty() {
        notices.push(format!(
            "{} for {}. /copilot-inspect lists them.",
            counted(others.len(), "more such warning"),
            some_paths(&paths_of(others))
        ));
    }
    notices
}

/// Only the first few are told, and a project must not crowd out those about the user's own files.
fn put_users_first(workspace: &Workspace, diagnostics: &mut [&Diagnostic]) {
    let copilot_home = &workspace.env.copilot_home;
    let holds_copilot_home = copilot_home.starts_with(&workspace.root);
    diagnostics.sort_by_cached_key(|diagnostic| {
        let path = diagnostic.path.full();
        path.starts_with(&workspace.root) && !(holds_copilot_home && path.starts_with(copilot_home))
    });
}

/// Each once, in order.
fn paths_of<'a>(diagnostics: &[&'a Diagnostic]) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    let mut paths = Vec::new();
    for diagnostic in diagnostics {
        if seen.insert(diagnostic.path.shown()) {
            paths.push(diagnostic.path.shown());
        }
    }
    paths
}

fn some_paths(paths: &[&str]) -> String {
    summary(&some_of(paths), 2 * NOTICE_PART_LIMIT)
}
