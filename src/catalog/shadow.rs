//! Which file gets a name that several have.

use std::collections::{HashMap, HashSet};

use super::claim::Claim;
use super::{Catalog, Item, Safeguard, Status, command_name};
use crate::diagnostic::{Code, Diagnostic};
use crate::sources::Kind;
use crate::workspace::{Scope, Workspace};

/// One of the user's entries, which has a safeguard.
#[derive(Clone, Copy)]
struct Guarded {
    index: usize,
    safeguard: Safeguard,
}

impl<T: Item> Catalog<T> {
    /// Gives each name to the first of `claims` that has it.
    pub(super) fn resolve_names(&mut self, claims: Vec<Claim>, workspace: &Workspace) {
        self.rename_namesakes(&claims);
        let guarded = self.guarded_names(&claims);
        let mut winners: HashMap<String, usize> = HashMap::new();
        for claim in claims {
            if let Some(users) = self.users_rival(&claim, &guarded) {
                if !workspace.consent().is_given() {
                    self.give_way(claim.index, users.index);
                    continue;
                }
                if users.safeguard == Safeguard::Hooks {
                    self.report_lost_hooks(claim.index, users.index);
                }
            }
            let entry = &self.entries[claim.index];
            let winner = *winners.entry(entry.name.clone()).or_insert(claim.index);
            let is_active = entry.status == Status::Active;
            let qualified = entry.active().and_then(Item::qualified_name);
            if winner != claim.index
                && let Some(name) = qualified.filter(|name| !winners.contains_key(name))
            {
                winners.insert(name.clone(), claim.index);
                self.entries[claim.index].name = name;
            } else if winner != claim.index && is_active {
                self.shadow(&claim, winner);
            } else if winner == claim.index && !is_active {
                self.skipped_claims.push(claim);
            }
        }
    }

    /// Of two of Claude's files in one scope that share a file name and differ in `name:`, the later
    /// goes by its `name:`.
    fn rename_namesakes(&mut self, claims: &[Claim]) {
        let mut taken: HashSet<String> = self
            .entries
            .iter()
            .map(|entry| entry.name.clone())
            .collect();
        let mut firsts: HashMap<String, &Claim> = HashMap::new();
        for claim in claims.iter().filter(|claim| claim.is_foreign) {
            let name = self.entries[claim.index].name.clone();
            let first = *firsts.entry(name).or_insert(claim);
            let is_namesake = self.entries[first.index].scope == self.entries[claim.index].scope
                && first.alias.is_some()
                && first.alias != claim.alias;
            let entry = &mut self.entries[claim.index];
            if let (Some(alias), Some(item)) = (&claim.alias, &mut entry.item)
                && is_namesake
                && let name = command_name(alias)
                && !name.is_empty()
                && taken.insert(name.clone())
                && item.take_own_name(&name)
            {
                entry.name = name;
            }
        }
    }

    /// The names that would lead to a safeguard of the user's if the project had no files.
    fn guarded_names(&self, claims: &[Claim]) -> HashMap<String, Guarded> {
        let mut guarded = HashMap::new();
        let mut taken = HashSet::new();
        for claim in claims {
            let index = claim.index;
            let entry = &self.entries[index];
            if entry.scope == Scope::Project || !taken.insert(&entry.name) {
                continue;
            }
            let safeguard = match &entry.item {
                Some(item) => item.safeguard(),
                // The error may be in its limits.
                None if T::KIND == Kind::Agent => Some(Safeguard::Limits),
                None => None,
            };
            let Some(safeguard) = safeguard else {
                continue;
            };
            for name in self.loose_names(claim) {
                guarded.entry(name).or_insert(Guarded { index, safeguard });
            }
        }
        guarded
    }

    /// The user's entry that shares a name with this one of the project's.
    fn users_rival(&self, claim: &Claim, guarded: &HashMap<String, Guarded>) -> Option<Guarded> {
        if guarded.is_empty() || self.entries[claim.index].scope != Scope::Project {
            return None;
        }
        let names = self.loose_names(claim);
        let users = names.iter().find_map(|name| guarded.get(name)).copied();
        // One that comes later takes nothing from it.
        users.filter(|users| claim.index < users.index || !claim.is_foreign)
    }

    fn give_way(&mut self, projects: usize, users: usize) {
        if self.entries[projects].status != Status::Active {
            return;
        }
        let reason = format!(
            "it shares a name with your own {}, whose hooks or limits an untrusted project cannot \
             replace, so it is not used",
            self.entries[users].path
        );
        let clash = Diagnostic::new(Code::NameClash, &self.entries[projects].path, &reason);
        self.report_to_user(clash.help("rename one of them, or run `jumpseat trust`"));
        self.entries[projects].set_aside(Status::Untrusted, reason);
    }

    fn report_lost_hooks(&mut self, projects: usize, users: usize) {
        let message = format!(
            "it shares a name with your own {}, whose hooks do not run where this one takes its \
             place",
            self.entries[users].path
        );
        let clash = Diagnostic::new(Code::NameClash, &self.entries[projects].path, message);
        self.report_to_user(clash);
    }

    fn report_to_user(&mut self, clash: Diagnostic) {
        self.diagnostics.push(clash.clone());
        self.safeguard_clashes.push(clash);
    }

    fn shadow(&mut self, claim: &Claim, winner: usize) {
        let loser = claim.index;
        let (entry, winner) = (&self.entries[loser], &self.entries[winner]);
        let mut reason = format!("shadowed by {}", winner.path);
        if winner.status != Status::Active {
            reason += ", which keeps the name although it is skipped";
        } else if winner.scope == entry.scope && !claim.is_foreign {
            let message = format!(
                "`{}` is also the name of {}, which is used instead",
                entry.name, winner.path
            );
            let clash = Diagnostic::new(Code::NameClash, &entry.path, message);
            self.diagnostics.push(clash);
        }
        self.entries[loser].set_aside(Status::Shadowed, reason);
    }
}
