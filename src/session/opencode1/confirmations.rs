//! Asking the user on OpenCode 1, which has no dialog for it. The call is refused, and the model is
//! told to ask. The user's next message, or their answer to the `question` tool, lets the same call
//! run once.

use serde_json::Value;

use crate::hooks::{Decision, Objection, Objector, Response};
use crate::session::state::{Question, Record, Session};
use crate::text::{fingerprint, summary};
use crate::tools::Host;

const INSTRUCTION: &str = "The call did not run. Ask the user whether to go ahead, and wait for \
    the answer. Only if they agree, repeat the call with exactly the same arguments.";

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

/// For the log: a hook or rule whose question the user has answered no longer decides.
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
        if *record
            .questions
            .entry(token.clone())
            .or_insert(Question::Asked)
            == Question::Answered
        {
            answered.push(token.clone());
        }
    }
    if answered.len() == tokens.len() {
        record.questions.retain(|token, _| !tokens.contains(token));
    }
    answered
}

/// The error that tells the model to ask. The model may fail to, so the user is shown the reason too.
pub fn ask_through_model(session: &mut Session, objections: &[Objection]) -> Option<String> {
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
    session.notify(summary(&question, 2000));
    Some(format!("{question}\n{INSTRUCTION}"))
}

/// Whether the result of `tool` is an answer of the user's.
pub fn is_answering_tool(tool: &str, host: Host) -> bool {
    host == Host::Opencode1 && tool == "question"
}

pub fn note_tool_result(session: &mut Session, tool: &str) {
    if is_answering_tool(tool, session.host) {
        session.update(mark_answered);
    }
}

/// A message answers what was asked since the last one, and ends the answers before it.
pub fn note_user_message(session: &mut Session) {
    if session
        .record()
        .is_none_or(|record| record.questions.is_empty())
    {
        return;
    }
    session.update(|record| {
        record
            .questions
            .retain(|_, question| *question == Question::Asked);
        mark_answered(record);
    });
}

fn mark_answered(record: &mut Record) {
    for question in record.questions.values_mut() {
        *question = Question::Answered;
    }
}
