//! What the user is told about the files when a session starts.

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::project::{Kinds, Project};
use crate::text::{counted, some_of};

/// From a loader, these say that a file may not do what it seems to: characters are lost, or a name
/// or a restriction was read as meant and not as written.
const DOUBTS: [Code; 4] = [
    Code::FileEncoding,
    Code::WrongCase,
    Code::MisspeltKey,
    Code::ValueInvalid,
];
const DOUBTS_TOLD: usize = 3;

pub fn notices(project: &Project) -> Vec<String> {
    let Kinds {
        instructions,
        prompts,
        skills,
        agents,
        hooks,
    } = project.kinds();
    let workspace = &project.workspace;

    // Each reason why a hook is not running has a line of its own.
    let mut notices = Vec::from_iter(hooks.trust_notice(workspace));
    notices.extend(hooks.blocking_diagnostics().map(Diagnostic::notice));
    notices.dedup();
    notices.extend(
        workspace
            .settings()
            .diagnostics
            .iter()
            .map(Diagnostic::notice),
    );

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
            unloaded.push(diagnostic.path.shown());
        } else if DOUBTS.contains(&diagnostic.code) {
            doubts.push(diagnostic);
        }
    }
    notices.extend(unloaded_notice(unloaded));
    notices.extend(doubt_notices(&doubts));
    notices
}

fn unloaded_notice(mut paths: Vec<&str>) -> Option<String> {
    paths.dedup();
    if paths.is_empty() {
        return None;
    }
    Some(format!(
        "{} did not load in full: {}. /copilot-inspect says why.",
        counted(paths.len(), "Copilot file"),
        some_of(&paths)
    ))
}

fn doubt_notices(doubts: &[&Diagnostic]) -> Vec<String> {
    let (told, others) = doubts.split_at(doubts.len().min(DOUBTS_TOLD));
    let mut notices: Vec<String> = told.iter().map(|doubt| doubt.notice()).collect();
    notices.dedup();
    let mut paths: Vec<&str> = others.iter().map(|doubt| doubt.path.shown()).collect();
    paths.dedup();
    if !paths.is_empty() {
        notices.push(format!(
            "There are more such warnings for {}. /copilot-inspect lists them.",
            some_of(&paths)
        ));
    }
    notices
}
