//! Telling the files that a hook writes itself, such as a log or a counter, from its rules.
//!
//! No language is parsed. A file is an output if its name says so, or if it is the target of a
//! redirection or of a call that writes, directly or through a variable.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::mentions::{is_script_name, path_words};
use super::search::{has_word, is_word_part, last_word, window_at_end, window_at_start};
use super::subcommands::Subcommands;
use super::text_file::{Language, TextFile};
use crate::sys::files::is_program;

/// An output's extension, the last word of its name, or its folder.
#[rustfmt::skip]
const OUTPUT_WORDS: [&str; 15] = [
    "log", "logs", "jsonl", "ndjson", "state", "cache", "count", "counts", "counter", "history",
    "stats", "tmp", "lock", "pid", "__pycache__",
];
/// These programs write each file that they are given.
const WRITE_ALL: [&str; 6] = ["tee", "touch", "rm", "truncate", "sponge", "mv"];
/// These functions write the file that their first argument names.
#[rustfmt::skip]
const WRITE_FIRST: [&str; 10] = [
    "writeFile", "appendFile", "createWriteStream", "writeTextFile", "file_put_contents",
    "File.write", "Bun.write", "sqlite3.connect", "shelve.open", "FileHandler",
];
/// A script's own function whose name starts with one of these writes its first argument too.
const HELPER_VERBS: [&str; 6] = ["save", "write", "store", "append", "bump", "increment"];
/// These methods write the path that they are called on.
const WRITE_RECEIVER: [&str; 3] = [".write_text", ".write_bytes", ".touch"];
/// PowerShell's commands that write a file.
const CMDLETS: [&str; 3] = ["Set-Content", "Add-Content", "Out-File"];
const WRITE_MODES: [&str; 10] = ["w", "a", "w+", "a+", "r+", "c+", "wb", "ab", ">", ">>"];
/// A value with one of these words is a file's content, and not its path.
#[rustfmt::skip]
const READERS: [&str; 19] = [
    "cat", "grep", "jq", "head", "tail", "wc", "sed", "awk", "open", "require", "load", "loads",
    "parse", "read", "read_text", "readFile", "readFileSync", "file_get_contents", "Content",
];

/// `written` has the names from `written_names`. A script is never an output.
pub fn is_output(file: &Path, written: &HashSet<String>) -> bool {
    let name_of = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let (name, folder) = (
        name_of(file),
        file.parent().map(name_of).unwrap_or_default(),
    );
    if is_script_name(&name) || is_program(file) {
        return false;
    }
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    let last_of_stem = stem.rsplit(['.', '-', '_']).next().unwrap_or_default();
    let words = [last_of_stem, &extension, folder.trim_start_matches('.')];
    written.contains(&name) || words.iter().any(|word| OUTPUT_WORDS.contains(word))
}

/// The names, without their folders, of the files that `text` writes.
pub fn written_names(text: &TextFile) -> HashSet<String> {
    let mut statements = Vec::new();
    for line in text.written_lines() {
        statements.extend(line.split(';').flat_map(|part| part.split("&&")));
    }
    let mut variables: HashMap<&str, String> = HashMap::new();
    let mut written = HashSet::new();
    // Twice, since a function may stand before the variable that it uses.
    for statement in statements.iter().chain(&statements) {
        let mut targets = targets_of_calls(statement);
        if text.language == Language::Shell {
            targets.extend(targets_in_shell(statement));
        }
        for target in targets {
            written.extend(file_name_in(&target, &variables));
        }
        if let Some((variable, value)) = assignment(statement) {
            let is_content = READERS.iter().any(|reader| has_word(value, reader));
            match file_name_in(value, &variables).filter(|_| !is_content) {
                Some(name) => variables.insert(variable, name),
                None => variables.remove(variable),
            };
        }
    }
    written
}

fn assignment(statement: &str) -> Option<(&str, &str)> {
    let (before, value) = statement.split_once('=')?;
    // Without a type, as in `COUNT: Path = ...`.
    let before = before.split(':').next()?.trim_end();
    let variable = last_word(before);
    (!variable.is_empty() && !value.starts_with(['=', '>'])).then_some((variable, value))
}

/// The last part of the path that an expression builds: `n.txt` for `join(dir, "n.txt")`.
fn file_name_in(expression: &str, variables: &HashMap<&str, String>) -> Option<String> {
    // As in `COUNT + ".tmp"`, which is then renamed.
    let last = path_words(expression)
        .filter(|word| *word != ".tmp" && *word != "+")
        .last()?;
    let name = last.rsplit('/').next()?.trim_end_matches(".tmp");
    let variable = name.trim_start_matches('$');
    Some(
        variables
            .get(variable)
            .map_or(name, String::as_str)
            .to_owned(),
    )
}

fn targets_in_shell(statement: &str) -> Vec<String> {
    let mut targets = Vec::new();
    for mut command in Subcommands::of(statement).all {
        targets.append(&mut command.output_files);
        let program = command.program.as_str();
        let edits_in_place =
            program == "sed" && command.args.iter().any(|arg| arg.starts_with("-i"));
        if WRITE_ALL.contains(&program) {
            targets.append(&mut command.args);
        } else if edits_in_place || program == "cp" {
            targets.extend(command.args.pop());
        }
    }
    targets
}

fn targets_of_calls(statement: &str) -> Vec<String> {
    let mut targets = Vec::new();
    for (at, _) in statement.match_indices('(') {
        let before = window_at_end(&statement[..at]);
        let arguments = arguments_at(window_at_start(&statement[at + 1..]));
        let is_mode = |argument: &str| {
            let value = argument.trim().trim_start_matches("mode=");
            value.starts_with(['"', '\'']) && WRITE_MODES.contains(&value.trim_matches(['"', '\'']))
        };
        let callee = before.trim_end_matches("Sync");
        let name = last_word(callee);
        let is_method = callee[..callee.len() - name.len()].ends_with('.');
        let is_helper = !is_method
            && HELPER_VERBS.iter().any(|verb| name.starts_with(verb))
            && arguments[0].trim().chars().all(is_word_part);

        let mut receivers = WRITE_RECEIVER.iter();
        if let Some(receiver) = receivers.find_map(|method| callee.strip_suffix(method)) {
            targets.push(receiver.to_owned());
        } else if is_helper || WRITE_FIRST.iter().any(|known| callee.ends_with(known)) {
            targets.push(arguments[0].to_owned());
        } else if callee.ends_with("open") {
            match arguments.iter().position(|argument| is_mode(argument)) {
                Some(0) => targets.push(callee.trim_end_matches(".open").to_owned()),
                // Perl has the path after the mode.
                Some(mode) if arguments[mode].contains('>') => {
                    targets.extend(arguments.last().map(|path| (*path).to_owned()))
                }
                Some(_) => targets.push(arguments[0].to_owned()),
                None => {}
            }
        }
    }
    for cmdlet in CMDLETS {
        if let Some((_, rest)) = statement.split_once(cmdlet) {
            let mut words = rest.split_whitespace();
            targets.extend(words.find(|word| !word.starts_with('-')).map(str::to_owned));
        }
    }
    targets
}

/// The arguments of the call whose `(` stands just before `text`. There is always one.
fn arguments_at(text: &str) -> Vec<&str> {
    let mut arguments = Vec::new();
    let (mut depth, mut start, mut end) = (0, 0, text.len());
    for (at, character) in text.char_indices() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth == 0 => {
                end = at;
                break;
            }
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => {
                arguments.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    arguments.push(&text[start..end]);
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_is_written_and_the_rules_are_not() {
        #[rustfmt::skip]
        let cases = [
            (Language::Shell, "grep -f $D/rules.txt >/dev/null; echo 1 >> \"$(dirname \"$0\")/n.txt\""),
            (Language::Shell, "N=\"$D/n.txt\"\nR=$D/rules.txt\nn=$(cat \"$N\")\necho \"$R $n\" > \"${N}\""),
            (Language::Shell, "f=$D/n.txt\njq . rules.txt > \"$f.tmp\" && mv \"$f.tmp\" \"$f\""),
            (Language::Shell, "echo 'see > rules.txt' | tee -a n.txt"),
            (Language::Code, "def up():\n  N.write_text(RULES.read_text())\nN = HERE / 'n.txt'\nRULES = HERE / 'rules.txt'"),
            (Language::Code, "p = join(d, 'rules.txt')\nopen(p)\np = join(d, 'n.txt')\nwith open(p, 'w') as f: f.write('rules.txt')"),
            (Language::Code, "with (HERE / \"n.txt\").open(\"a\") as f: sys.stderr.write('rules.txt')"),
            (Language::Code, "const n = path.join(__dirname, 'n.txt')\nfs.writeFileSync(n, 'rules.txt')"),
            (Language::Code, "N = 'n.txt'\nrules = json.load(open('rules.txt'))\nsave_json(N, rules)\nsave(rules)"),
            (Language::Code, "$n = __DIR__ . '/n.txt';\nfile_put_contents($n, 1);\nfile('rules.txt');"),
            (Language::Code, "open(my $f, '>>', \"$d/n.txt\");\nopen(my $r, '<', 'rules.txt');"),
        ];
        for (language, code) in cases {
            let written = written_names(&TextFile::new("", code, language, None));
            assert!(written.contains("n.txt"), "{code}: {written:?}");
            assert!(!written.contains("rules.txt"), "{code}");
        }
    }
}
