//! The parts that a review starts from, and which changes to them need no question.

use super::active::{Active, not_trusted};
use super::change::Change;
use super::part::{Content, Part};
use super::store::{Approvals, Checkout};
use crate::workspace::trust::Trust;
use crate::workspace::{Scope, Workspace};

pub struct Baseline<'a> {
    pub parts: Vec<Part>,
    approvals: &'a Approvals,
    checkout: &'a Checkout,
    is_trusted: bool,
    /// Whether the project was trusted at the session's last review, and no longer is.
    has_lost_trust: bool,
    /// Whether the user has said yes since the session's last review.
    follows_approval: bool,
    /// Whether the user's own files are taken as they are.
    pub takes_users: bool,
    /// Whether the project's files are.
    pub takes_projects: bool,
}

/// What comes of comparing a baseline with the disk.
pub struct Resolved {
    pub parts: Vec<Part>,
    pub applied: Vec<Change>,
}

impl<'a> Baseline<'a> {
    /// Without a `session`, the parts are the stored ones.
    pub fn new(
        workspace: &Workspace,
        approvals: &'a Approvals,
        checkout: &'a Checkout,
        session: Option<&Active>,
        trust: Trust,
    ) -> Self {
        let is_trusted = trust.is_given();
        let stored = checkout.parts.iter();
        let mut parts = Vec::from_iter(stored.filter(|part| part.is_in_view(workspace)).cloned());
        let follows_approval = session.is_some_and(|session| {
            let is_newer = checkout.approval.is_some() && checkout.approval != session.approval;
            is_newer || (is_trusted && !session.trusted)
        });
        if let Some(session) = session {
            // The user's own files belong to each session, and the project's to all.
            let is_replaced = |part: &Part| follows_approval && part.scope == Scope::Project;
            parts.retain(is_replaced);
            parts.extend(
                session
                    .parts
                    .iter()
                    .filter(|part| !is_replaced(part))
                    .cloned(),
            );
        }
        if !is_trusted {
            // What a session has brought along from another project stays.
            let lost = parts.extract_if(.., |part| part.root == checkout.root && needs_trust(part));
            let guards = Vec::from_iter(lost.filter_map(blocked_guards));
            // Only a no takes a session's guards away without a question.
            if session.is_some() && trust == Trust::Undecided {
                parts.extend(guards);
            }
        }
        Self {
            parts,
            approvals,
            checkout,
            is_trusted,
            has_lost_trust: !is_trusted && session.is_some_and(|session| session.trusted),
            follows_approval,
            takes_users: false,
            takes_projects: false,
        }
    }

    /// Applies the changes that need no question. A part that has not changed is taken from `disk`,
    /// for its place in the order and for its hooks' input format.
    pub fn resolve(&self, disk: &[Part]) -> Resolved {
        let changes = Change::between(&self.parts, disk);
        let mut parts = disk.to_vec();
        let mut applied = Vec::new();
        let is_about_plugins =
            |change: &&Change| matches!(change.part().content, Content::Plugins(_));
        let mut of_plugins = changes.iter().filter(is_about_plugins);
        let has_plugins_approved = of_plugins.all(|change| self.admits(change, true));
        for change in changes {
            if self.admits(&change, has_plugins_approved) {
                applied.push(change);
            } else {
                let (old, new) = (change.new, change.old);
                Change { old, new }.apply_to(&mut parts);
            }
        }
        Resolved { parts, applied }
    }

    pub fn is_declined(&self, change: &Change) -> bool {
        self.approvals.declined.contains(&change.id())
    }

    /// `has_plugins_approved` is false while a change to the project's `enabledPlugins` waits.
    fn admits(&self, change: &Change, has_plugins_approved: bool) -> bool {
        let stored = Part::find(&self.checkout.parts, change.key());
        let is_as_stored = stored.map(Part::version) == change.new.as_ref().map(Part::version);
        let ran_projects_code = change.old.as_ref().is_some_and(|old| {
            old.root == self.checkout.root
                && old.scope != Scope::Project
                && (old.scope == Scope::Plugin || !old.projects_files().is_empty())
        });
        if (self.follows_approval && is_as_stored) || (self.has_lost_trust && ran_projects_code) {
            return true;
        }
        if self.is_declined(change) {
            return false;
        }
        let is_projects = self.is_trusted
            && (change.has_scope(Scope::Project)
                || changes_projects_code(change)
                || (change.has_scope(Scope::Plugin) && !has_plugins_approved));
        if (is_projects && self.takes_projects) || (!is_projects && self.takes_users) {
            return true;
        }
        let is_from_elsewhere = change
            .old
            .as_ref()
            .is_some_and(|old| old.root != self.checkout.root);
        if change.loses_guard() || is_from_elsewhere {
            return false;
        }
        let only_takes_away = matches!(change.part().content, Content::Rules(_));
        if change.old.is_none()
            && (change.has_scope(Scope::Policy) || (is_projects && is_as_stored))
        {
            return true;
        }
        only_takes_away || self.approvals.known.contains(&change.new_version())
    }
}

/// Permission rules only take away, so they apply in every project.
fn needs_trust(part: &Part) -> bool {
    let is_rules = matches!(part.content, Content::Rules(_));
    part.scope == Scope::Project && !is_rules
}

/// The part's guards alone, each of which now refuses its calls.
fn blocked_guards(mut part: Part) -> Option<Part> {
    let Content::Hooks(hooks) = &mut part.content else {
        return None;
    };
    hooks.retain(|pinned| pinned.active.hook.is_guard());
    for pinned in hooks.iter_mut() {
        pinned.active.hook.blocked = Some(not_trusted());
    }
    (!hooks.is_empty()).then_some(part)
}

/// A hook or server of the user's may run a script of the project.
fn changes_projects_code(change: &Change) -> bool {
    let [old, new] = [&change.old, &change.new].map(|part| part.as_ref().map(Part::projects_files));
    new.is_some_and(|new| !new.is_empty() && Some(&new) != old.as_ref())
}
