//! Matchers, and alternatives in them, that can match no tool.

use crate::check::tools::OF_OTHER_CLIENTS;
use crate::diagnostic::{Code, Diagnostic};
use crate::hooks::Matcher;
use crate::path::FilePath;
use crate::text::{summary, typo_of};
use crate::tools::{Meaning, TOOLS, Tool, meaning};

/// Why an alternative matches nothing, and what to write.
struct Fault {
    cause: &'static str,
    help: String,
}

/// `is_anchored` is whether a regular expression must match a whole name.
pub fn dead_part(path: &FilePath, matcher: &Matcher, is_anchored: bool) -> Option<Diagnostic> {
    let pattern = matcher.to_string();
    if let Some((inner, _flags)) = pattern
        .strip_prefix('/')
        .and_then(|own| own.rsplit_once('/'))
    {
        let message = "its matcher is in slashes, which are then part of the name to match";
        let help = format!("write `{}`", summary(inner, 80));
        return Some(Diagnostic::new(Code::HookMatcherDead, path, message).help(help));
    }
    if !is_anchored && !matcher.is_list() {
        return None;
    }
    for part in alternatives(&pattern) {
        if let Some(fault) = fault_in(part, matcher) {
            let message = format!(
                "`{}` in its matcher can match no tool: {}",
                summary(part, 80),
                fault.cause
            );
            return Some(Diagnostic::new(Code::HookMatcherDead, path, message).help(fault.help));
        }
    }
    None
}

fn fault_in(part: &str, matcher: &Matcher) -> Option<Fault> {
    let fault = |cause, help: String| Some(Fault { cause, help });
    let known = || TOOLS.iter().flat_map(|tool| tool.names());
    let matches = |matcher: &Matcher, names: Vec<String>| matcher.matches(&names).unwrap_or(true);
    if let Some((name, rest)) = part.split_once('(')
        && Tool::named(name).is_some()
        && rest.ends_with(')')
        && !rest.starts_with(['_', '-', '?'])
        && !matches(
            &Matcher::new(part.to_owned()),
            known().map(str::to_owned).collect(),
        )
    {
        return fault(
            "a matcher sees only the tool's name",
            format!("write `{name}`, and test the arguments in the hook"),
        );
    }
    let listed: Vec<&str> = part
        .split([',', ';', ' '])
        .filter(|name| !name.is_empty())
        .collect();
    if listed.len() > 1 && !part.contains(['(', '{', '[']) {
        if !part.contains([',', ';']) && Tool::named(listed[0]).is_none() {
            return fault(
                "a matcher sees only the tool's name",
                "write `bash`, and test the command in the hook".to_owned(),
            );
        }
        return fault(
            "only `|` separates names",
            format!("write `{}`", listed.join("|")),
        );
    }
    if let Some(start) = part.strip_suffix('*')
        && start.ends_with(['_', '-', '/'])
    {
        return fault(
            "in a regular expression, `*` repeats the character before it",
            format!("write `{start}.*`"),
        );
    }
    if !is_unknown_word(part) {
        return None;
    }
    let Some(meant) = typo_of(part, known()) else {
        return fault(
            "no client has a tool of that name",
            Code::HookMatcherDead.help().to_owned(),
        );
    };
    // A spare spelling beside the right one costs nothing.
    let is_covered = matches(
        matcher,
        Tool::named(meant)?.names().map(str::to_owned).collect(),
    );
    fault(
        "names are matched exactly",
        format!("did you mean `{meant}`?"),
    )
    .filter(|_| !is_covered)
}

/// The name of an MCP tool always has a `-`, `_` or `/`.
fn is_unknown_word(part: &str) -> bool {
    let is_word = !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric());
    is_word
        && Tool::named(part).is_none()
        && !OF_OTHER_CLIENTS.contains(&part)
        && meaning(part, &[]) != Meaning::NoCounterpart
}

/// `a` and `b(c|d)`, for `^(a|b(c|d))$`.
fn alternatives(pattern: &str) -> Vec<&str> {
    let mut pattern = pattern.trim().trim_start_matches('^').trim_end_matches('$');
    if let Some(inner) = pattern
        .strip_prefix('(')
        .and_then(|open| open.strip_suffix(')'))
        && !inner.contains('(')
    {
        pattern = inner.trim_start_matches("?:");
    }
    let mut depth = 0;
    let parts = pattern.split(|c| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        c == '|' && depth == 0
    });
    parts
        .map(|part| part.trim().trim_start_matches('^').trim_end_matches('$'))
        .collect()
}
