//! Comparing the disk with what is approved: what is active, and what waits for the user's answer.

use super::active::{Active, WHAT_TO_DO, not_trusted};
use super::baseline::{Baseline, Resolved};
use super::change::{Change, listed};
use super::disk::Disk;
use super::part::{Content, Part};
use super::store::{Approvals, Checkout, Store};
use crate::catalog::Status;
use crate::hooks::ActiveHook;
use crate::project::Project;
use crate::sys::paths::with_slashes;
use crate::workspace::trust::{self, Trust};
use crate::workspace::{Consent, Scope, Workspace};

#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    /// OpenCode opens a directory. The result is that of a new session, but is not stored.
    Opening,
    NewSession,
    /// A session goes on with what it has.
    Running(&'a Active),
    /// The same, at its first request in another project.
    Moved(&'a Active),
    /// A report on what a new session would get. Nothing is stored.
    Report,
    /// `trust --diff`: every difference from what is stored, in all sub-projects.
    Diff,
}

pub struct Review {
    pub active: Active,
    /// The changes that needed no question.
    pub applied: Vec<Change>,
    /// The changes that wait for an answer.
    pub pending: Vec<Change>,
    pub declined: Vec<Change>,
    /// Whether a yes to `pending` would also trust the project.
    pub asks_for_trust: bool,
    /// A hash of the agents' limits, if the user has approved them since the last review.
    pub approved_agents: Option<String>,
    pub notices: Vec<String>,
    /// What `pending` would lead to.
    pub(super) proposal: Disk,
}

/// Leaves `project` with the trust and settings that are active.
pub fn review(project: &mut Project, occasion: Occasion) -> Review {
    let mut session = match occasion {
        Occasion::Running(active) | Occasion::Moved(active) => Some(active.with_files(project)),
        _ => None,
    };
    let store = Store::of(&project.workspace);
    let stored = store.read();
    let mut notices = Vec::from_iter(stored.as_ref().err().map(|fault| store.describe(fault)));
    let is_readable = stored.is_ok();
    let approvals = stored.unwrap_or_default();
    let checkout = approvals.checkout(&with_slashes(&project.workspace.root));
    let trust = trust_of(&project.workspace, session.as_ref());
    let is_trusted = trust.is_given();
    if let (Some(session), Occasion::Moved(_)) = (&mut session, occasion) {
        // An earlier yes in that project is none to losing this session's guards.
        (session.approval, session.trusted) = (checkout.approval.clone(), is_trusted);
    }
    let session = session.as_ref();
    project.set_trust(is_trusted);

    // A folder that is already trusted is approved as it is first seen. A session that had guards
    // before the approvals were lost keeps them.
    let reads_project = project.workspace.reads_project_files();
    let is_first_sight = is_trusted && is_readable && !checkout.trusted && reads_project;
    let mut baseline = Baseline::new(&project.workspace, &approvals, &checkout, session, trust);
    let is_new_session = matches!(
        occasion,
        Occasion::Opening | Occasion::NewSession | Occasion::Report
    );
    let takes_first_sight = is_first_sight && session.is_none_or(|session| !session.trusted);
    baseline.takes_users = is_new_session || (takes_first_sight && session.is_none());
    baseline.takes_projects = takes_first_sight || (is_new_session && trust == Trust::ByVariable);

    let mut proposal = read_disk(project, &baseline.parts);
    notices.append(&mut proposal.notices);
    let mut resolved = baseline.resolve(&proposal.parts);
    let mut changes = Change::between(&resolved.parts, &proposal.parts);
    let mut unapproved = changes.clone();
    let settings = Part::settings_in(&resolved.parts);
    if settings != Part::settings_in(&proposal.parts) {
        // Settings that are not approved must not turn off a guard, or change its input.
        let runnable = Disk::read_under(project, &baseline.parts, settings);
        resolved = baseline.resolve(&runnable.parts);
        unapproved = Change::between(&resolved.parts, &runnable.parts);
        if unapproved
            .iter()
            .any(|change| is_settings(change) && baseline.is_declined(change))
        {
            proposal = runnable;
        }
        changes = Change::between(&resolved.parts, &proposal.parts);
    }
    let mut asks_for_trust = false;
    if trust == Trust::Undecided
        && let Some(trusted) = read_as_trusted(project, &proposal)
    {
        asks_for_trust = true;
        proposal = trusted;
        changes = Change::between(&resolved.parts, &proposal.parts);
        unapproved.clone_from(&changes);
    }
    if matches!(occasion, Occasion::Diff) && !takes_first_sight {
        changes.extend(changes_in_sub_projects(project, &checkout, &mut proposal));
    }

    let is_stored = matches!(occasion, Occasion::NewSession)
        || session.is_some()
        || (is_first_sight && matches!(occasion, Occasion::Opening));
    if is_stored && is_readable && reads_project {
        let update = Update {
            store: &store,
            checkout: &checkout,
            is_first_sight,
            is_trusted,
        };
        notices.extend(update.save(&project.workspace, &resolved, &mut proposal));
    }
    let is_declined = |change: &Change| !asks_for_trust && baseline.is_declined(change);
    unapproved.retain(|change| !is_declined(change));
    let (declined, pending) = changes.into_iter().partition(is_declined);
    let is_newly_approved = session.is_some_and(|session| session.approval != checkout.approval);
    Review {
        applied: match session {
            Some(session) => Change::between(&session.parts, &resolved.parts),
            None if is_first_sight => Vec::new(),
            None => resolved.applied,
        },
        active: Active {
            // Without the project's files its first sight is still to come.
            trusted: is_trusted && (reads_project || checkout.trusted),
            approval: checkout.approval.clone(),
            settings: project.workspace.settings().for_session(),
            parts: resolved.parts,
            waiting: waiting_guards(&unapproved, asks_for_trust),
        },
        pending,
        declined,
        asks_for_trust,
        approved_agents: checkout.agents.clone().filter(|_| is_newly_approved),
        notices,
        proposal,
    }
}

/// For `inspect` and `doctor`: a sentence about the changes that a new session would ask about.
pub fn waiting_notice(workspace: &Workspace) -> Option<String> {
    if !workspace.consent().is_given() {
        return None;
    }
    let review = review(
        &mut Project::new(workspace.with_consent(workspace.consent())),
        Occasion::Report,
    );
    let waiting = listed(&review.pending);
    (!waiting.is_empty())
        .then(|| format!("Not approved yet: {waiting}. `jumpseat trust --diff` shows the change."))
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

fn read_disk(project: &mut Project, baseline: &[Part]) -> Disk {
    let mut disk = Disk::read(project, baseline);
    // What could not be read has not changed.
    if !project.workspace.reads_project_files() {
        let unread = baseline.iter().filter(|part| part.scope == Scope::Project);
        disk.parts.splice(0..0, unread.cloned());
    }
    disk
}

/// What the project would run if it were trusted. `None` if that is no more than `untrusted` has.
fn read_as_trusted(project: &Project, untrusted: &Disk) -> Option<Disk> {
    let workspace = &project.workspace;
    let (hooks, servers) = (&project.hooks().entries, &project.servers().entries);
    let mut settings = workspace.copilot_settings().files.iter();
    let may_have_more = hooks.iter().any(|entry| entry.status == Status::Untrusted)
        || hooks
            .iter()
            .flat_map(|entry| &entry.item)
            .any(|hook| hook.blocked.is_some())
        || servers
            .iter()
            .any(|entry| entry.status == Status::Untrusted)
        || settings
            .any(|file| file.scope == Scope::Project && !file.keys.enabled_plugins.is_empty());
    if !may_have_more || !workspace.reads_project_files() {
        return None;
    }
    let mut preview = Project::new(workspace.with_consent(Consent::Preview));
    let trusted = Disk::read(&mut preview, &untrusted.parts);
    let changes = Change::between(&untrusted.parts, &trusted.parts);
    let mut added = changes.iter().flat_map(|change| &change.new);
    let runs_more = added.any(|part| !part.hooks().is_empty() || !part.servers().is_empty());
    runs_more.then_some(trusted)
}

fn changes_in_sub_projects(project: &Project, checkout: &Checkout, disk: &mut Disk) -> Vec<Change> {
    let workspace = &project.workspace;
    disk.add_sub_projects(&workspace.with_consent(Consent::Preview), &checkout.parts);
    let [stored, found] = [&checkout.parts, &disk.parts].map(|parts| {
        let elsewhere = parts.iter().filter(|part| !part.is_in_view(workspace));
        Vec::from_iter(elsewhere.cloned())
    });
    Change::between(&stored, &found)
}

fn is_settings(change: &Change) -> bool {
    matches!(change.part().content, Content::Settings(_))
}

fn waiting_guards(unapproved: &[Change], asks_for_trust: bool) -> Vec<ActiveHook> {
    let cause = if asks_for_trust {
        not_trusted()
    } else {
        format!("is new, and is not approved yet. {WHAT_TO_DO}")
    };
    let mut guards = Vec::from_iter(unapproved.iter().flat_map(Change::new_guards));
    for guard in &mut guards {
        guard.hook.blocked = Some(cause.clone());
    }
    guards
}

/// Stores the changes that needed no question, for the next new session to start from.
struct Update<'a> {
    store: &'a Store,
    checkout: &'a Checkout,
    is_first_sight: bool,
    is_trusted: bool,
}

impl Update<'_> {
    /// Returns a notice if that fails.
    fn save(&self, workspace: &Workspace, resolved: &Resolved, disk: &mut Disk) -> Option<String> {
        let mut elsewhere = Disk::default();
        if self.is_first_sight {
            elsewhere.add_sub_projects(workspace, &[]);
            disk.texts.extend(elsewhere.texts);
        }
        let updated = |mut checkout: Checkout| {
            if self.is_first_sight && !checkout.trusted {
                checkout.trusted = true;
                checkout.parts = [&resolved.parts[..], &elsewhere.parts].concat();
                checkout.parts.retain(|part| part.root == checkout.root);
            }
            for change in &resolved.applied {
                // Losing trust for a while, as without `JUMPSEAT_TRUST`, must not cost the approvals.
                if self.is_trusted || !checkout.trusted || !change.has_scope(Scope::Project) {
                    change.apply_to(&mut checkout.parts);
                }
            }
            // The same version may now have its hooks' input format.
            for stored in &mut checkout.parts {
                if let Some(part) = Part::find(&resolved.parts, stored.key())
                    && part != stored
                    && part.root == stored.root
                    && part.version() == stored.version()
                {
                    stored.clone_from(part);
                }
            }
            checkout
        };
        if updated(self.checkout.clone()) == *self.checkout {
            return None;
        }
        let change = |approvals: &mut Approvals| {
            approvals.set_checkout(updated(approvals.checkout(&self.checkout.root)))
        };
        let error = self.store.update(&disk.texts, change).err()?;
        Some(format!("Guards apply, but jumpseat {error:#}."))
    }
}
