//! From the sources of a kind to its catalog.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::OnceLock;

use super::{Catalog, Entry, Item, Status};
use crate::contain::contain;
use crate::diagnostic::{Code, Diagnostic};
use crate::sources::{Found, Source, discover};
use crate::threads;
use crate::workspace::{Scope, Workspace};

/// What one file gave.
struct Loaded<T> {
    entries: Vec<Entry<T>>,
    diagnostics: Vec<Diagnostic>,
}

impl<T: Item> Loaded<T> {
    fn from(source: &Source, workspace: &Workspace) -> Self {
        let mut diagnostics = Vec::new();
        let outcome = contain(&source.path, || {
            T::load(source, workspace, &mut diagnostics)
        });
        let entries = match outcome.flatten() {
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
        }
    }
}

/// The first way by which a real file has loaded.
struct FirstWay<'a> {
    source: &'a Source,
    is_active: bool,
}

impl FirstWay<'_> {
    /// A project's link to one of the user's files must not put that file out of use.
    fn covers(&self, scope: Scope) -> bool {
        self.is_active || self.source.root.scope == scope
    }
}

impl<T: Item> Catalog<T> {
    pub fn load(workspace: &Workspace) -> Self {
        let discovery = discover(workspace, T::KIND);
        let mut catalog = Self {
            entries: Vec::with_capacity(discovery.found.len()),
            diagnostics: discovery.diagnostics,
            folders: discovery.folders,
            names: OnceLock::new(),
        };
        let preloaded = load_first_ways(&discovery.found, workspace);
        let mut first_ways: HashMap<&Path, FirstWay> = HashMap::new();
        for (found, preloaded) in discovery.found.iter().zip(preloaded) {
            let source = match found {
                Found::Source(source) => source,
                Found::Refused {
                    name,
                    scope,
                    diagnostic,
                } => {
                    let entry = Entry::faulty(name.clone(), *scope, diagnostic);
                    catalog.entries.push(entry);
                    catalog.diagnostics.push(diagnostic.clone());
                    continue;
                }
            };
            let real = source.resolved.real();
            if let Some(first) = first_ways.get(real)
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
                first_ways.insert(real, FirstWay { source, is_active });
            }
            catalog.entries.extend(loaded.entries);
            catalog.diagnostics.extend(loaded.diagnostics);
        }
        if T::KIND.shadows_by_name() {
            catalog.shadow_by_name();
        }
        catalog
    }

    fn shadow_by_name(&mut self) {
        let mut winners: HashMap<String, usize> = HashMap::new();
        for index in 0..self.entries.len() {
            let entry = &self.entries[index];
            if entry.status != Status::Active {
                continue;
            }
            let winner = *winners.entry(entry.name.clone()).or_insert(index);
            if winner == index {
                continue;
            }
            let winner = &self.entries[winner];
            if winner.scope == entry.scope {
                let message = format!(
                    "`{}` is also the name of {}, which is used instead",
                    entry.name, winner.path
                );
                let clash = Diagnostic::new(Code::NameClash, &entry.path, message);
                self.diagnostics.push(clash);
            }
            let reason = format!("shadowed by {}", winner.path);
            self.entries[index].set_aside(Status::Shadowed, reason);
        }
    }
}

/// Loads each real file once, on several threads, in step with `all`. Thousands of links to one
/// large file thus cost one read.
fn load_first_ways<T: Item>(all: &[Found], workspace: &Workspace) -> Vec<Option<Loaded<T>>> {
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
