//! Hook entries that really run on every system, and checks of a denial. A guard that cannot start
//! or crashes denies too, so a denial is known only by its reason.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::{Value, json};

use crate::sandbox::*;

/// A hook entry that prints `answer`.
pub fn saying(answer: Value) -> Value {
    if cfg!(windows) {
        // As an argument, its quotes would be escaped in a way that `cmd` does not undo.
        // The hash gives each answer a command of its own.
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&answer);
        let name = format!("ANSWER_{hash}");
        let mut entry = in_cmd(&format!("echo %{name}%"));
        entry["env"] = json!({name: answer.to_string()});
        return entry;
    }
    json!({"bash": format!("echo '{answer}'")})
}

/// A hook entry that says `words` on stderr, and exits with `code`.
pub fn exiting(code: u8, words: &str) -> Value {
    if cfg!(windows) {
        return in_cmd(&format!("echo {words} 1>&2 & exit {code}"));
    }
    json!({"bash": format!("echo {words} >&2; exit {code}")})
}

/// A hook entry that denies with `reason`.
pub fn denying(reason: &str) -> Value {
    exiting(2, reason)
}

/// A hook entry that has no objection.
pub fn passing() -> Value {
    if cfg!(windows) {
        return in_cmd("exit 0");
    }
    json!({"bash": "true"})
}

/// A hook entry that denies with the reason `no WORD` if its input holds `word`.
pub fn denying_word(word: &str) -> Value {
    if cfg!(windows) {
        let script = slashed(&checkout().join("tests/windows/deny-word.cmd"));
        return json!({"exec": script, "args": [word]});
    }
    json!({"bash": format!("if grep -q {word}; then echo no {word} >&2; exit 2; fi")})
}

fn in_cmd(line: &str) -> Value {
    json!({"exec": "cmd", "args": Vec::from_iter(["/c"].into_iter().chain(line.split(' ')))})
}

/// An entry's command, as jumpseat shows it.
pub fn command_of(entry: &Value) -> String {
    let sandbox = Sandbox::with_hooks("preToolUse", json!([entry]));
    text(&sandbox.json(&["hook", "list"])["hooks"][0]["command"]).to_owned()
}

/// Whether a response of `hook run` has this reason, from no run that failed.
pub fn is_meant(response: &Value, reason: &str) -> bool {
    let mut deciding = items(&response["runs"]).filter(|run| run["decided"] == true);
    response["reason"] == reason && deciding.all(|run| run["failure"].is_null())
}

/// For a response of `hook run`.
#[track_caller]
pub fn assert_denied(response: &Value, reason: &str) {
    assert!(
        response["decision"] == "deny" && is_meant(response, reason),
        "no denial with the reason `{reason}` in {response}"
    );
}

/// For a denial that may be a failure's, whose reason ends in the system's own words.
#[track_caller]
pub fn assert_reason_starts(response: &Value, start: &str) {
    assert!(
        !start.is_empty() && text(&response["reason"]).starts_with(start),
        "the reason does not start with `{start}` in {response}"
    );
}

/// For the output of the handler `before-tool`.
#[track_caller]
pub fn assert_refused(output: &Value, reason: &str) {
    let start = format!("Denied by preToolUse hook: {reason} (from ");
    assert_has(text(&output["refusal"]), &[&start]);
}
