//! Where a request runs: the project root, the scopes, trust and settings.

mod env;
mod scopes;
pub mod settings;
pub mod trust;

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;

pub use env::Env;
pub use scopes::{Scope, subfolders};
use settings::Settings;

use crate::diagnostic::Refusal;

pub struct Workspace {
    pub env: Env,
    /// The start directory, with links resolved.
    pub start: PathBuf,
    pub root: PathBuf,
    project_only: bool,
    is_checking: bool,
    trusted: OnceLock<bool>,
    settings: OnceLock<Settings>,
}

impl Workspace {
    pub fn open(env: Env, start: Option<&Path>) -> Result<Self> {
        let start = real_folder(start.unwrap_or(Path::new(".")))?;
        let root = project_root(&start, &env.home).to_owned();
        Ok(Self {
            env,
            start,
            root,
            project_only: false,
            is_checking: false,
            trusted: OnceLock::new(),
            settings: OnceLock::new(),
        })
    }

    /// For `check`, which reads the project's settings even without trust. `project_only` leaves out all that
    /// depends on the machine: the user's files, settings and trust.
    pub fn for_check(self, project_only: bool) -> Self {
        let trusted = if project_only {
            OnceLock::from(false)
        } else {
            OnceLock::new()
        };
        Self {
            project_only,
            is_checking: true,
            trusted,
            ..self
        }
    }

    /// Trusts the project for this run.
    pub fn with_consent(self) -> Self {
        Self {
            trusted: OnceLock::from(true),
            ..self
        }
    }

    pub fn reads_user_files(&self) -> bool {
        !self.project_only
    }

    pub fn is_trusted(&self) -> bool {
        *self.trusted.get_or_init(|| {
            trust::folders(&self.env)
                .iter()
                .any(|folder| folder.holds(&self.root))
        })
    }

    pub fn settings(&self) -> &Settings {
        self.settings.get_or_init(|| Settings::load(self))
    }

    /// From the start directory up to the root.
    pub fn project_folders(&self) -> impl Iterator<Item = &Path> {
        self.start
            .ancestors()
            .take_while(|folder| folder.starts_with(&self.root))
    }

    /// Whether something in the project may lead to `real`, a path with its links resolved.
    pub fn may_reach(&self, real: &Path) -> bool {
        real.starts_with(&self.root) || self.is_trusted()
    }

    /// Whether something in the project may lead to `path`. Reading a path that does not resolve fails anyway.
    pub fn may_follow(&self, path: &Path) -> bool {
        fs::canonicalize(path).map_or(true, |real| self.may_reach(&real))
    }

    /// Relative to the project root, or starting with `~/`, or else absolute.
    pub fn show(&self, path: &Path) -> String {
        match (
            path.strip_prefix(&self.root),
            path.strip_prefix(&self.env.home),
        ) {
            (Ok(inside), Err(_)) => inside.to_string_lossy().into_owned(),
            (Ok(inside), Ok(_)) if self.root.starts_with(&self.env.home) => {
                inside.to_string_lossy().into_owned()
            }
            (_, Ok(inside)) => format!("~/{}", inside.to_string_lossy()),
            _ => path.to_string_lossy().into_owned(),
        }
    }

    /// The inverse of `show`.
    pub fn locate(&self, shown: &str) -> PathBuf {
        shown
            .strip_prefix("~/")
            .map_or_else(|| self.root.join(shown), |rest| self.env.home.join(rest))
    }

    /// A path as a tool or a person gives it, made absolute. It need not exist.
    pub fn absolute(&self, path: &str) -> PathBuf {
        normalize(
            &path
                .strip_prefix("~/")
                .map_or_else(|| self.start.join(path), |rest| self.env.home.join(rest)),
        )
    }

    /// Such a path relative to the root, or `None` outside the project.
    pub fn in_project(&self, path: &str) -> Option<String> {
        let absolute = self.absolute(path);
        let relative = |path: &Path| {
            path.strip_prefix(&self.root)
                .ok()
                .map(|inside| inside.to_string_lossy().into_owned())
        };
        // The host may know the project by a path with a symlink in it.
        relative(&absolute).or_else(|| {
            let (existing, real) = absolute
                .ancestors()
                .find_map(|folder| Some((folder, fs::canonicalize(folder).ok()?)))?;
            relative(&real.join(absolute.strip_prefix(existing).ok()?))
        })
    }
}

pub fn real_folder(folder: &Path) -> Result<PathBuf, Refusal> {
    fs::canonicalize(folder)
        .ok()
        .filter(|real| real.is_dir())
        .ok_or_else(|| Refusal {
            code: "missing-folder",
            message: format!(
                "`{}` is not a folder that exists; check the path given as `-C`, `cwd` or DIR",
                folder.display()
            ),
        })
}

fn project_root<'a>(start: &'a Path, home: &Path) -> &'a Path {
    let with_github = || {
        let home = fs::canonicalize(home).unwrap_or_else(|_| home.to_owned());
        start
            .ancestors()
            .take_while(|folder| *folder != home)
            .find(|folder| folder.join(".github").is_dir())
    };
    start
        .ancestors()
        .find(|folder| folder.join(".git").exists())
        .or_else(with_github)
        .unwrap_or(start)
}

/// Resolves `.` and `..` without looking at the disk.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}
