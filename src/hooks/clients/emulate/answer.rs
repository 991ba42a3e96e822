//! What a client hears of a hook's output, and why it misses the rest.

use serde_json::{Map, Value};

use crate::hooks::clients::profile::Rules;
use crate::hooks::run::answer::{Answer, Verdict};
use crate::hooks::run::outcome::Outcome;
use crate::hooks::{Effect, Spelling};

const NESTED: &str = "hookSpecificOutput";
/// A client knows no other word for these keys, and no other letter case.
const DECISION_WORDS: [(&str, &[&str]); 2] = [
    ("permissionDecision", &["allow", "ask", "deny"]),
    ("decision", &["allow", "block"]),
];

type Object = Map<String, Value>;

impl Rules {
    /// Whatever makes the client deny or block is a verdict of `Deny`.
    pub fn hear(self, spelling: Spelling, path: &str, outcome: &Outcome) -> Answer {
        let (profile, event) = (self.client.profile, self.event.event);
        let mut answer = self.read(spelling, path, outcome);
        if answer.verdict == Verdict::Deny && profile.objection_is_context.contains(&event) {
            answer.verdict = Verdict::default();
            answer.context.extend(answer.reason.take());
        }
        let text = outcome.stdout.trim();
        let is_plain_text = !text.is_empty() && self.whole_object(text).is_none();
        let has_succeeded = outcome.exit_code == Some(0);
        if is_plain_text && has_succeeded && profile.plain_text_is_context.contains(&event) {
            answer.context.push(text.to_owned());
        }
        answer
    }

    fn read(self, spelling: Spelling, path: &str, outcome: &Outcome) -> Answer {
        if outcome.timed_out {
            return Answer::default();
        }
        let object = self.whole_object(&outcome.stdout).unwrap_or_default();
        if outcome.exit_code == Some(2) && self.event.exit_2_objects {
            return denial(self.reason_of_exit_2(&object, outcome));
        }
        if outcome.failure.is_some() {
            let is_guard = matches!(self.event.event.row().effect, Effect::Deny { .. });
            if is_guard && self.client.fails_closed {
                return denial(format!("the hook from {path} errored"));
            }
            return Answer::default();
        }
        let mut answer = Answer::of_object(&self.obeyed(spelling, &object));
        if let Some(reason) = answer.halt.take() {
            answer.verdict = Verdict::Deny;
            answer.reason = Some(reason);
        }
        answer
    }

    fn whole_object(self, stdout: &str) -> Option<Object> {
        let mut kept = String::new();
        for line in stdout.split_inclusive('\n') {
            if !(self.client.skips_progress_lines && is_progress(line)) {
                kept.push_str(line);
            }
        }
        serde_json::from_str(&kept).ok()
    }

    fn reason_of_exit_2(self, object: &Object, outcome: &Outcome) -> String {
        if self.client.takes_reason_from_stderr {
            return outcome.stderr_tail.clone();
        }
        let stated = object
            .get("permissionDecisionReason")
            .and_then(Value::as_str);
        stated.unwrap_or("hook exited with code 2").to_owned()
    }

    /// The keys that the client reads, as one flat object.
    fn obeyed(self, spelling: Spelling, object: &Object) -> Object {
        let mut obeyed = Object::new();
        copy(self.event.flat, object, &mut obeyed);
        if let Some(Value::Object(nested)) = object.get(NESTED) {
            let event = nested.get("hookEventName");
            let is_for_another = event.is_some_and(|name| name != self.event.event.pascal());
            if !(self.client.checks_event_name && is_for_another) {
                copy(self.event.nested_keys(spelling), nested, &mut obeyed);
            }
        }
        for (key, words) in DECISION_WORDS {
            let word = obeyed.get(key).and_then(Value::as_str);
            if !word.is_some_and(|word| words.contains(&word)) {
                obeyed.shift_remove(key);
            }
        }
        // A stop is not blocked without a reason to give the model.
        let is_stop = self.event.event.row().effect == Effect::Continue;
        let is_block = obeyed.get("decision").is_some_and(|word| word == "block");
        if is_stop && is_block && !obeyed.contains_key("reason") {
            obeyed.shift_remove("decision");
        }
        obeyed
    }

    /// Why the client missed what the hook meant, as the end of a sentence about the client.
    pub fn why_unheard(
        self,
        spelling: Spelling,
        outcome: &Outcome,
        heard: &Answer,
    ) -> Option<String> {
        let meant = &outcome.answer;
        let event = self.event.event;
        let can_object = event.row().effect != Effect::Observe
            && !(self.event.exit_2_objects
                && self.client.profile.objection_is_context.contains(&event));
        let misses_objection = (outcome.deliberate_denial().is_some()
            && heard.verdict != Verdict::Deny)
            || (meant.verdict == Verdict::Ask && heard.verdict < Verdict::Ask);
        let misses_more = (meant.args.is_some() && heard.args.is_none())
            || (meant.prompt.is_some() && heard.prompt.is_none())
            || (meant.result.is_some() && heard.result.is_none())
            || meant.context.len() > heard.context.len();
        if heard.verdict == Verdict::Deny {
            return None;
        }
        if outcome.timed_out {
            return Some(
                "waits until the hook's output is closed, and ignores it after the timeout"
                    .to_owned(),
            );
        }
        if let Some(failure) = &outcome.failure {
            return Some(format!(
                "goes on after a hook that {failure}, whatever it printed"
            ));
        }
        let is_missed = misses_more || (misses_objection && can_object);
        if !is_missed {
            return None;
        }
        if self.whole_object(&outcome.stdout).is_none() {
            return Some(
                "ignores the hook's output, since it is not one JSON object and nothing else"
                    .to_owned(),
            );
        }
        Some(format!(
            "ignores the hook's answer, since here it reads {}",
            self.readable_keys(spelling)
        ))
    }

    fn readable_keys(self, spelling: Spelling) -> String {
        let mut keys = Vec::new();
        let nested = self.event.nested_keys(spelling);
        for (holder, names) in [
            (String::new(), self.event.flat),
            (format!("{NESTED}."), nested),
        ] {
            for name in names {
                let words = DECISION_WORDS.iter().find(|(key, _)| key == name);
                keys.push(match words {
                    Some((_, words)) => format!("`{holder}{name}` ({})", words.join(", ")),
                    None => format!("`{holder}{name}`"),
                });
            }
        }
        if keys.is_empty() {
            return "nothing".to_owned();
        }
        format!("only {}", keys.join(", "))
    }
}

fn denial(reason: String) -> Answer {
    Answer {
        verdict: Verdict::Deny,
        reason: Some(reason),
        ..Answer::default()
    }
}

fn is_progress(line: &str) -> bool {
    line.contains("progress")
        && serde_json::from_str::<Value>(line).is_ok_and(|json| json["type"] == "progress")
}

fn copy(keys: &[&str], from: &Object, to: &mut Object) {
    for &key in keys {
        if let Some(value) = from.get(key) {
            to.insert(key.to_owned(), value.clone());
        }
    }
}
