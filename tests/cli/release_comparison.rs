//! What may differ between a release's answer and today's: added fields, added list items and
//! reworded prose.

use serde::Deserialize;
use serde_json::{Value, json};

/// A release's `words.json`.
#[derive(Deserialize)]
pub struct Words {
    /// The text of the demo's files. It neither leaves a prose field nor enters one.
    bodies: Vec<String>,
    /// Names, descriptions and reasons. They stay in each prose field that had them.
    mentions: Vec<String>,
}

#[derive(Clone, Copy)]
enum Rule {
    /// Any wording that keeps the `Words`.
    Prose,
    /// Any value of the same type.
    Volatile,
    /// A string that holds JSON, which is compared in its turn.
    Embedded,
}

use Rule::{Embedded, Prose, Volatile};

/// The start of a command, a field of its answer without list positions, and the field's rule.
/// Every other field must be equal.
#[rustfmt::skip]
const RULES: &[(&str, &str, Rule)] = &[
    ("", "json.error.message", Prose),
    ("", "json.notices", Prose),
    ("", "json.diagnostics.message", Prose),
    ("", "json.diagnostics.help", Prose),
    ("agent show", "json.text", Prose),
    ("check --explain", "json.meaning", Prose),
    ("check --explain", "json.help", Prose),
    ("check --format sarif", "json.runs.results.message.text", Prose),
    ("check --format sarif", "json.runs.tool.driver.rules.fullDescription.text", Prose),
    ("check --format sarif", "json.runs.tool.driver.rules.help.text", Prose),
    ("check --format sarif", "json.runs.tool.driver.rules.shortDescription.text", Prose),
    ("check --format sarif", "json.runs.tool.driver.version", Volatile),
    ("completions", "text", Prose),
    // Its figures count the bytes of prose.
    ("cost", "json.everyRequest.bytes", Volatile),
    ("cost", "json.everyRequest.tokens", Volatile),
    ("cost", "json.everyRequest.items.bytes", Volatile),
    ("cost", "json.everyRequest.items.tokens", Volatile),
    ("cost", "json.prompts.bytes", Volatile),
    ("cost", "json.prompts.tokens", Volatile),
    ("cost", "json.rules.bytes", Volatile),
    ("cost", "json.rules.tokens", Volatile),
    ("cost", "json.touching.bytes", Volatile),
    ("cost", "json.touching.tokens", Volatile),
    ("cost", "json.touching.items.bytes", Volatile),
    ("cost", "json.touching.items.tokens", Volatile),
    ("cost", "json.everyRequest.items.name", Prose),
    ("cost", "json.touching.items.name", Prose),
    ("cost", "json.method", Prose),
    ("doctor", "json.checks.message", Prose),
    ("doctor", "json.checks.fix", Prose),
    ("hook", "json.message", Prose),
    ("hook", "json.runs.durationMs", Volatile),
    ("hook", "json.runs.stdin", Embedded),
    ("hook", "json.runs.stdin.timestamp", Volatile),
    ("hook list", "json.hooks.reason", Prose),
    ("inspect", "json.hooks.reason", Prose),
    ("inspect --format text", "text", Prose),
    ("instructions-for", "json.deliveries.text", Prose),
    ("instructions-for", "json.unmatched.reason", Prose),
    ("log", "json.runs.durationMs", Volatile),
    ("log", "json.runs.time", Volatile),
    ("log", "json.sessions.lastUsed", Volatile),
    ("opencode", "json.news", Prose),
    ("opencode", "json.registration.commands.description", Prose),
    ("opencode", "json.registration.tools.description", Prose),
    ("opencode", "json.registration.tools.parameters.properties.args.description", Prose),
    ("opencode", "json.registration.tools.parameters.properties.name.description", Prose),
    ("opencode before-tool", "json.output.ask", Prose),
    ("opencode before-tool", "json.output.refusal", Prose),
    ("opencode model-request", "json.output.deliveries.text", Prose),
    ("opencode model-request", "json.output.system", Prose),
    ("opencode own-command", "json.output.report", Prose),
    ("opencode own-tool", "json.output.text", Prose),
    ("opencode user-message", "json.output.blocked", Prose),
    ("opencode user-message", "json.output.text", Prose),
    ("prompt resolve", "json.text", Prose),
    ("skill show", "json.text", Prose),
    ("sysprompt transform", "json.applied.effect", Prose),
    ("sysprompt transform", "json.system", Prose),
];

pub struct Comparison<'a> {
    command: &'a str,
    words: &'a Words,
}

impl<'a> Comparison<'a> {
    pub fn new(command: &'a str, words: &'a Words) -> Self {
        Self { command, words }
    }

    /// A line for each change that is not allowed.
    pub fn changes(&self, released: &Value, today: &Value) -> Vec<String> {
        self.compare("", released, today)
    }

    fn rule(&self, field: &str) -> Option<Rule> {
        // One client's answer, in `hook test` or with `--as all`, has the fields of `hook run`.
        let field = field
            .replace("json.cases.clients.", "json.")
            .replace("json.clients.", "json.");
        for (command, name, rule) in RULES {
            if self.command.starts_with(command) && field == *name {
                return Some(*rule);
            }
        }
        None
    }

    fn compare(&self, field: &str, released: &Value, today: &Value) -> Vec<String> {
        match (released, today, self.rule(field)) {
            (Value::Object(released), Value::Object(today), _) => {
                let mut changes = Vec::new();
                for (key, value) in released {
                    let inner = format!("{field}.{key}");
                    let inner = inner.trim_start_matches('.');
                    match today.get(key) {
                        Some(now) => changes.extend(self.compare(inner, value, now)),
                        None => changes.push(format!("{inner} is gone")),
                    }
                }
                changes
            }
            (Value::Array(released), Value::Array(today), _) => {
                self.compare_lists(field, released, today)
            }
            (Value::String(released), Value::String(today), Some(Prose)) => {
                self.compare_prose(field, released, today)
            }
            (Value::String(released), Value::String(today), Some(Embedded)) => {
                let parse = |text| serde_json::from_str(text).unwrap_or_else(|_| json!(text));
                self.compare(field, &parse(released), &parse(today))
            }
            (Value::String(_), Value::String(_), Some(Volatile))
            | (Value::Number(_), Value::Number(_), Some(Volatile)) => Vec::new(),
            _ if released == today => Vec::new(),
            _ => vec![format!("{field} was {released}, and is {today}")],
        }
    }

    /// Each released item must still be there, in the same order.
    fn compare_lists(&self, field: &str, released: &[Value], today: &[Value]) -> Vec<String> {
        let mut rest = today;
        for item in released {
            let is_kept = |now| self.compare(field, item, now).is_empty();
            if let Some(position) = rest.iter().position(is_kept) {
                rest = &rest[position + 1..];
                continue;
            }
            let candidates = rest.iter().map(|now| self.compare(field, item, now));
            let nearest = candidates.min_by_key(Vec::len);
            return nearest.unwrap_or_else(|| vec![format!("{field} lost or moved {item}")]);
        }
        Vec::new()
    }

    fn compare_prose(&self, field: &str, released: &str, today: &str) -> Vec<String> {
        let mut changes = Vec::new();
        if released.is_empty() != today.is_empty() {
            changes.push(format!("{field} was {released:?}, and is {today:?}"));
        }
        for phrase in self.words.bodies.iter().chain(&self.words.mentions) {
            if released.contains(phrase) && !today.contains(phrase) {
                changes.push(format!("{field} lost {phrase:?}: {today:?}"));
            }
        }
        for body in &self.words.bodies {
            if today.matches(body).count() > released.matches(body).count() {
                changes.push(format!("{field} gained {body:?}: {today:?}"));
            }
        }
        changes
    }
}

fn is_allowed(command: &str, released: Value, today: Value) -> bool {
    let words = Words {
        bodies: vec!["BODY".to_owned()],
        mentions: vec!["NAME".to_owned()],
    };
    let changes = Comparison::new(command, &words)
        .changes(&json!({"json": released}), &json!({"json": today}));
    changes.is_empty()
}

#[test]
fn fields_may_be_added_but_not_lost_or_changed() {
    let allows = |today| is_allowed("inspect", json!({"a": {"b": 1, "c": null}}), today);
    assert!(allows(json!({"z": 0, "a": {"c": null, "b": 1, "d": 2}})));
    assert!(!allows(json!({"a": {"b": 1}})));
    assert!(!allows(json!({"a": {"b": 2, "c": null}})));
    assert!(!allows(json!({"a": {"b": "1", "c": null}})));
    assert!(!allows(json!({"a": {"b": 1, "c": false}})));
    assert!(!allows(json!({"a": []})));
}

#[test]
fn list_items_may_be_added_but_not_lost_or_reordered() {
    let allows = |today| is_allowed("inspect", json!([1, 1, {"a": 2}]), today);
    assert!(allows(json!([0, 1, 5, 1, {"a": 3}, {"a": 2, "b": 0}])));
    assert!(!allows(json!([1, {"a": 2}])));
    assert!(!allows(json!([{"a": 2}, 1, 1])));
    assert!(!allows(json!([1, 1, {"a": 3}])));
}

#[test]
fn prose_may_be_reworded_around_the_words_of_the_files() {
    let allows = |released: &str, today: Value| {
        is_allowed(
            "skill show x",
            json!({"text": released}),
            json!({"text": today}),
        )
    };
    assert!(allows("Skill NAME: BODY", json!("BODY, from NAME")));
    assert!(allows("No such skill", json!("Try NAME")));
    assert!(!allows("Skill NAME: BODY", json!("Skill NAME")));
    assert!(!allows("Skill NAME: BODY", json!("Skill: BODY")));
    assert!(!allows("BODY", json!("BODY BODY")));
    assert!(!allows("No such skill", json!("BODY")));
    assert!(!allows("No such skill", json!("")));
    assert!(!allows("No such skill", json!(null)));
}

#[test]
fn a_rule_holds_for_its_own_command_and_field_only() {
    let allows =
        |command, field: &str| is_allowed(command, json!({field: "a"}), json!({field: "b"}));
    assert!(allows("hook run preToolUse", "message"));
    assert!(!allows("hook run preToolUse", "reason"));
    assert!(!allows("inspect", "message"));

    let of_client = |field: &str, text| json!({"clients": [{field: text}]});
    let allows = |field| is_allowed("hook run", of_client(field, "a"), of_client(field, "b"));
    assert!(allows("message"));
    assert!(!allows("reason"));
}

#[test]
fn a_volatile_field_keeps_its_type_and_embedded_json_is_compared() {
    let run =
        |ms: Value, stdin: Value| json!({"runs": [{"durationMs": ms, "stdin": stdin.to_string()}]});
    let released = run(json!(1), json!({"timestamp": 1, "toolName": "bash"}));
    let allows = |today| is_allowed("hook run", released.clone(), today);
    assert!(allows(run(
        json!(9),
        json!({"toolName": "bash", "timestamp": 9})
    )));
    assert!(!allows(run(
        json!("1"),
        json!({"timestamp": 1, "toolName": "bash"})
    )));
    assert!(!allows(run(
        json!(1),
        json!({"timestamp": 1, "toolName": "Bash"})
    )));
}
