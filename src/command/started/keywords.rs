//! What Ruby, Perl and PHP run through a keyword or an operator, and not through a call.

use super::{OWN_PATH_NAMES, value_of};
use crate::command::expand::{COMPUTED, OWN_FOLDER};
use crate::command::quote::quote;
use crate::command::tokens::Token::{self, Mark, Name, Text};
use crate::command::tokens::tokens_of;

/// The commands in a line of a file that has `extension`, as shell lines.
pub fn commands_in(line: &str, extension: &str) -> Vec<String> {
    let (interpreter, loaders): (&str, &[&str]) = match extension {
        "rb" => ("ruby", &["load", "require"]),
        "pl" | "pm" => ("perl", &["do", "require"]),
        "php" => (
            "php",
            &["require", "require_once", "include", "include_once"],
        ),
        _ => return Vec::new(),
    };
    let line = &line.replace("$FindBin::Bin", OWN_FOLDER);
    let tokens = tokens_of(line);
    let mut commands = Vec::new();
    for at in 0..tokens.len() {
        let is_method = tokens[..at].ends_with(&[Mark('.')]);
        match &tokens[at..] {
            [Text { text, quote: '`' }, ..] => commands.push(text.clone()),
            [Name("qx"), Mark(opener), ..] => commands.push(inside(line, "qx", *opener)),
            [Mark('%'), Name("x"), Mark(opener), ..] => commands.push(inside(line, "%x", *opener)),
            // Perl opens a pipe to a command.
            [Name("open"), rest @ ..]
                if interpreter == "perl" && statement(rest).iter().any(is_pipe_mode) =>
            {
                commands.push(COMPUTED.to_owned());
            }
            [Name(name), rest @ ..] if loaders.contains(name) && !is_method => {
                let file = loaded_file(rest);
                commands.extend(file.map(|file| format!("{interpreter} {}", quote(&file))));
            }
            _ => {}
        }
    }
    commands
}

/// `npm test`, for `%x(npm test)`.
fn inside(line: &str, operator: &str, opener: char) -> String {
    let closer = match opener {
        '(' => ')',
        '{' => '}',
        '[' => ']',
        other => other,
    };
    let after = line.split_once(&format!("{operator}{opener}"));
    let command = after.and_then(|(_, rest)| rest.split_once(closer));
    command.map_or(COMPUTED.to_owned(), |(text, _)| text.replace("#{", "${"))
}

/// `tokens`, up to the end of their statement or to its condition.
fn statement<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_end = |token: &Token| matches!(token, Mark(';') | Name("if" | "unless" | "or"));
    tokens.split(is_end).next().unwrap_or_default()
}

fn is_pipe_mode(token: &Token) -> bool {
    matches!(token, Text { text, .. } if text == "-|" || text.starts_with('|') || text.ends_with('|'))
}

/// The path that follows a keyword such as `load`. `None` for a library's name, and for a block.
fn loaded_file(rest: &[Token]) -> Option<String> {
    let expression = statement(rest);
    let is_own_path = OWN_PATH_NAMES
        .iter()
        .any(|own| expression.contains(&Name(own)));
    match expression {
        [] => None,
        [Mark(first), ..] if !"($@".contains(*first) => None,
        [Name(module), ..] if module.starts_with(char::is_uppercase) && !is_own_path => {
            // Perl's `require JSON::PP` names a library, and Ruby's `File.join(...)` builds a path.
            expression
                .contains(&Mark('.'))
                .then(|| value_of(expression))
        }
        _ => Some(value_of(expression)).filter(|path| path.contains(['.', '$'])),
    }
}
