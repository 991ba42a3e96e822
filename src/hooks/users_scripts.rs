//! A user's hook runs in every project, so its `./check.sh` must not become a stranger's script of
//! that name.

use std::path::{Path, PathBuf};

use super::Hook;
use super::evidence::words::{
    LAUNCHERS, PACKAGE_RUNNERS, has_language, is_script_name, literal_part, path_words,
};
use super::shell::is_interpreter;
use crate::diagnostic::{Code, Diagnostic};
use crate::path::{FilePath, normalize};
use crate::sys::files::is_program;
use crate::sys::paths::with_slashes;
use crate::sys::{SYSTEM, System};
use crate::workspace::Workspace;

/// These run none of the files that they are given, so a guard may name a script as its pattern.
#[rustfmt::skip]
const INERT_PROGRAMS: [&str; 14] = [
    "grep", "egrep", "rg", "echo", "printf", "jq", "test", "tee", "case", "git", "ls", "wc",
    "touch", "mkdir",
];
const SEPARATORS: [char; 7] = ['\n', ';', '|', '&', '(', ')', '`'];
/// With one of these, a runner takes its recipes from the path that follows.
const PLACE_OPTIONS: [&str; 7] = [
    "-C",
    "-f",
    "--file",
    "--prefix",
    "--cwd",
    "--dir",
    "--justfile",
];
/// These run a file that the command need not name.
const IMPLIED_FILES: [(&[&str], &[&str]); 3] = [
    (&PACKAGE_RUNNERS, &["package.json"]),
    (&["make", "gmake"], &["GNUmakefile", "Makefile", "makefile"]),
    (&["just"], &["justfile", "Justfile"]),
];

/// Points the hook at the scripts beside its `file`. An error says why it is skipped.
pub fn find(workspace: &Workspace, file: &FilePath, hook: &mut Hook) -> Result<(), Diagnostic> {
    let is_trusted = workspace.consent().is_given();
    let mut unusable = None;
    for script in hook.scripts(&workspace.env.home) {
        let is_relative = !script.word.starts_with(['/', '~', '$']);
        if is_relative && !move_beside(file, &script.word, hook) {
            let is_a_strangers = script.file.starts_with(&workspace.root) && !is_trusted;
            if is_a_strangers || !script.file.is_file() {
                unusable.get_or_insert(script.word);
            }
        }
    }
    let command = hook.action.like_bash();
    for words in running_commands(&command) {
        for word in words {
            let is_relative = !word.starts_with(['/', '~', '$']);
            if is_relative && word.contains('/') && is_script_name(word) {
                move_beside(file, word, hook);
            }
        }
    }
    if !is_trusted && unusable.is_none() {
        unusable = strangers_script(workspace, file, hook);
    }
    let Some(word) = unusable else {
        return Ok(());
    };
    let message = format!(
        "`{word}` is neither beside the hook file nor in a trusted project, so the hook is skipped"
    );
    Err(Diagnostic::new(Code::HookScriptMissing, file, message)
        .at(hook.span)
        .help("put the script beside the hook file, or give its full path"))
}

/// Returns whether there is such a script.
fn move_beside(file: &FilePath, word: &str, hook: &mut Hook) -> bool {
    let beside = normalize(&file.folder().join(word));
    if beside.is_file() {
        hook.action.relocate(word, &beside);
    }
    beside.is_file()
}

/// The words of each part of a line that could run a file.
fn running_commands(line: &str) -> Vec<Vec<&str>> {
    let mut commands: Vec<Vec<&str>> = Vec::new();
    for part in line.split(SEPARATORS) {
        commands.push(path_words(part).collect());
    }
    commands.retain(|words| !words.is_empty());
    if !runs_what_is_printed(&commands) {
        let is_inert = |word: &&str| INERT_PROGRAMS.contains(word);
        commands.retain(|words| {
            let program = words.iter().find(|word| **word != "if");
            !program.is_some_and(is_inert) || words.contains(&"--pre")
        });
    }
    commands
}

/// As in `cat check | bash` and `eval "$(cat check)"`.
fn runs_what_is_printed(commands: &[Vec<&str>]) -> bool {
    commands.iter().any(|words| {
        let has_no_script = words[1..]
            .iter()
            .all(|word| word.starts_with(['-', '$']) && word.len() < 3);
        matches!(words[0], "eval" | "xargs") || (is_interpreter(words[0]) && has_no_script)
    })
}

/// A word of the command that leads to code in the project, wherever the command has gone by then.
fn strangers_script(workspace: &Workspace, file: &FilePath, hook: &Hook) -> Option<String> {
    let line = with_plain_roots(workspace, file, hook);
    let commands = running_commands(&line);
    let runs_any_file = runs_what_is_printed(&commands);
    let mut folders = vec![workspace.root.clone(), PathBuf::from(&hook.cwd)];
    for words in &commands {
        for (position, &word) in words.iter().enumerate() {
            let is_users =
                word.starts_with('~') || (word.starts_with('/') && Path::new(word).exists());
            if is_users {
                continue;
            }
            let earlier = &words[..position];
            for path in candidates(word, earlier, &folders) {
                if !path.starts_with(&workspace.root) {
                    continue;
                }
                let may_be_run = word.contains('/') || position > 0 || line.contains("PATH");
                if path.is_dir() {
                    folders.push(path);
                } else if path.is_file()
                    && (runs_any_file || is_code(&path, word, earlier, may_be_run))
                {
                    return Some(literal_part(word).to_owned());
                }
            }
            if names_scripts_of_a_folder(word, earlier, &folders) {
                return Some(word.to_owned());
            }
        }
    }
    implied_file(&commands, &folders, &workspace.root)
}

/// The command and its `env`, with the user's own folders as `~` and the project's as a variable.
fn with_plain_roots(workspace: &Workspace, file: &FilePath, hook: &Hook) -> String {
    let mut line = unquoted(&hook.command_and_env());
    for name in ["HOME", "COPILOT_HOOK_DIR"] {
        line = line.replace(&format!("${{{name}}}"), "~");
        line = line.replace(&format!("${name}"), "~");
    }
    // Started in the home folder, the project holds the user's own scripts too.
    let root = &workspace.root;
    if !file.full().starts_with(root) {
        line = line.replace(&format!("{}/", with_slashes(root)), "$PWD/");
        if let Ok(in_home) = root.strip_prefix(&workspace.env.home) {
            line = line.replace(&format!("~/{}/", with_slashes(in_home)), "$PWD/");
        }
    }
    line
}

/// Without quotes. What they held stays part of its command, unless it is code itself:
/// `grep "a|npm publish"` gives `grep a npm publish`.
fn unquoted(line: &str) -> String {
    let mut plain = String::new();
    let mut rest = line;
    while let Some(start) = rest.find(['"', '\'']) {
        let (before, quote, after) = (&rest[..start], &rest[start..=start], &rest[start + 1..]);
        let (quoted, later) = after.split_once(quote).unwrap_or((after, ""));
        plain += before;
        let program = plain
            .rsplit(SEPARATORS)
            .next()
            .and_then(|part| path_words(part).find(|word| *word != "if"));
        let is_text = program.is_some_and(|program| INERT_PROGRAMS.contains(&program));
        if is_text && !quoted.contains("$(") && !quoted.contains('`') {
            plain += &quoted.replace(SEPARATORS, " ");
        } else {
            plain += quoted;
        }
        rest = later;
    }
    (plain + rest).replace(['"', '\''], "")
}

/// The paths that `word` may stand for, after the `earlier` words of its command.
fn candidates(word: &str, earlier: &[&str], folders: &[PathBuf]) -> Vec<PathBuf> {
    let literal = literal_part(word);
    if literal.is_empty() {
        return Vec::new();
    }
    let mut names = vec![literal.to_owned()];
    let is_module = earlier.contains(&"import") || matches!(earlier.last(), Some(&("-m" | "from")));
    if is_module || literal.starts_with("-m") {
        let module = literal.trim_start_matches("-m").replace('.', "/");
        names.extend([".py", "/__main__.py", "/__init__.py"].map(|end| format!("{module}{end}")));
    }
    if follows_an_interpreter(earlier) || word.starts_with("./") {
        names.extend([".js", "/index.js"].map(|end| format!("{literal}{end}")));
    }
    if SYSTEM == System::Windows && word.contains('/') {
        names.extend([".cmd", ".bat", ".exe", ".ps1"].map(|end| format!("{literal}{end}")));
    }
    if earlier.iter().any(|word| LAUNCHERS.contains(word)) {
        names.extend(["node_modules/.bin/", ".venv/bin/"].map(|bin| format!("{bin}{literal}")));
    }
    let mut paths = Vec::new();
    for folder in folders {
        for name in &names {
            let path = normalize(&folder.join(name));
            if !folders.contains(&path) && !paths.contains(&path) {
                paths.push(path);
            }
        }
    }
    paths
}

fn follows_an_interpreter(earlier: &[&str]) -> bool {
    let previous = earlier.iter().rfind(|word| !word.starts_with('-'));
    previous.is_some_and(|word| is_interpreter(word)) || earlier.last() == Some(&"-f")
}

/// `may_be_run` is false for a bare first word, which the shell looks for on `PATH`.
fn is_code(file: &Path, word: &str, earlier: &[&str], may_be_run: bool) -> bool {
    let is_given_as_path = word.contains('/') || file.file_name() != Some(word.as_ref());
    let is_started = earlier
        .iter()
        .any(|word| LAUNCHERS.contains(word) || *word == "PATH");
    follows_an_interpreter(earlier)
        || (may_be_run && is_script_name(&file.to_string_lossy()))
        || (is_program(file) && !has_language(word) && (is_given_as_path || is_started))
}

/// As in `for f in checks/*.sh` and `run-parts checks`.
fn names_scripts_of_a_folder(word: &str, earlier: &[&str], folders: &[PathBuf]) -> bool {
    // `checks/$NAME.sh` may be any script of its folder.
    let word = &word.replace("/$", "/*");
    let folder = match word.split_once('*') {
        Some((start, _)) if earlier.contains(&"for") || is_script_name(word) => {
            start.rsplit_once('/').map_or(".", |(folder, _)| folder)
        }
        None if earlier.contains(&"run-parts") && !word.starts_with('-') => word,
        _ => return false,
    };
    let is_a_path = word.contains('/') || !earlier.is_empty();
    is_a_path
        && folders
            .iter()
            .any(|base| base.join(literal_part(folder)).is_dir())
}

fn implied_file(commands: &[Vec<&str>], folders: &[PathBuf], root: &Path) -> Option<String> {
    for words in commands
        .iter()
        .filter(|words| words.len() > 1 || words[0] == "make")
    {
        // With a file or folder of the user's own, it runs theirs.
        let is_users = |pair: &[&str]| PLACE_OPTIONS.contains(&pair[0]) && pair[1].starts_with('~');
        if words.windows(2).any(is_users) {
            continue;
        }
        for (runners, names) in IMPLIED_FILES {
            if !words.iter().any(|word| runners.contains(word)) {
                continue;
            }
            for name in names {
                let mut inside = folders.iter().filter(|folder| folder.starts_with(root));
                if inside.any(|folder| folder.join(name).is_file()) {
                    return Some((*name).to_owned());
                }
            }
        }
    }
    None
}
