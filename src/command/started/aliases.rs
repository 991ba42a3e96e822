//! The other names that a program gives to the functions and modules that start commands.

use std::collections::HashMap;

use super::{is_starter, up_to_closing_parenthesis};
use crate::command::tokens::Token::{self, Mark, Name, Text};

#[rustfmt::skip]
const NODE_STARTERS: [&str; 7] = [
    "exec", "execSync", "execFile", "execFileSync", "fork", "spawn", "spawnSync",
];

/// Replaces each name that an import has renamed with the original: `proc` with `subprocess`, after
/// `import subprocess as proc`.
pub fn restore_imported_names(tokens: &mut [Token]) {
    let is_child_process = |module: &str| module.ends_with("child_process");
    let mut originals = HashMap::new();
    for at in 0..tokens.len() {
        match &tokens[at..] {
            [Name(original), Name("as"), Name(alias), ..] if may_start_commands(original) => {
                originals.insert(*alias, *original);
            }
            // As in `const { execSync: run } = ...`.
            [Mark('{' | ','), Name(original), Mark(':'), Name(alias), ..]
                if NODE_STARTERS.contains(original) && !NODE_STARTERS.contains(alias) =>
            {
                originals.insert(*alias, *original);
            }
            [
                Name(alias),
                Mark('='),
                Name("require"),
                Mark('('),
                Text { text, .. },
                Mark(')'),
                rest @ ..,
            ] if is_child_process(text) => {
                let original = match rest {
                    [Mark('.'), Name(function), ..] => function,
                    _ => "child_process",
                };
                originals.insert(*alias, original);
            }
            [Name(alias), Name("from"), Text { text, .. }, ..] if is_child_process(text) => {
                originals.insert(*alias, "child_process");
            }
            _ => {}
        }
    }
    for token in tokens {
        if let Name(name) = token
            && let Some(original) = originals.get(name)
        {
            *name = original;
        }
    }
}

fn may_start_commands(name: &str) -> bool {
    name == "subprocess" || is_starter(name, Some("subprocess"), &[]) || is_starter(name, None, &[])
}

/// The names that start commands only in this program: `run`, after `from subprocess import run` or
/// `const run = promisify(exec)`.
pub fn starter_aliases<'a>(code: &str, tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut aliases = Vec::new();
    if code.contains("from subprocess import") {
        aliases.extend(["run", "call"]);
    }
    for at in 0..tokens.len() {
        if let [Name(alias), Mark('='), value @ ..] = &tokens[at..]
            && let Some(call) = promisify_call(value)
            && let Some(Name(wrapped)) = arguments_of(call).last()
            && is_starter(wrapped, None, &[])
        {
            aliases.push(*alias);
        }
    }
    aliases
}

/// `value` from `promisify` on, as in `util.promisify(...)` and `require("util").promisify(...)`.
fn promisify_call<'t, 'a>(value: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let call = match value {
        [
            Name("require"),
            Mark('('),
            _,
            Mark(')'),
            Mark('.'),
            call @ ..,
        ]
        | [Name(_), Mark('.'), call @ ..] => call,
        call => call,
    };
    call.starts_with(&[Name("promisify")]).then_some(call)
}

/// `call` starts with a function's name, as in `promisify(exec)`.
fn arguments_of<'t, 'a>(call: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let opening = call.iter().take(4).position(|token| *token == Mark('('));
    opening.map_or(&[], |at| up_to_closing_parenthesis(&call[at + 1..]))
}
