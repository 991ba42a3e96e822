//! The places that name a file, which a move would break.

use std::collections::BTreeSet;
use std::path::PathBuf;

use percent_encoding::percent_decode_str;

use crate::diagnostic::{Diagnostic, Fix};
use crate::path::{FilePath, follow_links};
use crate::project::Project;
use crate::sources::is_git_ignored;
use crate::text::some_of;
use crate::workspace::{Purpose, Workspace};
use crate::{git, threads};

/// A larger file is data.
const SIZE_LIMIT: u64 = 64 << 20;

struct Move<'a> {
    from: &'a FilePath,
    to: &'a FilePath,
}

/// Takes the fix from each finding whose file is named elsewhere or ignored by git, and says why.
pub fn withdraw_moves(project: &Project, diagnostics: &mut [Diagnostic]) {
    let workspace = &project.workspace;
    let mut moving = Vec::from_iter(diagnostics.iter_mut().filter(|own| Move::of(own).is_some()));
    if moving.is_empty() {
        return;
    }
    let moves = Vec::from_iter(moving.iter().filter_map(|own| Move::of(own)));
    let files = &project.tree().files;
    // Git may track a file that `.gitignore` hides, as is usual for .vscode/settings.json.
    let mut paths = BTreeSet::from_iter(git::tracked_files(&workspace.root).unwrap_or_default());
    paths.extend(files.paths.iter().cloned());
    let paths = Vec::from_iter(paths);
    let named_by_each = threads::map(&paths, |path| named_by(workspace, path, &moves));

    // A private file is often ignored by the user's own lists alone.
    let on_this_machine = workspace.afresh().with_purpose(Purpose::CheckWithUser);
    for (index, diagnostic) in moving.iter_mut().enumerate() {
        let mut places = Vec::new();
        for (path, named) in paths.iter().zip(&named_by_each) {
            if named.contains(&index) {
                places.push(path.as_str());
            }
        }
        if !places.is_empty() {
            diagnostic.help += &format!(
                "; it is named in {}, which must change too",
                some_of(&places)
            );
        } else if is_git_ignored(&on_this_machine, diagnostic.path.full()) {
            diagnostic.help += "; git ignores it, and may not ignore it at the new path";
        } else if files.is_complete() {
            continue;
        }
        diagnostic.fix = None;
    }
}

/// The indexes of those of `moves` whose file `path` names or links to.
fn named_by(workspace: &Workspace, path: &str, moves: &[Move]) -> Vec<usize> {
    let file = workspace.root.join(path);
    let link = file.is_symlink().then(|| follow_links(&file));
    let resolved = workspace.project_fs().resolve(&file);
    let text = resolved.and_then(|own| own.read_up_to(SIZE_LIMIT)).ok();
    let text = text.filter(|text| !text.is_binary());
    let text = text.as_ref().map_or("", |text| text.as_saved());
    let text = percent_decode_str(text).decode_utf8_lossy();
    let mut named = Vec::new();
    for (index, one) in moves.iter().enumerate() {
        let real = follow_links(one.from.full());
        let leaves = |target: &PathBuf| {
            real.starts_with(target) && !follow_links(one.to.full()).starts_with(target)
        };
        if real != file && (link.as_ref().is_some_and(leaves) || one.breaks(&text)) {
            named.push(index);
        }
    }
    named
}

impl<'a> Move<'a> {
    fn of(diagnostic: &'a Diagnostic) -> Option<Self> {
        let from = &diagnostic.path;
        match diagnostic.fix.as_deref()? {
            Fix::Rename(to) => Some(Self { from, to }),
            Fix::Edits(_) => None,
        }
    }

    /// Whether `text` has the file's name, or builds one as in `prompts/$NAME.md`.
    fn breaks(&self, text: &str) -> bool {
        let is_in_a_name = |own: char| own.is_alphanumeric() || own == '-' || own == '_';
        let mut mentions = text.match_indices(self.from.file_name());
        if mentions.any(|(at, _)| !text[..at].ends_with(is_in_a_name)) {
            return true;
        }
        let folder = self.from.folder().file_name().unwrap_or_default();
        let folder = format!("{}/", folder.display());
        let leaves_folder = self.from.folder() != self.to.folder();
        text.split(&folder).skip(1).any(|rest| {
            rest.starts_with(['$', '{', '%']) || (leaves_folder && rest.starts_with("*."))
        })
    }
}
