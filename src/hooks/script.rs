//! The scripts and programs that a hook's action names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Hook;
use super::action::{Action, Syntax};
use super::powershell;
use super::shell::{self, is_interpreter, script_position};
use crate::path::normalize;
use crate::sys::files::is_executable;
use crate::sys::paths::{text_with_slashes, with_slashes};
use crate::sys::{SYSTEM, System};
use crate::workspace::Workspace;

/// Once this much of one hook's scripts is read, no further one is.
const SOURCE_LIMIT: usize = 4 << 20;

/// By extension. On Windows `python3` is often a stub that opens the store.
const STARTERS: [(&str, &str); 7] = [
    ("rb", "ruby"),
    ("pl", "perl"),
    ("py", "python"),
    ("js", "node"),
    ("mjs", "node"),
    ("cjs", "node"),
    ("sh", "bash"),
];

pub struct Script {
    /// As it stands in the command, without quotes.
    pub word: String,
    pub file: PathBuf,
    /// Whether it is the command's very first word.
    pub leads: bool,
}

impl Script {
    /// `None` when it is binary or cannot be read. Running the hook reports that. A script may lie
    /// anywhere, since its text only decides how it is run and is never passed on.
    fn text(&self, workspace: &Workspace) -> Option<String> {
        let text = workspace.user_door().read(&self.file).ok()?;
        if text.is_binary() {
            return None;
        }
        Some(text.into_lf())
    }

    pub fn lacks_execute_bit(&self) -> bool {
        let metadata = self.file.metadata();
        metadata.is_ok_and(|metadata| metadata.is_file() && !is_executable(&metadata))
    }

    /// The words of its `#!` line.
    pub fn shebang(&self, workspace: &Workspace) -> Option<Vec<String>> {
        let text = self.text(workspace)?;
        let line = text.lines().next()?.strip_prefix("#!")?;
        Some(line.split_whitespace().map(str::to_owned).collect())
    }

    /// Windows reads no `#!` line, and starts only its own kinds of program.
    pub fn starter_on_windows(&self, workspace: &Workspace, action: &Action) -> Vec<String> {
        let extension = self
            .file
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        if extension != "ps1" {
            let by_extension = STARTERS
                .iter()
                .find(|(known, _)| extension == *known)
                .map(|(_, program)| (*program).to_owned());
            let by_first_line =
                || Some(self.interpreter(workspace)?.rsplit('/').next()?.to_owned());
            let is_a_name = |program: &String| program.chars().all(char::is_alphanumeric);
            return Vec::from_iter(by_extension.or_else(by_first_line).filter(is_a_name));
        }
        match action {
            Action::Program(_) => powershell::file_runner(),
            Action::Shell(_) => powershell::feeder_for(&self.text(workspace).unwrap_or_default()),
        }
    }

    /// `node`, for `#!/usr/bin/env -S node --no-warnings`.
    fn interpreter(&self, workspace: &Workspace) -> Option<String> {
        self.shebang(workspace)?
            .into_iter()
            .find(|word| !word.ends_with("/env") && !word.starts_with('-'))
    }
}

impl Hook {
    pub fn scripts(&self, home: &Path) -> Vec<Script> {
        let unquoted = self.action.like_bash().replace(['"', '\''], "");
        let mut scripts = Vec::new();
        for (index, words) in self.action.simple_commands().iter().enumerate() {
            let Some(position) = script_position(words) else {
                continue;
            };
            let word = &words[position];
            let Some(path) = self.expand(word, home) else {
                continue;
            };
            scripts.push(Script {
                word: word.clone(),
                file: with_implied_extension(normalize(&Path::new(&self.cwd).join(path))),
                leads: index == 0
                    && position == 0
                    && unquoted
                        .trim_start_matches(|c: char| c.is_whitespace() || c == '&')
                        .starts_with(word),
            });
        }
        scripts
    }

    /// The command, and the text of the scripts that it names.
    pub fn source_text(&self, workspace: &Workspace) -> String {
        let mut texts = match &self.action {
            Action::Shell(shell) => vec![shell.line.clone()],
            Action::Program(program) => program.words(),
        };
        let mut seen = HashSet::new();
        let mut bytes_read = 0;
        for script in self.scripts(&workspace.env.home) {
            if bytes_read >= SOURCE_LIMIT {
                break;
            }
            if seen.insert(script.file.clone())
                && let Some(text) = script.text(workspace)
            {
                bytes_read += text.len();
                texts.push(text);
            }
        }
        texts.join("\n")
    }

    /// The script that the command is sure to run, if that does not exist. A later one may be made
    /// by an earlier step, or stand behind a test.
    pub fn missing_script(&self, home: &Path) -> Option<Script> {
        let has_fallback = self.action.command().contains("||");
        if has_fallback {
            return None;
        }
        let first_command = self.action.simple_commands().into_iter().next()?;
        let word = &first_command[script_position(&first_command)?];
        let script = self.scripts(home).into_iter().next()?;
        if script.word == *word && !script.file.exists() {
            return Some(script);
        }
        None
    }

    pub fn has_cwd(&self) -> bool {
        Path::new(&self.cwd).is_dir()
    }

    /// The programs that must be on `PATH`, as far as the command's start and its scripts' `#!`
    /// lines tell.
    pub fn interpreters(&self, workspace: &Workspace) -> Vec<String> {
        let mut programs = programs_at_start(&self.action);
        let mut uses_jq = shell::calls(self.action.command(), "jq");
        for script in self.scripts(&workspace.env.home) {
            if script.leads {
                programs.extend(script.interpreter(workspace));
            }
            uses_jq |= script
                .text(workspace)
                .is_some_and(|text| shell::calls(&text, "jq"));
        }
        if uses_jq {
            programs.push("jq".to_owned());
        }
        programs
    }

    /// The path that a word such as `$COPILOT_HOOK_DIR/a.sh` stands for. `None` when that depends
    /// on more than the variables that jumpseat sets.
    fn expand(&self, word: &str, home: &Path) -> Option<String> {
        if let Action::Program(_) = self.action {
            return Some(word.to_owned());
        }
        let home = with_slashes(home);
        let (base, rest) = match self.leading_variable(word, &home) {
            Some((value, rest)) => (format!("{value}/"), rest),
            None => (String::new(), word),
        };
        if rest.contains(['$', '`', '*', '(', ')', '<', '>', '|', '&', ';']) {
            return None;
        }
        Some(base + rest)
    }

    /// For `$NAME/rest`, `${NAME}/rest`, `${NAME:-other}/rest` or `~/rest`: the variable's value, and the rest.
    fn leading_variable<'a>(&'a self, word: &'a str, home: &'a str) -> Option<(&'a str, &'a str)> {
        if let Some(rest) = word.strip_prefix("~/") {
            return Some((home, rest));
        }
        let (written, rest) = match word.strip_prefix("${") {
            Some(braced) => braced.split_once("}/")?,
            None => word.strip_prefix('$')?.split_once('/')?,
        };
        let name = written.split_once(":-").map_or(written, |(name, _)| name);
        match self.env.get(name) {
            Some(value) => Some((value, rest)),
            None if name == "HOME" || name == "USERPROFILE" => Some((home, rest)),
            None => None,
        }
    }
}

/// On Windows, `./guard` runs `guard.cmd`.
fn with_implied_extension(file: PathBuf) -> PathBuf {
    if SYSTEM != System::Windows || file.extension().is_some() || file.exists() {
        return file;
    }
    let mut candidates = ["ps1", "exe", "bat", "cmd"]
        .iter()
        .map(|end| file.with_extension(end));
    candidates
        .find(|candidate| candidate.is_file())
        .unwrap_or(file)
}

/// The programs from `PATH` that start an action: `bash` and `node` for the line `node a.js`.
fn programs_at_start(action: &Action) -> Vec<String> {
    let mut programs = Vec::new();
    match action {
        Action::Program(program) => programs.push(program.name.clone()),
        Action::Shell(shell) => {
            programs.push(
                match shell.syntax {
                    Syntax::Bash => "bash",
                    Syntax::PowerShell => "powershell",
                }
                .to_owned(),
            );
            if let Some(words) = action.simple_commands().first() {
                let is_built_in = words[0] == "." || words[0] == "source";
                if is_interpreter(&words[0]) && !is_built_in {
                    programs.push(words[0].clone());
                }
            }
        }
    }
    programs.retain(|program| !text_with_slashes(program).contains('/'));
    programs
}
