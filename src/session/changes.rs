//! When a change on disk reaches a session.
//!
//! What changes between turns is the user's doing, and applies from their next message. What
//! changes during a turn may be the model's, and is held back until the user lets it in.

use super::opencode1;
use super::policy::agent_limits;
use super::state::{Approved, Change, How, Part, Record, Session};
use crate::diagnostic::Severity;
use crate::project::Project;
use crate::sys::paths::with_slashes;
use crate::text::summary;
use crate::workspace::trust;

const NAMED_CHANGES: usize = 8;

/// Why the disk is being compared with the record.
#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    Message,
    TurnEnd,
    /// `/copilot-trust`.
    Trust,
    /// `/copilot-reload`.
    Reload,
}

#[derive(Default)]
pub struct Review {
    pub applied: Vec<Change>,
    pub pending: Vec<Change>,
    /// Whether any of `pending` was not held back before.
    has_new_pending: bool,
    is_for_message: bool,
}

/// What a session would go by if every change applied.
struct Disk {
    approved: Approved,
    /// A notice for each broken file whose earlier hooks stand in.
    notices: Vec<String>,
}

/// Gives `project` the session's trust. A session that has moved to another project takes its guards along.
pub fn follow_session(project: &mut Project, session: &mut Session) {
    let Some(record) = session.record() else {
        return;
    };
    let workspace = &project.workspace;
    if record.project == workspace.root {
        return project.set_trust(record.approved.trusted);
    }
    let is_trusted = trust::is_trusted(&workspace.env, &workspace.root);
    project.set_trust(record.approved.trusted && is_trusted);
    let workspace = &project.workspace;
    // A subagent that works elsewhere does not take its parent along.
    if session.is_subagent() || !workspace.reads_project_files() {
        return;
    }
    let mut disk = Approved::read(project);
    disk.trusted = is_trusted;
    let pending = session.update(|record| {
        record.move_to(workspace, &disk);
        record.approved.changes(&disk)
    });
    if !pending.is_empty() {
        session.notify(format!(
            "This session has moved to {}, and keeps the hooks and settings that it had. Type \
                 /copilot-reload to use that folder's instead.",
            with_slashes(&workspace.root)
        ));
    }
}

pub fn end_turn(project: &mut Project, session: &mut Session) {
    let id = session.facts.id.clone();
    // A project that could not be read would hold this up too. The turn then stays open.
    let can_end = |record: &Record| record.busy.contains_key(&id) && !record.is_user_only;
    if !session.record().is_some_and(can_end) {
        return;
    }
    // The top-level session's turn takes in what a subagent has changed in another project.
    let root = &project.workspace.root;
    if session
        .record()
        .is_some_and(|record| record.project == *root)
    {
        let review = review(project, session, Trigger::TurnEnd);
        report(session, &review);
    } else {
        session.update(|record| record.busy.remove(&id));
    }
}

/// Applies or holds back each difference between the disk and the record.
pub fn review(project: &mut Project, session: &mut Session, trigger: Trigger) -> Review {
    let Some(record) = session.record() else {
        return Review::default();
    };
    // Trust decides which files count, so it is decided before they are read.
    let workspace = &project.workspace;
    let is_trusted = trust::is_trusted(&workspace.env, &workspace.root);
    let trusted = match Change::of_trust(record.approved.trusted, is_trusted) {
        Some(change) if admits(record, &change, trigger) => is_trusted,
        _ => record.approved.trusted,
    };
    project.set_trust(trusted);
    let Some(Disk { approved, notices }) = read_disk(project, session, trigger, is_trusted) else {
        return Review::default();
    };
    session.notify_each_once(notices);
    let (id, run) = (session.facts.id.clone(), session.facts.run_id.clone());
    session.update(|record| {
        let review = apply_or_keep_pending(record, &approved, trigger);
        match trigger {
            // What a turn that was cut off by a crash has changed is now held back.
            Trigger::Message | Trigger::Trust => record.busy.retain(|_, its| *its == run),
            Trigger::Reload => record.busy.retain(|busy, its| *busy == id && *its == run),
            Trigger::TurnEnd => record.busy.retain(|busy, _| *busy != id),
        }
        review
    })
}

/// Hooks are read under the settings that will hold, so that one that is held back cannot turn
/// off a hook that is added later.
fn read_disk(
    project: &Project,
    session: &Session,
    trigger: Trigger,
    is_trusted: bool,
) -> Option<Disk> {
    let (record, workspace) = (session.record()?, &project.workspace);
    let mut approved = Approved::read(project);
    approved.trusted = is_trusted;
    let active = &record.approved.settings.hooks;
    if *active != approved.settings.hooks && !admits(record, &Change::OF_SETTINGS, trigger) {
        let project = Project::new(workspace.with_hook_overrides(active.clone()));
        approved.hooks = project.hooks().active_hooks();
        approved.servers = project.servers().approved();
    }
    let mut disk = Disk {
        approved,
        notices: Vec::new(),
    };
    if trigger != Trigger::Reload {
        disk.keep_hooks_of_broken_files(project, &record.approved);
    }
    Some(disk)
}

/// How the disk differs from the record, which stays as it is.
pub fn differences(project: &Project, session: &Session) -> Vec<String> {
    let workspace = &project.workspace;
    let is_trusted = trust::is_trusted(&workspace.env, &workspace.root);
    let disk = read_disk(project, session, Trigger::Message, is_trusted);
    let (Some(record), Some(disk)) = (session.record(), disk) else {
        return Vec::new();
    };
    let mut lines = Vec::from_iter(agent_limits::change_notice(session));
    lines.extend(disk.notices);
    for change in record.approved.changes(&disk.approved) {
        let when = if admits(record, &change, Trigger::Message) {
            "applies from the next message"
        } else {
            "held back until /copilot-reload"
        };
        lines.push(format!("{change}: {when}"));
    }
    lines
}

pub fn report(session: &mut Session, review: &Review) {
    if !review.applied.is_empty() {
        let applied = listed(&review.applied);
        session.notify(format!("Now active: {applied}."));
    }
    if !review.applied.is_empty()
        && let Some(notice) = opencode1::restart_notice(session)
    {
        session.notify(notice);
    }
    if let Some(notice) = review.pending_notice() {
        if review.has_new_pending || (review.is_for_message && opencode1::repeats_notices(session))
        {
            session.notify(notice);
        } else {
            session.notify_once(notice);
        }
    }
}

impl Disk {
    /// An error in a file, such as a merge's conflict markers, is not its author removing a guard.
    fn keep_hooks_of_broken_files(&mut self, project: &Project, active: &Approved) {
        for diagnostic in &project.permissions().diagnostics {
            let file = diagnostic.path.shown();
            if diagnostic.severity == Severity::Error && !active.rules_of(file).is_empty() {
                self.approved.apply(&Part::Rules(file.to_owned()), active);
                self.notices.push(format!(
                    "{} has an error, so this session keeps its earlier permission rules.",
                    summary(file, 200)
                ));
            }
        }
        let diagnostics = [&project.hooks().diagnostics, &project.agents().diagnostics];
        for diagnostic in diagnostics.into_iter().flatten() {
            let file = diagnostic.path.shown();
            let part = Part::Hooks(file.to_owned());
            let may_run = project.workspace.consent().is_given() || !part.is_projects();
            let has_lost_hooks = self.approved.hooks_of(file).len() < active.hooks_of(file).len();
            if diagnostic.severity == Severity::Error && may_run && has_lost_hooks {
                self.approved.apply(&part, active);
                self.notices.push(format!(
                    "{} has an error, so this session keeps its earlier hooks until you fix it \
                     or type /copilot-reload.",
                    summary(file, 200)
                ));
            }
        }
    }
}

impl Review {
    pub fn pending_notice(&self) -> Option<String> {
        if self.pending.is_empty() {
            return None;
        }
        Some(format!(
            "Held back, since it may be the model's doing: {}. This session keeps what it had. If \
             you want the change, type /copilot-reload.",
            listed(&self.pending)
        ))
    }
}

fn apply_or_keep_pending(record: &mut Record, disk: &Approved, trigger: Trigger) -> Review {
    let mut review = Review {
        is_for_message: trigger == Trigger::Message,
        ..Review::default()
    };
    let mut trust = None;
    // Trust comes first, and the project's hooks come and go with it.
    for change in record.approved.changes(disk) {
        let follows_trust = change.part.is_projects() && trust == Some(change.how);
        if follows_trust || admits(record, &change, trigger) {
            if change.part == Part::Trust {
                trust = Some(change.how);
            }
            record.approved.apply(&change.part, disk);
            review.applied.push(change);
        } else {
            review.has_new_pending |= !record.pending.contains(&change.part);
            review.pending.push(change);
        }
    }
    if trigger != Trigger::TurnEnd {
        record.approved.refresh_forms(disk);
    }
    record.pending.clear();
    for change in &review.pending {
        record.pending.insert(change.part.clone());
    }
    record.is_user_only = false;
    review
}

fn admits(record: &Record, change: &Change, trigger: Trigger) -> bool {
    let is_pending = record.pending.contains(&change.part);
    let adds_projects_hooks = change.how == How::Added && change.part.is_projects();
    match trigger {
        Trigger::Reload => true,
        Trigger::TurnEnd => false,
        Trigger::Trust if change.part == Part::Trust => true,
        _ if is_pending => false,
        Trigger::Message | Trigger::Trust => {
            record.busy.is_empty() || (record.is_user_only && adds_projects_hooks)
        }
    }
}

pub fn listed(changes: &[Change]) -> String {
    let mut parts = Vec::new();
    for change in changes.iter().take(NAMED_CHANGES) {
        parts.push(change.to_string());
    }
    if changes.len() > NAMED_CHANGES {
        parts.push(format!("and {} more", changes.len() - NAMED_CHANGES));
    }
    parts.join("; ")
}
