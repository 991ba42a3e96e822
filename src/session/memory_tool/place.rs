//! Where a path below `/memories` is on disk, and the bounds on what is kept there. The user's and
//! the projects' folders are stored data, which `docs/agents.md` describes.

use std::io;
use std::path::{Path, PathBuf};

use crate::disk::{ScopedFs, write_state};
use crate::session::state::SessionFolder;
use crate::sys::files::create_private_folder;
use crate::text::{sha256_hex, summary};
use crate::workspace::{Workspace, shared_root};

const TOP: &str = "/memories";
/// In bytes. A whole file goes to the model in one result.
const FILE_LIMIT: usize = 100_000;
/// The files and folders of one scope.
const ENTRY_LIMIT: usize = 200;
const NOT_TRUSTED: &str = "is among the user's own notes, which an agent of an untrusted project cannot use. Use /memories/repo/ or /memories/session/, or ask the user to type /copilot-trust";
/// Windows takes these for devices, with any ending.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

pub struct Scopes {
    /// Holds the user's and the projects' folders, and the lock.
    pub home: PathBuf,
    /// `None` for an agent of an untrusted project.
    user: Option<Place>,
    project: Place,
    session: Place,
}

/// A file or folder, which need not exist.
#[derive(Clone)]
pub struct Place {
    /// As the model writes it.
    pub shown: String,
    pub path: PathBuf,
    /// The folder of the user, project or session that it belongs to.
    pub scope: PathBuf,
}

pub struct Entry {
    pub shown: String,
    /// `None` for a folder.
    pub size: Option<u64>,
}

impl Scopes {
    pub fn of(workspace: &Workspace, session: &SessionFolder, has_users_notes: bool) -> Self {
        let home = workspace.env.state.join("memories");
        let root = shared_root(&workspace.root);
        let hash = sha256_hex(root.to_string_lossy().as_bytes());
        let scope = |name: &str, path: PathBuf| Place {
            shown: format!("{TOP}{name}"),
            scope: path.clone(),
            path,
        };
        Self {
            user: has_users_notes.then(|| scope("", home.join("user"))),
            project: scope("/repo", home.join("projects").join(&hash[..16])),
            session: scope("/session", session.memories_folder()),
            home,
        }
    }

    pub fn place(&self, written: &str) -> Result<Place, String> {
        let names: Vec<&str> = written.split('/').filter(|name| !name.is_empty()).collect();
        let refusal = |cause: &str| format!("`{}` {cause}", summary(written, 200));
        let (scope, names) = match names.as_slice() {
            ["memories", "session", names @ ..] => (&self.session, names),
            ["memories", "repo", names @ ..] => (&self.project, names),
            ["memories", names @ ..] => (
                self.user.as_ref().ok_or_else(|| refusal(NOT_TRUSTED))?,
                names,
            ),
            _ => return Err(refusal("is not below /memories/")),
        };
        let mut place = scope.clone();
        for name in names {
            if !is_plain(name) {
                return Err(refusal("has a part that is not a plain file name"));
            }
            place.shown += &format!("/{name}");
            place.path.push(name);
            if place.path.is_symlink() {
                return Err(refusal("leads through a link"));
            }
        }
        Ok(place)
    }

    /// The places to show for `written`, of which there is at least one. `/memories` holds all scopes.
    pub fn below(&self, written: &str) -> Result<Vec<Place>, String> {
        if written.trim_matches('/') != TOP.trim_matches('/') {
            return Ok(vec![self.place(written)?]);
        }
        let scopes = self.user.iter().chain([&self.project, &self.session]);
        Ok(scopes.cloned().collect())
    }
}

/// The same on every system, so that the files can be copied to another.
fn is_plain(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end();
    let stem = stem
        .strip_suffix(|last: char| last.is_ascii_digit())
        .unwrap_or(stem);
    !name.ends_with(['.', ' '])
        && !name
            .contains(|character: char| character.is_control() || r#"\:*?"<>|"#.contains(character))
        && !DEVICES
            .iter()
            .any(|device| device.eq_ignore_ascii_case(stem))
}

impl Place {
    pub fn is_folder(&self) -> bool {
        self.path == self.scope || self.path.is_dir()
    }

    pub fn read(&self) -> Result<String, String> {
        self.require_existing()?;
        let file = ScopedFs::unconfined().resolve(&self.path);
        match file.and_then(|file| file.read_up_to(FILE_LIMIT as u64)) {
            // An edit would save the damage of a lossy reading.
            Ok(text) if text.as_stored().is_some() => Ok(text.into_lf()),
            _ => Err(format!(
                "{} is not a readable UTF-8 file of at most {FILE_LIMIT} bytes",
                self.shown
            )),
        }
    }

    pub fn write(&self, text: &str) -> Result<String, String> {
        if text.len() > FILE_LIMIT {
            return Err(format!("a memory file holds at most {FILE_LIMIT} bytes"));
        }
        self.create_parents()?;
        write_state(&self.path, text.as_bytes()).map_err(|error| self.failure(&error))?;
        Ok(format!("Saved {}.", self.shown))
    }

    pub fn create_parents(&self) -> Result<(), String> {
        create_private_folder(self.path.parent().unwrap_or(&self.scope))
            .map_err(|error| self.failure(&error))
    }

    /// All that is below it. Links are passed over.
    pub fn entries(&self) -> Vec<Entry> {
        entries_below(&self.path, &self.shown)
    }

    /// Refuses a place that is taken, or whose scope has no room for `count` entries and their folders.
    pub fn require_room(&self, count: usize) -> Result<(), String> {
        if self.is_folder() || self.path.exists() {
            return Err(format!(
                "{} exists already; change it, or delete it first",
                self.shown
            ));
        }
        let above = self.path.ancestors().skip(1);
        let folders = above.take_while(|folder| *folder != self.scope && !folder.exists());
        if entries_below(&self.scope, "").len() + folders.count() + count > ENTRY_LIMIT {
            return Err(format!(
                "this part of the memory holds at most {ENTRY_LIMIT} files and folders; delete some"
            ));
        }
        Ok(())
    }

    pub fn require_movable(&self) -> Result<(), String> {
        if self.path == self.scope {
            return Err(format!(
                "{} itself cannot be deleted or renamed",
                self.shown
            ));
        }
        self.require_existing()
    }

    fn require_existing(&self) -> Result<(), String> {
        if self.path.exists() {
            return Ok(());
        }
        Err(format!(
            "{} does not exist; view {TOP}/ to see what does",
            self.shown
        ))
    }

    pub fn failure(&self, error: &io::Error) -> String {
        format!("{} could not be changed: {}", self.shown, error.kind())
    }
}

fn entries_below(folder: &Path, shown: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    let top = ScopedFs::unconfined().resolve(folder).ok();
    let mut pending = Vec::from_iter(top.map(|top| (top, shown.to_owned())));
    while let Some((folder, shown)) = pending.pop() {
        for child in folder.list().unwrap_or_default() {
            let Some(found) = child.resolved else {
                continue;
            };
            let shown = format!("{shown}/{}", child.name.display());
            let mut size = None;
            if found.is_folder() {
                pending.push((found, shown.clone()));
            } else {
                size = found.real().metadata().ok().map(|file| file.len());
            }
            entries.push(Entry { shown, size });
        }
    }
    entries
}
