//! When a change on disk reaches a session.
//!
//! What changes between turns is the user's doing, and applies from their next message. What
//! changes during a turn may be the model's, and is held back until the user lets it in.

use super::Context;
use crate::diagnostic::Severity;
use crate::project::Project;
use crate::record::{Change, How, InForce, Part, Record};
use crate::sys::paths::with_slashes;
use crate::text::summary;
use crate::tools::Host;
use crate::workspace::trust;

const NAMED_CHANGES: usize = 8;

/// Why the disk is being compared with the record.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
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
    pub held_back: Vec<Change>,
    /// Whether any of `held_back` was not held back before.
    holds_more: bool,
    is_for_message: bool,
}

/// What a session would go by if every change applied.
struct Disk {
    in_force: InForce,
    /// Of the files whose earlier hooks stand in.
    notices: Vec<String>,
}

impl Context {
    /// Goes by the session's trust and, if it has moved to another project, takes its guards along.
    pub(super) fn follow_session(&mut self) {
        let Some(record) = self.record() else {
            return;
        };
        let workspace = &self.project.workspace;
        if record.project == workspace.root {
            return self.go_by_trust(record.in_force.trusted);
        }
        let is_trusted = trust::is_trusted(&workspace.env, &workspace.root);
        self.go_by_trust(record.in_force.trusted && is_trusted);
        let project = self.project.clone();
        let workspace = &project.workspace;
        // A subagent that works elsewhere does not take its parent along.
        if self.is_subagent() || !workspace.reads_project_files() {
            return;
        }
        let mut disk = InForce::read(&project);
        disk.trusted = is_trusted;
        let held_back = self.update(|record| {
            record.move_to(workspace, &disk);
            record.in_force.changes(&disk)
        });
        if !held_back.is_empty() {
            self.news.push(format!(
                "This session has moved to {}, and keeps the hooks and settings that it had. Type \
                 /copilot-reload to use that folder's instead.",
                with_slashes(&workspace.root)
            ));
        }
    }

    pub(super) fn begin_turn(&mut self) {
        let (id, run) = (self.session.id.clone(), self.session.run_id.clone());
        if self
            .record()
            .is_some_and(|record| record.busy.get(&id) != Some(&run))
        {
            self.update(|record| record.busy.insert(id, run));
        }
    }

    pub(super) fn end_turn(&mut self) {
        let id = self.session.id.clone();
        // A project that could not be read would hold this up too. The turn then stays open.
        let can_end = |record: &Record| record.busy.contains_key(&id) && !record.is_user_only;
        if !self.record().is_some_and(can_end) {
            return;
        }
        // The top-level session's turn takes in what a subagent has changed in another project.
        let root = &self.project.workspace.root;
        if self.record().is_some_and(|record| record.project == *root) {
            let review = self.review(Occasion::TurnEnd);
            self.tell_of(&review);
        } else {
            self.update(|record| record.busy.remove(&id));
        }
    }

    /// Applies or holds back each difference between the disk and the record.
    pub(super) fn review(&mut self, occasion: Occasion) -> Review {
        let Some(record) = self.record() else {
            return Review::default();
        };
        // Trust decides which files count, so it is settled before they are read.
        let workspace = &self.project.workspace;
        let is_trusted = trust::is_trusted(&workspace.env, &workspace.root);
        let trusted = match Change::of_trust(record.in_force.trusted, is_trusted) {
            Some(change) if admits(record, &change, occasion) => is_trusted,
            _ => record.in_force.trusted,
        };
        self.go_by_trust(trusted);
        let Some(Disk { in_force, notices }) = self.read_disk(occasion, is_trusted) else {
            return Review::default();
        };
        self.notices.extend(notices);
        let (id, run) = (self.session.id.clone(), self.session.run_id.clone());
        self.update(|record| {
            let review = settle(record, &in_force, occasion);
            match occasion {
                // What a turn that was cut off by a crash has changed is now held back.
                Occasion::Message | Occasion::Trust => record.busy.retain(|_, its| *its == run),
                Occasion::Reload => record.busy.retain(|busy, its| *busy == id && *its == run),
                Occasion::TurnEnd => record.busy.retain(|busy, _| *busy != id),
            }
            review
        })
    }

    /// Hooks are read under the settings that will hold, so that one that is held back cannot turn
    /// off a hook that is added later.
    fn read_disk(&self, occasion: Occasion, is_trusted: bool) -> Option<Disk> {
        let (record, workspace) = (self.record()?, &self.project.workspace);
        let mut in_force = InForce::read(&self.project);
        in_force.trusted = is_trusted;
        let held = &record.in_force.settings.hooks;
        if *held != in_force.settings.hooks && !admits(record, &Change::OF_SETTINGS, occasion) {
            let project = Project::new(workspace.with_hook_overrides(held.clone()));
            in_force.hooks = project.hooks().pinned();
            in_force.servers = project.servers().held();
        }
        let mut disk = Disk {
            in_force,
            notices: Vec::new(),
        };
        if occasion != Occasion::Reload {
            disk.keep_hooks_of_broken_files(&self.project, &record.in_force);
        }
        Some(disk)
    }

    /// How the disk differs from the record, which stays as it is.
    pub(super) fn differences(&self) -> Vec<String> {
        let workspace = &self.project.workspace;
        let is_trusted = trust::is_trusted(&workspace.env, &workspace.root);
        let disk = self.read_disk(Occasion::Message, is_trusted);
        let (Some(record), Some(disk)) = (self.record(), disk) else {
            return Vec::new();
        };
        let mut lines = Vec::from_iter(self.agent.changed_limits());
        lines.extend(disk.notices);
        for change in record.in_force.changes(&disk.in_force) {
            let when = if admits(record, &change, Occasion::Message) {
                "applies from the next message"
            } else {
                "held back until /copilot-reload"
            };
            lines.push(format!("{change}: {when}"));
        }
        lines
    }

    pub(super) fn tell_of(&mut self, review: &Review) {
        if !review.applied.is_empty() {
            let applied = listed(&review.applied);
            self.news.push(format!("Now in force: {applied}."));
        }
        self.news.extend(self.restart_notice(review));
        if let Some(notice) = review.held_back_notice() {
            // OpenCode 1 has only a toast, which a user who has looked away misses.
            let is_reminded = review.is_for_message && self.host == Host::Opencode1;
            let told = if review.holds_more || is_reminded {
                &mut self.news
            } else {
                &mut self.notices
            };
            told.push(notice);
        }
    }

    /// OpenCode 1 takes its agents only at its start.
    pub(super) fn restart_notice(&self, review: &Review) -> Option<String> {
        let registered = self.memory.directory.settings.as_ref()?;
        let in_force = &self.record()?.in_force.settings.agents;
        let needs_restart = self.host == Host::Opencode1
            && !review.applied.is_empty()
            && registered.native_agents != in_force.native_agents;
        if !needs_restart {
            return None;
        }
        let restart = self.host.restart();
        Some(format!("For `nativeAgents` to apply, {restart}."))
    }
}

impl Disk {
    /// An error in a file, such as a merge's conflict markers, is not its author removing a guard.
    fn keep_hooks_of_broken_files(&mut self, project: &Project, held: &InForce) {
        for diagnostic in &project.permissions().diagnostics {
            let file = diagnostic.path.shown();
            if diagnostic.severity == Severity::Error && !held.rules_of(file).is_empty() {
                self.in_force.apply(&Part::Rules(file.to_owned()), held);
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
            let has_lost_hooks = self.in_force.hooks_of(file).len() < held.hooks_of(file).len();
            if diagnostic.severity == Severity::Error && may_run && has_lost_hooks {
                self.in_force.apply(&part, held);
                self.notices.push(format!(
                    "{} has an error, so this session keeps its earlier hooks until you mend it \
                     or type /copilot-reload.",
                    summary(file, 200)
                ));
            }
        }
    }
}

impl Review {
    pub fn held_back_notice(&self) -> Option<String> {
        if self.held_back.is_empty() {
            return None;
        }
        Some(format!(
            "Held back, since it may be the model's doing: {}. This session keeps what it had. If \
             you want the change, type /copilot-reload.",
            listed(&self.held_back)
        ))
    }
}

fn settle(record: &mut Record, disk: &InForce, occasion: Occasion) -> Review {
    let mut review = Review {
        is_for_message: occasion == Occasion::Message,
        ..Review::default()
    };
    let mut trust = None;
    // Trust comes first, and the project's hooks come and go with it.
    for change in record.in_force.changes(disk) {
        let follows_trust = change.part.is_projects() && trust == Some(change.how);
        if follows_trust || admits(record, &change, occasion) {
            if change.part == Part::Trust {
                trust = Some(change.how);
            }
            record.in_force.apply(&change.part, disk);
            review.applied.push(change);
        } else {
            review.holds_more |= !record.held_back.contains(&change.part);
            review.held_back.push(change);
        }
    }
    if occasion != Occasion::TurnEnd {
        record.in_force.refresh_forms(disk);
    }
    record.held_back.clear();
    for change in &review.held_back {
        record.held_back.insert(change.part.clone());
    }
    record.is_user_only = false;
    review
}

fn admits(record: &Record, change: &Change, occasion: Occasion) -> bool {
    let is_held_back = record.held_back.contains(&change.part);
    let adds_projects_hooks = change.how == How::Added && change.part.is_projects();
    match occasion {
        Occasion::Reload => true,
        Occasion::TurnEnd => false,
        Occasion::Trust if change.part == Part::Trust => true,
        _ if is_held_back => false,
        Occasion::Message | Occasion::Trust => {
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
