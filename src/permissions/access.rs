//! What a tool call does, in the terms that rules have.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::command::{Subcommand, Subcommands};
use crate::path::normalize;
use crate::sys::paths::with_slashes;
use crate::tools::{Ability, View, meanings};
use crate::workspace::Workspace;

/// These programs read the files that they are given.
#[rustfmt::skip]
const READERS: [&str; 12] = [
    "cat", "head", "tail", "sed", "awk", "grep", "rg", "less", "more", "base64", "source", ".",
];
const FETCHERS: [&str; 2] = ["curl", "wget"];
/// The first operand of these is a pattern or a program, as in `grep .env .gitignore`.
const PATTERN_TAKERS: [&str; 4] = ["grep", "rg", "sed", "awk"];
/// How many of the folders that a line changes to are tried for a relative path.
const FOLDER_LIMIT: usize = 4;

pub enum Access {
    /// The call itself, which a bare tool name matches.
    Call,
    /// A shell line that cannot be parsed to its end.
    Unparsed,
    Command {
        text: String,
        /// Whether it is a pipeline or a whole line, and not one command.
        is_compound: bool,
    },
    File {
        path: PathBuf,
        is_write: bool,
        by_shell: bool,
    },
    Url {
        url: String,
        by_shell: bool,
    },
}

impl Access {
    pub fn all_of(workspace: &Workspace, view: &View) -> Vec<Self> {
        let mut accesses = vec![Self::Call];
        let Some(tool) = view.tool else {
            return accesses;
        };
        match tool.ability {
            Ability::Shell => accesses.extend(of_shell_call(workspace, view)),
            Ability::Fetch => accesses.extend(view.args["url"].as_str().map(|url| Self::Url {
                url: url.to_owned(),
                by_shell: false,
            })),
            Ability::Read | Ability::Edit | Ability::Search => {
                let mut paths = view.paths();
                // A search for `.env` in a folder reads that file.
                if let Some(name) = view.args["glob"].as_str() {
                    paths.push(paths.first().unwrap_or(&workspace.start).join(name));
                }
                accesses.extend(paths.into_iter().map(|path| Self::File {
                    path,
                    is_write: tool.ability == Ability::Edit,
                    by_shell: false,
                }));
            }
            _ => {}
        }
        accesses
    }
}

fn of_shell_call(workspace: &Workspace, view: &View) -> Vec<Access> {
    let line = view.args["command"].as_str().unwrap_or_default();
    let subcommands = Subcommands::of(line);
    let compound = |text: String| Access::Command {
        text,
        is_compound: true,
    };
    let mut accesses = vec![compound(line.trim().to_owned())];
    if subcommands.is_incomplete {
        accesses.push(Access::Unparsed);
    }
    let mut folders = vec![workspace.absolute(view.args["workdir"].as_str().unwrap_or("."))];
    let mut files = BTreeSet::new();
    let mut pipeline = Vec::new();
    for command in &subcommands.all {
        files.extend(files_of(command));
        if FETCHERS.contains(&command.program.as_str()) {
            accesses.extend(operands(command).map(|url| Access::Url {
                url: url.to_owned(),
                by_shell: true,
            }));
        }
        if let ("cd", Some(to)) = (command.program.as_str(), command.args.last()) {
            let folder = folders[folders.len() - 1].join(workspace.env.with_home(to));
            if folder.is_dir() {
                folders.truncate(FOLDER_LIMIT - 1);
                folders.push(normalize(&folder));
            }
        }
        pipeline.extend(command.spellings.last().map(String::as_str));
        if !command.is_piped {
            accesses.extend((pipeline.len() > 1).then(|| compound(pipeline.join(" | "))));
            pipeline.clear();
        }
        for text in command.spellings.iter().cloned() {
            accesses.push(Access::Command {
                text,
                is_compound: false,
            });
        }
    }
    let variables = BTreeMap::new();
    let place = workspace.place(&folders[0], &variables);
    for ShellFile { word, is_write } in files {
        for file in place.paths_of_word(word, &folders) {
            for path in meanings(workspace, None, &with_slashes(&file)) {
                accesses.push(Access::File {
                    path,
                    is_write,
                    by_shell: true,
                });
            }
        }
    }
    accesses
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ShellFile<'a> {
    word: &'a str,
    is_write: bool,
}

fn files_of(command: &Subcommand) -> Vec<ShellFile<'_>> {
    let program = command.program.as_str();
    let has_option = |start: &str| command.args.iter().any(|arg| arg.starts_with(start));
    let named = || operands(command).skip(usize::from(PATTERN_TAKERS.contains(&program)));
    let mut read = Vec::from_iter(command.input_files.iter().map(String::as_str));
    let mut written = Vec::from_iter(command.output_files.iter().map(String::as_str));
    if READERS.contains(&program) {
        read.extend(named());
    }
    if program == "tee" || (program == "sed" && has_option("-i")) {
        written.extend(named());
    }
    let mut files = Vec::new();
    for (words, is_write) in [(read, false), (written, true)] {
        files.extend(words.into_iter().map(|word| ShellFile { word, is_write }));
    }
    files
}

fn operands(command: &Subcommand) -> impl Iterator<Item = &str> {
    let args = command.args.iter().map(String::as_str);
    args.filter(|arg| !arg.starts_with('-'))
}
