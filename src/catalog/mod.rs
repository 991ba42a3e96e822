//! The one routine that finds, loads and shadows every kind of file.

mod discover;
mod places;

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

pub use discover::{Discovery, Source, discover};
pub use places::{CHAT_MODE_SUFFIX, Kind, MAIN_INSTRUCTIONS, Placement, SKILL_FILE};

use crate::diagnostic::{Code, Diagnostic, Refusal};
use crate::document::Document;
use crate::threads;
use crate::workspace::{Scope, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Active,
    Shadowed,
    Skipped,
    Untrusted,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Shadowed => "shadowed",
            Self::Skipped => "skipped",
            Self::Untrusted => "untrusted",
        }
    }
}

/// One file, or one hook, and what became of it.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "{T}Entry")]
pub struct Entry<T> {
    pub name: String,
    pub path: String,
    pub scope: Scope,
    pub status: Status,
    /// Why it is not active. On an active entry, what keeps a part of it from working.
    pub reason: Option<String>,
    #[serde(flatten)]
    pub item: Option<T>,
}

impl<T> Entry<T> {
    pub fn new(source: &Source, status: Status, reason: Option<String>, item: Option<T>) -> Self {
        Self {
            name: source.name.clone(),
            path: source.path.clone(),
            scope: source.scope,
            status,
            reason,
            item,
        }
    }

    pub fn active(&self) -> Option<&T> {
        self.item.as_ref().filter(|_| self.status == Status::Active)
    }

    pub fn set_aside(&mut self, status: Status, reason: impl Into<String>) {
        self.status = status;
        self.reason = Some(reason.into());
    }
}

/// Why a file is not loaded.
pub enum Skip {
    Faulty(Diagnostic),
    /// As its author intended.
    Intended(&'static str),
}

impl From<Diagnostic> for Skip {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Faulty(diagnostic)
    }
}

/// A kind of Markdown file.
pub trait Item: Sized + Send {
    const KIND: Kind;

    /// Problems that leave the file usable go to `found`.
    fn load(source: &Source, found: &mut Vec<Diagnostic>) -> Result<Self, Skip>;

    fn document(&self) -> &Document;

    /// Its `name:`, when that is not its file name.
    fn alias(&self) -> Option<&str> {
        None
    }
}

pub struct Catalog<T> {
    pub entries: Vec<Entry<T>>,
    pub diagnostics: Vec<Diagnostic>,
    pub folders: Vec<PathBuf>,
}

impl<T> Catalog<T> {
    pub fn active(&self) -> impl Iterator<Item = (&Entry<T>, &T)> {
        self.entries
            .iter()
            .filter_map(|entry| Some((entry, entry.active()?)))
    }
}

impl<T: Item> Catalog<T> {
    pub fn load(workspace: &Workspace) -> Self {
        Self::of(discover(workspace, T::KIND))
    }

    /// Enough of the catalog to `find` one name. Other files are read only when it is not a file's name.
    pub fn load_for(workspace: &Workspace, name: &str) -> Self {
        let discovery = discover(workspace, T::KIND);
        let sources = discovery
            .sources
            .iter()
            .filter(|source| source.name == name)
            .cloned()
            .collect();
        let named = Self::of(Discovery {
            sources,
            ..Discovery::default()
        });
        if named.active().next().is_some() {
            named
        } else {
            Self::of(discovery)
        }
    }

    pub fn of(
        Discovery {
            sources,
            folders,
            mut diagnostics,
        }: Discovery,
    ) -> Self {
        let mut entries: Vec<Entry<T>> = Vec::with_capacity(sources.len());
        let mut by_file: HashMap<OsString, usize> = HashMap::new();
        let mut by_name: HashMap<&str, usize> = HashMap::new();
        // A second way to a file is read only if the first one fails.
        let mut seen = HashSet::new();
        let firsts: Vec<_> = sources
            .iter()
            .map(|source| seen.insert(source.real.as_os_str()).then_some(source))
            .collect();
        for (source, loaded) in sources
            .iter()
            .zip(threads::map(&firsts, |first| first.map(Self::entry)))
        {
            if let Some(&first) = by_file.get(source.real.as_os_str()) {
                entries.push(Entry::new(
                    source,
                    Status::Shadowed,
                    Some(format!("the same file as {}", entries[first].path)),
                    None,
                ));
                continue;
            }
            let (mut entry, mut found) = loaded.unwrap_or_else(|| Self::entry(source));
            diagnostics.append(&mut found);
            if entry.status == Status::Active {
                by_file.insert(source.real.clone().into(), entries.len());
                let first = *by_name.entry(&source.name).or_insert(entries.len());
                if let Some(winner) = entries.get(first).filter(|_| T::KIND != Kind::Instruction) {
                    if winner.scope == source.scope {
                        let message = format!(
                            "`{}` is also the name of {}, which is used instead",
                            source.name, winner.path
                        );
                        diagnostics.push(Diagnostic::new(Code::NameClash, &source.path, message));
                    }
                    entry.set_aside(Status::Shadowed, format!("shadowed by {}", winner.path));
                }
            }
            entries.push(entry);
        }
        Self {
            entries,
            diagnostics,
            folders,
        }
    }

    fn entry(source: &Source) -> (Entry<T>, Vec<Diagnostic>) {
        let mut found = Vec::new();
        let loaded = source.obstacle.clone().map_or_else(
            || T::load(source, &mut found),
            |obstacle| Err(obstacle.into()),
        );
        let entry = match loaded {
            Ok(item) => Entry::new(source, Status::Active, None, Some(item)),
            Err(Skip::Intended(reason)) => {
                Entry::new(source, Status::Skipped, Some(reason.to_owned()), None)
            }
            Err(Skip::Faulty(problem)) => faulty(source, problem, &mut found),
        };
        (entry, found)
    }

    /// By file name, else by alias, else by either in any letter case.
    pub fn get(&self, name: &str) -> Option<(&Entry<T>, &T)> {
        let loosely =
            |known: &str| command_name(known).to_lowercase() == command_name(name).to_lowercase();
        (self.active().find(|(entry, _)| entry.name == name))
            .or_else(|| self.active().find(|(_, item)| item.alias() == Some(name)))
            .or_else(|| {
                self.active()
                    .find(|(entry, item)| loosely(&entry.name) || item.alias().is_some_and(loosely))
            })
    }

    pub fn find(&self, name: &str) -> Result<(&Entry<T>, &T), Refusal> {
        self.get(name).ok_or_else(|| {
            let noun = T::KIND.noun();
            match self.entries.iter().find(|entry| entry.name == name) {
                Some(Entry { path, reason: Some(reason), .. }) => Refusal {
                    code: "not-loaded",
                    message: format!("the {noun} {path} is not loaded: {reason}; run `jumpseat check` for the fix"),
                },
                _ => Refusal::unknown_name(noun, name, self.names(), &format!("`jumpseat {noun} list` shows them all")),
            }
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.active()
            .flat_map(|(entry, item)| [Some(entry.name.as_str()), item.alias()])
            .flatten()
    }

    pub fn diagnostics_of(&self, path: &str) -> Vec<Diagnostic> {
        self.diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.path == path)
            .cloned()
            .collect()
    }
}

/// The entry of a file that `problem` keeps from loading.
pub fn faulty<T>(source: &Source, problem: Diagnostic, found: &mut Vec<Diagnostic>) -> Entry<T> {
    let status = if problem.code == Code::OutsideProject {
        Status::Untrusted
    } else {
        Status::Skipped
    };
    let entry = Entry::new(source, status, Some(problem.message.clone()), None);
    found.push(problem);
    entry
}

/// A name as it can be typed after `/`, by VS Code's rule.
pub fn command_name(name: &str) -> String {
    let words = name
        .split(|c: char| !c.is_alphanumeric() && !"_-.:".contains(c))
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// A file's `name:`, when that is not its file name.
pub fn alias_of(document: &Document, source: &Source) -> Option<String> {
    document
        .header
        .text("name")
        .filter(|name| *name != source.name)
}
