//! Hooks that cannot deny a tool call: one that fails only warns.

use super::answer::{Answer, Verdict};
use super::chain::{Chain, RunObjection};
use super::outcome::Outcome;
use super::{DecisionKind, Response};
use crate::hooks::event::Replaceable;
use crate::hooks::{ActiveHook, Effect, Event, Fields, Spelling};
use crate::tools::View;

const CONTINUATION_LIMIT: usize = 8;

/// Runs each hook once for each of `views` that it matches. An event with no tool has one, `None`.
pub fn notify(chain: &mut Chain, hooks: &[&ActiveHook], views: &[Option<View>]) {
    let mut continuations = Vec::new();
    for hook in hooks {
        for view in views {
            if !chain.is_matched(hook, view.as_ref()) {
                continue;
            }
            let (run, outcome) = chain.invoke(hook, view.as_ref());
            let effect = chain.event.row().effect;
            let only_comments = hook
                .hook
                .profile()
                .objection_is_context
                .contains(&chain.event);
            let comment = comment_of(&outcome).filter(|_| only_comments);
            let reason = objection_reason(effect, hook, &outcome);
            let Some(reason) = reason.filter(|_| comment.is_none()) else {
                match comment {
                    Some(comment) => {
                        let objection = chain.object(hook, run, DecisionKind::Allow, &comment);
                        chain.add_context(&objection.reason);
                    }
                    None => warn_of_failure(chain, hook, &outcome),
                }
                replace(
                    chain.event,
                    outcome.answer,
                    &mut chain.fields,
                    &mut chain.response,
                );
                continue;
            };
            if let Effect::Block { prefix } = effect {
                let objection = chain.object(hook, run, DecisionKind::Block, &reason);
                block(chain, objection, prefix);
                return;
            }
            if chain.caller.continuations < CONTINUATION_LIMIT {
                continuations.push(chain.object(hook, run, DecisionKind::Block, &reason));
            } else {
                let what = format!(
                    "has continued the turn {CONTINUATION_LIMIT} times, and is not obeyed again"
                );
                chain.warn(hook, &what);
            }
        }
    }
    if !continuations.is_empty() {
        continue_turn(chain, continuations);
    }
}

/// What a hook has to say about a result that it cannot withhold. `continue: false` is no comment.
fn comment_of(outcome: &Outcome) -> Option<String> {
    let answer = &outcome.answer;
    if answer.halt.is_some() || (answer.verdict != Verdict::Deny && outcome.exit_code != Some(2)) {
        return None;
    }
    let said = answer
        .reason
        .clone()
        .unwrap_or_else(|| outcome.last_words());
    Some(if said.is_empty() {
        "A hook objected, and gave no reason.".to_owned()
    } else {
        said
    })
}

/// `None` when the run neither blocks nor continues the turn.
fn objection_reason(effect: Effect, active: &ActiveHook, outcome: &Outcome) -> Option<String> {
    let answer = &outcome.answer;
    let denies = answer.verdict == Verdict::Deny;
    let (says_block, halt) = match effect {
        Effect::Observe | Effect::Deny { .. } => return None,
        Effect::Block { .. } => (denies, answer.halt.as_ref()),
        // At a stop, `continue: false` asks for what is happening anyway, and that is what a
        // garbled denial may have said.
        Effect::Continue => (denies && !answer.is_garbled, None),
    };
    let exits_block = active.hook.spelling == Spelling::Pascal && outcome.exit_code == Some(2);
    if !says_block && !exits_block && halt.is_none() {
        return None;
    }
    let stated = if says_block {
        answer.reason.as_ref()
    } else {
        None
    };
    for reason in [stated, halt, Some(&outcome.stderr_tail)]
        .into_iter()
        .flatten()
    {
        if !reason.is_empty() {
            return Some(reason.clone());
        }
    }
    Some(format!(
        "A hook in {} objected, and gave no reason.",
        active.path
    ))
}

fn block(chain: &mut Chain, objection: RunObjection, prefix: &str) {
    let message = format!("{prefix}{}", objection.reason);
    // The model still needs a result for its call.
    if chain.event.row().replaces == Some(Replaceable::ToolResult) {
        chain.response.result = Some(message.clone());
    }
    chain.mark_deciding(objection.run);
    chain.block(objection.reason, message);
}

fn continue_turn(chain: &mut Chain, objections: Vec<RunObjection>) {
    let mut reasons = Vec::new();
    for objection in objections {
        chain.mark_deciding(objection.run);
        reasons.push(objection.reason);
    }
    let reason = reasons.join("\n\n");
    chain.block(reason.clone(), reason);
}

fn warn_of_failure(chain: &mut Chain, hook: &ActiveHook, outcome: &Outcome) {
    let Some(failure) = &outcome.failure else {
        return;
    };
    if outcome.stderr_tail.is_empty() {
        chain.warn(hook, failure);
    } else {
        chain.warn(hook, &format!("{failure}: {}", outcome.stderr_tail));
    }
}

/// Takes the new value that the event lets a hook give. Later hooks see it.
pub fn replace(event: Event, answer: Answer, fields: &mut Fields, response: &mut Response) {
    match event.row().replaces {
        Some(Replaceable::Prompt) => {
            if let Some(prompt) = answer.prompt {
                fields.prompt = Some(prompt.clone());
                response.prompt = Some(prompt);
            }
        }
        Some(Replaceable::ToolResult) => {
            if let Some(text) = answer.result {
                let result = fields.tool_result.get_or_insert_default();
                result.text_result_for_llm = text.clone();
                response.result = Some(text);
            }
        }
        Some(Replaceable::Response) => {
            if let Some(text) = answer.result {
                fields.response = Some(text.clone());
                response.result = Some(text);
            }
        }
        // Only a guard changes arguments.
        Some(Replaceable::ToolArgs) | None => {}
    }
}
