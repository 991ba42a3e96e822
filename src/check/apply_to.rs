//! `applyTo` patterns that do not match what they seem to.

use crate::catalog::{Catalog, Key};
use crate::diagnostic::{Capped, Client, Code, Diagnostic};
use crate::instructions::{Instruction, Pattern};
use crate::sources::Files;
use crate::text::summary;

/// A way to write a pattern that goes wrong.
struct Form {
    is_it: fn(&str) -> bool,
    /// Ends a sentence about the pattern.
    effect: &'static str,
    help: &'static str,
}

const NAMES_A_FOLDER: &str = "names a folder, and patterns match files";
const BRACKETS_AS_CLASSES: &str = "write each bracket as a class: `[[]id[]]`";

const NEVER_MATCHES: &[Form] = &[
    Form {
        is_it: |glob| glob.contains("${"),
        effect: "contains a variable, which is not expanded",
        help: "start it at the project root, without the variable",
    },
    Form {
        is_it: |glob| glob.ends_with('/'),
        effect: NAMES_A_FOLDER,
        help: "add `**` to its end",
    },
    Form {
        is_it: |glob| glob.starts_with('/'),
        effect: "starts with `/`, and paths are relative",
        help: "remove the leading `/`",
    },
    Form {
        is_it: |glob| glob.starts_with("../"),
        effect: "leaves the project; patterns start at its root",
        help: "write it from the project root",
    },
    Form {
        is_it: |glob| glob.starts_with(['"', '\'']),
        effect: "has quotes inside the value, where they are part of the pattern",
        help: "put one pair of quotes around the whole value",
    },
    Form {
        is_it: |glob| brace_groups(glob).any(|group| group.contains(", ") || group.contains(" ,")),
        effect: "has a space inside braces, where it is part of the name",
        help: "remove the space",
    },
    Form {
        is_it: |glob| brace_groups(glob).any(|group| group.contains("..") && !group.contains(',')),
        effect: "has a range in braces, which is not expanded",
        help: "list the values, or use `[1-3]`",
    },
    Form {
        is_it: is_extglob,
        effect: "is an extglob or a regular expression, which no client supports",
        help: "use braces, as in `*.{ts,tsx}`",
    },
    Form {
        is_it: |glob| glob.contains([';', '|']) || glob.contains(" *"),
        effect: "joins patterns with something other than a comma",
        help: "separate them with `,`",
    },
    Form {
        is_it: has_escaped_stars,
        effect: "has a `\\` before a star, as Markdown editors add it, and so matches only a star",
        help: "remove the backslashes",
    },
    Form {
        is_it: |glob| glob.contains("\\*") || glob.contains("*\\"),
        effect: "uses `\\` between folders, where it is an escape",
        help: "use `/`",
    },
    Form {
        is_it: |glob| glob.split('/').any(is_route_segment),
        effect: "has a name in brackets, which matches a single character",
        help: BRACKETS_AS_CLASSES,
    },
];

const ENGINES_DIFFER: &[Form] = &[
    Form {
        is_it: |glob| glob.starts_with("./"),
        effect: "never matches in VS Code",
        help: "remove the leading `./`",
    },
    Form {
        is_it: |glob| glob.starts_with('!'),
        effect: "excludes files in jumpseat, matches all other files in Copilot CLI, and matches nothing in VS Code",
        help: "name the files that it should apply to",
    },
    Form {
        is_it: |glob| brace_groups(glob).any(|group| group.contains('{')),
        effect: "has nested braces, which VS Code misreads",
        help: "flatten them",
    },
    Form {
        is_it: |glob| glob.contains("\\["),
        effect: "has escapes, which VS Code does not know",
        help: BRACKETS_AS_CLASSES,
    },
];

/// `a,b` and `c` in `{a,b}/*.{c}`.
fn brace_groups(glob: &str) -> impl Iterator<Item = &str> {
    glob.split('}')
        .filter_map(|before| Some(before.split_once('{')?.1))
}

/// `**/\*.ts` or `\*\*/\*.ts`, and not `src\*.ts`.
fn has_escaped_stars(glob: &str) -> bool {
    glob.starts_with("\\*") || glob.contains("/\\*") || glob.contains(".\\*")
}

fn is_extglob(glob: &str) -> bool {
    let openings = ["+(", "!(", "@(", "?("];
    openings.iter().any(|opening| glob.contains(opening))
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
    let letters = name.trim_start_matches("...");
    if name.len() <= 1 || !letters.chars().all(char::is_alphanumeric) {
        return false;
    }
    rest.is_empty() || (rest.starts_with('.') && (name.len() > 3 || name == "id"))
}

pub fn check(
    instructions: &Catalog<Instruction>,
    files: &Files,
    diagnostics: &mut Vec<Diagnostic>,
) {
    for (_, instruction) in instructions.loaded() {
        if instruction.file.source.format.is_plain_instructions() {
            continue;
        }
        diagnostics.extend(check_value(instruction));
        let mut capped = Capped::new(diagnostics);
        let mut is_explained = false;
        for pattern in &instruction.patterns {
            if capped.is_full() {
                break;
            }
            if let Some(diagnostic) = check_pattern(instruction, pattern, files) {
                is_explained |= diagnostic.code == Code::GlobNeverMatches;
                capped.push(diagnostic);
            }
        }
        if !is_explained {
            diagnostics.extend(matches_nothing(instruction, files));
        }
    }
}

/// A spare pattern beside one that matches is no fault.
fn matches_nothing(instruction: &Instruction, files: &Files) -> Option<Diagnostic> {
    let first = instruction
        .patterns
        .iter()
        .find(|pattern| !pattern.subtracts)?;
    if instruction
        .patterns
        .iter()
        .any(|pattern| !pattern.subtracts && may_match(instruction, pattern, files))
    {
        return None;
    }
    let message = format!(
        "`{}` matches no file in the repository",
        summary(&instruction.apply_to.join(", "), 200)
    );
    Some(instruction.file.diagnostic_at_item(
        instruction.patterns_key(),
        &first.written,
        Code::GlobMatchesNothing,
        message,
    ))
}

fn may_match(instruction: &Instruction, pattern: &Pattern, files: &Files) -> bool {
    !files.is_complete()
        || pattern.is_everything()
        || files
            .paths
            .iter()
            .any(|path| instruction.is_matched(pattern, path))
}

fn check_value(instruction: &Instruction) -> Option<Diagnostic> {
    let file = &instruction.file;
    if instruction.apply_to.is_empty() && !file.source.format.is_foreign() {
        let message = "with no `applyTo`, it is always on in jumpseat and Copilot CLI, and never \
                       attached by VS Code";
        let missing = file.diagnostic_at(Key::ApplyTo, Code::ApplyToMissing, message);
        return Some(missing.only_in(&[Client::Vscode]));
    }
    if file.value(Key::ApplyTo)?.is_array() {
        let message = "VS Code ignores an `applyTo` that is a list";
        let diagnostic = file
            .diagnostic_at(Key::ApplyTo, Code::GlobEnginesDiffer, message)
            .only_in(&[Client::Vscode]);
        let mut diagnostic = diagnostic.help("write one string, with commas between the patterns");
        diagnostic.fix = file
            .document
            .header
            .rewriting(Key::ApplyTo.name(), &instruction.apply_to.join(","))
            .map(Box::new);
        return Some(diagnostic);
    }
    None
}

fn check_pattern(
    instruction: &Instruction,
    pattern: &Pattern,
    files: &Files,
) -> Option<Diagnostic> {
    let (file, key) = (&instruction.file, instruction.patterns_key());
    let glob = pattern.written.as_str();
    let diagnostic =
        |code, effect: &str| file.diagnostic_at_item(key, glob, code, format!("`{glob}` {effect}"));
    for (code, forms) in [
        (Code::GlobNeverMatches, NEVER_MATCHES),
        (Code::GlobEnginesDiffer, ENGINES_DIFFER),
    ] {
        if let Some(form) = forms.iter().find(|form| (form.is_it)(glob)) {
            let diagnostic = diagnostic(code, form.effect).help(form.help);
            let fixed = format!("{glob}**");
            let is_sound = !NEVER_MATCHES
                .iter()
                .chain(ENGINES_DIFFER)
                .any(|form| (form.is_it)(&fixed));
            if glob.ends_with('/') && is_sound {
                return Some(diagnostic.replacing(glob, &fixed));
            }
            return Some(diagnostic);
        }
    }

    let paths = &files.paths;
    if !glob.contains('*') && !may_match(instruction, pattern, files) {
        let as_folder = format!("{glob}/");
        if paths.iter().any(|path| path.starts_with(&as_folder)) {
            let help = format!("write `{glob}/**`");
            return Some(
                diagnostic(Code::GlobNeverMatches, NAMES_A_FOLDER)
                    .help(help)
                    .replacing(glob, &format!("{glob}/**")),
            );
        }
        let ending = format!(".{}", glob.trim_start_matches('.'));
        if paths.iter().any(|path| path.ends_with(&ending)) {
            let effect = "matches only a file of exactly that name";
            let help = format!("write `**/*{ending}`");
            return Some(diagnostic(Code::GlobNeverMatches, effect).help(help));
        }
    }
    None
}
