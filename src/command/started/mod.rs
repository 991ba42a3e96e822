//! The commands that a program in a language such as Python starts, as far as its text shows them.

mod aliases;
mod keywords;

use std::path::Path;

use super::expand::{COMPUTED, OWN_FOLDER};
use super::powershell;
use super::quote::quote;
use super::text_file::TextFile;
use super::tokens::Token::{self, Mark, Name, Text};
use super::tokens::tokens_of;

/// How many tokens of a call's arguments are read.
const ARGUMENT_LIMIT: usize = 100;
/// These functions start a command or evaluate code, and so do those that begin with one of `STARTER_STEMS`.
#[rustfmt::skip]
const STARTER_NAMES: [&str; 11] = [
    "Popen", "check_call", "check_output", "getoutput", "getstatusoutput", "system", "shell_exec",
    "passthru", "proc_open", "eval", "Function",
];
#[rustfmt::skip]
const STARTER_STEMS: [&str; 7] = [
    "exec", "spawn", "posix_spawn", "create_subprocess_", "popen", "capture2", "capture3",
];

/// These functions load the module that their argument names.
const LOADERS: [&str; 5] = [
    "require",
    "import",
    "__import__",
    "import_module",
    "run_module",
];
/// These Python functions run a file, whose relative path starts at the working folder. Each is listed
/// with the position of that path among its arguments.
#[rustfmt::skip]
const FILE_RUNNERS: [(&str, usize); 3] = [
    ("run_path", 0), ("spec_from_file_location", 1), ("SourceFileLoader", 1),
];
/// A path that is built from one of these names is beside the program. `meta` is `import.meta`.
#[rustfmt::skip]
const OWN_PATH_NAMES: [&str; 6] = [
    "__dirname", "__file__", "meta", "__dir__", "__DIR__", "__FILE__",
];

#[derive(Default)]
pub struct Started {
    /// As shell lines.
    pub lines: Vec<String>,
    /// Whether the program gives them a folder, which may be the project's.
    pub chooses_folder: bool,
    /// The modules that it loads by a path that it builds from its own folder, as `./lib`.
    pub own_modules: Vec<String>,
    pub loads_computed_module: bool,
}

impl Started {
    /// `npm test`, for `execSync("npm test")` and for `subprocess.run(["npm", "test"])`.
    pub fn by(text: &TextFile) -> Self {
        let extension = text.file.as_deref().and_then(Path::extension);
        let extension = extension.unwrap_or_default().to_string_lossy();
        let mut started = Self {
            chooses_folder: text.code.contains("chdir"),
            ..Self::default()
        };
        if extension.starts_with("ps") {
            started
                .lines
                .extend(text.written_lines().filter_map(powershell::command_of));
            return started;
        }
        let mut tokens = Vec::new();
        for line in text.written_lines() {
            started
                .lines
                .extend(keywords::commands_in(line, &extension));
            tokens.extend(tokens_of(line));
        }
        aliases::restore_imported_names(&mut tokens);
        let aliases = aliases::starter_aliases(&text.code, &tokens);
        for (at, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..at], &tokens[at + 1..]);
            match token {
                Name(name) => started.read_call(name, before, after, &aliases),
                // Bun and zx write `$` before the backticks.
                Text { text, quote: '`' } if before.ends_with(&[Mark('$')]) => {
                    started.lines.push(text.clone());
                }
                _ => {}
            }
        }
        started
    }

    fn read_call(&mut self, name: &str, before: &[Token], after: &[Token], aliases: &[&str]) {
        let arguments = match (before.last(), after) {
            (Some(Name("def" | "function")), _) => return,
            (_, [Mark('('), rest @ ..]) => up_to_closing_parenthesis(rest),
            // Ruby and Perl need no parentheses.
            (_, [Text { .. }, ..]) if ["system", "exec", "spawn"].contains(&name) => &after[..1],
            (_, [Mark('$' | '@'), ..]) if ["system", "exec"].contains(&name) => {
                &after[..after.len().min(2)]
            }
            // As in `partial(subprocess.run, check=True)`, which is called under another name.
            _ if matches!(
                before,
                [.., Name("subprocess"), Mark('.')] | [.., Name("partial"), Mark('(')]
            ) && ["run", "call", "check_call", "check_output"].contains(&name) =>
            {
                return self.lines.push(COMPUTED.to_owned());
            }
            _ => return,
        };
        let owner = match before {
            [.., Name(owner), Mark('.')] => Some(*owner),
            [.., Text { text, .. }, Mark(')'), Mark('.')] if text.ends_with("child_process") => {
                Some("child_process")
            }
            [.., Mark('.')] => Some(""),
            _ => None,
        };
        if is_starter(name, owner, arguments) || (owner.is_none() && aliases.contains(&name)) {
            self.chooses_folder |= arguments.contains(&Name("cwd"));
            match (arguments, last_list_of(before, arguments.first())) {
                // More items may have been appended.
                ([_] | [_, Mark(','), ..], Some(list)) => {
                    self.lines.push(format!("{} {COMPUTED}", command_in(list)));
                }
                _ => self.lines.push(command_in(arguments)),
            }
        } else if let Some((_, position)) = FILE_RUNNERS.iter().find(|(own, _)| *own == name) {
            let path = split_arguments(arguments)
                .get(*position)
                .map(|own| value_of(own));
            let path = path.unwrap_or(COMPUTED.to_owned());
            self.lines.push(format!("python3 {}", quote(&path)));
        } else if name == "createRequire" {
            self.loads_computed_module |= !value_of(arguments).starts_with(OWN_FOLDER);
        } else if name == "fork" && !arguments.is_empty() {
            self.lines.push(format!("node {}", command_in(arguments)));
        } else if LOADERS.contains(&name) {
            let module = value_of(arguments);
            match module.strip_prefix(OWN_FOLDER) {
                Some(relative) => self.own_modules.push(format!(".{relative}")),
                None if module.ends_with(".json") || is_import_list(before) => {}
                None => self.loads_computed_module |= module.contains('$'),
            }
        } else if owner == Some("path") && ["insert", "append"].contains(&name) {
            // Python's `sys.path`, after which any import may be of the project.
            let places = [Name("getcwd"), Name("cwd"), Name("environ")];
            self.loads_computed_module |= places.iter().any(|place| arguments.contains(place));
        }
    }
}

/// `owner` is the name before the function's dot, or empty after an expression.
fn is_starter(name: &str, owner: Option<&str>, arguments: &[Token]) -> bool {
    match (name, owner) {
        ("run" | "call", owner) => matches!(owner, Some("subprocess" | "sp")),
        // `pattern.exec(text)` tries a regular expression.
        ("exec", Some("child_process" | "childProcess" | "cp" | "Kernel")) => true,
        ("exec", Some(_)) => matches!(arguments.first(), Some(Text { .. })),
        // GitPython's takes a list of words, and a database's takes a query.
        ("execute", _) => arguments.first() == Some(&Mark('[')),
        _ if name.starts_with("execut") => false,
        _ => {
            STARTER_NAMES.contains(&name) || STARTER_STEMS.iter().any(|stem| name.starts_with(stem))
        }
    }
}

/// The items of the list that `variable` was given just before, as in `cmd = ["git", "status"]`.
/// `None` unless that is its only recent assignment in this function.
fn last_list_of<'t, 'a>(
    before: &'t [Token<'a>],
    variable: Option<&Token>,
) -> Option<&'t [Token<'a>]> {
    let recent = &before[before.len().saturating_sub(ARGUMENT_LIMIT)..];
    let mut lists = Vec::new();
    for at in 0..recent.len() {
        match &recent[at..] {
            [Name("def" | "function"), ..] => lists.clear(),
            [name, Mark('='), value @ ..] if Some(name) == variable => lists.push(value),
            _ => {}
        }
    }
    let [[Mark('['), items @ ..]] = lists.as_slice() else {
        return None;
    };
    items.split(|token| *token == Mark(']')).next()
}

/// Python's `from lib import (a, b)` is no call.
fn is_import_list(before: &[Token]) -> bool {
    matches!(
        before,
        [.., Name("from") | Mark('.'), Name(_)] | [.., Name("from"), Mark('.')]
    )
}

fn up_to_closing_parenthesis<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let tokens = &tokens[..tokens.len().min(ARGUMENT_LIMIT)];
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        match token {
            Mark('(') => depth += 1,
            Mark(')') if depth == 0 => return &tokens[..at],
            Mark(')') => depth -= 1,
            _ => {}
        }
    }
    tokens
}

/// `git show ${?}`, for the arguments `["git", "show", rev], check=True`.
fn command_in(arguments: &[Token]) -> String {
    let mut words = Vec::new();
    for argument in split_arguments(arguments) {
        let value = match argument {
            [Name("args"), Mark('='), value @ ..] => value,
            // The options of Python and of JavaScript follow the command.
            [Name(_), Mark('='), ..] | [Mark('{'), ..] => break,
            value => value,
        };
        let word = value_of(value);
        // One string with a space is a whole shell line.
        if words.is_empty() && word.contains(' ') {
            return word;
        }
        words.extend((!word.is_empty()).then(|| quote(&word)));
    }
    words.join(" ")
}

/// Splits at commas outside inner calls, and around a list, whose items thus become arguments.
fn split_arguments<'t, 'a>(arguments: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let mut depth = 0;
    let parts = arguments.split(|token| {
        depth += i32::from(*token == Mark('(')) - i32::from(*token == Mark(')'));
        depth == 0 && matches!(token, Mark(',' | '[' | ']'))
    });
    parts.collect()
}

/// An expression as a shell word, with `COMPUTED` for each part that is no string.
fn value_of(expression: &[Token]) -> String {
    let is_own_path = OWN_PATH_NAMES
        .iter()
        .any(|name| expression.contains(&Name(name)));
    let expression = match expression {
        [Name("sys"), Mark('.'), Name("executable")] => return "python3".to_owned(),
        [Name("process"), Mark('.'), Name("execPath")] => return "node".to_owned(),
        [Name("shlex"), Mark('.'), Name("split"), rest @ ..] => rest,
        whole => whole,
    };
    if let [Text { text, .. }, Mark('%'), ..] | [Text { text, .. }, Mark('.'), Name("format"), ..] =
        expression
    {
        return text.replace('{', "${").replace("%s", COMPUTED);
    }
    let mut value = String::from(if is_own_path { OWN_FOLDER } else { "" });
    for token in expression {
        match token {
            Text { text, .. } if is_own_path => value += &format!("/{text}"),
            Text { text, .. } => value += text,
            Name(_) if !is_own_path && !value.ends_with(COMPUTED) => value += COMPUTED,
            _ => {}
        }
    }
    value
}
