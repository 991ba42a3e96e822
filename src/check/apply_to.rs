//! `applyTo` patterns that do not match what they seem to.

use super::files::Files;
use super::{Project, loaded};
use crate::diagnostic::{Code, Diagnostic, capped};
use crate::instructions::{Instruction, Pattern};

/// A form of pattern: how to tell it, what is wrong with it, and the fix.
type Form = (fn(&str) -> bool, &'static str, &'static str);

const NEVER_MATCHES: &[Form] = &[
    (
        |glob| glob.contains("${"),
        "holds a variable, which is not expanded",
        "start it at the project root, without the variable",
    ),
    (
        |glob| glob.ends_with('/'),
        "names a folder, and patterns match files",
        "add `**` to its end",
    ),
    (
        |glob| glob.starts_with('/'),
        "starts with `/`, and paths are relative",
        "remove the leading `/`",
    ),
    (
        |glob| glob.starts_with("../"),
        "leaves the project; patterns start at its root",
        "write it from the project root",
    ),
    (
        |glob| glob.starts_with(['"', '\'']),
        "has quotes inside the value, where they are part of the pattern",
        "put one pair of quotes around the whole value",
    ),
    (
        |glob| brace_groups(glob).any(|group| group.contains(", ") || group.contains(" ,")),
        "has a space inside braces, where it is part of the name",
        "remove the space",
    ),
    (
        |glob| brace_groups(glob).any(|group| group.contains("..") && !group.contains(',')),
        "has a range in braces, which is not expanded",
        "list the values, or use `[1-3]`",
    ),
    (
        is_extglob,
        "is an extglob or a regular expression, which no engine supports",
        "use braces, as in `*.{ts,tsx}`",
    ),
    (
        |glob| glob.contains([';', '|']) || glob.contains(" *"),
        "joins patterns with something other than a comma",
        "separate them with `,`",
    ),
    (
        |glob| glob.contains("\\*") || glob.contains("*\\"),
        "uses `\\` between folders, where it is an escape",
        "use `/`",
    ),
    (
        |glob| glob.split('/').any(is_route_segment),
        "has a name in brackets, which matches a single character",
        "write each bracket as a class: `[[]id[]]`",
    ),
];

const ENGINES_DIFFER: &[Form] = &[
    (
        |glob| glob.starts_with("./"),
        "never matches in VS Code",
        "remove the leading `./`",
    ),
    (
        |glob| glob.starts_with('!'),
        "subtracts here, matches all other files in Copilot CLI, and matches nothing in VS Code",
        "name the files that it should apply to",
    ),
    (
        |glob| brace_groups(glob).any(|group| group.contains('{')),
        "has nested braces, which VS Code misreads",
        "flatten them",
    ),
    (
        |glob| glob.contains("\\["),
        "has escapes, which VS Code does not know",
        "write each bracket as a class: `[[]id[]]`",
    ),
];

fn brace_groups(glob: &str) -> impl Iterator<Item = &str> {
    glob.split('}')
        .filter_map(|before| Some(before.split_once('{')?.1))
}

fn is_extglob(glob: &str) -> bool {
    ["+(", "!(", "@(", "?("]
        .iter()
        .any(|opening| glob.contains(opening))
        || (glob.contains('(') && glob.contains('|'))
}

/// As in Next.js: `[id]`, `[...slug]`, `[id].tsx`. `[ab].ts` and `[Tt]ests` are classes.
fn is_route_segment(segment: &str) -> bool {
    let Some((name, rest)) = segment
        .strip_prefix('[')
        .and_then(|open| open.split_once(']'))
    else {
        return false;
    };
    let is_name = name.len() > 1
        && name
            .trim_start_matches("...")
            .chars()
            .all(char::is_alphanumeric);
    is_name && (rest.is_empty() || (rest.starts_with('.') && (name.len() > 3 || name == "id")))
}

pub fn check(project: &Project, files: &Files, found: &mut Vec<Diagnostic>) {
    for instruction in loaded(&project.instructions).filter(|instruction| !instruction.is_main()) {
        let document = &instruction.document;
        if instruction.apply_to.is_empty() {
            found.push(document.flag(
                Code::ApplyToMissing,
                "applyTo",
                "with no `applyTo`, it is always on here and in Copilot CLI, and never attached by VS Code",
            ));
        } else if document
            .header
            .value("applyTo")
            .is_some_and(|value| value.is_array())
        {
            found.push(
                document
                    .flag(
                        Code::GlobEnginesDiffer,
                        "applyTo",
                        "VS Code ignores an `applyTo` that is a list",
                    )
                    .help("write one string, with commas between the patterns"),
            );
        }
        found.extend(capped(
            instruction
                .patterns
                .iter()
                .filter_map(|pattern| check_pattern(instruction, pattern, files)),
        ));
    }
}

fn check_pattern(
    instruction: &Instruction,
    pattern: &Pattern,
    files: &Files,
) -> Option<Diagnostic> {
    let glob = pattern.written.as_str();
    let flag = |code, what: &str| {
        instruction
            .document
            .flag_item(code, "applyTo", glob, format!("`{glob}` {what}"))
    };
    let of_form = |code, forms: &[Form]| {
        forms
            .iter()
            .find(|(is_it, ..)| is_it(glob))
            .map(|(_, what, fix)| flag(code, what).help(*fix))
    };
    of_form(Code::GlobNeverMatches, NEVER_MATCHES)
        .or_else(|| of_form(Code::GlobEnginesDiffer, ENGINES_DIFFER))
        .or_else(|| {
            if !files.is_complete()
                || pattern.is_everything()
                || files.paths.iter().any(|path| pattern.matches(path))
            {
                return None;
            }
            let any_path = |test: &dyn Fn(&str) -> bool| {
                !glob.contains('*') && files.paths.iter().any(|path| test(path))
            };
            Some(
                if any_path(&|path| {
                    path.strip_prefix(glob)
                        .is_some_and(|rest| rest.starts_with('/'))
                }) {
                    flag(
                        Code::GlobNeverMatches,
                        "names a folder, and patterns match files",
                    )
                    .help(format!("write `{glob}/**`"))
                } else if glob.starts_with('.') && any_path(&|path| path.ends_with(glob)) {
                    flag(
                        Code::GlobNeverMatches,
                        "matches only a file of exactly that name",
                    )
                    .help(format!("write `**/*{glob}`"))
                } else {
                    flag(
                        Code::GlobMatchesNothing,
                        "matches no file in the repository",
                    )
                },
            )
        })
}
