//! The stored approvals of one project, which its linked worktrees share. `docs/approvals.md`
//! describes the format, and a later release must open every earlier one.

use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::part::Part;
use crate::disk::{ScopedFs, lock_state, read_state, write_state};
use crate::sys::paths::with_slashes;
use crate::text::fingerprint;
use crate::workspace::worktree::shared_root;
use crate::workspace::{Env, Workspace};

const FORMAT_VERSION: u64 = 1;
const APPROVALS_FILE: &str = "approvals.json";
const TEXTS_FILE: &str = "texts.json";
/// Of `known`, `declined` and `outputs`. The oldest go first.
const VERSION_LIMIT: usize = 1000;
const CHECKOUT_LIMIT: usize = 20;
/// Past this many projects, those whose folder is gone are removed.
const PROJECT_LIMIT: usize = 1000;
const TEXT_LIMIT: usize = 64 << 10;
const ALL_TEXTS_LIMIT: usize = 1 << 20;

/// The text behind each file's digest, as it is stored.
pub type Texts = HashMap<String, Rc<str>>;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Approvals {
    version: u64,
    /// The root of the main checkout.
    project: String,
    /// The versions of parts that have been approved.
    pub known: Vec<String>,
    /// The ids of the changes that the user has said no to.
    pub declined: Vec<String>,
    /// The files that hooks write themselves. One in the project is relative to its root.
    #[serde(default)]
    outputs: Vec<String>,
    /// The files that have changed during one run of a hook since the user's last yes, named alike.
    #[serde(default, rename = "writtenOnce", skip_serializing_if = "Vec::is_empty")]
    pub written_once: Vec<String>,
    /// The one that was changed last comes last.
    checkouts: Vec<Checkout>,
}

/// What is approved in the main checkout, or in one worktree.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Checkout {
    pub root: String,
    /// Whether `parts` were read while the project was trusted.
    pub trusted: bool,
    pub approval: Option<Approval>,
    pub parts: Vec<Part>,
}

/// The user's latest yes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Approval {
    /// By this a session can tell that there has been another.
    pub id: String,
    /// The versions that its question showed. `None` if it covered all that was on disk.
    pub versions: Option<Vec<String>>,
    /// A hash of the agents' limits, if it covered them.
    pub agents: Option<String>,
}

/// The approvals as one checkout sees them.
pub struct Stored {
    pub approvals: Approvals,
    pub checkout: Checkout,
    /// As full paths.
    pub outputs: Vec<String>,
    /// A sentence for the user, if they cannot be read and so count as empty.
    pub fault: Option<String>,
}

impl Stored {
    pub fn read(workspace: &Workspace) -> Self {
        let store = Store::of(workspace);
        let read = store.read();
        let fault = read.as_ref().err().map(|fault| store.describe(fault));
        let (approvals, root) = (read.unwrap_or_default(), with_slashes(&workspace.root));
        Self {
            checkout: approvals.checkout(&root),
            outputs: approvals.outputs_in(&root),
            approvals,
            fault,
        }
    }
}

impl Checkout {
    pub fn approval_id(&self) -> Option<String> {
        self.approval.as_ref().map(|approval| approval.id.clone())
    }
}

/// Why the approvals cannot be used.
#[derive(Debug)]
enum Fault {
    Damaged(String),
    Newer,
}

pub struct Store {
    folder: PathBuf,
    project: String,
}

pub fn folder(env: &Env) -> PathBuf {
    env.data.join("approvals")
}

impl Store {
    pub fn of(workspace: &Workspace) -> Self {
        Self::at(&workspace.env, &workspace.root)
    }

    pub fn at(env: &Env, root: &Path) -> Self {
        let project = with_slashes(&shared_root(root));
        Self {
            folder: folder(env).join(fingerprint(&project)),
            project,
        }
    }

    /// It has one entry, with the user's own parts as a session last took them.
    pub fn of_user(env: &Env) -> Self {
        Self {
            folder: folder(env).join("user"),
            project: with_slashes(&env.home),
        }
    }

    pub fn users_parts(&self) -> Vec<Part> {
        let mut checkouts = self.read().unwrap_or_default().checkouts;
        checkouts.pop().map(|only| only.parts).unwrap_or_default()
    }

    /// A project that has none yet has empty approvals.
    fn read(&self) -> Result<Approvals, Fault> {
        read_approvals(&self.folder)
    }

    /// A sentence for the user.
    fn describe(&self, fault: &Fault) -> String {
        let file = with_slashes(&self.folder.join(APPROVALS_FILE));
        match fault {
            Fault::Damaged(cause) => format!(
                "The project's approvals, {file}, are damaged ({cause}). `jumpseat trust` rewrites them."
            ),
            Fault::Newer => format!(
                "The project's approvals, {file}, were written by a newer jumpseat. Upgrade jumpseat."
            ),
        }
    }

    /// Changes the approvals as they are now, under their lock. Damaged ones count as empty, and newer
    /// ones are never overwritten. `texts` are kept for the files of the parts, for later diffs.
    pub fn update(&self, texts: &Texts, change: impl FnOnce(&mut Approvals)) -> Result<()> {
        let cannot_write = || {
            let folder = with_slashes(&self.folder);
            format!("cannot write the approvals in {folder}; check the folder's permissions")
        };
        if !self.folder.exists() {
            self.remove_old_projects();
        }
        let _lock = lock_state(&self.folder).with_context(cannot_write)?;
        let mut approvals = match self.read() {
            Err(Fault::Newer) => anyhow::bail!(self.describe(&Fault::Newer)),
            other => other.unwrap_or_default(),
        };
        change(&mut approvals);
        approvals.version = FORMAT_VERSION;
        approvals.project.clone_from(&self.project);
        keep_last(&mut approvals.known, VERSION_LIMIT);
        keep_last(&mut approvals.declined, VERSION_LIMIT);
        keep_last(&mut approvals.outputs, VERSION_LIMIT);
        keep_last(&mut approvals.written_once, VERSION_LIMIT);
        keep_last(&mut approvals.checkouts, CHECKOUT_LIMIT);
        let json = serde_json::to_vec(&approvals)?;
        write_state(&self.folder.join(APPROVALS_FILE), &json).with_context(cannot_write)?;
        self.keep_texts(&approvals, texts)
            .with_context(cannot_write)
    }

    pub fn remove(&self) -> Result<()> {
        match fs::remove_dir_all(&self.folder) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(error).with_context(|| format!("cannot remove {}", with_slashes(&self.folder)))
            }
            _ => Ok(()),
        }
    }

    /// Each text with its digest, the latest first. Without them a question only lacks its diff.
    pub fn texts(&self) -> Vec<(String, String)> {
        let bytes = read_state(&self.folder.join(TEXTS_FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    fn keep_texts(&self, approvals: &Approvals, texts: &Texts) -> std::io::Result<()> {
        let mut all = Vec::new();
        let parts = approvals.checkouts.last().into_iter();
        for (_, digest) in parts.flat_map(|own| &own.parts).flat_map(Part::files) {
            if let Some(text) = texts.get(&digest) {
                all.push((digest, text.to_string()));
            }
        }
        if all.is_empty() {
            return Ok(());
        }
        all.extend(self.texts());
        let mut kept: Vec<(String, String)> = Vec::new();
        let mut size = 0;
        for (digest, text) in all {
            let fits = text.len() <= TEXT_LIMIT && size + text.len() <= ALL_TEXTS_LIMIT;
            if fits && !kept.iter().any(|(known, _)| *known == digest) {
                size += digest.len() + text.len();
                kept.push((digest, text));
            }
        }
        write_state(&self.folder.join(TEXTS_FILE), &serde_json::to_vec(&kept)?)
    }

    fn remove_old_projects(&self) {
        let all = self.folder.parent().unwrap_or(&self.folder);
        let listed = ScopedFs::unconfined()
            .resolve(all)
            .and_then(|all| all.list());
        let projects = listed.unwrap_or_default();
        if projects.len() < PROJECT_LIMIT {
            return;
        }
        for child in projects {
            let folder = all.join(child.name);
            if read_approvals(&folder).is_ok_and(|found| !Path::new(&found.project).exists()) {
                // What cannot be removed now is tried again with the next new project.
                let _ = fs::remove_dir_all(folder);
            }
        }
    }
}

impl Approvals {
    pub fn checkout(&self, root: &str) -> Checkout {
        let (mut checkout, outputs) = (self.entry_for(root), self.outputs_in(root));
        for part in &mut checkout.parts {
            part.drop_files(&outputs);
        }
        checkout
    }

    pub fn outputs_in(&self, root: &str) -> Vec<String> {
        let all = self.outputs.iter();
        all.map(|file| with_slashes(&Path::new(root).join(file)))
            .collect()
    }

    pub fn add_output(&mut self, root: &Path, file: &str) {
        add_file(&mut self.outputs, root, file);
    }

    /// Returns whether it is new there.
    pub fn add_written_once(&mut self, root: &Path, file: &str) -> bool {
        add_file(&mut self.written_once, root, file)
    }

    /// A checkout that has no entry yet starts from that of the main checkout, or else of any other.
    fn entry_for(&self, root: &str) -> Checkout {
        let at = |root: &str| self.checkouts.iter().find(|own| own.root == root);
        if let Some(own) = at(root) {
            return own.clone();
        }
        let other = at(&self.project).or(self.checkouts.last());
        let parts = other.into_iter().flat_map(|other| &other.parts);
        Checkout {
            root: root.to_owned(),
            trusted: other.is_some_and(|other| other.trusted),
            parts: parts.map(|part| part.moved_to(root)).collect(),
            ..Checkout::default()
        }
    }

    pub fn set_checkout(&mut self, checkout: Checkout) {
        self.checkouts.retain(|other| {
            let is_gone = other.root != self.project && !Path::new(&other.root).exists();
            other.root != checkout.root && !is_gone
        });
        self.checkouts.push(checkout);
    }

    pub fn add_known(&mut self, version: String) {
        self.known.retain(|known| *known != version);
        self.known.push(version);
    }
}

fn read_approvals(folder: &Path) -> Result<Approvals, Fault> {
    let bytes = match read_state(&folder.join(APPROVALS_FILE)) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Approvals::default());
        }
        Err(error) => return Err(Fault::Damaged(error.to_string())),
    };
    let damaged = |error: serde_json::Error| Fault::Damaged(error.to_string());
    let json: serde_json::Value = serde_json::from_slice(&bytes).map_err(damaged)?;
    // A later version may have any shape.
    if json["version"].as_u64() > Some(FORMAT_VERSION) {
        return Err(Fault::Newer);
    }
    serde_json::from_value(json).map_err(damaged)
}

fn add_file(files: &mut Vec<String>, root: &Path, file: &str) -> bool {
    let file = Path::new(file);
    let stored = with_slashes(file.strip_prefix(root).unwrap_or(file));
    let is_new = !files.contains(&stored);
    if is_new {
        files.push(stored);
    }
    is_new
}

fn keep_last<T>(items: &mut Vec<T>, limit: usize) {
    items.drain(..items.len().saturating_sub(limit));
}
