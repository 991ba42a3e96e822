//! Keeping a session to what the user has approved, and asking about the rest.

use anyhow::Result;
use serde_json::Value;

use super::opencode1;
use super::state::{Session, Widening};
use crate::approval::{self, Change, Question, Review, Trigger, listed};
use crate::hooks::ActiveHook;
use crate::permissions::List;
use crate::project::Project;
use crate::text::summary;
use crate::tools::{Ability, Tool};
use crate::workspace::{DenyRule, trust};

/// Gives `project` the session's trust, settings and deny rules. A session that has moved to
/// another project takes its guards along.
pub fn follow_session(project: &mut Project, session: &mut Session) {
    let Some(record) = session.record() else {
        return;
    };
    for rule in record.active.rules().filter(|rule| rule.list == List::Deny) {
        project.workspace.approved_deny_rules.push(DenyRule {
            file: rule.path.clone(),
            text: rule.rule.clone(),
        });
    }
    let workspace = &project.workspace;
    let (root, is_at_home) = (workspace.root.clone(), record.project == workspace.root);
    // A subagent that works elsewhere does not take its parent along.
    if is_at_home || session.is_subagent() || !workspace.reads_project_files() {
        let is_trusted = is_at_home || trust::is_trusted(&workspace.env, &root);
        project.set_trust(record.active.trusted && is_trusted);
        return project.set_guard_settings(record.active.guard_settings());
    }
    let review = approval::review(project, Trigger::Moved(&record.active));
    session.update(|record| record.project = root);
    take_in(project, session, &review);
    report_waiting(session, &review);
}

/// Compares the disk with what is approved, applies what needs no question, and puts the question
/// about the rest in the response.
pub fn review(project: &mut Project, session: &mut Session) -> Review {
    let trigger = session.active().map_or(Trigger::Opening, Trigger::Running);
    let review = approval::review(project, trigger);
    take_in(project, session, &review);
    review
}

/// The same in the course of a turn. The user gets a notice unless there is a dialog.
pub fn review_and_report(project: &Project, session: &mut Session) {
    let workspace = &project.workspace;
    // The top-level session takes in what a subagent has changed in another project.
    if session
        .record()
        .is_none_or(|record| record.project != workspace.root)
    {
        return;
    }
    let mut afresh = Project::new(workspace.afresh());
    let review = review(&mut afresh, session);
    if !session.facts.is_in_tui {
        report_waiting(session, &review);
    }
}

fn take_in(project: &Project, session: &mut Session, review: &Review) {
    session.notify_each_once(review.notices.clone());
    if session
        .active()
        .is_some_and(|active| *active != review.active)
    {
        session.update(|record| record.active.clone_from(&review.active));
        let lost = review.applied.iter().filter(|change| change.loses_guard());
        if let lost @ [_, ..] = Vec::from_iter(lost).as_slice() {
            session.notify(format!(
                "This session has fewer guards now: {}.",
                listed(lost)
            ));
        }
    }
    if review
        .approved_agents
        .as_ref()
        .is_some_and(|all| *all == approval::agents_version(project))
    {
        session.forget_agents();
    }
    ask(project, session, review);
}

/// Notes a call that is about to run. OpenCode runs it while the next call's guards do.
pub fn note_call(session: &mut Session, tool: &str, args: &Value) {
    let may_write = [Ability::Shell, Ability::Edit]
        .into_iter()
        .any(|own| Tool::has_ability(tool, own));
    if let Some(active) = session.active().filter(|_| may_write) {
        let named = active.data_named_in(&args.to_string());
        session.memory.session.data_in_use.extend(named);
    }
}

/// Keeps the files that `hooks` have just written from being asked about.
pub fn note_outputs(project: &Project, session: &mut Session, hooks: &[ActiveHook]) {
    let workspace = &project.workspace;
    let Some(active) = session.active() else {
        return;
    };
    let mut written = active.written_by(workspace, hooks);
    written.retain(|own| !session.memory.session.data_in_use.contains(&own.file));
    if written.is_empty() {
        return;
    }
    match approval::accept_writes(workspace, active, &written) {
        Ok(outputs) => {
            for own in written {
                let name = summary(workspace.path(&own.file).shown(), 300);
                session.notify_once(if outputs.contains(&own.file) {
                    format!(
                        "A hook writes {name}, so a change there needs no approval from now on."
                    )
                } else {
                    format!(
                        "{name} changed while its hook ran, so this one change counts as approved."
                    )
                });
            }
        }
        Err(error) => session.notify_once(format!(
            "A hook writes its own files, but jumpseat {error:#}."
        )),
    }
    review_and_report(project, session);
}

/// Puts the question in the response, if anything waits.
pub fn ask(project: &Project, session: &mut Session, review: &Review) {
    session.question = Question::of(&project.workspace, review, &widenings(session));
    let mut waiting = Vec::from_iter(review.pending.iter().map(|own| own.part().path.clone()));
    waiting.extend(open_widenings(session).map(|own| format!("agent {}", own.latest.agent)));
    waiting.dedup();
    session.update_activity(|activity| activity.waiting.clone_from(&waiting));
}

/// The agents whose wider limits wait for an answer.
fn open_widenings(session: &Session) -> impl Iterator<Item = &Widening> {
    let records = session.record().into_iter();
    let all = records.flat_map(|record| record.widened.values());
    all.filter(|widening| !widening.is_declined)
}

/// A line for each of them.
fn widenings(session: &Session) -> Vec<String> {
    let mut lines = Vec::new();
    for widening in open_widenings(session) {
        lines.push(format!(
            "the agent `{}` would also get: {}",
            summary(&widening.latest.agent, 100),
            summary(&widening.added.join(", "), 300)
        ));
    }
    lines
}

/// Records the answer to the question of `review`, and applies it.
pub fn answer(
    project: &mut Project,
    session: &mut Session,
    review: &Review,
    is_approved: bool,
) -> Result<()> {
    approval::answer(&project.workspace, review, is_approved)?;
    session.update(|record| {
        for (name, widening) in record
            .widened
            .iter_mut()
            .filter(|(_, own)| !own.is_declined)
        {
            widening.is_declined = !is_approved;
            if is_approved {
                record.agents.insert(name.clone(), widening.latest.clone());
            }
        }
        record.widened.retain(|_, widening| widening.is_declined);
    });
    self::review(project, session);
    Ok(())
}

/// The notice for a user who has no dialog, or has put it off. A project that is not trusted has a
/// notice of its own.
pub fn report_waiting(session: &mut Session, review: &Review) {
    let mut waiting = widenings(session);
    if !review.asks_for_trust {
        waiting.extend(review.pending.iter().map(Change::to_string));
    }
    if waiting.is_empty() {
        return;
    }
    let mut notice = format!(
        "Not approved yet: {}. The approved version stays active",
        listed(&waiting)
    );
    if !review.pending.is_empty() {
        notice += ", and a new or changed guard refuses the calls that it would check. `jumpseat \
                   trust --diff` shows the change";
    }
    notice += ", and /copilot-trust approves it.";
    if opencode1::repeats_notices(session) && !session.memory.session.is_in_turn {
        session.notify(notice);
    } else {
        session.notify_once(notice);
    }
}

/// For `/copilot-inspect`: how the disk differs from what is active. The record stays as it is.
pub fn differences(project: &Project, session: &Session) -> Vec<String> {
    let Some(active) = session.active() else {
        return Vec::new();
    };
    let workspace = &project.workspace;
    let mut afresh = Project::new(workspace.afresh());
    let review = approval::review(&mut afresh, Trigger::Running(active));
    let mut lines = review.notices;
    lines.extend(widenings(session));
    for (changes, status) in [
        (
            review.applied,
            "approved, and applies from the next message",
        ),
        (review.pending, "not approved yet"),
        (review.declined, "declined"),
    ] {
        lines.extend(changes.iter().map(|change| format!("{change}: {status}")));
    }
    lines
}
