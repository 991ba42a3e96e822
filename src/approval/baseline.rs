//! The parts that a review starts from, and which changes to them need no question.

use super::active::{Active, not_trusted};
use super::change::Change;
use super::part::{Content, Part};
use super::store::{Approval, Store, Stored};
use crate::project::Project;
use crate::workspace::trust::{self, Trust};
use crate::workspace::{Scope, Workspace};

/// Why the disk is being compared with what is approved.
#[derive(Clone, Copy)]
pub enum Trigger<'a> {
    /// OpenCode opens a directory. The result is what a new session would get.
    Opening,
    NewSession,
    /// A session goes on with what it has.
    Running(&'a Active),
    /// The same, at its first request in another project.
    Moved(&'a Active),
    /// A report on what a new session would get.
    Report,
    /// `trust --diff`: every difference from what is stored, in all sub-projects.
    Diff,
}

pub struct Baseline<'a> {
    pub trigger: Trigger<'a>,
    pub stored: &'a Stored,
    pub trust: Trust,
    /// What a running session has.
    pub session: Option<Active>,
    pub parts: Vec<Part>,
    /// Whether the project is trusted, and has no approvals yet.
    pub is_first_sight: bool,
}

/// What comes of comparing a baseline with the disk.
pub struct Resolved {
    pub parts: Vec<Part>,
    pub applied: Vec<Change>,
}

impl<'a> Baseline<'a> {
    pub fn new(project: &Project, stored: &'a Stored, trigger: Trigger<'a>) -> Self {
        let (workspace, checkout) = (&project.workspace, &stored.checkout);
        let mut session = match trigger {
            Trigger::Running(active) | Trigger::Moved(active) => {
                Some(active.updated(project, &stored.outputs))
            }
            _ => None,
        };
        let trust = trust_of(workspace, session.as_ref());
        if let (Some(session), Trigger::Moved(_)) = (&mut session, trigger) {
            // The user's earlier yes in the new project must not replace this session's guards.
            (session.approval, session.trusted) = (checkout.approval_id(), trust.is_given());
        }
        let mut baseline = Self {
            trigger,
            stored,
            trust,
            session,
            parts: Vec::new(),
            is_first_sight: trust.is_given()
                && !checkout.trusted
                && stored.fault.is_none()
                && workspace.reads_project_files(),
        };
        baseline.parts = baseline.starting_parts(workspace);
        if !trust.is_given() {
            baseline.drop_project_parts();
        }
        baseline
    }

    /// A session has its own copy of all parts. After a new yes, the project's are the stored ones.
    fn starting_parts(&self, workspace: &Workspace) -> Vec<Part> {
        let checkout = &self.stored.checkout;
        let mut stored = checkout.parts.clone();
        stored.retain(|part| part.is_in_view(workspace));
        let Some(session) = &self.session else {
            for part in Store::of_user(&workspace.env).users_parts() {
                if Part::find(&stored, part.key()).is_none() {
                    stored.push(part.moved_to(&checkout.root));
                }
            }
            return stored;
        };
        let mut parts = session.parts.clone();
        if self.new_approval().is_some() || self.has_gained_trust() {
            parts.retain(|part| part.scope != Scope::Project);
            parts.extend(
                stored
                    .into_iter()
                    .filter(|part| part.scope == Scope::Project),
            );
        }
        parts
    }

    /// Permission rules stay, since they only take away. So does what a session has brought along from
    /// another project.
    fn drop_project_parts(&mut self) {
        let root = &self.stored.checkout.root;
        let needs_trust = |part: &mut Part| {
            part.scope == Scope::Project && part.root == *root && part.rules().is_empty()
        };
        let dropped = Vec::from_iter(self.parts.extract_if(.., needs_trust));
        // Only a no takes a session's guards away without a question.
        if self.session.is_some() && self.trust == Trust::Undecided {
            self.parts
                .extend(dropped.into_iter().filter_map(with_blocked_guards));
        }
    }

    /// The user's latest yes, if a running session has not taken it in yet.
    pub fn new_approval(&self) -> Option<&Approval> {
        let seen = &self.session.as_ref()?.approval;
        let latest = self.stored.checkout.approval.as_ref();
        latest.filter(|latest| Some(&latest.id) != seen.as_ref())
    }

    fn has_gained_trust(&self) -> bool {
        self.trust.is_given() && self.session.as_ref().is_some_and(|own| !own.trusted)
    }

    fn has_lost_trust(&self) -> bool {
        !self.trust.is_given() && self.session.as_ref().is_some_and(|own| own.trusted)
    }

    pub fn is_declined(&self, change: &Change) -> bool {
        self.stored.approvals.declined.contains(&change.id())
    }

    /// Applies the changes that need no question. A part that has not changed is taken from `disk`,
    /// for its place in the order and for its hooks' input format.
    pub fn resolve(&self, disk: &[Part]) -> Resolved {
        let changes = Change::between(&self.parts, disk);
        let mut of_plugins = changes.iter();
        let do_plugins_wait = of_plugins.any(|change| {
            matches!(change.part().content, Content::Plugins(_)) && !self.admits(change, true)
        });
        let mut parts = disk.to_vec();
        let mut applied = Vec::new();
        for change in changes {
            // A project can also change what the user's own files lead to.
            let is_by_project = self.trust.is_given()
                && (change.has_scope(Scope::Project)
                    || change.changes_project_code()
                    || (change.has_scope(Scope::Plugin) && do_plugins_wait));
            if self.admits(&change, is_by_project) {
                applied.push(change);
            } else {
                change.reversed().apply_to(&mut parts);
            }
        }
        Resolved { parts, applied }
    }

    /// Whether a change needs no question.
    fn admits(&self, change: &Change, is_by_project: bool) -> bool {
        if self.takes_as_it_is(is_by_project) || self.is_just_approved(change) {
            return true;
        }
        let root = &self.stored.checkout.root;
        if self.has_lost_trust()
            && change
                .old
                .as_ref()
                .is_some_and(|old| old.depends_on_project(root))
        {
            return true;
        }
        let is_from_another_project = change.old.as_ref().is_some_and(|old| old.root != *root);
        if self.is_declined(change) || change.loses_guard() || is_from_another_project {
            return false;
        }
        let is_added = change.old.is_none();
        let only_adds_rules = matches!(change.part().content, Content::Rules(_));
        only_adds_rules
            || (is_added && change.has_scope(Scope::Policy))
            || (is_added && is_by_project && self.is_as_stored(change))
            || self.stored.approvals.known.contains(&change.new_version())
    }

    /// A new session takes the user's files as they are, and the project's under `JUMPSEAT_TRUST`. A
    /// trusted folder is taken as it is first seen, unless a session still has its earlier guards.
    fn takes_as_it_is(&self, is_by_project: bool) -> bool {
        let is_new_session = matches!(
            self.trigger,
            Trigger::Opening | Trigger::NewSession | Trigger::Report
        );
        if !is_by_project {
            return is_new_session || (self.is_first_sight && self.session.is_none());
        }
        (is_new_session && self.trust == Trust::ByVariable)
            || (self.is_first_sight && (self.session.is_none() || self.has_gained_trust()))
    }

    /// Whether a yes since the session's last review has covered this change.
    fn is_just_approved(&self, change: &Change) -> bool {
        let is_covered = |approval: &Approval| {
            let shown = approval.versions.as_ref();
            shown.is_none_or(|shown| shown.contains(&change.new_version()))
        };
        let follows_trust = self.has_gained_trust() && !change.loses_guard();
        (self.new_approval().is_some_and(is_covered) || follows_trust) && self.is_as_stored(change)
    }

    fn is_as_stored(&self, change: &Change) -> bool {
        let stored = Part::find(&self.stored.checkout.parts, change.key());
        stored.map(Part::version) == change.new.as_ref().map(Part::version)
    }
}

/// A damaged trust list is an error in a file, and so changes nothing for a session that runs.
fn trust_of(workspace: &Workspace, session: Option<&Active>) -> Trust {
    let trust = trust::of(&workspace.env, &workspace.root);
    let was_trusted = session.is_some_and(|session| session.trusted);
    if trust == Trust::Undecided && was_trusted && trust::stored(&workspace.env).is_err() {
        return Trust::Listed;
    }
    trust
}

/// The part with its guards alone, each of which now refuses its calls.
fn with_blocked_guards(mut part: Part) -> Option<Part> {
    let Content::Hooks(hooks) = &mut part.content else {
        return None;
    };
    hooks.retain(|own| own.active.hook.is_guard());
    for own in hooks.iter_mut() {
        own.active.hook.blocked = Some(not_trusted());
    }
    (!hooks.is_empty()).then_some(part)
}
