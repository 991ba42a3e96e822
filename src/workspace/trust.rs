//! Which folders may run their own hooks and link to files elsewhere.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Env;
use crate::diagnostic::Code;
use crate::document::json::{JsonFile, typed};
use crate::document::write_atomically;

const FORMAT_VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct TrustList {
    version: u64,
    folders: Vec<PathBuf>,
    /// Kept, so that a rewrite loses nothing that a later release added.
    #[serde(flatten)]
    other: Map<String, Value>,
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
    pub fn holds(&self, real: &Path) -> bool {
        real.starts_with(&self.path)
            || fs::canonicalize(&self.path).is_ok_and(|folder| real.starts_with(folder))
    }
}

pub fn list_file(env: &Env) -> PathBuf {
    env.data.join("trust.json")
}

/// Every trusted folder. A list that cannot be read trusts nothing; `stored` says why.
pub fn folders(env: &Env) -> Vec<TrustedFolder> {
    let sources = [
        (Origin::Environment, env.trusted_dirs.clone()),
        (Origin::Jumpseat, stored(env).unwrap_or_default()),
        (Origin::Copilot, trusted_by_copilot(env).unwrap_or_default()),
    ];
    let all = sources.into_iter().flat_map(|(origin, paths)| {
        paths
            .into_iter()
            .map(move |path| TrustedFolder { path, origin })
    });
    // A relative entry would trust whichever project happens to be open.
    all.filter(|folder| folder.path.is_absolute()).collect()
}

pub fn stored(env: &Env) -> Result<Vec<PathBuf>> {
    Ok(load(&list_file(env))?.folders)
}

/// Returns whether the list changed.
pub fn grant(env: &Env, folder: &Path) -> Result<bool> {
    update(env, |folders| {
        if !folders.iter().any(|known| known == folder) {
            folders.push(folder.to_owned());
        }
    })
}

/// Returns whether the list changed.
pub fn revoke(env: &Env, folder: &Path) -> Result<bool> {
    update(env, |folders| folders.retain(|known| known != folder))
}

fn trusted_by_copilot(env: &Env) -> Option<Vec<PathBuf>> {
    let config = JsonFile::read(
        &env.copilot_home.join("config.json"),
        "",
        Code::SettingsInvalid,
    )
    .ok()??
    .value;
    let folders = config
        .get("trustedFolders")
        .or_else(|| config.get("trusted_folders"))?
        .as_array()?;
    Some(
        folders
            .iter()
            .filter_map(Value::as_str)
            .map(PathBuf::from)
            .collect(),
    )
}

fn load(file: &Path) -> Result<TrustList> {
    let shown = file.display();
    let json = match JsonFile::read(file, "", Code::SettingsInvalid) {
        Ok(Some(json)) if !json.value.is_null() => json.value,
        Ok(_) => {
            return Ok(TrustList {
                version: FORMAT_VERSION,
                folders: Vec::new(),
                other: Map::new(),
            });
        }
        Err(problem) => bail!(
            "the trust list {shown} is unusable ({}); repair or delete it",
            problem.message
        ),
    };
    if json["version"]
        .as_u64()
        .is_some_and(|version| version > FORMAT_VERSION)
    {
        bail!("the trust list {shown} was written by a newer jumpseat; upgrade jumpseat");
    }
    typed(&json).or_else(|mismatch| {
        bail!(
            "the trust list {shown} is unusable ({}); repair or delete it",
            mismatch.message
        )
    })
}

fn update(env: &Env, change: impl FnOnce(&mut Vec<PathBuf>)) -> Result<bool> {
    let file = list_file(env);
    let cannot_write = || {
        format!(
            "cannot write {}; check the folder's permissions",
            file.display()
        )
    };
    fs::create_dir_all(&env.data).with_context(cannot_write)?;
    // The list itself is replaced by a rename, so it cannot hold the lock.
    let lock = File::create(env.data.join("trust.lock")).with_context(cannot_write)?;
    lock.lock().with_context(cannot_write)?;
    let mut list = load(&file)?;
    let before = list.folders.len();
    change(&mut list.folders);
    if list.folders.len() == before {
        return Ok(false);
    }
    let json = serde_json::to_string_pretty(&list)
        .context("cannot trust a folder whose path is not UTF-8; rename it")?;
    write_atomically(&file, &(json + "\n")).with_context(cannot_write)?;
    Ok(true)
}
