//! Deciding what may be read.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::{DiskError, Resolved, Text};
use crate::diagnostic::{Code, Diagnostic};
use crate::path::FilePath;
use crate::sys::paths::{is_on_another_machine, real_path};

/// How many entries of a folder are searched for a name in another letter case. The search is on
/// the path of every request, and a project's root can be huge.
const CASE_SEARCH_LIMIT: usize = 2000;

/// Decides which paths may be read: all, or only those that resolve to somewhere in one folder. A
/// file keeps the `ScopedFs` that it was found through, and its links are read through that `ScopedFs` too.
#[derive(Clone, Debug)]
pub struct ScopedFs {
    /// The real path of the folder that nothing may lead out of.
    fence: Option<Arc<Path>>,
    /// By folder, for `spellings`. Many layouts are looked for in the same few.
    listings: Arc<Mutex<HashMap<PathBuf, Arc<Listing>>>>,
    drafts: Arc<Drafts>,
}

/// By real path: what files are read as, while `check` tries its fixes.
pub type Drafts = BTreeMap<PathBuf, String>;

#[derive(Debug)]
struct Listing {
    names: Vec<OsString>,
    is_whole: bool,
}

impl ScopedFs {
    /// For the user's own files, and for those of a project that they trust.
    pub fn unconfined() -> Self {
        Self {
            fence: None,
            listings: Arc::default(),
            drafts: Arc::default(),
        }
    }

    pub fn confined_to(real_folder: &Path) -> Self {
        Self {
            fence: Some(real_folder.into()),
            listings: Arc::default(),
            drafts: Arc::default(),
        }
    }

    pub fn is_confined(&self) -> bool {
        self.fence.is_some()
    }

    pub fn resolve(&self, path: &Path) -> Result<Resolved, DiskError> {
        if self
            .fence
            .as_ref()
            .is_some_and(|fence| is_on_another_machine(path, fence))
        {
            return Err(DiskError::Outside);
        }
        // Most paths that are tried do not exist. This tells that in one system call, and not in one
        // for each folder above.
        let metadata = path.symlink_metadata()?;
        let real = match real_path(path) {
            Ok(real) => real,
            Err(error) if metadata.is_symlink() => return Err(DiskError::BrokenLink(error)),
            Err(error) => return Err(DiskError::Io(error)),
        };
        if let Some(fence) = &self.fence
            && !real.starts_with(fence)
        {
            return Err(DiskError::Outside);
        }
        Ok(Resolved {
            is_folder: metadata.is_dir() || (metadata.is_symlink() && real.is_dir()),
            real,
        })
    }

    pub fn read(&self, file: &Path) -> Result<Text, DiskError> {
        self.read_resolved(&self.resolve(file)?)
    }

    pub fn read_resolved(&self, file: &Resolved) -> Result<Text, DiskError> {
        match self.drafts.get(file.real()) {
            Some(draft) => Ok(Text::decode(draft.as_bytes())),
            None => file.read(),
        }
    }

    /// The same `ScopedFs`, with no memory of what it has listed.
    pub fn with_drafts(&self, drafts: Arc<Drafts>) -> Self {
        Self {
            fence: self.fence.clone(),
            listings: Arc::default(),
            drafts,
        }
    }

    /// What exists at `relative` below `base`, in any letter case, with the exact spelling first.
    /// A file that works on macOS or Windows is thus found on Linux too.
    ///
    /// For `.github/hooks` that may be `base/.github/hooks` and `base/.GitHub/Hooks`.
    pub fn spellings(&self, base: &Path, relative: &str) -> Vec<PathBuf> {
        if base.symlink_metadata().is_err() {
            return Vec::new();
        }
        let mut paths = vec![base.to_owned()];
        for wanted in relative.split('/').filter(|name| !name.is_empty()) {
            let mut deeper = Vec::new();
            for folder in &paths {
                for name in self.spellings_in(folder, wanted) {
                    deeper.push(folder.join(name));
                }
            }
            paths = deeper;
        }
        paths
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        let mut listings = self
            .listings
            .lock()
            .unwrap_or_else(|poisoned| poisoned.into_inner());
        let listing = listings.entry(folder.to_owned()).or_insert_with(|| {
            let listed = self
                .resolve(folder)
                .and_then(|folder| folder.list_some(CASE_SEARCH_LIMIT));
            let is_whole = listed
                .as_ref()
                .is_ok_and(|children| children.len() < CASE_SEARCH_LIMIT);
            let children = listed.unwrap_or_default().into_iter();
            let names = children.map(|child| child.name).collect();
            Arc::new(Listing { names, is_whole })
        });
        Arc::clone(listing)
    }

    fn spellings_in(&self, folder: &Path, wanted: &str) -> Vec<OsString> {
        let listing = self.listing(folder);
        let mut names = Vec::new();
        for name in &listing.names {
            if name.eq_ignore_ascii_case(wanted) {
                names.push(name.clone());
            }
        }
        // A listing that failed or was cut short may lack the name. It is passed on unless it is
        // known to be missing, so that the caller reads it or reports the error.
        let may_be_unlisted = !listing.is_whole && !names.iter().any(|name| name == wanted);
        if may_be_unlisted && !is_missing(&folder.join(wanted)) {
            names.push(wanted.into());
        }
        names.sort_by_key(|name| (name != wanted, name.clone()));
        names
    }
}

fn is_missing(path: &Path) -> bool {
    match path.symlink_metadata() {
        Ok(_) => false,
        Err(error) => DiskError::Io(error).is_missing(),
    }
}

/// For what `ScopedFs::spellings` found in another letter case than `expected`.
pub fn wrong_case(path: &FilePath, expected: &str) -> Diagnostic {
    let message = format!(
        "its name differs in letter case from `{expected}`; jumpseat loads it, but on Linux a \
         Copilot client may not"
    );
    Diagnostic::new(Code::WrongCase, path, message).help(format!("spell it `{expected}`"))
}
