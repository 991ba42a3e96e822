//! Judging a tool call, by hooks and then by permission rules. Deny beats ask beats allow. A hook that
//! fails denies, and one that times out asks.

use serde_json::json;

use super::DecisionKind;
use super::answer::{NewArgs, Verdict};
use super::chain::{Chain, RunId, RunObjection};
use super::decision::{Decision, Objection, Objector};
use super::outcome::{NO_REASON, Outcome};
use super::response::MatchedRule;
use crate::hooks::event::Replaceable;
use crate::hooks::{ActiveHook, Event};
use crate::permissions::{self, List, Rule};
use crate::text::summary;
use crate::tools::{Call, View};
use crate::workspace::settings::ArgsForm;

struct Guard<'a, 'w> {
    chain: &'a mut Chain<'w>,
    hooks: &'a [&'a ActiveHook],
    call: Call<'a>,
    asks: Vec<Ask>,
}

struct Ask {
    /// The hook's place in the chain.
    place: usize,
    objection: RunObjection,
}

/// New arguments from one run.
struct Change {
    view: View,
    args: NewArgs,
    run: RunId,
}

/// `prefix` goes before the reason of a hook's denial.
pub fn judge<'a>(
    chain: &'a mut Chain,
    hooks: &'a [&ActiveHook],
    rules: &[Rule],
    call: Call<'a>,
    prefix: &str,
) {
    let original_args = call.args.clone();
    let mut guard = Guard {
        chain,
        hooks,
        call,
        asks: Vec::new(),
    };
    if let Err(objection) = guard.consult_all() {
        return guard.deny(objection, prefix);
    }
    guard.match_rules(rules);
    let mut matched = guard.chain.response.rules.iter_mut();
    if let Some(denying) = matched.find(|matched| matched.rule.list != List::Ask) {
        denying.decided = true;
        let reason = denying.reason();
        let message = format!("Denied by {reason}");
        let denial = Objection {
            from: Objector::Rule(denying.rule.clone()),
            reason: message.clone(),
        };
        guard
            .chain
            .decide_call(Decision::Deny(denial), reason, message);
        return;
    }
    if guard.call.args != original_args {
        guard.chain.response.args = Some(guard.call.args.clone());
    }
    guard.ask();
}

impl Guard<'_, '_> {
    /// An error is a denial.
    fn consult_all(&mut self) -> Result<(), RunObjection> {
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
            if self.hooks[place].hook.is_guard() {
                self.consult(place)?;
            }
        }
        Ok(())
    }

    /// Runs one hook on each view of the call that it matches.
    fn consult(&mut self, place: usize) -> Result<Vec<Change>, RunObjection> {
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
            if !self.chain.is_matched(hook, Some(&view)) {
                continue;
            }
            let linked = view.through_links();
            let mut change = self.consult_on(place, view)?;
            for view in linked.into_iter().filter(|_| hook.hook.is_guard()) {
                // It is one file, so one change is made to it.
                change = change.or(self.consult_on(place, view)?);
            }
            changes.extend(change);
        }
        Ok(changes)
    }

    fn consult_on(&mut self, place: usize, view: View) -> Result<Option<Change>, RunObjection> {
        let active = self.hooks[place];
        let (run, outcome) = self.chain.invoke(active, Some(&view));
        if let Some(cause) = &active.hook.blocked {
            let reason = format!("the guard from {} {cause}.", active.path);
            return Err(self.chain.object(active, run, DecisionKind::Deny, &reason));
        }
        if !active.hook.is_guard() {
            if let Some(failure) = &outcome.failure {
                self.chain.warn(active, failure);
            }
            return Ok(None);
        }
        if let Some(failure) = outcome.crash() {
            self.suggest_other_args_form(active);
            return Err(self.deny_as_broken(active, run, failure, &outcome.last_words()));
        }
        if let Some(reason) = outcome.deliberate_denial() {
            if outcome.answer.is_garbled {
                let what =
                    "denied the call with JSON that does not parse, which Copilot would not obey";
                let help = "build its output with a JSON tool such as `jq`";
                self.chain.warn_with_help(active, what, help);
            }
            return Err(self.chain.object(active, run, DecisionKind::Deny, &reason));
        }
        if let Some(reason) = question_of(active, &outcome) {
            let objection = self.chain.object(active, run, DecisionKind::Ask, &reason);
            self.asks.push(Ask { place, objection });
        }
        Ok(outcome.answer.args.map(|args| Change { view, args, run }))
    }

    /// A guard may have crashed on `toolArgs` in a form that it does not expect.
    fn suggest_other_args_form(&mut self, active: &ActiveHook) {
        let format = &active.hook.format;
        if !format.names_key("toolArgs") || self.chain.is_policy(active) {
            return;
        }
        let (sent, other) = match format.tool_args {
            ArgsForm::Object => ("an object", "string"),
            ArgsForm::String => ("a string of JSON", "object"),
        };
        let setting = json!({"hooks": {&active.path: {"toolArgs": other}}});
        let help = format!("if it expects the other form, put {setting} in jumpseat.json");
        let what = format!("failed with `toolArgs` as {sent}");
        self.chain.warn_with_help(active, &what, &help);
    }

    /// Tells the user, and never the model, how to turn off a hook that denies by failing. `what`
    /// ends a sentence about the hook.
    fn deny_as_broken(
        &mut self,
        active: &ActiveHook,
        run: RunId,
        what: &str,
        output: &str,
    ) -> RunObjection {
        let path = &active.path;
        let setting = json!({"hooks": {path: {"enabled": false}}});
        let help = if self.chain.is_policy(active) {
            "tell your administrator".to_owned()
        } else {
            format!("if it is broken, fix it, or turn it off with {setting} in jumpseat.json")
        };
        self.chain
            .warn_with_help(active, &format!("{what}, so the call was denied"), &help);
        let reason = format!("the hook from {path} {what}.\n{output}");
        self.chain
            .object(active, run, DecisionKind::Deny, reason.trim_end())
    }

    fn apply(&mut self, hook: &ActiveHook, changes: Vec<Change>) -> Result<(), RunObjection> {
        // From the end, so that rewriting one file of a patch does not move the lines of the
        // others.
        for Change { view, args, run } in changes.into_iter().rev() {
            let applied = match args {
                NewArgs::Object(args) => self.call.carry_back(&view, &args),
                NewArgs::NotAnObject => Err("they are not a JSON object".to_owned()),
            };
            if let Err(why) = applied {
                let what = format!("changed the arguments in a way that cannot be applied: {why}");
                let denial = self.deny_as_broken(hook, run, &what, "");
                self.chain.mark_failed(run, what);
                return Err(denial);
            }
        }
        Ok(())
    }

    /// Rules judge the arguments that will run, so no hook's change gets past them.
    fn match_rules(&mut self, rules: &[Rule]) {
        if rules.is_empty() {
            return;
        }
        let mut matched: Vec<MatchedRule> = Vec::new();
        for view in self.call.views() {
            for rule in permissions::matching(self.chain.workspace, rules, &view) {
                if !matched.iter().any(|known| known.rule == *rule) {
                    let rule = rule.clone();
                    matched.push(MatchedRule {
                        rule,
                        decided: false,
                    });
                }
            }
        }
        self.chain.response.rules = matched;
    }

    fn deny(self, RunObjection { reason, run, from }: RunObjection, prefix: &str) {
        let message = format!("{prefix}{reason}");
        let denying = self.chain.run(run);
        // A session shows the denial and nothing else of the hook. A failure's reason names the file already.
        let told = match denying.failure {
            Some(_) => message.clone(),
            None => format!("{} (from {})", message.trim_end(), denying.path),
        };
        let denial = Objection { from, reason: told };
        self.chain.mark_deciding(run);
        self.chain
            .decide_call(Decision::Deny(denial), reason, message);
    }

    /// Asks the user, if any hook or rule does.
    fn ask(self) {
        let mut objections = Vec::new();
        for Ask { objection, .. } in self.asks {
            self.chain.mark_deciding(objection.run);
            objections.push(Objection {
                from: objection.from,
                reason: objection.reason,
            });
        }
        for matched in &mut self.chain.response.rules {
            matched.decided = true;
            objections.push(Objection {
                from: Objector::Rule(matched.rule.clone()),
                reason: matched.reason(),
            });
        }
        if objections.is_empty() {
            return;
        }
        let reason = Objection::reasons(&objections).join("; ");
        let message = Objection::joined(&objections);
        self.chain
            .decide_call(Decision::Ask(objections), reason, message);
    }
}

/// Why the user is to be asked, if the hook said so or gave no answer in time.
fn question_of(active: &ActiveHook, outcome: &Outcome) -> Option<String> {
    let answer = &outcome.answer;
    if answer.verdict == Verdict::Ask {
        return Some(answer.reason.as_deref().unwrap_or(NO_REASON).to_owned());
    }
    let (path, seconds) = (summary(&active.path, 200), active.hook.timeout_sec);
    outcome.timed_out.then(|| {
        format!("the guard from {path} timed out after {seconds} s, so this call is unchecked")
    })
}
