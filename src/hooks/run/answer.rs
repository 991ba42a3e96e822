//! What a hook said on stdout, in any runtime's spelling, among whatever else it printed.

use serde_json::{Deserializer, Map, Value};

use crate::tools::Args;

const VERDICT_KEYS: [&str; 5] = [
    "permissionDecision",
    "permission_decision",
    "decision",
    "behavior",
    "behaviour",
];
const REASON_KEYS: [&str; 2] = ["permissionDecisionReason", "reason"];
/// These hold a reason only in the object that also holds the verdict.
const WEAK_REASON_KEYS: [&str; 2] = ["stopReason", "message"];

type Object = Map<String, Value>;

/// Ordered by strength: the strongest that a hook gives is its decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
    pub args: Option<NewArgs>,
    pub prompt: Option<String>,
    pub result: Option<String>,
    /// Replaces the result only of an MCP tool.
    pub mcp_result: Option<String>,
}

/// The arguments that a hook gives in place of a call's own.
#[derive(Debug, PartialEq)]
pub enum NewArgs {
    Object(Args),
    NotAnObject,
}

impl Answer {
    /// Reads output such as `checking...\n{"permissionDecision": "deny"}\ndone`.
    pub fn parse(stdout: &str) -> Self {
        let mut answer = Self::default();
        let mut search_from = 0;
        let mut text_from = 0;
        // All that is no object. Broken JSON can have whole objects inside, such as `find`'s `{}`.
        let mut loose_text = String::new();
        let mut starts_its_line = true;
        while let Some(offset) = stdout[search_from..].find('{') {
            let start = search_from + offset;
            match object_at(&stdout[start..]) {
                Ok((object, length)) => {
                    let before = &stdout[text_from..start];
                    let lead = before.trim_end_matches([' ', '\t', '\u{feff}']);
                    starts_its_line = lead.ends_with('\n') || (lead.is_empty() && starts_its_line);
                    loose_text.push_str(before);
                    search_from = start + length;
                    text_from = search_from;
                    answer.read_object(&object, starts_its_line);
                    // A stray quote in hand-built JSON can put a second decision after its own.
                    if answer.verdict == Verdict::Allow {
                        loose_text.push_str(&stdout[start..text_from]);
                    }
                }
                Err(length) => search_from = stdout.ceil_char_boundary(start + length),
            }
        }
        loose_text.push_str(&stdout[text_from..]);
        answer.read_text(&loose_text);
        answer
    }

    pub fn of_object(object: &Object) -> Self {
        let mut answer = Self::default();
        answer.read_object(object, true);
        answer
    }

    /// JSON in the middle of a line may be the model's own words in a log, so it can only object.
    fn read_object(&mut self, object: &Object, starts_its_line: bool) {
        let specific = object.get("hookSpecificOutput").and_then(Value::as_object);
        for fields in [object].into_iter().chain(specific) {
            self.read_decision(fields);
            // Claude's answer to a permission request.
            if let Some(Value::Object(decision)) = fields.get("decision") {
                self.read_decision(decision);
            }
            if starts_its_line {
                self.read_messages(fields);
                self.read_replacements(fields);
            }
        }
    }

    fn read_decision(&mut self, fields: &Object) {
        let mut strongest = Verdict::Silent;
        for key in VERDICT_KEYS {
            if let Some(word) = text_at(fields, key) {
                strongest = strongest.max(verdict(&word));
            }
        }
        let reason = first_text(fields, &REASON_KEYS);
        let any_reason = reason.clone().or(first_text(fields, &WEAK_REASON_KEYS));
        let agrees = strongest == self.verdict || strongest == Verdict::Silent;
        if strongest > self.verdict {
            self.verdict = strongest;
            self.reason = any_reason.clone();
            self.is_garbled = false;
        } else if agrees && self.reason.is_none() {
            self.reason = reason;
        }
        if let Some(goes_on) = fields.get("continue")
            && (*goes_on == false || *goes_on == "false")
        {
            self.halt = Some(
                text_at(fields, "stopReason")
                    .or(any_reason)
                    .unwrap_or_default(),
            );
        }
    }

    fn read_messages(&mut self, fields: &Object) {
        if let Some(context) = text_at(fields, "additionalContext")
            && self.context.last() != Some(&context)
        {
            self.context.push(context);
        }
        if let Some(message) = text_at(fields, "systemMessage") {
            self.user_message = Some(message);
        }
    }

    fn read_replacements(&mut self, fields: &Object) {
        let given = |key: &str| fields.get(key).filter(|value| !value.is_null());
        if let Some(args) = given("modifiedArgs").or(given("updatedInput")) {
            self.args = Some(NewArgs::of(args));
        }
        if let Some(Value::String(prompt)) = given("modifiedPrompt") {
            self.prompt = Some(prompt.clone());
        }
        let result = given("modifiedResult").map(text_of_result);
        if let Some(Value::String(result)) = result.or(given("modifiedResponse")) {
            self.result = Some(result.clone());
        }
        if let Some(output) = given("updatedToolOutput") {
            self.result = Some(text_of_output(output));
        }
        if let Some(output) = given("updatedMCPToolOutput") {
            self.mcp_result = Some(text_of_output(output));
        }
    }

    /// Looks for a decision in text that did not parse, such as JSON whose quotes a shell ate:
    /// `{decision:block}`.
    fn read_text(&mut self, text: &str) {
        // `decision` and `continue` are also prose, so they count only after a brace.
        let braced = &text[text.find('{').unwrap_or(text.len())..];
        for word in words_after(text, "permissionDecision").chain(words_after(braced, "decision")) {
            self.hear_garbled(verdict(word));
        }
        if words_after(braced, "continue").any(|word| word.eq_ignore_ascii_case("false")) {
            self.hear_garbled(Verdict::Deny);
        }
    }

    fn hear_garbled(&mut self, verdict: Verdict) {
        if verdict >= Verdict::Ask && verdict > self.verdict {
            self.verdict = verdict;
            self.reason = None;
            self.is_garbled = true;
        }
    }
}

impl NewArgs {
    /// From an object, or a string that holds one.
    fn of(value: &Value) -> Self {
        match value {
            Value::Object(args) => Self::Object(args.clone()),
            Value::String(json) => {
                serde_json::from_str(json).map_or(Self::NotAnObject, Self::Object)
            }
            _ => Self::NotAnObject,
        }
    }
}

/// A result is its text, or an object that holds the text.
fn text_of_result(result: &Value) -> &Value {
    result
        .get("textResultForLlm")
        .or(result.get("text_result_for_llm"))
        .unwrap_or(result)
}

/// The text of a result in one of Claude's shapes. Any other shape becomes its JSON, since the
/// original may hold what the hook meant to hide.
fn text_of_output(output: &Value) -> String {
    let parts: Vec<&Value> = match output {
        Value::String(text) => return text.clone(),
        Value::Array(blocks) => blocks.iter().collect(),
        _ => {
            let keys = ["stdout", "stderr", "file", "content", "text", "output"];
            keys.iter().filter_map(|key| output.get(key)).collect()
        }
    };
    if parts.is_empty() {
        return output.to_string();
    }
    let mut texts: Vec<String> = parts.into_iter().map(text_of_output).collect();
    texts.retain(|text| !text.is_empty());
    texts.join("\n")
}

/// The string under `key`, unless it is blank. Copilot CLI joins a list of reasons with commas.
fn text_at(fields: &Object, key: &str) -> Option<String> {
    let text = match fields.get(key)? {
        Value::Array(items) if REASON_KEYS.contains(&key) => {
            Vec::from_iter(items.iter().filter_map(Value::as_str)).join(",")
        }
        other => other.as_str()?.to_owned(),
    };
    (!text.trim().is_empty()).then_some(text)
}

fn first_text(fields: &Object, keys: &[&str]) -> Option<String> {
    keys.iter().find_map(|key| text_at(fields, key))
}

/// The word after each `key:` in `text`, whatever quotes stand around the two.
fn words_after<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    text.match_indices(key).filter_map(|(at, _)| {
        let after_key = text[at + key.len()..].trim_start_matches(['"', '\'', '\\', ' ']);
        let value = after_key.strip_prefix(':')?;
        let value = value.trim_start_matches(['"', '\'', '\\', ' ', '\n']);
        value.split(|c: char| !c.is_alphabetic()).next()
    })
}

fn verdict(word: &str) -> Verdict {
    match word.trim().to_lowercase().as_str() {
        "deny" | "denied" | "block" | "blocked" | "reject" => Verdict::Deny,
        "ask" => Verdict::Ask,
        "allow" | "approve" => Verdict::Allow,
        _ => Verdict::Silent,
    }
}

/// The object that `text` starts with and its length, or else how much to skip. Skipping what was
/// scanned keeps the whole search linear.
fn object_at(text: &str) -> Result<(Object, usize), usize> {
    if !text[1..].trim_start().starts_with(['"', '}']) {
        return Err(1);
    }
    let mut stream = Deserializer::from_str(text).into_iter();
    match stream.next() {
        Some(Ok(object)) => Ok((object, stream.byte_offset())),
        // An error at the end of a line is reported as column 0 of the next, where an object may
        // start.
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
            r#"{"reason":"no: find -name "*.o" -exec rm {} +","decision":"block"}"#,
            r#"{"decision":"block","reason":"no: echo ","decision":"allow"}"#,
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
