//! Links that lead nowhere, and a prompt's links that are not inlined.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Inventory;
use crate::catalog::MarkdownFile;
use crate::contain::contain;
use crate::diagnostic::{Capped, Code, Diagnostic, Edit, Fix};
use crate::document::links::{Link, links};
use crate::path::{FilePath, normalize};
use crate::project::Project;
use crate::prompts::{Holder, LINK_LIMIT, inline};
use crate::sources::Kind;
use crate::workspace::Workspace;
use crate::{sysprompt, threads};

/// What one file's links come to.
#[derive(Default)]
struct Followed {
    linked: Vec<FilePath>,
    diagnostics: Vec<Diagnostic>,
}

/// Returns the files that are linked to.
pub fn check(
    project: &Project,
    inventory: &Inventory,
    diagnostics: &mut Vec<Diagnostic>,
) -> HashSet<FilePath> {
    let (workspace, in_system_prompt) = (&project.workspace, sysprompt::always_sent(project));
    // Parsing Markdown is most of what `check` costs.
    let by_file = threads::map(&inventory.markdown, |&(kind, file)| {
        contain(file.path(), || {
            follow_links(workspace, kind, file, &in_system_prompt)
        })
    });
    let mut linked = HashSet::new();
    for followed in by_file {
        match followed {
            Ok(followed) => {
                linked.extend(followed.linked);
                diagnostics.extend(followed.diagnostics);
            }
            Err(diagnostic) => diagnostics.push(diagnostic),
        }
    }
    linked
}

fn follow_links(
    workspace: &Workspace,
    kind: Kind,
    file: &MarkdownFile,
    in_system_prompt: &HashSet<PathBuf>,
) -> Followed {
    let mut followed = Followed::default();
    let holder = Holder::of(file);
    // By their target.
    let mut broken: Vec<Vec<&Link>> = Vec::new();
    let all = links(file.body(), file.document.body_start());
    for link in all.iter().take(LINK_LIMIT) {
        if let Some(target) = holder.target(workspace, &link.target) {
            followed.linked.push(workspace.path(target));
            continue;
        }
        // What lies outside the project differs from machine to machine.
        let is_judged = workspace.reads_user_files()
            || holder
                .missing_target(&link.target)
                .starts_with(&workspace.root);
        if is_judged && names_a_file(&link.target) {
            match broken
                .iter_mut()
                .find(|alike| alike[0].target == link.target)
            {
                Some(alike) => alike.push(link),
                None => broken.push(vec![link]),
            }
        }
    }
    let mut capped = Capped::new(&mut followed.diagnostics);
    for alike in broken {
        if !capped.is_full()
            && !is_in_absent_submodule(workspace, &holder.missing_target(&alike[0].target))
        {
            capped.push(broken_link(workspace, file, &alike));
        }
    }
    if kind == Kind::Prompt && !followed.linked.is_empty() {
        let references = inline(workspace, file, in_system_prompt);
        followed.linked.extend(references.inlined);
        let mut capped = Capped::new(&mut followed.diagnostics);
        for diagnostic in references.diagnostics {
            if diagnostic.code != Code::LinkBroken {
                capped.push(diagnostic);
            }
        }
    }
    followed
}

fn is_in_absent_submodule(workspace: &Workspace, target: &Path) -> bool {
    let Ok(modules) = workspace
        .project_fs()
        .read(&workspace.root.join(".gitmodules"))
    else {
        return false;
    };
    for line in modules.as_saved().lines() {
        if let Some((key, path)) = line.split_once('=')
            && key.trim() == "path"
        {
            let folder = workspace.root.join(path.trim().trim_matches('"'));
            if target.starts_with(&folder) && !folder.join(".git").exists() {
                return true;
            }
        }
    }
    false
}

/// `alike` have one target, and there is at least one.
fn broken_link(workspace: &Workspace, holder: &MarkdownFile, alike: &[&Link]) -> Diagnostic {
    let link = alike[0];
    let message = format!("`{}` does not exist", link.target);
    let diagnostic = Diagnostic::new(Code::LinkBroken, holder.path(), message).at(link.span);
    let Some(up_to_root) = way_to_its_root(workspace, holder.path(), &link.target) else {
        return diagnostic;
    };
    let mut diagnostic = diagnostic.suggest(Some(&format!(
        "{up_to_root}{}",
        link.target.trim_start_matches("./")
    )));
    let edits: Option<Vec<Edit>> = alike
        .iter()
        .map(|link| link.prefixing(holder.body(), &up_to_root))
        .collect();
    diagnostic.fix = edits.map(|edits| Box::new(Fix::Edits(edits)));
    diagnostic
}

/// From `holder` up to the nearest root, a sub-project's or the project's, from which `target` exists.
fn way_to_its_root(workspace: &Workspace, holder: &FilePath, target: &str) -> Option<String> {
    for (steps, folder) in holder.folder().ancestors().enumerate() {
        let is_a_root = folder == workspace.root || folder.join(".github").is_dir();
        let meant = normalize(&folder.join(target));
        if is_a_root
            && folder.starts_with(&workspace.root)
            && meant.starts_with(folder)
            && meant.exists()
        {
            return Some("../".repeat(steps));
        }
    }
    None
}

/// Prose about links is full of stand-ins, such as `[title](url)`, `[x](path/to/file.md)`,
/// `[x](pr.url)` and `[x]({link})`.
fn names_a_file(target: &str) -> bool {
    let is_template = target.contains(['{', '<', '$', '[', '*'])
        || target.contains("...")
        || target.contains("path/to");
    let is_address = target.starts_with(['~', '/']) || target.starts_with("www.");
    let Some(suffix) = Path::new(target).extension() else {
        return false;
    };
    let is_field = ["url", "link", "href"].iter().any(|field| suffix == *field);
    !is_template && !is_address && !is_field
}
