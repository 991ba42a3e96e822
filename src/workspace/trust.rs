//! Which folders may run their own hooks and link to files elsewhere.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::worktree::in_main_checkout;
use super::{Env, read_json};
use crate::diagnostic::Diagnostic;
use crate::disk::{ScopedFs, write_atomically};
use crate::document::typed::typed;
use crate::path::{FilePath, slashed};
use crate::sys::paths::{real_path, with_slashes};

const FORMAT_VERSION: u64 = 1;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct TrustList {
    version: u64,
    folders: Vec<PathBuf>,
    /// The projects that the user has said no to. An entry does not cover the folders below it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    declined: Vec<PathBuf>,
    /// Kept, so that a rewrite loses nothing that a later release added.
    #[serde(flatten)]
    other: Map<String, Value>,
}

/// What the user has decided about a project.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trust {
    /// By jumpseat's list or Copilot CLI's.
    Listed,
    /// By `JUMPSEAT_TRUST`, which also approves what is on disk when a session starts.
    ByVariable,
    Declined,
    Undecided,
}

impl Trust {
    pub fn is_given(self) -> bool {
        matches!(self, Self::Listed | Self::ByVariable)
    }
}

/// Where a folder's trust comes from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// `jumpseat trust`.
    Jumpseat,
    /// Copilot CLI's `trustedFolders`.
    Copilot,
    /// `JUMPSEAT_TRUST`.
    Environment,
}

#[derive(Debug, Serialize, schemars::JsonSchema)]
pub struct TrustedFolder {
    pub path: PathBuf,
    pub origin: Origin,
}

impl TrustedFolder {
    /// A linked worktree has its main checkout's trust, as in Copilot CLI.
    pub fn holds(&self, real: &Path) -> bool {
        self.contains(real) || in_main_checkout(real).is_some_and(|main| self.contains(&main))
    }

    pub fn contains(&self, real: &Path) -> bool {
        real.starts_with(&self.path)
            || real_path(&self.path).is_ok_and(|folder| real.starts_with(folder))
    }
}

pub fn list_file(env: &Env) -> PathBuf {
    env.data.join("trust.json")
}

pub fn copilots_file(env: &Env) -> PathBuf {
    env.copilot_home.join("config.json")
}

/// Every trusted folder. A list that cannot be read trusts nothing; `stored` says why.
pub fn folders(env: &Env) -> Vec<TrustedFolder> {
    with_other_lists(env, stored(env).unwrap_or_default())
}

fn with_other_lists(env: &Env, own: Vec<PathBuf>) -> Vec<TrustedFolder> {
    let lists = [
        (Origin::Environment, env.trusted_dirs.clone()),
        (Origin::Jumpseat, own),
        (Origin::Copilot, trusted_by_copilot(env)),
    ];
    let mut folders = Vec::new();
    for (origin, paths) in lists {
        for path in paths {
            // A relative entry would trust whichever project happens to be open.
            if path.is_absolute() {
                folders.push(TrustedFolder {
                    path: slashed(&path),
                    origin,
                });
            }
        }
    }
    folders
}

/// `real` has its links resolved. A no beats a trusted folder above, and holds in linked worktrees.
pub fn of(env: &Env, real: &Path) -> Trust {
    let list = load(&list_file(env)).unwrap_or_default();
    let main = in_main_checkout(real).filter(|_| !list.folders.iter().any(|own| own == real));
    let is_this = |folder: &PathBuf| folder == real || Some(folder) == main.as_ref();
    if list.declined.iter().any(is_this) {
        return Trust::Declined;
    }
    for folder in with_other_lists(env, list.folders) {
        if folder.contains(real) || main.as_ref().is_some_and(|main| folder.contains(main)) {
            return match folder.origin {
                Origin::Environment => Trust::ByVariable,
                Origin::Jumpseat | Origin::Copilot => Trust::Listed,
            };
        }
    }
    Trust::Undecided
}

pub fn is_trusted(env: &Env, real: &Path) -> bool {
    of(env, real).is_given()
}

pub fn stored(env: &Env) -> Result<Vec<PathBuf>> {
    Ok(load(&list_file(env))?.folders)
}

pub fn declined(env: &Env) -> Vec<PathBuf> {
    load(&list_file(env)).unwrap_or_default().declined
}

/// Returns whether the list changed.
pub fn grant(env: &Env, folder: &Path) -> Result<bool> {
    update(env, |list| {
        move_folder(folder, &mut list.declined, &mut list.folders)
    })
}

/// Returns whether the list changed.
pub fn decline(env: &Env, folder: &Path) -> Result<bool> {
    update(env, |list| {
        move_folder(folder, &mut list.folders, &mut list.declined)
    })
}

/// Makes the folder undecided. Returns whether the list changed.
pub fn revoke(env: &Env, folder: &Path) -> Result<bool> {
    update(env, |list| {
        list.folders.retain(|known| known != folder);
        list.declined.retain(|known| known != folder);
    })
}

fn move_folder(folder: &Path, from: &mut Vec<PathBuf>, to: &mut Vec<PathBuf>) {
    from.retain(|known| known != folder);
    if !to.iter().any(|known| known == folder) {
        to.push(slashed(folder));
    }
}

/// `Null` for a file that is missing or empty.
fn read_users_json(file: &Path) -> Result<Value, Diagnostic> {
    let path = FilePath::shown_in_full(file.to_owned());
    let json = read_json(&ScopedFs::unconfined(), &path, &mut Vec::new())?;
    Ok(json.map_or(Value::Null, |json| json.value))
}

fn trusted_by_copilot(env: &Env) -> Vec<PathBuf> {
    let config = read_users_json(&copilots_file(env)).unwrap_or_default();
    let listed = config
        .get("trustedFolders")
        .or(config.get("trusted_folders"));
    let Some(Value::Array(listed)) = listed else {
        return Vec::new();
    };
    listed
        .iter()
        .filter_map(Value::as_str)
        .map(PathBuf::from)
        .collect()
}

fn load(file: &Path) -> Result<TrustList> {
    let shown = with_slashes(file);
    let unusable = |cause: String| {
        anyhow!("the trust list {shown} is unusable ({cause}); repair or delete it")
    };
    let json = read_users_json(file).map_err(|diagnostic| unusable(diagnostic.message))?;
    if json.is_null() {
        return Ok(TrustList {
            version: FORMAT_VERSION,
            ..TrustList::default()
        });
    }
    if json["version"].as_u64().unwrap_or(0) > FORMAT_VERSION {
        bail!("the trust list {shown} was written by a newer jumpseat; upgrade jumpseat");
    }
    typed(&json).map_err(|mismatch| unusable(mismatch.message))
}

fn update(env: &Env, change: impl FnOnce(&mut TrustList)) -> Result<bool> {
    let file = list_file(env);
    let cannot_write = || {
        format!(
            "cannot write {}; check the folder's permissions",
            with_slashes(&file)
        )
    };
    fs::create_dir_all(&env.data).with_context(cannot_write)?;
    // The list itself is replaced by a rename, so it cannot hold the lock.
    let lock = File::create(env.data.join("trust.lock")).with_context(cannot_write)?;
    lock.lock().with_context(cannot_write)?;
    let mut list = load(&file)?;
    let before = list.clone();
    change(&mut list);
    if list == before {
        return Ok(false);
    }
    let json = serde_json::to_string_pretty(&list)
        .context("cannot trust a folder whose path is not UTF-8; rename it")?;
    write_atomically(&file, &(json + "\n")).with_context(cannot_write)?;
    Ok(true)
}
