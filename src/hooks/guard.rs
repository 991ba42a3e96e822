//! Hooks that can deny a tool call: deny beats ask beats allow, and a hook that fails denies.

use serde_json::{Value, json};

use super::Event;
use super::answer::{NewArgs, Verdict};
use super::chain::{Chain, Objection, RunId};
use super::event::Replaceable;
use super::outcome::{NO_REASON, Outcome};
use super::{Decision, PinnedHook};
use crate::text::{fingerprint, summary};
use crate::tools::{Call, Host, View};

pub const TURN_OFF_ADVICE: &str = "if it is broken, mend it, or turn it off with";

struct Guard<'a, 'w> {
    chain: &'a mut Chain<'w>,
    hooks: &'a [&'a PinnedHook],
    call: Call<'a>,
    asks: Vec<Ask>,
}

struct Ask {
    /// The hook's place in the chain.
    place: usize,
    objection: Objection,
}

/// New arguments from one run.
struct Change {
    view: View,
    args: NewArgs,
    run: RunId,
}

/// `prefix` goes before the reason of a denial.
pub fn judge<'a>(chain: &'a mut Chain, hooks: &'a [&PinnedHook], call: Call<'a>, prefix: &str) {
    let original_args = call.args.clone();
    let mut guard = Guard {
        chain,
        hooks,
        call,
        asks: Vec::new(),
    };
    if let Err(Objection { reason, run }) = guard.consult_all() {
        let message = format!("{prefix}{reason}");
        guard.chain.mark_deciding(run);
        guard.chain.decide(Decision::Deny, reason, message);
        return;
    }
    if guard.call.args != original_args {
        guard.chain.response.args = Some(guard.call.args.clone());
    }
    guard.settle_asks(original_args);
}

impl Guard<'_, '_> {
    /// An error is a denial.
    fn consult_all(&mut self) -> Result<(), Objection> {
        let may_change = self.chain.event.row().replaces == Some(Replaceable::ToolArgs);
        let mut last_to_change = 0;
        for place in 0..self.hooks.len() {
            let changes = self.consult(place)?;
            if !may_change || changes.is_empty() {
                continue;
            }
            let before = self.call.args.clone();
            self.apply(self.hooks[place], changes)?;
            if self.call.args != before {
                last_to_change = place;
            }
        }
        // The hooks before a change passed other arguments than will run. They judge again, and
        // change nothing more.
        self.asks.retain(|ask| ask.place >= last_to_change);
        for place in 0..last_to_change {
            self.consult(place)?;
        }
        Ok(())
    }

    /// Runs one hook on each view of the call that it matches.
    fn consult(&mut self, place: usize) -> Result<Vec<Change>, Objection> {
        let hook = self.hooks[place];
        let mut changes = Vec::new();
        let mut views = self.call.views();
        if self.chain.event == Event::PermissionRequest {
            views = views
                .into_iter()
                .filter_map(View::into_permission_request)
                .collect();
        }
        for view in views {
            if !self.chain.is_matched(hook, &view.spellings) {
                continue;
            }
            let linked = view.through_links();
            let mut change = self.consult_on(place, view)?;
            for view in linked {
                // It is one file, so one change is made to it.
                change = change.or(self.consult_on(place, view)?);
            }
            changes.extend(change);
        }
        Ok(changes)
    }

    fn consult_on(&mut self, place: usize, view: View) -> Result<Option<Change>, Objection> {
        let hook = self.hooks[place];
        let (run, outcome) = self.chain.invoke(hook, Some(&view));
        if let Some(failure) = outcome.crash() {
            let reason = self.report_broken(hook, failure, outcome.last_words());
            return Err(Objection { reason, run });
        }
        let has_asked = self.hear(place, run, &outcome)?;
        if !has_asked && !outcome.timed_out {
            self.consult_in_other_forms(place, &view)?;
        }
        Ok(outcome.answer.args.map(|args| Change { view, args, run }))
    }

    fn consult_in_other_forms(&mut self, place: usize, view: &View) -> Result<(), Objection> {
        let hook = self.hooks[place];
        let dialect = &hook.hook.dialect;
        let mut shown = vec![dialect.likeliest.shown_for(view)];
        for form in &dialect.other_forms {
            // Some tools have one name in every form.
            if shown.contains(&form.shown_for(view)) {
                continue;
            }
            shown.push(form.shown_for(view));
            let (run, outcome) = self.chain.invoke_again(hook, view, form);
            if outcome.deliberate_denial().is_some() {
                let what = format!("allowed a call, and denied it when asked again with {form}");
                let help = "if that is wrong, set its `toolArgs` and `toolNames` in jumpseat.json";
                self.chain.warn_with_help(hook, &what, help);
            }
            if self.hear(place, run, &outcome)? || outcome.timed_out {
                break;
            }
        }
        Ok(())
    }

    /// Takes a deliberate denial or question. Returns whether there was a question.
    fn hear(&mut self, place: usize, run: RunId, outcome: &Outcome) -> Result<bool, Objection> {
        let answer = &outcome.answer;
        if let Some(reason) = outcome.deliberate_denial() {
            if answer.is_garbled {
                let what = "denied in JSON that does not parse, which Copilot would not obey";
                self.chain.warn_with_help(
                    self.hooks[place],
                    what,
                    "build its answer with a JSON tool",
                );
            }
            return Err(Objection { reason, run });
        }
        if answer.verdict == Verdict::Ask {
            let reason = answer
                .reason
                .clone()
                .unwrap_or_else(|| NO_REASON.to_owned());
            let objection = Objection { reason, run };
            self.asks.push(Ask { place, objection });
        }
        Ok(answer.verdict == Verdict::Ask)
    }

    /// Tells the user, and never the model, how to turn off a hook that denies by failing. Returns
    /// the reason. `what` ends a sentence about the hook.
    fn report_broken(&mut self, pinned: &PinnedHook, what: &str, output: &str) -> String {
        let path = &pinned.path;
        let setting = json!({"hooks": {path: {"enabled": false}}});
        let help = if self.chain.is_policy(pinned) {
            "tell your administrator".to_owned()
        } else {
            format!("{TURN_OFF_ADVICE} {setting} in jumpseat.json")
        };
        self.chain
            .warn_with_help(pinned, &format!("{what}, so the call was denied"), &help);
        let command = summary(&pinned.hook.action.to_string(), 200);
        format!("`{command}` from {path} {what}.\n{output}")
            .trim_end()
            .to_owned()
    }

    fn apply(&mut self, hook: &PinnedHook, changes: Vec<Change>) -> Result<(), Objection> {
        // From the end, so that rewriting one file of a patch does not move the lines of the
        // others.
        for Change { view, args, run } in changes.into_iter().rev() {
            let applied = match args {
                NewArgs::Object(args) => self.call.carry_back(&view, &args),
                NewArgs::NotAnObject => Err("they are not a JSON object".to_owned()),
            };
            if let Err(why) = applied {
                let what = format!("changed the arguments in a way that cannot be applied: {why}");
                let reason = self.report_broken(hook, &what, "");
                self.chain.mark_failed(run, what);
                return Err(Objection { reason, run });
            }
        }
        Ok(())
    }

    /// Asks the user, unless they have answered each hook that asks about this very call.
    fn settle_asks(self, mut original_args: Value) {
        original_args.sort_all_objects();
        let mut answered = Vec::new();
        let mut reasons = Vec::new();
        for Ask { place, objection } in self.asks {
            let PinnedHook { path, hook } = self.hooks[place];
            let command = hook.action.to_string();
            let token = fingerprint((path, command, self.call.name, original_args.to_string()));
            if self.chain.caller.confirmed.contains(&token) {
                answered.push(token);
            } else {
                self.chain.response.asks.push(token);
                self.chain.mark_deciding(objection.run);
                reasons.push(objection.reason);
            }
        }
        if reasons.is_empty() {
            self.chain.response.spent = answered;
            return;
        }
        reasons.dedup();
        let reason = reasons.join("; ");
        let message = ask_message(self.chain, &reason);
        self.chain.decide(Decision::Ask, reason, message);
    }
}

/// On OpenCode 1 the model has to ask. Elsewhere the text is for a permission dialog.
fn ask_message(chain: &Chain, reason: &str) -> String {
    if chain.caller.host != Some(Host::Opencode1) {
        return summary(reason, 400);
    }
    let event = chain.event.camel();
    format!(
        "A {event} hook needs the user's confirmation: {reason}\n\
         The call did not run. Ask the user whether to go ahead, and wait for the answer. \
         Only if they agree, repeat the call with exactly the same arguments."
    )
}
