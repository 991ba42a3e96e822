//! Every event but `preToolUse`: a hook that fails only warns.

use super::answer::Verdict;
use super::chain::{Chain, Outcome};
use super::request::{Decision, Request};
use super::{Event, PinnedHook};
use crate::tools::View;

const CONTINUATION_LIMIT: usize = 8;

pub fn notify(chain: &mut Chain, hooks: &[&PinnedHook], views: &[Option<View>], request: &Request) {
    let event = chain.event;
    let subagent: Vec<String> = [
        chain.fields.agent_name.as_deref(),
        chain
            .fields
            .other
            .get("agentDisplayName")
            .and_then(|name| name.as_str()),
    ]
    .into_iter()
    .flatten()
    .map(str::to_owned)
    .collect();
    let mut blocks: Vec<(String, usize)> = Vec::new();
    for (hook, view) in hooks
        .iter()
        .flat_map(|hook| views.iter().map(move |view| (hook, view.as_ref())))
    {
        // Every stop hook gets its say; elsewhere what was blocked is gone.
        let is_over = !blocks.is_empty() && !event.is_stop();
        if is_over || !chain.is_matched(hook, view.map_or(&subagent, |view| &view.spellings)) {
            continue;
        }
        let outcome = chain.invoke(hook, view);
        match block_reason(event, hook, &outcome) {
            Some(_) if event.is_stop() && request.continuations >= CONTINUATION_LIMIT => {
                chain.warn(
                    hook,
                    &format!(
                        "has continued the turn {CONTINUATION_LIMIT} times, and is not obeyed again"
                    ),
                );
            }
            Some(reason) => blocks.push((reason, outcome.run)),
            None => take_effect(chain, hook, outcome),
        }
    }
    if blocks.is_empty() {
        return;
    }
    let (reasons, runs): (Vec<String>, Vec<usize>) = blocks.into_iter().unzip();
    let reason = reasons.join("\n\n");
    let message = match event {
        Event::PostToolUse => format!("Tool result blocked: {reason}"),
        Event::UserPromptSubmitted => format!("Prompt blocked by a hook: {reason}"),
        _ => reason.clone(),
    };
    if event == Event::PostToolUse {
        chain.response.result = Some(message.clone());
    }
    chain.response.message = Some(message);
    chain.decide(Decision::Block, reason, &runs);
}

fn block_reason(
    event: Event,
    hook: &PinnedHook,
    Outcome {
        answer,
        exit_code,
        stderr_tail,
        ..
    }: &Outcome,
) -> Option<String> {
    // At a stop, `continue: false` asks for what is happening anyway.
    let halt = answer.halt.clone().filter(|_| !event.is_stop());
    let says_block = answer.verdict == Verdict::Deny && !(answer.is_garbled && event.is_stop());
    let exits_block = hook.hook.pascal && *exit_code == Some(2);
    let mut reasons = [
        answer.reason.clone().filter(|_| says_block),
        halt.clone(),
        Some(stderr_tail.clone()),
    ]
    .into_iter()
    .flatten();
    let reason = reasons
        .find(|reason| !reason.is_empty())
        .unwrap_or_else(|| format!("A hook in {} objected, and gave no reason.", hook.path));
    (event.can_block() && (says_block || exits_block || halt.is_some())).then_some(reason)
}

/// Later hooks see what this one replaced.
fn take_effect(
    chain: &mut Chain,
    hook: &PinnedHook,
    Outcome {
        answer,
        failure,
        stderr_tail,
        ..
    }: Outcome,
) {
    if let Some(failure) = failure {
        let said = if stderr_tail.is_empty() {
            String::new()
        } else {
            format!(": {stderr_tail}")
        };
        chain.warn(hook, &format!("{failure}{said}"));
    }
    match (chain.event, answer.prompt, answer.result) {
        (Event::UserPromptSubmitted, Some(prompt), _) => {
            (chain.fields.prompt, chain.response.prompt) = (Some(prompt.clone()), Some(prompt))
        }
        (Event::SubagentStop, _, Some(result)) => {
            (chain.fields.response, chain.response.result) = (Some(result.clone()), Some(result))
        }
        (Event::PostToolUse, _, Some(result)) => {
            chain
                .fields
                .tool_result
                .get_or_insert_default()
                .text_result_for_llm
                .clone_from(&result);
            chain.response.result = Some(result);
        }
        _ => {}
    }
}
