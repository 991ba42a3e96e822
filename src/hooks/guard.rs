//! `preToolUse`: deny beats ask beats allow, and a hook that fails denies.

use super::PinnedHook;
use super::answer::Verdict;
use super::chain::{Chain, Outcome, tail};
use super::request::{Decision, Request};
use crate::text::{fingerprint, summary};
use crate::tools::{Call, Host, View};

const NO_REASON: &str = "No reason provided";

struct Guard<'a, 'w> {
    chain: &'a mut Chain<'w>,
    call: Call<'a>,
    /// By the hook's place in the chain.
    asks: Vec<Ask>,
}

struct Ask {
    hook: usize,
    reason: String,
    run: usize,
}

struct Denial {
    reason: String,
    run: usize,
}

pub fn judge<'a>(chain: &'a mut Chain, hooks: &[&PinnedHook], call: Call<'a>, request: &Request) {
    let (name, original) = (call.name, call.args.clone());
    let mut guard = Guard {
        chain,
        call,
        asks: Vec::new(),
    };
    let denial = guard.run(hooks).err();
    let Guard { chain, call, asks } = guard;
    if let Some(Denial { reason, run }) = denial {
        chain.response.message = Some(format!("Denied by preToolUse hook: {reason}"));
        return chain.decide(Decision::Deny, reason, &[run]);
    }
    chain.response.args = (call.args != original).then_some(call.args);

    let mut identity = original;
    identity.sort_all_objects();
    let token = |ask: &Ask| {
        fingerprint((
            &hooks[ask.hook].path,
            hooks[ask.hook].hook.command_line(),
            name,
            identity.to_string(),
        ))
    };
    let (answered, open): (Vec<&Ask>, Vec<&Ask>) = asks
        .iter()
        .partition(|ask| request.confirmed.contains(&token(ask)));
    if open.is_empty() {
        chain.response.spent = answered.into_iter().map(token).collect();
        return;
    }
    let mut reasons: Vec<&str> = open.iter().map(|ask| ask.reason.as_str()).collect();
    reasons.dedup();
    let reason = reasons.join("; ");
    chain.response.asks = open.iter().copied().map(token).collect();
    chain.response.message = Some(match request.host {
        Some(Host::Opencode1) => format!(
            "A preToolUse hook needs the user's confirmation: {reason}\nThe call did not run. Ask the user whether to go ahead, and wait \
             for the answer. Only if they agree, repeat the call with exactly the same arguments."
        ),
        _ => summary(&reason, 400),
    });
    chain.decide(
        Decision::Ask,
        reason,
        &open.iter().map(|ask| ask.run).collect::<Vec<_>>(),
    );
}

impl Guard<'_, '_> {
    fn run(&mut self, hooks: &[&PinnedHook]) -> Result<(), Denial> {
        let mut last_change = 0;
        for (index, hook) in hooks.iter().enumerate() {
            let before = self.call.args.clone();
            self.consult(index, hook, true)?;
            if self.call.args != before {
                last_change = index;
            }
        }
        // The hooks before a change passed other arguments than will run. They judge again, and change nothing more.
        self.asks.retain(|ask| ask.hook >= last_change);
        hooks[..last_change]
            .iter()
            .enumerate()
            .try_for_each(|(index, hook)| self.consult(index, hook, false))
    }

    fn consult(&mut self, index: usize, hook: &PinnedHook, may_change: bool) -> Result<(), Denial> {
        let mut changes = Vec::new();
        for view in self.call.views() {
            if !self.chain.is_matched(hook, &view.spellings) {
                continue;
            }
            let outcome = self.chain.invoke(hook, Some(&view));
            if let Some(reason) = self.objection(hook, &outcome) {
                return Err(Denial {
                    reason,
                    run: outcome.run,
                });
            }
            if outcome.answer.verdict == Verdict::Ask {
                self.asks.push(Ask {
                    hook: index,
                    reason: outcome
                        .answer
                        .reason
                        .unwrap_or_else(|| NO_REASON.to_owned()),
                    run: outcome.run,
                });
            }
            changes.extend(
                outcome
                    .answer
                    .args
                    .filter(|_| may_change)
                    .map(|args| (view, args, outcome.run)),
            );
        }
        // From the end, so that rewriting one file of a patch does not move the lines of the others.
        changes
            .into_iter()
            .rev()
            .try_for_each(|(view, args, run): (View, _, _)| {
                let carried = args
                    .map_err(|()| "they are not a JSON object".to_owned())
                    .and_then(|args| self.call.carry_back(&view, &args));
                carried.map_err(|why| Denial {
                    reason: fault(
                        hook,
                        &format!("changed the arguments in a way that cannot be applied: {why}"),
                        "",
                    ),
                    run,
                })
            })
    }

    fn objection(&self, hook: &PinnedHook, outcome: &Outcome) -> Option<String> {
        let Outcome {
            answer,
            failure,
            stderr_tail,
            ..
        } = outcome;
        let stated = match answer.verdict {
            Verdict::Deny if !answer.is_garbled => Some(
                answer
                    .reason
                    .clone()
                    .or(answer.halt.clone())
                    .unwrap_or_default(),
            ),
            _ => answer.halt.clone(),
        };
        let stdout = || tail(&self.chain.response.runs[outcome.run].stdout);
        match (stated, failure) {
            (Some(reason), _) if !reason.is_empty() => Some(reason),
            (_, Some(failure)) => Some(fault(
                hook,
                failure,
                &if stderr_tail.is_empty() {
                    stdout()
                } else {
                    stderr_tail.clone()
                },
            )),
            (Some(_), None) => Some(NO_REASON.to_owned()),
            (None, None) => (answer.verdict == Verdict::Deny).then(|| {
                fault(
                    hook,
                    "denied in JSON that does not parse",
                    &format!("{}\n{stderr_tail}", stdout()),
                )
            }),
        }
    }
}

/// The reason when a hook denies by failing.
fn fault(hook: &PinnedHook, what: &str, output: &str) -> String {
    let (path, command, output) = (
        &hook.path,
        summary(&hook.hook.command_line(), 200),
        output.trim(),
    );
    let output = if output.is_empty() {
        String::new()
    } else {
        format!("\n{output}")
    };
    let setting = serde_json::json!({"hooks": {path: {"enabled": false}}});
    format!(
        "`{command}` from {path} {what}.{output}\nIf the hook is broken, the user can turn it off with {setting} in jumpseat.json."
    )
}
