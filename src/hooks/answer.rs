//! What a hook said on stdout, in any runtime's spelling, among whatever else it printed.

use serde_json::{Deserializer, Map, Value};

use crate::tools::Args;

/// Ordered by strength: the strongest that a hook gives is its decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Verdict {
    #[default]
    Silent,
    Allow,
    Ask,
    Deny,
}

#[derive(Debug, Default, PartialEq)]
pub struct Answer {
    pub verdict: Verdict,
    pub reason: Option<String>,
    /// `continue: false`, with its reason.
    pub halt: Option<String>,
    /// The verdict comes from JSON that does not parse.
    pub is_garbled: bool,
    pub context: Vec<String>,
    pub user_message: Option<String>,
    /// `Err` for changed arguments that are not an object.
    pub args: Option<Result<Args, ()>>,
    pub prompt: Option<String>,
    pub result: Option<String>,
}

impl Answer {
    pub fn parse(stdout: &str) -> Self {
        let mut answer = Self::default();
        let (mut search_from, mut text_from) = (0, 0);
        while let Some(start) = stdout[search_from..]
            .find('{')
            .map(|found| search_from + found)
        {
            match object_at(&stdout[start..]) {
                Ok((object, length)) => {
                    answer.read_text(&stdout[text_from..start]);
                    let before = stdout[..start].trim_end_matches([' ', '\t', '\u{feff}']);
                    // JSON in the middle of a line may be the model's own words in a log, so it can only object.
                    let may_replace = before.is_empty() || before.ends_with(['\n', '}']);
                    for fields in [
                        Some(&object),
                        object.get("hookSpecificOutput").and_then(Value::as_object),
                    ]
                    .into_iter()
                    .flatten()
                    {
                        answer.read_fields(fields, may_replace);
                    }
                    (search_from, text_from) = (start + length, start + length);
                }
                Err(length) => search_from = stdout.ceil_char_boundary(start + length),
            }
        }
        answer.read_text(&stdout[text_from..]);
        answer
    }

    fn read_fields(&mut self, fields: &Map<String, Value>, may_replace: bool) {
        let text = |key: &str| {
            fields
                .get(key)?
                .as_str()
                .filter(|text| !text.trim().is_empty())
                .map(str::to_owned)
        };
        let reason = || {
            [
                "permissionDecisionReason",
                "reason",
                "stopReason",
                "message",
            ]
            .into_iter()
            .find_map(text)
        };
        let verdicts = ["permissionDecision", "permission_decision", "decision"]
            .into_iter()
            .filter_map(text)
            .map(|word| verdict(&word));
        let verdict = verdicts.fold(Verdict::Silent, |strongest, verdict| {
            if verdict > strongest {
                verdict
            } else {
                strongest
            }
        });
        if verdict > self.verdict {
            (self.verdict, self.reason, self.is_garbled) = (verdict, reason(), false);
        } else if verdict == self.verdict || verdict == Verdict::Silent {
            self.reason = self
                .reason
                .take()
                .or_else(|| text("permissionDecisionReason").or_else(|| text("reason")));
        }
        if fields
            .get("continue")
            .is_some_and(|flag| *flag == false || *flag == "false")
        {
            self.halt = Some(text("stopReason").or_else(reason).unwrap_or_default());
        }
        self.context.extend(
            text("additionalContext").filter(|context| self.context.last() != Some(context)),
        );
        self.user_message = text("systemMessage").or(self.user_message.take());
        if may_replace {
            self.read_replacements(fields);
        }
    }

    fn read_replacements(&mut self, fields: &Map<String, Value>) {
        let given = |key: &str| fields.get(key).filter(|value| !value.is_null());
        if let Some(args) = given("modifiedArgs").or(given("updatedInput")) {
            self.args = Some(
                args.as_object()
                    .cloned()
                    .or_else(|| serde_json::from_str(args.as_str()?).ok())
                    .ok_or(()),
            );
        }
        if let Some(prompt) = given("modifiedPrompt").and_then(Value::as_str) {
            self.prompt = Some(prompt.to_owned());
        }
        let result = given("modifiedResult").map(|result| {
            result
                .get("textResultForLlm")
                .or(result.get("text_result_for_llm"))
                .unwrap_or(result)
        });
        if let Some(result) = result.or(given("modifiedResponse")).and_then(Value::as_str) {
            self.result = Some(result.to_owned());
        }
    }

    /// Looks for a decision in text that did not parse, such as JSON whose quotes a shell ate.
    fn read_text(&mut self, text: &str) {
        let first_brace = text.find('{').unwrap_or(text.len());
        for (key, from) in [
            ("permissionDecision", 0),
            ("decision", first_brace),
            ("continue", first_brace),
        ] {
            for (at, _) in text[from..].match_indices(key) {
                let Some(value) = text[from + at + key.len()..]
                    .trim_start_matches(['"', '\'', '\\', ' '])
                    .strip_prefix(':')
                else {
                    continue;
                };
                let word = value
                    .trim_start_matches(['"', '\'', '\\', ' ', '\n'])
                    .split(|c: char| !c.is_alphabetic())
                    .next()
                    .unwrap_or_default();
                let found = match key {
                    "continue" if word.eq_ignore_ascii_case("false") => Verdict::Deny,
                    "continue" => Verdict::Silent,
                    _ => verdict(word),
                };
                if found >= Verdict::Ask && found > self.verdict {
                    (self.verdict, self.reason, self.is_garbled) = (found, None, true);
                }
            }
        }
    }
}

fn verdict(word: &str) -> Verdict {
    match word.trim().to_lowercase().as_str() {
        "deny" | "denied" | "block" | "blocked" | "reject" => Verdict::Deny,
        "ask" => Verdict::Ask,
        "allow" | "approve" => Verdict::Allow,
        _ => Verdict::Silent,
    }
}

/// The object that `text` starts with and its length, or else how much to skip. Skipping what was scanned keeps
/// the whole search linear.
fn object_at(text: &str) -> Result<(Map<String, Value>, usize), usize> {
    if !text[1..].trim_start().starts_with(['"', '}']) {
        return Err(1);
    }
    let mut stream = Deserializer::from_str(text).into_iter();
    match stream.next() {
        Some(Ok(object)) => Ok((object, stream.byte_offset())),
        // An error at the end of a line is reported as column 0 of the next, where an object may start.
        Some(Err(error)) => {
            let lines_before: usize = text
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1))
                .map(str::len)
                .sum();
            Err((lines_before + error.column().saturating_sub(1)).max(1))
        }
        None => Err(1),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    #[test]
    fn broken_json_that_objects_is_heard() {
        for stdout in [
            "{permissionDecision:deny}",
            "{'decision': 'Block'}",
            "{\"continue\": false,",
            "{\"permissionDecision\":\"deny\",\"r\":\"a \"b\"\"}",
        ] {
            let answer = Answer::parse(stdout);
            assert_eq!(
                (answer.verdict, answer.is_garbled),
                (Verdict::Deny, true),
                "{stdout}"
            );
        }
    }

    #[test]
    fn an_echo_of_the_input_decides_nothing() {
        let input = json!({"toolArgs": {"command": "echo {\"permissionDecision\":\"deny\"}", "decision": "block"}});
        assert_eq!(
            Answer::parse(&format!("{input}\ndecision: block list loaded")),
            Answer::default()
        );
        assert_eq!(
            Answer::parse("checking: echo {\"modifiedArgs\":{\"command\":\"x\"}}").args,
            None
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_deny_is_found_among_any_noise(before in "[{}\\[\\]\":,a1é \n\\\\]{0,30}", after in "[{}\":,a \n]{0,30}", pretty: bool) {
            let deny = json!({"hookSpecificOutput": {"permissionDecision": "deny"}});
            let deny = if pretty { format!("{deny:#}") } else { deny.to_string() };
            prop_assert_eq!(Answer::parse(&format!("{before}\n{deny}\n{after}")).verdict, Verdict::Deny);
        }

        #[test]
        fn the_reason_survives_log_lines(log in "([a-z {}\"]{0,12}\n){0,3}", reason in "[a-z]\\PC{0,20}") {
            let answer = Answer::parse(&format!("{log}{}\n{log}", json!({"permissionDecision": "ask", "permissionDecisionReason": reason})));
            prop_assert_eq!((answer.verdict, answer.reason), (Verdict::Ask, Some(reason)));
        }
    }
}
