//! The command lines that a program in a language such as Python starts, as far as its text shows
//! them. A part that the program computes is written as `UNKNOWN`.

use super::expand::UNKNOWN;
use super::search::{around, last_word, window_at_start};
use super::text_file::TextFile;

const QUOTES: [char; 3] = ['"', '\'', '`'];
/// These functions start a command, or evaluate code.
#[rustfmt::skip]
const STARTERS: [&str; 21] = [
    "Popen", "check_call", "check_output", "getoutput", "getstatusoutput", "popen", "popen3",
    "capture2", "capture3", "system", "execv", "execvp", "exec", "execSync", "execFile",
    "execFileSync", "spawn", "spawnSync", "fork", "shell_exec", "eval",
];
/// These names start a command only when they are those of Python's `subprocess`.
const SUBPROCESS_STARTERS: [&str; 2] = ["run", "call"];
/// These functions load the module that their argument names.
#[rustfmt::skip]
const LOADERS: [&str; 6] = [
    "require", "import", "__import__", "import_module", "spec_from_file_location", "run_path",
];
/// A path that is built from one of these is beside the program.
const OWN_PLACES: [&str; 3] = ["__dirname", "__file__", "import.meta"];

#[derive(Default)]
pub struct Started {
    pub lines: Vec<String>,
    /// Whether the program gives them a folder, which may be the project's.
    pub chooses_folder: bool,
    pub loads_computed_module: bool,
}

impl Started {
    /// `npm test`, for `execSync("npm test")` and for `subprocess.run(["npm", "test"])`.
    pub fn by(text: &TextFile) -> Self {
        let code = Vec::from_iter(text.written_lines()).join(" ");
        let mut started = Self {
            chooses_folder: code.contains("chdir"),
            ..Self::default()
        };
        let imports_from_subprocess = code.contains("from subprocess import");
        for name in STARTERS.into_iter().chain(SUBPROCESS_STARTERS) {
            for (before, arguments) in calls_of(name, &code) {
                let owner = before.strip_suffix('.').map(last_word);
                let starts = match (name, owner) {
                    ("run" | "call", None) => imports_from_subprocess,
                    ("run" | "call", Some(owner)) => ["subprocess", "sp"].contains(&owner),
                    // `pattern.exec(text)` tries a regular expression.
                    ("exec", Some(owner)) => {
                        ["child_process", "childProcess", "cp"].contains(&owner)
                    }
                    _ => true,
                };
                if starts {
                    started.chooses_folder |= arguments.contains("cwd");
                    started.lines.push(command_in(arguments));
                }
            }
        }
        for name in LOADERS {
            for (_, arguments) in calls_of(name, &code) {
                let is_beside = OWN_PLACES.iter().any(|own| arguments.contains(own));
                let is_computed = command_in(arguments).contains([UNKNOWN, '$']);
                started.loads_computed_module |= is_computed && !is_beside;
            }
        }
        started
    }
}

/// The code before each call of `name`, and its arguments up to the first `)`.
fn calls_of<'a>(name: &'a str, code: &'a str) -> Vec<(&'a str, &'a str)> {
    let mut calls = Vec::new();
    for (before, after) in around(code, name) {
        let is_definition = ["def", "function"].contains(&last_word(before.trim_end()));
        if let Some(rest) = window_at_start(after).strip_prefix('(')
            && !is_definition
        {
            calls.push((before, rest.split(')').next().unwrap_or_default()));
        }
    }
    calls
}

/// The strings and variables among `arguments`, up to the options that follow a command.
fn command_in(arguments: &str) -> String {
    let mut words = Vec::new();
    for (index, part) in arguments.split(QUOTES).enumerate() {
        if index % 2 == 1 {
            words.push(part.to_owned());
            continue;
        }
        let end = part.find([']', '{', '=']);
        let mut code = &part[..end.unwrap_or(part.len())];
        if part[code.len()..].starts_with('=') {
            // The last word is an option's name. With no command before it, the option is the command.
            code = code.rsplit_once(',').map_or(code, |(rest, _)| rest);
        }
        if code.contains(char::is_alphabetic) {
            words.push(UNKNOWN.to_string());
        }
        if end.is_some() {
            break;
        }
    }
    words.join(" ")
}
