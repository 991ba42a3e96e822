//! What in a hook's command or script makes it work on one machine only, or on none.

use std::path::Path;

use crate::command::Role;
use crate::diagnostic::{Client, Code, Diagnostic, Severity};
use crate::hooks::{Hook, Subject};
use crate::path::FilePath;
use crate::sys::{SYSTEM, System};
use crate::text::summary;
use crate::workspace::Workspace;

const EDITOR_VARIABLES: [&str; 8] = [
    "workspaceFolder",
    "workspaceRoot",
    "userHome",
    "relativeFile",
    "pathSeparator",
    "env:",
    "input:",
    "config:",
];
/// Every machine of some kind has these.
const SHARED_HOMES: [&str; 6] = [
    "linuxbrew",
    "runner",
    "vscode",
    "node",
    "codespace",
    "Shared",
];
const DECISION_KEY: &str = "permissionDecision";
/// The last is Claude's word for no decision.
const DECISIONS: [&str; 4] = ["allow", "deny", "ask", "defer"];

pub fn editor_variable(path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    let text = format!("{} {}", hook.command_and_env(), hook.cwd);
    for rest in text.split("${").skip(1) {
        let name = rest.split('}').next()?;
        let is_editors = EDITOR_VARIABLES.iter().any(|known| name.starts_with(known));
        // `${input:-x}` is the shell's.
        if is_editors && !name.contains(":-") && !text.contains(&format!("{name}=")) {
            let subject = subject(hook, &format!("${{{name}}}"));
            let message =
                format!("{subject} is an editor's variable, which is not filled in for a hook");
            return Some(Diagnostic::new(Code::HookEditorVariable, path, message));
        }
    }
    None
}

pub fn personal_path(workspace: &Workspace, path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    let command = hook.command_and_env();
    let mut words: Vec<&str> = command
        .split(|c: char| c.is_whitespace() || "\"'=<>;".contains(c))
        .collect();
    if !Path::new(&hook.cwd).starts_with(&workspace.root) {
        words.push(&hook.cwd);
    }
    let mut found = words
        .into_iter()
        .find(|word| is_in_a_home(word))
        .map(str::to_owned);
    // `[ -x ~/a.sh ] && ~/a.sh` and `~/a.sh || true` are meant for those who have it.
    if found.is_none()
        && let Some(script) = hook
            .files(workspace)
            .files
            .into_iter()
            .find(|file| file.is_required)
    {
        found = Some(script)
            .filter(|script| {
                ["~/", "$HOME/", "${HOME}/"]
                    .iter()
                    .any(|home| script.word.starts_with(home))
            })
            .map(|script| script.word);
    }
    let message = format!("{} is in one person's home folder", subject(hook, &found?));
    Some(Diagnostic::new(Code::HookNotPortable, path, message))
}

/// A part of the hook, as a finding names it. A value in `env` may be a secret.
fn subject(hook: &Hook, part: &str) -> String {
    let mut variables = hook.env.iter();
    match variables.find(|(_, value)| value.contains(part)) {
        Some((name, _)) if !hook.action.like_bash().contains(part) => {
            format!("a part of `env.{name}`")
        }
        _ => format!("`{}`", summary(part, 100)),
    }
}

pub fn not_executable(workspace: &Workspace, path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    hook.starter(workspace)
        .filter(|_| SYSTEM != System::Windows)?;
    let mut files = hook.files(workspace).files.into_iter();
    let script = files.find(|file| file.leading_offset.is_some())?;
    let message = format!(
        "{} has no execute bit, so the hook fails to start",
        subject(hook, &script.word)
    );
    let mut diagnostic = Diagnostic::new(Code::HookNotExecutable, path, message);
    if !hook.is_guard() {
        diagnostic.severity = Severity::Note;
    }
    Some(diagnostic.only_in(&[Client::Vscode, Client::ClaudeCode]))
}

fn is_in_a_home(word: &str) -> bool {
    let word = word.replace('\\', "/");
    let below = ["/home/", "/Users/", "C:/Users/"]
        .iter()
        .find_map(|homes| word.strip_prefix(homes));
    below
        .and_then(|below| below.split_once('/'))
        .is_some_and(|(user, rest)| {
            !SHARED_HOMES.contains(&user) && !rest.is_empty() && !user.contains('*')
        })
}

/// Python and Node take CRLF, once they have been started.
pub fn crlf(workspace: &Workspace, path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    for script in hook.files(workspace).scripts() {
        let Ok(text) = workspace.user_fs().read(&script.path) else {
            continue;
        };
        let text = text.as_saved();
        let has_broken_start = script.role == Role::Program
            && text.starts_with("#!")
            && text.split('\n').next()?.ends_with('\r');
        if has_broken_start || (script.word.ends_with("sh") && text.contains("\r\n")) {
            let message = format!(
                "`{}` has CRLF line ends, so it fails on Linux and macOS",
                script.word
            );
            return Some(Diagnostic::new(Code::HookScriptCrlf, path, message));
        }
    }
    None
}

pub fn unknown_decision(workspace: &Workspace, path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    if hook.event.row().subject != Subject::Tool {
        return None;
    }
    let source = hook.source_text(workspace);
    let code = source
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with('#') && !line.starts_with("//"));
    let mut words = code
        .flat_map(|line| line.split(DECISION_KEY).skip(1))
        .filter_map(assigned_word);
    let word = words.find(|word| !DECISIONS.contains(word))?;
    let message = format!(
        "it prints the decision `{word}`, which Copilot does not know, so it lets the call run"
    );
    Some(Diagnostic::new(Code::HookDecisionUnknown, path, message))
}

/// `denied`, for the `": "denied"` or `\":\"denied\"` that follows a key. A variable gives none.
fn assigned_word(after_key: &str) -> Option<&str> {
    const QUOTES: [char; 3] = ['"', '\'', '\\'];
    let value = after_key
        .trim_start_matches(QUOTES)
        .trim_start_matches([']', ' '])
        .strip_prefix([':', '='])?
        .trim_start();
    let word = value
        .strip_prefix(QUOTES)?
        .trim_start_matches(QUOTES)
        .split(QUOTES)
        .next()?;
    let is_word = (2..=20).contains(&word.len()) && word.chars().all(|c| c.is_ascii_alphabetic());
    is_word.then_some(word)
}
