//! Where a request runs: the project root, what may be read, and the settings.

mod budgets;
mod config_file;
mod consent;
pub mod copilot_settings;
mod env;
mod ignore_list;
mod load;
pub mod opencode_config;
mod project_root;
mod scope;
pub mod settings;
mod settings_file;
pub mod trust;
mod untrusted;
pub mod worktree;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::Result;

pub use budgets::{BudgetOverrides, Budgets};
pub use config_file::{EditorSettings, read_json};
pub use consent::Consent;
use copilot_settings::CopilotSettings;
pub use copilot_settings::KEYS as COPILOT_SETTINGS_KEYS;
pub use env::Env;
use project_root::project_root;
pub use scope::Scope;
use settings::{GuardFiles, Settings};
pub use worktree::shared_root;

use crate::diagnostic::{Diagnostic, Refusal};
use crate::disk::{Drafts, ScopedFs, wrong_case};
use crate::path::{FilePath, normalize};
use crate::sys::paths::{real_path, text_with_slashes, with_slashes};

/// Once this much of hooks' scripts has been read, a report reads no more of an untrusted project's.
const UNTRUSTED_SCRIPT_LIMIT: usize = 2 << 20;

/// What a run is for, which decides whose files count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Ordinary,
    /// Setting up a session, which waits for the answer.
    SetUp,
    /// `hook run` as a person types it.
    RunHooksByHand,
    /// `hook test`. The user's files are left out, so that each machine gives the same result.
    TestHooks,
    /// The user's own files alone, for when the project's could not be loaded.
    UserOnly,
    /// `check`. All that depends on the machine is left out: the user's files, settings and trust.
    CheckProject,
    /// `check --user`.
    CheckWithUser,
    /// `diff`. The project's files are read as if it were trusted, but no link may leave it.
    Compare,
}

/// A folder of the repository that a report reads by itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subtree {
    SubProject(PathBuf),
    /// One that the repository publishes.
    Plugin(PathBuf),
}

pub struct Workspace {
    pub env: Env,
    /// The start directory, with links resolved.
    pub start: PathBuf,
    pub root: PathBuf,
    /// A session's, which hold whatever the disk says now.
    pub approved_deny_rules: Vec<DenyRule>,
    /// The only place whose prompts, skills, agents, hooks and servers are read, if there is one.
    pub subtree: Option<Subtree>,
    /// The settings file of `check --config`.
    policy: Option<FilePath>,
    purpose: Purpose,
    consent: OnceLock<Consent>,
    /// The approved settings, where they are to replace those on disk.
    guard_settings: Option<GuardFiles>,
    settings: OnceLock<Settings>,
    copilot_settings: OnceLock<CopilotSettings>,
    editor_settings: OnceLock<Option<EditorSettings>>,
    open_fs: ScopedFs,
    confined_fs: ScopedFs,
    script_bytes: AtomicUsize,
}

#[derive(Clone)]
pub struct DenyRule {
    /// The file that holds it, as it is shown.
    pub file: String,
    pub text: String,
}

impl Workspace {
    pub fn open(env: Env, start: Option<&Path>) -> Result<Self> {
        let start = real_folder(start.unwrap_or(Path::new(".")))?;
        let root = project_root(&start, &env).to_owned();
        Ok(Self {
            open_fs: ScopedFs::unconfined(),
            confined_fs: ScopedFs::confined_to(&root),
            root,
            env,
            start,
            approved_deny_rules: Vec::new(),
            subtree: None,
            policy: None,
            purpose: Purpose::Ordinary,
            guard_settings: None,
            script_bytes: AtomicUsize::new(0),
            consent: OnceLock::new(),
            settings: OnceLock::new(),
            copilot_settings: OnceLock::new(),
            editor_settings: OnceLock::new(),
        })
    }

    pub fn with_purpose(self, purpose: Purpose) -> Self {
        Self {
            purpose,
            consent: OnceLock::new(),
            settings: OnceLock::new(),
            copilot_settings: OnceLock::new(),
            editor_settings: OnceLock::new(),
            ..self
        }
    }

    /// The same place, with a consent that need not be the trust list's.
    pub fn with_consent(&self, consent: Consent) -> Self {
        Self {
            env: self.env.clone(),
            start: self.start.clone(),
            root: self.root.clone(),
            approved_deny_rules: self.approved_deny_rules.clone(),
            subtree: self.subtree.clone(),
            policy: self.policy.clone(),
            purpose: self.purpose,
            guard_settings: self.guard_settings.clone(),
            script_bytes: AtomicUsize::new(0),
            open_fs: self.open_fs.clone(),
            confined_fs: self.confined_fs.clone(),
            consent: OnceLock::from(consent),
            settings: OnceLock::new(),
            copilot_settings: OnceLock::new(),
            editor_settings: OnceLock::new(),
        }
    }

    /// The same place, with nothing read yet.
    pub fn afresh(&self) -> Self {
        self.with_consent(self.consent())
    }

    /// The same project, as a session that starts in its `folder` sees it.
    pub fn starting_at(&self, folder: &Path) -> Self {
        Self {
            start: folder.to_owned(),
            ..self.afresh()
        }
    }

    pub fn narrowed_to(&self, subtree: Subtree) -> Self {
        let start = match &subtree {
            Subtree::SubProject(folder) => folder,
            Subtree::Plugin(_) => &self.root,
        };
        Self {
            start: start.clone(),
            subtree: Some(subtree),
            ..self.afresh()
        }
    }

    /// The same place, with `policy` for the user's settings.
    pub fn with_policy(&self, policy: FilePath) -> Self {
        Self {
            policy: Some(policy),
            ..self.afresh()
        }
    }

    /// The same place in a copy of the project, which is at the real folder `root`.
    pub fn in_copy(&self, root: &Path) -> Self {
        let below = self.start.strip_prefix(&self.root).unwrap_or(Path::new(""));
        Self {
            start: normalize(&root.join(below)),
            root: root.to_owned(),
            confined_fs: ScopedFs::confined_to(root),
            ..self.afresh()
        }
    }

    /// The same place, read afresh, with `drafts` in place of those files.
    pub fn with_drafts(&self, drafts: &Drafts) -> Self {
        let drafts = Arc::new(drafts.clone());
        Self {
            open_fs: self.open_fs.with_drafts(drafts.clone()),
            confined_fs: self.confined_fs.with_drafts(drafts),
            ..self.afresh()
        }
    }

    /// `None` while nothing has depended on it.
    pub fn known_consent(&self) -> Option<Consent> {
        self.consent.get().copied()
    }

    pub fn reads_user_files(&self) -> bool {
        !matches!(
            self.purpose,
            Purpose::CheckProject | Purpose::TestHooks | Purpose::Compare
        )
    }

    pub fn reads_project_files(&self) -> bool {
        self.purpose != Purpose::UserOnly
    }

    /// A report says how each hook would be called, which takes reading its scripts.
    pub fn reads_untrusted_scripts(&self) -> bool {
        let has_room = self.script_bytes.load(Ordering::Relaxed) < UNTRUSTED_SCRIPT_LIMIT;
        self.is_checked() || (self.purpose != Purpose::SetUp && has_room)
    }

    pub fn count_script_bytes(&self, bytes: usize) {
        self.script_bytes.fetch_add(bytes, Ordering::Relaxed);
    }

    pub fn consent(&self) -> Consent {
        *self.consent.get_or_init(|| match self.purpose {
            Purpose::RunHooksByHand | Purpose::TestHooks => Consent::ForThisRun,
            Purpose::CheckProject => Consent::Withheld,
            Purpose::Compare => Consent::Preview,
            Purpose::Ordinary | Purpose::SetUp | Purpose::UserOnly | Purpose::CheckWithUser => {
                if trust::is_trusted(&self.env, &self.root) {
                    Consent::Trusted
                } else {
                    Consent::Withheld
                }
            }
        })
    }

    /// Whether the user has said no to this project.
    pub fn is_declined(&self) -> bool {
        trust::of(&self.env, &self.root) == trust::Trust::Declined
    }

    /// Whether this is `check` or `diff`, which run nothing.
    pub fn is_checked(&self) -> bool {
        matches!(
            self.purpose,
            Purpose::CheckProject | Purpose::CheckWithUser | Purpose::Compare
        )
    }

    /// For the project's files, and the files that they link to.
    pub fn project_fs(&self) -> ScopedFs {
        if self.consent().is_given() && self.purpose != Purpose::Compare {
            self.open_fs.clone()
        } else {
            self.confined_fs.clone()
        }
    }

    /// For the user's own files, and the files that they link to.
    pub fn user_fs(&self) -> ScopedFs {
        if self.reads_user_files() {
            self.open_fs.clone()
        } else {
            self.project_fs()
        }
    }

    /// For what the user has named, in a variable or a link of their own. Inside the project it is
    /// still the project that decides where a link leads.
    pub fn fs_for(&self, path: &Path) -> ScopedFs {
        if path.starts_with(&self.root) && !path.starts_with(&self.env.copilot_home) {
            self.project_fs()
        } else {
            self.user_fs()
        }
    }

    /// From the start directory up to the root.
    pub fn project_folders(&self) -> Vec<&Path> {
        if !self.reads_project_files() {
            return Vec::new();
        }
        self.start
            .ancestors()
            .take_while(|folder| folder.starts_with(&self.root))
            .collect()
    }

    pub fn path(&self, full: impl Into<PathBuf>) -> FilePath {
        FilePath::new(full.into(), &self.root, &self.env.home)
    }

    /// The file at `relative` below `folder`, if there is one. In another letter case it is found
    /// with a warning.
    pub fn find_config(
        &self,
        fs: &ScopedFs,
        folder: &Path,
        relative: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<FilePath> {
        let first = fs.spellings(folder, relative).into_iter().next()?;
        let path = self.path(first);
        if !path.full().ends_with(relative) {
            diagnostics.push(wrong_case(&path, relative));
        }
        Some(path)
    }

    /// The file behind a path that a response has shown.
    pub fn path_shown_as(&self, shown: &str) -> FilePath {
        self.path(self.expand(shown, &self.root))
    }

    /// A path as a tool or a person gives it, made absolute. It need not exist.
    pub fn absolute(&self, path: &str) -> PathBuf {
        self.expand(path, &self.start)
    }

    fn expand(&self, path: &str, base: &Path) -> PathBuf {
        match text_with_slashes(path).strip_prefix("~/") {
            Some(in_home) => normalize(&self.env.home.join(in_home)),
            None => normalize(&base.join(path)),
        }
    }

    /// A path as a tool or a person gives it, relative to the root. `None` outside the project.
    pub fn in_project(&self, path: &str) -> Option<String> {
        let absolute = self.absolute(path);
        if let Ok(inside) = absolute.strip_prefix(&self.root) {
            return Some(with_slashes(inside));
        }
        // The host may know the project by a path with a symlink in it.
        let real = resolve_existing_part(&absolute)?;
        real.strip_prefix(&self.root).ok().map(with_slashes)
    }
}

pub fn resolve_existing_part(path: &Path) -> Option<PathBuf> {
    for existing in path.ancestors() {
        if let Ok(real) = real_path(existing) {
            return Some(normalize(&real.join(path.strip_prefix(existing).ok()?)));
        }
    }
    None
}

pub fn real_folder(folder: &Path) -> Result<PathBuf, Refusal> {
    match real_path(folder) {
        Ok(real) if real.is_dir() => Ok(real),
        _ => Err(Refusal {
            code: "missing-folder",
            message: format!(
                "`{}` is not a folder that exists; check the path given as `-C`, `cwd` or DIR",
                folder.display()
            ),
        }),
    }
}
