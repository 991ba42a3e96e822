//! Asking the user on OpenCode 1 when no TUI can show a dialog. The call is refused, and runs once
//! after the user has typed `/copilot-allow`. No other message is a yes.

use serde_json::Value;

use crate::hooks::{Decision, Objection, Objector, Response};
use crate::session::state::{Question, Record, Session};
use crate::text::{counted, fingerprint, summary};
use crate::tools::Host;

pub const ALLOW: &str = "copilot-allow";
const INSTRUCTION: &str = "The call did not run. Ask the user to type /copilot-allow if they agree, \
    and end your turn. No other answer lets it run.";
const ALLOWED: &str = "I allow the calls that needed my confirmation. Repeat them with exactly the \
    same arguments.";
const NOTHING_TO_ALLOW: &str = "No call is waiting for your confirmation, so nothing was sent.";

/// Allows a call whose questions the user has all answered, and uses those answers up. Otherwise
/// only the open questions remain.
pub fn apply_answers(
    session: &mut Session,
    tool: &str,
    args: &Value,
    decision: Decision,
) -> Decision {
    let (Host::Opencode1, Decision::Ask(objections)) = (session.host, &decision) else {
        return decision;
    };
    let tokens = tokens_of(objections, tool, args);
    let answered = session.update(|record| ask_or_spend(record, &tokens));
    let mut open = Vec::new();
    for (objection, token) in objections.iter().zip(&tokens) {
        if !answered.contains(token) {
            open.push(objection.clone());
        }
    }
    if open.is_empty() {
        Decision::Allow
    } else {
        Decision::Ask(open)
    }
}

/// Makes the log show a call as allowed when the user has answered all of its questions.
pub fn mark_if_answered(session: &Session, tool: &str, args: &Value, response: &mut Response) {
    let (Some(record), Decision::Ask(objections)) = (session.record(), &response.call_decision)
    else {
        return;
    };
    let is_answered = |token: &String| record.questions.get(token) == Some(&Question::Answered);
    if tokens_of(objections, tool, args).iter().all(is_answered) {
        for run in &mut response.runs {
            run.decided = false;
        }
        response.rules.clear();
    }
}

/// A token stands for one asker and one call. `args` are the model's own, since a hook may change
/// them in another way each time.
fn tokens_of(objections: &[Objection], tool: &str, args: &Value) -> Vec<String> {
    let mut args = args.clone();
    args.sort_all_objects();
    let askers = objections.iter().map(|objection| &objection.from);
    askers
        .map(|asker| fingerprint((asker, tool, &args)))
        .collect()
}

/// Returns the tokens that are answered. An answer is kept until the call can run.
fn ask_or_spend(record: &mut Record, tokens: &[String]) -> Vec<String> {
    let mut answered = Vec::new();
    for token in tokens {
        let question = record.questions.entry(token.clone());
        if *question.or_insert(Question::Asked) == Question::Answered {
            answered.push(token.clone());
        }
    }
    if answered.len() == tokens.len() {
        record.questions.retain(|token, _| !tokens.contains(token));
    }
    answered
}

/// Returns the error that tells the model to ask. The model may fail to ask, so the user also gets
/// a notice.
pub fn ask_through_model(
    session: &mut Session,
    tool: &str,
    args: &Value,
    objections: &[Objection],
) -> Option<String> {
    if session.host != Host::Opencode1 {
        return None;
    }
    let asker = match &objections.first()?.from {
        Objector::Hook { event, .. } => format!("A {} hook", event.camel()),
        Objector::Rule(_) => "A permission rule".to_owned(),
        Objector::Protection(_) | Objector::Jumpseat => "jumpseat".to_owned(),
    };
    let question = format!(
        "{asker} needs the user's confirmation: {}",
        Objection::joined(objections)
    );
    let waiting = counted(open_questions(session), "question");
    // The model could describe another call than the one that waits.
    session.notify(format!(
        "{}\nThe call: {}\n{waiting} open. Type /{ALLOW} to say yes to all.",
        summary(&question, 2000),
        summary(&format!("{tool} {args}"), 300)
    ));
    Some(format!("{question}\n{INSTRUCTION}"))
}

/// The message that the model gets for `/copilot-allow`, with any text that the user has added. An
/// error says why there is none.
pub fn allow_message(session: &Session, added: &str) -> Result<String, String> {
    if session.host != Host::Opencode1 {
        return Err(format!(
            "/{ALLOW} is only for OpenCode 1, so nothing was sent."
        ));
    }
    if open_questions(session) == 0 {
        return Err(NOTHING_TO_ALLOW.to_owned());
    }
    Ok(format!("{ALLOWED} {added}").trim_end().to_owned())
}

fn open_questions(session: &Session) -> usize {
    let questions = session
        .record()
        .into_iter()
        .flat_map(|record| record.questions.values());
    questions
        .filter(|question| **question == Question::Asked)
        .count()
}

/// What a user's message says to the open questions.
#[derive(Clone, Copy, PartialEq)]
pub enum Reply {
    Yes,
    /// The questions are dropped, so that a later yes cannot cover them.
    No,
    /// The message is one of jumpseat's reports, such as `/copilot-inspect`.
    NotYet,
}

/// An answer lasts until the next message, whatever that message says.
pub fn note_reply(session: &mut Session, reply: Reply) {
    if !has_questions(session) {
        return;
    }
    session.update(|record| {
        let questions = &mut record.questions;
        questions.retain(|_, question| *question == Question::Asked);
        match reply {
            Reply::Yes => {
                for question in questions.values_mut() {
                    *question = Question::Answered;
                }
            }
            Reply::No => questions.clear(),
            Reply::NotYet => {}
        }
    });
}

/// Whether the record has any question, open or answered.
pub fn has_questions(session: &Session) -> bool {
    session
        .record()
        .is_some_and(|record| !record.questions.is_empty())
}
