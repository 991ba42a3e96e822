//! Links that lead nowhere, and a prompt's links that are not inlined.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Inventory;
use crate::catalog::MarkdownFile;
use crate::contain::contain;
use crate::diagnostic::{Capped, Code, Diagnostic};
use crate::document::links::{Link, links};
use crate::path::FilePath;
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
    let mut broken = Capped::new(&mut followed.diagnostics);
    for link in links(file.body(), file.document.body_start())
        .iter()
        .take(LINK_LIMIT)
    {
        if let Some(target) = holder.target(workspace, &link.target) {
            followed.linked.push(workspace.path(target));
            continue;
        }
        // What lies outside the project differs from machine to machine.
        let is_judged = workspace.reads_user_files()
            || holder
                .missing_target(&link.target)
                .starts_with(&workspace.root);
        if is_judged && names_a_file(&link.target) && !broken.is_full() {
            broken.push(broken_link(workspace, file.path(), link));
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

fn broken_link(workspace: &Workspace, holder: &FilePath, link: &Link) -> Diagnostic {
    let message = format!("`{}` does not exist", link.target);
    let diagnostic = Diagnostic::new(Code::LinkBroken, holder, message).at(link.span);
    let was_written_from_root = workspace.root.join(&link.target).exists();
    if !was_written_from_root {
        return diagnostic;
    }
    let up_to_root = "../".repeat(holder.shown().matches('/').count());
    diagnostic.suggest(Some(&(up_to_root + link.target.trim_start_matches("./"))))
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
