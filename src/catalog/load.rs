//! From the sources of a kind to its catalog.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::OnceLock;

use super::claim::Claim;
use super::{Catalog, Entry, Item, MarkdownFile, Status};
use crate::contain::contain;
use crate::diagnostic::{Code, Diagnostic};
use crate::sources::{Discovery, Found, Source, discover};
use crate::threads;
use crate::workspace::{Scope, Workspace};

/// What one file gave.
struct Loaded<T> {
    entries: Vec<Entry<T>>,
    diagnostics: Vec<Diagnostic>,
    has_failed: bool,
}

impl<T: Item> Loaded<T> {
    fn from(source: &Source, workspace: &Workspace) -> Self {
        let mut diagnostics = Vec::new();
        let outcome = contain(&source.path, || {
            T::load(source, workspace, &mut diagnostics)
        });
        let outcome = outcome.flatten();
        let has_failed = outcome.is_err();
        let entries = match outcome {
            Ok(entries) => entries,
            Err(diagnostic) => {
                let entry = Entry::faulty(source.name.clone(), source.root.scope, &diagnostic);
                diagnostics.push(diagnostic);
                vec![entry]
            }
        };
        Self {
            entries,
            diagnostics,
            has_failed,
        }
    }
}

/// Links can give a file several paths. This is the first under which it has loaded.
struct FirstPath<'a> {
    source: &'a Source,
    is_active: bool,
}

impl FirstPath<'_> {
    /// A project's link to one of the user's files must not put that file out of use.
    fn covers(&self, scope: Scope) -> bool {
        self.is_active || self.source.root.scope == scope
    }
}

impl<T: Item> Catalog<T> {
    pub fn load(workspace: &Workspace) -> Self {
        Self::of(workspace, discover(workspace, T::KIND))
    }

    pub fn of(workspace: &Workspace, discovery: Discovery) -> Self {
        let mut catalog = Self {
            entries: Vec::with_capacity(discovery.found.len()),
            diagnostics: discovery.diagnostics,
            folders: discovery.folders,
            safeguard_clashes: Vec::new(),
            skipped_claims: Vec::new(),
            names: OnceLock::new(),
        };
        let mut claims = Vec::new();
        let preloaded = load_first_paths(&discovery.found, workspace);
        let mut first_paths: HashMap<&Path, FirstPath> = HashMap::new();
        for (found, preloaded) in discovery.found.iter().zip(preloaded) {
            let index = catalog.entries.len();
            let source = match found {
                Found::Source(source) => source,
                Found::LeftOut { source, reason } => {
                    catalog
                        .entries
                        .push(Entry::left_out(source, Status::Skipped, reason));
                    continue;
                }
                Found::Refused {
                    name,
                    scope,
                    diagnostic,
                } => {
                    // A file with the wrong suffix or folder never had the name.
                    if diagnostic.code == Code::FileUnreadable {
                        claims.push(Claim {
                            index,
                            alias: None,
                            is_foreign: false,
                        });
                    }
                    let entry = Entry::faulty(name.clone(), *scope, diagnostic);
                    catalog.entries.push(entry);
                    catalog.diagnostics.push(diagnostic.clone());
                    continue;
                }
            };
            let real = source.resolved.real();
            if let Some(first) = first_paths.get(real)
                && first.covers(source.root.scope)
            {
                let reason = format!("the same file as {}", first.source.path);
                let entry = Entry::left_out(source, Status::Shadowed, reason);
                catalog.entries.push(entry);
                continue;
            }
            let loaded = preloaded.unwrap_or_else(|| Loaded::from(source, workspace));
            if loaded.entries.iter().any(|entry| entry.item.is_some()) {
                let is_active = loaded.entries.iter().any(|entry| entry.active().is_some());
                first_paths.insert(real, FirstPath { source, is_active });
            }
            claims.extend(claim(source, &loaded, index));
            catalog.entries.extend(loaded.entries);
            catalog.diagnostics.extend(loaded.diagnostics);
        }
        if T::KIND.shadows_by_name() {
            catalog.resolve_names(claims, workspace);
        }
        catalog
    }
}

/// The claim of the entry at `index`, which `source` gave.
fn claim<T: Item>(source: &Source, loaded: &Loaded<T>, index: usize) -> Option<Claim> {
    if !T::KIND.shadows_by_name() {
        return None;
    }
    let alias = if loaded.has_failed {
        let file = contain(&source.path, || MarkdownFile::read(source, &mut Vec::new()));
        file.flatten().ok().and_then(|file| file.alias())
    } else {
        loaded.entries.first()?.active()?.alias().map(str::to_owned)
    };
    Some(Claim {
        index,
        alias,
        is_foreign: source.format.is_foreign(),
    })
}

/// Loads each real file once, on several threads, in step with `all`. Thousands of links to one
/// large file thus cost one read.
fn load_first_paths<T: Item>(all: &[Found], workspace: &Workspace) -> Vec<Option<Loaded<T>>> {
    let mut seen = HashSet::new();
    let mut firsts = Vec::with_capacity(all.len());
    for found in all {
        let mut first = None;
        if let Found::Source(source) = found
            && seen.insert(source.resolved.real().as_os_str())
        {
            first = Some(source);
        }
        firsts.push(first);
    }
    threads::map(&firsts, |first| {
        first.map(|source| Loaded::from(source, workspace))
    })
}
