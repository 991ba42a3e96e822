//! Links that lead nowhere, and a prompt's links that are not inlined.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Inventory;
use crate::catalog::MarkdownFile;
use crate::contain::contain;
use crate::diagnostic::{Capped, Client, Code, Diagnostic, Edit, Fix};
use crate::document::links::{Link, imports, links};
use crate::path::{FilePath, follow_links, normalize};
use crate::project::Project;
use crate::prompts::{Holder, LINK_LIMIT, inline};
use crate::sources::{Format, Kind, is_git_ignored};
use crate::sys::paths::with_slashes;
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
            check_file(workspace, kind, file, &in_system_prompt)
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

fn check_file(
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
        if is_judged && names_a_file(link) {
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
            && let Some(found) = broken_link(workspace, file, &holder, &alike)
        {
            capped.push(found);
        }
    }
    if file.source.format == Format::ClaudeCommand {
        check_mentions(workspace, file, &mut capped);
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

/// Claude's `@path` starts at the project's folder. A plugin's command runs in other projects.
fn check_mentions(workspace: &Workspace, command: &MarkdownFile, capped: &mut Capped) {
    let Some(folder) = command.source.root.project_folder() else {
        return;
    };
    let mentions = imports(command.body(), command.document.body_start());
    for link in mentions.iter().take(LINK_LIMIT) {
        let target = normalize(&folder.join(&link.target));
        // Any other word is more likely a package or a decorator.
        let is_a_path = link.target.ends_with(".md")
            || (link.target.contains('/') && target.parent().is_some_and(Path::is_dir));
        if is_a_path
            && names_a_file(link)
            && target.starts_with(&workspace.root)
            && !target.exists()
            && !command.path().folder().join(&link.target).exists()
            && !may_be_absent(workspace, &target)
        {
            let message = format!("`@{}` does not exist", link.target);
            let missing = Diagnostic::new(Code::LinkBroken, command.path(), message);
            capped.push(
                missing
                    .at(link.span)
                    .help("correct the path; it is relative to the project root"),
            );
        }
    }
}

/// A build or the model writes it, or a checkout may leave it out.
fn may_be_absent(workspace: &Workspace, target: &Path) -> bool {
    is_git_ignored(workspace, target) || is_in_absent_submodule(workspace, target)
}

pub fn is_in_absent_submodule(workspace: &Workspace, target: &Path) -> bool {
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
fn broken_link(
    workspace: &Workspace,
    file: &MarkdownFile,
    holder: &Holder,
    alike: &[&Link],
) -> Option<Diagnostic> {
    let link = alike[0];
    let message = format!("`{}` does not exist", link.target);
    let diagnostic = Diagnostic::new(Code::LinkBroken, file.path(), message).at(link.span);
    let Some(meant) = found_from_a_root(workspace, file.path(), &link.target) else {
        let places = [
            holder.missing_target(&link.target),
            workspace.root.join(&link.target),
        ];
        let is_excused = |place: &PathBuf| may_be_absent(workspace, &normalize(place));
        return (!places.iter().any(is_excused)).then_some(diagnostic);
    };
    let shortest = shortest_link(file.source.resolved.real(), &meant);
    let mut diagnostic = diagnostic.suggest(Some(&shortest));
    let edits: Option<Vec<Edit>> = alike
        .iter()
        .map(|link| link.leading_to(file.body(), &shortest))
        .collect();
    diagnostic.fix = edits.map(|edits| Box::new(Fix::Edits(edits)));
    // Claude follows no link itself, and its model reads a path from the root.
    if file.source.format.is_foreign() {
        return Some(diagnostic.only_in(&Client::COPILOTS));
    }
    Some(diagnostic)
}

/// The file that `target` names from the nearest root above `holder`, a sub-project's or the project's.
fn found_from_a_root(workspace: &Workspace, holder: &FilePath, target: &str) -> Option<PathBuf> {
    for folder in holder.folder().ancestors() {
        let is_a_root = folder == workspace.root || folder.join(".github").is_dir();
        let meant = normalize(&folder.join(target));
        if is_a_root
            && folder.starts_with(&workspace.root)
            && meant.starts_with(folder)
            && meant.exists()
        {
            return Some(meant);
        }
    }
    None
}

/// `holder` is a real file. From a symlinked folder, `..` would lead elsewhere than it seems to.
fn shortest_link(holder: &Path, target: &Path) -> String {
    let from = holder.parent().unwrap_or(holder);
    let ways = [target, &follow_links(target)].map(|to| {
        let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        let up = "../".repeat(from.iter().count() - shared);
        up + &with_slashes(&PathBuf::from_iter(to.iter().skip(shared)))
    });
    ways.into_iter().min_by_key(String::len).unwrap_or_default()
}

/// Not `[title](url)` or `[x](pr.url)`.
fn names_a_file(link: &Link) -> bool {
    let target = &link.target;
    let is_address = target.starts_with(['~', '/']) || target.starts_with("www.");
    let Some(suffix) = Path::new(target).extension() else {
        return false;
    };
    let is_field = ["url", "link", "href"].iter().any(|field| suffix == *field);
    !link.is_stand_in() && !is_address && !is_field
}
