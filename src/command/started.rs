//! The command lines that one script starts, as far as its text shows them.

use std::collections::HashMap;

use super::dependencies::STARTERS;
use super::expand::default_of;
use super::lexer::{is_assignment, parse};
use super::search::window_at_start;
use super::text_file::{Language, TextFile};

const QUOTES: [char; 3] = ['"', '\'', '`'];
/// What `from subprocess import` brings in.
const IMPORTED_STARTERS: [&str; 3] = ["run", "call", "check_output"];
/// These run their arguments as a command.
const EVALUATORS: [&str; 4] = ["eval", "exec", "bash", "sh"];

#[derive(Default)]
pub struct Started {
    pub lines: Vec<String>,
    /// Whether the script gives them a folder, which may be the project's.
    pub chooses_folder: bool,
}

impl Started {
    pub fn by(text: &TextFile) -> Self {
        if text.language == Language::Code {
            return Self::by_program(text);
        }
        let mut lines = commands_in_variables(&text.code);
        lines.push(text.code.clone());
        Self {
            lines,
            chooses_folder: false,
        }
    }

    /// `npm test`, for `execSync("npm test")` and for `subprocess.run(["npm", "test"])`.
    fn by_program(text: &TextFile) -> Self {
        let code = Vec::from_iter(text.written_lines()).join(" ");
        let mut starters = STARTERS.to_vec();
        if code.contains("from subprocess import") {
            starters.extend(IMPORTED_STARTERS);
        }
        let mut started = Self {
            lines: Vec::new(),
            chooses_folder: code.contains("chdir"),
        };
        let mut starts_a_variable = false;
        for (at, _) in starters.iter().flat_map(|word| code.match_indices(word)) {
            let Some((callee, rest)) = window_at_start(&code[at..]).split_once('(') else {
                continue;
            };
            // `pattern.exec(text)` tries a regular expression.
            let is_a_search = callee == "exec" && code[..at].ends_with('.');
            let arguments = rest.split(')').next().unwrap_or_default();
            if !callee.contains(' ') {
                let is_written_out = arguments.trim_start_matches([' ', '[']).starts_with(QUOTES);
                starts_a_variable |= !is_written_out && !is_a_search;
                started.chooses_folder |= arguments.contains("cwd");
                started.lines.push(strings_in(arguments));
            }
        }
        if starts_a_variable {
            started.lines.extend(text.written_lines().map(strings_in));
        }
        started
    }
}

fn strings_in(code: &str) -> String {
    Vec::from_iter(code.split(QUOTES).skip(1).step_by(2)).join(" ")
}

/// `npm test`, for `CMD="npm test"; $CMD`, and `make`, for `${MAKE:-make}`.
fn commands_in_variables(script: &str) -> Vec<String> {
    let mut values: HashMap<String, String> = HashMap::new();
    let mut lines = Vec::new();
    for command in parse(script).commands {
        for word in command.assignments.iter().chain(&command.words) {
            if is_assignment(&word.text)
                && let Some((name, value)) = word.text.split_once('=')
            {
                let value = default_of(value).unwrap_or(value);
                values.insert(format!("${name}"), value.to_owned());
            }
        }
        let mut words = command.words.iter().map(|word| word.text.as_str());
        let Some(program) = words.find(|word| !EVALUATORS.contains(word) && *word != "-c") else {
            continue;
        };
        let assigned = values.get(&program.replace(['{', '}'], ""));
        if let Some(value) = assigned.map(String::as_str).or(default_of(program)) {
            lines.push(format!("{value} {}", Vec::from_iter(words).join(" ")));
        }
    }
    lines
}
