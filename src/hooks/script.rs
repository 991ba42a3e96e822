//! The scripts and programs that a hook's command names, and how a script is started.

use std::collections::HashSet;
use std::path::Path;

use super::Hook;
use super::action::{Action, Syntax};
use super::run::powershell;
use crate::command::search::has_word;
use crate::command::{CommandFiles, NamedFile, Reach, Role, Subcommand, Subcommands, TextFile};
use crate::sys::files::is_executable;
use crate::sys::{SYSTEM, System, programs};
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

/// The words that a script needs before it, since it would not run by itself.
pub struct Starter {
    pub words: Vec<String>,
    /// The script's byte offset in the line.
    pub offset: usize,
}

impl Hook {
    pub fn files(&self, workspace: &Workspace) -> CommandFiles {
        let place = workspace.place(self.cwd.as_ref(), &self.env);
        CommandFiles::of(&self.action.like_bash(), &place)
    }

    pub fn reach(&self, workspace: &Workspace) -> Reach {
        let place = workspace.place(self.cwd.as_ref(), &self.env);
        Reach::of(&self.action.like_bash(), &place)
    }

    /// The command, and the text of the scripts that it names.
    pub fn source_text(&self, workspace: &Workspace) -> String {
        let mut text = match &self.action {
            Action::Shell(shell) => shell.line.clone(),
            Action::Program(program) => program.words().join("\n"),
        };
        let mut seen = HashSet::new();
        for script in self.files(workspace).scripts() {
            if text.len() < SOURCE_LIMIT && seen.insert(&script.path) {
                text.push('\n');
                text += &text_of(workspace, script).unwrap_or_default();
            }
        }
        text
    }

    /// The script that the command is sure to run, if that does not exist.
    pub fn missing_script(&self, workspace: &Workspace) -> Option<NamedFile> {
        let mut files = self.files(workspace).files.into_iter();
        files.find(|file| file.is_required && !file.path.exists())
    }

    /// Whether `script` is missing and the command tests for it, as `if [ -x ./check.sh ]` does.
    pub fn tests_for_missing_script(&self, script: &NamedFile) -> bool {
        let tests_for_it = |command: &Subcommand| {
            ["[", "[[", "test"].contains(&command.program.as_str())
                && command.args.contains(&script.word)
        };
        !script.path.exists()
            && Subcommands::of(&self.action.like_bash())
                .all
                .iter()
                .any(tests_for_it)
    }

    pub fn has_cwd(&self) -> bool {
        Path::new(&self.cwd).is_dir()
    }

    /// The programs without which it cannot start: its shell, the command's first, and those that
    /// its scripts' `#!` lines name.
    pub fn required_programs(&self, workspace: &Workspace) -> Vec<String> {
        let mut required = Vec::new();
        let named = self.files(workspace);
        match &self.action {
            // Its own words, such as `Write-Output`, are no programs.
            Action::Shell(shell) if shell.syntax == Syntax::PowerShell => {
                return vec![programs::powershell().to_string_lossy().into_owned()];
            }
            Action::Shell(_) => required.push("bash".to_owned()),
            Action::Program(_) => {}
        }
        // Git's bash has programs that are not on `PATH`, and Windows reads no `#!` line.
        if SYSTEM == System::Windows && self.action.runs_in_bash() {
            return required;
        }
        for program in named.programs.iter().filter(|program| program.is_required) {
            required.push(program.name.clone());
        }
        for script in named.scripts().filter(|_| SYSTEM != System::Windows) {
            if script.is_required && script.role == Role::Program {
                required.extend(interpreter_of(workspace, script));
            }
        }
        required
    }

    /// A script goes on without `jq`, and a guard then finds nothing to deny.
    pub fn uses_jq(&self, workspace: &Workspace) -> bool {
        has_word(
            &TextFile::of_command(&self.source_text(workspace)).code,
            "jq",
        )
    }

    pub fn is_installed(&self, program: &str) -> bool {
        if SYSTEM == System::Windows && program == "python" && programs::python() != program {
            return false;
        }
        let located = programs::locate(program, self.cwd.as_ref());
        let own_path = self.env.get("PATH").map(Into::into);
        which::which_in(located, own_path.or(std::env::var_os("PATH")), &self.cwd).is_ok()
    }

    /// `None` unless the command starts with a script that would not run by itself.
    pub fn starter(&self, workspace: &Workspace) -> Option<Starter> {
        let files = self.files(workspace).files;
        let script = files.iter().find(|file| file.leading_offset.is_some())?;
        let offset = script.leading_offset?;
        let metadata = script.path.metadata();
        let words = if SYSTEM == System::Windows && !self.action.runs_in_bash() {
            let before = &self.action.like_bash()[..offset];
            if !before.trim_matches([' ', '&']).is_empty() {
                return None;
            }
            starter_on_windows(workspace, script, &self.action)
        } else if metadata.is_ok_and(|found| found.is_file() && !is_executable(&found)) {
            shebang(workspace, script).unwrap_or_else(|| vec!["bash".to_owned()])
        } else {
            return None;
        };
        Some(Starter { words, offset })
    }
}

/// `None` when it is binary or cannot be read. Running the hook reports that.
fn text_of(workspace: &Workspace, script: &NamedFile) -> Option<String> {
    let text = workspace.user_fs().read(&script.path).ok()?;
    (!text.is_binary()).then(|| text.into_lf())
}

/// The words of its `#!` line.
fn shebang(workspace: &Workspace, script: &NamedFile) -> Option<Vec<String>> {
    let text = text_of(workspace, script)?;
    let line = text.lines().next()?.strip_prefix("#!")?;
    Some(line.split_whitespace().map(str::to_owned).collect())
}

/// `node`, for `#!/usr/bin/env -S node --no-warnings`.
fn interpreter_of(workspace: &Workspace, script: &NamedFile) -> Option<String> {
    let mut words = shebang(workspace, script)?.into_iter();
    words.find(|word| !word.ends_with("/env") && !word.starts_with('-') && !word.contains('='))
}

/// Windows reads no `#!` line, and starts only its own kinds of program.
fn starter_on_windows(workspace: &Workspace, script: &NamedFile, action: &Action) -> Vec<String> {
    let extension = script.path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("ps1") {
        return match action {
            Action::Program(_) => powershell::file_runner(),
            Action::Shell(_) => {
                powershell::feeder_for(&text_of(workspace, script).unwrap_or_default())
            }
        };
    }
    let by_extension = STARTERS
        .iter()
        .find(|(known, _)| extension.eq_ignore_ascii_case(known))
        .map(|(_, program)| (*program).to_owned());
    let by_first_line = || {
        let interpreter = interpreter_of(workspace, script)?;
        Some(interpreter.rsplit('/').next()?.to_owned())
    };
    let is_a_name = |program: &String| program.chars().all(char::is_alphanumeric);
    match by_extension.or_else(by_first_line).filter(is_a_name) {
        Some(program) if program.starts_with("python") => vec![programs::python().to_owned()],
        other => Vec::from_iter(other),
    }
}
