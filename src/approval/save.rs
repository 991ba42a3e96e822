//! Storing the changes that needed no question, for the next new session to start from.

use super::baseline::{Baseline, Resolved, Trigger};
use super::disk::Disk;
use super::part::Part;
use super::store::{Approvals, Checkout, Store};
use crate::workspace::{Scope, Workspace};

/// Returns a notice if that fails. Nothing is written unless something has changed.
pub fn save(
    workspace: &Workspace,
    baseline: &Baseline,
    resolved: &Resolved,
    disk: &Disk,
) -> Option<String> {
    let stored = baseline.stored;
    let is_saved = match baseline.trigger {
        Trigger::NewSession | Trigger::Running(_) | Trigger::Moved(_) => true,
        Trigger::Opening => baseline.is_first_sight,
        Trigger::Report | Trigger::Diff => false,
    };
    if !is_saved || stored.fault.is_some() || !workspace.reads_project_files() {
        return None;
    }
    let mut sub_projects = Disk::default();
    if baseline.is_first_sight {
        sub_projects.add_sub_projects(workspace, &[], &stored.outputs);
    }
    let updated = |checkout| with_changes(checkout, baseline, resolved, &sub_projects.parts);
    if updated(stored.checkout.clone()) == stored.checkout {
        return None;
    }
    let mut texts = disk.texts.clone();
    texts.extend(sub_projects.texts.clone());
    let root = &stored.checkout.root;
    let change = |all: &mut Approvals| all.set_checkout(updated(all.checkout(root)));
    let saved = Store::of(workspace).update(&texts, change);
    let error = saved
        .and_then(|()| save_users_parts(workspace, &resolved.parts))
        .err()?;
    Some(format!("Guards apply, but jumpseat {error:#}."))
}

/// A project that is opened for the first time gets the last good versions of the user's files from here.
pub fn save_users_parts(workspace: &Workspace, parts: &[Part]) -> anyhow::Result<()> {
    let is_users = |part: &&Part| !matches!(part.scope, Scope::Project | Scope::Plugin);
    let checkout = Checkout {
        parts: parts.iter().filter(is_users).cloned().collect(),
        ..Checkout::default()
    };
    let store = Store::of_user(&workspace.env);
    if store.users_parts() == checkout.parts {
        return Ok(());
    }
    store.update(&Default::default(), |all| all.set_checkout(checkout))
}

fn with_changes(
    mut checkout: Checkout,
    baseline: &Baseline,
    resolved: &Resolved,
    sub_projects: &[Part],
) -> Checkout {
    if baseline.is_first_sight && !checkout.trusted {
        checkout.trusted = true;
        checkout.parts = [&resolved.parts[..], sub_projects].concat();
        checkout.parts.retain(|part| part.root == checkout.root);
    }
    // Losing trust for a while, as without `JUMPSEAT_TRUST`, must not cost the project's approvals.
    let keeps_project_parts = checkout.trusted && !baseline.trust.is_given();
    for change in &resolved.applied {
        if !(keeps_project_parts && change.has_scope(Scope::Project)) {
            change.apply_to(&mut checkout.parts);
        }
    }
    for part in resolved
        .parts
        .iter()
        .filter(|part| part.root == checkout.root)
    {
        let mut all = checkout.parts.iter_mut();
        match all.find(|stored| stored.key() == part.key()) {
            // A version that was approved from a preview lacks its hooks' input format.
            Some(stored) if stored != part && stored.version() == part.version() => {
                stored.clone_from(part)
            }
            // It came from the user's last good versions.
            None if baseline.session.is_none() && part.scope != Scope::Project => {
                checkout.parts.push(part.clone())
            }
            _ => {}
        }
    }
    checkout
}
