//! Comparing the disk with what is approved: what is active, and what waits for the user's answer.

use super::active::{Active, WHAT_TO_DO, not_trusted};
use super::baseline::{Baseline, Resolved, Trigger};
use super::change::{Change, listed};
use super::disk::Disk;
use super::part::{Content, Part};
use super::save::save;
use super::store::Stored;
use crate::catalog::Status;
use crate::hooks::ActiveHook;
use crate::project::Project;
use crate::workspace::trust::Trust;
use crate::workspace::{Consent, Scope, Workspace};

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
    /// What a yes would lead to.
    pub(super) proposal: Disk,
}

/// The disk, seen in two ways. They differ while a change to the settings or to trust is not approved.
struct Comparison {
    /// What is active, of the files as they load under the approved settings and trust.
    resolved: Resolved,
    /// The changes that are left over there. Their new guards refuse calls.
    left_over: Vec<Change>,
    /// The files as they would load after a yes.
    proposal: Disk,
    asks_for_trust: bool,
}

/// Stores the changes that need no question, and leaves `project` with the active trust and settings.
pub fn review(project: &mut Project, trigger: Trigger) -> Review {
    let stored = Stored::read(&project.workspace);
    let baseline = Baseline::new(project, &stored, trigger);
    project.set_trust(baseline.trust.is_given());
    let Comparison {
        resolved,
        left_over,
        mut proposal,
        asks_for_trust,
    } = compare(project, &baseline);
    let workspace = &project.workspace;

    let mut notices = Vec::from_iter(stored.fault.clone());
    notices.append(&mut proposal.notices);
    notices.extend(save(workspace, &baseline, &resolved, &proposal));

    let mut changes = Change::between(&resolved.parts, &proposal.parts);
    if matches!(trigger, Trigger::Diff) && !baseline.is_first_sight {
        changes.extend(changes_in_sub_projects(workspace, &stored, &mut proposal));
    }
    // A no to the project is in the trust list, so a question about trust is never a declined one.
    let is_declined = |change: &Change| !asks_for_trust && baseline.is_declined(change);
    let (declined, pending) = changes.into_iter().partition(is_declined);
    let unanswered = left_over.iter().filter(|change| !is_declined(change));
    let new_approval = baseline.new_approval();
    Review {
        applied: match &baseline.session {
            Some(session) => Change::between(&session.parts, &resolved.parts),
            None if baseline.is_first_sight => Vec::new(),
            None => resolved.applied,
        },
        active: Active {
            // A session that could not read the project counts as untrusted, so that its next review
            // is the project's first sight.
            trusted: baseline.trust.is_given()
                && (workspace.reads_project_files() || stored.checkout.trusted),
            approval: stored.checkout.approval_id(),
            settings: workspace.settings().for_session(),
            parts: resolved.parts,
            waiting: blocked_guards(unanswered, asks_for_trust),
            outputs: stored.outputs.clone(),
        },
        pending,
        declined,
        asks_for_trust,
        approved_agents: new_approval.and_then(|approval| approval.agents.clone()),
        notices,
        proposal,
    }
}

/// For `inspect` and `doctor`: a sentence about the changes that a new session would ask about.
pub fn waiting_notice(workspace: &Workspace) -> Option<String> {
    if !workspace.consent().is_given() {
        return None;
    }
    let review = review(&mut Project::new(workspace.afresh()), Trigger::Report);
    let waiting = listed(&review.pending);
    (!waiting.is_empty())
        .then(|| format!("Not approved yet: {waiting}. `jumpseat trust --diff` shows the change."))
}

fn compare(project: &mut Project, baseline: &Baseline) -> Comparison {
    let (last_good, outputs) = (&baseline.parts, &baseline.stored.outputs);
    let mut proposal = Disk::read(project, last_good, outputs, None);
    let mut resolved = baseline.resolve(&proposal.parts);
    let mut left_over = Change::between(&resolved.parts, &proposal.parts);

    // Settings that are not approved must not turn off a guard, or change its input.
    let settings = Part::settings_in(&resolved.parts);
    if settings != Part::settings_in(&proposal.parts) {
        let under_approved = Disk::read(project, last_good, outputs, Some(settings));
        resolved = baseline.resolve(&under_approved.parts);
        left_over = Change::between(&resolved.parts, &under_approved.parts);
        let is_settings = |change: &&Change| matches!(change.part().content, Content::Settings(_));
        let mut of_settings = left_over.iter().filter(is_settings);
        if of_settings.any(|change| baseline.is_declined(change)) {
            proposal = under_approved;
        }
    }

    let mut asks_for_trust = false;
    if baseline.trust == Trust::Undecided
        && let Some(trusted) = read_as_trusted(project, &proposal, outputs)
    {
        left_over = Change::between(&resolved.parts, &trusted.parts);
        proposal = Disk {
            notices: proposal.notices,
            ..trusted
        };
        asks_for_trust = true;
    }
    Comparison {
        resolved,
        left_over,
        proposal,
        asks_for_trust,
    }
}

/// What the project would run if it were trusted. `None` if that is no more than `untrusted` has.
fn read_as_trusted(project: &Project, untrusted: &Disk, outputs: &[String]) -> Option<Disk> {
    let workspace = &project.workspace;
    let (hooks, servers) = (&project.hooks().entries, &project.servers().entries);
    let mut loaded_hooks = hooks.iter().flat_map(|entry| &entry.item);
    let mut settings = workspace.copilot_settings().files.iter();
    let may_have_more = hooks.iter().any(|entry| entry.status == Status::Untrusted)
        || loaded_hooks.any(|hook| hook.blocked.is_some())
        || servers
            .iter()
            .any(|entry| entry.status == Status::Untrusted)
        || settings
            .any(|file| file.scope == Scope::Project && !file.keys.enabled_plugins.is_empty());
    if !may_have_more || !workspace.reads_project_files() {
        return None;
    }
    let mut preview = Project::new(workspace.with_consent(Consent::Preview));
    let trusted = Disk::read(&mut preview, &untrusted.parts, outputs, None);
    let changes = Change::between(&untrusted.parts, &trusted.parts);
    let mut added = changes.iter().flat_map(|change| &change.new);
    let runs_more = added.any(|part| !part.hooks().is_empty() || !part.servers().is_empty());
    runs_more.then_some(trusted)
}

fn changes_in_sub_projects(workspace: &Workspace, stored: &Stored, disk: &mut Disk) -> Vec<Change> {
    let (approved, preview) = (
        &stored.checkout.parts,
        workspace.with_consent(Consent::Preview),
    );
    disk.add_sub_projects(&preview, approved, &stored.outputs);
    let [approved, found] = [approved, &disk.parts].map(|parts| {
        let elsewhere = parts.iter().filter(|part| !part.is_in_view(workspace));
        Vec::from_iter(elsewhere.cloned())
    });
    Change::between(&approved, &found)
}

fn blocked_guards<'a>(
    changes: impl Iterator<Item = &'a Change>,
    asks_for_trust: bool,
) -> Vec<ActiveHook> {
    let cause = if asks_for_trust {
        not_trusted()
    } else {
        format!("is new or has changed, and is not approved yet. {WHAT_TO_DO}")
    };
    let mut guards = Vec::from_iter(changes.flat_map(Change::new_guards));
    for guard in &mut guards {
        guard.hook.blocked = Some(cause.clone());
    }
    guards
}
