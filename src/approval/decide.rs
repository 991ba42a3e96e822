//! Recording the user's yes or no. Each session takes it in with its next review.

use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;

use super::active::Active;
use super::change::Change;
use super::disk::Disk;
use super::part::Part;
use super::review::Review;
use super::save::save_users_parts;
use super::store::{Approval, Approvals, Checkout, Store, Stored};
use crate::project::Project;
use crate::sys::paths::with_slashes;
use crate::text::fingerprint;
use crate::workspace::{Env, Workspace, trust};

/// The answer to the question of `review`. It covers what the question showed, and nothing else.
pub fn answer(workspace: &Workspace, review: &Review, is_approved: bool) -> Result<()> {
    let (env, root) = (&workspace.env, &workspace.root);
    if review.asks_for_trust && !is_approved {
        return trust::decline(env, root).map(drop);
    }
    if review.pending.is_empty() {
        return Ok(());
    }
    let store = Store::of(workspace);
    if !is_approved {
        let ids = review.pending.iter().map(Change::id);
        return store.update(&review.proposal.texts, |all| all.declined.extend(ids));
    }
    let mut parts = review.active.parts.clone();
    for change in &review.pending {
        change.apply_to(&mut parts);
    }
    store.update(&review.proposal.texts, |approvals| {
        let mut checkout = approvals.checkout(&with_slashes(root));
        parts.retain(|part| part.root == checkout.root);
        parts.extend(
            checkout
                .parts
                .extract_if(.., |part| !part.is_in_view(workspace)),
        );
        let approved = Checkout {
            trusted: review.active.trusted || review.asks_for_trust,
            approval: new_approval(
                Some(review.pending.iter().map(Change::new_version).collect()),
                None,
            ),
            parts,
            ..checkout
        };
        record_yes(approvals, approved, &review.pending, !review.asks_for_trust);
    })?;
    // Last, since a trusted project with no approvals would be approved as it is next seen.
    if review.asks_for_trust {
        trust::grant(env, root)?;
    }
    Ok(())
}

/// Approves all that is on disk, and returns a list of it. Without a `session`, that covers every sub-project.
/// The project counts as trusted, or not, as `project` has it.
pub fn approve_all(project: &mut Project, session: Option<&Active>) -> Result<Vec<String>> {
    let store = Store::of(&project.workspace);
    let is_trusted = project.workspace.consent().is_given();
    let Stored {
        checkout: stored,
        outputs,
        ..
    } = Stored::read(&project.workspace);
    let (in_view, mut elsewhere): (Vec<Part>, Vec<Part>) = stored
        .parts
        .iter()
        .cloned()
        .partition(|part| part.is_in_view(&project.workspace));
    let before = session.map_or(&in_view, |session| &session.parts);

    let mut disk = Disk::read(project, before, &outputs, None);
    let mut changes = Change::between(before, &disk.parts);
    if session.is_none() {
        disk.add_sub_projects(
            &project.workspace,
            &std::mem::take(&mut elsewhere),
            &outputs,
        );
        changes = Change::between(&stored.parts, &disk.parts);
    }
    let approved = Checkout {
        trusted: is_trusted,
        approval: new_approval(None, Some(agents_version(project))),
        parts: [&disk.parts[..], &elsewhere].concat(),
        ..stored.clone()
    };
    store.update(&disk.texts, |approvals| {
        record_yes(approvals, approved, &changes, stored.trusted)
    })?;
    save_users_parts(&project.workspace, &disk.parts)?;
    Ok(disk.listing(&project.workspace))
}

/// Removes the project's approvals, so that all of it is asked about again.
pub fn forget(env: &Env, root: &Path) -> Result<()> {
    Store::at(env, root).remove()
}

/// A hash of what each agent may use.
pub fn agents_version(project: &Project) -> String {
    let mut limits = Vec::new();
    for (entry, agent) in project.agents().active() {
        limits.push((
            &entry.name,
            &agent.tools,
            &agent.disallowed_tools,
            &agent.agents,
        ));
    }
    fingerprint(limits)
}

fn new_approval(versions: Option<Vec<String>>, agents: Option<String>) -> Option<Approval> {
    let id = fingerprint((SystemTime::now(), std::process::id()));
    Some(Approval {
        id,
        versions,
        agents,
    })
}

/// `was_approved` is whether the old side of `changes` was approved too. The user can then go back to
/// it without a question.
fn record_yes(
    approvals: &mut Approvals,
    checkout: Checkout,
    changes: &[Change],
    was_approved: bool,
) {
    for change in changes {
        approvals.declined.retain(|id| *id != change.id());
        if was_approved {
            approvals.add_known(change.old_version());
        }
        approvals.add_known(change.new_version());
    }
    approvals.written_once.clear();
    approvals.set_checkout(checkout);
}
