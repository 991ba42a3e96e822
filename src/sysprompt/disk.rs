//! Every access to the disk that the rules need.

use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use crate::document::{self, ReadError};
use crate::sys::files::open_to_append;
use crate::workspace::Workspace;

/// Where the paths of a config may lead.
#[derive(Clone, Copy)]
pub enum Reach {
    /// A project's config stays in the project, unless that is trusted.
    Project,
    /// The user's own config.
    Anywhere,
}

impl Reach {
    fn allows(self, workspace: &Workspace, path: &Path) -> bool {
        match self {
            Self::Project => workspace.may_follow(path),
            Self::Anywhere => true,
        }
    }
}

/// A broken link counts, so that it is reported and not passed over.
pub fn exists(file: &Path) -> bool {
    file.symlink_metadata().is_ok()
}

pub fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

/// An error calls the file `name`. It is worded as Node words it, for log readers written for
/// opencode-sysprompt-override.
pub fn read(
    workspace: &Workspace,
    reach: Reach,
    file: &Path,
    name: &str,
) -> Result<String, String> {
    if !reach.allows(workspace, file) {
        return Err(format!(
            "EACCES: {name} is outside the project, which is not trusted"
        ));
    }
    match document::read(file) {
        Ok(text) => Ok(text.content),
        Err(error) if error.is_missing() => Err(format!("ENOENT: {name}")),
        Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::PermissionDenied => {
            Err(format!("EACCES: {name}"))
        }
        Err(ReadError::NotRegular) if file.is_dir() => Err(format!("EISDIR: {name}")),
        Err(error) => Err(format!("{name}: {error}")),
    }
}

/// A cloned repository could make the log, or its folder, a link to a file of the user's.
pub fn append(workspace: &Workspace, reach: Reach, log: &Path, line: &str) -> io::Result<()> {
    let folder = log.parent().unwrap_or(log);
    if !reach.allows(workspace, folder) {
        return Err(io::Error::other("its folder is outside the project"));
    }
    open_to_append(log)?.write_all(line.as_bytes())
}
