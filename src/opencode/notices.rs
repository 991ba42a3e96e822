//! What the user is told about the files when a session starts.

use std::collections::{BTreeSet, HashSet};

use crate::diagnostic::{Code, Diagnostic, NOTICE_PART_LIMIT, Severity};
use crate::project::{Kinds, Project};
use crate::sources::is_taken_for_misnamed;
use crate::text::{counted, some_of, summary};
use crate::workspace::Workspace;

/// From a loader, these say that a file may not do what it seems to: characters or an import are
/// left out, or a name or a restriction was read as meant and not as written.
const DOUBTS: [Code; 6] = [
    Code::FileEncoding,
    Code::LinkSecret,
    Code::WrongCase,
    Code::MisspeltKey,
    Code::ValueInvalid,
    Code::UnsupportedKey,
];
/// Of each group: hooks that do not run, safeguards at stake, and settings that are ignored.
const ERRORS_TOLD: usize = 8;
/// Messages share a notice while it fits three lines of 80 columns, after `jumpseat: `.
const SHARED_NOTICE_LIMIT: usize = 230;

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
    let mut blocking = Vec::from_iter(hooks.blocking_diagnostics().cloned());
    for diagnostic in &mut blocking {
        if diagnostic.code == Code::HookFileInvalid {
            diagnostic.help +=
                "; until then its guards are off, unless you approved an earlier version";
        }
    }
    let mut of_hooks = Vec::from_iter(&blocking);
    let unable_to_start = hooks.guards_that_cannot_start(workspace);
    of_hooks.extend(&unable_to_start);
    let mut doubts = Vec::new();
    for diagnostic in &hooks.diagnostics {
        // Of two commands under one key, only one runs.
        if DOUBTS.contains(&diagnostic.code) || diagnostic.code == Code::DuplicateKey {
            of_hooks.push(diagnostic);
        }
    }
    let mut unloaded = Vec::new();
    let mut of_servers = Vec::new();
    for diagnostic in &servers.diagnostics {
        let is_an_agents = diagnostic.path.shown().ends_with(".md");
        if is_an_agents && diagnostic.code == Code::ValueInvalid {
            doubts.push(diagnostic);
        } else if is_an_agents {
            unloaded.push(diagnostic);
        } else if diagnostic.code != Code::MisspeltKey {
            of_servers.push(diagnostic);
        }
    }
    // A skill's `hooks` may be a guard, so it is not left to a count.
    let is_about_key = |diagnostic: &&Diagnostic| diagnostic.code == Code::UnsupportedKey;
    let (skills_keys, of_skills): (Vec<_>, Vec<_>) =
        skills.diagnostics.iter().partition(is_about_key);
    let groups = [
        of_hooks,
        skills_keys,
        project.permissions().diagnostics.iter().collect(),
        agents.safeguard_clashes.iter().collect(),
        of_servers,
        workspace.settings().diagnostics.iter().collect(),
    ];
    for group in groups {
        notices.extend(first_notices(workspace, group));
    }

    let of_markdown = [
        Vec::from_iter(&instructions.diagnostics),
        Vec::from_iter(&prompts.diagnostics),
        of_skills,
        Vec::from_iter(&agents.diagnostics),
    ];
    for diagnostic in of_markdown.into_iter().flatten() {
        if is_linked_page(project, diagnostic) {
            continue;
        }
        if diagnostic.severity == Severity::Error {
            unloaded.push(diagnostic);
        } else if diagnostic.severity == Severity::Warning && DOUBTS.contains(&diagnostic.code) {
            doubts.push(diagnostic);
        }
    }
    notices.extend(files_notice(workspace, unloaded, "did not load in full"));
    match doubts.as_slice() {
        [only] => notices.push(only.notice()),
        _ => notices.extend(files_notice(workspace, doubts, "may not work as written")),
    }
    notices.extend(outside_notice(project));
    notices
}

/// Names the user's MCP servers that start outside the project, since they may work less well there.
pub fn outside_notice(project: &Project) -> Option<String> {
    let mut names = BTreeSet::new();
    for (entry, server) in project.servers().active() {
        let launch = server.launch.as_ref();
        if launch.is_some_and(|launch| launch.outside_because_of.is_some()) {
            names.insert(format!("`{}`", entry.name));
        }
    }
    if names.is_empty() || project.workspace.is_declined() {
        return None;
    }
    Some(format!(
        "This project is not trusted, so these MCP servers start in an empty folder outside it: {}. \
         To trust it, type /copilot-trust.",
        some_paths(&Vec::from_iter(names.iter().map(String::as_str)))
    ))
}

/// One line that names the first few files.
fn files_notice(
    workspace: &Workspace,
    mut diagnostics: Vec<&Diagnostic>,
    effect: &str,
) -> Option<String> {
    if diagnostics.is_empty() {
        return None;
    }
    put_users_first(workspace, &mut diagnostics);
    let paths = paths_of(&diagnostics);
    Some(format!(
        "{} {effect}: {}. /copilot-inspect says why.",
        counted(paths.len(), "Copilot file"),
        some_paths(&paths)
    ))
}

/// Whether a file that seems misnamed is a page that a prompt, skill or agent refers to.
fn is_linked_page(project: &Project, diagnostic: &Diagnostic) -> bool {
    if !is_taken_for_misnamed(diagnostic) {
        return false;
    }
    let name = diagnostic.path.file_name();
    let mut files = Vec::new();
    files.extend(project.prompts().loaded().map(|(_, own)| &own.file));
    files.extend(project.skills().loaded().map(|(_, own)| &own.file));
    files.extend(project.agents().loaded().map(|(_, own)| &own.file));
    files.extend(project.instructions().loaded().map(|(_, own)| &own.file));
    let marks = [format!("({name}"), format!("/{name}"), format!(":{name}")];
    files
        .iter()
        .any(|file| marks.iter().any(|mark| file.body().contains(mark)))
}

/// The first few diagnostics, with a line for each file and sort, and one that counts the rest.
fn first_notices(workspace: &Workspace, mut diagnostics: Vec<&Diagnostic>) -> Vec<String> {
    put_users_first(workspace, &mut diagnostics);
    diagnostics.dedup_by(|a, b| a.path == b.path && a.message == b.message);
    let (told, others) = diagnostics.split_at(diagnostics.len().min(ERRORS_TOLD));
    let mut notices = Vec::new();
    for alike in told.chunk_by(|a, b| a.path == b.path && a.help == b.help) {
        let messages: Vec<&str> = alike.iter().map(|one| one.message.as_str()).collect();
        let joined = Diagnostic {
            message: messages.join("; "),
            ..alike[0].clone()
        };
        if joined.notice().chars().count() <= SHARED_NOTICE_LIMIT {
            notices.push(joined.notice());
        } else {
            notices.extend(alike.iter().map(|one| one.notice()));
        }
    }
    if !others.is_empty() {
        notices.push(format!(
            "{} for {}. `/copilot-inspect problems` lists them.",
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
