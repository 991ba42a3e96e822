//! Filling in the variables of a word, as far as they are known.

use std::collections::BTreeMap;

use super::lexer::parse;
use super::search::first_word;

/// Stands for text that is known only at run time.
pub const UNKNOWN: char = '\0';
/// Stands in a shell line for a part that a program computes. No shell variable has this name.
pub const COMPUTED: &str = "${?}";
/// Stands in a shell line for its script's own folder.
pub const OWN_FOLDER: &str = "${0%/*}";
/// A longer word is no path.
const LENGTH_LIMIT: usize = 4096;
/// A longer `${...}` or `$(...)` is not worked out, which also bounds their nesting.
const EXPANSION_LIMIT: usize = 200;

pub fn expand(word: &str, variables: &BTreeMap<String, String>) -> String {
    let mut expanded = String::new();
    let mut rest = word;
    if rest == "~" || rest.starts_with("~/") {
        expanded.extend(variables.get("HOME").map(String::as_str));
        rest = &rest[1..];
    }
    while let Some(start) = rest.find(['$', '`']) {
        expanded.push_str(&rest[..start]);
        let (name, after) = split_expansion(&rest[start..]);
        let written = &rest[start..rest.len() - after.len()];
        let value = match name {
            _ if written.len() > EXPANSION_LIMIT => None,
            Some(name) => variables.get(name).cloned(),
            None => output_of(written, variables),
        };
        match (value, default_of(written)) {
            (Some(value), Some(default)) if value.is_empty() => {
                expanded.push_str(&expand(default, variables))
            }
            (Some(value), _) => expanded.push_str(&value),
            (None, _) => expanded.push(UNKNOWN),
        }
        rest = after;
        if expanded.len() > LENGTH_LIMIT {
            return UNKNOWN.to_string();
        }
    }
    expanded + rest
}

/// What a substitution prints, if it only works out a known path, as `$(dirname "$0")` does.
fn output_of(substitution: &str, variables: &BTreeMap<String, String>) -> Option<String> {
    let in_backticks = substitution
        .strip_prefix('`')
        .and_then(|rest| rest.strip_suffix('`'));
    let inside = in_backticks.or_else(|| substitution.strip_prefix("$(")?.strip_suffix(')'))?;
    let line = parse(inside);
    let mut commands = Vec::new();
    for command in line.commands.iter().filter(|own| !own.is_substituted) {
        commands.push(Vec::from_iter(
            command.words.iter().map(|word| word.text.as_str()),
        ));
    }
    let commands = Vec::from_iter(commands.iter().map(Vec::as_slice));
    let path = expand(commands.first()?.last()?, variables);
    if line.is_incomplete || path.contains(UNKNOWN) {
        return None;
    }
    let finds_program = |words: &&[&str]| matches!(words, ["which", _] | ["command", "-v", _]);
    match commands.as_slice() {
        [["dirname", ..]] => Some(path.rsplit_once('/')?.0.to_owned()),
        [["realpath" | "readlink", ..]] | [["cd", ..], ["pwd", ..]] => Some(path),
        all => all.iter().all(finds_program).then_some(path),
    }
}

/// The variables that `line` names, each with whether it has a default there.
pub fn variables_in(line: &str) -> Vec<(&str, bool)> {
    let mut variables = Vec::new();
    for rest in line.split('$').skip(1) {
        let rest = rest.trim_start_matches('{');
        let name = first_word(rest);
        if !name.is_empty() {
            variables.push((name, rest[name.len()..].starts_with(":-")));
        }
    }
    variables
}

/// `./guard.sh`, for `${GUARD:-./guard.sh}`.
pub fn default_of(word: &str) -> Option<&str> {
    Some(
        word.strip_prefix("${")?
            .strip_suffix('}')?
            .split_once(":-")?
            .1,
    )
}

/// The variable that `text` starts with, unless it starts with a substitution, and what follows.
fn split_expansion(text: &str) -> (Option<&str>, &str) {
    if let Some(braced) = text.strip_prefix("${") {
        let mut depth = 1;
        let closes = |character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth == 0
        };
        let (inside, after) = braced.split_once(closes).unwrap_or((braced, ""));
        let name = inside.split_once(':').map_or(inside, |(name, _)| name);
        return (Some(name), after);
    }
    // The last closer is taken, since all that matters is the literal end of the word.
    for (opener, closer) in [("$(", ')'), ("`", '`')] {
        if let Some(inside) = text.strip_prefix(opener) {
            let after = inside.rsplit_once(closer).map_or("", |(_, after)| after);
            return (None, after);
        }
    }
    let name = first_word(&text[1..]);
    (Some(name), &text[1 + name.len()..])
}
