//! A copy of a revision's files, to compare the work tree with.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{BufRead, Seek, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::command::{listed, run, tracked_files};
use crate::diagnostic::Refusal;
use crate::sys::files::{make_executable, make_symlink};
use crate::sys::paths::real_path;

#[rustfmt::skip]
const LIST_IGNORED: [&str; 6] = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
const ABSENT: &str = "000000";
const EXECUTABLE: &str = "100755";
const SYMLINK: &str = "120000";
const SUBMODULE: &str = "160000";
/// A larger file that git ignores is a build's output, and no config.
const IGNORED_SIZE_LIMIT: u64 = 4 << 20;

/// A revision's files in a temporary folder, with the files that git ignores as they are now.
pub struct Snapshot {
    pub root: PathBuf,
    /// The work tree's path for each file that has moved since.
    pub renames: HashMap<String, String>,
    pub changed_submodules: Vec<String>,
    /// The untracked files and folders that git ignores. A folder ends in `/`, and is not copied.
    ignored: Vec<String>,
    _folder: TempDir,
}

/// A file in which the work tree differs from the revision, as the revision has it.
struct ChangedFile {
    path: String,
    mode: String,
    object: String,
    moved_to: Option<String>,
}

impl Snapshot {
    pub fn of(root: &Path, revision: &str) -> Result<Self> {
        let changed_files = changed_files(root, &commit_of(root, revision)?)?;
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let mut snapshot = Self {
            root: real_path(folder.path())?,
            renames: HashMap::new(),
            changed_submodules: Vec::new(),
            ignored: listed(root, &LIST_IGNORED)?,
            _folder: folder,
        };
        let mut changed = HashSet::new();
        for ChangedFile {
            path,
            mode,
            moved_to,
            ..
        } in &changed_files
        {
            snapshot
                .changed_submodules
                .extend((mode == SUBMODULE).then(|| path.clone()));
            changed.insert(Path::new(path));
            if let Some(new_path) = moved_to {
                changed.insert(Path::new(new_path));
                snapshot.renames.insert(path.clone(), new_path.clone());
            }
        }
        // Links come last, so that no file is written through one.
        let mut links = Vec::new();
        let copied = snapshot.copy_unchanged(root, &changed, &mut links);
        copied
            .and_then(|()| snapshot.write_changed(root, &changed_files, &mut links))
            .with_context(|| {
                format!("cannot copy the files of `{revision}` to a temporary folder")
            })?;
        links.sort_by(|(a, _), (b, _)| b.cmp(a));
        for (link, target) in links {
            make_symlink(&target, &link)?;
        }
        Ok(snapshot)
    }

    /// Whether git ignores the file at `path`, which is then no part of any change.
    pub fn ignores(&self, path: &str) -> bool {
        let mut ignored = self.ignored.iter();
        ignored.any(|own| Path::new(path).starts_with(own))
    }

    /// From the work tree, so that line ends and filters are the same on both sides.
    fn copy_unchanged(
        &self,
        root: &Path,
        changed: &HashSet<&Path>,
        links: &mut Vec<(PathBuf, PathBuf)>,
    ) -> Result<()> {
        let mut paths = self.ignored.clone();
        paths.retain(|path| {
            let metadata = root.join(path).symlink_metadata();
            metadata.is_ok_and(|found| found.len() < IGNORED_SIZE_LIMIT)
        });
        paths.extend(tracked_files(root)?);
        for path in paths {
            if changed.contains(Path::new(&path)) {
                continue;
            }
            let file = root.join(&path);
            if let Ok(target) = file.read_link() {
                links.push((self.place_for(&path)?, target));
            } else if file.is_file() {
                fs::copy(file, self.place_for(&path)?)?;
            }
        }
        Ok(())
    }

    fn write_changed(
        &self,
        root: &Path,
        changed_files: &[ChangedFile],
        links: &mut Vec<(PathBuf, PathBuf)>,
    ) -> Result<()> {
        let files = Vec::from_iter(
            changed_files
                .iter()
                .filter(|own| own.mode != ABSENT && own.mode != SUBMODULE),
        );
        let mut request = tempfile::tempfile()?;
        for file in &files {
            writeln!(request, "{}", file.object)?;
        }
        request.rewind()?;
        let answer = run(root, &["cat-file", "--batch=%(objectsize)"], request.into())?;
        // Each object is its size on a line, its content, and a line end.
        let mut rest = answer.as_slice();
        for file in files {
            let mut size = String::new();
            rest.read_line(&mut size)?;
            let size = size
                .trim()
                .parse()
                .with_context(|| format!("this clone lacks {}", file.path))?;
            let (content, after) = rest
                .split_at_checked(size)
                .context("git's output is truncated")?;
            rest = after.get(1..).unwrap_or_default();
            let place = self.place_for(&file.path)?;
            if file.mode == SYMLINK {
                links.push((place, String::from_utf8_lossy(content).as_ref().into()));
                continue;
            }
            fs::write(&place, content)?;
            if file.mode == EXECUTABLE {
                make_executable(&place)?;
            }
        }
        Ok(())
    }

    /// The file's path in the copy, whose folder this makes.
    fn place_for(&self, path: &str) -> Result<PathBuf> {
        let mut steps = Path::new(path).components();
        if !steps.all(|step| matches!(step, Component::Normal(_))) {
            bail!("`{path}` leaves the repository");
        }
        let place = self.root.join(path);
        fs::create_dir_all(place.parent().unwrap_or(&self.root))?;
        Ok(place)
    }
}

fn commit_of(root: &Path, revision: &str) -> Result<String> {
    let is_shallow = listed(root, &["rev-parse", "--is-shallow-repository"])?
        .concat()
        .trim()
        == "true";
    let commit = format!("{revision}^{{commit}}");
    if let Ok(id) = listed(
        root,
        &["rev-parse", "--verify", "--end-of-options", &commit],
    ) {
        return Ok(id.concat().trim().to_owned());
    }
    let next_step = if revision.is_empty() || revision.contains("..") {
        "name one commit, branch or tag".to_owned()
    } else if !is_shallow {
        "check the name, or run `git fetch`".to_owned()
    } else if revision.contains(['~', '^']) {
        "the clone is shallow, so run `git fetch --unshallow`".to_owned()
    } else {
        let refspec = match revision.strip_prefix("origin/") {
            Some(branch) => format!("{branch}:refs/remotes/{revision}"),
            None if revision.chars().all(|own| own.is_ascii_hexdigit()) => revision.to_owned(),
            None => format!("{revision}:{revision}"),
        };
        let refspec = shlex::try_quote(&refspec).unwrap_or_default();
        format!("the clone is shallow, so run `git fetch --depth=1 origin {refspec}`")
    };
    bail!(Refusal {
        code: "missing-revision",
        message: format!("this repository has no revision `{revision}`; {next_step}"),
    })
}

fn changed_files(root: &Path, commit: &str) -> Result<Vec<ChangedFile>> {
    let args = [
        "diff-index",
        "-z",
        "--raw",
        "--find-renames",
        "--relative",
        commit,
        "--",
    ];
    let mut fields = listed(root, &args)?.into_iter();
    let mut changed_files = Vec::new();
    // Each is `:OLD_MODE NEW_MODE OLD_OBJECT NEW_OBJECT STATUS`, a path, and for a move another.
    while let (Some(line), Some(path)) = (fields.next(), fields.next()) {
        let [mode, _, object, _, status] = Vec::from_iter(line.split(' '))[..] else {
            bail!("git diff-index printed `{line}`");
        };
        changed_files.push(ChangedFile {
            path,
            mode: mode.trim_start_matches(':').to_owned(),
            object: object.to_owned(),
            moved_to: status.starts_with('R').then(|| fields.next()).flatten(),
        });
    }
    Ok(changed_files)
}
